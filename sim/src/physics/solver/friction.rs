//! Coulomb friction at the contacts along one axis, which acts on speeds along the other.
//!
//! Loads are passed down a stack in one pass, and grip back up it in another, so a heavy body
//! stops on a light one as surely as on the floor.

use super::{Scene, Solver, impulse::Surface};
use crate::physics::{
    bounds::{Side, greater, lesser},
    store::flag,
};

/// How many times a stack that slides is gone over, to share out what slows its foot.
const PASSES: usize = 5;

/// A piece's part in friction.
#[derive(Clone, Copy, Debug, Default)]
struct Grip {
    /// The impulse that it has yet to pass on to its supports.
    load: f32,
    /// How many of its supports have yet to take their part.
    supports: f32,
    /// The sideways impulse that it can take and still not slip.
    hold: f32,
    /// Its sideways speed.
    speed: f32,
    mass: f32,
    is_driven: bool,
}

impl Grip {
    /// The next support's part of the load that presses one way.
    #[inline]
    fn pass_on(&mut self, side: Side) -> f32 {
        let part = greater(self.load * side.sign() as f32, 0.0) / self.supports;
        self.load -= part * side.sign() as f32;
        self.supports -= 1.0;
        part
    }

    /// Brings its speed towards another with at most `limit` of impulse; returns how much it took.
    #[inline]
    fn brake(&mut self, target: f32, limit: f32) -> f32 {
        let needed = (self.speed - target).abs() * self.mass;
        self.speed = if needed <= limit {
            target
        } else {
            self.speed - (limit / self.mass).copysign(self.speed - target)
        };
        lesser(needed, limit)
    }

    /// Spends some of a contact's friction, and returns whether that moved the base.
    #[inline]
    fn rub_on(&mut self, base: &mut Self, limit: &mut f32) -> bool {
        // While the base holds, it is as good as the floor; after that the two share.
        let held = self.brake(base.speed, lesser(*limit, base.hold));
        (*limit, base.hold) = (*limit - held, base.hold - held);
        if self.speed == base.speed {
            if base.speed == 0.0 {
                self.hold = greater(self.hold, lesser(*limit, base.hold));
            }
            return false;
        }
        let common = base.speed + (self.speed - base.speed) * (self.mass / (self.mass + base.mass));
        let spent = self.brake(common, *limit);
        base.brake(common, *limit);
        (*limit, self.hold) = (*limit - spent, 0.0);
        spent > 0.0
    }
}

/// Working memory for friction.
#[derive(Debug, Default)]
pub struct Friction {
    grips: Vec<Grip>,
    /// The impulse across each link (and then the friction that it has left), and across each stop.
    link_loads: Vec<f32>,
    stop_loads: Vec<f32>,
}

impl Solver {
    pub(super) fn rub<const AXIS: usize, T>(&mut self, scene: &Scene<T>) {
        if !self.is_slipping::<AXIS, T>(scene) {
            return;
        }
        let grips = self.pieces.iter().zip(&self.momentum.lanes).map(|(piece, lane)| {
            let (load, is_driven) =
                (lane.mass * (lane.free_speed - lane.speed), piece.is(flag::DRIVEN));
            let hold = if is_driven { f32::INFINITY } else { 0.0 };
            Grip {
                load,
                supports: 0.0,
                hold,
                speed: piece.velocity[1 - AXIS],
                mass: lane.mass,
                is_driven,
            }
        });
        self.friction.grips.clear();
        self.friction.grips.extend(grips);
        for side in [Side::Ahead, Side::Back] {
            if self.friction.grips.iter().any(|grip| grip.load * side.sign() as f32 > 0.0) {
                self.share_loads(side);
                self.grip::<AXIS, T>(scene, side);
            }
        }
        for (piece, grip) in self.pieces.iter_mut().zip(&self.friction.grips) {
            piece.velocity[1 - AXIS] = grip.speed;
        }
    }

    fn is_slipping<const AXIS: usize, T>(&self, scene: &Scene<T>) -> bool {
        let on_wall = self.stops.iter().any(|stop| {
            let piece = &self.pieces[stop.piece as usize];
            piece.velocity[1 - AXIS] != 0.0
                && !piece.is(flag::DRIVEN)
                && Surface::of::<AXIS, T>(stop, piece, scene).friction > 0.0
        });
        on_wall
            || self.links.list.iter().any(|link| {
                let [a, b] = [link.back, link.ahead].map(|piece| &self.pieces[piece as usize]);
                a.friction + b.friction > 0.0 && a.velocity[1 - AXIS] != b.velocity[1 - AXIS]
            })
    }

    /// Works out how hard each contact presses, sharing a piece's load equally among its supports.
    fn share_loads(&mut self, side: Side) {
        let Friction { grips, link_loads, stop_loads } = &mut self.friction;
        let stops = self.stops.iter().filter(|stop| stop.side == side);
        stops.clone().for_each(|stop| grips[stop.piece as usize].supports += 1.0);
        self.links.towards(side, |_, rider, _, _| grips[rider].supports += 1.0);
        link_loads.resize(self.links.list.len(), 0.0);
        self.links.towards(side, |link, rider, base, _| {
            link_loads[link] = grips[rider].pass_on(side);
            grips[base].load += link_loads[link] * side.sign() as f32;
        });
        stop_loads.clear();
        stop_loads.extend(stops.map(|stop| grips[stop.piece as usize].pass_on(side)));
    }

    fn grip<const AXIS: usize, T>(&mut self, scene: &Scene<T>, side: Side) {
        let Friction { grips, link_loads, stop_loads } = &mut self.friction;
        let pieces = &self.pieces[..];
        for (stop, load) in self.stops.iter().filter(|stop| stop.side == side).zip(&*stop_loads) {
            let (piece, grip) = (&pieces[stop.piece as usize], &mut grips[stop.piece as usize]);
            if !grip.is_driven {
                let limit = Surface::of::<AXIS, T>(stop, piece, scene).friction * load;
                grip.hold += limit - grip.brake(0.0, limit);
            }
        }
        for (link, load) in self.links.list.iter().zip(link_loads.iter_mut()) {
            *load *=
                greater(pieces[link.back as usize].friction, pieces[link.ahead as usize].friction);
        }
        for _ in 0..PASSES {
            let mut any_dragged = false;
            self.links.from(side, |link, rider, base, _| {
                let limit = &mut link_loads[link];
                if *limit > 0.0 && !grips[rider].is_driven {
                    let (mut above, mut below) = (grips[rider], grips[base]);
                    any_dragged |= above.rub_on(&mut below, limit);
                    (grips[rider], grips[base]) = (above, below);
                }
            });
            if !any_dragged {
                break;
            }
        }
    }
}
