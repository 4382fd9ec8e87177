//! Keeping riders on what they stand on: platforms and other bodies.

use glam::{DVec2, Vec2};

use super::{Scene, Solver, piece::Piece};
use crate::{
    base::Terrain,
    physics::{
        bounds::{SKIN, Side, TICK, Y},
        store::flag,
        walls::Wall,
    },
};

impl Solver {
    /// Adds to each rider's move that of its platform, with friction or without.
    pub(super) fn carry<T: Terrain>(&mut self, scene: &Scene<T>) {
        let mut any_carried = false;
        if !scene.walls.space.moving_walls.is_empty() {
            for &index in &self.near_walls {
                let piece = &mut self.pieces[index as usize];
                if let Some(by) =
                    is_standing(piece, scene).then(|| platform_under(piece, scene)).flatten()
                {
                    ride(piece, by);
                    any_carried = true;
                }
            }
        }
        if any_carried {
            self.links.find::<Y>(&self.pieces, &self.pairs);
            let links = std::mem::take(&mut self.links);
            links.from(Side::Ahead, |_, rider, base, gap| self.stand_on(scene, rider, base, gap));
            self.links = links;
        }
        if self.pieces.iter().any(|piece| piece.near_body && piece.is(flag::DRIVEN)) {
            for index in 0..self.pairs.len() {
                let [first, second] = self.pairs[index].map(|piece| piece as usize);
                for (rider, base) in [(first, second), (second, first)] {
                    if self.pieces[rider].is(flag::DRIVEN) {
                        self.pieces[base].near_walker = true;
                        let (above, below) =
                            (self.pieces[rider].bounds(), self.pieces[base].bounds());
                        if above.depth(&below).x > SKIN {
                            self.stand_on(scene, rider, base, above.gap(&below, Y, Side::Ahead));
                        }
                    }
                }
            }
        }
    }

    /// Passes on a ride up a stack. A walker also goes along with what it walks on.
    fn stand_on<T: Terrain>(&mut self, scene: &Scene<T>, rider: usize, base: usize, gap: f64) {
        let (base, piece) = (self.pieces[base], &mut self.pieces[rider]);
        if gap.abs() > SKIN || piece.is(flag::RIDING) || !is_standing(piece, scene) {
            return;
        }
        let mut by = base.want - scene.walls.store.motion(base.slot).flight(base.gravity).1;
        if piece.is(flag::DRIVEN) {
            by.x += f64::from(base.velocity.x) * TICK;
        }
        if by.abs().max_element() > SKIN / 64.0 {
            ride(piece, by);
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

/// Whether gravity holds a piece down on whatever is under it.
pub fn is_standing<T>(piece: &Piece, scene: &Scene<T>) -> bool {
    piece.gravity > 0.0 && scene.walls.store.motion(piece.slot).velocity.y == 0.0
}

fn ride(piece: &mut Piece, by: DVec2) {
    piece.want += by;
    piece.free_y += by.y;
    piece.flags |= flag::RIDING;
}

/// The move of the platform that a piece stands on; of several, the one that ends highest.
fn platform_under<T: Terrain>(piece: &Piece, scene: &Scene<T>) -> Option<DVec2> {
    let (walls, mut best) = (&scene.walls, None::<(f64, u32, DVec2)>);
    let mover = piece.mover(walls);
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
