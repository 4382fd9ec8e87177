//! What the benchmark asks of an engine.

use cuelight::prelude::Vec2;

/// The peers work in metres.
pub const PIXELS_A_METRE: f32 = 16.0;

pub trait Contestant {
    /// Runs a sixtieth of a second.
    fn step(&mut self);

    /// The position and velocity of each of the scene's bodies, in pixels.
    fn motions(&self) -> Vec<(Vec2, Vec2)>;

    /// Copies the whole state, and puts the copy back.
    fn checkpoint(&mut self);

    /// Tells whether a change to the engine has changed the result.
    fn fingerprint(&self) -> String {
        String::new()
    }

    /// The bytes that it holds outside Rust's allocator.
    fn foreign_bytes(&self) -> usize {
        0
    }
}
