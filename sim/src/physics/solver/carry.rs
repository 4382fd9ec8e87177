//! Keeping riders on what they stand on: platforms and other bodies.

use glam::{DVec2, Vec2};

use super::{Scene, Solver, piece::Piece};
use crate::{
    base::Terrain,
    physics::{
        bounds::{SKIN, Side, TICK, Y},
        lists::refit,
        store::flag,
        walls::{Mover, Wall},
    },
};

const NO_BASE: u32 = u32::MAX;

impl Solver {
    /// Adds to each rider's move that of its platform, with friction or without.
    pub(super) fn carry<T: Terrain>(&mut self, scene: &Scene<T>) {
        if self.board_platforms(scene) | self.mark_walkers() {
            self.bases.clear();
            refit(&mut self.bases, self.pieces.len(), NO_BASE);
            self.links.find::<Y>(&self.pieces, &self.pairs);
            let links = std::mem::take(&mut self.links);
            links.from(Side::Ahead, |_, rider, base, gap| self.stand_on(scene, rider, base, gap));
            self.links = links;
        }
    }

    /// Returns whether a platform carries any piece.
    fn board_platforms<T: Terrain>(&mut self, scene: &Scene<T>) -> bool {
        let mut any_carried = false;
        if scene.walls.space.moving_walls.is_empty() {
            return false;
        }
        for &index in &self.near_walls {
            let piece = &mut self.pieces[index as usize];
            if piece.is(flag::DROPPING) {
                // It keeps the speed of a sinking platform, which would else slip under it again.
                let sunk = platform_under(piece, scene).map_or(0.0, |by| by.y.max(0.0));
                (piece.want.y, piece.free_y) = (piece.want.y + sunk, piece.free_y + sunk);
                piece.velocity.y += (sunk / TICK) as f32;
            } else if let Some(by) =
                piece.is_standing().then(|| platform_under(piece, scene)).flatten()
            {
                ride(piece, by, scene);
                any_carried = true;
            }
        }
        any_carried
    }

    /// Marks the pieces beside a walker, and returns whether a walker may stand on one that slides.
    fn mark_walkers(&mut self) -> bool {
        let mut may_ride = false;
        for pair in if self.any.driven { &self.pairs[..] } else { &[] } {
            for (walker, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let walker = &self.pieces[walker as usize];
                if walker.is(flag::DRIVEN) {
                    may_ride |=
                        walker.is_standing() && self.pieces[other as usize].velocity.x != 0.0;
                    self.pieces[other as usize].near_walker = true;
                }
            }
        }
        may_ride
    }

    /// Passes on a ride up a stack. A walker also goes along with what it walks on. Of several
    /// bases that move, the oldest counts, and a platform before any.
    fn stand_on<T: Terrain>(&mut self, scene: &Scene<T>, rider: usize, base: usize, gap: f64) {
        let (base, piece) = (self.pieces[base], &mut self.pieces[rider]);
        let is_on_platform = piece.is(flag::RIDING) && self.bases[rider] == NO_BASE;
        if gap.abs() > SKIN
            || is_on_platform
            || self.bases[rider] < base.slot
            || !piece.is_standing()
        {
            return;
        }
        let mut by = base.want - flight_of(&base, scene);
        if piece.is(flag::DRIVEN) {
            by.x += f64::from(base.velocity.x) * TICK;
        }
        if by.abs().max_element() > SKIN / 64.0 && !base.is(flag::DROPPING) {
            ride(piece, by, scene);
            self.bases[rider] = base.slot;
            self.watch_walls(rider as u32);
        }
    }

    /// Marks the bodies that a moving wall has run over, for as long as they are inside a wall.
    pub(super) fn find_crushed<T: Terrain>(&mut self, scene: &Scene<T>) {
        let walls = &scene.walls;
        let any_moving = !walls.space.moving_walls.is_empty();
        for &index in &self.near_walls {
            let piece = &mut self.pieces[index as usize];
            let was_crushed = piece.is(flag::CRUSHED);
            if was_crushed
                || any_moving && walls.space.moving_walls.any(&piece.bounds().rounded(), |_| true)
            {
                let crushes = |wall: &Wall| was_crushed || wall.moved != DVec2::ZERO;
                let is_crushed = walls.encloses(&piece.mover(walls), crushes);
                piece.flags =
                    piece.flags & !flag::CRUSHED | if is_crushed { flag::CRUSHED } else { 0 };
            }
        }
    }
}

fn flight_of<T>(piece: &Piece, scene: &Scene<T>) -> DVec2 {
    scene.walls.store.motion(piece.slot).flight(piece.gravity).1
}

fn ride<T>(piece: &mut Piece, by: DVec2, scene: &Scene<T>) {
    piece.want = flight_of(piece, scene) + by;
    piece.free_y = piece.start.y + piece.want.y;
    piece.flags |= flag::RIDING;
}

/// The move of the platform that a piece stands on; of several, the one that ends highest.
fn platform_under<T: Terrain>(piece: &Piece, scene: &Scene<T>) -> Option<DVec2> {
    let (walls, mut best) = (&scene.walls, None::<(f64, u32, DVec2)>);
    let mover = Mover { dropping: false, ..piece.mover(walls) };
    walls.space.moving_walls.each(&mover.bounds.beyond(Y, Side::Ahead, 0.0).rounded(), |slot| {
        if walls.store.motion(slot).moved == Vec2::ZERO
            || !mover.build.collides_with(walls.store.build(slot))
        {
            return;
        }
        walls.each_of_body(slot, &mut |wall| {
            let before =
                Wall { bounds: wall.bounds.shifted(-wall.moved), moved: DVec2::ZERO, ..*wall };
            let is_under =
                before.barrier::<Y>(&mover, Side::Ahead).is_some_and(|floor| floor.room <= SKIN);
            if is_under && best.is_none_or(|best| (wall.moved.y, slot) < (best.0, best.1)) {
                best = Some((wall.moved.y, slot, wall.moved));
            }
        });
    });
    best.map(|best| best.2)
}
