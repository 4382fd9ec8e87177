//! Moving the bodies that may touch something: along x, then along y.
//!
//! On each axis the bodies first move as far as they can without entering anything (`displace`),
//! and then those that touch trade momentum (`impulse`) and rub (`friction`).

mod carry;
mod displace;
mod flight;
mod friction;
mod groups;
mod impulse;
mod links;
mod piece;
mod untangle;

use glam::Vec2;

use self::{
    displace::Track,
    flight::Flight,
    friction::Friction,
    impulse::Momentum,
    links::Links,
    piece::{Piece, Stop},
    untangle::Shoves,
};
pub use self::{groups::Groups, untangle::MOST_SHOVE};
use super::{
    body::{Contact, Obstacle},
    bounds::{SKIN, Side, X, Y},
    space::refit,
    store::flag,
    walls::Walls,
};
use crate::base::{Rect, Terrain};

/// How far a body may be pushed from its own course in a tick without a further search.
const PLAY: f64 = 0.25;
/// What a body's reach adds to its course: its play, and a float's rounding in the largest world.
pub const MARGIN: f32 = PLAY as f32 + 0.125;

/// In `piece_of`, a body that touches nothing.
const FREE: u32 = u32::MAX;
/// In `piece_of`, a body that is still to be made a piece.
const CHOSEN: u32 = u32::MAX - 1;

/// What the solver is given.
pub struct Scene<'a, T> {
    pub walls: Walls<'a, T>,
    pub gravity: f32,
    pub awake: &'a [u32],
    pub reaches: &'a [Rect],
}

/// The solver's working memory.
#[derive(Debug, Default)]
pub struct Solver {
    pieces: Vec<Piece>,
    /// Each awake body's piece.
    piece_of: Vec<u32>,
    /// The pieces in reach of each other.
    pairs: Vec<[u32; 2]>,
    /// The pieces in reach of a wall.
    near_walls: Vec<u32>,
    links: Links,
    stops: Vec<Stop>,
    tracks: Vec<Track>,
    flight: Flight,
    momentum: Momentum,
    friction: Friction,
    shoves: Shoves,
}

impl Solver {
    /// Whether the body at a place in the awake list is among the pieces.
    #[inline]
    pub fn has(&self, place: usize) -> bool {
        self.piece_of[place] != FREE
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Solves a tick for the bodies near walls and those that may meet, given by their places.
    pub fn solve<T: Terrain>(
        &mut self,
        scene: &Scene<T>,
        near_walls: &[u32],
        pairs: &[[u32; 2]],
        impacts: &mut Vec<Contact>,
    ) {
        self.choose(scene, near_walls, pairs);
        self.gather(scene, near_walls, pairs);
        if self.pieces.is_empty() {
            return;
        }
        self.carry(scene);
        self.fly(scene, impacts);
        self.links.find::<X>(&self.pieces, &self.pairs);
        if self.links.any_overlap {
            self.untangle(scene);
            self.links.find::<X>(&self.pieces, &self.pairs);
        }
        self.displace::<X, T>(scene);
        self.keep_touching(|piece, other, side| {
            impacts.push(Contact { body: piece.slot, other, normal: side.normal(X), began: true });
        });
        self.exchange::<X, T>(scene);

        self.links.find::<Y>(&self.pieces, &self.pairs);
        self.follow_slopes(scene);
        self.displace::<Y, T>(scene);
        self.keep_touching(|_, _, _| ());
        self.exchange::<Y, T>(scene);
        self.find_crushed(scene);
    }

    /// Marks the bodies whose course may be changed: by a wall, by one whose course crosses
    /// theirs, or by one within reach whose own course may be changed.
    fn choose<T>(&mut self, scene: &Scene<T>, near_walls: &[u32], pairs: &[[u32; 2]]) {
        /// After this many rounds of spreading it is quicker to take every pair.
        const ROUNDS: usize = 4;
        self.piece_of.clear();
        refit(&mut self.piece_of, scene.awake.len(), FREE);
        near_walls.iter().for_each(|&place| self.piece_of[place as usize] = CHOSEN);
        let cross = |first: usize, second: usize| {
            let (a, b) = (scene.reaches[first], scene.reaches[second]);
            let rounding = a.max * (2.0 * f32::EPSILON) + Vec2::splat(2.0 * SKIN as f32);
            ((a.max - b.min).min(b.max - a.min) + rounding).min_element() >= 2.0 * MARGIN
        };
        for round in 0..=ROUNDS {
            let mut spread = false;
            for pair in pairs {
                let [first, second] = pair.map(|place| place as usize);
                let chosen = [self.has(first), self.has(second)];
                if chosen[0] != chosen[1]
                    || !chosen[0] && (round == ROUNDS || round == 0 && cross(first, second))
                {
                    (self.piece_of[first], self.piece_of[second]) = (CHOSEN, CHOSEN);
                    spread = true;
                }
            }
            if !spread {
                break;
            }
        }
    }

    /// Makes pieces of the chosen bodies, in the order of their pairs so that neighbours lie together.
    fn gather<T: Terrain>(&mut self, scene: &Scene<T>, near_walls: &[u32], pairs: &[[u32; 2]]) {
        self.pieces.clear();
        self.pairs.clear();
        self.near_walls.clear();
        for pair in pairs {
            if self.has(pair[0] as usize) {
                let pair =
                    [self.piece_at(scene, pair[0], true), self.piece_at(scene, pair[1], true)];
                self.pairs.push(pair);
            }
        }
        for &place in near_walls {
            let piece = self.piece_at(scene, place, false);
            self.watch_walls(piece);
        }
    }

    #[inline]
    fn piece_at<T: Terrain>(&mut self, scene: &Scene<T>, place: u32, near_body: bool) -> u32 {
        if self.piece_of[place as usize] == CHOSEN {
            self.piece_of[place as usize] = self.pieces.len() as u32;
            let slot = scene.awake[place as usize];
            let (motion, build) = (scene.walls.store.motion(slot), scene.walls.store.build(slot));
            let gravity = scene.gravity * build.gravity_scale;
            let (velocity, want) = motion.flight(gravity);
            self.pieces.push(Piece {
                centre: motion.position,
                want,
                free_y: motion.position.y + want.y,
                size: build.size,
                velocity,
                mass: build.mass,
                elasticity: build.elasticity,
                friction: build.friction,
                gravity,
                slot,
                place,
                flags: motion.flags & !(flag::RIDING | flag::TANGLED),
                near_wall: false,
                near_body,
                climbed: false,
            });
        }
        self.piece_of[place as usize]
    }

    /// Has a piece look out for walls from now on.
    fn watch_walls(&mut self, piece: u32) {
        if !std::mem::replace(&mut self.pieces[piece as usize].near_wall, true) {
            self.near_walls.push(piece);
        }
    }

    /// Keeps only the links and stops that the move has closed, and tells of those that were open.
    fn keep_touching(&mut self, mut met: impl FnMut(&Piece, Obstacle, Side)) {
        let (pieces, tracks) = (&self.pieces, &self.tracks);
        self.links.list.retain(|link| {
            let (back, ahead) = (link.back as usize, link.ahead as usize);
            let touching = link.gap - (tracks[back].shift - tracks[ahead].shift) <= SKIN;
            if touching && link.gap > SKIN {
                met(&pieces[back], Obstacle::Body(pieces[ahead].slot), Side::Ahead);
            }
            touching
        });
        self.stops.retain(|stop| {
            let touching = stop.room - tracks[stop.piece as usize].shift * stop.side.sign() <= SKIN;
            if touching && stop.room > SKIN {
                met(&pieces[stop.piece as usize], stop.obstacle, stop.side);
            }
            touching
        });
    }
}
