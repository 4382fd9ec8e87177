use cuelight_sim::internal::sound::Clip;
use symphonia::{
    core::codecs::audio::well_known::CODEC_ID_VORBIS,
    default::{codecs::VorbisDecoder, formats::OggReader},
};

use super::{Decoded, decode};

pub fn decode(bytes: &[u8]) -> Decoded<Clip> {
    let container = OggReader::try_new(decode::source(bytes), Default::default())?;
    decode::streams(container, |codec| match codec.codec {
        CODEC_ID_VORBIS => Ok(VorbisDecoder::try_new(codec, &Default::default())?),
        _ => Err("it is an Ogg file of Opus or FLAC: export it as Ogg Vorbis".into()),
    })
}
