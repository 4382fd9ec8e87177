//! Going after something.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Ground, Guide, Way};
use crate::{
    base::{Checker, Name, TICK, Terrain, limits},
    physics::{Bodies, Physics, Surroundings},
};

/// How an actor goes after the nearest player, or another actor.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "prefabs: { bat: {} }");
/// # let world = game.world_mut();
/// let bat = world.spawn("bat", vec2(40.0, 40.0));
/// let chase = Chase { speed: 50.0, radius: Some(200.0), ..Chase::default() };
/// world.edit_traits(bat, |traits| traits.components.push(Component::Chase(chase)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Chase {
    /// In pixels a second.
    pub speed: f32,
    /// The name of the actor that it goes after, if not the nearest player.
    pub to: Option<Name>,
    /// It stands still unless the distance between centres is less than this.
    pub radius: Option<f32>,
    /// The pixels a second that a dynamic one gains each second, if it does not turn at once.
    pub acceleration: Option<f32>,
}

impl Chase {
    /// Whether its numbers are in range.
    pub(crate) fn check(&self, check: &mut Checker) -> bool {
        check.range("speed", self.speed, 0.0..=limits::SPEED)
            & self.radius.is_none_or(|radius| check.range("radius", radius, limits::RADIUS))
            & self.acceleration.is_none_or(|gain| check.range("acceleration", gain, 0.0..=1e9))
    }

    /// The velocity that the body in a slot would like. One that falls only goes across.
    #[inline]
    pub(crate) fn wish<T: Terrain>(
        &self,
        slot: u32,
        guide: &mut Guide,
        ground: &Ground<T>,
    ) -> Vec2 {
        let straight = || Way::straight(ground.bodies.exact_position(slot), guide.goals);
        if guide.goals.is_empty() || self.radius.is_some_and(|far| straight().distance >= far) {
            Vec2::ZERO
        } else if falls(slot, ground.bodies, ground.surroundings) {
            Way { leg: straight().leg * Vec2::X, ..straight() }.velocity(self.speed)
        } else {
            guide.way(slot, ground).velocity(self.speed)
        }
    }

    /// Sets the movement of the body in a slot for the coming tick.
    #[inline]
    pub(crate) fn pursue<T>(
        &self,
        slot: u32,
        wish: Vec2,
        bodies: &mut Bodies,
        surroundings: &Surroundings<T>,
    ) {
        let body = bodies.get(slot);
        let approach = |wish| {
            self.acceleration.map_or(wish, |gain| body.velocity.move_towards(wish, gain * TICK))
        };
        if body.physics != Physics::Dynamic {
            bodies.glide(slot, (wish * TICK).as_dvec2());
        } else if falls(slot, bodies, surroundings) {
            bodies.drive(slot, approach(body.velocity.with_x(wish.x)));
        } else {
            bodies.set_velocity(slot, approach(wish));
        }
    }
}

#[inline]
fn falls<T>(slot: u32, bodies: &Bodies, surroundings: &Surroundings<T>) -> bool {
    let body = bodies.get(slot);
    body.physics == Physics::Dynamic && surroundings.gravity * body.gravity_scale != 0.0
}
