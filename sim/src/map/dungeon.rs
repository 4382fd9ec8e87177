//! Rooms and corridors: the map is halved until each part fits a room, and the halves are joined.

use std::ops::Range;

use serde::Deserialize;

use super::CellRange;
use crate::base::{Cell, Checker, Random, limits};

/// A dungeon to generate.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct DungeonSpec {
    /// The map's columns.
    pub columns: u32,
    /// The map's rows.
    pub rows: u32,
    /// Fixes the dungeon, whatever the world's seed.
    pub seed: Option<u64>,
    /// The fewest cells along a room's side.
    pub min_room: u32,
    /// The most cells along a room's side.
    pub max_room: u32,
}

impl Default for DungeonSpec {
    fn default() -> Self {
        Self { columns: 64, rows: 40, seed: None, min_room: 4, max_room: 10 }
    }
}

/// A generated dungeon. Every floor cell can be walked to from every other, and walls ring it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dungeon {
    /// Its columns.
    pub columns: u32,
    /// Its rows.
    pub rows: u32,
    /// For each cell, row by row, whether it is floor rather than wall.
    pub floor: Vec<bool>,
    /// Its rooms, at least one. No two touch.
    pub rooms: Vec<CellRange>,
    /// The middle of the first room.
    pub start: Cell,
    /// The middle of the room that is farthest from the start.
    pub exit: Cell,
}

impl DungeonSpec {
    /// Whether every number is in range, noting those that are not.
    #[doc(hidden)]
    pub fn check(&self, check: &mut Checker) -> bool {
        let side = self.min_room.saturating_add(2)..=limits::MAP_SIDE;
        check.range("min_room", self.min_room, 2..=1000)
            && check.range("max_room", self.max_room, self.min_room..=1000)
                & check.range("columns", self.columns, side.clone())
                & check.range("rows", self.rows, side)
    }

    /// The dungeon of a seed, unless the spec has its own. Sizes out of range are clamped.
    ///
    /// ```
    /// let dungeon = cuelight::sim::map::DungeonSpec::default().generate(7);
    /// assert!(dungeon.rooms.len() > 5 && dungeon.is_floor(dungeon.exit));
    /// ```
    pub fn generate(&self, seed: u64) -> Dungeon {
        let [columns, rows] = [self.columns, self.rows].map(|side| side.clamp(4, limits::MAP_SIDE));
        let least = self.min_room.clamp(2, columns.min(rows) - 2);
        let (floor, start) = (vec![false; (columns * rows) as usize], Cell::default());
        let mut digger = Digger {
            dungeon: Dungeon { columns, rows, floor, rooms: Vec::new(), start, exit: start },
            random: Random::new(self.seed.unwrap_or(seed)),
            least: least as i32,
            most: self.max_room.clamp(least, limits::MAP_SIDE) as i32,
        };
        digger.fill(CellRange { columns: 1..columns as i32 - 1, rows: 1..rows as i32 - 1 });
        let mut dungeon = digger.dungeon;
        let start = dungeon.rooms[0].centre();
        let centres = dungeon.rooms.iter().map(CellRange::centre);
        dungeon.exit = centres.max_by_key(|&centre| steps_between(centre, start)).unwrap_or(start);
        dungeon.start = start;
        dungeon
    }
}

impl Dungeon {
    /// Whether a cell is floor. None off the map is.
    pub fn is_floor(&self, cell: Cell) -> bool {
        let (column, row) = (cell.column as u32, cell.row as u32);
        column < self.columns
            && row < self.rows
            && self.floor[(row * self.columns + column) as usize]
    }

    fn dig(&mut self, block: &CellRange) {
        for row in block.rows.clone() {
            let line = &mut self.floor[row as usize * self.columns as usize..];
            line[block.columns.start as usize..block.columns.end as usize].fill(true);
        }
    }
}

struct Digger {
    dungeon: Dungeon,
    random: Random,
    least: i32,
    most: i32,
}

impl Digger {
    /// Digs connected rooms in a block, and gives their indexes.
    fn fill(&mut self, block: CellRange) -> Range<usize> {
        let wide = block.columns.len() >= block.rows.len();
        let long = if wide { &block.columns } else { &block.rows };
        let length = long.len() as i32;
        if length <= (self.most + 4).max(2 * self.least) {
            let room = CellRange {
                columns: self.room_side(&block.columns),
                rows: self.room_side(&block.rows),
            };
            self.dungeon.dig(&room);
            self.dungeon.rooms.push(room);
            return self.dungeon.rooms.len() - 1..self.dungeon.rooms.len();
        }
        // Cutting near the middle keeps the recursion shallow on a large map.
        let margin = self.least.max(length / 3).min((length - 1) / 2);
        let wall = self.random.range(long.start + margin..long.end - margin);
        let [first, second] = [long.start..wall, wall + 1..long.end].map(|side| match wide {
            true => self.fill(CellRange { columns: side, rows: block.rows.clone() }),
            false => self.fill(CellRange { columns: block.columns.clone(), rows: side }),
        });
        let to = self.nearest(&second, block.centre());
        let from = self.nearest(&first, to);
        self.join(from, to);
        first.start..second.end
    }

    fn room_side(&mut self, space: &Range<i32>) -> Range<i32> {
        let length = self.random.range(self.least..=self.most.min(space.len() as i32));
        let start = self.random.range(space.start..=space.end - length);
        start..start + length
    }

    fn nearest(&self, rooms: &Range<usize>, to: Cell) -> Cell {
        let centres = self.dungeon.rooms[rooms.clone()].iter().map(CellRange::centre);
        centres.min_by_key(|&centre| steps_between(centre, to)).unwrap_or(to)
    }

    fn join(&mut self, from: Cell, to: Cell) {
        let bend = match self.random.chance(0.5) {
            true => Cell::new(to.column, from.row),
            false => Cell::new(from.column, to.row),
        };
        let span = |a: i32, b: i32| a.min(b)..a.max(b) + 1;
        for end in [from, to] {
            self.dungeon.dig(&CellRange {
                columns: span(end.column, bend.column),
                rows: span(end.row, bend.row),
            });
        }
    }
}

fn steps_between(a: Cell, b: Cell) -> u32 {
    a.column.abs_diff(b.column) + a.row.abs_diff(b.row)
}
