//! Trading momentum along one axis among the pieces that touch. Each exchange keeps momentum and
//! adds no energy, so neither does any number of them.

use super::{
    Groups, Scene, Solver,
    piece::{Piece, Stop},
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

/// Bodies that still close in after this many rounds of bounces stay together.
const BOUNCE_ROUNDS: usize = 12;
/// How many times a row that pushes on is gone over.
const POOL_ROUNDS: usize = 6;
/// Speeds closer than this, in pixels a second, are the same.
const SAME_SPEED: f32 = 0.01;

/// A piece's momentum along the axis being solved.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    pub speed: f32,
    pub mass: f32,
    /// Its speed had it touched nothing.
    pub free_speed: f32,
    /// Twice the energy that it has gained by being lifted, beyond what its own speed paid for.
    debt: f32,
    /// Whether a wall backs it on each side, directly or through other pieces.
    held: [bool; 2],
    grounded: bool,
}

/// Working memory for trading momentum.
#[derive(Debug, Default)]
pub struct Momentum {
    pub lanes: Vec<Lane>,
    pools: Groups,
    /// The mass and speed of each pool, at its leader.
    pooled: Vec<(f32, f32)>,
}

/// What a wall brings to a contact.
pub struct Surface {
    pub elasticity: f32,
    pub friction: f32,
    speed: f32,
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
    /// Settles the velocities along an axis. Only links and stops that touch may be left.
    pub(super) fn exchange<const AXIS: usize, T: Terrain>(&mut self, scene: &Scene<T>) {
        if AXIS != Y && self.links.list.is_empty() && self.stops.is_empty() {
            return;
        }
        self.momentum.lanes.clear();
        make_room(&mut self.momentum.lanes, self.pieces.len());
        let mut any_debt = false;
        self.momentum.lanes.extend(self.pieces.iter().map(|piece| {
            let (speed, debt) =
                if AXIS == Y { speed_at_height(piece, 0.0) } else { (piece.velocity.x, 0.0) };
            any_debt |= debt > 0.0;
            let (mass, free_speed) = (piece.mass, piece.velocity[AXIS]);
            Lane { speed, mass, free_speed, debt: debt * mass, held: [false; 2], grounded: false }
        }));
        if any_debt {
            self.pay_for_lifting();
        }
        if AXIS == Y && !scene.walls.space.moving_walls.is_empty() {
            for stop in &self.stops {
                let piece = &self.pieces[stop.piece as usize];
                let frame = Surface::of::<Y, T>(stop, piece, scene).speed;
                self.momentum.lanes[stop.piece as usize].speed =
                    frame + speed_at_height(piece, frame).0;
            }
        }
        self.find_held();
        for round in 0..BOUNCE_ROUNDS {
            if !self.bounce::<AXIS, T>(scene, Side::BOTH[round % 2]) {
                break;
            }
        }
        self.stick();
        for lane in &mut self.momentum.lanes {
            let [back, ahead] = lane.held;
            if back && lane.speed < 0.0 || ahead && lane.speed > 0.0 {
                lane.speed = 0.0;
            }
        }
        if AXIS == Y {
            self.find_grounded(scene);
        }
        for (piece, lane) in self.pieces.iter_mut().zip(&self.momentum.lanes) {
            piece.velocity[AXIS] = lane.speed;
            if AXIS == Y {
                piece.flags = piece.flags & !flag::ON_GROUND
                    | if lane.grounded { flag::ON_GROUND } else { 0 };
            }
        }
        self.rub::<AXIS, T>(scene);
    }

    /// Takes the energy of being lifted from the pieces that did the lifting.
    fn pay_for_lifting(&mut self) {
        let (lanes, pieces) = (&mut self.momentum.lanes[..], &self.pieces[..]);
        for side in Side::BOTH {
            self.links.towards(side, |_, lifted, lifter, _| {
                if lanes[lifted].debt > 0.0 && Side::of(pieces[lifted].gravity.into()) == side {
                    let debt = std::mem::take(&mut lanes[lifted].debt);
                    let lane = &mut lanes[lifter];
                    let left = lane.speed * lane.speed - debt / lane.mass;
                    lane.speed = greater(left, 0.0).sqrt().copysign(lane.speed);
                    lane.debt += greater(-left, 0.0) * lane.mass;
                }
            });
        }
    }

    fn find_held(&mut self) {
        let lanes = &mut self.momentum.lanes[..];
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

    /// One round of bounces. Returns whether another may find more.
    fn bounce<const AXIS: usize, T>(&mut self, scene: &Scene<T>, side: Side) -> bool {
        let (lanes, pieces) = (&mut self.momentum.lanes[..], &self.pieces[..]);
        // A rebound that gravity would undo within the tick is rest.
        let least = |piece: &Piece| {
            SAME_SPEED + if AXIS == Y { piece.gravity.abs() * TICK * 1.05 } else { 0.0 }
        };
        let mut bounced = false;
        for stop in &self.stops {
            let (piece, lane) = (&pieces[stop.piece as usize], &mut lanes[stop.piece as usize]);
            let (surface, sign) =
                (Surface::of::<AXIS, T>(stop, piece, scene), stop.side.sign() as f32);
            let rebound = (lane.speed - surface.speed) * sign * surface.elasticity;
            if rebound > least(piece) {
                lane.speed = surface.speed - rebound * sign;
                bounced = true;
            }
        }
        let sign = side.sign() as f32;
        self.links.towards(side, |_, first, second, _| {
            let (a, b) = (lanes[first], lanes[second]);
            let closing = (a.speed - b.speed) * sign;
            if closing <= SAME_SPEED {
                return;
            }
            let elasticity = greater(pieces[first].elasticity, pieces[second].elasticity);
            if closing * elasticity <= greater(least(&pieces[first]), least(&pieces[second])) {
                return;
            }
            // One that rests against a wall is part of the wall.
            let rests = |lane: &Lane, side: Side| {
                lane.held[side as usize] && lane.speed.abs() <= SAME_SPEED
            };
            let shares = match (rests(&a, side.opposite()), rests(&b, side)) {
                (true, _) => [0.0, 1.0],
                (_, true) => [1.0, 0.0],
                _ => [b.mass, a.mass].map(|mass| mass / (a.mass + b.mass)),
            };
            let change = (1.0 + elasticity) * closing * sign;
            lanes[first].speed -= change * shares[0];
            lanes[second].speed += change * shares[1];
            bounced = true;
        });
        bounced && !self.links.list.is_empty()
    }

    /// Gives pieces that close in on each other their common speed.
    fn stick(&mut self) {
        let Momentum { lanes, pools, pooled } = &mut self.momentum;
        // Where the one that is run into is backed by a wall, the wall will stop both.
        let closes = |a: &Lane, b: &Lane, side: Side| {
            let [from, to] = [a.speed, b.speed].map(|speed| speed * side.sign() as f32);
            let is_stopped = b.held[side as usize] && to >= 0.0
                || a.held[side.opposite() as usize] && from <= 0.0;
            from > to && !is_stopped
        };
        // Pair by pair first: pooling is for good, and would glue pieces that are about to part.
        for side in Side::BOTH {
            let mut any = false;
            self.links.towards(side, |_, first, second, _| {
                let (a, b) = (lanes[first], lanes[second]);
                if closes(&a, &b, side) {
                    let speed = common_speed((a.mass, a.speed), (b.mass, b.speed));
                    (lanes[first].speed, lanes[second].speed, any) = (speed, speed, true);
                }
            });
            if !any {
                return;
            }
        }
        // Pairs alone take for ever to pass momentum through a light piece between heavy ones.
        // Pooling adjacent violators, as in isotonic regression, is exact for a row.
        pools.reset(lanes.len());
        pooled.clear();
        pooled.extend(lanes.iter().map(|lane| (lane.mass, lane.speed)));
        for round in 0..POOL_ROUNDS {
            let (side, mut any) = (Side::BOTH[round % 2], false);
            self.links.towards(side, |_, first, second, _| {
                let [a, b] = [first, second].map(|piece| pools.leader(piece as u32) as usize);
                let with_pool =
                    |piece: usize, pool: usize| Lane { speed: pooled[pool].1, ..lanes[piece] };
                if closes(&with_pool(first, a), &with_pool(second, b), side) {
                    pooled[a] = (pooled[a].0 + pooled[b].0, common_speed(pooled[a], pooled[b]));
                    pools.join(a as u32, b as u32);
                    any = true;
                }
            });
            if !any {
                break;
            }
        }
        for (piece, lane) in lanes.iter_mut().enumerate() {
            lane.speed = pooled[pools.leader(piece as u32) as usize].1;
        }
    }

    fn find_grounded<T>(&mut self, scene: &Scene<T>) {
        let (lanes, pieces) = (&mut self.momentum.lanes[..], &self.pieces[..]);
        for stop in self.stops.iter().filter(|stop| stop.side == Side::Ahead) {
            let floor = Surface::of::<Y, T>(stop, &pieces[stop.piece as usize], scene);
            let lane = &mut lanes[stop.piece as usize];
            if lane.speed >= lesser(floor.speed, 0.0) {
                // From here on a rising floor carries it, and its speed counts from the floor's.
                (lane.grounded, lane.speed) = (true, 0.0);
            }
        }
        self.links.from(Side::Ahead, |_, rider, base, _| {
            let supports = lanes[base].grounded || pieces[base].gravity < pieces[rider].gravity;
            lanes[rider].grounded |=
                supports && lanes[rider].speed >= lanes[base].speed - SAME_SPEED;
        });
    }
}

/// The speed of two masses with their speeds, once they move as one.
#[inline]
fn common_speed(a: (f32, f32), b: (f32, f32)) -> f32 {
    let (heavy, light) = if a.0 < b.0 { (b, a) } else { (a, b) };
    heavy.1 + (light.1 - heavy.1) * (light.0 / (heavy.0 + light.0))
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
