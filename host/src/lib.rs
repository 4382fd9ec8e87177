//! Cuelight, a 2D game engine whose every play can be recorded, replayed, saved and searched.

pub mod error;
pub mod files;
pub mod keys;
pub mod media;
pub mod tiled;
pub mod window;

pub use cuelight_sim as sim;
