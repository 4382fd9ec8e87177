//! What a save needs of physics, beyond each body's own values, to resume exactly.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{
    bodies::{Bodies, TickState},
    body::{Body, Contact},
    store::{Build, flag, legal_position},
};
use crate::base::limits;

/// The flags that tell of a body's last tick or its next; the rest follow from its other values.
const PASSING_FLAGS: u16 = flag::ON_GROUND
    | flag::ASLEEP
    | flag::PLACED
    | flag::ARRIVED
    | flag::DRIVEN
    | flag::DROPPING
    | flag::RIDING
    | flag::CRUSHED
    | flag::TANGLED
    | flag::ON_TILES;

/// What one tick leaves for the next in a body: its flags, its ticks at rest and its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Passing(pub u16, pub u8, pub Vec2);

/// What one tick leaves for the next, outside the bodies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LastTick {
    pub(crate) impacts: Vec<Contact>,
    tick: TickState,
}

impl Bodies {
    /// What the last tick left in a slot, which may be empty.
    pub fn left_in(&self, slot: u32) -> Passing {
        if !self.contains(slot) {
            return Passing::default();
        }
        let motion = self.store.motion(slot);
        let still = if motion.is(flag::DYNAMIC) { motion.still } else { 0 };
        Passing(motion.flags & PASSING_FLAGS, still, motion.moved + 0.0)
    }

    /// What the last tick left outside the bodies.
    pub fn last_tick(&self) -> LastTick {
        LastTick { impacts: self.impacts.clone(), tick: self.tick }
    }

    /// Puts a body in an empty slot as a tick left it, with every value brought within the limits.
    pub fn resume(&mut self, slot: u32, body: Body, position: DVec2, passing: Passing) {
        let Passing(flags, still, moved) = passing;
        let is_a_move = moved.abs().cmple(Vec2::splat(4.0 * limits::WORLD_SIDE)).all();
        self.store.set_build(slot, Build::of(&body));
        let motion = self.store.motion_mut(slot);
        motion.flags = flags & PASSING_FLAGS;
        motion.describe(&body);
        (motion.position, motion.still) = (legal_position(position), still);
        motion.moved = if is_a_move { moved } else { Vec2::ZERO };
        let is_moving = motion.moved != Vec2::ZERO || motion.is(flag::DRIVEN);
        self.file(slot, is_moving);
    }

    /// Goes on from a tick, once all the bodies are back in the slots that they had.
    pub fn resume_after(&mut self, last: LastTick) {
        (self.impacts, self.tick) = (last.impacts, last.tick);
    }

    /// Every dynamic body that the last tick may have moved, and some others.
    pub(crate) fn lately_awake(&self) -> impl Iterator<Item = u32> {
        self.awake.iter().chain(&self.woken).copied()
    }

    /// Those that the tick just played has put to sleep.
    pub(crate) fn just_asleep(&self) -> impl Iterator<Item = u32> {
        let stale = self.awake_is_stale.then(|| self.lately_awake());
        stale.into_iter().flatten().filter(|slot| self.is_asleep(*slot))
    }
}
