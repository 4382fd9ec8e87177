//! A game in time: playing it, going back in it and recording it. No window is known.

mod checkpoints;
mod recorder;
mod timeline;

pub use recorder::Recorder;
pub use timeline::{Timeline, without_panic};
