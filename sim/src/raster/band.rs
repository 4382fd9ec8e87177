//! Drawing patches on some rows of a bitmap.

use std::ops::Range;

use super::{
    Bitmap, Patch,
    blending::{GROUP, Ink, OPAQUE, Pixel},
    coverage::{self, Fixed, centre, fixed, span},
};
use crate::base::{Blend, Color, Rect, Vec2, floor, vec2};

/// Some whole rows of a [`Bitmap`]. Places are those of the whole.
pub struct Band<'a> {
    pub(super) rows: Range<usize>,
    pub(super) width: usize,
    pub(super) stride: usize,
    pub(super) pixels: &'a mut [Pixel],
}

/// One patch's part of a page, and how that reaches the band.
#[derive(Clone, Copy)]
struct Paint<'a> {
    page: &'a Bitmap,
    texels: Rect,
    ink: Ink,
}

/// Memory for drawing patches whose texels are not one to a pixel.
#[derive(Default)]
struct Scratch {
    /// The texels of one row.
    texels: Vec<Pixel>,
    /// For each of its pixels, the page's column.
    columns: Vec<u32>,
}

impl Band<'_> {
    /// Fills it with an opaque colour.
    pub fn fill(&mut self, color: Color) {
        self.pixels.fill(Pixel::from_le_bytes(color.0) | OPAQUE);
    }

    /// Mixes patches of a page into it, in order.
    pub fn draw(&mut self, patches: &[Patch], page: &Bitmap, blend: Blend) {
        let sides = vec2(page.size[0] as f32, page.size[1] as f32);
        let [top, bottom] = [self.rows.start, self.rows.end].map(|row| row as f32);
        let area = Rect { min: vec2(0.0, top), max: vec2(self.width as f32, bottom) };
        let scratch = &mut Scratch::default();
        for &Patch { corners: corners @ [a, b, c, d], uv, color } in patches {
            let Some(seen) = Rect::around(corners).intersection(&area) else { continue };
            let texels = Rect { min: uv.min * sides, max: uv.max * sides };
            let paint = Paint { page, texels, ink: Ink::new(blend, color) };
            if b != vec2(c.x, a.y) || d != vec2(a.x, c.y) {
                self.turned(corners, paint, scratch);
            } else if !self.aligned(Rect { min: a, max: c }, seen, paint) {
                self.upright([fixed(a), fixed(c)], paint, scratch);
            }
        }
    }

    /// Draws a patch on whole pixels that has a texel for each, or one for all; else gives false.
    #[inline(always)]
    fn aligned(&mut self, place: Rect, seen: Rect, Paint { page, texels, ink }: Paint) -> bool {
        let first = floor(texels.min);
        let is_copy = (place.size() - texels.size()).abs().cmplt(Vec2::splat(0.01)).all();
        let is_flat = (texels.max - first).cmplt(Vec2::ONE).all();
        if !place.is_whole() || !(is_copy || is_flat) {
            return false;
        }
        let ([left, top], [columns, rows]) = (counts(seen.min), counts(seen.size()));
        let (stride, pixels) = (self.stride, self.onward(left, top));
        if is_flat {
            let [x, y] = counts(first);
            let (ink, texel) = ink.for_texel(page.texel(x, y));
            (0..rows).for_each(|row| ink.fill(&mut pixels[row * stride..], texel, columns));
        } else {
            let [x, y] = counts(first + (seen.min - place.min));
            ink.block((pixels, stride), (page.onward(x, y), page.stride), [columns, rows]);
        }
        true
    }

    /// Draws a patch whose sides are level and upright, from two opposite corners.
    #[inline(never)]
    fn upright(
        &mut self,
        [from, to]: [Fixed; 2],
        Paint { page, texels, ink }: Paint,
        scratch: &mut Scratch,
    ) {
        let columns = span(0..self.width, from[0].min(to[0]), from[0].max(to[0]));
        let rows = span(self.rows.clone(), from[1].min(to[1]), from[1].max(to[1]));
        if columns.is_empty() {
            return;
        }
        let pace = texels.size() / vec2((to[0] - from[0]) as f32, (to[1] - from[1]) as f32);
        let last = texels.max.min(vec2(page.size[0] as f32, page.size[1] as f32) - 1.0);
        let texel = |axis: usize, pixel| {
            let texel = texels.min[axis] + pace[axis] * (centre(pixel) - from[axis]) as f32;
            (texel as i32).max(texels.min[axis] as i32).min(last[axis] as i32) as u32
        };
        scratch.columns.clear();
        scratch.columns.extend(columns.clone().map(|x| texel(0, x)));
        scratch.texels.resize(columns.len() + GROUP, 0);
        let mut gathered = None;
        for y in rows {
            let row = texel(1, y);
            if gathered.replace(row) != Some(row) {
                let source = page.onward(0, row as usize);
                let pairs = scratch.texels.iter_mut().zip(&scratch.columns);
                pairs.for_each(|(texel, &column)| *texel = source[column as usize]);
            }
            ink.row(self.onward(columns.start, y), &scratch.texels, columns.len());
        }
    }

    #[inline(never)]
    fn turned(&mut self, corners: [Vec2; 4], paint: Paint, scratch: &mut Scratch) {
        let ([a, b, c, d], [ta, tb, tc, td]) = (corners.map(fixed), paint.texels.corners());
        // A turned box is one shape with one slant of its texture, but for rounding.
        if (corners[0] + corners[2]).abs_diff_eq(corners[1] + corners[3], 0.004) {
            self.convex([a, b, c, d], [(a, ta), (b, tb), (d, td)], paint, scratch);
        } else {
            self.convex([a, b, c, c], [(a, ta), (b, tb), (c, tc)], paint, scratch);
            self.convex([a, c, d, d], [(a, ta), (c, tc), (d, td)], paint, scratch);
        }
    }

    /// Draws a shape whose texture is pinned to three points.
    fn convex(
        &mut self,
        corners: [Fixed; 4],
        pins: [(Fixed, Vec2); 3],
        paint: Paint,
        scratch: &mut Scratch,
    ) {
        /// Texels are stepped through in whole numbers of this much less than one.
        const FRACTION: u32 = 20;
        let Some(slant) = coverage::Slant::through(pins) else { return };
        let exact = |texel: Vec2| texel.to_array().map(|it| (it * (1 << FRACTION) as f32) as i64);
        let [least, most, step] = [paint.texels.min, paint.texels.max, slant.step()].map(exact);
        scratch.texels.resize(self.width + GROUP, 0);
        coverage::each_row(corners, self.width, self.rows.clone(), |y, columns| {
            let [mut u, mut v] = exact(slant.texel_at(columns.start, y));
            for texel in &mut scratch.texels[..columns.len()] {
                let x = u.max(least[0]).min(most[0]) >> FRACTION;
                let y = v.max(least[1]).min(most[1]) >> FRACTION;
                *texel = paint.page.texel(x as usize, y as usize);
                (u, v) = (u.wrapping_add(step[0]), v.wrapping_add(step[1]));
            }
            paint.ink.row(self.onward(columns.start, y), &scratch.texels, columns.len());
        });
    }

    /// The pixels from one on.
    #[inline(always)]
    fn onward(&mut self, x: usize, y: usize) -> &mut [Pixel] {
        &mut self.pixels[(y - self.rows.start) * self.stride + x..]
    }
}

/// Whole numbers from 0 to eight million as integers. Adding 2²³ leaves them in the low bits, which
/// spares a cast its checks.
#[inline(always)]
fn counts(numbers: Vec2) -> [usize; 2] {
    let count = |number: f32| ((number + (1 << 23) as f32).to_bits() & ((1 << 23) - 1)) as usize;
    [count(numbers.x), count(numbers.y)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{PixelRect, Random};

    /// A page of 32×32 in which each texel tells its place, with a see-through right half.
    fn page() -> Bitmap {
        let texels = (0..32)
            .flat_map(|y| (0..32).flat_map(move |x| [x, y, 9, if x < 16 { 255 } else { 99 }]));
        let mut page = Bitmap::page(32);
        page.write(PixelRect { x: 0, y: 0, width: 32, height: 32 }, &Vec::from_iter(texels));
        page
    }

    fn drawn(patches: &[Patch], blend: Blend, bands: usize) -> Vec<u8> {
        let mut bitmap = Bitmap::new([61, 47]);
        for mut band in bitmap.bands(bands) {
            band.fill(Color::BLACK);
            band.draw(patches, &page(), blend);
        }
        bitmap.bytes().to_vec()
    }

    #[test]
    fn the_pixels_do_not_depend_on_the_bands() {
        let random = &mut Random::new(1);
        let patches = Vec::from_iter((0..200).map(|index| {
            let corner = vec2(random.range(-20..60) as f32, random.range(-20..50) as f32);
            let size = Vec2::splat([19.0, 19.0, 26.5, 19.0][index % 4]);
            let turn = if index % 4 == 3 { Vec2::from_angle(index as f32) } else { Vec2::X };
            let corners = Rect::new(Vec2::ZERO, size).corners().map(|it| corner + turn.rotate(it));
            let texels = Vec2::splat(if index % 4 == 1 { 0.9 } else { 18.995 });
            let color = Color::WHITE.faded(if index % 3 == 0 { 0.5 } else { 1.0 });
            Patch { corners, uv: Rect::new(Vec2::splat(0.002 / 32.0), texels / 32.0), color }
        }));
        let whole = drawn(&patches, Blend::Normal, 1);
        assert!([2, 5, 100].iter().all(|bands| drawn(&patches, Blend::Normal, *bands) == whole));
    }

    #[test]
    fn a_turned_patch_shows_at_each_pixel_the_texel_under_its_centre() {
        let (corner, turn) = (vec2(30.3, 4.1), Vec2::from_angle(0.7));
        let corners =
            Rect::new(Vec2::ZERO, Vec2::splat(32.0)).corners().map(|it| corner + turn.rotate(it));
        let patch =
            Patch { corners, uv: Rect::new(Vec2::ZERO, Vec2::splat(0.4999)), color: Color::WHITE };
        for (index, pixel) in drawn(&[patch], Blend::Add, 1).chunks(4).enumerate() {
            let centre = vec2((index % 61) as f32, (index / 61) as f32) + 0.5;
            let texel = (turn * vec2(1.0, -1.0)).rotate(centre - corner) / 2.0;
            let is_inside = texel.min_element() > 0.0 && texel.max_element() < 16.0;
            if (texel - texel.round()).abs().min_element() > 0.01 {
                let expected = if is_inside { [texel.x as u8, texel.y as u8, 9] } else { [0; 3] };
                assert_eq!(pixel[..3], expected, "at {centre}");
            }
        }
    }

    #[test]
    fn shapes_that_share_edges_cover_each_pixel_once() {
        let (middle, texel) = (vec2(30.5, 20.5), Rect::new(Vec2::ZERO, Vec2::splat(0.01)));
        let rim = [
            vec2(-9.5, -19.5),
            vec2(30.5, -7.0),
            vec2(99.0, -3.0),
            vec2(80.0, 20.5),
            vec2(90.5, 80.5),
            vec2(-40.0, 60.0),
        ];
        let fan =
            [[0, 1, 2], [2, 3, 4], [4, 5, 0]].map(|[a, b, c]| [middle, rim[a], rim[b], rim[c]]);
        let patches = fan.map(|corners| Patch { corners, uv: texel, color: Color::WHITE });
        assert!(drawn(&patches, Blend::Add, 1).chunks(4).all(|pixel| pixel[2] == 9));
    }
}
