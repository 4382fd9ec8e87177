//! A platformer's jump, with the small mercies that make it feel fair.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::pilot::Ride;
use crate::base::{TICK, Terrain, button, ticks_in};

/// What is left of the upward speed when the button is let go early.
const CUT: f32 = 0.45;
/// A wall this many pixels away can still be jumped off...
const WALL_REACH: f32 = 2.0;
/// ...and one this near is slid down.
const WALL_TOUCH: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Jump {
    /// For how many more ticks the ground still counts as underfoot.
    footing: u32,
    /// For how many more ticks a press still waits for the ground.
    wish: u32,
    /// Whether it is going up from a jump that letting go would cut short.
    pub(super) rising: bool,
}

/// What the buttons do to a platformer off the ladders.
pub(super) enum Leap {
    /// It jumps, at this velocity across and down.
    Off(Vec2),
    /// It goes on, at this speed downward.
    On(f32),
}

impl Jump {
    /// Reads the buttons for the coming tick. `used` counts the jumps in the air.
    pub(super) fn update<T: Terrain>(
        &mut self,
        ride: &mut Ride<T>,
        is_climbing: bool,
        used: &mut u32,
    ) -> Leap {
        let Ride { steering, slot, controls, surroundings, .. } = *ride;
        let renew = |left: u32, now: bool, milliseconds| {
            if now { ticks_in(milliseconds).saturating_add(1) } else { left.saturating_sub(1) }
        };
        let has_footing = ride.bodies.has_footing(slot, surroundings);
        self.footing = renew(self.footing, has_footing || is_climbing, steering.coyote_ms);
        self.wish = renew(self.wish, controls.pressed(button::JUMP), steering.jump_buffer_ms);
        *used = if has_footing || is_climbing { 0 } else { *used };
        if let Some(kick) = (self.wish > 0).then(|| self.take_off(ride, used)).flatten() {
            *self = Self::default();
            if has_footing
                && controls.held(button::DOWN)
                && ride.bodies.stands_on_one_way(slot, surroundings)
            {
                ride.bodies.drop_through(slot);
                return Leap::On(ride.bodies.velocity(slot).y);
            }
            let launch = launch_speed(steering.jump_height, ride.gravity());
            let (launch, speed) =
                (launch + ride.bodies.lift_speed(slot), ride.bodies.velocity(slot).y);
            // A jump never slows a body that something has thrown up faster.
            self.rising = -launch < speed;
            return Leap::Off(vec2(kick, speed.min(-launch)));
        }
        let speed = ride.bodies.velocity(slot).y;
        self.rising &= speed < 0.0;
        if self.rising && !controls.held(button::JUMP) {
            self.rising = false;
            return Leap::On(speed * CUT);
        }
        Leap::On(speed)
    }

    /// If there is anything to jump from, how fast that throws the body across.
    fn take_off<T: Terrain>(&self, ride: &Ride<T>, used: &mut u32) -> Option<f32> {
        if self.footing > 0 {
            return Some(0.0);
        }
        if let Some(kick) = ride.steering.wall_jump {
            let [left, right] = [-1.0, 1.0].map(|side| ride.has_wall(side * WALL_REACH));
            if left || right {
                return Some(kick * (f32::from(left) - f32::from(right)));
            }
        }
        (*used < ride.steering.air_jumps).then(|| *used += 1).map(|()| 0.0)
    }
}

impl<T: Terrain> Ride<'_, T> {
    /// The speed downward of a body that would fall at `speed`, if a wall slows it.
    pub(super) fn slide(&self, speed: f32) -> Option<f32> {
        let way = self.controls.direction().x;
        let is_too_fast = |most: &f32| speed + self.fall() > *most;
        let most = self.steering.wall_slide.filter(is_too_fast)?;
        (way != 0.0 && !self.bodies.on_ground(self.slot) && self.has_wall(way * WALL_TOUCH))
            .then_some(most)
    }

    /// Moves a rising body aside, if by little enough it then clears what its head would hit.
    pub(super) fn round_corner(&mut self, velocity: Vec2) {
        let rise = velocity.y * TICK;
        let is_clear = |by: f32| self.bodies.is_clear(self.slot, vec2(by, rise), self.surroundings);
        if self.steering.corner_correction == 0 || rise >= 0.0 || is_clear(0.0) {
            return;
        }
        let shifts = (1..=self.steering.corner_correction).flat_map(|by| [by as f32, -(by as f32)]);
        if let Some(by) = shifts.filter(|by| by * velocity.x >= 0.0).find(|by| is_clear(*by)) {
            self.bodies.set_position(self.slot, self.bodies.position(self.slot) + vec2(by, 0.0));
        }
    }

    fn has_wall(&self, across: f32) -> bool {
        !self.bodies.is_clear(self.slot, vec2(across, 0.0), self.surroundings)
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
