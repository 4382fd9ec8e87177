use super::{
    Patch,
    blending::{GROUP, Ink, OPAQUE, Pixel},
    triangle::{self, Fixed, centre, fixed, span},
};
use crate::base::{Blend, Color, PixelRect, Rect, Vec2, floor, vec2};

/// RGBA pixels to draw on or to draw from, top row first.
#[derive(Default)]
pub struct Bitmap {
    size: [usize; 2],
    /// A group more follows the last row, so that any row can be mixed in whole groups.
    pixels: Vec<Pixel>,
}

/// Memory for drawing patches whose texels are not one to a pixel.
#[derive(Default)]
struct Scratch {
    /// The texels of one row.
    texels: Vec<Pixel>,
    /// For each of its pixels, the page's column.
    columns: Vec<u32>,
}

impl Bitmap {
    /// A clear one of a width and height.
    pub fn new(size: [u32; 2]) -> Self {
        let size = size.map(|side| side as usize);
        Self { size, pixels: vec![0; size[0] * size[1] + GROUP] }
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size.map(|side| side as u32)
    }

    /// Its bytes, four a pixel.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels[..self.size[0] * self.size[1]])
    }

    /// Fills it with an opaque colour.
    pub fn fill(&mut self, color: Color) {
        self.pixels.fill(Pixel::from_le_bytes(color.0) | OPAQUE);
    }

    /// Replaces a part of it with these bytes.
    pub fn write(&mut self, place: PixelRect, bytes: &[u8]) {
        let rows = self.pixels.chunks_mut(self.size[0]).skip(place.y as usize);
        for (row, new) in rows.zip(bytes.chunks(place.width as usize * 4)) {
            let row: &mut [u8] = bytemuck::cast_slice_mut(&mut row[place.x as usize..]);
            row[..new.len()].copy_from_slice(new);
        }
    }

    /// Mixes patches of a page into it, in order.
    pub fn draw(&mut self, patches: &[Patch], page: &Self, blend: Blend) {
        let (sides, mut scratch) =
            (vec2(page.size[0] as f32, page.size[1] as f32), Scratch::default());
        for patch @ Patch { corners: [a, b, c, d], uv, .. } in patches {
            let texels = Rect { min: uv.min * sides, max: uv.max * sides };
            let ink = Ink::new(blend, patch.color);
            if *b != vec2(c.x, a.y) || *d != vec2(a.x, c.y) {
                self.turned(patch.corners, texels, page, ink, &mut scratch.texels);
            } else if !self.aligned(Rect { min: *a, max: *c }, texels, page, ink) {
                self.upright([*a, *c].map(fixed), texels, page, ink, &mut scratch);
            }
        }
    }

    /// Draws a patch on whole pixels that has a texel for each, or one for all; else gives false.
    #[inline(always)]
    fn aligned(&mut self, place: Rect, texels: Rect, page: &Self, ink: Ink) -> bool {
        let (first, size) = (floor(texels.min), place.size());
        let is_copy = (size - texels.size()).abs().cmplt(Vec2::splat(0.01)).all();
        let is_flat = (texels.max - first).cmplt(Vec2::ONE).all();
        if !place.is_whole() || size.cmplt(Vec2::ZERO).any() || !(is_copy || is_flat) {
            return false;
        }
        let ([width, height], stride) = (self.size, page.size[0]);
        let Some(seen) =
            place.intersection(&Rect::new(Vec2::ZERO, vec2(width as f32, height as f32)))
        else {
            return true;
        };
        let ([left, top], [columns, rows]) = (counts(seen.min), counts(seen.size()));
        let pixels = &mut self.pixels[top * width + left..];
        if is_flat {
            let [x, y] = counts(first);
            let (ink, texel) = ink.for_texel(page.texel(x, y));
            (0..rows).for_each(|row| ink.fill(&mut pixels[row * width..], texel, columns));
        } else {
            let [x, y] = counts(first + (seen.min - place.min));
            let texels = &page.pixels[y * stride + x..];
            if ink.is_plain() {
                for row in 0..rows {
                    Ink::PLAIN.row(&mut pixels[row * width..], &texels[row * stride..], columns);
                }
            } else {
                for row in 0..rows {
                    ink.row(&mut pixels[row * width..], &texels[row * stride..], columns);
                }
            }
        }
        true
    }

    /// Draws a patch whose sides are level and upright, from two opposite corners.
    #[inline(never)]
    fn upright(
        &mut self,
        [from, to]: [Fixed; 2],
        texels: Rect,
        page: &Self,
        ink: Ink,
        scratch: &mut Scratch,
    ) {
        let [columns, rows] = [0, 1]
            .map(|axis| span(self.size[axis], from[axis].min(to[axis]), from[axis].max(to[axis])));
        let texel = |axis: usize, pixel| {
            let share = (centre(pixel) - from[axis]) as f32 / (to[axis] - from[axis]) as f32;
            let texel = texels.min[axis] + texels.size()[axis] * share;
            texel.max(texels.min[axis]).min(texels.max[axis]).min(page.size[axis] as f32 - 1.0)
                as u32
        };
        if columns.is_empty() {
            return;
        }
        scratch.columns.clear();
        scratch.columns.extend(columns.clone().map(|x| texel(0, x)));
        scratch.texels.resize(columns.len() + GROUP, 0);
        let mut gathered = None;
        for y in rows {
            let row = texel(1, y) as usize;
            if gathered.replace(row) != Some(row) {
                let source = &page.pixels[row * page.size[0]..];
                let pairs = scratch.texels.iter_mut().zip(&scratch.columns);
                pairs.for_each(|(texel, &column)| *texel = source[column as usize]);
            }
            let pixels = &mut self.pixels[y * self.size[0] + columns.start..];
            ink.row(pixels, &scratch.texels, columns.len());
        }
    }

    #[inline(never)]
    fn turned(
        &mut self,
        corners: [Vec2; 4],
        texels: Rect,
        page: &Self,
        ink: Ink,
        row: &mut Vec<Pixel>,
    ) {
        let (corners, Self { size, pixels }) = (corners.map(fixed), self);
        for half in [[0, 1, 2], [0, 2, 3]] {
            let half = half.map(|corner| (corners[corner], texels.corners()[corner]));
            triangle::each_row(half, *size, |y, columns, first, step| {
                row.clear();
                row.extend((0..columns.len() as i32).map(|index| {
                    let texel = (first + step * index as f32).max(texels.min).min(texels.max);
                    page.texel(texel.x as u32 as usize, texel.y as u32 as usize)
                }));
                row.extend([0; GROUP]);
                ink.row(&mut pixels[y * size[0] + columns.start..], row, columns.len());
            });
        }
    }

    #[inline]
    fn texel(&self, x: usize, y: usize) -> Pixel {
        self.pixels.get(y * self.size[0] + x).copied().unwrap_or(0)
    }
}

/// Whole numbers from 0 to eight million as integers. Adding 2²³ leaves them in the low bits, which
/// spares a cast its checks.
#[inline(always)]
fn counts(numbers: Vec2) -> [usize; 2] {
    let count = |number: f32| ((number + (1 << 23) as f32).to_bits() & ((1 << 23) - 1)) as usize;
    [count(numbers.x), count(numbers.y)]
}
