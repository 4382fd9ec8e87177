//! An analogue control, as whole numbers that every machine reads alike.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::button;

/// The steps from the middle to the end. A thousandth is exact in a scenario's text.
const STEPS: i16 = 1000;

/// The tilt of a stick after any dead zone: each axis from -1 to 1, in thousandths.
///
/// ```
/// # use cuelight::prelude::*;
/// assert_eq!(Stick::from(vec2(0.25, -3.0)).get(), vec2(0.25, -1.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stick([i16; 2]);

impl Stick {
    /// Its tilt, where right and down are positive.
    pub fn get(self) -> Vec2 {
        vec2(self.0[0].into(), self.0[1].into()) / f32::from(STEPS)
    }

    /// Whether it is in the middle.
    pub fn is_zero(self) -> bool {
        self.0 == [0; 2]
    }

    /// The direction buttons that it holds: those that it is more than half way to.
    pub(super) fn directions(self) -> impl Iterator<Item = &'static str> {
        let ways = [[button::LEFT, button::RIGHT], [button::UP, button::DOWN]];
        let held = self
            .0
            .into_iter()
            .zip(ways)
            .filter(|(tilt, _)| !(-STEPS / 2..=STEPS / 2).contains(tilt));
        held.map(|(tilt, ways)| ways[usize::from(tilt > 0)])
    }
}

impl From<Vec2> for Stick {
    fn from(tilt: Vec2) -> Self {
        Self(tilt.to_array().map(|part| (part.clamp(-1.0, 1.0) * f32::from(STEPS)).round() as i16))
    }
}
