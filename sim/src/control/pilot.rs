//! Turning the buttons into the player's movement.

use glam::{DVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{
    jump::Jump,
    steering::{Control, Steering},
};
use crate::{
    base::{Controls, TICK, TICKS_PER_SECOND, Terrain, button},
    physics::{Bodies, Body, Physics, Surroundings},
};

/// The step of `grid` control where there is no map.
const TILE_WITHOUT_MAP: Vec2 = Vec2::splat(16.0);

/// The state of the player's control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pilot {
    /// Where the player looks, in degrees: 0 is right and 90 is down.
    pub facing: f32,
    /// It follows from the last few ticks, and from settings that play may never have met.
    #[serde(serialize_with = "crate::tree::for_show")]
    jump: Jump,
}

impl Pilot {
    /// A pilot that looks one way.
    pub fn new(facing: f32) -> Self {
        Self { facing, ..Self::default() }
    }

    /// Sets the movement of the body in a slot for the coming tick.
    #[doc(hidden)]
    pub fn steer<T: Terrain>(
        &mut self,
        steering: &Steering,
        slot: u32,
        controls: &Controls,
        bodies: &mut Bodies,
        surroundings: &Surroundings<T>,
    ) {
        if !bodies.contains(slot) || !bodies.is_active(slot) {
            return;
        }
        let (body, held) = (bodies.get(slot), controls.direction());
        let is_dynamic = body.physics == Physics::Dynamic;
        let falls = is_dynamic && surroundings.gravity * body.gravity_scale != 0.0;
        let wanted = match steering.control {
            Control::TopDown => {
                self.face(held);
                held.normalize_or_zero() * steering.speed
            }
            Control::Turn => {
                if held.x != 0.0 {
                    let turn = held.x * steering.turn_speed / TICKS_PER_SECOND as f32;
                    self.facing = (self.facing + turn).rem_euclid(360.0) % 360.0;
                }
                heading(self.facing) * -held.y * steering.speed
            }
            Control::Platformer => {
                self.face(held.with_y(0.0));
                vec2(held.x * steering.speed, 0.0)
            }
            Control::Grid => {
                self.hop(slot, controls, bodies, surroundings);
                Vec2::ZERO
            }
        };
        let approach = |from: Vec2, to: Vec2| match steering.acceleration {
            Some(acceleration) if steering.control != Control::Grid => {
                from.move_towards(to, acceleration * TICK)
            }
            _ => to,
        };
        let walk = || approach(body.velocity.with_y(0.0), wanted).x;
        let velocity = if is_dynamic && steering.control == Control::Platformer {
            vec2(walk(), self.jump.update(steering, slot, controls, bodies, surroundings))
        } else if falls && wanted.y == 0.0 {
            body.velocity.with_x(walk())
        } else {
            approach(body.velocity, wanted)
        };
        bodies.drive(slot, velocity);
        if !is_dynamic {
            let by = bodies.velocity(slot).as_dvec2() / f64::from(TICKS_PER_SECOND);
            bodies.glide(
                slot,
                kept_inside(&body, bodies.exact_position(slot), by, surroundings.area),
            );
        }
    }

    /// Looks along a direction of the buttons, if any is held.
    fn face(&mut self, direction: Vec2) {
        const FACINGS: [[f32; 3]; 3] =
            [[225.0, 270.0, 315.0], [180.0, 0.0, 0.0], [135.0, 90.0, 45.0]];
        if direction != Vec2::ZERO {
            self.facing = FACINGS[(direction.y + 1.0) as usize][(direction.x + 1.0) as usize];
        }
    }

    /// Moves a whole tile for each direction just pressed, or not at all where the way is barred.
    fn hop<T: Terrain>(
        &mut self,
        slot: u32,
        controls: &Controls,
        bodies: &mut Bodies,
        surroundings: &Surroundings<T>,
    ) {
        const WAYS: [(&str, Vec2); 4] = [
            (button::LEFT, Vec2::NEG_X),
            (button::RIGHT, Vec2::X),
            (button::UP, Vec2::NEG_Y),
            (button::DOWN, Vec2::Y),
        ];
        let tile = surroundings.terrain.map_or(TILE_WITHOUT_MAP, Terrain::cell_size);
        for (_, way) in WAYS.into_iter().filter(|(button, _)| controls.pressed(button)) {
            self.face(way);
            let (body, by) = (bodies.get(slot), way * tile);
            let is_clear = match body.physics {
                Physics::Dynamic => bodies.is_clear(slot, by, surroundings),
                _ => {
                    kept_inside(&body, body.position.as_dvec2(), by.as_dvec2(), surroundings.area)
                        == by.as_dvec2()
                }
            };
            if is_clear {
                bodies.set_position(slot, body.position + by);
            }
        }
    }
}

/// The unit vector of an angle in degrees, exact along the axes.
fn heading(degrees: f32) -> Vec2 {
    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
    vec2(cosine as f32, sine as f32).map(|part| if part.abs() < 1e-9 { 0.0 } else { part })
}

/// The part of a move that takes a body no further out of the area.
fn kept_inside(body: &Body, position: DVec2, by: DVec2, area: Vec2) -> DVec2 {
    let half = body.size.as_dvec2() / 2.0;
    by.max((half - position).min(DVec2::ZERO))
        .min((area.as_dvec2() - half - position).max(DVec2::ZERO))
}
