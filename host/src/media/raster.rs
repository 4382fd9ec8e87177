//! Draws a snapshot on the CPU.

use std::convert::Infallible;

use cuelight_sim::internal::base::{Draw, Glyph, Picture, PixelRect, Quad, Rect, Snapshot, vec2};

use super::{
    Canvas,
    glyphs::{Glyphs, Stamp},
};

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
        let mut canvas = Canvas::new([width, height], snapshot.clear);
        for (index, draw) in snapshot.draws.iter().enumerate() {
            match draw {
                Draw::Quad(quad) => draw_quad(&mut canvas, quad, snapshot),
                Draw::Glyph(glyph) => {
                    let no_frontend = |_: &_, _: &_| Ok::<_, Infallible>(Vec::new());
                    let Ok(stamp) = self.glyphs.stamp(no_frontend, snapshot, index, glyph);
                    draw_glyph(&mut canvas, glyph, &stamp);
                }
            }
        }
        Picture::new(width, height, canvas.pixels.into_flattened())
    }
}

fn draw_glyph(canvas: &mut Canvas, glyph: &Glyph, Stamp { offset, picture }: &Stamp) {
    let [left, top] = [0, 1].map(|axis| i64::from(glyph.pen[axis]) + offset[axis] as i64);
    let [width, height] = canvas.size.map(i64::from);
    for y in top.max(0)..height.min(top + i64::from(picture.height())) {
        for x in left.max(0)..width.min(left + i64::from(picture.width())) {
            let ink = picture.pixel((x - left) as u32, (y - top) as u32);
            canvas.blend(x, y, glyph.color.tinted(ink));
        }
    }
}

fn draw_quad(canvas: &mut Canvas, quad: &Quad, snapshot: &Snapshot) {
    let texels = texel_bounds(quad.texture.map_or_else(Default::default, |it| it.source));
    let picture = quad.texture.map(|texture| &snapshot.pictures[texture.picture as usize]);
    canvas.quad(quad.corners, texels, |x, y| {
        picture.map_or(quad.color, |picture| picture.pixel(x, y).tinted(quad.color))
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use cuelight_sim::internal::base::{Color, Flip, Frame};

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
