//! What the solver works on.

use glam::{DVec2, Vec2};

use crate::{
    base::Terrain,
    physics::{
        body::Obstacle,
        bounds::{Bounds, Side},
        store::{Store, flag},
        walls::{Mover, Walls},
    },
};

/// A body that may touch something in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Piece {
    pub centre: DVec2,
    /// Its centre before the tick.
    pub start: DVec2,
    /// The move that it has still to make, if nothing is in its way.
    pub want: DVec2,
    /// The y at which it would have the `velocity` that it starts with here.
    pub free_y: f64,
    pub size: Vec2,
    /// It starts as the velocity after a whole tick of free flight.
    pub velocity: Vec2,
    pub mass: f32,
    pub elasticity: f32,
    pub friction: f32,
    /// Its own downward acceleration.
    pub gravity: f32,
    pub slot: u32,
    /// Its place in the awake list.
    pub place: u32,
    /// The body's flags. Those that tell of the last tick are rewritten as the solver learns them.
    pub flags: u16,
    pub still: u8,
    pub near_wall: bool,
    pub near_body: bool,
    /// Whether it is beside a walker, who may push it up a slope.
    pub near_walker: bool,
    /// Whether it has gone up a slope in this tick.
    pub climbed: bool,
    /// Whether it began the tick with no vertical speed.
    pub is_level: bool,
}

impl Piece {
    #[inline]
    pub fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::centred(self.centre, self.size)
    }

    /// Whether gravity holds it down on whatever is under it.
    #[inline]
    pub fn is_standing(&self) -> bool {
        self.gravity > 0.0 && self.is_level
    }

    /// How high a lip it can walk over: none, unless it stands on the ground.
    #[inline]
    pub fn step(&self, store: &Store) -> f64 {
        if self.is(flag::ON_GROUND) && self.is_standing() { store.step(self.slot) } else { 0.0 }
    }

    /// It as a body that goes along x, over any lip that it can.
    #[inline]
    pub fn walker<'a, T: Terrain>(&self, walls: &Walls<'a, T>) -> Mover<'a> {
        Mover { step: self.step(walls.store), ..self.mover(walls) }
    }

    #[inline]
    pub fn mover<'a, T: Terrain>(&self, walls: &Walls<'a, T>) -> Mover<'a> {
        let build = walls.store.build(self.slot);
        Mover { bounds: self.bounds(), build, dropping: self.is(flag::DROPPING), step: 0.0 }
    }
}

/// A wall that a piece may touch along the axis being solved.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub piece: u32,
    pub side: Side,
    /// How far the piece can go that way.
    pub room: f64,
    pub obstacle: Obstacle,
}
