//! A run written as an animated GIF, or as a WAV file.

mod animation;
mod output;
mod soundtrack;

pub use animation::{Animation, write_gif};
pub use soundtrack::{Soundtrack, write_wav};
