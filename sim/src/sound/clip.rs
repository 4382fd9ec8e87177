use std::{fmt, ops::RangeInclusive};

use xxhash_rust::xxh3::xxh3_64;

use super::SAMPLE_RATE;

/// Recorded sound: 16-bit mono or stereo samples at their own rate.
pub struct Clip {
    key: u64,
    rate: u32,
    channels: usize,
    samples: Vec<i16>,
}

impl Clip {
    /// The samples in one clip, all channels counted: over eleven minutes of 48 kHz stereo.
    pub const MOST_SAMPLES: usize = 64 << 20;
    /// The sample rates that are accepted.
    pub const RATES: RangeInclusive<u32> = 1000..=384_000;

    /// A clip of interleaved samples, or why there can be none.
    pub fn new(rate: u32, channels: usize, samples: Vec<i16>) -> Result<Self, String> {
        if !Self::RATES.contains(&rate) {
            let (low, high) = Self::RATES.into_inner();
            return Err(format!("its sample rate is {rate}, but must be from {low} to {high}"));
        }
        if !(1..=2).contains(&channels) {
            return Err(format!("it has {channels} channels, but must have 1 or 2"));
        }
        Ok(Self { key: xxh3_64(bytemuck::cast_slice(&samples)), rate, channels, samples })
    }

    /// Its frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// 1 for mono, 2 for stereo.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Its interleaved samples.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// How many of the mixer's frames it lasts.
    pub(super) fn length(&self) -> u64 {
        let frames = (self.samples.len() / self.channels) as u64;
        (frames * u64::from(SAMPLE_RATE)).div_ceil(self.rate.into())
    }

    /// Left and right at one of the mixer's frames, which must be within [`Self::length`].
    pub(super) fn frame(&self, at: u64) -> [f32; 2] {
        let (place, rate) = (at * u64::from(self.rate), u64::from(SAMPLE_RATE));
        let (first, between) = ((place / rate) as usize, (place % rate) as f32 / rate as f32);
        [0, self.channels - 1].map(|channel| {
            let index = first * self.channels + channel;
            let from = f32::from(self.samples[index]);
            let to = self.samples.get(index + self.channels).map_or(from, |&next| next.into());
            (from + (to - from) * between) / 32768.0
        })
    }
}

/// By content, so that music plays on when the next level loads the same file.
impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.rate, self.channels) == (other.key, other.rate, other.channels)
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Clip({} samples, {:016x})", self.samples.len(), self.key)
    }
}
