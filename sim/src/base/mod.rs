//! The small types that every other module speaks in.

mod bits;
mod check;
mod chunked;
mod color;
mod controls;
mod error;
mod geometry;
mod input;
pub mod limits;
mod optional;
pub mod order;
mod picture;
mod random;
mod reading;
mod snapshot;
mod stick;
mod terrain;

pub(crate) use bits::Bits;
pub use check::{Checker, Fault, KeyPath, Segment, did_you_mean, unknown};
pub(crate) use chunked::Chunked;
pub use color::Color;
pub use controls::Controls;
pub use error::{SaveError, StateError};
pub use geometry::{Cell, PicturePoint, PixelRect, Point, Rect, ViewPoint};
pub(crate) use geometry::{floor, whole};
pub use glam::{Vec2, vec2};
pub use input::{Buttons, Input, Over, PLAYERS, Pad, button};
pub use optional::Optional;
pub use picture::{Frame, Marks, Picture, Sprite};
pub use random::Random;
pub(crate) use reading::keyword;
pub use reading::{OneOrMore, Table, TextOr, given, list, list_of, or_default};
pub use snapshot::{
    Blend, Draw, Face, Flip, Glow, Glyph, Lighting, Quad, Snapshot, Texture, Typeface,
};
pub use stick::Stick;
pub use terrain::{Ledges, Terrain, TileShape};

/// A name or short text. Cloning one never allocates.
pub type Name = smol_str::SmolStr;

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The whole number of ticks nearest to a time in milliseconds.
pub fn ticks_in(milliseconds: f32) -> u32 {
    (milliseconds * TICKS_PER_SECOND as f32 / 1000.0).round() as u32
}

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A hash of some numbers, the same on every machine.
#[inline]
pub(crate) fn mix<const N: usize>(numbers: [u64; N]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(numbers.map(u64::to_le_bytes).as_flattened())
}
