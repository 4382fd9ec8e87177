//! Pieces on slopes and steps. A climb is part of the move along x, and a descent part of that along y.

use glam::dvec2;

use super::{Scene, Solver, piece::Piece};
use crate::{
    base::{Terrain, order},
    physics::{
        bounds::{Bounds, SKIN, Side, X, Y},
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
        let mover = piece.walker(&scene.walls);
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

    /// Makes the move along x of each piece that goes up a slope or a step.
    pub(super) fn climb_slopes<T: Terrain>(&mut self, scene: &Scene<T>) {
        let mut climbers = std::mem::take(&mut self.pending);
        let climbs = |&&index: &&u32| self.pieces[index as usize].climbed;
        let with_shift = |&index: &u32| (index, self.tracks[index as usize].shift);
        climbers.extend(self.near_walls.iter().filter(climbs).map(with_shift));
        // A climb may take away headroom that another counted on, so their order must be fixed.
        order::sort_by_key(&mut climbers, |&(index, _)| self.pieces[index as usize].slot);
        for (index, shift) in climbers.drain(..).map(|(index, shift)| (index as usize, shift)) {
            let paid_for = height_paid_for(&self.pieces[index]);
            let gone = self.walk(scene, index, Side::of(shift), shift.abs()).gone;
            self.tracks[index].shift = gone.x.copysign(shift);
            let piece = &mut self.pieces[index];
            piece.climbed = gone.y > 0.0;
            if piece.climbed {
                piece.centre += gone * dvec2(shift.signum(), -1.0);
                piece.velocity.x *= (1.0 - gone.y / paid_for).max(0.0).sqrt() as f32;
            }
        }
        self.pending = climbers;
    }

    /// Lifts each walker over the lips of the dynamic bodies that it is about to walk onto.
    pub(super) fn step_onto_bodies<T: Terrain>(&mut self, scene: &Scene<T>) {
        for pair in if self.any.driven && scene.gravity != 0.0 { &self.pairs[..] } else { &[] } {
            for (index, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let [walker, other] = [index, other].map(|piece| &self.pieces[piece as usize]);
                let (own, top) = (walker.bounds(), other.bounds());
                let (lip, gap) = (own.max.y - top.min.y, own.gap(&top, X, Side::of(walker.want.x)));
                if walker.is(flag::DRIVEN)
                    && other.is(flag::ON_GROUND)
                    && (lip > SKIN && lip <= walker.step(scene.walls.store))
                    && (walker.want.x != 0.0 && gap >= -SKIN && gap <= walker.want.x.abs() + SKIN)
                    && scene.walls.travel::<Y>(&walker.mover(&scene.walls), Side::Back, lip) == lip
                {
                    self.pending.push((index, walker.start.y - lip));
                }
            }
        }
        while let Some((index, y)) = self.pending.pop() {
            let piece = &mut self.pieces[index as usize];
            piece.centre.y = piece.centre.y.min(y);
            self.watch_walls(index);
        }
    }

    /// Has a walker go down with a slope or a step, not fly off it.
    pub(super) fn follow_slopes<T: Terrain>(&mut self, scene: &Scene<T>) {
        for index in 0..if self.any.driven { self.pieces.len() } else { 0 } {
            let piece = &mut self.pieces[index];
            let across = piece.centre.x - piece.start.x;
            let is_walking = piece.is(flag::DRIVEN) && piece.is(flag::ON_GROUND) && across != 0.0;
            if is_walking
                && piece.is_standing()
                && let Some(descent) = scene.walls.descent(&piece.walker(&scene.walls), across)
            {
                piece.want.y = piece.want.y.max(descent);
                self.watch_walls(index as u32);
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
