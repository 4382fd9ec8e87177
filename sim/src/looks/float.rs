//! Words and numbers that rise from a place and fade.

use serde::{Deserialize, Serialize};

use super::progress;
use crate::{
    base::{Checker, Color, PicturePoint, limits},
    language::Words,
    text::{Anchor, FontId, TextStyle},
};

/// How floating words look and move.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// let critical = FloatStyle { color: Color::YELLOW, scale: 2.0, ..FloatStyle::default() };
/// world.float_with(120.to_string(), vec2(40.0, 40.0), &critical);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FloatStyle {
    /// The ink's colour; by default white.
    pub color: Color,
    /// The colour of a border around the ink; by default black.
    pub outline: Option<Color>,
    /// The font; the default one if `None`.
    pub font: Option<FontId>,
    /// How many times the font's own size they are drawn.
    pub scale: f32,
    /// How far they rise, in pixels; by default 20.
    pub rise: f32,
    /// For how many milliseconds they show; by default 700.
    pub ms: f32,
}

impl Default for FloatStyle {
    fn default() -> Self {
        let (color, outline) = (Color::WHITE, Some(Color::BLACK));
        Self { color, outline, font: None, scale: 1.0, rise: 20.0, ms: 700.0 }
    }
}

impl FloatStyle {
    pub(crate) fn check(&self, check: &mut Checker) {
        check.range("scale", self.scale, limits::TEXT_SCALE);
        check.range("rise", self.rise, limits::COORDINATE);
        check.range("ms", self.ms, limits::MILLISECONDS);
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Float {
    pub began: f64,
    pub origin: PicturePoint,
    pub words: Words,
    pub style: FloatStyle,
}

impl Float {
    pub fn progress(&self, time: f64) -> Option<f32> {
        progress(self.began, self.style.ms, time)
    }

    /// Where it is at a time, and how it looks. It slows as it rises, and fades in its last third.
    pub fn pose(&self, time: f64) -> Option<(PicturePoint, TextStyle)> {
        let (style, left) = (&self.style, 1.0 - self.progress(time)?);
        let (height, opacity) = (style.rise * (1.0 - left * left * left), (3.0 * left).min(1.0));
        let text = TextStyle {
            font: style.font.clone(),
            scale: style.scale.min(*limits::TEXT_SCALE.end()).max(*limits::TEXT_SCALE.start()),
            color: style.color.faded(opacity),
            // The border lies under the ink too, and would show through it.
            outline: style.outline.map(|color| color.faded(opacity * opacity)),
            anchor: Anchor::Bottom,
            ..TextStyle::default()
        };
        Some((PicturePoint(self.origin.0.with_y(self.origin.0.y - height)), text))
    }
}
