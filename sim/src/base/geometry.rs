//! Points and rectangles. A bare [`Vec2`] is on the ground plane; other spaces have their own types.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A point of the logical screen, in pixels from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ViewPoint(pub Vec2);

/// A point of the drawn world. It differs from the ground plane only on an isometric map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PicturePoint(pub Vec2);

/// A point as files write it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Point {
    /// Pixels to the right.
    pub x: f32,
    /// Pixels down.
    pub y: f32,
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        vec2(point.x, point.y)
    }
}

/// A cell of a tile map.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
///
/// ```
/// # use cuelight::prelude::*;
/// let door = Cell::new(3, 4);
/// assert_eq!(door.offset(1, 0), Cell::new(4, 4));
/// ```
pub struct Cell {
    /// From the left.
    pub column: i32,
    /// From the top.
    pub row: i32,
}

impl Cell {
    /// The cell at a column and row.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// The cell that many columns and rows away.
    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    /// How many steps away another cell is, where a diagonal step counts as one.
    pub fn distance(self, other: Self) -> u32 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }
}

/// An axis-aligned box.
///
/// ```
/// # use cuelight::prelude::*;
/// let room = Rect::new(vec2(0.0, 0.0), vec2(64.0, 32.0));
/// assert!(room.contains(vec2(10.0, 10.0)) && room.centre() == vec2(32.0, 16.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The box with this top left corner and size.
    #[inline]
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// The box with this centre and size.
    #[inline]
    pub fn centred(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size * 0.5, max: centre + size * 0.5 }
    }

    /// The smallest box around the corners of a quad.
    #[inline]
    pub fn around([a, b, c, d]: [Vec2; 4]) -> Self {
        Self { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) }
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether each edge is at a whole number.
    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        (whole(self.min) == self.min) & (whole(self.max) == self.max)
    }

    /// Whether the two share any area. Boxes that only touch do not.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The area that the two share, if they share any.
    #[inline]
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        self.overlaps(other)
            .then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// Whether the point is inside. The top and left edges count; the other two do not.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// How far a point is from the box; 0 if it is inside.
    #[inline]
    pub fn distance(&self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length()
    }

    /// The box with a margin added on every side.
    #[inline]
    pub fn grown(&self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its corners, clockwise from the top left.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }
}

/// A block of whole pixels in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// Its left column.
    pub x: u32,
    /// Its top row.
    pub y: u32,
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
}

impl PixelRect {
    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }
}

/// The nearest whole numbers, up to four million. A number as large as `WHOLE` has no room for a
/// fraction, so adding it rounds, and many times sooner than `round` does with only SSE2.
#[inline]
pub(crate) fn whole(numbers: Vec2) -> Vec2 {
    const WHOLE: f32 = (3 << 22) as f32;
    numbers + WHOLE - WHOLE
}

/// The whole numbers at or below, in the same way.
#[inline]
pub(crate) fn floor(numbers: Vec2) -> Vec2 {
    let near = whole(numbers);
    Vec2::select(near.cmpgt(numbers), near - 1.0, near)
}
