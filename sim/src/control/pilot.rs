//! Turning the buttons and sticks into a player's movement.

use glam::{BVec2, DVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{
    drift::Drift,
    jump::{Jump, Leap},
    steering::{Control, Steering},
};
use crate::{
    base::{Controls, TICK, TICKS_PER_SECOND, Terrain, button, is_default},
    interact::facing_of,
    physics::{Bodies, Body, Physics, Surroundings},
};

/// The step of `grid` control where there is no map.
const TILE_WITHOUT_MAP: Vec2 = Vec2::splat(16.0);

/// Each direction's button, and the way that it leads.
pub(crate) const WAYS: [(&str, Vec2); 4] = [
    (button::LEFT, Vec2::NEG_X),
    (button::RIGHT, Vec2::X),
    (button::UP, Vec2::NEG_Y),
    (button::DOWN, Vec2::Y),
];

/// The state of a player's control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pilot {
    /// Where the player looks, in degrees: 0 is right and 90 is down.
    pub facing: f32,
    /// It follows from the last few ticks, and from settings that play may never have met.
    #[serde(serialize_with = "crate::tree::for_show")]
    jump: Jump,
    #[serde(skip_serializing_if = "is_default")]
    air_jumps_used: u32,
    #[serde(skip_serializing_if = "is_default")]
    is_climbing: bool,
    #[serde(skip_serializing_if = "is_default")]
    drift: Drift,
    /// The velocity that it gave the body for this tick.
    #[serde(skip)]
    driven: Vec2,
    /// The speed downward that a ladder or a wall holds the body to in this tick.
    #[serde(skip)]
    held_to: Option<f32>,
}

/// A player's body, and all that steering it for a tick takes.
pub struct Ride<'a, T> {
    /// The settings.
    pub steering: &'a Steering,
    /// The body's slot.
    pub slot: u32,
    /// The player's input.
    pub controls: &'a Controls,
    /// All the bodies.
    pub bodies: &'a mut Bodies,
    /// What they are among.
    pub surroundings: &'a Surroundings<'a, T>,
    /// How high the ladders reach that the body is on, or about to fall onto.
    pub ladder_top: Option<f32>,
}

impl<T> Ride<'_, T> {
    pub(super) fn gravity(&self) -> f32 {
        self.surroundings.gravity * self.bodies.get(self.slot).gravity_scale
    }

    /// The speed that gravity adds in a tick.
    pub(super) fn fall(&self) -> f32 {
        self.gravity() * TICK
    }
}

impl Pilot {
    /// A pilot that looks one way.
    pub fn new(facing: f32) -> Self {
        Self { facing, ..Self::default() }
    }

    /// Whether a ladder holds the player, on its rungs or on its top.
    pub fn is_climbing(&self) -> bool {
        self.is_climbing
    }

    /// Sets the movement of a body for the coming tick.
    #[doc(hidden)]
    pub fn steer<T: Terrain>(&mut self, mut ride: Ride<T>) {
        let Ride { steering, slot, controls, surroundings, .. } = ride;
        if !ride.bodies.contains(slot) || !ride.bodies.is_active(slot) {
            return;
        }
        let (body, wanted) = (ride.bodies.get(slot), self.wanted(&mut ride));
        self.face(controls.aim());
        let Some(wanted) = wanted else { return self.drift = Drift::default() };
        let approach = |from: Vec2, to: Vec2| match steering.acceleration {
            Some(acceleration) if steering.control != Control::Grid => {
                from.move_towards(to, acceleration * TICK)
            }
            _ => to,
        };
        let (is_dynamic, walked) =
            (body.physics == Physics::Dynamic, body.velocity - self.drift.velocity);
        let across = || approach(walked.with_y(0.0), wanted).x;
        let walk = if is_dynamic && steering.control == Control::Platformer {
            vec2(across(), self.rise_or_fall(&mut ride))
        } else if falls(&body, surroundings.gravity) && wanted.y == 0.0 {
            walked.with_x(across())
        } else {
            approach(walked, wanted)
        };
        let velocity = self.drift.over(walk, body.velocity);
        if is_dynamic && steering.control == Control::Platformer {
            ride.round_corner(velocity);
        }
        ride.bodies.drive(slot, velocity);
        self.driven = ride.bodies.velocity(slot);
        if !is_dynamic {
            let by = self.driven.as_dvec2() / f64::from(TICKS_PER_SECOND);
            let by = kept_inside(&body, ride.bodies.exact_position(slot), by, surroundings.area);
            ride.bodies.glide(slot, by);
        }
    }

    /// Ends a tick once the bodies have moved. The velocity is then what the next tick starts from.
    #[doc(hidden)]
    pub fn settle(&mut self, slot: u32, bodies: &mut Bodies) {
        let (held_to, driven) = (self.held_to.take(), std::mem::take(&mut self.driven));
        if held_to.is_some() || self.drift != Drift::default() {
            let velocity = bodies.velocity(slot);
            let mut velocity = velocity - self.drift.fade(driven - velocity);
            velocity.y = held_to.filter(|_| !bodies.on_ground(slot)).unwrap_or(velocity.y);
            bodies.set_velocity(slot, velocity);
        }
    }

    /// Takes note that a body's velocity has been added to.
    pub(crate) fn push(&mut self, steering: &Steering, body: &Body, gravity: f32, by: Vec2) {
        self.drift.add(Vec2::select(steered(steering, body, gravity), by, Vec2::ZERO));
        self.let_go_if(by.y != 0.0 || self.is_climbing);
    }

    /// Takes note that a body's velocity is about to be set.
    pub(crate) fn overrule(&mut self, steering: &Steering, body: &Body, gravity: f32, to: Vec2) {
        let axes = steered(steering, body, gravity);
        if steering.acceleration.is_some() && steering.control != Control::Grid {
            // Such a walker speeds up and slows down from whatever velocity it has.
            self.drift.velocity *= f32::from(to == body.velocity);
        } else if axes.all() || to.x != body.velocity.x {
            // Code that caps a fall writes the speed across back as it was, and means nothing by it.
            self.drift.set_on(axes);
        }
        self.is_climbing &= to.y == body.velocity.y;
    }

    /// Forgets all that was given from outside, for a body that is put somewhere at rest.
    pub(crate) fn rest(&mut self) {
        (self.drift, self.is_climbing) = Default::default();
    }

    fn let_go_if(&mut self, is_thrown: bool) {
        self.is_climbing &= !is_thrown;
        self.jump.rising &= !is_thrown;
    }

    /// The velocity that the buttons ask for, if the engine steers.
    fn wanted<T: Terrain>(&mut self, ride: &mut Ride<T>) -> Option<Vec2> {
        let (steering, controls, held) = (ride.steering, ride.controls, ride.controls.direction());
        Some(match steering.control {
            Control::TopDown => {
                self.face(if controls.now.stick.is_zero() { held } else { controls.walk() });
                controls.walk() * steering.speed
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
                self.hop(ride);
                Vec2::ZERO
            }
            Control::None => return None,
        })
    }

    /// A platformer's speed downward for the coming tick.
    fn rise_or_fall<T: Terrain>(&mut self, ride: &mut Ride<T>) -> f32 {
        let climb = ride.climb(self.is_climbing);
        let speed = match self.jump.update(ride, climb.is_some(), &mut self.air_jumps_used) {
            Leap::On(speed) => speed,
            Leap::Off(velocity) => {
                if velocity.x != 0.0 {
                    self.drift = Drift::default();
                    self.drift.add(velocity.with_y(0.0));
                }
                self.is_climbing = false;
                return velocity.y;
            }
        };
        (self.is_climbing, self.held_to) = (climb.is_some(), climb.or_else(|| ride.slide(speed)));
        // Gravity adds as much again by the end of the tick, so that the body moves by just so much.
        self.held_to.map_or(speed, |speed| speed - ride.fall() / 2.0)
    }

    /// Looks along a direction, unless it is zero.
    fn face(&mut self, direction: Vec2) {
        if direction != Vec2::ZERO {
            self.facing = facing_of(direction);
        }
    }

    /// Moves a whole tile for each direction just pressed, or not at all where the way is barred.
    fn hop<T: Terrain>(&mut self, ride: &mut Ride<T>) {
        let Ride { slot, controls, surroundings, .. } = *ride;
        let tile = surroundings.terrain.map_or(TILE_WITHOUT_MAP, Terrain::cell_size);
        for (_, way) in WAYS.into_iter().filter(|(button, _)| controls.pressed(button)) {
            self.face(way);
            let (body, by) = (ride.bodies.get(slot), way * tile);
            let is_clear = match body.physics {
                Physics::Dynamic => ride.bodies.is_clear(slot, by, surroundings),
                _ => {
                    kept_inside(&body, body.position.as_dvec2(), by.as_dvec2(), surroundings.area)
                        == by.as_dvec2()
                }
            };
            if is_clear {
                ride.bodies.set_position(slot, body.position + by);
            }
        }
    }
}

fn falls(body: &Body, gravity: f32) -> bool {
    body.physics == Physics::Dynamic && gravity * body.gravity_scale != 0.0
}

/// The axes on which steering would cancel a velocity.
fn steered(steering: &Steering, body: &Body, gravity: f32) -> BVec2 {
    let jumps = steering.control == Control::Platformer && body.physics == Physics::Dynamic;
    let is_steered = steering.control != Control::None;
    BVec2::new(is_steered, is_steered && !jumps && !falls(body, gravity))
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
