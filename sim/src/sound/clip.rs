use std::{fmt, ops::RangeInclusive, sync::OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::{FRAMES_PER_TICK, SAMPLE_RATE, resampler::Resampler};

const FULL_SCALE: f32 = 32768.0;

/// Recorded sound: 16-bit mono or stereo samples at their own rate.
pub struct Clip {
    key: u64,
    rate: u32,
    channels: usize,
    samples: Vec<i16>,
    /// Made when it is first heard.
    resampler: OnceLock<Resampler>,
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
        Self::check_length(samples.len())?;
        let key = xxh3_64(bytemuck::cast_slice(&samples));
        Ok(Self { key, rate, channels, samples, resampler: OnceLock::new() })
    }

    /// Refuses more than [`Self::MOST_SAMPLES`].
    pub fn check_length(samples: usize) -> Result<(), String> {
        if samples > Self::MOST_SAMPLES {
            return Err(format!("it is over the limit of {} samples", Self::MOST_SAMPLES));
        }
        Ok(())
    }

    /// Clips of any rates and channels one after another, in stereo at the mixer's rate.
    pub fn joined(parts: &[Self]) -> Result<Self, String> {
        let frames: u64 = parts.iter().map(Self::length).sum();
        Self::check_length(usize::try_from(frames * 2).unwrap_or(usize::MAX))?;
        let mut samples = Vec::new();
        for part in parts {
            for from in (0..part.length()).step_by(FRAMES_PER_TICK) {
                let mut block = [[0.0; 2]; FRAMES_PER_TICK];
                let block = &mut block[..FRAMES_PER_TICK.min((part.length() - from) as usize)];
                part.read(from, false, block);
                samples
                    .extend(block.as_flattened().iter().map(|it| (it * FULL_SCALE).round() as i16));
            }
        }
        Self::new(SAMPLE_RATE, 2, samples)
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

    /// Left and right from one of the mixer's frames on. Around the clip is silence, or for a loop
    /// the clip again, so that a join is as smooth as the rest.
    pub(super) fn read(&self, from: u64, looping: bool, out: &mut [[f32; 2]]) {
        let frames = (self.samples.len() / self.channels) as i64;
        for channel in 0..self.channels {
            let sample = |frame: i64| {
                let frame = if looping { frame.checked_rem_euclid(frames)? } else { frame };
                self.samples.get(usize::try_from(frame).ok()? * self.channels + channel)
            };
            let wave = |frame| sample(frame).map_or(0.0, |&it| f32::from(it) / FULL_SCALE);
            // The left goes to both sides, and a right then takes its own.
            let sides = out.iter_mut().map(|frame| &mut frame[channel..]);
            if self.rate == SAMPLE_RATE {
                sides.zip(from as i64..).for_each(|(sides, at)| sides.fill(wave(at)));
            } else {
                let resampler = self.resampler.get_or_init(|| Resampler::new(self.rate));
                let resampled = resampler.read(from..from + sides.len() as u64, wave);
                sides.zip(resampled).for_each(|(sides, sample)| sides.fill(sample));
            }
        }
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
