use std::io::{Cursor, Read};

use cuelight_sim::internal::sound::Clip;
use symphonia::default::{codecs::PcmDecoder, formats::WavReader};

use super::{Decoded, decode};

/// As many as there are places for speakers.
const MOST_CHANNELS: u16 = 18;

pub fn decode(bytes: &[u8]) -> Decoded<Clip> {
    let container = WavReader::try_new(decode::source(essentials(bytes)?), Default::default())?;
    decode::streams(container, |codec| {
        // A sample fills its bytes from the top, so how many of its bits are valid changes nothing.
        let mut codec = codec.clone();
        (codec.bits_per_sample, codec.bits_per_coded_sample) = (None, None);
        let decoder = PcmDecoder::try_new(&codec, &Default::default());
        Ok(decoder.map_err(|_| "it is a compressed WAV file: export it as PCM")?)
    })
}

/// A file of the format and the samples alone, with true lengths. The reader trusts lengths, which
/// are 0 or too great in a file that was written to a pipe or never closed.
fn essentials(wav: &[u8]) -> Decoded<impl Read + Send + Sync> {
    let chunk = |name| find_chunk(wav, name).ok_or("it has no format or no samples");
    let (mut format, data) = (chunk(b"fmt ")?.to_vec(), chunk(b"data")?);
    if let [_, _, low, high, ..] = format[..]
        && let channels = u16::from_le_bytes([low, high])
        && channels > MOST_CHANNELS
    {
        return Err(format!("it has {channels} channels, and the limit is {MOST_CHANNELS}").into());
    }
    // The speakers' places count for nothing here, and the reader panics on some.
    if let [0xfe, 0xff, ..] = format[..]
        && let Some(places) = format.get_mut(20..24)
    {
        places.fill(0);
    }
    let length = |chunk: &[u8]| (chunk.len() as u32).to_le_bytes();
    let head =
        [b"RIFF\xff\xff\xff\xffWAVEfmt ", &length(&format)[..], &format, b"data", &length(data)];
    Ok(Cursor::new(head.concat()).chain(data))
}

fn find_chunk<'a>(wav: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = wav.get(12..)?;
    loop {
        let (name, length, body) = chunk_at(rest)?;
        if name == wanted {
            let is_open = length == 0 && !begins_with_chunk(body);
            return Some(body.get(..length).filter(|_| !is_open).unwrap_or(body));
        }
        rest = body.get(length.checked_next_multiple_of(2)?..)?;
    }
}

/// The name and stated length of the chunk that these bytes begin with, and all after its head.
fn chunk_at(bytes: &[u8]) -> Option<(&[u8; 4], usize, &[u8])> {
    let (name, rest) = bytes.split_first_chunk()?;
    let (length, body) = rest.split_first_chunk()?;
    Some((name, u32::from_le_bytes(*length) as usize, body))
}

fn begins_with_chunk(bytes: &[u8]) -> bool {
    chunk_at(bytes).is_some_and(|(name, length, body)| {
        name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ')
            && length <= body.len()
    })
}
