use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::base::{Random, limits, ticks_in};

/// A jolt that dies away evenly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Shake {
    pixels: f32,
    ticks: u32,
    ticks_left: u32,
}

impl Shake {
    /// Starts a shake, unless a stronger one is under way.
    pub fn start(&mut self, pixels: f32, milliseconds: f32) {
        let ticks = ticks_in(milliseconds).max(u32::from(milliseconds > 0.0));
        if pixels > 0.0 && ticks > 0 && pixels >= self.strength() {
            *self = Self { pixels: pixels.min(limits::VIEW_SIDE as f32), ticks, ticks_left: ticks };
        }
    }

    pub fn advance(&mut self) {
        match self.ticks_left {
            0 | 1 => *self = Self::default(),
            _ => self.ticks_left -= 1,
        }
    }

    fn strength(&self) -> f32 {
        self.pixels * self.ticks_left as f32 / self.ticks.max(self.ticks_left).max(1) as f32
    }

    /// This tick's jolt in whole view pixels. It takes nothing from the game's random stream.
    pub fn offset(&self) -> DVec2 {
        if self.ticks_left == 0 {
            return DVec2::ZERO;
        }
        let mut random = Random::new(self.ticks_left.into());
        // Never near zero, and from side to side, so that every tick of it is felt.
        let mut jolt = |forward: bool| {
            let size = f64::from(self.strength() * random.range(0.5..1.0)).round();
            if forward { size } else { -size }
        };
        dvec2(jolt(self.ticks_left & 1 == 0), jolt(self.ticks_left.wrapping_add(1) & 2 == 0))
    }
}
