//! Pieces on slopes. A climb is part of the move along x, and a descent part of that along y.

use glam::dvec2;

use super::{Scene, Solver, carry::is_standing, piece::Piece};
use crate::{
    base::Terrain,
    physics::{
        bounds::{Bounds, SKIN, Side, Y},
        space::meet,
        store::flag,
        walls::Walk,
    },
};

impl Solver {
    /// Where a piece's move along x would end, going up the slopes in its way.
    #[cold]
    pub(super) fn walk<T: Terrain>(
        &self,
        scene: &Scene<T>,
        index: usize,
        side: Side,
        distance: f64,
    ) -> Walk {
        let piece = &self.pieces[index];
        let mover = piece.mover(&scene.walls);
        let walk = scene.walls.walk(&mover, side, distance, height_paid_for(piece));
        // A walker lifts what is on its head; any other piece is stopped by it.
        let headroom = if piece.is(flag::DRIVEN) {
            walk.gone.y
        } else {
            self.headroom(scene, piece, walk.gone.y)
        };
        if headroom < walk.gone.y {
            scene.walls.walk(&mover, side, distance, headroom)
        } else {
            walk
        }
    }

    /// How much of a rise a piece can make without meeting another dynamic body.
    fn headroom<T: Terrain>(&self, scene: &Scene<T>, piece: &Piece, mut rise: f64) -> f64 {
        let (walls, bounds) = (&scene.walls, piece.bounds());
        let own_reach = scene.reaches[piece.place as usize];
        let mut above = own_reach;
        above.min.y -= rise as f32;
        let mut stay_under = |slot: u32, other: Bounds, lowest: f64| {
            let is_above = bounds.gap(&other, Y, Side::Back) >= -SKIN;
            if is_above && walls.store.build(slot).collides_with(walls.store.build(piece.slot)) {
                rise = rise.min((bounds.min.y - lowest).max(0.0));
            }
        };
        walls.space.sleepers.each(&above, |slot| {
            stay_under(slot, walls.store.bounds(slot), walls.store.bounds(slot).max.y);
        });
        walls.space.each_awake(&above, |place| {
            let (slot, reach) = (scene.awake[place as usize], &scene.reaches[place as usize]);
            match self.pieces.get(self.piece_of[place as usize] as usize) {
                _ if !meet(reach, &above) => {}
                Some(paired) if meet(reach, &own_reach) => {
                    stay_under(slot, paired.bounds(), paired.bounds().max.y)
                }
                _ => stay_under(slot, walls.store.bounds(slot), reach.max.y.into()),
            }
        });
        rise
    }

    /// Makes the move along x of each piece that goes up a slope.
    pub(super) fn climb_slopes<T: Terrain>(&mut self, scene: &Scene<T>) {
        for index in self.near_walls.iter().map(|&index| index as usize) {
            if self.pieces[index].climbed {
                let (shift, paid_for) =
                    (self.tracks[index].shift, height_paid_for(&self.pieces[index]));
                let gone = self.walk(scene, index, Side::of(shift), shift.abs()).gone;
                // An earlier climb may have taken away some of the headroom that it counted on.
                self.tracks[index].shift = gone.x.copysign(shift);
                let piece = &mut self.pieces[index];
                piece.climbed = gone.y > 0.0;
                if piece.climbed {
                    piece.centre += gone * dvec2(shift.signum(), -1.0);
                    piece.velocity.x *= (1.0 - gone.y / paid_for).max(0.0).sqrt() as f32;
                }
            }
        }
    }

    /// Has a walker go down with a slope, not fly off it.
    pub(super) fn follow_slopes<T: Terrain>(&mut self, scene: &Scene<T>) {
        for &index in &self.near_walls {
            let piece = &mut self.pieces[index as usize];
            let is_walking = piece.is(flag::DRIVEN) && piece.is(flag::ON_GROUND);
            if is_walking && !piece.climbed && is_standing(piece, scene) {
                let across = piece.centre.x - piece.start.x;
                if across != 0.0
                    && let Some(descent) = scene.walls.descent(&piece.mover(&scene.walls), across)
                {
                    piece.want.y = piece.want.y.max(descent);
                }
            }
        }
    }
}

/// How high a piece can go up a slope: a walker and what it pushes have no limit; the rest have their energy.
fn height_paid_for(piece: &Piece) -> f64 {
    if piece.is(flag::DRIVEN) || piece.near_walker || piece.gravity <= 0.0 {
        return f64::INFINITY;
    }
    f64::from(piece.velocity.x * piece.velocity.x / (2.0 * piece.gravity))
}
