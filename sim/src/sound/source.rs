use std::sync::Arc;

use super::{
    Clip, Wave,
    tune::{Note, Tune},
};

/// Something that can be played. Cloning one copies a pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    source: Source,
    volume: f32,
    vary: f32,
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    Tune(Arc<Tune>),
    Clip(Arc<Clip>),
}

impl Sound {
    /// The names of the sounds that every game has.
    pub const BUILT_IN: [&str; 5] = ["hit", "pickup", "descend", "zap", "die"];

    /// One of [`Self::BUILT_IN`].
    pub fn built_in(name: &str) -> Option<Self> {
        let held = |hz, ms| (hz, hz, ms);
        let (wave, volume, notes): (_, _, &[_]) = match name {
            "hit" => (Wave::Triangle, 0.7, &[(170.0, 60.0, 110.0)]),
            "pickup" => (Wave::Sine, 0.45, &[held(988.0, 45.0), held(1319.0, 110.0)]),
            "descend" => (Wave::Triangle, 0.55, &[held(440.0, 170.0), held(294.0, 300.0)]),
            "zap" => {
                let sparks = [1568.0, 2349.0, 1976.0, 3136.0, 2637.0, 3951.0];
                (Wave::Triangle, 0.35, &sparks.map(|hz| held(hz, 40.0)))
            }
            "die" => (Wave::Square, 0.25, &[(150.0, 45.0, 950.0)]),
            _ => return None,
        };
        let notes = notes.iter().map(|&(hz, to_hz, ms)| Note { hz, to_hz, ms, volume: 1.0 });
        Some(Self::of_tune(Tune::new(wave, true, notes), volume))
    }

    /// A recording, at a volume from 0 to 1.
    pub fn of_clip(clip: Arc<Clip>, volume: f32) -> Self {
        Self { source: Source::Clip(clip), volume, vary: 0.0 }
    }

    pub(super) fn of_tune(tune: Tune, volume: f32) -> Self {
        Self { source: Source::Tune(Arc::new(tune)), volume, vary: 0.0 }
    }

    /// The same sound, whose pitch strays at random by up to this part of itself.
    pub(super) fn varied(self, vary: f32) -> Self {
        Self { vary, ..self }
    }

    /// By what part of itself its pitch strays at random.
    pub(crate) fn vary(&self) -> f32 {
        self.vary
    }

    /// How many of the mixer's frames it lasts.
    pub fn length(&self) -> u64 {
        match &self.source {
            Source::Tune(tune) => tune.length(),
            Source::Clip(clip) => clip.length(),
        }
    }

    /// Left and right from a frame on. Unless it loops, all must be within [`Self::length`].
    pub(super) fn read(&self, from: u64, looping: bool, out: &mut [[f32; 2]]) {
        match &self.source {
            Source::Tune(tune) => {
                for (frame, at) in out.iter_mut().zip(from..) {
                    *frame = [at.checked_rem(tune.length()).map_or(0.0, |at| tune.sample(at)); 2];
                }
            }
            Source::Clip(clip) => clip.read(from, looping, out),
        }
        out.as_flattened_mut().iter_mut().for_each(|sample| *sample *= self.volume);
    }
}
