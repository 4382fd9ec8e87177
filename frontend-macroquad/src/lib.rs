//! The macroquad frontend of Cuelight: a window, its events, quads, glyphs and an audio device.

#[cfg(not(target_family = "wasm"))]
mod events;
#[cfg(not(target_family = "wasm"))]
mod glyphs;
mod graphics;
#[cfg(not(target_family = "wasm"))]
mod pads;
mod pipelines;
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod platform;
mod sheet;
#[cfg(not(target_family = "wasm"))]
mod system;
mod window;

use std::process::ExitCode;

use cuelight::App;
pub use window::{Macroquad, with_window};

/// A game's whole `main`: plays it in a window, or runs the headless command that was asked for.
pub fn run(app: App) -> ExitCode {
    cuelight::window::main(app, |spec, mut frame| with_window(spec, move |window| frame(window)))
}
