//! Filling quads on the CPU, by the rules that a graphics card follows.

use std::ops::Range;

use cuelight_sim::internal::base::{Color, Rect, Vec2, vec2};

/// Corners are rounded to this many steps in a pixel, as graphics cards do.
const SUBPIXELS: i64 = 256;

/// RGBA pixels, top row first.
#[derive(Default)]
pub struct Canvas {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Canvas {
    /// An opaque canvas of one colour.
    pub fn new(size: [u32; 2], Color([red, green, blue, _]): Color) -> Self {
        Self { size, pixels: vec![[red, green, blue, 255]; size[0] as usize * size[1] as usize] }
    }

    /// Blends a colour over a pixel, which must be on the canvas.
    #[inline]
    pub fn blend(&mut self, x: i64, y: i64, color: Color) {
        let under = &mut self.pixels[(y * i64::from(self.size[0]) + x) as usize];
        match u32::from(color.alpha()) {
            0 => {}
            255 => *under = color.0,
            alpha => {
                for (under, over) in under[..3].iter_mut().zip(color.0) {
                    let sum = u32::from(over) * alpha + u32::from(*under) * (255 - alpha);
                    *under = ((sum + 127) / 255) as u8;
                }
            }
        }
    }

    /// Fills a quad whose corners stand for those of `texels`. `shade` gives a texel's colour.
    pub fn quad(&mut self, corners: [Vec2; 4], texels: Rect, shade: impl Fn(u32, u32) -> Color) {
        let shade = |texel: Vec2| {
            let texel = texel.max(texels.min).min(texels.max);
            shade(texel.x as u32, texel.y as u32)
        };
        // The clamp keeps a triangle's products within 64 bits.
        let fixed = |along: f32| (along.clamp(-2e6, 2e6) * SUBPIXELS as f32).round() as i64;
        let corners @ [a, b, c, d] = corners.map(|corner| corner.to_array().map(fixed));
        if b == [c[0], a[1]] && d == [a[0], c[1]] {
            return self.upright([a, c], texels, shade);
        }
        for triangle in [[0, 1, 2], [0, 2, 3]] {
            self.triangle(triangle.map(|at| (corners[at], texels.corners()[at])), shade);
        }
    }

    /// Most quads are upright, and need no test of each pixel against their edges.
    fn upright(&mut self, [from, to]: [[i64; 2]; 2], texels: Rect, shade: impl Fn(Vec2) -> Color) {
        let [columns, rows] = [0, 1].map(|axis| {
            let (from, to) = (from[axis], to[axis]);
            let texel = move |pixel| {
                let share = (centre(pixel) - from) as f32 / (to - from) as f32;
                (pixel, texels.min[axis] + texels.size()[axis] * share)
            };
            self.span(axis, from.min(to), from.max(to)).map(texel)
        });
        for (y, v) in rows {
            columns.clone().for_each(|(x, u)| self.blend(x, y, shade(vec2(u, v))));
        }
    }

    /// Fills the pixels whose centres are inside, or on a top or left edge.
    fn triangle(&mut self, corners: [([i64; 2], Vec2); 3], shade: impl Fn(Vec2) -> Color) {
        let [a, mut b, mut c] = corners;
        let side = |from: [i64; 2], to: [i64; 2], [x, y]: [i64; 2]| {
            (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
        };
        if side(a.0, b.0, c.0) < 0 {
            (b, c) = (c, b);
        }
        let area = side(a.0, b.0, c.0);
        let edges = [(b.0, c.0), (c.0, a.0), (a.0, b.0)];
        let least = edges.map(|(from, to)| i64::from((to[1], from[0]) >= (from[1], to[0])));
        let [columns, rows] = [0, 1].map(|axis| {
            let [low, high] =
                [i64::min, i64::max].map(|pick| pick(a.0[axis], pick(b.0[axis], c.0[axis])));
            self.span(axis, low, high)
        });
        for y in rows {
            for x in columns.clone() {
                let weights = edges.map(|(from, to)| side(from, to, [x, y].map(centre)));
                if (0..3).all(|edge| weights[edge] >= least[edge]) {
                    let share = |corner: usize| weights[corner] as f32 / area as f32;
                    self.blend(x, y, shade(a.1 + (b.1 - a.1) * share(1) + (c.1 - a.1) * share(2)));
                }
            }
        }
    }

    /// The canvas's pixels along an axis whose centres are from `low` up to, but not at, `high`.
    fn span(&self, axis: usize, low: i64, high: i64) -> Range<i64> {
        let first_from = |place: i64| (place + SUBPIXELS / 2 - 1).div_euclid(SUBPIXELS);
        first_from(low).max(0)..first_from(high).min(self.size[axis].into())
    }
}

fn centre(pixel: i64) -> i64 {
    pixel * SUBPIXELS + SUBPIXELS / 2
}
