use serde::{Deserialize, Serialize};

use crate::base::{Checker, Color, limits, mix};

/// The ticks between two of the heights that a flame wavers through.
const FLICKER_TICKS: f64 = 5.0;

/// A round light. It shows only where the level has an `ambient` darker than white.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "ambient: '#101020'");
/// # let world = game.world_mut();
/// let torch = Light { flicker: 0.2, shadows: true, ..Light::new(90.0, Color::rgb(0xffc080)) };
/// world.edit_traits(world.player(), |traits| traits.light = Some(torch));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    /// How far it reaches, in pixels.
    pub radius: f32,
    /// Its colour at the centre.
    pub color: Color,
    /// Whether walls cast shadows from it.
    pub shadows: bool,
    /// How much of its brightness wavers like a flame, from 0 to 1.
    pub flicker: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self::new(64.0, Color::WHITE)
    }
}

impl Light {
    /// A steady light that casts no shadows.
    pub const fn new(radius: f32, color: Color) -> Self {
        Self { radius, color, shadows: false, flicker: 0.0 }
    }

    pub(crate) fn check(&self, check: &mut Checker) {
        check.range("radius", self.radius, 0.0..=limits::WORLD_SIDE);
        check.range("flicker", self.flicker, 0.0..=1.0);
    }

    /// Its colour at a time. Lights of different seeds waver apart.
    pub(crate) fn color_at(&self, time: f64, seed: u64) -> Color {
        if self.flicker == 0.0 {
            return self.color;
        }
        let beat = time / FLICKER_TICKS;
        let dip = |later| f32::from(mix([seed, (beat as u64).wrapping_add(later)]) as u8) / 255.0;
        let dip = dip(0) + (dip(1) - dip(0)) * beat.fract() as f32;
        self.color.faded(1.0 - self.flicker * dip)
    }
}
