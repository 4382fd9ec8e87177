//! The light that falls on the world.

use super::{Canvas, shadows};
use crate::{
    base::{Blend, Color, Glow, Rect, Vec2, limits, vec2},
    looks::Light,
};

impl Canvas<'_> {
    /// Adds a light at a point of the ground plane, for this frame. It counts only in `Game::draw`.
    pub fn light(&mut self, ground: Vec2, light: &Light) {
        if self.world.is_sound(|check| light.check(check)) {
            self.add_light(ground, light, None);
        }
    }

    fn add_light(&mut self, ground: Vec2, light: &Light, own: Option<u32>) {
        let (world, lighting) = (self.world, &self.out.lighting);
        if lighting.ambient == Color::WHITE
            || lighting.covers.is_some()
            || lighting.glows.len() >= limits::DRAWS
        {
            return;
        }
        // A circle on the ground is an upright ellipse in the picture.
        let [right, down] = [Vec2::X, Vec2::Y].map(|axis| world.seen_as(axis));
        let stretch = vec2(vec2(right.x, down.x).length(), vec2(right.y, down.y).length());
        let radii = (stretch * light.radius * self.lens.zoom()).round();
        let place = Rect::centred(self.to_view(ground), 2.0 * radii);
        let Some(seen) = place.intersection(&self.view()) else { return };
        let mut parts = vec![];
        match light.shadows {
            true => shadows::add_lit(self, (ground, light.radius), own, seen, &mut parts),
            false => parts.push(seen),
        }
        let color = light.color_at(self.time, own.map_or(u64::MAX, u64::from));
        self.out.lighting.glows.extend(parts.into_iter().map(|part| Glow { place, part, color }));
    }
}

/// Multiplies all that has been drawn by the ambient light and the lights.
pub(super) fn draw(canvas: &mut Canvas) {
    let actors = &canvas.world.state.actors;
    if canvas.out.lighting.ambient == Color::WHITE {
        return;
    }
    for (actor, traits) in actors.lights_near(canvas.ground_in_view(Vec2::ZERO)) {
        let ground = actors.bodies.drawn_position(actor.slot(), canvas.blend);
        traits.light.inspect(|light| canvas.add_light(ground, light, Some(actor.slot())));
    }
    let (first, out) = (canvas.out.draws.len(), &mut *canvas.out);
    if out.lighting.glows.is_empty() {
        let ambient = std::mem::replace(&mut out.lighting.ambient, Color::WHITE);
        out.fill(out.view(), ambient);
        out.blend_since(first, Blend::Multiply);
    } else {
        out.lighting.covers = Some(first);
    }
}
