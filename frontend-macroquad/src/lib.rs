//! The macroquad frontend of Cuelight: a window, its events, quads, glyphs and an audio device.

mod events;
mod glyphs;
mod graphics;
mod pads;
mod system;
mod target;
mod window;

use std::process::ExitCode;

use cuelight::App;
pub use window::{Macroquad, with_window};

/// A game's whole `main`: plays it in a window, or runs the headless command that was asked for.
pub fn run(app: App) -> ExitCode {
    cuelight::window::main(app, |spec, mut frame| with_window(spec, move |window| frame(window)))
}
