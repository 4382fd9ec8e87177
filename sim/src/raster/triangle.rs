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

/// Of so many pixels along an axis, those whose centres are from `low` up to, but not at, `high`.
#[inline]
pub(super) fn span(pixels: usize, low: i64, high: i64) -> Range<usize> {
    let first_from = |place: i64| (place + SUBPIXELS / 2 - 1).div_euclid(SUBPIXELS).max(0) as usize;
    first_from(low)..first_from(high).min(pixels)
}

/// Visits each row of a triangle on a surface of a size: its columns, the texel of the first, and
/// the step to that of the next.
pub(super) fn each_row(
    [a, mut b, mut c]: [(Fixed, Vec2); 3],
    size: [usize; 2],
    mut visit: impl FnMut(usize, Range<usize>, Vec2, Vec2),
) {
    let side = |from: Fixed, to: Fixed, [x, y]: Fixed| {
        (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
    };
    if side(a.0, b.0, c.0) < 0 {
        (b, c) = (c, b);
    }
    let (area, edges) = (side(a.0, b.0, c.0), [(b.0, c.0), (c.0, a.0), (a.0, b.0)]);
    if area == 0 {
        return;
    }
    let least = edges.map(|(from, to)| i64::from((to[1], from[0]) >= (from[1], to[0])));
    let slopes = edges.map(|(from, to)| (from[1] - to[1]) * SUBPIXELS);
    let towards = [b.1 - a.1, c.1 - a.1].map(|way| way / area as f32);
    let step = towards[0] * slopes[1] as f32 + towards[1] * slopes[2] as f32;
    for y in span(size[1], a.0[1].min(b.0[1]).min(c.0[1]), a.0[1].max(b.0[1]).max(c.0[1])) {
        let weights = edges.map(|(from, to)| side(from, to, [centre(0), centre(y)]));
        let (mut left, mut right) = (0, size[0] as i64);
        for edge in 0..3 {
            let (spare, slope) = (weights[edge] - least[edge], slopes[edge]);
            match slope {
                1.. => left = left.max(-spare.div_euclid(slope)),
                0 if spare < 0 => right = 0,
                0 => {}
                _ => right = right.min(spare.div_euclid(-slope) + 1),
            }
        }
        if left < right {
            let weight = |edge: usize| (weights[edge] + slopes[edge] * left) as f32;
            let texel = a.1 + towards[0] * weight(1) + towards[1] * weight(2);
            visit(y, left as usize..right as usize, texel, step);
        }
    }
}
