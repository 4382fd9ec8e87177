//! The lists that a tick fills and leaves behind. No clone or save has them.

use glam::DVec2;

use super::{
    solver::{Groups, Solver, Stance},
    space::Sorting,
};
use crate::base::Rect;

/// A tick's working memory, kept so that a steady tick allocates nothing.
#[derive(Debug, Default)]
pub struct Scratch {
    pub reaches: Reaches,
    /// The places in the awake list of the bodies in reach of each other.
    pub pairs: Vec<[u32; 2]>,

    pub slots: Vec<u32>,
    pub sorting: Sorting,
    pub groups: Groups,
    pub solver: Solver,
}

/// What is in reach of the awake bodies, by their places in the awake list.
#[derive(Debug, Default)]
pub struct Reaches {
    /// A box around all that each may touch in this tick.
    pub boxes: Vec<Rect>,
    pub stances: Vec<Stance>,
    /// Those that may run into a wall.
    pub near_walls: Vec<u32>,
    /// Whether no layer or mask keeps any two apart.
    pub all_collide: bool,
    /// The moves that take bodies out of walls.
    pub escapes: Vec<(u32, DVec2)>,
    /// The slots of the sleepers in reach.
    pub disturbed: Vec<u32>,
}
