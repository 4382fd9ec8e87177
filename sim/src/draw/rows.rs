//! Shapes as stretches of whole pixels, row by row. Every renderer fills those alike.

use crate::base::{Rect, Vec2, floor, vec2};

/// A stretch of one row, from left to right.
pub(super) type Stretch = [f32; 2];

/// Visits the boxes that make up a shape inside `area`. `cross` adds the stretches of the shape at
/// a height, in order. A pixel is inside if its centre is, and rows that are alike become one box.
pub(super) fn each_box(
    area: Rect,
    cross: &mut dyn FnMut(f32, &mut Vec<Stretch>),
    visit: &mut dyn FnMut(Rect),
) {
    let first_from = |edge: f32| -floor(Vec2::splat(0.5 - edge)).x;
    let [top, bottom] = [area.min.y, area.max.y].map(|edge| first_from(edge) as i32);
    let (mut open, mut opened, mut row) = (Vec::<Stretch>::new(), top, Vec::new());
    for y in top..=bottom {
        row.clear();
        if y < bottom {
            cross(y as f32 + 0.5, &mut row);
        }
        row.retain_mut(|[left, right]| {
            [*left, *right] = [left.max(area.min.x), right.min(area.max.x)].map(first_from);
            left < right
        });
        if row != open {
            for &[left, right] in &open {
                visit(Rect { min: vec2(left, opened as f32), max: vec2(right, y as f32) });
            }
            std::mem::swap(&mut open, &mut row);
            opened = y;
        }
    }
}
