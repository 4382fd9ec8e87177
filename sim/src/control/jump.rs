//! A platformer's jump, with the small mercies that make it feel fair.

use serde::{Deserialize, Serialize};

use super::steering::Steering;
use crate::{
    base::{Controls, TICK, Terrain, button, ticks_in},
    physics::{Bodies, Surroundings},
};

/// What is left of the upward speed when the button is let go early.
const CUT: f32 = 0.45;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Jump {
    /// For how many more ticks the ground still counts as underfoot.
    footing: u32,
    /// For how many more ticks a press still waits for the ground.
    wish: u32,
    /// Whether it is going up from a jump that letting go would cut short.
    rising: bool,
}

impl Jump {
    /// Reads the buttons, and returns the body's vertical speed for the coming tick.
    pub fn update<T: Terrain>(
        &mut self,
        steering: &Steering,
        slot: u32,
        controls: &Controls,
        bodies: &mut Bodies,
        surroundings: &Surroundings<T>,
    ) -> f32 {
        let renew = |left: u32, now: bool, milliseconds| {
            if now { ticks_in(milliseconds).saturating_add(1) } else { left.saturating_sub(1) }
        };
        let has_footing = bodies.has_footing(slot, surroundings);
        self.footing = renew(self.footing, has_footing, steering.coyote_ms);
        self.wish = renew(self.wish, controls.pressed(button::JUMP), steering.jump_buffer_ms);
        let speed = bodies.velocity(slot).y;
        if self.footing > 0 && self.wish > 0 {
            *self = Self::default();
            if has_footing
                && controls.held(button::DOWN)
                && bodies.stands_on_one_way(slot, surroundings)
            {
                bodies.drop_through(slot);
                return bodies.velocity(slot).y;
            }
            let gravity = surroundings.gravity * bodies.get(slot).gravity_scale;
            let launch = launch_speed(steering.jump_height, gravity) + bodies.lift_speed(slot);
            // A jump never slows a body that something has thrown up faster.
            self.rising = -launch < speed;
            return speed.min(-launch);
        }
        self.rising &= speed < 0.0;
        if self.rising && !controls.held(button::JUMP) {
            self.rising = false;
            return speed * CUT;
        }
        speed
    }
}

/// The speed at which the highest tick of a jump is exactly `height` up.
fn launch_speed(height: f32, gravity: f32) -> f32 {
    if height <= 0.0 || gravity <= 0.0 {
        return 0.0;
    }
    let time = ((2.0 * height / gravity).sqrt() / TICK).round().max(1.0) * TICK;
    height / time + gravity * time / 2.0
}
