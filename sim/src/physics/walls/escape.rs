//! Getting a body out of a wall that it was put into.

use glam::DVec2;

use super::{Mover, Walls};
use crate::{
    base::Terrain,
    physics::bounds::{SKIN, Side, X, Y, along},
};

/// How many walls in a row a body is taken through before a direction is given up.
const MOST_HOPS: usize = 256;

const DIRECTIONS: [(usize, Side); 4] =
    [(Y, Side::Back), (X, Side::Back), (X, Side::Ahead), (Y, Side::Ahead)];

impl<T: Terrain> Walls<'_, T> {
    /// The shortest move found that brings a body into the area and out of all walls, as they stand
    /// before their move.
    /// Where there is none, it only brings it into the area.
    pub fn escape(&self, mover: &Mover) -> DVec2 {
        let (inwards, outwards) = (-mover.bounds.min, self.area - mover.bounds.max);
        let fitting = inwards.max(DVec2::ZERO).min(outwards);
        // A body that is larger than the area is centred on it.
        let start = DVec2::select(inwards.cmple(outwards), fitting, (inwards + outwards) / 2.0);
        let mover = mover.shifted(start);
        let mut best: Option<DVec2> = None;
        for (axis, side) in DIRECTIONS {
            let Some([first, _]) = self.hop(&mover, axis, side) else { return start };
            // From a corner no straight way is short, so each may also turn after its first hop.
            for (next_axis, next_side) in DIRECTIONS {
                if (next_axis, next_side) != (axis, side.opposite()) {
                    let longest = best.map_or(f64::INFINITY, DVec2::length_squared);
                    best = self.way_out(&mover, first, next_axis, next_side, longest).or(best);
                }
            }
        }
        start + best.unwrap_or_default()
    }

    /// Goes on in one direction from a first move to a free place, if there is one near enough.
    fn way_out(
        &self,
        mover: &Mover,
        mut way: DVec2,
        axis: usize,
        side: Side,
        longest: f64,
    ) -> Option<DVec2> {
        let allowed = self.area().grown(SKIN);
        for _ in 0..MOST_HOPS {
            let moved = mover.shifted(way);
            let outside = moved.bounds.min.cmplt(allowed.min) | moved.bounds.max.cmpgt(allowed.max);
            if way.length_squared() >= longest || (outside & way.cmpne(DVec2::ZERO)).any() {
                return None;
            }
            match self.hop(&moved, axis, side) {
                Some([_, all]) => way += all,
                None => return Some(way),
            }
        }
        None
    }

    /// The least moves in one direction that free a body of one of the walls that it is in, and of all.
    fn hop(&self, mover: &Mover, axis: usize, side: Side) -> Option<[DVec2; 2]> {
        let (mut least, mut most) = (f64::INFINITY, 0.0_f64);
        self.each(&mover.bounds, mover.build, |wall| {
            let bounds = wall.bounds_under(&mover.bounds).shifted(-wall.moved);
            let is_in = !wall.one_way && bounds.depth(&mover.bounds).min_element() > SKIN;
            if is_in {
                let hop = -mover.bounds.gap(&bounds, axis, side.opposite());
                (least, most) = (least.min(hop), most.max(hop));
            }
        });
        least.is_finite().then(|| [least, most].map(|hop| along(axis, hop * side.sign())))
    }
}
