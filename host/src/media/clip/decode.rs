//! What all formats share: from a container's packets to a clip.

use std::io::{ErrorKind, Read};

use cuelight_sim::internal::sound::Clip;
use symphonia::core::{
    codecs::audio::{AudioCodecParameters, AudioDecoder},
    errors::Error,
    formats::{FormatReader, TrackType},
    io::{MediaSourceStream, ReadOnlySource},
};

use super::Decoded;

/// The bytes as a source that is read once, from front to back.
pub fn source<'a>(bytes: impl Read + Send + Sync + 'a) -> MediaSourceStream<'a> {
    MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default())
}

/// Every stream of a container in turn, each through a decoder that `decoder_for` makes.
pub fn streams<D: AudioDecoder>(
    mut container: impl FormatReader,
    decoder_for: impl Fn(&AudioCodecParameters) -> Decoded<D>,
) -> Decoded<Clip> {
    let mut sound = Sound::default();
    let mut frames = Vec::new();
    'streams: loop {
        let track = container.first_track(TrackType::Audio);
        let (id, codec) = track
            .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
            .ok_or("it holds no sound of a known kind")?;
        let mut decoder = decoder_for(codec)?;
        loop {
            let packet = match container.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) => break 'streams,
                Err(Error::ResetRequired) => continue 'streams,
                // A recorder that was stopped marks no end.
                Err(Error::IoError(it)) if it.kind() == ErrorKind::UnexpectedEof => break 'streams,
                Err(error) => return Err(error.into()),
            };
            if packet.track_id == id && !packet.data.is_empty() {
                let decoded = decoder.decode(&packet)?;
                decoded.copy_to_vec_interleaved(&mut frames);
                sound.add(decoded.spec().rate(), decoded.spec().channels().count(), &frames)?;
            }
        }
    }
    sound.into_clip()
}

/// Samples as they are decoded, in stretches of one rate and number of channels.
#[derive(Default)]
struct Sound {
    parts: Vec<((u32, usize), Vec<i16>)>,
    samples: usize,
}

impl Sound {
    fn add(&mut self, rate: u32, channels: usize, frames: &[i16]) -> Decoded<()> {
        self.samples += frames.len();
        Clip::check_length(self.samples)?;
        let is_surround = channels > 2;
        let form = (rate, if is_surround { 1 } else { channels });
        let (_, mut samples) = self.parts.pop_if(|(last, _)| *last == form).unwrap_or_default();
        if is_surround {
            let sum = |frame: &[i16]| frame.iter().map(|&sample| i32::from(sample)).sum::<i32>();
            samples.extend(frames.chunks(channels).map(|it| (sum(it) / channels as i32) as i16));
        } else {
            samples.extend_from_slice(frames);
        }
        self.parts.push((form, samples));
        Ok(())
    }

    fn into_clip(self) -> Decoded<Clip> {
        let clips =
            self.parts.into_iter().map(|((rate, channels), it)| Clip::new(rate, channels, it));
        Ok(match <[_; 1]>::try_from(clips.collect::<Result<Vec<_>, _>>()?) {
            Ok([only]) => only,
            Err(clips) => Clip::joined(&clips)?,
        })
    }
}
