use std::{
    error::Error as AnyError,
    io::{Cursor, Read},
    path::Path,
};

use cuelight_sim::sound::Clip;
use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;

use crate::{
    error::{Error, Result},
    files::Files,
};

type Decoded<T> = Result<T, Box<dyn AnyError>>;

/// Reads a WAV (8 to 32-bit PCM, or float) or Ogg Vorbis file. Surround sound is mixed to mono.
pub fn read_clip(files: &Files, path: &Path) -> Result<Clip> {
    let bytes = files.read(path)?;
    let decoded = match bytes.first_chunk() {
        Some(b"RIFF") => decode_wav(&bytes),
        Some(b"OggS") => decode_vorbis(&bytes),
        _ => Err("it is neither WAV nor Ogg Vorbis".into()),
    };
    decoded.map_err(|cause| Error::in_file(path, format_args!("is not a usable sound: {cause}")))
}

fn decode_wav(bytes: &[u8]) -> Decoded<Clip> {
    let reader = WavReader::new(essentials(bytes).ok_or("it has no format or no samples")?)?;
    let spec = reader.spec();
    within_limit(reader.len() as usize)?;
    let samples: hound::Result<_> = match spec.sample_format {
        SampleFormat::Float => {
            reader.into_samples::<f32>().map(|sample| Ok((sample? * 32768.0) as i16)).collect()
        }
        SampleFormat::Int => {
            let (samples, bits) = (reader.into_samples::<i32>(), spec.bits_per_sample.min(32));
            samples.map(|sample| Ok((i64::from(sample?) << 16 >> bits) as i16)).collect()
        }
    };
    clip_of(spec.sample_rate, spec.channels.into(), samples?)
}

/// A WAV file's format and whole frames alone. The reader refuses two things that every player
/// accepts: a tag of odd length, and the overstated length of a file that was written to a pipe.
fn essentials(wav: &[u8]) -> Option<impl Read> {
    let chunk = |name: &[u8]| {
        let mut rest = wav.get(12..)?;
        loop {
            let (head, body) = rest.split_at_checked(8)?;
            let length = body.len().min(u32::from_le_bytes(*head.last_chunk()?) as usize);
            if head.starts_with(name) {
                return Some(&body[..length]);
            }
            rest = body.get(length.next_multiple_of(2)..)?;
        }
    };
    let (format, data) = (chunk(b"fmt ")?, chunk(b"data")?);
    let frame = u16::from_le_bytes(*format.get(12..)?.first_chunk()?);
    let data = &data[..data.len() - data.len().checked_rem(frame.into())?];
    let length = |chunk: &[u8]| (chunk.len() as u32).to_le_bytes();
    let head = [&wav[..12], b"fmt ", &length(format), format, b"data", &length(data)].concat();
    Some(Cursor::new(head).chain(data))
}

fn decode_vorbis(bytes: &[u8]) -> Decoded<Clip> {
    let mut reader = OggStreamReader::new(Cursor::new(bytes))?;
    let (rate, channels) = (reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels);
    let mut samples = Vec::new();
    while let Some(packet) = reader.read_dec_packet_itl()? {
        within_limit(samples.len() + packet.len())?;
        samples.extend(packet);
    }
    // The last packet is padded, and only its page's position says how much of it is sound.
    let frames = reader.get_last_absgp().map_or(usize::MAX, |frames| frames as usize);
    samples.truncate(frames.saturating_mul(channels.into()));
    clip_of(rate, channels.into(), samples)
}

fn within_limit(samples: usize) -> Decoded<()> {
    if samples > Clip::MOST_SAMPLES {
        return Err(format!("it is over the limit of {} samples", Clip::MOST_SAMPLES).into());
    }
    Ok(())
}

fn clip_of(rate: u32, channels: usize, samples: Vec<i16>) -> Decoded<Clip> {
    if channels <= 2 {
        return Ok(Clip::new(rate, channels, samples)?);
    }
    let mean = |frame: &[i16]| {
        (frame.iter().map(|&sample| i64::from(sample)).sum::<i64>() / channels as i64) as i16
    };
    Ok(Clip::new(rate, 1, samples.chunks_exact(channels).map(mean).collect())?)
}

#[cfg(test)]
mod tests {
    use hound::{WavSpec, WavWriter};

    use super::*;

    fn wav<S: hound::Sample + Copy>(channels: u16, bits: u16, float: bool, data: &[S]) -> Vec<u8> {
        let sample_format = if float { SampleFormat::Float } else { SampleFormat::Int };
        let spec = WavSpec { channels, sample_rate: 8000, bits_per_sample: bits, sample_format };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
        data.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    #[test]
    fn every_common_wav_reads_alike() {
        let whole = [8, 16, 24, 32].map(|bits| {
            let half = 1_i32 << (bits - 2);
            wav(1, bits, false, &[half, -half])
        });
        let float = wav(1, 32, true, &[0.5_f32, -0.5]);
        let surround = wav(4, 16, false, &[[16384_i16; 4], [-16384; 4]].concat());
        for bytes in whole.iter().chain([&float, &surround]) {
            let clip = decode_wav(bytes).unwrap();
            assert_eq!((clip.rate(), clip.channels()), (8000, 1));
            assert_eq!(clip.samples(), [16384, -16384]);
        }
    }

    #[test]
    fn a_wav_that_overstates_its_length_gives_what_it_has() {
        let bytes = wav(1, 16, false, &[1_i16, 2, 3, 4]);
        assert_eq!(decode_wav(&bytes[..bytes.len() - 3]).unwrap().samples(), [1, 2]);
    }

    #[test]
    fn a_tag_of_odd_length_is_skipped() {
        let bytes = wav(1, 16, false, &[1_i16, 2]);
        let tagged = [&bytes[..36], b"LIST\x03\0\0\0abc\0", &bytes[36..]].concat();
        assert_eq!(decode_wav(&tagged).unwrap().samples(), [1, 2]);
    }

    #[test]
    fn an_ogg_has_its_length_and_pitch() {
        let clip = decode_vorbis(include_bytes!("tone.ogg")).unwrap();
        let cycles = clip.samples().windows(2).filter(|it| it[0] < 4000 && it[1] >= 4000).count();
        assert_eq!((clip.rate(), clip.channels(), cycles), (8000, 1, 100));
        assert_eq!(clip.samples().len(), 2000);
    }

    #[test]
    fn a_damaged_wav_never_panics() {
        let whole = wav(2, 16, false, &[7_i16; 8]);
        for (index, value) in (0..whole.len()).flat_map(|index| [(index, 0), (index, 255)]) {
            let mut bytes = whole.clone();
            bytes[index] = value;
            assert!(decode_wav(&bytes).is_err() || index > 3);
        }
    }
}
