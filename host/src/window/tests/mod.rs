//! The whole of a window's logic, against a frontend with no window and a clock that is told.

mod fake;
#[cfg(all(feature = "online", feature = "test"))]
mod online;
mod pads;
mod painting;
mod playing;
mod recording;
