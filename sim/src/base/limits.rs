//! The sizes past which input is refused.

use std::ops::RangeInclusive;

/// Actors alive at once.
pub const ACTORS: usize = 1_100_000;
/// The components of one actor.
pub const COMPONENTS: usize = 1000;
/// The world's width or height, in pixels.
pub const WORLD_SIDE: f32 = 1_048_576.0;
/// A position along either axis, in pixels.
pub const COORDINATE: RangeInclusive<f32> = -WORLD_SIDE..=WORLD_SIDE;
/// The width or height of a box, in pixels.
pub const EXTENT: RangeInclusive<f32> = 0.01..=WORLD_SIDE;
/// A radius, in pixels.
pub const RADIUS: RangeInclusive<f32> = 0.0..=2.0 * WORLD_SIDE;
/// Speed along either axis, in pixels a second.
pub const SPEED: f32 = 1_000_000.0;
/// How fast anything may scroll, where 1 is with the camera.
pub const PARALLAX: RangeInclusive<f32> = -100.0..=100.0;
/// The mass of a body.
pub const MASS: RangeInclusive<f32> = 1e-6..=1e9;
/// A map's columns or rows.
pub const MAP_SIDE: u32 = 8192;
/// The view's width or height, in pixels.
pub const VIEW_SIDE: u32 = 4096;
/// A picture's width or height, in pixels.
pub const PICTURE_SIDE: u32 = 8192;
/// The pixels of a level's pictures, in bytes, at which no further picture is read.
pub const PICTURE_BYTES: usize = 1280 << 20;
/// The cells of a bitmap font's sheet.
pub const GLYPHS: u32 = 65_536;
/// The quads and glyphs of one frame.
pub const DRAWS: usize = 1 << 22;
/// Particles in flight. Past this, a burst is cut short.
pub const PARTICLES: u32 = 1_000_000;
/// Floating words. Past this, a new one takes the place of the oldest.
pub const FLOATS: usize = 1024;
/// How many cells away a tile still casts a shadow.
pub const SHADOW_CELLS: i32 = 128;
/// Sounds that have been started as loops. Past this, a new one is not.
pub const LOOPS: usize = 1024;
/// A font's size, in pixels.
pub const FONT_SIZE: f32 = 1024.0;
/// How deep lists, tables, groups, includes and effects may nest.
pub const NESTING: usize = 64;
/// How deep a Rust game's state may nest.
pub const STATE_NESTING: usize = 256;
/// A slot's name, in bytes.
pub const SLOT_NAME_BYTES: usize = 64;
/// The slots of one game.
pub const SLOTS: usize = 1000;
/// One file, in bytes.
pub const FILE_BYTES: u64 = 512 << 20;
/// How many times its font's size a text is drawn.
pub const TEXT_SCALE: RangeInclusive<f32> = 0.1..=64.0;
/// One text or log line, in bytes.
pub const TEXT_BYTES: usize = 65_536;
/// The width or precision of a printf conversion.
pub const FORMAT_WIDTH: usize = 1024;
/// The effects that one action runs, those of the actions that it runs included.
pub const EFFECTS: usize = 100_000;
/// Any time in a level, in milliseconds.
pub const MILLISECONDS: RangeInclusive<f32> = 0.0..=3_600_000.0;
/// The files that one level includes, directly or not.
pub const INCLUDES: usize = 1000;
/// The ticks of one scenario or run: about 190 days of play.
pub const TICKS: u64 = 1_000_000_000;
/// The steps of one scenario.
pub const STEPS: usize = 2_000_000;
/// The items of any other list or table in a file.
pub const LIST_ITEMS: usize = 100_000;

/// Refuses a world of too many levels.
pub fn check_levels(levels: usize) -> Result<(), String> {
    const MOST: usize = 10_000;
    (levels <= MOST).then_some(()).ok_or_else(|| format!("has over the limit of {MOST} levels"))
}
