//! Circles, thick lines, polygons and turned sprites for game code.

use super::{
    Canvas,
    rows::{self, Stretch},
};
use crate::{
    base::{Color, Flip, Rect, Vec2},
    interact::direction_of,
    text::Anchor,
};

/// How [`Canvas::sprite_with`] draws a sprite.
///
/// ```
/// # use cuelight::prelude::*;
/// fn draw_sword(canvas: &mut Canvas, hand: Vec2, degrees: f32) {
///     let swung = SpriteStyle { rotation: degrees, pivot: vec2(-6.0, 0.0), ..SpriteStyle::default() };
///     canvas.sprite_with("key", hand, &swung);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteStyle {
    /// Multiplies its colours.
    pub tint: Color,
    /// How many times its own width and height it is drawn.
    pub scale: Vec2,
    /// Turns it, in degrees clockwise.
    pub rotation: f32,
    /// The point of it that is put at the position, and that it turns and scales about, in its own
    /// pixels from its middle.
    pub pivot: Vec2,
    /// Mirrors it left for right.
    pub flip_x: bool,
    /// Mirrors it top for bottom.
    pub flip_y: bool,
    /// For how many ticks its animation has played; by default the world's clock.
    pub ticks: Option<u64>,
    /// A colour that covers it, as far as that is opaque.
    pub flash: Color,
}

impl Default for SpriteStyle {
    fn default() -> Self {
        Self {
            tint: Color::WHITE,
            scale: Vec2::ONE,
            rotation: 0.0,
            pivot: Vec2::ZERO,
            flip_x: false,
            flip_y: false,
            ticks: None,
            flash: Color::CLEAR,
        }
    }
}

impl Canvas<'_> {
    /// Draws a sprite around a point, scaled, turned or mirrored.
    pub fn sprite_with(&mut self, name: &str, position: Vec2, style: &SpriteStyle) {
        let Some(sprite) = self.sprite_named(name) else { return };
        let frame = sprite.frame(style.ticks.unwrap_or(self.world.clock()));
        let place = Anchor::Center.place(position - style.pivot, frame.source.size());
        let (pivot, turn) = (place.centre() + style.pivot, direction_of(style.rotation));
        let corners = Flip { x: style.flip_x, y: style.flip_y, diagonal: false }.corners(place);
        let corners = corners.map(|corner| pivot + turn.rotate((corner - pivot) * style.scale));
        let first = self.out.draws.len();
        if corners.iter().all(|corner| corner.is_finite()) {
            self.out.quad(corners, Some(frame), style.tint);
            self.out.cover_since(first, style.flash);
        }
    }

    /// Draws a line of a width, with square ends.
    pub fn thick_line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.polygon(&[from - side, to - side, to + side, from + side], color);
    }

    /// Fills a circle.
    pub fn circle(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.ring(centre, radius, radius, color);
    }

    /// Draws a border of a width just inside a circle.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, color: Color) {
        let hole = (radius - width).max(0.0);
        let bounds = Rect::centred(centre, Vec2::splat(2.0 * radius));
        self.fill_rows(bounds, color, &mut |y, row| {
            let half = |radius: f32| (radius * radius - (y - centre.y) * (y - centre.y)).sqrt();
            let ([outer, inner], x) = ([radius, hole].map(half), centre.x);
            match inner > 0.0 {
                true => row.extend([[x - outer, x - inner], [x + inner, x + outer]]),
                false => row.extend((outer > 0.0).then_some([x - outer, x + outer])),
            }
        });
    }

    /// Fills a polygon of any shape. Where it crosses itself, what is enclosed twice stays empty.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) {
        let bounds = points.iter().map(|point| Rect::new(*point, Vec2::ZERO));
        let Some(bounds) = bounds.reduce(|all, one| all.union(&one)) else { return };
        let mut crossings = Vec::new();
        self.fill_rows(bounds, color, &mut |y, row| {
            let sides = points.iter().zip(points.iter().cycle().skip(1));
            let crossed = sides.filter(|(from, to)| (from.y <= y) != (to.y <= y));
            crossings.clear();
            crossings.extend(crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)));
            crossings.sort_unstable_by(f32::total_cmp);
            row.extend(crossings.as_chunks().0);
        });
    }

    fn fill_rows(
        &mut self,
        bounds: Rect,
        color: Color,
        cross: &mut dyn FnMut(f32, &mut Vec<Stretch>),
    ) {
        if let Some(seen) = bounds.intersection(&self.view()) {
            rows::each_box(seen, cross, &mut |place| self.out.fill(place, color));
        }
    }
}
