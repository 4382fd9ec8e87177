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

/// The `f64` that prints as the shortest decimal of an `f32`: 0.1, and not 0.10000000149011612.
pub(crate) fn shortest(number: f32) -> f64 {
    // JSON's parser is in every game, and the standard one would add 12 kB to a download.
    serde_json::from_str(&number.to_string()).unwrap_or(number.into())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_widens_to_what_it_prints_as() {
        let any = (0..20_000).map(|seed| f32::from_bits(mix([seed]) as u32));
        for number in any.chain([0.1, -0.0, f32::MAX, f32::INFINITY]).filter(|it| !it.is_nan()) {
            let printed: f64 = number.to_string().parse().unwrap();
            assert_eq!(shortest(number).to_bits(), printed.to_bits(), "{number}");
        }
    }
}
