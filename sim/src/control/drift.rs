//! The speed that a steered player has been given from outside, on top of its walking.

use glam::{BVec2, Vec2};
use serde::{Deserialize, Serialize};

/// It dies away in this many ticks, however strong it is.
const TICKS: u8 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Drift {
    /// The part of the body's velocity that is not its walking.
    pub velocity: Vec2,
    ticks_left: u8,
    /// The axes on which game code has said what the whole velocity is to be in the coming tick.
    is_set: [bool; 2],
}

impl Drift {
    pub fn add(&mut self, velocity: Vec2) {
        if velocity != Vec2::ZERO {
            (self.velocity, self.ticks_left) = (self.velocity + velocity, TICKS);
        }
    }

    pub fn set_on(&mut self, axes: BVec2) {
        self.is_set = (BVec2::from(self.is_set) | axes).into();
    }

    /// The velocity for the coming tick, of a body that has `own` and would walk at `walk`.
    pub fn over(&mut self, walk: Vec2, own: Vec2) -> Vec2 {
        let is_set = BVec2::from(std::mem::take(&mut self.is_set));
        if is_set.any() {
            // Only what goes beyond the walking lingers, so that to stop a walker throws it nowhere.
            self.velocity = Vec2::select(is_set, part_of(own, own - walk), self.velocity);
            self.ticks_left = TICKS;
        }
        Vec2::select(is_set, own, walk + self.velocity)
    }

    /// Ends a tick in which collisions took `lost` from the body, and gives how much has died away.
    pub fn fade(&mut self, lost: Vec2) -> Vec2 {
        let kept = self.velocity - part_of(self.velocity, lost);
        let left = self.ticks_left.saturating_sub(1);
        let share = f32::from(left) / f32::from(self.ticks_left.max(1));
        self.velocity = kept * share * share + 0.0;
        self.ticks_left = if self.velocity == Vec2::ZERO { 0 } else { left };
        kept - self.velocity
    }
}

/// On each axis, the value nearest to `wanted` from zero to `whole`.
fn part_of(whole: Vec2, wanted: Vec2) -> Vec2 {
    wanted.max(whole.min(Vec2::ZERO)).min(whole.max(Vec2::ZERO))
}
