//! Passing over bodies at rest. Those that touch sleep together and wake together, and since
//! rest is exact, sleep changes the cost of a tick and not its result.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::{
    bodies::Bodies,
    body::{Obstacle, Surroundings},
    solver::Groups,
    store::{Home, flag},
};
use crate::base::{Rect, Terrain};

/// How long a body must be still to sleep, or to be filed with what never moves.
const STILL_TICKS: u8 = 16;
/// How many ticks pass between searches for bodies that can sleep.
const SEARCH_EVERY: u8 = 8;
/// A change this near to a sleeper wakes it.
const WAKE_DISTANCE: f32 = 0.5;

impl Bodies {
    /// Wakes a body if it sleeps, and keeps it awake for a while.
    #[inline]
    pub(super) fn rouse(&mut self, slot: u32) {
        let motion = self.store.motion_mut(slot);
        motion.still = 0;
        if motion.is(flag::ASLEEP) {
            motion.mark(flag::ASLEEP, false);
            self.file(slot, true);
        }
    }

    pub(super) fn rouse_within(&mut self, region: &Rect) {
        let mut found = Vec::new();
        self.space
            .sleepers
            .each(&region.grown(Vec2::splat(WAKE_DISTANCE)), |slot| found.push(slot));
        found.into_iter().for_each(|slot| self.rouse(slot));
    }

    pub(super) fn rouse_all(&mut self) {
        if !self.space.sleepers.is_empty() {
            self.rouse_within(&Rect { min: Vec2::MIN, max: Vec2::MAX });
        }
    }

    /// Wakes the bodies that a map other than the one they were saved in has buried or left in the air.
    pub(super) fn rouse_misplaced<T: Terrain>(&mut self, surroundings: &Surroundings<T>) {
        let walls = self.walls(surroundings);
        let is_misplaced = |&slot: &u32| {
            let (motion, mover) = (self.store.motion(slot), self.mover(slot));
            let gravity = self.tick.gravity * mover.build.gravity_scale;
            let is_held = || {
                self.contacts_of(slot, surroundings)
                    .iter()
                    .any(|contact| contact.normal.y * gravity < 0.0)
            };
            let is_in_tile =
                || walls.encloses(&mover, |wall| matches!(wall.obstacle, Obstacle::Tile(_)));
            if !motion.is(flag::DYNAMIC)
                || !motion.is(flag::ACTIVE)
                || motion.is(flag::PLACED | flag::CRUSHED)
            {
                false
            } else if is_in_tile() {
                !self.tick.walls_changed && walls.escape(&mover) != DVec2::ZERO
            } else {
                motion.is(flag::ASLEEP | flag::ON_TILES) && gravity != 0.0 && !is_held()
            }
        };
        for slot in Vec::from_iter((0..self.store.motions.len() as u32).filter(is_misplaced)) {
            self.wake(self.rect(slot));
        }
    }

    /// Adds sleepers to the end of the awake list in the middle of a tick, in order of slot.
    pub(super) fn wake_now(&mut self, slots: &mut Vec<u32>) {
        slots.sort_unstable();
        slots.dedup();
        for slot in slots.drain(..) {
            self.space.rehome(&mut self.store, slot, Home::Awake);
            let motion = self.store.motion_mut(slot);
            motion.mark(flag::ASLEEP, false);
            motion.still = 0;
            Arc::make_mut(&mut self.awake).push(slot);
        }
    }

    /// Puts to sleep each group of neighbours that are all still. `pairs` are places in the awake list.
    pub(super) fn lull(&mut self, pairs: &[[u32; 2]], groups: &mut Groups) {
        let is_still = |bodies: &Self, slot| bodies.store.motion(slot).still >= STILL_TICKS;
        if !self.tick.clock.is_multiple_of(SEARCH_EVERY)
            || !self.awake.iter().any(|&slot| is_still(self, slot))
        {
            return;
        }
        let restless = self.awake.len() as u32;
        groups.reset(self.awake.len() + 1);
        for (place, _) in self.awake.iter().enumerate().filter(|&(_, &slot)| !is_still(self, slot))
        {
            groups.join(restless, place as u32);
        }
        for &[first, second] in pairs {
            groups.join(first, second);
        }
        for (place, &slot) in self.awake.iter().enumerate() {
            if groups.leader(place as u32) != groups.leader(restless) {
                let motion = self.store.motion_mut(slot);
                motion.mark(flag::ASLEEP, true);
                motion.mark(flag::ARRIVED, false);
                self.space.rehome(&mut self.store, slot, Home::Sleepers);
                self.awake_is_stale = true;
            }
        }
    }

    /// Notes which static bodies and ghosts have stopped, and files away those long at rest.
    pub(super) fn rest_movers(&mut self) {
        let mut moving = std::mem::take(&mut self.moving);
        moving.retain(|&slot| {
            let motion = self.store.motion_mut(slot);
            let has_left =
                motion.is(flag::DYNAMIC) || !matches!(motion.home, Home::Loose | Home::MovingWalls);
            if has_left || motion.still >= STILL_TICKS {
                motion.mark(flag::LISTED, false);
                if !has_left {
                    self.file(slot, false);
                }
                return false;
            }
            if motion.is(flag::DRIVEN) {
                motion.mark(flag::DRIVEN, false);
            } else if std::mem::take(&mut motion.moved) != Vec2::ZERO {
                self.file(slot, true);
            } else {
                motion.still += 1;
            }
            true
        });
        self.moving = moving;
    }
}
