//! Filling textured quads on the CPU, by the rules that a graphics card follows.
//!
//! It is in this crate because a debug build optimises no other.

mod bitmap;
mod blending;
mod patch;
mod triangle;

pub use bitmap::Bitmap;
pub use patch::Patch;
