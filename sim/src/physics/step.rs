//! One tick. Most bodies are near nothing and simply fly; the rest go to the solver.

use std::sync::Arc;

use glam::Vec2;

use super::{
    bodies::Bodies,
    body::Surroundings,
    bounds::{TICK, greater},
    lists::{make_room, weed},
    scratch::Scratch,
    solver::{MARGIN, Scene, Stance},
    space::Sorting,
    store::{Home, flag, legal_velocity},
    walls::Walls,
};
use crate::base::Terrain;

impl Bodies {
    /// Moves every body on by one tick.
    pub fn step<T: Terrain>(&mut self, surroundings: &Surroundings<T>) {
        let mut scratch = self.scratch.take().unwrap_or_default();
        self.prepare(surroundings, &mut scratch);
        let in_order = self.awake.len();
        self.find_reaches(surroundings, &mut scratch.reaches);
        self.find_pairs(&mut scratch);

        let Scratch { reaches, pairs, solver, .. } = &mut *scratch;
        let scene = Scene {
            walls: Walls::new(&self.store, &self.space, surroundings),
            gravity: surroundings.gravity,
            awake: &self.awake,
            reaches: &reaches.boxes,
            stances: &reaches.stances,
        };
        self.impacts.clear();
        solver.solve(&scene, &reaches.near_walls, pairs, &mut self.impacts);
        self.finish(surroundings.gravity, &scratch);

        self.tick.clock = self.tick.clock.wrapping_add(1);
        if surroundings.sleeping {
            self.lull(&scratch.pairs, &mut scratch.groups);
        }
        if self.awake.len() > in_order {
            self.woken.extend(Arc::make_mut(&mut self.awake).drain(in_order..));
        }
        self.scratch = Some(scratch);
    }

    /// Readies the indexes after loading a level or a save. It changes no result, unless the map
    /// has been edited since the save: then it wakes those that the edit has buried or left in the air.
    pub fn settle<T: Terrain>(&mut self, surroundings: &Surroundings<T>) {
        self.is_loading = false;
        self.list_awake(&mut Vec::new());
        self.refile();
        self.rouse_misplaced(surroundings);
    }

    fn refile(&mut self) {
        let boxes = Vec::from_iter(
            self.awake.iter().map(|&slot| self.rect(slot).grown(Vec2::splat(MARGIN))),
        );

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
        self.nudges.start_tick();
        self.rest_movers();
        self.list_awake(&mut scratch.slots);
    }

    /// Brings the awake list up to date, in order of slot so that a save resumes the same way.
    fn list_awake(&mut self, merged: &mut Vec<u32>) {
        if std::mem::take(&mut self.awake_is_stale) {
            Arc::make_mut(&mut self.awake).retain(|&slot| self.store.motion(slot).is_awake());
        }
        if self.woken.is_empty() {
            return;
        }
        self.woken.retain(|&slot| self.store.motion(slot).is_awake());
        self.woken.sort_unstable();
        // Loading a level must not leave its memory behind.
        let is_flood = self.woken.len() > 256.max(self.awake.len());
        make_room(merged, self.awake.len() + self.woken.len());
        let mut rest = &self.awake[..];
        for slot in self.woken.drain(..) {
            self.space.rehome(&mut self.store, slot, Home::Awake);
            let (before, after) = rest.split_at(rest.partition_point(|&other| other <= slot));
            merged.extend_from_slice(before);
            merged.extend((merged.last() != Some(&slot)).then_some(slot));
            rest = after;
        }
        merged.extend_from_slice(rest);
        let awake = Arc::make_mut(&mut self.awake);
        awake.clear();
        make_room(awake, merged.len());
        awake.append(merged);
        if is_flood {
            (self.woken, *merged) = Default::default();
            self.space.trim();
        }
    }

    fn find_pairs(&mut self, Scratch { reaches, pairs, sorting, .. }: &mut Scratch) {
        self.space.file_awake(&self.awake, &reaches.boxes, sorting);
        let build = |place: u32| self.store.build(self.awake[place as usize]);
        let collide =
            |first, second| reaches.all_collide || build(first).collides_with(build(second));
        self.space.awake_pairs(&reaches.boxes, pairs, collide);
        if !reaches.all_collide {
            weed(pairs, |&mut [first, second]| collide(first, second));
        }
    }

    /// Writes the tick's results into the bodies.
    fn finish(&mut self, gravity: f32, Scratch { reaches, solver, .. }: &Scratch) {
        let motions = &mut self.store.motions[..];
        let builds = &self.store.builds[..motions.len()];
        // Moving every body and then writing over some is quicker than telling them apart.
        if solver.pieces().len() < self.awake.len() {
            let is_weightless = gravity == 0.0;
            for (&slot, &stance) in self.awake.iter().zip(&reaches.stances) {
                let motion = &mut motions[slot as usize];
                if is_weightless {
                    motion.advance(motion.velocity.as_dvec2() * TICK, motion.velocity, 0);
                    continue;
                }
                let flags = match stance {
                    Stance::Clear | Stance::NearWall => 0,
                    Stance::Coasting => flag::ON_GROUND,
                    Stance::CoastingOnTiles => flag::ON_GROUND | flag::ON_TILES,
                };
                let scale = builds[slot as usize].gravity_scale * stance.share_of_gravity();
                let (velocity, by) = motion.flight(gravity * scale);
                motion.advance(by, velocity, flags);
            }
        }
        for piece in solver.pieces() {
            let motion = &mut motions[piece.slot as usize];
            (motion.flags, motion.still) = (piece.flags, piece.still);
            motion.advance(piece.centre - piece.start, legal_velocity(piece.velocity), piece.flags);
            motion.position = piece.centre;
        }
        // Only a piece that was told to look out for walls can have left its reach.
        for piece in solver.near_walls() {
            let (ended, reach) = (piece.bounds().rounded(), reaches.boxes[piece.place as usize]);
            let outside = (reach.min - ended.min).max(ended.max - reach.max).max_element();
            self.space.slack = greater(self.space.slack, outside + MARGIN / 2.0);
        }
    }
}
