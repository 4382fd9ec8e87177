//! Moving the bodies that may touch something: along x, then along y.
//!
//! On each axis the bodies first move as far as they can without entering anything (`displace`),
//! and then those that touch trade momentum (`impulse`) and rub (`friction`).
//!
//! No result depends on the order of the pieces, or on that of two links of which neither is behind
//! the other: links that share a piece act at once, and are joined by a least, a most or a `Sum`.
//! So a mirrored scene gives the mirrored result, and a body that nothing meets changes no bit.

mod bounce;
mod carry;
mod choose;
mod climb;
mod displace;
mod flight;
mod friction;
mod groups;
mod impulse;
mod links;
mod piece;
mod pool;
mod rub;
mod sum;
mod untangle;

use self::{
    bounce::Bounces,
    choose::Any,
    displace::Track,
    flight::Flight,
    friction::Friction,
    impulse::{Bill, Lane},
    links::Links,
    piece::{Piece, Stop},
    pool::Pools,
    untangle::Shoves,
};
pub use self::{groups::Groups, untangle::MOST_SHOVE};
use super::{
    body::{Contact, Obstacle},
    bounds::{SKIN, Side, X, Y},
    lists::weed,
    walls::Walls,
};
use crate::base::{Rect, Terrain};

/// How far a body may be pushed from its own course in a tick without a further search.
const PLAY: f64 = 0.25;
/// What a body's reach adds to its course: its play, and a float's rounding in the largest world.
pub const MARGIN: f32 = PLAY as f32 + 0.125;

/// How an awake body stands to the walls in its reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// There are none.
    Clear,
    /// There is only a level floor, on which it will go on as it is if left alone.
    Coasting,
    /// The same, where the floor is all whole tiles.
    CoastingOnTiles,
    NearWall,
}

impl Stance {
    /// How much of gravity moves a body that is left alone, as a factor to save a branch.
    #[inline]
    pub fn share_of_gravity(self) -> f32 {
        f32::from(u8::from(matches!(self, Self::Clear | Self::NearWall)))
    }
}

/// What the solver is given.
pub struct Scene<'a, T> {
    pub walls: Walls<'a, T>,
    pub gravity: f32,
    pub awake: &'a [u32],
    pub reaches: &'a [Rect],
    pub stances: &'a [Stance],
}

/// The solver's working memory.
#[derive(Debug, Default)]
pub struct Solver {
    pieces: Vec<Piece>,
    /// Each piece's place in the awake list.
    places: Vec<u32>,
    /// The piece of each awake body that is in a pair.
    piece_of: Vec<u32>,
    /// The pieces in reach of each other.
    pairs: Vec<[u32; 2]>,
    /// The pieces in reach of a wall.
    near_walls: Vec<u32>,
    /// The pairs of places that are not known to need solving, and room for the next such list.
    left_over: [Vec<[u32; 2]>; 2],
    any: Any,
    links: Links,
    stops: Vec<Stop>,
    tracks: Vec<Track>,
    flight: Flight,
    lanes: Vec<Lane>,
    bills: Vec<Bill>,
    bounces: Bounces,
    pools: Pools,
    groups: Groups,
    /// Pieces, each with a distance that is still to be put to use.
    pending: Vec<(u32, f64)>,
    /// The slot of the body that each rider goes along with.
    bases: Vec<u32>,
    friction: Friction,
    shoves: Shoves,
}

impl Solver {
    /// The pieces that have looked out for walls.
    pub fn near_walls(&self) -> impl Iterator<Item = &Piece> {
        self.near_walls.iter().map(|&piece| &self.pieces[piece as usize])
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
        self.pieces.clear();
        self.near_walls.clear();
        if near_walls.is_empty() && pairs.is_empty() {
            return;
        }
        let paired = self.choose(scene, near_walls, pairs);
        self.gather(scene, paired);
        if self.pieces.is_empty() {
            return;
        }
        self.carry(scene);
        self.step_onto_bodies(scene);
        self.fly(scene, impacts);
        let is_upright = self.is_upright(scene);
        if is_upright {
            self.links.find::<Y>(&self.pieces, &self.pairs);
        }
        if !is_upright || self.links.any_overlap {
            self.move_across(scene, impacts);
            self.links.find::<Y>(&self.pieces, &self.pairs);
        }
        self.follow_slopes(scene);
        self.displace::<Y, T>(scene);
        self.start_lanes::<Y>();
        self.keep_touching(|_, _, _| ());
        self.exchange::<Y, T>(scene);
        self.find_crushed(scene);
    }

    /// Whether nothing goes left or right, as in a stack. Unless pieces overlap, x is then solved.
    fn is_upright<T>(&self, scene: &Scene<T>) -> bool {
        !self.any.sideways && scene.walls.space.moving_walls.is_empty()
    }

    /// Eases apart the pieces that overlap, and solves x.
    fn move_across<T: Terrain>(&mut self, scene: &Scene<T>, impacts: &mut Vec<Contact>) {
        self.links.find::<X>(&self.pieces, &self.pairs);
        if self.links.any_overlap {
            self.untangle(scene);
            self.links.find::<X>(&self.pieces, &self.pairs);
        }
        self.displace::<X, T>(scene);
        self.keep_touching(|piece, other, side| {
            impacts.push(Contact { body: piece.slot, other, normal: side.normal(X), began: true });
        });
        if !self.links.list.is_empty() || !self.stops.is_empty() {
            self.start_lanes::<X>();
            self.exchange::<X, T>(scene);
        }
    }

    /// Has a piece look out for walls from now on.
    #[inline]
    fn watch_walls(&mut self, piece: u32) {
        if !std::mem::replace(&mut self.pieces[piece as usize].near_wall, true) {
            self.near_walls.push(piece);
        }
    }

    /// Keeps only the links and stops that the move has closed, and tells of those that were open.
    fn keep_touching(&mut self, mut met: impl FnMut(&Piece, Obstacle, Side)) {
        let (pieces, tracks) = (&self.pieces, &self.tracks);
        weed(&mut self.links.list, |link| {
            let (back, ahead) = (link.back as usize, link.ahead as usize);
            let touching = link.gap - (tracks[back].shift - tracks[ahead].shift) <= SKIN;
            if touching & (link.gap > SKIN) {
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
