//! The set of all bodies, and reading from it.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    body::{Body, Contact, Physics},
    nudges::Nudges,
    scratch::Scratch,
    space::Space,
    store::{Store, flag},
};
use crate::base::Rect;

/// The box of every actor, by a slot number that the caller picks and keeps dense.
///
/// Reading a slot that never held a body panics. Writing to an empty slot does nothing.
#[derive(Debug, Default)]
pub struct Bodies {
    pub(super) store: Store,
    pub(super) space: Space,
    pub(super) tick: TickState,
    /// The meetings of the last tick that may have left the two apart.
    pub(super) impacts: Vec<Contact>,
    /// The slots that the last tick moved, in order. Some may have gone or fallen asleep since.
    pub(super) awake: Arc<Vec<u32>>,
    /// The slots that are to join them.
    pub(super) woken: Vec<u32>,
    /// Whether `awake` needs weeding.
    pub(super) awake_is_stale: bool,
    /// Whether they are being put in, and have yet to settle.
    pub(super) is_loading: bool,
    /// The static bodies and ghosts that have moved lately.
    pub(super) moving: Vec<u32>,
    /// The slots edited since somebody asked, if anybody has. A clone does not know.
    pub(super) edited: Option<Vec<u32>>,
    /// How often a tile or a static body has been edited. A clone counts from 0.
    pub(super) wall_edits: u64,
    /// A clone has none.
    pub(super) nudges: Nudges,
    pub(super) scratch: Option<Box<Scratch>>,
}

/// What one tick leaves for the next, besides the bodies.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TickState {
    /// Counts round, to space out the search for bodies that can sleep.
    pub clock: u8,
    /// Whether a wall has appeared, perhaps around a body.
    pub walls_changed: bool,
    /// The gravity and area that the sleepers came to rest in.
    pub gravity: f32,
    pub area: Vec2,
}

impl Bodies {
    /// Whether a slot holds a body.
    #[inline]
    pub fn contains(&self, slot: u32) -> bool {
        self.store.motions.get(slot as usize).is_some_and(|motion| motion.is(flag::PRESENT))
    }

    /// A copy of a body.
    #[inline]
    pub fn get(&self, slot: u32) -> Body {
        let (motion, build) = (self.store.motion(slot), self.store.build(slot));
        Body {
            position: self.position(slot),
            size: build.size,
            velocity: motion.velocity,
            physics: motion.physics(),
            mass: build.mass,
            elasticity: build.elasticity,
            friction: build.friction,
            gravity_scale: build.gravity_scale,
            layers: build.layers,
            mask: build.mask,
            one_way: motion.is(flag::ONE_WAY),
            active: motion.is(flag::ACTIVE),
        }
    }

    /// What drawing needs of a body, which is quicker to read than all of it.
    #[inline]
    pub(crate) fn size_and_physics(&self, slot: u32) -> (Vec2, Physics) {
        (self.store.build(slot).size, self.store.motion(slot).physics())
    }

    /// The centre of a body's box.
    #[inline]
    pub fn position(&self, slot: u32) -> Vec2 {
        self.store.motion(slot).position.as_vec2()
    }

    /// Where a body is drawn, `blend` of the way from the last tick to this one.
    #[inline(always)]
    pub fn drawn_position(&self, slot: u32, blend: f32) -> Vec2 {
        let motion = self.store.motion(slot);
        let way = motion.moved + self.nudges.of(slot);
        (motion.position - (way * (1.0 - blend)).as_dvec2()).as_vec2()
    }

    /// How far the last tick moved a body, unless it has been put elsewhere since.
    #[inline]
    pub fn moved(&self, slot: u32) -> Vec2 {
        self.store.motion(slot).moved
    }

    /// A body's box.
    #[inline]
    pub fn rect(&self, slot: u32) -> Rect {
        self.store.rect(slot)
    }

    /// A body's velocity, in pixels a second.
    #[inline]
    pub fn velocity(&self, slot: u32) -> Vec2 {
        self.store.motion(slot).velocity
    }

    /// Whether a body ended the last tick supported from below.
    #[inline]
    pub fn on_ground(&self, slot: u32) -> bool {
        self.store.motion(slot).is(flag::ON_GROUND)
    }

    /// Whether a body is moved, hit and found.
    #[inline]
    pub fn is_active(&self, slot: u32) -> bool {
        self.store.motion(slot).is(flag::ACTIVE)
    }

    /// Whether a dynamic body has been at rest for so long that ticks pass it by.
    pub fn is_asleep(&self, slot: u32) -> bool {
        self.store.motion(slot).is(flag::ASLEEP)
    }

    /// Whether a moving static body has pinned it against a wall and is passing over it.
    pub fn is_crushed(&self, slot: u32) -> bool {
        self.store.motion(slot).is(flag::CRUSHED)
    }

    /// About how many dynamic bodies are awake, which is what a tick's cost follows.
    pub fn awake_count(&self) -> usize {
        self.awake.len() + self.woken.len()
    }
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        Self {
            store: self.store.clone(),
            space: self.space.clone(),
            tick: self.tick,
            impacts: self.impacts.clone(),
            awake: self.awake.clone(),
            woken: self.woken.clone(),
            awake_is_stale: self.awake_is_stale,
            is_loading: self.is_loading,
            moving: self.moving.clone(),
            edited: None,
            wall_edits: 0,
            nudges: Nudges::default(),
            scratch: None,
        }
    }
}
