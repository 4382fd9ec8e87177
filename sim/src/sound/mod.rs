//! Sounds as plain data, and the one mixer that turns them into samples.
//!
//! A tick only names what it plays. Nothing is synthesised until a [`Mixer`] asks, so a run that
//! nobody listens to pays nothing.

mod clip;
mod cue;
mod limiter;
mod mixer;
mod playback;
mod resampler;
mod source;
mod spec;
mod tune;
mod voice;

pub use clip::Clip;
pub use cue::{Backing, Cue};
pub use mixer::{Block, Mixer};
pub use playback::{Place, Playback};
pub use source::Sound;
pub use spec::{BeepSpec, NoteSpec, SoundSpec};
pub use tune::Wave;

/// The mixer's output, in stereo frames a second.
pub const SAMPLE_RATE: u32 = 44_100;

/// The stereo frames in one tick.
pub const FRAMES_PER_TICK: usize = (SAMPLE_RATE / crate::base::TICKS_PER_SECOND) as usize;
