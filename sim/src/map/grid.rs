//! A number for each cell: the level's, shared by every clone, under copy-on-write edits.

use std::{ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use crate::base::{Cell, order};

const CHUNK_SIDE: i32 = 16;
type Chunk = [u16; (CHUNK_SIDE * CHUNK_SIDE) as usize];

/// A block of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CellRange {
    /// Its columns.
    pub columns: Range<i32>,
    /// Its rows.
    pub rows: Range<i32>,
}

impl CellRange {
    /// The block with this top left cell and size.
    pub fn new(corner: Cell, columns: i32, rows: i32) -> Self {
        Self {
            columns: corner.column..corner.column + columns,
            rows: corner.row..corner.row + rows,
        }
    }

    /// Whether the cell is in it.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.column) && self.rows.contains(&cell.row)
    }

    /// The cell in its middle.
    pub fn centre(&self) -> Cell {
        let middle = |range: &Range<i32>| range.start.midpoint(range.end - 1);
        Cell::new(middle(&self.columns), middle(&self.rows))
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |row| columns.clone().map(move |c| Cell::new(c, row)))
    }

    /// The cells that are in both.
    pub fn within(&self, other: &Self) -> Self {
        Self {
            columns: overlap(&self.columns, &other.columns),
            rows: overlap(&self.rows, &other.rows),
        }
    }

    /// The block with a margin of cells on every side.
    pub fn grown(&self, margin: i32) -> Self {
        let grow = |range: &Range<i32>| range.start - margin..range.end + margin;
        Self { columns: grow(&self.columns), rows: grow(&self.rows) }
    }
}

pub(super) fn overlap(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// Cells outside it read as 0.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    columns: u32,
    rows: u32,
    original: Arc<Vec<u16>>,
    /// Whole chunks that have been written to, under their top left cells.
    edited: Option<Arc<FxHashMap<Cell, Arc<Chunk>>>>,
}

impl Grid {
    /// The grid of these values, row by row.
    pub fn new(columns: u32, rows: u32, mut values: Vec<u16>) -> Self {
        values.resize(columns as usize * rows as usize, 0);
        Self { columns, rows, original: Arc::new(values), edited: None }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> u16 {
        match self.edited.as_ref().and_then(|edited| edited.get(&chunk_corner(cell))) {
            Some(chunk) => chunk[place_in_chunk(cell)],
            None => self.original(cell),
        }
    }

    /// The value that the level gave a cell.
    #[inline]
    pub fn original(&self, cell: Cell) -> u16 {
        let (column, row) = (cell.column as u32, cell.row as u32);
        if column < self.columns && row < self.rows {
            self.original[row as usize * self.columns as usize + column as usize]
        } else {
            0
        }
    }

    /// The values that the level gave, row by row.
    pub fn originals(&self) -> &[u16] {
        &self.original
    }

    /// Writes to a cell, which must be inside the grid.
    pub fn set(&mut self, cell: Cell, value: u16) {
        if self.get(cell) == value {
            return;
        }
        let mut edited = self.edited.take().unwrap_or_default();
        let corner = chunk_corner(cell);
        let chunk = Arc::make_mut(&mut edited).entry(corner).or_insert_with(|| {
            Arc::new(std::array::from_fn(|place| {
                self.original(corner.offset(place as i32 % CHUNK_SIDE, place as i32 / CHUNK_SIDE))
            }))
        });
        Arc::make_mut(chunk)[place_in_chunk(cell)] = value;
        self.edited = Some(edited);
    }

    /// The blocks outside which nothing has been written, in a fixed order.
    pub fn edited_blocks(&self) -> Vec<CellRange> {
        let corners = order::sorted(self.edited.iter().flat_map(|edited| edited.keys()));
        corners.into_iter().map(|&corner| CellRange::new(corner, CHUNK_SIDE, CHUNK_SIDE)).collect()
    }
}

#[inline]
fn chunk_corner(cell: Cell) -> Cell {
    Cell::new(cell.column & -CHUNK_SIDE, cell.row & -CHUNK_SIDE)
}

#[inline]
fn place_in_chunk(cell: Cell) -> usize {
    (cell.row.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + cell.column.rem_euclid(CHUNK_SIDE)) as usize
}
