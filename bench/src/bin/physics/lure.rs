//! The steering of a horde, which is the same for every engine.

use cuelight::prelude::{Deserialize, Serialize, TICK, Vec2};

/// In pixels a second.
const SPEED: f32 = 60.0;

/// A point that goes round the middle of the area, a little faster than what follows it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Lure {
    centre: Vec2,
    arm: Vec2,
}

impl Lure {
    pub fn within(area: Vec2) -> Self {
        Self { centre: area / 2.0, arm: Vec2::X * area.x / 8.0 }
    }

    /// Moves on by a tick, and gives the velocity for a body at any place.
    pub fn advance(&mut self) -> impl Fn(Vec2) -> Vec2 + use<> {
        self.arm = Vec2::from_angle(1.5 * SPEED * TICK / self.arm.length()).rotate(self.arm);
        let point = self.centre + self.arm;
        move |position| (point - position).normalize_or_zero() * SPEED
    }
}
