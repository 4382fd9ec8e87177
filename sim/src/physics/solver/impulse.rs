//! Trading momentum along one axis among the pieces that touch. Each exchange keeps momentum and
//! adds no energy, so neither does any number of them.

use std::hint::select_unpredictable;

use super::{
    Scene, Solver,
    piece::{Piece, Stop},
    sum::Sum,
};
use crate::{
    base::{TICK, TICKS_PER_SECOND, Terrain},
    physics::{
        body::Obstacle,
        bounds::{Side, Y, greater, lesser},
        lists::make_room,
        store::flag,
    },
};

/// Speeds closer than this, in pixels a second, are the same.
pub const SAME_SPEED: f32 = 0.01;

/// A lifter that has no speed of its own still takes a debt, to pass it on.
const LEAST_MEANS: f32 = 1e-9;

/// A piece's momentum along the axis being solved.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    pub speed: f32,
    pub mass: f32,
    /// Whether a wall backs it on each side, directly or through other pieces.
    pub held: [bool; 2],
    grounded: bool,
}

/// What a piece has to pay for lifting itself and others.
#[derive(Clone, Copy, Debug)]
pub struct Bill {
    /// Twice the energy, as in all of the bill.
    owed: Sum,
    /// The energy of the pieces that share what it cannot pay.
    means: Sum,
}

/// What a wall brings to a contact.
pub struct Surface {
    pub elasticity: f32,
    pub friction: f32,
    pub speed: f32,
}

impl Surface {
    pub fn of<const AXIS: usize, T>(stop: &Stop, piece: &Piece, scene: &Scene<T>) -> Self {
        let own = Self { elasticity: piece.elasticity, friction: piece.friction, speed: 0.0 };
        let Obstacle::Body(slot) = stop.obstacle else { return own };
        let (build, moved) = (scene.walls.store.build(slot), scene.walls.store.motion(slot).moved);
        Self {
            elasticity: greater(own.elasticity, build.elasticity),
            friction: greater(own.friction, build.friction),
            // A rider's velocity is already relative to its platform.
            speed: if piece.is(flag::RIDING) { 0.0 } else { moved[AXIS] * TICKS_PER_SECOND as f32 },
        }
    }
}

impl Solver {
    /// Finds each piece's speed along an axis where its move has ended.
    pub(super) fn start_lanes<const AXIS: usize>(&mut self) {
        self.lanes.clear();
        make_room(&mut self.lanes, self.pieces.len());
        let mut any_debt = false;
        self.lanes.extend(self.pieces.iter().map(|piece| {
            let (speed, debt) =
                if AXIS == Y { speed_at_height(piece, 0.0) } else { (piece.velocity.x, 0.0) };
            any_debt |= debt > 0.0;
            Lane { speed, mass: piece.mass, held: [false; 2], grounded: false }
        }));
        if any_debt {
            self.pay_for_lifting();
        }
    }

    /// Settles the velocities along an axis. Only links and stops that touch may be left.
    pub(super) fn exchange<const AXIS: usize, T: Terrain>(&mut self, scene: &Scene<T>) {
        if AXIS == Y && !scene.walls.space.moving_walls.is_empty() {
            for stop in &self.stops {
                let piece = &self.pieces[stop.piece as usize];
                let frame = Surface::of::<Y, T>(stop, piece, scene).speed;
                if frame != 0.0 {
                    self.lanes[stop.piece as usize].speed = frame + speed_at_height(piece, frame).0;
                }
            }
        }
        self.find_held();
        self.bounce::<AXIS, T>(scene);
        self.pool();
        for lane in if self.stops.is_empty() { &mut [] } else { &mut self.lanes[..] } {
            let [back, ahead] = lane.held;
            let is_stopped = back & (lane.speed < 0.0) | ahead & (lane.speed > 0.0);
            lane.speed = f32::from_bits(select_unpredictable(is_stopped, 0, lane.speed.to_bits()));
        }
        if AXIS == Y {
            self.find_grounded(scene);
        }
        self.rub::<AXIS, T>(scene);
        for (piece, lane) in self.pieces.iter_mut().zip(&self.lanes) {
            piece.velocity[AXIS] = lane.speed;
            if AXIS == Y {
                piece.flags = piece.flags & !flag::ON_GROUND
                    | if lane.grounded { flag::ON_GROUND } else { 0 };
            }
        }
    }

    /// Takes the energy of being lifted from the pieces that pushed, by how much each has. One
    /// that was held back after it pushed no longer touches what it lifted, and must pay all the same.
    #[cold]
    fn pay_for_lifting(&mut self) {
        let Self { lanes, pieces, tracks, bills, links, .. } = self;
        bills.clear();
        bills.extend(pieces.iter().map(|piece| Bill {
            owed: Sum::of(speed_at_height(piece, 0.0).1 * piece.mass),
            means: Sum::default(),
        }));
        let energy = |lane: &Lane| lane.mass * lane.speed * lane.speed;
        for side in Side::BOTH {
            let rise = |piece: usize| -pieces[piece].want.y * side.sign();
            let means = |lifted: usize, lifter: usize, gap: f64| {
                let push = rise(lifter) + tracks[lifter].pushed[side.opposite() as usize];
                let lifts =
                    Side::of(pieces[lifted].gravity.into()) == side && push - rise(lifted) > gap;
                lifts.then(|| energy(&lanes[lifter]) + LEAST_MEANS)
            };
            links.towards(side, |_, lifted, lifter, gap| {
                bills[lifted].means += means(lifted, lifter, gap).unwrap_or(0.0);
            });
            links.towards(side, |_, lifted, lifter, gap| {
                let Bill { owed, means: all } = bills[lifted];
                let unpaid = owed.total() - energy(&lanes[lifted]);
                if let Some(own) = means(lifted, lifter, gap).filter(|_| unpaid > 0.0) {
                    bills[lifter].owed += unpaid * (own / all.total());
                }
            });
        }
        for (lane, bill) in
            lanes.iter_mut().zip(&*bills).filter(|(_, bill)| bill.owed.total() > 0.0)
        {
            let left = (energy(lane) - bill.owed.total()) / lane.mass;
            lane.speed = greater(left, 0.0).sqrt().copysign(lane.speed);
        }
    }

    fn find_held(&mut self) {
        let lanes = &mut self.lanes[..];
        let mut any = [false; 2];
        for stop in &self.stops {
            lanes[stop.piece as usize].held[stop.side as usize] = true;
            any[stop.side as usize] = true;
        }
        for side in Side::BOTH.into_iter().filter(|&side| any[side as usize]) {
            self.links.from(side, |_, piece, next, _| {
                lanes[piece].held[side as usize] |= lanes[next].held[side as usize];
            });
        }
    }

    fn find_grounded<T>(&mut self, scene: &Scene<T>) {
        let (lanes, pieces) = (&mut self.lanes[..], &self.pieces[..]);
        for stop in self.stops.iter().filter(|stop| stop.side == Side::Ahead) {
            let floor = Surface::of::<Y, T>(stop, &pieces[stop.piece as usize], scene);
            let lane = &mut lanes[stop.piece as usize];
            if lane.speed >= lesser(floor.speed, 0.0) {
                // From here on a rising floor carries it, and its speed counts from the floor's.
                (lane.grounded, lane.speed) = (true, 0.0);
            }
        }
        if self.stops.is_empty() && scene.gravity == 0.0 {
            return;
        }
        self.links.from(Side::Ahead, |_, rider, base, _| {
            let supports = lanes[base].grounded || pieces[base].gravity < pieces[rider].gravity;
            lanes[rider].grounded |=
                supports & (lanes[rider].speed >= lanes[base].speed - SAME_SPEED);
        });
    }
}

/// A piece's vertical speed where it has ended up, as seen from something moving at `frame`. One that
/// was stopped early has not gained the whole tick's speed, and to give it that would add energy.
/// Also the square of the speed that it lacked to get there.
#[inline]
fn speed_at_height(piece: &Piece, frame: f32) -> (f32, f32) {
    let (free, extra_fall) = (piece.velocity.y - frame, (piece.centre.y - piece.free_y) as f32);
    let gain = 2.0 * piece.gravity * extra_fall;
    if gain == 0.0 {
        return (free, 0.0);
    }
    let at_start = free - piece.gravity * TICK;
    let squared = lesser(free * free + gain, greater(free * free, at_start * at_start));
    let squared = if squared.abs() > free * free * 1e-5 { squared } else { 0.0 };
    (greater(squared, 0.0).sqrt().copysign(free), greater(-squared, 0.0))
}
