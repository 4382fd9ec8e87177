//! Changing bodies between ticks. Every change wakes what it could disturb.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::{
    bodies::Bodies,
    body::{Body, Part, Physics},
    bounds::SKIN,
    store::{Build, Home, Motion, flag, legal_position, legal_velocity},
};
use crate::base::Rect;

impl Bodies {
    /// Makes room for this many slots. Queries miss the awake bodies that are then put in, until
    /// [`settle`](Self::settle) files them all at once.
    pub(crate) fn start_loading(&mut self, slots: usize) {
        self.is_loading = true;
        self.store.motions.reserve_exact(slots);
        Arc::make_mut(&mut self.store.builds).reserve_exact(slots);
    }

    /// Puts a body in a slot, in place of any that is there. Values are brought within the limits.
    pub fn insert(&mut self, slot: u32, body: Body) {
        self.remove(slot);
        self.store.set_build(slot, Build::of(&body));
        let motion = self.store.motion_mut(slot);
        motion.describe(&body);
        motion.position = legal_position(body.position.as_dvec2());
        self.place(slot, false);
    }

    /// Empties a slot.
    pub fn remove(&mut self, slot: u32) {
        if self.contains(slot) {
            self.lift(slot);
            self.nudges.forget(slot);
            self.set_parts(slot, &[]);
            self.set_step_height(slot, 0.0);
            let motion = self.store.motion_mut(slot);
            *motion = Motion { flags: motion.flags & flag::LISTED, ..Motion::default() };
        }
    }

    /// Has a static body block with these parts of its box, or with all of it if there are none.
    /// They are not saved, and whoever changes them in play must [`wake`](Self::wake) the box.
    pub(crate) fn set_parts(&mut self, slot: u32, parts: &[Part]) {
        if self.store.parts.get(&slot).map_or(&[][..], |known| known) == parts {
            return;
        }
        let all = Arc::make_mut(&mut self.store.parts);
        if parts.is_empty() {
            all.remove(&slot);
        } else {
            all.insert(slot, parts.into());
        }
        if matches!(self.store.motion(slot).home, Home::Walls | Home::Twins) {
            self.space.rehome(&mut self.store, slot, Home::Walls);
        }
    }

    /// Has a body on the ground walk up and down steps as high as this. It is not saved.
    pub fn set_step_height(&mut self, slot: u32, height: f32) {
        if self.store.step_heights.get(&slot).copied().unwrap_or(0.0) == height {
            return;
        }
        if height > 0.0 {
            Arc::make_mut(&mut self.store.step_heights).insert(slot, height);
        } else {
            Arc::make_mut(&mut self.store.step_heights).remove(&slot);
        }
    }

    /// Changes any of a body's values.
    pub fn set(&mut self, slot: u32, body: Body) {
        if !self.contains(slot) {
            return;
        }
        let old = self.get(slot);
        if body == (Body { position: body.position, velocity: body.velocity, ..old }) {
            self.set_position(slot, body.position);
            self.set_velocity(slot, body.velocity);
            return;
        }
        self.lift(slot);
        self.store.set_build(slot, Build::of(&body));
        self.store.motion_mut(slot).describe(&body);
        self.shift(slot, body.position);
        self.place(slot, false);
    }

    /// Puts a body somewhere. If that is in a wall, the next tick takes it out by the shortest way.
    /// Frames blend a short move, and cut to the end of a long one.
    pub fn set_position(&mut self, slot: u32, position: Vec2) {
        if self.contains(slot) && position != self.position(slot) {
            self.lift(slot);
            self.shift(slot, position);
            self.place(slot, true);
        }
    }

    /// Has frames cut to where a body has just been put, however near.
    pub(crate) fn cut_to(&mut self, slot: u32) {
        self.nudges.forget(slot);
    }

    /// Sets a body's velocity. Only a dynamic body moves by it.
    #[inline]
    pub fn set_velocity(&mut self, slot: u32, velocity: Vec2) {
        let velocity = legal_velocity(velocity);
        if self.contains(slot) && velocity != self.velocity(slot) {
            self.store.motion_mut(slot).velocity = velocity;
            self.rouse(slot);
        }
    }

    /// Says that the tiles in a region have changed.
    pub fn wake(&mut self, region: Rect) {
        self.tick.walls_changed = true;
        self.wall_edits += 1;
        self.rouse_within(&region);
    }

    /// Lets a body fall through the one-way platforms that it stands on.
    pub fn drop_through(&mut self, slot: u32) {
        /// Enough to take its feet below the top, in however little gravity.
        const LEAST_SPEED: f32 = 30.0;
        if self.contains(slot) && self.store.motion(slot).is(flag::DYNAMIC) {
            self.store.motion_mut(slot).mark(flag::DROPPING, true);
            self.set_velocity(slot, self.velocity(slot).max(Vec2::new(f32::MIN, LEAST_SPEED)));
        }
    }

    /// Gives a body a velocity of its own will for the coming tick, which friction does not slow.
    pub(crate) fn drive(&mut self, slot: u32, velocity: Vec2) {
        self.set_velocity(slot, velocity);
        let motion = self.store.motion_mut(slot);
        motion.mark(flag::DRIVEN, motion.is_awake());
    }

    /// Moves a static body or a ghost in the coming tick. A static one pushes and carries.
    pub(crate) fn glide(&mut self, slot: u32, by: DVec2) {
        let motion = self.store.motion_mut(slot);
        let target = legal_position(motion.position + by);
        if target == motion.position {
            return;
        }
        motion.moved = (target - motion.position).as_vec2();
        motion.position = target;
        motion.mark(flag::DRIVEN, true);
        if motion.is(flag::STATIC) {
            self.rouse_within(&self.store.bounds(slot).swept(-by).rounded());
        }
        self.file(slot, true);
    }

    /// Puts a body somewhere after a tick, as if it had come there along with a leader.
    pub(crate) fn trail(&mut self, slot: u32, place: DVec2, leader: u32) {
        let (place, Motion { moved, velocity, .. }) =
            (legal_position(place), *self.store.motion(leader));
        let own = *self.store.motion(slot);
        if own.position.abs_diff_eq(place, SKIN * SKIN) {
            return;
        }
        // Nothing that is kept about the walls holds a body that trails.
        let wall_edits = self.wall_edits;
        self.lift(slot);
        let rest = (place - own.position).as_vec2() - moved;
        self.nudges.add(slot, Vec2::select(rest.abs().cmpgt(Vec2::splat(0.1)), rest, Vec2::ZERO));
        self.store.motion_mut(slot).position = place;
        self.place(slot, true);
        self.wall_edits = wall_edits;
        let motion = self.store.motion_mut(slot);
        motion.velocity = if own.is(flag::DYNAMIC) { velocity } else { own.velocity };
        if own.is(flag::ACTIVE) {
            motion.moved = moved;
            self.file(slot, true);
        }
    }

    /// A body's centre, before rounding.
    #[inline]
    pub fn exact_position(&self, slot: u32) -> DVec2 {
        self.store.motion(slot).position
    }

    fn shift(&mut self, slot: u32, position: Vec2) {
        let from = self.position(slot);
        self.store.motion_mut(slot).move_to(position);
        self.nudges.add(slot, self.position(slot) - from);
    }

    /// Takes a body out of the world, waking what leant on it.
    fn lift(&mut self, slot: u32) {
        self.note_change(slot);
        let motion = *self.store.motion(slot);
        self.awake_is_stale |= motion.is_awake();
        self.wall_edits += u64::from(motion.is(flag::STATIC));
        self.space.rehome(&mut self.store, slot, Home::Nowhere);
        if motion.is(flag::ACTIVE) && motion.is(flag::STATIC | flag::DYNAMIC) {
            self.rouse_within(&self.rect(slot));
        }
    }

    /// Puts a lifted body back in the world.
    fn place(&mut self, slot: u32, may_move_again: bool) {
        self.note_change(slot);
        let motion = self.store.motion_mut(slot);
        motion.mark(flag::ASLEEP | flag::RIDING | flag::CRUSHED, false);
        motion.still = 0;
        if !motion.is_awake() {
            motion.mark(flag::ON_GROUND | flag::DRIVEN | flag::PLACED | flag::ARRIVED, false);
            motion.moved = Vec2::ZERO;
        } else {
            motion.mark(flag::PLACED, true);
        }
        if motion.is(flag::ACTIVE) && motion.is(flag::STATIC) {
            self.wake(self.rect(slot));
        }
        self.file(slot, may_move_again);
    }

    /// Enters a body in the index and the list that its state calls for.
    pub(super) fn file(&mut self, slot: u32, is_moving: bool) {
        let motion = self.store.motion_mut(slot);
        let home = match motion.physics() {
            _ if !motion.is(flag::ACTIVE) => Home::Nowhere,
            Physics::Dynamic if motion.is(flag::ASLEEP) => Home::Sleepers,
            Physics::Dynamic => {
                self.woken.push(slot);
                if self.is_loading { Home::Nowhere } else { Home::Loose }
            }
            physics if is_moving => {
                motion.still = 0;
                if !motion.is(flag::LISTED) {
                    motion.mark(flag::LISTED, true);
                    self.moving.push(slot);
                }
                if physics == Physics::Static { Home::MovingWalls } else { Home::Loose }
            }
            Physics::Static => Home::Walls,
            Physics::None => Home::Ghosts,
        };
        self.space.rehome(&mut self.store, slot, home);
    }
}

impl Motion {
    /// Takes a body's kind and velocity.
    pub(super) fn describe(&mut self, body: &Body) {
        self.mark(flag::PRESENT, true);
        self.mark(flag::ACTIVE, body.active);
        self.mark(flag::STATIC, body.physics == Physics::Static);
        self.mark(flag::DYNAMIC, body.physics == Physics::Dynamic);
        self.mark(flag::ONE_WAY, body.one_way);
        self.velocity = legal_velocity(body.velocity);
    }

    /// Teleports, keeping the exact value of a coordinate that is only written back as it was read.
    fn move_to(&mut self, position: Vec2) {
        let changed = position.cmpne(self.position.as_vec2());
        if changed.any() {
            self.position =
                legal_position(DVec2::select(changed, position.as_dvec2(), self.position));
            self.moved = Vec2::ZERO;
            self.mark(flag::ON_GROUND, false);
        }
    }
}
