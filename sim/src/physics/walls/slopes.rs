//! Walking up and down sloped tiles, at the same speed across as on the flat.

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
            let lift = (stride * barrier.gradient).min(most_rise - gone.y).max(0.0);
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

    /// How far a body that has just walked `across` must go down to stay on a slope.
    pub fn descent(&self, mover: &Mover, across: f64) -> Option<f64> {
        self.terrain?;
        let steepest = self.cell_size.y / self.cell_size.x;
        let floor = self.barrier::<Y>(mover, Side::Ahead, across.abs() * steepest)?;
        let was_on_slope = || {
            let before = mover.shifted(along(X, -across));
            self.barrier::<Y>(&before, Side::Ahead, 0.0).is_some_and(|floor| floor.gradient > 0.0)
        };
        (floor.room > 0.0 && (floor.gradient > 0.0 || was_on_slope())).then_some(floor.room)
    }
}
