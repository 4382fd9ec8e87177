//! Whole pictures behind or in front of the world, which may repeat and scroll at their own pace.

use std::sync::Arc;

use glam::{BVec2, Vec2, vec2};
use serde::Deserialize;

use super::LayerStyle;
use crate::{
    base::{Checker, Color, Name, PicturePoint, Rect, Snapshot, Sprite, limits},
    camera::Lens,
};

/// Notes the first factor that is out of range.
pub(super) fn check_parallax(check: &mut Checker, parallax: [f32; 2]) {
    parallax.into_iter().all(|factor| check.range("parallax", factor, limits::PARALLAX));
}

/// A picture behind or in front of the world.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BackdropSpec {
    /// The name of its sprite.
    pub sprite: Name,
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// How fast it scrolls on each axis: 0 is fixed to the view, and 1 to the world.
    pub parallax: [f32; 2],
    /// Whether it repeats to the left and right.
    pub repeat_x: bool,
    /// Whether it repeats up and down.
    pub repeat_y: bool,
    /// Tints it.
    pub color: Color,
    /// It goes over the map and the actors of a lower priority. By default it is behind all.
    pub priority: Option<i32>,
}

impl Default for BackdropSpec {
    fn default() -> Self {
        Self {
            sprite: Name::default(),
            x: 0.0,
            y: 0.0,
            parallax: [1.0; 2],
            repeat_x: false,
            repeat_y: false,
            color: Color::WHITE,
            priority: None,
        }
    }
}

impl BackdropSpec {
    /// The backdrop, or `None` after noting what is wrong.
    pub fn build(
        &self,
        check: &mut Checker,
        sprite: &mut dyn FnMut(&str) -> Result<Arc<Sprite>, String>,
    ) -> Option<Backdrop> {
        check.range("x", self.x, limits::COORDINATE);
        check.range("y", self.y, limits::COORDINATE);
        check_parallax(check, self.parallax);
        Some(Backdrop {
            corner: vec2(self.x, self.y),
            parallax: self.parallax.into(),
            repeat: BVec2::new(self.repeat_x, self.repeat_y),
            tint: self.color,
            priority: self.priority.unwrap_or(LayerStyle::GROUND),
            ..Backdrop::new(check.ok("sprite", sprite(&self.sprite))?)
        })
    }
}

/// A picture behind or in front of the world, ready to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// What is drawn.
    pub sprite: Arc<Sprite>,
    /// Its top left in the picture.
    pub corner: Vec2,
    /// How many times its size it is drawn.
    pub scale: Vec2,
    /// How fast it scrolls, where 1 is with the camera.
    pub parallax: Vec2,
    /// The axes along which it repeats.
    pub repeat: BVec2,
    /// Multiplies it.
    pub tint: Color,
    /// It goes over actors of a lower priority.
    pub priority: i32,
}

impl Backdrop {
    /// How often it is repeated along an axis in one frame, at most.
    const MOST_COPIES: f32 = 1024.0;

    /// A sprite at (0, 0) of the picture, behind everything.
    pub fn new(sprite: Arc<Sprite>) -> Self {
        Self {
            sprite,
            corner: Vec2::ZERO,
            scale: Vec2::ONE,
            parallax: Vec2::ONE,
            repeat: BVec2::FALSE,
            tint: Color::WHITE,
            priority: LayerStyle::GROUND,
        }
    }

    /// Draws it as it is at a tick. `origin` is as for [`Lens::parallax`].
    pub fn draw(
        &self,
        snapshot: &mut Snapshot,
        lens: &Lens,
        origin: Option<PicturePoint>,
        tick: u64,
    ) {
        let (lens, frame) = (lens.parallax(self.parallax, origin), self.sprite.frame(tick));
        let (seen, natural) = (lens.visible(), frame.source.size() * self.scale);
        // A picture of a few pixels is stretched rather than drawn millions of times.
        let stretched = natural.max((seen.size() / Self::MOST_COPIES).ceil());
        let size = Vec2::select(self.repeat, stretched, natural);
        let first =
            Vec2::select(self.repeat, ((seen.min - self.corner) / size).floor(), Vec2::ZERO);
        let end = Vec2::select(self.repeat, ((seen.max - self.corner) / size).ceil(), Vec2::ONE);
        let copies = (end - first).as_uvec2();
        for (column, row) in (0..copies.y).flat_map(|row| (0..copies.x).map(move |c| (c, row))) {
            let corner = self.corner + (first + vec2(column as f32, row as f32)) * size;
            snapshot.quad(lens.scenery(Rect::new(corner, size)).corners(), Some(frame), self.tint);
        }
    }
}
