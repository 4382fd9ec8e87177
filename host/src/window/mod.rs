//! All that the author of a frontend needs.
//!
//! A frontend implements [`Graphics`] and [`Frontend`], and hands [`main`] a function that opens
//! its window. Everything else is done here, once.

mod belongings;
mod clock;
mod controller;
mod device_error;
mod flags;
mod frontend;
mod input;
mod launch;
mod letterbox;
mod overlay;
pub(crate) mod paint;
pub(crate) mod play;
mod session;
mod speaker;
#[cfg_attr(not(target_family = "wasm"), path = "system/desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "system/web.rs")]
mod system;
#[cfg(test)]
mod tests;

pub use cuelight_sim::internal::{
    base::{Face, PixelRect, Typeface},
    sound::SAMPLE_RATE,
};
pub use device_error::DeviceError;
pub use frontend::{Desktop, Frontend, WindowSpec};
pub use input::{Axis, Event};
pub use launch::{EachFrame, main};
pub use paint::{Graphics, Pass, Patch, QUADS_PER_RUN, Software, Surface, quad_indices};
pub use speaker::AudioFeed;

pub use crate::{keys::Key, media::Ink};
