//! Shortest paths over cells.

use pathfinding::directed::astar::astar;

use super::TileMap;
use crate::base::Cell;

/// A search gives up after trying this many cells, which bounds its time and memory.
const MOST_CELLS_TRIED: u32 = 1 << 22;
/// The lengths of a straight and a diagonal step, near 1 to √2.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;

/// The steps that a path may take.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "map: { rows: ['..', '..'], legend: { '.': { sprite: floor } } }");
/// # let world = game.world_mut();
/// let steps = |moves| world.map()?.find_path(Cell::new(0, 0), Cell::new(1, 1), moves);
/// assert_eq!(steps(Moves::Straight).unwrap().len(), 2);
/// assert_eq!(steps(Moves::Diagonal).unwrap().len(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Left, right, up and down.
    #[default]
    Straight,
    /// Also diagonally, but never past the corner of a blocked cell.
    Diagonal,
}

/// A cheapest path: the cells after `from`, ending with `to`. The same question gets the same path.
///
/// `cost` gives what it costs to enter a cell, from 1, or `None` where that cannot be done.
///
/// ```
/// use cuelight::{prelude::*, sim::map::find_path};
///
/// let open = |cell: Cell| (cell != Cell::new(1, 0) && cell.row >= 0).then_some(1);
/// let path = find_path(Cell::new(0, 0), Cell::new(2, 0), Moves::Straight, open).unwrap();
/// assert_eq!(path, [Cell::new(0, 1), Cell::new(1, 1), Cell::new(2, 1), Cell::new(2, 0)]);
/// ```
pub fn find_path(
    from: Cell,
    to: Cell,
    moves: Moves,
    cost: impl Fn(Cell) -> Option<u32>,
) -> Option<Vec<Cell>> {
    const STEPS: [(i32, i32); 8] =
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    if from != to {
        cost(to)?;
    }
    let steps = if moves == Moves::Diagonal { &STEPS[..] } else { &STEPS[..4] };
    let (mut tried, cost) = (0, &cost);
    let neighbours = |&cell: &Cell| {
        tried += 1;
        let steps = if tried > MOST_CELLS_TRIED { &[] } else { steps };
        steps.iter().filter_map(move |&(across, down)| {
            let next = Cell::new(cell.column.checked_add(across)?, cell.row.checked_add(down)?);
            let length = if across == 0 || down == 0 {
                STRAIGHT
            } else {
                cost(cell.offset(across, 0)).and(cost(cell.offset(0, down))).and(Some(DIAGONAL))?
            };
            Some((next, length * u64::from(cost(next)?.max(1))))
        })
    };
    let at_least = |cell: &Cell| {
        let [across, down] =
            [cell.column.abs_diff(to.column), cell.row.abs_diff(to.row)].map(u64::from);
        let diagonals = if moves == Moves::Diagonal { across.min(down) } else { 0 };
        (across + down - 2 * diagonals) * STRAIGHT + diagonals * DIAGONAL
    };
    let (mut path, _) = astar(&from, neighbours, at_least, |cell| *cell == to)?;
    path.remove(0);
    Some(path)
}

impl TileMap {
    /// A shortest path round the walls: the cells after `from`, ending with `to`.
    pub fn find_path(&self, from: Cell, to: Cell, moves: Moves) -> Option<Vec<Cell>> {
        find_path(from, to, moves, |cell| (!self.is_blocked(cell)).then_some(1))
    }
}
