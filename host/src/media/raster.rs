//! Draws a snapshot on the CPU, by the rules that a graphics card follows.

use std::convert::Infallible;

use cuelight_sim::base::{
    Color, Draw, Glyph, Picture, PixelRect, Quad, Rect, Snapshot, Vec2, vec2,
};

use super::glyphs::{Glyphs, Stamp};

/// Corners are rounded to this many steps in a pixel, as graphics cards do.
const SUBPIXELS: i64 = 256;

/// The texture coordinates, in texels, that stand for a part of a picture.
///
/// They lie a hair inside it, so that rounding never reaches a neighbour in the sheet, and
/// unevenly, so that a pixel centred on the line between two texels gets the same one everywhere.
#[inline]
pub fn texel_bounds(source: PixelRect) -> Rect {
    let corner = vec2(source.x as f32, source.y as f32);
    Rect { min: corner + 0.0019, max: corner + source.size() - 0.0047 }
}

/// Turns snapshots into pictures with no window. Keep one for many frames: it keeps glyphs.
#[derive(Default)]
pub struct Rasteriser {
    glyphs: Glyphs,
}

impl Rasteriser {
    /// The view at its logical size.
    pub fn draw(&mut self, snapshot: &Snapshot) -> Picture {
        let (width, height) = (snapshot.width, snapshot.height);
        let [red, green, blue, _] = snapshot.clear.0;
        let pixels = vec![[red, green, blue, 255]; width as usize * height as usize];
        let mut canvas = Canvas { width: width.into(), height: height.into(), pixels };
        for (index, draw) in snapshot.draws.iter().enumerate() {
            match draw {
                Draw::Quad(quad) => canvas.quad(quad, snapshot),
                Draw::Glyph(glyph) => {
                    let no_frontend = |_: &_, _: &_| Ok::<_, Infallible>(Vec::new());
                    let Ok(stamp) = self.glyphs.stamp(no_frontend, snapshot, index, glyph);
                    canvas.glyph(glyph, &stamp);
                }
            }
        }
        Picture::new(width, height, canvas.pixels.into_flattened())
    }
}

struct Canvas {
    width: i64,
    height: i64,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    fn blend(&mut self, x: i64, y: i64, color: Color) {
        let under = &mut self.pixels[(y * self.width + x) as usize];
        let alpha = u32::from(color.alpha());
        for (under, over) in under[..3].iter_mut().zip(color.0) {
            let sum = u32::from(over) * alpha + u32::from(*under) * (255 - alpha);
            *under = ((sum + 127) / 255) as u8;
        }
    }

    fn glyph(&mut self, glyph: &Glyph, Stamp { offset, picture }: &Stamp) {
        let [left, top] = [0, 1].map(|axis| i64::from(glyph.pen[axis]) + offset[axis] as i64);
        for y in top.max(0)..self.height.min(top + i64::from(picture.height())) {
            for x in left.max(0)..self.width.min(left + i64::from(picture.width())) {
                let ink = picture.pixel((x - left) as u32, (y - top) as u32);
                self.blend(x, y, glyph.color.tinted(ink));
            }
        }
    }

    fn quad(&mut self, quad: &Quad, snapshot: &Snapshot) {
        let texels = texel_bounds(quad.texture.map_or_else(Default::default, |it| it.source));
        let picture = quad.texture.map(|texture| &snapshot.pictures[texture.picture as usize]);
        let shade = |texel: Vec2| match picture {
            Some(picture) => {
                let texel = texel.max(texels.min).min(texels.max);
                picture.pixel(texel.x as u32, texel.y as u32).tinted(quad.color)
            }
            None => quad.color,
        };
        for triangle in [[0, 1, 2], [0, 2, 3]] {
            let corners = triangle.map(|corner| (quad.corners[corner], texels.corners()[corner]));
            self.triangle(corners, shade);
        }
    }

    /// Fills the pixels whose centres are inside, or on a top or left edge.
    fn triangle(&mut self, corners: [(Vec2, Vec2); 3], shade: impl Fn(Vec2) -> Color) {
        // The clamp keeps the products below within 64 bits.
        let fixed = |along: f32| (along.clamp(-2e6, 2e6) * SUBPIXELS as f32).round() as i64;
        let [a, mut b, mut c] = corners.map(|(place, texel)| (place.to_array().map(fixed), texel));
        let side = |from: [i64; 2], to: [i64; 2], [x, y]: [i64; 2]| {
            (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
        };
        if side(a.0, b.0, c.0) < 0 {
            (b, c) = (c, b);
        }
        let area = side(a.0, b.0, c.0);
        let edges = [(b.0, c.0), (c.0, a.0), (a.0, b.0)];
        let least = edges.map(|(from, to)| i64::from((to[1], from[0]) >= (from[1], to[0])));
        let span = |axis: usize, end: i64| {
            let [low, high] = [i64::min, i64::max]
                .map(|pick| pick(a.0[axis], pick(b.0[axis], c.0[axis])).div_euclid(SUBPIXELS));
            low.max(0)..(high + 1).min(end)
        };
        for y in span(1, self.height) {
            for x in span(0, self.width) {
                let centre = [x, y].map(|along| along * SUBPIXELS + SUBPIXELS / 2);
                let weights = edges.map(|(from, to)| side(from, to, centre));
                if (0..3).all(|edge| weights[edge] >= least[edge]) {
                    let share = |corner: usize| weights[corner] as f32 / area as f32;
                    self.blend(x, y, shade(a.1 + (b.1 - a.1) * share(1) + (c.1 - a.1) * share(2)));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use cuelight_sim::base::{Flip, Frame};

    use super::*;

    fn reds(draw: impl FnOnce(&mut Snapshot)) -> Vec<u8> {
        let mut snapshot = Snapshot::default();
        snapshot.reset(4, 3, Color::BLACK);
        draw(&mut snapshot);
        Rasteriser::default().draw(&snapshot).pixels().iter().step_by(4).copied().collect()
    }

    #[test]
    fn a_see_through_box_blends_each_pixel_once() {
        let place = Rect::new(vec2(0.5, 0.5), vec2(2.0, 2.0));
        let drawn = reds(|snapshot| snapshot.fill(place, Color([200, 0, 0, 128])));
        assert_eq!(drawn, [100, 100, 0, 0, 100, 100, 0, 0, 0, 0, 0, 0]);
    }

    #[test]
    fn a_part_of_a_sheet_is_scaled_flipped_and_cut_to_the_view() {
        let picture = Picture::from_fn(4, 1, |x, _| Color([10 + x as u8, 0, 0, 255]));
        let source = PixelRect { x: 1, y: 0, width: 2, height: 1 };
        let frame = Frame { picture: Arc::new(picture), source };
        let place = Rect::new(vec2(1.0, -5.0), vec2(4.0, 6.0));
        let corners = Flip { x: true, ..Flip::default() }.corners(place);
        let drawn = reds(|snapshot| snapshot.quad(corners, Some(&frame), Color::WHITE));
        assert_eq!(drawn, [0, 12, 12, 11, 0, 0, 0, 0, 0, 0, 0, 0]);
    }
}
