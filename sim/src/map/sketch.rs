//! A grid in two bits a cell. Bodies all over a large map look at its walls on every tick, and at
//! this size those stay in the processor's cache.

use crate::base::Cell;

/// What a cell of this value or more reads as.
pub(super) const OTHER: u16 = 3;
/// How many cells one read holds, wherever in a byte the first is.
const RUN: i32 = 29;

#[derive(Clone, Debug)]
pub(super) struct Sketch {
    columns: u32,
    rows: u32,
    /// With room to read a word from the last cell.
    bytes: Vec<u8>,
}

impl Sketch {
    /// The sketch of these values, row by row.
    pub fn new(columns: u32, rows: u32, values: &[u16]) -> Self {
        let pack = |four: &[u16]| four.iter().rfold(0, |bits, it| bits << 2 | OTHER.min(*it) as u8);
        Self { columns, rows, bytes: values.chunks(4).map(pack).chain([0; 8]).collect() }
    }

    /// Cells outside it read as 0.
    #[inline]
    pub fn get(&self, cell: Cell) -> u16 {
        if self.holds(cell) { self.run_from(cell) as u16 & OTHER } else { 0 }
    }

    /// Whether a copy is cheap enough to make for an edit after each checkpoint.
    pub fn is_small(&self) -> bool {
        self.bytes.len() < 1 << 17
    }

    /// Writes to a cell, which must be inside it.
    pub fn set(&mut self, cell: Cell, value: u16) {
        let (index, change) = (self.index(cell), self.get(cell) ^ value.min(OTHER));
        self.bytes[index / 4] ^= (change as u8) << (index % 4 * 2);
    }

    /// Whether any cell from a top left one to a bottom right one is not 0, if a few reads can tell.
    #[inline]
    pub fn any(&self, first: Cell, last: Cell) -> Option<bool> {
        let (across, down) = (last.column - first.column, last.row - first.row);
        let is_small = (0..RUN).contains(&across) & (0..3).contains(&down);
        (is_small && self.holds(first) && self.holds(last)).then(|| {
            // Reading a row twice is quicker than a loop whose length cannot be predicted.
            let run = |row| self.run_from(Cell { row, ..first });
            (run(first.row) | run(first.row + down / 2) | run(last.row)) << (62 - 2 * across) != 0
        })
    }

    #[inline]
    fn holds(&self, cell: Cell) -> bool {
        ((cell.column as u32) < self.columns) & ((cell.row as u32) < self.rows)
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.columns as usize + cell.column as usize
    }

    #[inline]
    fn run_from(&self, cell: Cell) -> u64 {
        let index = self.index(cell);
        let word = self.bytes[index / 4..].first_chunk().expect("there is room after the last");
        u64::from_le_bytes(*word) >> (index % 4 * 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::Random, map::CellRange};

    #[test]
    fn it_agrees_with_the_values_for_every_small_block() {
        let (random, all) = (&mut Random::new(1), CellRange::new(Cell::new(0, 0), 37, 5));
        let value = |_| if random.chance(0.05) { random.range(1..6) } else { 0 };
        let mut values = Vec::from_iter(all.cells().map(value));
        let mut sketch = Sketch::new(37, 5, &values);
        for (column, value) in [(5, 9), (6, 2), (5, 1), (6, 0)] {
            values[column as usize] = value;
            sketch.set(Cell::new(column, 0), value);
        }
        let at = |cell: Cell| values[(cell.row * 37 + cell.column) as usize];
        for first in all.cells() {
            assert_eq!(sketch.get(first), at(first).min(OTHER));
            for last in CellRange::new(first, RUN, 3).within(&all).cells() {
                let block =
                    CellRange::new(first, last.column - first.column + 1, last.row - first.row + 1);
                assert_eq!(sketch.any(first, last), Some(block.cells().any(|it| at(it) != 0)));
            }
        }
    }
}
