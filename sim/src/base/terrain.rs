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
}

/// A grid of walls on the ground plane, whose cell (0, 0) has its top left at the origin.
pub trait Terrain {
    /// A cell's width and height in pixels.
    fn cell_size(&self) -> Vec2;

    /// What a cell blocks; nothing, outside the grid.
    fn shape(&self, cell: Cell) -> TileShape<'_>;

    /// How many columns and rows there are.
    fn dimensions(&self) -> (u32, u32);
}
