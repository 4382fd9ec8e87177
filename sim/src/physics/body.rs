//! The plain values that go into and come out of physics.

use serde::{Deserialize, Serialize};

use crate::base::{Cell, Vec2, keyword};

keyword! {
    /// How a body takes part in collisions.
    ///
    /// ```
    /// # use cuelight::prelude::*;
    /// # let mut game = Harness::from_text(&App::plain(), "title: Example");
    /// # let world = game.world_mut();
    /// // Turned to stone.
    /// world.edit_body(world.player(), |body| body.physics = Physics::Static);
    /// ```
    pub enum Physics {
        /// It touches nothing.
        None = "none",
        /// It blocks, and is never pushed.
        Static = "static",
        /// It moves, falls and collides.
        Dynamic = "dynamic",
    }
}

/// An actor's box, and how it moves and collides.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// let ball = Body { physics: Physics::Dynamic, elasticity: 0.9, ..Body::default() };
/// let ball = world.spawn_with(ball, Traits::default());
/// world.edit_body(ball, |body| body.velocity = vec2(80.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The centre of the box.
    pub position: Vec2,
    /// The width and height of the box.
    pub size: Vec2,
    /// Pixels a second. For a rider it is relative to the platform that carries it.
    pub velocity: Vec2,
    /// How it takes part in collisions.
    pub physics: Physics,
    /// Its share in a collision.
    pub mass: f32,
    /// From 0 to 1: how much of its speed a bounce keeps. A pair takes the larger.
    pub elasticity: f32,
    /// The Coulomb coefficient. A pair takes the larger.
    pub friction: f32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// The layers that it is on, a bit each.
    pub layers: u32,
    /// The layers that it collides with. Two bodies collide when each is in the other's mask.
    pub mask: u32,
    /// Whether a static body blocks only what comes from above.
    pub one_way: bool,
    /// An inactive body is not moved, hit or found.
    pub active: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            size: Vec2::splat(16.0),
            velocity: Vec2::ZERO,
            physics: Physics::None,
            mass: 1.0,
            elasticity: 0.0,
            friction: 0.0,
            gravity_scale: 1.0,
            layers: 1,
            mask: u32::MAX,
            one_way: false,
            active: true,
        }
    }
}

/// A piece of a static body's box. A body that has any blocks with them alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// How far its centre is to the right of the body's.
    #[serde(default)]
    pub x: f32,
    /// How far its centre is below the body's.
    #[serde(default)]
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
    /// Whether it blocks only what comes from above.
    #[serde(default)]
    pub one_way: bool,
}

/// All that bodies meet besides each other.
#[derive(Debug)]
pub struct Surroundings<'a, T> {
    /// The size of the play area, which starts at the origin.
    pub area: Vec2,
    /// Downward acceleration, in pixels a second squared.
    pub gravity: f32,
    /// Whether bodies at rest may sleep.
    pub sleeping: bool,
    /// The tile map, if there is one.
    pub terrain: Option<&'a T>,
}

/// Something that a body or a ray can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// The body in a slot.
    Body(u32),
    /// A cell of the map.
    Tile(Cell),
    /// The edge of the play area.
    Edge,
}

/// A dynamic body touching something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// The slot of the dynamic body; of two, the lower.
    pub body: u32,
    /// What it touches.
    pub other: Obstacle,
    /// The unit vector from `other` towards `body`: (0, -1) for a floor.
    pub normal: Vec2,
    /// Whether they met in the last tick.
    pub began: bool,
}

/// Where a ray first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// What it meets.
    pub obstacle: Obstacle,
    /// Where.
    pub point: Vec2,
    /// The unit vector out of the surface; zero if the ray starts inside.
    pub normal: Vec2,
    /// How far from the ray's start.
    pub distance: f32,
}
