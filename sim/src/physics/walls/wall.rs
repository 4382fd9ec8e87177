//! The geometry of one wall.

use glam::{DVec2, Vec2, dvec2};

use super::{Barrier, Mover};
use crate::{
    base::{Cell, Ledges, Rect, TileShape},
    physics::{
        body::{Obstacle, Part},
        bounds::{Bounds, Meeting, SKIN, Side, X, Y, along, greater},
    },
};

/// A body that has sunk further than this into a wall is inside it, and no longer stopped by it.
const SUNK: f64 = 2.0 * SKIN;

/// Which part of its box a wall blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Solid,
    /// All below the line through these two values of y, at its left and its right.
    Slope(f64, f64),
}

/// A tile, part of a tile or a static body.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    /// Where it is at the end of the tick.
    pub bounds: Bounds,
    pub form: Form,
    /// Whether it blocks only what comes down onto its top.
    pub one_way: bool,
    /// How far it moves in the tick.
    pub moved: DVec2,
    pub obstacle: Obstacle,
}

impl Wall {
    /// Visits the walls that a cell holds.
    #[inline]
    pub fn each_of_tile(cell: Cell, size: DVec2, shape: TileShape, visit: &mut impl FnMut(&Self)) {
        let corner = dvec2(cell.column.into(), cell.row.into()) * size;
        let mut wall = Self {
            bounds: Bounds { min: corner, max: corner + size },
            form: Form::Solid,
            one_way: false,
            moved: DVec2::ZERO,
            obstacle: Obstacle::Tile(cell),
        };
        match shape {
            TileShape::Empty => return,
            TileShape::Solid => {}
            TileShape::OneWay => wall.one_way = true,
            TileShape::Slope { left, right } => {
                let [left, right] =
                    [left, right].map(|height| wall.bounds.max.y - f64::from(height) * size.y);
                wall.bounds.min.y = left.min(right);
                if left != right {
                    wall.form = Form::Slope(left, right);
                }
            }
            TileShape::Boxes(boxes) => return wall.each_part(boxes, &[], visit),
            TileShape::Ledges(Ledges { lines, boxes }) => {
                return wall.each_part(boxes, lines, visit);
            }
        }
        visit(&wall);
    }

    /// Visits the boxes and one-way lines that a cell holds in place of this, its whole box.
    fn each_part(&self, boxes: &[Rect], lines: &[[Vec2; 2]], visit: &mut dyn FnMut(&Self)) {
        let placed = |point: Vec2| self.bounds.min + point.as_dvec2();
        for part in boxes {
            visit(&Self {
                bounds: Bounds { min: placed(part.min), max: placed(part.max) },
                ..*self
            });
        }
        for [left, right] in lines.iter().map(|line| line.map(placed)) {
            let bounds = Bounds { min: left.min(right), max: left.max(right) + DVec2::Y };
            let form = if left.y == right.y { Form::Solid } else { Form::Slope(left.y, right.y) };
            visit(&Self { bounds, form, one_way: true, ..*self });
        }
    }

    /// Visits the parts that a body blocks with in place of this, its whole box.
    #[cold]
    pub fn each_cut_out(&self, parts: &[Part], visit: &mut dyn FnMut(&Self)) {
        let centre = self.bounds.min.midpoint(self.bounds.max);
        for part in parts {
            let Bounds { min, max } = Bounds::centred(
                centre + dvec2(part.x.into(), part.y.into()),
                Vec2::new(part.width, part.height),
            );
            let bounds = Bounds { min: min.max(self.bounds.min), max: max.min(self.bounds.max) };
            if bounds.min.cmplt(bounds.max).all() {
                visit(&Self { bounds, one_way: self.one_way || part.one_way, ..*self });
            }
        }
    }

    pub fn is_slope(&self) -> bool {
        matches!(self.form, Form::Slope(..))
    }

    /// How far its top goes down for each pixel to the right.
    pub fn fall(&self) -> f64 {
        match self.form {
            Form::Slope(left, right) => (right - left) / (self.bounds.max.x - self.bounds.min.x),
            _ => 0.0,
        }
    }

    /// Its box, with the top lowered to the highest point that is under or nearest to another box.
    #[inline]
    pub fn bounds_under(&self, other: &Bounds) -> Bounds {
        let Form::Slope(left, right) = self.form else { return self.bounds };
        let (mut bounds, corner) =
            (self.bounds, if right < left { other.max.x } else { other.min.x });
        bounds.min.y =
            left + (corner.clamp(bounds.min.x, bounds.max.x) - bounds.min.x) * self.fall();
        bounds
    }

    /// Whether a box is inside it.
    pub fn encloses(&self, other: &Bounds) -> bool {
        !self.one_way && self.bounds_under(other).depth(other).min_element() > SUNK
    }

    /// Whether a body is flush with its top.
    pub fn bears(&self, mover: &Mover) -> bool {
        let top = self.bounds_under(&mover.bounds);
        mover.bounds.gap(&top, Y, Side::Ahead).abs() <= SUNK && mover.bounds.depth(&top).x > SKIN
    }

    /// How it bars a body's way, if it does. Like a body, a wall moves along x and then along y.
    #[inline]
    pub fn barrier<const AXIS: usize>(&self, mover: &Mover, side: Side) -> Option<Barrier> {
        let body = &mover.bounds;
        if AXIS == X && self.is_slope() {
            let is_met = |barrier: &Barrier| barrier.gradient > 0.0 && !mover.dropping;
            return self.slope_barrier(mover, side).filter(|met| !self.one_way || is_met(met));
        }
        let is_step = AXIS == X && self.is_step(mover, side);
        if self.one_way && !is_step && (AXIS == X || side == Side::Back || mover.dropping) {
            return None;
        }
        let start = if AXIS == X { self.moved } else { along(Y, self.moved.y) };
        let before = self.bounds_under(body).shifted(-start);
        let gap = body.gap(&before, AXIS, side);
        (gap >= -SUNK && body.depth(&before)[1 - AXIS] > SKIN).then(|| Barrier {
            room: greater(gap, 0.0) + self.moved[AXIS] * side.sign(),
            obstacle: self.obstacle,
            gradient: match side {
                _ if is_step => f64::INFINITY,
                Side::Ahead if AXIS == Y => self.fall().abs(),
                _ => 0.0,
            },
        })
    }

    /// Whether a body that meets its side can go over it. A wall that comes on pushes instead.
    #[inline]
    fn is_step(&self, mover: &Mover, side: Side) -> bool {
        let lip = || mover.bounds.max.y - self.bounds_under(&mover.bounds).min.y + self.moved.y;
        mover.step > 0.0 && lip() <= mover.step && self.moved.x * side.sign() >= 0.0
    }

    fn slope_barrier(&self, mover: &Mover, side: Side) -> Option<Barrier> {
        let body = &mover.bounds;
        if body.depth(&self.bounds).y <= SKIN {
            return None;
        }
        let gap = body.gap(&self.bounds, X, side);
        let barrier = |room: f64, gradient| Barrier { room, obstacle: self.obstacle, gradient };
        let clearance = self.bounds_under(body).min.y - body.max.y;
        let gradient = -self.fall() * side.sign();
        if clearance < -SUNK || gradient < 0.0 {
            // The body meets the upright side, or is inside, or is on its way down.
            let is_step = clearance < -SKIN && self.is_step(mover, side);
            let gradient = if is_step { f64::INFINITY } else { 0.0 };
            return (gap >= -SUNK).then(|| barrier(gap.max(0.0), gradient));
        }
        let is_past = body.gap(&self.bounds, X, side.opposite()) >= -SKIN;
        (!is_past).then(|| barrier(gap.max(0.0) + clearance.max(0.0) / gradient, gradient))
    }

    /// Where a body in a straight move first runs into its box.
    pub fn meeting(&self, mover: &Mover, by: DVec2) -> Option<Meeting> {
        let meeting = mover.bounds.meeting(by, &self.bounds)?;
        let stops = match self.form {
            Form::Slope(..) => true,
            Form::Solid if !self.one_way => !self.encloses(&mover.bounds),
            Form::Solid => {
                let from_above = mover.bounds.gap(&self.bounds, Y, Side::Ahead) >= -SUNK;
                meeting.axis == Y && by.y > 0.0 && from_above && !mover.dropping
            }
        };
        stops.then_some(meeting)
    }

    /// The fraction of a ray at which it enters the wall, and the normal there.
    pub fn ray_entry(&self, from: DVec2, by: DVec2) -> Option<(f64, DVec2)> {
        let Bounds { min, max } = self.bounds;
        let top = match self.form {
            Form::Slope(left, _) => (dvec2(min.x, left), dvec2(self.fall(), -1.0).normalize()),
            _ => (min, DVec2::NEG_Y),
        };
        let faces = [top, (min, DVec2::NEG_X), (max, DVec2::X), (max, DVec2::Y)];
        let (mut enter, mut leave, mut entered) = (f64::NEG_INFINITY, f64::INFINITY, DVec2::ZERO);
        for (point, normal) in faces {
            let (height, approach) = ((from - point).dot(normal), -by.dot(normal));
            if approach > 0.0 && height / approach > enter {
                (enter, entered) = (height / approach, normal);
            } else if approach < 0.0 {
                leave = leave.min(height / approach);
            } else if approach == 0.0 && (height > 0.0 || height == 0.0 && point == max) {
                // Left and top faces belong to a wall, so a ray along a join meets one of the two.
                return None;
            }
        }
        let hit = if enter < 0.0 { (0.0, DVec2::ZERO) } else { (enter, entered) };
        let blocks = !self.one_way || hit.1.y < 0.0;
        (blocks && enter <= leave && enter <= 1.0 && leave > 0.0).then_some(hit)
    }
}
