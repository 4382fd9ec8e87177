//! Coulomb friction at the contacts along one axis, which acts on speeds along the other.
//!
//! Loads are passed down a stack in one pass, and grip back up it in another, so a heavy body
//! stops on a light one as surely as on the floor.

use super::{
    Scene, Solver,
    impulse::Surface,
    piece::Piece,
    rub::{Grip, Rub, Rubs, brake},
    sum::Sum,
};
use crate::physics::{
    bounds::{Side, X, greater, lesser},
    store::flag,
};

/// How many times a stack that slides is gone over, to share out what slows its foot.
const PASSES: usize = 4;

/// What presses a piece one way.
#[derive(Clone, Copy, Debug, Default)]
struct Load {
    impulse: Sum,
    /// How many walls and pieces share it equally.
    supports: f32,
}

impl Load {
    #[inline]
    fn share(&self) -> f32 {
        greater(self.impulse.total(), 0.0) / self.supports
    }
}

/// Whether a piece that is rubbed from the side has the speed of a fall that its floor will stop.
#[inline]
fn is_set_down<const AXIS: usize>(piece: &Piece) -> bool {
    AXIS == X && piece.is(flag::ON_GROUND) && piece.is_standing()
}

/// A piece's speed along the faces that meet on an axis.
#[inline]
fn slide<const AXIS: usize>(piece: &Piece) -> f32 {
    if is_set_down::<AXIS>(piece) { 0.0 } else { piece.velocity[1 - AXIS] }
}

/// Working memory for friction.
#[derive(Debug, Default)]
pub struct Friction {
    loads: Vec<Load>,
    /// The impulse across each link.
    link_loads: Vec<f32>,
    rubs: Rubs,
}

impl Solver {
    /// The lanes must have their new speeds, and the pieces still their old ones.
    pub(super) fn rub<const AXIS: usize, T>(&mut self, scene: &Scene<T>) {
        if !self.is_slipping::<AXIS, T>(scene) {
            return;
        }
        let Friction { rubs: Rubs { grips, .. }, link_loads, .. } = &mut self.friction;
        grips.clear();
        grips.extend(self.pieces.iter().map(|piece| Grip {
            speed: slide::<AXIS>(piece),
            mass: piece.mass,
            hold: Sum::of(if piece.is(flag::DRIVEN) { f32::INFINITY } else { 0.0 }),
            ..Grip::default()
        }));
        link_loads.clear();
        link_loads.resize(self.links.list.len(), 0.0);
        for side in Side::BOTH {
            self.share_loads::<AXIS, T>(scene, side);
        }
        self.find_rubs();
        for pass in 0..PASSES {
            if !(self.friction.rubs.rub_loose() | self.friction.rubs.rub_stacked(pass == 0)) {
                break;
            }
        }
        for (piece, grip) in self.pieces.iter_mut().zip(&self.friction.rubs.grips) {
            if is_set_down::<AXIS>(piece) {
                piece.velocity.y += lesser(grip.speed, 0.0);
            } else {
                piece.velocity[1 - AXIS] = grip.speed;
            }
        }
    }

    fn is_slipping<const AXIS: usize, T>(&self, scene: &Scene<T>) -> bool {
        if !self.pieces.iter().any(|piece| slide::<AXIS>(piece) != 0.0) {
            return false;
        }
        let on_wall = self.stops.iter().any(|stop| {
            let piece = &self.pieces[stop.piece as usize];
            slide::<AXIS>(piece) != 0.0
                && !piece.is(flag::DRIVEN)
                && Surface::of::<AXIS, T>(stop, piece, scene).friction > 0.0
        });
        on_wall
            || self.any.rough
                && self.links.list.iter().any(|link| {
                    let [a, b] = [link.back, link.ahead].map(|piece| &self.pieces[piece as usize]);
                    a.friction + b.friction > 0.0 && slide::<AXIS>(a) != slide::<AXIS>(b)
                })
    }

    /// Works out how hard each contact presses one way, and has the walls on that side brake.
    fn share_loads<const AXIS: usize, T>(&mut self, scene: &Scene<T>, side: Side) {
        let Friction { loads, link_loads, rubs: Rubs { grips, .. } } = &mut self.friction;
        let mut most = 0.0;
        loads.clear();
        loads.extend(self.pieces.iter().zip(&self.lanes).map(|(piece, lane)| {
            let lost = lane.mass * (piece.velocity[AXIS] - lane.speed) * side.sign() as f32;
            most = greater(most, lost);
            Load { impulse: Sum::of(lost), supports: 0.0 }
        }));
        if most == 0.0 {
            return;
        }
        let stops = self.stops.iter().filter(|stop| stop.side == side);
        stops.clone().for_each(|stop| loads[stop.piece as usize].supports += 1.0);
        self.links.towards(side, |_, rider, _, _| loads[rider].supports += 1.0);
        self.links.towards(side, |link, rider, base, _| {
            let share = loads[rider].share();
            loads[base].impulse += share;
            link_loads[link] = greater(link_loads[link], share);
        });
        for stop in stops {
            let (piece, grip) =
                (&self.pieces[stop.piece as usize], &mut grips[stop.piece as usize]);
            if !piece.is(flag::DRIVEN) {
                let friction = Surface::of::<AXIS, T>(stop, piece, scene).friction;
                let limit = friction * loads[stop.piece as usize].share();
                let (speed, spent) = brake(grip.speed, 0.0, grip.mass, limit);
                grip.speed = speed;
                grip.hold += limit - spent;
            }
        }
    }

    fn find_rubs(&mut self) {
        let Friction { link_loads, rubs: Rubs { grips, stacked, loose, .. }, .. } =
            &mut self.friction;
        let (pieces, lanes) = (&self.pieces[..], &self.lanes[..]);
        stacked.iter_mut().for_each(Vec::clear);
        loose.clear();
        for (link, load) in
            self.links.list.iter().zip(&*link_loads).filter(|(_, load)| **load > 0.0)
        {
            let (back, ahead) = (link.back as usize, link.ahead as usize);
            let limit = load * greater(pieces[back].friction, pieces[ahead].friction);
            let (leans_back, leans_ahead) =
                (lanes[back].held[Side::Back as usize], lanes[ahead].held[Side::Ahead as usize]);
            let [rider, base] = if leans_back { [ahead, back] } else { [back, ahead] };
            let rub = Rub { ends: [rider as u32, base as u32], limit, shares: [0.0; 2], hold: 0.0 };
            if limit == 0.0 || pieces[rider].is(flag::DRIVEN) {
                continue;
            }
            if leans_back != leans_ahead {
                grips[rider].bases += 1.0;
                grips[base].riders += limit;
                stacked[usize::from(leans_ahead)].push(rub);
            } else if !pieces[base].is(flag::DRIVEN) {
                [rider, base].into_iter().for_each(|piece| grips[piece].peers += limit);
                loose.push(rub);
            }
        }
        stacked[Side::Ahead as usize].reverse();
        for rub in loose {
            rub.shares = rub.ends.map(|end| rub.limit / grips[end as usize].peers.total());
        }
    }
}
