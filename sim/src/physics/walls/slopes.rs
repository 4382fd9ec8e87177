//! Walking up and down slopes and steps, at the same speed across as on the flat.

use glam::{DVec2, dvec2};

use super::{Barrier, Mover, Walls};
use crate::{
    base::Terrain,
    physics::bounds::{SKIN, Side, X, Y, along},
};

/// A climb goes in steps this long, which are too short to hop onto a wall.
const STRIDE: f64 = 1.0;

/// Where a move along x ends.
pub struct Walk {
    /// How far it has gone across and up, both positive.
    pub gone: DVec2,
    /// The wall that it ends at, with its room measured from the start.
    pub barrier: Option<Barrier>,
}

impl<T: Terrain> Walls<'_, T> {
    /// Moves a body along x, and up the slopes in its way by at most `most_rise`.
    pub fn walk(&self, mover: &Mover, side: Side, distance: f64, most_rise: f64) -> Walk {
        let mut gone = DVec2::ZERO;
        let at = |gone: DVec2| mover.shifted(gone * dvec2(side.sign(), -1.0));
        loop {
            let Some(barrier) = self.barrier::<X>(&at(gone), side, distance - gone.x) else {
                return Walk { gone: gone.with_x(distance), barrier: None };
            };
            let room = gone.x + barrier.room;
            gone.x = room.clamp(gone.x, distance);
            if barrier.gradient == 0.0 {
                return Walk { gone, barrier: Some(Barrier { room, ..barrier }) };
            }
            if gone.x == distance {
                return Walk { gone, barrier: None };
            }
            let stride = STRIDE.min(distance - gone.x);
            let is_step = barrier.gradient.is_infinite();
            let lift = if is_step { mover.step } else { stride * barrier.gradient };
            let lift = lift.min(most_rise - gone.y).max(0.0);
            let lift = self.travel::<Y>(&at(gone), Side::Back, lift);
            let across = self.travel::<X>(&at(gone + along(Y, lift)), side, stride);
            if across < (SKIN / 2.0).min(stride) {
                return Walk { gone, barrier: Some(Barrier { room, ..barrier }) };
            }
            gone += dvec2(across, lift);
            gone.x = gone.x.min(distance);
            gone.y -= self.travel::<Y>(&at(gone), Side::Ahead, lift);
        }
    }

    /// How far a body that has just walked `across` must go down to stay on the ground: a step, or
    /// as far as a slope that it has gone down or over has taken the ground.
    pub fn descent(&self, mover: &Mover, across: f64) -> Option<f64> {
        let steepest = self.terrain.map_or(0.0, |_| self.cell_size.y / self.cell_size.x);
        let most = mover.step.max(across.abs() * steepest);
        let floor = self.barrier::<Y>(mover, Side::Ahead, most)?;
        let has_passed_slope = || {
            let under = mover.bounds.beyond(Y, Side::Ahead, floor.room).swept(along(X, -across));
            let mut found = false;
            self.each_tile(&under, |wall| {
                found |=
                    wall.fall() * across > 0.0 && wall.bounds.depth(&under).min_element() > 0.0;
            });
            found
        };
        let follows = || floor.room <= mover.step || floor.gradient > 0.0 || has_passed_slope();
        (floor.room > 0.0 && follows()).then_some(floor.room)
    }
}
