//! Picking out the bodies that need the solver, and making pieces of them.

use super::{Scene, Solver, Stance, piece::Piece};
use crate::physics::{
    bounds::{Bounds, SKIN, greater},
    lists::{make_room, refit, sift},
    store::flag,
};

/// In `piece_of`, a body that touches nothing.
const FREE: u32 = u32::MAX;
/// In `piece_of`, a body that is still to be made a piece.
const CHOSEN: u32 = FREE - 1;
/// After this many rounds of spreading it is quicker to find whole groups.
const ROUNDS: usize = 16;

/// What holds for any of the pieces, so that work which none needs can be skipped.
#[derive(Clone, Copy, Debug, Default)]
pub struct Any {
    pub elastic: bool,
    pub rough: bool,
    pub driven: bool,
    /// Whether it began the tick with some speed along x.
    pub sideways: bool,
}

impl Solver {
    /// Numbers the bodies whose course may be changed: by a wall, by one whose course crosses
    /// theirs, or by one within reach whose own course may be changed. They are in the order of
    /// their pairs, so that neighbours lie together. Returns how many are in a pair.
    pub(super) fn choose<T>(
        &mut self,
        scene: &Scene<T>,
        near_walls: &[u32],
        pairs: &[[u32; 2]],
    ) -> usize {
        self.piece_of.clear();
        refit(&mut self.piece_of, scene.awake.len(), FREE);
        near_walls.iter().for_each(|&place| self.piece_of[place as usize] = CHOSEN);
        let course = |place: u32| {
            let (store, slot) = (scene.walls.store, scene.awake[place as usize]);
            let (motion, build) = (store.motion(slot), store.build(slot));
            let share = scene.stances[place as usize].share_of_gravity();
            let gravity = scene.gravity * build.gravity_scale * share;
            (motion.position, motion.flight(gravity).1, build.size)
        };
        let cross = |[first, second]: [u32; 2]| {
            let (a, b) = (course(first), course(second));
            let passage = Bounds::centred(a.0 - b.0, a.2 + b.2).swept(a.1 - b.1);
            let Bounds { min, max } = passage.grown(2.0 * SKIN);
            (min.x <= 0.0) & (min.y <= 0.0) & (max.x >= 0.0) & (max.y >= 0.0)
        };
        self.places.clear();
        refit(&mut self.pairs, pairs.len(), [0; 2]);
        let (mut taken, [mut left, mut spare]) = (0, std::mem::take(&mut self.left_over));
        self.spread(pairs, &mut taken, &mut left, cross);
        for round in 0.. {
            if round == ROUNDS {
                self.choose_groups(&left);
            }
            self.spread(&left, &mut taken, &mut spare, |_| false);
            if spare.len() == left.len() {
                break;
            }
            std::mem::swap(&mut left, &mut spare);
        }
        self.left_over = [left, spare];
        self.pairs.truncate(taken);
        let paired = self.places.len();
        self.places.extend(near_walls.iter().filter(|&&it| self.piece_of[it as usize] == CHOSEN));
        paired
    }

    /// Takes each pair that has a body that is not free, or that passes a test, and lists the rest.
    #[inline(always)]
    fn spread(
        &mut self,
        pairs: &[[u32; 2]],
        taken: &mut usize,
        rest: &mut Vec<[u32; 2]>,
        test: impl Fn([u32; 2]) -> bool,
    ) {
        let mut count = self.places.len();
        refit(&mut self.places, self.piece_of.len().min(count + 2 * pairs.len()) + 1, 0);
        let (piece_of, places) = (&mut self.piece_of[..], &mut self.places[..]);
        let (chosen, mut next) = (&mut self.pairs[..], *taken);
        rest.clear();
        for &pair in pairs {
            let marks = pair.map(|place| piece_of[place as usize]);
            if marks[0] & marks[1] == FREE && !test(pair) {
                rest.push(pair);
                continue;
            }
            for end in 0..2 {
                // A number that it has is less than the next, and a mark is more.
                let piece = marks[end].min(count as u32);
                (piece_of[pair[end] as usize], places[count]) = (piece, pair[end]);
                count += usize::from(marks[end] >= CHOSEN);
                chosen[next][end] = piece;
            }
            next += 1;
        }
        *taken = next;
        self.places.truncate(count);
    }

    /// Marks the free bodies that any chain of pairs links to one that is not.
    #[cold]
    fn choose_groups(&mut self, pairs: &[[u32; 2]]) {
        let (marks, groups) = (&mut self.piece_of, &mut self.groups);
        let chosen = marks.len() as u32;
        groups.reset(marks.len() + 1);
        for &[first, second] in pairs {
            groups.join(first, second);
            if marks[first as usize] & marks[second as usize] != FREE {
                groups.join(chosen, first);
            }
        }
        for &place in pairs.as_flattened() {
            if groups.leader(place) == groups.leader(chosen) {
                marks[place as usize] = marks[place as usize].min(CHOSEN);
            }
        }
    }

    /// Makes pieces of the chosen bodies, of which the first so many are in a pair.
    pub(super) fn gather<T>(&mut self, scene: &Scene<T>, paired: usize) {
        let (motions, builds) = (&scene.walls.store.motions[..], &scene.walls.store.builds[..]);
        make_room(&mut self.pieces, self.places.len());
        let (mut elasticity, mut friction, mut flags, mut across) = (0.0, 0.0, 0, 0);
        self.pieces.extend(self.places.iter().enumerate().map(|(index, &place)| {
            let slot = scene.awake[place as usize];
            let (motion, build) = (&motions[slot as usize], &builds[slot as usize]);
            let gravity = scene.gravity * build.gravity_scale;
            let (velocity, want) = motion.flight(gravity);
            (elasticity, flags) = (greater(elasticity, build.elasticity), flags | motion.flags);
            (friction, across) = (greater(friction, build.friction), across | velocity.x.to_bits());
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
        let driven = flags & flag::DRIVEN != 0;
        self.any =
            Any { elastic: elasticity > 0.0, rough: friction > 0.0, driven, sideways: across != 0 };
        let is_near = |place: u32| scene.stances[place as usize] != Stance::Clear;
        let numbered = self.places.iter().enumerate();
        sift(&mut self.near_walls, numbered.map(|(piece, &place)| (piece as u32, is_near(place))));
    }
}
