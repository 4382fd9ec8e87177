//! What physics needs to know of a tile map.

use glam::Vec2;

use super::{Cell, Rect};

/// What a cell blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TileShape<'a> {
    /// Nothing.
    #[default]
    Empty,
    /// The whole cell.
    Solid,
    /// Only what comes from above, at the cell's top.
    OneWay,
    /// All below a line, given by its height at each side as a fraction of the cell's, from 0 to 1.
    Slope {
        /// The height at the left side.
        left: f32,
        /// The height at the right side.
        right: f32,
    },
    /// These boxes, in pixels from the cell's top left and inside the cell.
    Boxes(&'a [Rect]),
    /// Lines that block only what comes from above, and boxes beside them, all inside the cell.
    Ledges(&'a Ledges),
}

impl TileShape<'_> {
    /// Whether it blocks nothing that comes from the side or from below.
    pub fn is_passable(self) -> bool {
        match self {
            Self::Empty | Self::OneWay => true,
            Self::Ledges(ledges) => ledges.boxes.is_empty(),
            Self::Solid | Self::Slope { .. } | Self::Boxes(_) => false,
        }
    }
}

/// A wall with one-way parts, in pixels from a cell's top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledges {
    /// The left and right ends of each line that blocks only what comes from above.
    pub lines: Vec<[Vec2; 2]>,
    /// The parts that block from all sides.
    pub boxes: Vec<Rect>,
}

/// A grid of walls on the ground plane, whose cell (0, 0) has its top left at the origin.
pub trait Terrain {
    /// A cell's width and height in pixels.
    fn cell_size(&self) -> Vec2;

    /// What a cell blocks; nothing, outside the grid.
    fn shape(&self, cell: Cell) -> TileShape<'_>;

    /// Whether any cell from a top left one to a bottom right one blocks anything, if that can be
    /// told more quickly than by their shapes.
    fn glance(&self, _first: Cell, _last: Cell) -> Option<bool> {
        None
    }

    /// How many columns and rows there are.
    fn dimensions(&self) -> (u32, u32);
}
