//! All that a body cannot push: tiles, static bodies and the edge of the area.
//!
//! A body only ever moves into room that this module has measured, so no mass or speed can
//! force it into a wall.

mod escape;
mod slopes;
mod wall;

use glam::DVec2;
use wide::f32x4;

pub use self::{
    slopes::Walk,
    wall::{Form, Wall},
};
use super::{
    body::{Obstacle, Surroundings},
    bounds::{Bounds, Meeting, SKIN, Side, X, Y, along, greater, lesser},
    space::{Index, Space},
    store::{Build, Store, flag},
};
use crate::base::{Cell, Rect, Terrain, TileShape};

/// A region of more cells than this is taken to hold a wall, unseen.
const CELLS_WORTH_A_LOOK: i64 = 64;

/// A body, as far as walls care.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    pub bounds: Bounds,
    pub build: &'a Build,
    /// Whether it falls through one-way platforms.
    pub dropping: bool,
    /// How high a lip it goes over along x.
    pub step: f64,
}

impl Mover<'_> {
    pub fn shifted(&self, by: DVec2) -> Self {
        Self { bounds: self.bounds.shifted(by), ..*self }
    }
}

/// The nearest wall in one direction.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    /// How far the body can go; negative when a moving wall pushes it the other way.
    pub room: f64,
    pub obstacle: Obstacle,
    /// If the body could walk up it, its rise for each pixel across, infinite for a step; else 0.
    pub gradient: f64,
}

/// A view of the walls.
pub struct Walls<'a, T> {
    pub store: &'a Store,
    pub space: &'a Space,
    terrain: Option<&'a T>,
    area: DVec2,
    cell_size: DVec2,
    cells_a_pixel: DVec2,
    last_cell: DVec2,
}

impl<'a, T: Terrain> Walls<'a, T> {
    pub fn new(store: &'a Store, space: &'a Space, surroundings: &Surroundings<'a, T>) -> Self {
        let terrain = surroundings.terrain;
        let cell_size = terrain.map_or(DVec2::ONE, |terrain| terrain.cell_size().as_dvec2());
        let (columns, rows) = terrain.map_or((0, 0), Terrain::dimensions);
        let last_cell = DVec2::new(columns.into(), rows.into()) - 1.0;
        let area = surroundings.area.as_dvec2();
        Self { store, space, terrain, area, cell_size, cells_a_pixel: cell_size.recip(), last_cell }
    }

    pub fn area(&self) -> Bounds {
        Bounds { min: DVec2::ZERO, max: self.area }
    }

    /// The first and last of the map's cells under a region.
    #[inline]
    fn cells(&self, region: &Bounds) -> (Cell, Cell) {
        const SHORT: f32 = 1.0 - f32::EPSILON;
        let first = (region.min * self.cells_a_pixel).map(|cell| greater(lesser(cell, 1e9), 0.0));
        let last = (region.max * self.cells_a_pixel).map(|cell| greater(cell, -1.0));
        let cells =
            [first.x, first.y, lesser(last.x, self.last_cell.x), lesser(last.y, self.last_cell.y)];
        // In single precision it may take in a cell too many, but never one too few.
        let cells =
            f32x4::new(cells.map(|cell| cell as f32)) * f32x4::new([SHORT, SHORT, 1.0, 1.0]);
        let [left, top, right, bottom] = cells.fast_trunc_int().to_array();
        (Cell::new(left, top), Cell::new(right, bottom))
    }

    /// Whether a tile or a static body may be in a region.
    #[inline]
    pub fn any(&self, region: &Rect) -> bool {
        self.terrain.is_some_and(|terrain| self.any_tile(terrain, region)) || self.any_body(region)
    }

    /// Whether a static body may be in a region.
    #[inline]
    pub fn any_body(&self, region: &Rect) -> bool {
        let any = |index: &Index| !index.is_empty() && index.any(region, |_| true);
        any(&self.space.walls) || any(&self.space.moving_walls)
    }

    /// Whether a box of some width covers the same columns wherever it is in a region.
    #[inline]
    pub fn keeps_to_its_columns(&self, region: &Rect, width: f32) -> bool {
        let sides = [region.min.x, region.min.x + width, region.max.x - width, region.max.x];
        let columns = f32x4::new(sides) * f32x4::splat(self.cells_a_pixel.x as f32);
        let [first_left, first_right, last_left, last_right] = columns.fast_trunc_int().to_array();
        (first_left == last_left) & (first_right == last_right)
    }

    /// Whether a wall is a tile, and as wide as its cell.
    #[inline]
    pub fn fills_its_column(&self, wall: &Wall) -> bool {
        let width = wall.bounds.max.x - wall.bounds.min.x;
        matches!(wall.obstacle, Obstacle::Tile(_)) && width > self.cell_size.x - SKIN
    }

    /// Whether there is nothing at all but the edge.
    pub fn is_bare(&self) -> bool {
        self.terrain.is_none() && self.space.walls.is_empty() && self.space.moving_walls.is_empty()
    }

    #[inline]
    fn any_tile(&self, terrain: &T, region: &Rect) -> bool {
        let (first, last) =
            self.cells(&Bounds { min: region.min.as_dvec2(), max: region.max.as_dvec2() });
        terrain.glance(first, last).unwrap_or_else(|| {
            let (columns, rows) = (first.column..last.column + 1, first.row..last.row + 1);
            let is_wall =
                |column, row| !matches!(terrain.shape(Cell::new(column, row)), TileShape::Empty);
            columns.len() as i64 * rows.len() as i64 > CELLS_WORTH_A_LOOK
                || rows.into_iter().any(|row| columns.clone().any(|column| is_wall(column, row)))
        })
    }

    /// Visits the tiles in a region.
    #[inline]
    pub fn each_tile(&self, region: &Bounds, mut visit: impl FnMut(&Wall)) {
        let Some(terrain) = self.terrain else { return };
        let (first, last) = self.cells(region);
        if terrain.glance(first, last) == Some(false) {
            return;
        }
        for row in first.row..last.row + 1 {
            for column in first.column..last.column + 1 {
                let cell = Cell::new(column, row);
                Wall::each_of_tile(cell, self.cell_size, terrain.shape(cell), &mut visit);
            }
        }
    }

    /// Visits the walls in or near a region that stop a body of this build, in no fixed order.
    #[inline]
    pub fn each(&self, region: &Bounds, build: &Build, mut visit: impl FnMut(&Wall)) {
        self.each_tile(region, &mut visit);
        for index in [&*self.space.walls, &self.space.moving_walls] {
            if !index.is_empty() {
                index.each(&region.rounded(), |slot| {
                    if build.collides_with(self.store.build(slot)) {
                        self.each_of_body(slot, &mut visit);
                    }
                });
            }
        }
    }

    /// Visits a body as a wall, or each of its parts if it is static and has any.
    #[inline]
    pub fn each_of_body(&self, slot: u32, visit: &mut impl FnMut(&Wall)) {
        let motion = self.store.motion(slot);
        let whole = Wall {
            bounds: self.store.bounds(slot),
            form: Form::Solid,
            one_way: motion.is(flag::ONE_WAY) && motion.is(flag::STATIC),
            moved: motion.moved.as_dvec2(),
            obstacle: Obstacle::Body(slot),
        };
        match self.store.parts.get(&slot) {
            Some(parts) if motion.is(flag::STATIC) => whole.each_cut_out(parts, visit),
            _ => visit(&whole),
        }
    }

    /// The distance from a face of a box to the edge of the area.
    #[inline]
    pub fn room_to_edge(&self, bounds: &Bounds, axis: usize, side: Side) -> f64 {
        match side {
            Side::Back => bounds.min[axis],
            Side::Ahead => self.area[axis] - bounds.max[axis],
        }
    }

    /// The nearest wall that a body would touch in moving up to `distance` one way.
    pub fn barrier<const AXIS: usize>(
        &self,
        mover: &Mover,
        side: Side,
        distance: f64,
    ) -> Option<Barrier> {
        let room = greater(self.room_to_edge(&mover.bounds, AXIS, side), 0.0);
        let mut nearest = Barrier { room, obstacle: Obstacle::Edge, gradient: 0.0 };
        let strip = mover.bounds.beyond(AXIS, side, lesser(distance, room));
        self.each(&strip, mover.build, |wall| {
            if let Some(barrier) = wall.barrier::<AXIS>(mover, side)
                && (barrier.room < nearest.room
                    || barrier.room == nearest.room
                        && self.rank(barrier.obstacle) < self.rank(nearest.obstacle))
            {
                nearest = barrier;
            }
        });
        (nearest.room <= distance + SKIN).then_some(nearest)
    }

    /// Of two walls that are met at once the lesser counts: the rougher, then the bouncier, so that
    /// their order in a file does not show.
    #[inline]
    fn rank(&self, obstacle: Obstacle) -> (f32, f32, Obstacle) {
        let Obstacle::Body(slot) = obstacle else { return (0.0, 0.0, obstacle) };
        let build = self.store.build(slot);
        (-build.friction, -build.elasticity, obstacle)
    }

    /// How much of a move along an axis a body can make, as a distance.
    pub fn travel<const AXIS: usize>(&self, mover: &Mover, side: Side, distance: f64) -> f64 {
        let barrier = self.barrier::<AXIS>(mover, side, distance);
        barrier.map_or(distance, |barrier| barrier.room.clamp(0.0, distance))
    }

    /// The first wall in the way of a straight move. A slope counts as its whole cell, and is
    /// returned as no obstacle.
    pub fn cast(&self, mover: &Mover, by: DVec2) -> Option<(Meeting, Option<Obstacle>)> {
        let mut first: Option<(Meeting, Option<Obstacle>)> = None;
        let order = |(meeting, obstacle): &(Meeting, Option<_>)| {
            (meeting.time, obstacle.map(|obstacle| self.rank(obstacle)), meeting.axis)
        };
        let mut offer = |hit: (Meeting, Option<Obstacle>)| {
            if first.is_none_or(|first| order(&hit) < order(&first)) {
                first = Some(hit);
            }
        };
        let mut until = 1.0;
        for axis in [X, Y] {
            let room = self.room_to_edge(&mover.bounds, axis, Side::of(by[axis])).max(0.0);
            if room < by[axis].abs() {
                let time = room / by[axis].abs();
                until = lesser(until, time);
                offer((Meeting { time, axis }, Some(Obstacle::Edge)));
            }
        }
        for (start, end) in self.stretches(by, mover.build.size.max_element().into()) {
            if start > until {
                break;
            }
            let region = mover.bounds.shifted(by * start).swept(by * (end - start));
            self.each(&region, mover.build, |wall| {
                if let Some(meeting) = wall.meeting(mover, by) {
                    until = lesser(until, meeting.time);
                    offer((meeting, (!wall.is_slope()).then_some(wall.obstacle)));
                }
            });
        }
        first
    }

    /// Cuts a long move into fractions whose bounding boxes each cover few cells.
    pub fn stretches(&self, by: DVec2, size: f64) -> impl Iterator<Item = (f64, f64)> + use<T> {
        let stride = self.terrain.map_or(256.0, |_| 4.0 * self.cell_size.min_element()).max(size);
        let count = ((by.abs().max_element() / stride) as u32).min(4096) + 1;
        let fraction = move |index| f64::from(index) / f64::from(count);
        (0..count).map(move |index| (fraction(index), fraction(index + 1)))
    }

    /// Whether a body is inside any wall that passes a test.
    pub fn encloses(&self, mover: &Mover, test: impl Fn(&Wall) -> bool) -> bool {
        let mut inside = false;
        self.each(&mover.bounds, mover.build, |wall| {
            inside |= wall.encloses(&mover.bounds) && test(wall)
        });
        inside
    }

    /// Whether a body could make a move along an axis in full.
    pub fn is_clear(&self, mover: &Mover, by: DVec2) -> bool {
        let across = self.travel::<X>(mover, Side::of(by.x), by.x.abs());
        let down = self.travel::<Y>(&mover.shifted(along(X, by.x)), Side::of(by.y), by.y.abs());
        across + down >= by.abs().element_sum() - SKIN
    }
}
