//! The bodies as arrays: what a tick writes apart from what it only reads.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use glam::{DVec2, Vec2};

use super::{
    body::{Body, Part, Physics},
    bounds::{Bounds, SKIN, TICK, greater, lesser},
    lists::refit,
};
use crate::base::{self, Rect, limits};

/// The bits of [`Motion::flags`].
pub mod flag {
    /// The slot holds a body.
    pub const PRESENT: u16 = 1 << 0;
    pub const ACTIVE: u16 = 1 << 1;
    pub const STATIC: u16 = 1 << 2;
    pub const DYNAMIC: u16 = 1 << 3;
    pub const ONE_WAY: u16 = 1 << 4;
    pub const ON_GROUND: u16 = 1 << 5;
    pub const ASLEEP: u16 = 1 << 6;
    /// Inserted, reshaped or teleported since the last tick.
    pub const PLACED: u16 = 1 << 7;
    /// The last tick was its first in this place, so all its contacts are new.
    pub const ARRIVED: u16 = 1 << 8;
    /// A pilot or a patrol has moved it, or set its velocity, for the coming tick.
    pub const DRIVEN: u16 = 1 << 9;
    /// It ignores one-way platforms in the coming tick.
    pub const DROPPING: u16 = 1 << 10;
    /// A moving platform carried it in the last tick.
    pub const RIDING: u16 = 1 << 11;
    /// A moving static body has run over it.
    pub const CRUSHED: u16 = 1 << 12;
    /// It overlapped another dynamic body in the last tick.
    pub const TANGLED: u16 = 1 << 13;
    /// It coasted on whole tiles in the last tick.
    pub const ON_TILES: u16 = 1 << 14;
    /// The slot is on the list of moving static bodies and ghosts. It is not saved.
    pub const LISTED: u16 = 1 << 15;
}

/// Which spatial structure finds a body. It is never saved, and never changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Home {
    #[default]
    Nowhere,
    Ghosts,
    Walls,
    /// A static body that is the very same wall as one of a lower slot.
    Twins,
    Sleepers,
    MovingWalls,
    /// A moving ghost, or a dynamic body that has been placed since the last tick.
    Loose,
    /// With the awake bodies, as the last tick sorted them.
    Awake,
}

/// What changes about a body from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub position: DVec2,
    pub velocity: Vec2,
    /// How far it went in the last tick.
    pub moved: Vec2,
    /// Its entry in its home.
    pub handle: u32,
    pub flags: u16,
    /// For how many ticks it has not moved.
    pub still: u8,
    pub home: Home,
}

impl Motion {
    /// Whether any of the flags is set.
    #[inline]
    pub fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn mark(&mut self, flags: u16, set: bool) {
        self.flags = if set { self.flags | flags } else { self.flags & !flags };
    }

    /// Makes a tick's move. Of `flags`, only those that tell what the move met are taken.
    #[inline]
    pub fn advance(&mut self, by: DVec2, velocity: Vec2, flags: u16) {
        const MET: u16 =
            flag::ON_GROUND | flag::RIDING | flag::CRUSHED | flag::TANGLED | flag::ON_TILES;
        const SPENT: u16 = flag::PLACED | flag::ARRIVED | flag::DRIVEN | flag::DROPPING;
        let arrived = if self.is(flag::PLACED) { flag::ARRIVED } else { 0 };
        self.flags = self.flags & !(MET | SPENT) | flags & MET | arrived;
        let moved = by.as_vec2();
        let bits = |vector: Vec2| vector.x.to_bits() | vector.y.to_bits();
        let is_still = (bits(moved) | bits(velocity)) << 1 == 0;
        self.still = if is_still { self.still.saturating_add(1) } else { 0 };
        (self.position, self.velocity, self.moved) = (self.position + by, velocity, moved);
    }

    /// The velocity after a tick of free flight, and the move along the exact parabola.
    #[inline]
    pub fn flight(&self, gravity: f32) -> (Vec2, DVec2) {
        let fall = self.velocity.y + gravity * base::TICK;
        let after = self.velocity.with_y(greater(lesser(fall, limits::SPEED), -limits::SPEED));
        (after, (self.velocity + after).as_dvec2() * (TICK / 2.0))
    }

    #[inline]
    pub fn is_awake(&self) -> bool {
        self.flags & (flag::ACTIVE | flag::DYNAMIC | flag::ASLEEP) == flag::ACTIVE | flag::DYNAMIC
    }

    pub fn physics(&self) -> Physics {
        match (self.is(flag::DYNAMIC), self.is(flag::STATIC)) {
            (true, _) => Physics::Dynamic,
            (_, true) => Physics::Static,
            _ => Physics::None,
        }
    }
}

/// What a tick never changes about a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Build {
    pub size: Vec2,
    pub mass: f32,
    pub elasticity: f32,
    pub friction: f32,
    pub gravity_scale: f32,
    pub layers: u32,
    pub mask: u32,
}

impl Build {
    const FRICTION: RangeInclusive<f32> = 0.0..=1e6;
    const GRAVITY_SCALE: RangeInclusive<f32> = -1e6..=1e6;

    /// A body's build, brought within the limits.
    pub fn of(body: &Body) -> Self {
        Self {
            size: body.size.map(|side| within(side, limits::EXTENT)),
            mass: within(body.mass, limits::MASS),
            elasticity: within(body.elasticity, 0.0..=1.0),
            friction: within(body.friction, Self::FRICTION),
            gravity_scale: within(body.gravity_scale, Self::GRAVITY_SCALE),
            layers: body.layers,
            mask: body.mask,
        }
    }

    #[inline]
    pub fn collides_with(&self, other: &Self) -> bool {
        (self.layers & other.mask != 0) & (other.layers & self.mask != 0)
    }
}

/// The nearest value in a range; its start for NaN.
#[inline]
fn within(value: f32, range: RangeInclusive<f32>) -> f32 {
    lesser(greater(value, *range.start()), *range.end())
}

/// The nearest position within the limits.
pub fn legal_position(position: DVec2) -> DVec2 {
    let limit = f64::from(limits::WORLD_SIDE);
    position.map(|coordinate| coordinate.max(-limit).min(limit))
}

/// The nearest velocity within the limits, with no negative zero.
#[inline]
pub fn legal_velocity(velocity: Vec2) -> Vec2 {
    velocity.map(|speed| within(speed, -limits::SPEED..=limits::SPEED) + 0.0)
}

/// Every body, by slot.
#[derive(Clone, Debug, Default)]
pub struct Store {
    pub motions: Vec<Motion>,
    /// Shared between clones until one of them edits a build.
    pub builds: Arc<Vec<Build>>,
    /// The parts of the few bodies that have any.
    pub parts: Arc<BTreeMap<u32, Arc<[Part]>>>,
    /// The step heights of the few that have one.
    pub step_heights: Arc<BTreeMap<u32, f32>>,
}

impl Store {
    #[inline]
    pub fn motion(&self, slot: u32) -> &Motion {
        &self.motions[slot as usize]
    }

    #[inline]
    pub fn motion_mut(&mut self, slot: u32) -> &mut Motion {
        &mut self.motions[slot as usize]
    }

    #[inline]
    pub fn build(&self, slot: u32) -> &Build {
        &self.builds[slot as usize]
    }

    /// Whether two static bodies block alike.
    pub fn are_twins(&self, slots: [u32; 2]) -> bool {
        let [a, b] = slots.map(|slot| {
            let motion = self.motion(slot);
            (
                motion.position,
                motion.moved,
                motion.is(flag::ONE_WAY),
                self.build(slot),
                self.parts.get(&slot),
            )
        });
        a == b
    }

    /// How high a lip a body on the ground goes over.
    #[inline]
    pub fn step(&self, slot: u32) -> f64 {
        /// Less than a pixel cannot be seen, so it stops nobody.
        const LIP: f64 = 1.0 - 2.0 * SKIN;
        self.step_heights.get(&slot).map_or(LIP, |&height| LIP.max(f64::from(height) + SKIN))
    }

    /// Sets a slot's build, making room for the slot if it is new.
    pub fn set_build(&mut self, slot: u32, build: Build) {
        let slot = slot as usize;
        if slot >= self.motions.len() {
            refit(&mut self.motions, slot + 1, Motion::default());
            refit(Arc::make_mut(&mut self.builds), slot + 1, build);
        } else if self.builds[slot] != build {
            Arc::make_mut(&mut self.builds)[slot] = build;
        }
    }

    #[inline]
    pub fn bounds(&self, slot: u32) -> Bounds {
        Bounds::centred(self.motion(slot).position, self.build(slot).size)
    }

    /// The box that it had before the last tick's move.
    pub fn bounds_before(&self, slot: u32) -> Bounds {
        self.bounds(slot).shifted(-self.motion(slot).moved.as_dvec2())
    }

    #[inline]
    pub fn rect(&self, slot: u32) -> Rect {
        Rect::centred(self.motion(slot).position.as_vec2(), self.build(slot).size)
    }
}
