//! What a tick asks of the mixer.

use super::Sound;

/// A request to play a sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    /// What to play.
    pub sound: Sound,
    /// Multiplies the sound's own volume.
    pub volume: f32,
    /// Multiplies its rate.
    pub pitch: f32,
    /// From −1, left only, to 1, right only.
    pub pan: f32,
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self { sound, volume: 1.0, pitch: 1.0, pan: 0.0 }
    }
}

/// All that loops in one tick. A mixer starts what is new here and ends what is missing, so it
/// follows a load or a rewind with no word of either.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backing {
    /// The music.
    pub music: Option<Cue>,
    /// Over how many ticks it takes the place of other music.
    pub crossfade: u32,
    /// The other loops, each with a number that tells it from those of the same sound.
    pub loops: Vec<(u64, Cue)>,
}

impl From<Cue> for Backing {
    fn from(music: Cue) -> Self {
        Self { music: Some(music), ..Self::default() }
    }
}
