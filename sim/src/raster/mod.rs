//! Filling textured quads on the CPU, by the rules that a graphics card follows.
//!
//! It is in this crate because a debug build optimises no other.

mod band;
mod bitmap;
mod blending;
mod coverage;
mod patch;

pub use band::Band;
pub use bitmap::Bitmap;
pub use patch::Patch;
