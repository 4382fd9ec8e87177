//! All that the author of a frontend needs.
//!
//! A frontend implements [`Graphics`] and [`Frontend`], and hands [`main`] a function that opens
//! its window. Everything else is done here, once.

mod belongings;
mod clock;
mod controller;
mod crash;
mod device_error;
mod flags;
mod frontend;
mod input;
#[cfg(not(target_family = "wasm"))]
mod launch;
mod letterbox;
mod overlay;
mod pacer;
#[cfg(target_family = "wasm")]
pub mod page;
pub(crate) mod paint;
pub(crate) mod play;
mod session;
mod speaker;
#[cfg_attr(not(target_family = "wasm"), path = "system/desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "system/web.rs")]
mod system;
#[cfg(test)]
mod tests;
mod together;

pub use cuelight_sim::internal::{
    base::{Face, PixelRect, Typeface},
    raster::Patch,
    sound::SAMPLE_RATE,
};
pub use device_error::DeviceError;
pub use frontend::{Desktop, EachFrame, Frontend, WindowSpec};
pub use input::{Axis, Event, PadEvent};
#[cfg(not(target_family = "wasm"))]
pub use launch::main;
#[cfg(target_family = "wasm")]
pub use page::launch::main;
pub use paint::{Graphics, Pass, QUAD_INDICES, QUADS_PER_RUN, Run, Source, Surface, quad_indices};
pub use speaker::AudioFeed;

pub use crate::{keys::Key, media::Ink};
