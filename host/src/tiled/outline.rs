//! The shapes of objects, and the walls that a tile's collision shapes make.

use cuelight_sim::internal::{
    base::{Ledges, Rect, Vec2, limits, vec2},
    map::Wall,
};

use super::document::Element;
use crate::error::Result;

/// A shape with more corners, or a tile that would take more boxes, blocks its bounding box.
const MOST_CORNERS: usize = 256;
const MOST_BOXES: usize = 256;
/// How many steps of boxes stand for a slanted edge as high as its shape.
const STEPS: f32 = 8.0;
/// How many pixels off the cell's edges a ramp's corners may have been drawn.
const TOLERANCE: f32 = 1.0;

/// The points of a polygon or polyline, from the object's position.
pub(super) fn listed_points(object: Element) -> Result<Option<Vec<Vec2>>> {
    let lists = || object.children().filter(|child| matches!(child.tag(), "polygon" | "polyline"));
    let Some(first) = lists().next() else { return Ok(None) };
    let Some(text) = first.text("points") else {
        return lists()
            .map(|point| point.point(["x", "y"], Vec2::ZERO))
            .collect::<Result<_>>()
            .map(Some);
    };
    let number =
        |text: &str| text.parse().ok().filter(|number| limits::COORDINATE.contains(number));
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
        point.ok_or_else(|| {
            first.error_in("points", format_args!("`{pair}` in `points` is not a point"))
        })
    };
    text.split_whitespace().map(point).collect::<Result<_>>().map(Some)
}

/// The turn of an object about its position, exact at right angles.
pub(super) fn turn(degrees: f32) -> Vec2 {
    let turn = Vec2::from_angle(degrees.to_radians());
    if degrees % 90.0 == 0.0 { turn.round() } else { turn }
}

/// One of a tile's collision shapes.
#[derive(Clone)]
pub(super) struct Shape {
    polygon: Vec<Vec2>,
    pub one_way: bool,
}

impl Shape {
    /// None for a point.
    pub fn read(object: Element, one_way: bool) -> Result<Option<Self>> {
        let Some(mut polygon) = polygon(object)? else { return Ok(None) };
        if one_way && object.child("polyline").is_some() {
            // There and back again, so that no edge joins its two ends.
            polygon.extend(polygon.clone().into_iter().rev());
        }
        Ok(Some(Self { polygon, one_way }))
    }

    /// How many points it is worth, once an object has its own copy as boxes.
    pub fn weight(&self) -> usize {
        self.polygon.len()
    }

    /// The same shape with each corner moved.
    pub fn moved(&self, place: impl Fn(Vec2) -> Vec2) -> Self {
        // Shapes are drawn in round numbers, which dividing and multiplying again must not spoil.
        let rounded = |&corner| (place(corner) * 1024.0).round() / 1024.0;
        Self { polygon: self.polygon.iter().map(rounded).collect(), ..*self }
    }

    /// The edges that face upward, each from left to right.
    fn tops(&self) -> Vec<[Vec2; 2]> {
        let all = bounds(&self.polygon);
        if self.polygon.len() > MOST_CORNERS {
            return vec![[all.min, all.max.with_y(all.min.y)]];
        }
        let edges = || self.polygon.iter().zip(self.polygon.iter().cycle().skip(1));
        let is_clockwise = edges().map(|(a, b)| a.perp_dot(*b)).sum::<f32>() >= 0.0;
        let edges = edges().map(|(&a, &b)| if is_clockwise { [a, b] } else { [b, a] });
        edges.filter(|[left, right]| left.x < right.x).collect()
    }
}

fn polygon(object: Element) -> Result<Option<Vec<Vec2>>> {
    let size = object.point(["width", "height"], Vec2::ZERO)?;
    let points = match listed_points(object)? {
        Some(points) => points,
        None if size == Vec2::ZERO => return Ok(None),
        None if object.child("ellipse").is_some() || object.flag("ellipse")? == Some(true) => {
            (0..12).map(|hour| (turn(hour as f32 * 30.0) + 1.0) * size * 0.5).collect()
        }
        None => Rect::new(Vec2::ZERO, size).corners().into(),
    };
    let position = object.point(["x", "y"], Vec2::ZERO)?;
    let turn = turn(object.number("rotation", -1e6..=1e6)?.unwrap_or(0.0));
    Ok(Some(points.into_iter().map(|point| position + turn.rotate(point)).collect()))
}

pub(super) fn bounds(points: &[Vec2]) -> Rect {
    around(points.iter().map(|&point| Rect::new(point, Vec2::ZERO))).unwrap_or_default()
}

/// The wall of these shapes, given from the top left of a cell of this size.
pub(super) fn wall(shapes: &[Shape], cell: Vec2) -> Wall {
    let solid = || all_boxes(shapes, false);
    match shapes {
        [] => Wall::None,
        _ if shapes.iter().any(|shape| shape.one_way) => {
            let lines = shapes.iter().filter(|shape| shape.one_way).flat_map(Shape::tops);
            Wall::Ledges(Ledges { lines: lines.take(MOST_BOXES).collect(), boxes: solid() })
        }
        [only] if let Some(ramp) = ramp(&only.polygon, cell) => ramp,
        _ => Wall::Boxes(solid()),
    }
}

/// The boxes of the shapes that are one-way, or of those that are not.
pub(super) fn all_boxes(shapes: &[Shape], one_way: bool) -> Vec<Rect> {
    let chosen = shapes.iter().filter(|shape| shape.one_way == one_way);
    let boxes: Vec<_> = chosen.flat_map(|shape| boxes(&shape.polygon)).collect();
    if boxes.len() > MOST_BOXES { Vec::from_iter(around(boxes)) } else { boxes }
}

/// The smallest box that holds all these.
fn around(boxes: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    boxes.into_iter().reduce(|a, b| a.union(&b))
}

/// A polygon that stands on the cell's whole bottom edge, under one slanted line.
fn ramp(polygon: &[Vec2], cell: Vec2) -> Option<Wall> {
    let side = |x: f32| {
        let points: Vec<_> =
            polygon.iter().copied().filter(|point| (point.x - x).abs() <= TOLERANCE).collect();
        let Rect { min, max } = bounds(&points);
        let stands =
            !points.is_empty() && (max.y - cell.y).abs() <= TOLERANCE && min.y >= -TOLERANCE;
        let top = if min.y <= TOLERANCE {
            0.0
        } else if min.y >= cell.y - TOLERANCE {
            cell.y
        } else {
            min.y
        };
        stands.then_some((points.len(), 1.0 - top / cell.y))
    };
    let ((on_left, left), (on_right, right)) = (side(0.0)?, side(cell.x)?);
    (on_left + on_right == polygon.len() && left != right).then_some(Wall::Slope { left, right })
}

/// A polygon as boxes: exactly where its edges are square, and in steps where they slant.
fn boxes(polygon: &[Vec2]) -> Vec<Rect> {
    let all = bounds(polygon);
    if polygon.len() > MOST_CORNERS || polygon.len() < 3 || all.size().min_element() < 1.0 {
        return vec![Rect::new(all.min, all.size().max(Vec2::ONE))];
    }
    let edges = || polygon.iter().zip(polygon.iter().cycle().skip(1));
    let mut levels: Vec<f32> = polygon.iter().map(|point| point.y).collect();
    if edges().any(|(a, b)| a.x != b.x && a.y != b.y) {
        levels.extend((1..STEPS as u32).map(|step| all.min.y + all.size().y * step as f32 / STEPS));
    }
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let mut boxes = Vec::new();
    for &[top, bottom] in levels.array_windows() {
        let y = top.midpoint(bottom);
        let crossing = edges().filter(|(a, b)| (a.y < y) != (b.y < y));
        let mut xs: Vec<_> =
            crossing.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).collect();
        xs.sort_by(f32::total_cmp);
        let spans = xs.as_chunks().0.iter().filter(|[left, right]| left < right);
        boxes.extend(
            spans.map(|&[left, right]| Rect { min: vec2(left, top), max: vec2(right, bottom) }),
        );
    }
    boxes
}
