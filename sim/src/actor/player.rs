use serde::{Deserialize, Serialize};

use super::{
    slots::ActorId,
    spec::{ActorSpec, take_given},
};
use crate::{
    base::{Checker, limits},
    control::{Pilot, Steering},
    interact::Cone,
};

/// What a player has beyond any other actor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub(crate) id: ActorId,
    /// How the buttons move it.
    pub steering: Steering,
    /// Where it faces, and how far its jump has got.
    pub pilot: Pilot,
    /// The width of its cone of view, in degrees.
    pub fov: f32,
    /// Degrees added to each side of the cone.
    pub fov_slack: f64,
    /// Whether its cone is drawn.
    #[serde(serialize_with = "crate::tree::for_show")]
    pub show_cone: bool,
    #[serde(default)]
    pub(crate) drop_in: bool,
}

impl Default for Player {
    fn default() -> Self {
        let (id, steering, fov_slack) = (ActorId::NONE, Steering::default(), 0.2_f64.to_degrees());
        Self {
            id,
            steering,
            pilot: Pilot::new(0.0),
            fov: 60.0,
            fov_slack,
            show_cone: false,
            drop_in: false,
        }
    }
}

impl Player {
    /// The most degrees from its facing at which something is still in view.
    pub fn half_angle(&self) -> f64 {
        f64::from(self.fov) / 2.0 + self.fov_slack
    }

    /// The directions that it sees.
    pub fn cone(&self) -> Cone {
        Cone::new(self.pilot.facing, self.half_angle())
    }

    /// Takes each of the player's own keys that `spec` gives.
    pub(crate) fn configure(&mut self, spec: &ActorSpec, check: &mut Checker) {
        take_given!(self, spec; fov, fov_slack, show_cone, drop_in);
        take_given!(self.steering, spec; control, speed, turn_speed, jump_height, acceleration, coyote_ms, jump_buffer_ms);
        take_given!(self.steering, spec; air_jumps, wall_slide, wall_jump, climb_speed, corner_correction);
        if let Some(facing) = spec.facing.filter(|facing| check.range("facing", *facing, FACING)) {
            self.pilot = Pilot::new(facing);
        }
        self.check(check);
    }

    pub(crate) fn check(&self, check: &mut Checker) {
        let steering = &self.steering;
        check.range("facing", self.pilot.facing, FACING);
        check.range("fov", self.fov, 0.0..=360.0);
        check.range("fov_slack", self.fov_slack, 0.0..=360.0);
        check.range("speed", steering.speed, 0.0..=limits::SPEED);
        check.range("turn_speed", steering.turn_speed, 0.0..=36_000.0);
        check.range("jump_height", steering.jump_height, 0.0..=limits::WORLD_SIDE);
        check.range("acceleration", steering.acceleration.unwrap_or(1.0), 0.001..=1e9);
        check.range("coyote_ms", steering.coyote_ms, limits::MILLISECONDS);
        check.range("jump_buffer_ms", steering.jump_buffer_ms, limits::MILLISECONDS);
        check.range("wall_slide", steering.wall_slide.unwrap_or(0.0), 0.0..=limits::SPEED);
        check.range("wall_jump", steering.wall_jump.unwrap_or(0.0), 0.0..=limits::SPEED);
        check.range("climb_speed", steering.climb_speed, 0.0..=limits::SPEED);
        check.range("corner_correction", steering.corner_correction, 0..=64);
    }
}

const FACING: std::ops::RangeInclusive<f32> = -1e9..=1e9;
