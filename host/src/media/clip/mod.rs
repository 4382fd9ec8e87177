//! Sound files. Each format has a module that nothing else names, so a build can leave one out.

mod decode;
mod ogg;
mod wav;

use std::path::Path;

use cuelight_sim::internal::{base::Optional, sound::Clip};

use crate::{
    error::{Error, Result},
    files::Files,
};

type Decoded<T> = Result<T, Box<dyn std::error::Error>>;

/// Reads a WAV or Ogg Vorbis file. Surround sound is mixed to mono.
pub fn read_clip(files: &Files, path: &Path) -> Result<Clip> {
    clip_of(&files.read(path)?)
        .map_err(|cause| Error::in_file(path, format_args!("is not a usable sound: {cause}")))
}

fn clip_of(bytes: &[u8]) -> Decoded<Clip> {
    let bytes = after_id3(bytes);
    match bytes.first_chunk() {
        Some(b"RIFF") if Optional::Wav.is_kept() => wav::decode(bytes),
        Some(b"OggS") if Optional::Ogg.is_kept() => ogg::decode(bytes),
        _ => Err("it is neither WAV nor Ogg Vorbis".into()),
    }
}

/// Taggers that were made for MP3 put ID3v2 tags in front of any file.
fn after_id3(mut bytes: &[u8]) -> &[u8] {
    const HAS_FOOTER: u8 = 0x10;
    while let [b'I', b'D', b'3', _, _, flags, a, b, c, d, rest @ ..] = bytes {
        let length = [a, b, c, d].iter().fold(0, |sum, &&byte| sum << 7 | usize::from(byte));
        let footer = if flags & HAS_FOOTER == 0 { 0 } else { 10 };
        bytes = rest.get(length + footer..).unwrap_or_default();
    }
    // Some leave padding that the tag does not count.
    &bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..]
}

#[cfg(test)]
mod tests;
