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
    bounds::{Bounds, SKIN, Side, X, Y, greater},
    lists::{make_room, refit},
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
const CHOSEN: u32 = FREE - 1;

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
    any_elastic: bool,
    any_driven: bool,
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
        self.choose(scene, near_walls, pairs);
        self.gather(scene, near_walls, pairs);
        if self.pieces.is_empty() {
            return;
        }
        self.carry(scene);
        self.step_onto_bodies(scene);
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
        if !self.links.list.is_empty() || !self.stops.is_empty() {
            self.start_lanes::<X>();
            self.exchange::<X, T>(scene);
        }

        self.links.find::<Y>(&self.pieces, &self.pairs);
        self.follow_slopes(scene);
        self.displace::<Y, T>(scene);
        self.start_lanes::<Y>();
        self.keep_touching(|_, _, _| ());
        self.exchange::<Y, T>(scene);
        self.find_crushed(scene);
    }

    /// Marks the bodies whose course may be changed: by a wall, by one whose course crosses
    /// theirs, or by one within reach whose own course may be changed.
    fn choose<T>(&mut self, scene: &Scene<T>, near_walls: &[u32], pairs: &[[u32; 2]]) {
        /// After this many rounds of spreading it is quicker to find whole groups.
        const ROUNDS: usize = 16;
        self.piece_of.clear();
        refit(&mut self.piece_of, scene.awake.len(), FREE);
        near_walls.iter().for_each(|&place| self.piece_of[place as usize] = CHOSEN);
        let course = |place: usize| {
            let (store, slot) = (scene.walls.store, scene.awake[place]);
            let (motion, build) = (store.motion(slot), store.build(slot));
            let gravity =
                scene.gravity * build.gravity_scale * scene.stances[place].share_of_gravity();
            (motion.position, motion.flight(gravity).1, build.size)
        };
        let cross = |first: usize, second: usize| {
            let (a, b) = (course(first), course(second));
            let passage = Bounds::centred(a.0 - b.0, a.2 + b.2).swept(a.1 - b.1).grown(2.0 * SKIN);
            passage.min.max(-passage.max).max_element() <= 0.0
        };
        let marks = &mut self.piece_of[..];

        if spread(marks, pairs, cross) && (0..ROUNDS).all(|_| spread(marks, pairs, |_, _| false)) {
            let (groups, chosen) = (&mut self.groups, marks.len() as u32);
            groups.reset(marks.len() + 1);
            for &[first, second] in pairs {
                groups.join(first, second);
                if marks[first as usize].min(marks[second as usize]) == CHOSEN {
                    groups.join(chosen, first);
                }
            }
            for &place in pairs.as_flattened() {
                if groups.leader(place) == groups.leader(chosen) {
                    marks[place as usize] = CHOSEN;
                }
            }
        }
    }

    /// Makes pieces of the chosen bodies, in the order of their pairs so that neighbours lie together.
    fn gather<T: Terrain>(&mut self, scene: &Scene<T>, near_walls: &[u32], pairs: &[[u32; 2]]) {
        let (piece_of, places) = (&mut self.piece_of[..], &mut self.places);
        places.clear();
        let mut piece_at = |place: u32| {
            let piece = &mut piece_of[place as usize];
            if *piece == CHOSEN {
                *piece = places.len() as u32;
                places.push(place);
            }
            *piece
        };
        self.pairs.clear();
        self.pairs.extend(
            pairs
                .iter()
                .map(|pair| [piece_at(pair[0]), piece_at(pair[1])])
                .filter(|pair| pair[0] != FREE),
        );
        let paired = places.len();
        for &place in near_walls.iter().filter(|&&place| piece_of[place as usize] == CHOSEN) {
            places.push(place);
        }
        let (motions, builds) = (&scene.walls.store.motions[..], &scene.walls.store.builds[..]);
        make_room(&mut self.pieces, places.len());
        let (mut elasticity, mut flags) = (0.0, 0);
        self.pieces.extend(places.iter().enumerate().map(|(index, &place)| {
            let slot = scene.awake[place as usize];
            let (motion, build) = (&motions[slot as usize], &builds[slot as usize]);
            let gravity = scene.gravity * build.gravity_scale;
            let (velocity, want) = motion.flight(gravity);
            (elasticity, flags) = (greater(elasticity, build.elasticity), flags | motion.flags);
            Piece {
                centre: motion.position,
                start: motion.position,
                still: motion.still,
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
                flags: motion.flags & !(flag::RIDING | flag::TANGLED | flag::ON_TILES),
                near_wall: scene.stances[place as usize] != Stance::Clear,
                near_body: index < paired,
                near_walker: false,
                climbed: false,
                is_level: motion.velocity.y == 0.0,
            }
        }));
        (self.any_elastic, self.any_driven) = (elasticity > 0.0, flags & flag::DRIVEN != 0);
        let is_near = |&(_, &place): &(u32, &u32)| scene.stances[place as usize] != Stance::Clear;
        self.near_walls.extend((0..).zip(&*places).filter(is_near).map(|(piece, _)| piece));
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

/// Chooses both of each pair that has one chosen or passes a test. Returns whether any is new.
#[inline]
fn spread(marks: &mut [u32], pairs: &[[u32; 2]], test: impl Fn(usize, usize) -> bool) -> bool {
    pairs.iter().fold(false, |any, pair| {
        let [first, second] = pair.map(|place| place as usize);
        let (a, b) = (marks[first], marks[second]);
        let mark = if a.min(b) == FREE { FREE - u32::from(test(first, second)) } else { CHOSEN };
        (marks[first], marks[second]) = (mark, mark);
        any | (mark != a.max(b))
    })
}
