//! The SDL2 frontend of Cuelight: a window, its events, quads, SDL_ttf glyphs and an audio device.

mod events;
mod glyphs;
mod graphics;
mod pads;
mod window;

use std::process::ExitCode;

use cuelight::App;
pub use window::{Sdl, with_window};

/// A game's whole `main`: plays it in a window, or runs the headless command that was asked for.
pub fn run(app: App) -> ExitCode {
    cuelight::window::main(app, |spec, mut frame| with_window(spec, |sdl| while frame(sdl) {}))
}
