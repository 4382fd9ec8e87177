//! A game in time: playing it, going back in it, recording it and reloading it. No window is known.

mod checkpoints;
mod recorder;
mod timeline;
mod watch;

pub use recorder::Recorder;
pub use timeline::{Timeline, without_panic};
pub use watch::Watch;
