//! A game in time: playing it, going back in it and recording it. No window is known.

mod checkpoints;
mod timeline;

pub use timeline::{Timeline, without_panic};
