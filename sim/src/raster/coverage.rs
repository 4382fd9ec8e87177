//! Which pixels a shape covers: those whose centres are inside it, or on a top or left edge.

use std::ops::Range;

use crate::base::Vec2;

/// Corners are rounded to this many steps in a pixel, as graphics cards do.
const SUBPIXELS: i64 = 256;

/// A place in those steps.
pub(super) type Fixed = [i64; 2];

#[inline]
pub(super) fn fixed(place: Vec2) -> Fixed {
    // The clamp keeps a triangle's products within 64 bits.
    place.to_array().map(|along| {
        let steps = f64::from(along.clamp(-2e6, 2e6)) * SUBPIXELS as f64;
        (steps + 0.5_f64.copysign(steps)) as i64
    })
}

#[inline]
pub(super) fn centre(pixel: usize) -> i64 {
    pixel as i64 * SUBPIXELS + SUBPIXELS / 2
}

/// Of some pixels along an axis, those whose centres are from `low` up to, but not at, `high`.
#[inline]
pub(super) fn span(pixels: Range<usize>, low: i64, high: i64) -> Range<usize> {
    let first_from = |place: i64| (place + SUBPIXELS / 2 - 1).div_euclid(SUBPIXELS).max(0) as usize;
    first_from(low).max(pixels.start)..first_from(high).min(pixels.end)
}

/// Twice the area of a triangle, which is positive if it is clockwise on the screen.
#[inline]
fn area(from: Fixed, to: Fixed, [x, y]: Fixed) -> i64 {
    (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
}

/// Visits each of some rows of a convex shape, with its columns there, up to a width. A corner may
/// stand twice.
#[inline]
pub(super) fn each_row(
    [a, mut b, c, mut d]: [Fixed; 4],
    width: usize,
    rows: Range<usize>,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    if area(a, b, c) + area(a, c, d) < 0 {
        (b, d) = (d, b);
    }
    let heights = [a[1], b[1], c[1], d[1]];
    let [top, bottom] = [i64::min, i64::max].map(|pick| heights.into_iter().fold(a[1], pick));
    for y in span(rows, top, bottom) {
        let (height, mut left, mut right) = (centre(y), 0, 0);
        // Clockwise, the left side goes up and the right goes down. One edge of each crosses a row.
        for (from, to) in [(a, b), (b, c), (c, d), (d, a)] {
            let inside = || area(from, to, [centre(0), height]);
            if (to[1]..from[1]).contains(&height) {
                left = -inside().div_euclid((from[1] - to[1]) * SUBPIXELS);
            } else if (from[1]..to[1]).contains(&height) {
                right = (inside() - 1).div_euclid((to[1] - from[1]) * SUBPIXELS) + 1;
            }
        }
        let (left, right) = (left.max(0), right.min(width as i64));
        if left < right {
            visit(y, left as usize..right as usize);
        }
    }
}

/// How a texture lies on a surface.
pub(super) struct Slant {
    origin: (Fixed, Vec2),
    /// How the texel changes with a step along each axis.
    rates: [Vec2; 2],
}

impl Slant {
    /// The one that has these texels at three places, unless those are in a line.
    pub fn through([origin @ (a, texel), b, c]: [(Fixed, Vec2); 3]) -> Option<Self> {
        let area = Some(area(a, b.0, c.0) as f32).filter(|area| *area != 0.0)?;
        let mixed = |axis: usize| {
            (b.1 - texel) * (c.0[axis] - a[axis]) as f32
                - (c.1 - texel) * (b.0[axis] - a[axis]) as f32
        };
        Some(Self { origin, rates: [mixed(1) / area, -mixed(0) / area] })
    }

    /// From the texel of one pixel to that of the next in its row.
    pub fn step(&self) -> Vec2 {
        self.rates[0] * SUBPIXELS as f32
    }

    #[inline]
    pub fn texel_at(&self, x: usize, y: usize) -> Vec2 {
        let (place, texel) = self.origin;
        texel
            + self.rates[0] * (centre(x) - place[0]) as f32
            + self.rates[1] * (centre(y) - place[1]) as f32
    }
}
