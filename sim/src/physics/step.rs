//! One tick. Most bodies are near nothing and simply fly; the rest go to the solver.

use glam::{DVec2, Vec2};

use super::{
    bodies::Bodies,
    body::Surroundings,
    bounds::{Bounds, greater},
    solver::{Groups, MARGIN, MOST_SHOVE, Scene, Solver},
    space::Sorting,
    store::{Home, Motion, flag, legal_velocity},
    walls::{Mover, Walls},
};
use crate::base::{Rect, Terrain};

/// A tick's working memory, kept so that a steady tick allocates nothing.
#[derive(Debug, Default)]
pub struct Scratch {
    /// For each awake body, a box around all that it may touch in this tick.
    reaches: Vec<Rect>,
    /// The places in the awake list of the bodies with a wall in reach.
    near_walls: Vec<u32>,
    /// The places of the bodies in reach of each other.
    pairs: Vec<[u32; 2]>,
    /// The moves that take bodies out of walls.
    escapes: Vec<(u32, DVec2)>,
    slots: Vec<u32>,
    sorting: Sorting,
    groups: Groups,
    solver: Solver,
}

impl Bodies {
    /// Moves every body on by one tick.
    pub fn step<T: Terrain>(&mut self, surroundings: &Surroundings<T>) {
        let mut scratch = self.scratch.take().unwrap_or_default();
        self.prepare(surroundings, &mut scratch);
        let in_order = self.awake.len();
        self.find_reaches(surroundings, &mut scratch);
        self.find_pairs(&mut scratch);

        let Scratch { reaches, near_walls, pairs, solver, .. } = &mut *scratch;
        let scene = Scene {
            walls: Walls::new(&self.store, &self.space, surroundings),
            gravity: surroundings.gravity,
            awake: &self.awake,
            reaches,
        };
        self.impacts.clear();
        solver.solve(&scene, near_walls, pairs, &mut self.impacts);
        self.finish(surroundings.gravity, &scratch);

        self.tick.clock = self.tick.clock.wrapping_add(1);
        if surroundings.sleeping {
            self.lull(&scratch.pairs, &mut scratch.groups);
        }
        self.woken.extend(self.awake.drain(in_order..));
        self.scratch = Some(scratch);
    }

    /// Readies the indexes after many insertions, such as loading. It changes no result.
    pub fn settle<T: Terrain>(&mut self, _: &Surroundings<T>) {
        self.list_awake(&mut Vec::new());
        let boxes = Vec::from_iter(
            self.awake.iter().map(|&slot| self.rect(slot).grown(Vec2::splat(MARGIN))),
        );
        self.space.trim();
        self.woken = Vec::new();
        self.space.file_awake(&self.awake, &boxes, &mut Sorting::default());
    }

    /// Takes in all that has changed since the last tick.
    fn prepare<T: Terrain>(&mut self, surroundings: &Surroundings<T>, scratch: &mut Scratch) {
        let Surroundings { gravity, area, sleeping, .. } = *surroundings;
        if !sleeping || (gravity, area) != (self.tick.gravity, self.tick.area) {
            self.tick.walls_changed |= area != self.tick.area;
            (self.tick.gravity, self.tick.area) = (gravity, area);
            self.rouse_all();
        }
        self.rest_movers();
        self.list_awake(&mut scratch.slots);
    }

    /// Brings the awake list up to date, in order of slot so that a save resumes the same way.
    fn list_awake(&mut self, merged: &mut Vec<u32>) {
        if std::mem::take(&mut self.awake_is_stale) {
            self.awake.retain(|&slot| self.store.motion(slot).is_awake());
        }
        if self.woken.is_empty() {
            return;
        }
        self.woken.retain(|&slot| self.store.motion(slot).is_awake());
        self.woken.sort_unstable();
        merged.clear();
        merged.reserve_exact(self.awake.len() + self.woken.len());
        let mut rest = &self.awake[..];
        for slot in self.woken.drain(..) {
            self.space.rehome(&mut self.store, slot, Home::Awake);
            let (before, after) = rest.split_at(rest.partition_point(|&other| other <= slot));
            merged.extend_from_slice(before);
            merged.extend((merged.last() != Some(&slot)).then_some(slot));
            rest = after;
        }
        merged.extend_from_slice(rest);
        std::mem::swap(&mut self.awake, merged);
        merged.clear();
    }

    /// Finds what each awake body can reach, waking the sleepers there, and theirs in turn.
    fn find_reaches<T: Terrain>(&mut self, surroundings: &Surroundings<T>, scratch: &mut Scratch) {
        let all_suspect = std::mem::take(&mut self.tick.walls_changed);
        scratch.near_walls.clear();
        scratch.reaches.clear();
        scratch.reaches.reserve_exact(self.awake.len());
        while scratch.reaches.len() < self.awake.len() {
            let walls = Walls::new(&self.store, &self.space, surroundings);
            let area = walls.area().rounded();
            for (place, &slot) in self.awake.iter().enumerate().skip(scratch.reaches.len()) {
                let (motion, build) = (self.store.motion(slot), self.store.build(slot));
                let bounds = Bounds::centred(motion.position, build.size);
                let gravity = surroundings.gravity * build.gravity_scale;
                let mut reach = reach_of(motion, &bounds, gravity);
                let at_edge = (reach.min.cmple(area.min) | reach.max.cmpge(area.max)).any();
                if at_edge
                    || walls.any_fixed(&reach)
                    || self.space.moving_walls.any(&reach, |_| true)
                {
                    scratch.near_walls.push(place as u32);
                    if all_suspect || motion.is(flag::PLACED) {
                        let way = walls.escape(&Mover { bounds, build, dropping: false });
                        scratch.escapes.extend((way != DVec2::ZERO).then_some((slot, way)));
                        reach = reach_of(motion, &bounds.shifted(way), gravity);
                    }
                }
                self.space.sleepers.each(&reach, |other| {
                    if build.collides_with(self.store.build(other)) {
                        scratch.slots.push(other);
                    }
                });
                scratch.reaches.push(reach);
            }
            self.wake_now(&mut scratch.slots);
        }
        for (slot, way) in scratch.escapes.drain(..) {
            self.store.motion_mut(slot).position += way;
        }
    }

    fn find_pairs(&mut self, scratch: &mut Scratch) {
        self.space.file_awake(&self.awake, &scratch.reaches, &mut scratch.sorting);
        scratch.pairs.clear();
        self.space.awake_pairs(&scratch.reaches, |first, second| {
            let build = |place: u32| self.store.build(self.awake[place as usize]);
            let collide = build(first).collides_with(build(second));
            if collide {
                scratch.pairs.push([first, second]);
            }
            collide
        });
    }

    /// Writes the tick's results into the bodies.
    fn finish(&mut self, gravity: f32, scratch: &Scratch) {
        const FROM_SOLVER: u16 = flag::ON_GROUND | flag::RIDING | flag::CRUSHED | flag::TANGLED;
        let (motions, builds) = (&mut self.store.motions[..], &self.store.builds[..]);
        let write = |motion: &mut Motion, position: DVec2, velocity: Vec2, flags: u16| {
            let moved = (position - motion.position).as_vec2();
            let is_still = (moved.abs() + velocity.abs()).element_sum() == 0.0;
            motion.still = if is_still { motion.still.saturating_add(1) } else { 0 };
            (motion.position, motion.velocity, motion.moved) = (position, velocity, moved);
            motion.flags = motion.flags & !FROM_SOLVER | flags & FROM_SOLVER;
            motion.end_tick();
        };
        for (place, &slot) in self.awake.iter().enumerate() {
            if !scratch.solver.has(place) {
                let motion = &mut motions[slot as usize];
                let (velocity, by) = motion.flight(gravity * builds[slot as usize].gravity_scale);
                write(motion, motion.position + by, velocity, 0);
            }
        }
        for piece in scratch.solver.pieces() {
            let motion = &mut motions[piece.slot as usize];
            write(motion, piece.centre, legal_velocity(piece.velocity), piece.flags);
            let (ended, reach) = (piece.bounds().rounded(), scratch.reaches[piece.place as usize]);
            let outside = (reach.min - ended.min).max(ended.max - reach.max).max_element();
            self.space.slack = greater(self.space.slack, outside + MARGIN / 2.0);
        }
    }
}

/// A box around all that a body may touch in the coming tick, unless something drives it further.
#[inline]
fn reach_of(motion: &Motion, bounds: &Bounds, gravity: f32) -> Rect {
    let mut reach = bounds.swept(motion.flight(gravity).1).grown(MARGIN.into());
    if motion.is(flag::RIDING | flag::TANGLED) {
        reach = reach.grown(if motion.is(flag::TANGLED) { MOST_SHOVE } else { 0.0 });
        // A platform may turn round.
        reach = reach.swept(motion.moved.as_dvec2()).swept(-motion.moved.as_dvec2());
    }
    reach.rounded()
}
