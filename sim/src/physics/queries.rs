//! Asking what is where. Every answer is right at any time, also straight after a change.

use glam::{DVec2, Vec2};

use super::{
    bodies::Bodies,
    body::{Obstacle, RayHit, Surroundings},
    bounds::{Bounds, SKIN},
    store::{flag, legal_position},
    walls::{Mover, Wall, Walls},
};
use crate::base::{Rect, Terrain, limits};

impl Bodies {
    /// Visits the slot of each active body, of any kind, that shares some area with a region.
    /// The order is not fixed, and may differ after a save is loaded.
    pub fn overlapping(&self, region: Rect, mut visit: impl FnMut(u32)) {
        self.space.each(&self.store, &region, |slot| {
            if self.rect(slot).overlaps(&region) {
                visit(slot);
            }
        });
    }

    /// Visits once at least each active body that was in a region at some time in the last tick.
    pub(crate) fn passing(&self, region: Rect, visit: impl FnMut(u32)) {
        self.space.each(&self.store, &region, visit);
    }

    /// Whether any static body is active.
    #[inline]
    pub(crate) fn has_walls(&self) -> bool {
        !self.space.walls.is_empty() || !self.space.moving_walls.is_empty()
    }

    /// Visits the corners of at least all that blocks from every side in a region: the tiles, and
    /// the static bodies that `stops` picks.
    pub(crate) fn each_wall<T: Terrain>(
        &self,
        region: Rect,
        surroundings: &Surroundings<T>,
        stops: impl Fn(u32) -> bool,
        mut visit: impl FnMut(DVec2, DVec2),
    ) {
        let (walls, region) = (self.walls(surroundings), region.grown(Vec2::ONE));
        let mut offer = |wall: &Wall| {
            if !wall.one_way {
                visit(wall.bounds.min, wall.bounds.max);
            }
        };
        let bounds = Bounds { min: region.min.as_dvec2(), max: region.max.as_dvec2() };
        walls.each_tile(&bounds, &mut offer);
        self.space.each_wall(&region, |slot| {
            if stops(slot) {
                walls.each_of_body(slot, &mut offer);
            }
        });
    }

    /// The first tile, or static or dynamic body on a layer in `mask`, along a line.
    /// A one-way platform stops only a ray from above.
    pub fn ray_cast<T: Terrain>(
        &self,
        from: Vec2,
        to: Vec2,
        mask: u32,
        surroundings: &Surroundings<T>,
        skip: impl Fn(u32) -> bool,
    ) -> Option<RayHit> {
        let walls = self.walls(surroundings);
        let from = legal_position(from.as_dvec2());
        let by = to.as_dvec2() - from;
        // No body lies further off than this, and a longer ray would only be searched more coarsely.
        let by = by.clamp_length_max(8.0 * f64::from(limits::WORLD_SIDE));
        let mut first: Option<(f64, Obstacle, DVec2)> = None;
        for (start, end) in walls.stretches(by, 0.0) {
            if first.is_some_and(|first| first.0 < start) {
                break;
            }
            let mut offer = |wall: &Wall| {
                if let Some((time, normal)) = wall.ray_entry(from, by)
                    && first.is_none_or(|first| (time, wall.obstacle) < (first.0, first.1))
                {
                    first = Some((time, wall.obstacle, normal));
                }
            };
            let point = from + by * start;
            let region = Bounds { min: point, max: point }.swept(by * (end - start)).grown(SKIN);
            walls.each_tile(&region, &mut offer);
            self.space.each_solid(&self.store, &region.rounded(), |slot| {
                let is_solid = self.store.motion(slot).is(flag::STATIC | flag::DYNAMIC);
                if is_solid && self.store.build(slot).layers & mask != 0 && !skip(slot) {
                    walls.each_of_body(slot, &mut offer);
                }
            });
        }
        first.map(|(time, obstacle, normal)| RayHit {
            obstacle,
            point: (from + by * time).as_vec2(),
            normal: normal.as_vec2(),
            distance: (by.length() * time) as f32,
        })
    }

    /// A dynamic body that is in a state that must not happen, and what is wrong with it.
    /// One that has only just been placed, or that is being crushed, may be inside a wall.
    pub fn audit<T: Terrain>(&self, surroundings: &Surroundings<T>) -> Option<(u32, &'static str)> {
        let walls = self.walls(surroundings);
        let fault = |slot: u32| {
            let (motion, mover) = (self.store.motion(slot), self.mover(slot));
            let outside = (-mover.bounds.min).max(mover.bounds.max - walls.area().max);
            let fits = mover.build.size.cmple(surroundings.area);
            if !motion.position.is_finite() || !motion.velocity.is_finite() {
                Some("has a position or velocity that is not a number")
            } else if !motion.is_awake() || motion.is(flag::PLACED) || self.tick.walls_changed {
                None
            } else if (outside.cmpgt(DVec2::splat(2.0 * SKIN)) & fits).any() {
                Some("is outside the play area")
            } else {
                (!motion.is(flag::CRUSHED) && walls.encloses(&mover, |_| true))
                    .then_some("is inside a wall")
            }
        };
        self.awake.iter().chain(&self.woken).filter_map(|&slot| Some((slot, fault(slot)?))).min()
    }

    /// Whether a body could make a move along an axis without meeting a wall or a dynamic body.
    pub(crate) fn is_clear<T: Terrain>(
        &self,
        slot: u32,
        by: Vec2,
        surroundings: &Surroundings<T>,
    ) -> bool {
        let mover = self.mover(slot);
        let (path, mut is_taken) = (mover.bounds.swept(by.as_dvec2()), false);
        self.space.each_solid(&self.store, &path.rounded(), |other| {
            let is_in =
                |bounds: &Bounds| bounds.depth(&self.store.bounds(other)).min_element() > SKIN;
            let collides = self.store.motion(other).is(flag::DYNAMIC)
                && mover.build.collides_with(self.store.build(other));
            is_taken |= collides && is_in(&path) && !is_in(&mover.bounds);
        });
        !is_taken && self.walls(surroundings).is_clear(&mover, by.as_dvec2())
    }

    pub(super) fn walls<'a, T: Terrain>(
        &'a self,
        surroundings: &Surroundings<'a, T>,
    ) -> Walls<'a, T> {
        Walls::new(&self.store, &self.space, surroundings)
    }

    pub(super) fn mover(&self, slot: u32) -> Mover<'_> {
        Mover {
            bounds: self.store.bounds(slot),
            build: self.store.build(slot),
            dropping: false,
            step: 0.0,
        }
    }
}
