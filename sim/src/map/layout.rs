//! Where each cell of a map is, on the ground and in the picture.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec2Swizzles, dvec2, vec2};

use super::grid::{CellRange, overlap};
use crate::base::{Cell, PicturePoint, Rect, keyword, limits};

keyword! {
    /// How a map's cells are laid out in the picture.
    pub enum Projection {
        /// Boxes in rows and columns.
        Orthogonal = "orthogonal",
        /// Diamonds that make one large diamond.
        Isometric = "isometric",
        /// Diamonds in lines, every other one shifted. They do not collide.
        Staggered = "staggered",
        /// Hexagons in lines, every other one shifted. They do not collide.
        Hexagonal = "hexagonal",
    }
}

/// How the lines of a staggered or hexagonal map interlock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stagger {
    /// Columns are shifted down, rather than rows to the right.
    pub columns: bool,
    /// The even lines are shifted, rather than the odd ones.
    pub even: bool,
    /// The length of a hexagon's two straight sides, in pixels.
    pub side: u32,
}

/// The order in which an orthogonal map's tiles are drawn, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawOrder {
    /// From right to left.
    pub leftward: bool,
    /// From bottom to top.
    pub upward: bool,
}

/// The shape of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    /// How cells are laid out.
    pub projection: Projection,
    /// How many columns there are.
    pub columns: u32,
    /// How many rows there are.
    pub rows: u32,
    /// The size of a cell's bounding box in the picture.
    pub tile: Vec2,
    /// For staggered and hexagonal maps.
    #[doc(hidden)]
    pub stagger: Stagger,
    /// For orthogonal maps.
    #[doc(hidden)]
    pub order: DrawOrder,
}

/// A staggered or hexagonal map, with its axes swapped if need be so that its lines are rows.
struct Lines {
    tile: Vec2,
    /// The height of a cell's pointed cap.
    cap: f32,
    /// From one line to the next.
    pitch: f32,
    stagger: Stagger,
}

impl Lines {
    fn turned(&self, point: Vec2) -> Vec2 {
        if self.stagger.columns { point.yx() } else { point }
    }

    fn cell(&self, place: i32, line: i32) -> Cell {
        if self.stagger.columns { Cell::new(line, place) } else { Cell::new(place, line) }
    }

    fn shift(&self, line: i32) -> f32 {
        if (line & 1 == 0) == self.stagger.even { self.tile.x * 0.5 } else { 0.0 }
    }

    fn corner(&self, cell: Cell) -> Vec2 {
        let Cell { column: place, row: line } = self.cell(cell.column, cell.row);
        self.turned(vec2(place as f32 * self.tile.x + self.shift(line), line as f32 * self.pitch))
    }

    fn pick(&self, point: Vec2) -> Cell {
        let (point, width) = (self.turned(point).as_dvec2(), f64::from(self.tile.x));
        let along = |line| (point.x - f64::from(self.shift(line))) / width;
        let mut line = (point.y / f64::from(self.pitch)).floor() as i32;
        let down = point.y - f64::from(line) * f64::from(self.pitch);
        // Beside a cell's cap is the line above.
        if down < (along(line).rem_euclid(1.0) * 2.0 - 1.0).abs() * f64::from(self.cap) {
            line = line.saturating_sub(1);
        }
        self.cell(along(line).floor() as i32, line)
    }
}

impl Layout {
    /// The most cells that a map may have, counting every layer.
    #[doc(hidden)]
    pub const MOST_CELLS: u64 = 1 << 28;
    /// The most layers that a map may have.
    #[doc(hidden)]
    pub const MOST_LAYERS: usize = 1024;

    /// Refuses a map of this shape with this many layers, if it is past a limit.
    #[doc(hidden)]
    pub fn ensure_within_limits(&self, layers: usize) -> Result<(), String> {
        let (Self { columns, rows, .. }, side) = (*self, limits::MAP_SIDE);
        let (most_cells, most_layers) = (Self::MOST_CELLS, Self::MOST_LAYERS);
        let pixels = self.area().max(self.picture_size()).max_element();
        if columns.max(rows) > side {
            Err(format!("the map is {columns}×{rows} tiles, over the limit of {side}×{side}"))
        } else if layers > most_layers {
            Err(format!("the map has {layers} layers, over the limit of {most_layers}"))
        } else if u64::from(columns) * u64::from(rows) * layers as u64 > most_cells {
            Err(format!(
                "{layers} layers of {columns}×{rows} tiles are over the limit of {most_cells} cells"
            ))
        } else if pixels > limits::WORLD_SIDE {
            Err(format!(
                "the map is {pixels} pixels across, over the limit of {}",
                limits::WORLD_SIDE
            ))
        } else {
            Ok(())
        }
    }

    /// All its cells.
    #[inline]
    pub fn cells(&self) -> CellRange {
        CellRange { columns: 0..self.columns as i32, rows: 0..self.rows as i32 }
    }

    /// Whether its cells are boxes on the ground plane, which is what walls need.
    #[doc(hidden)]
    pub fn collides(&self) -> bool {
        matches!(self.projection, Projection::Orthogonal | Projection::Isometric)
    }

    /// A cell's size on the ground plane.
    #[inline]
    pub fn cell_size(&self) -> Vec2 {
        if self.projection == Projection::Isometric { self.tile.yy() } else { self.tile }
    }

    /// A cell's size in the picture. Interlocking lines round it down to even numbers, as in Tiled.
    #[doc(hidden)]
    pub fn drawn_cell(&self) -> Vec2 {
        if self.collides() {
            self.tile
        } else {
            ((self.tile * 0.5).floor() * 2.0).max(Vec2::splat(2.0))
        }
    }

    /// The size of the ground plane.
    pub fn area(&self) -> Vec2 {
        if self.collides() { self.counts() * self.cell_size() } else { self.picture_size() }
    }

    /// The size of the picture's bounding box.
    pub fn picture_size(&self) -> Vec2 {
        match self.projection {
            Projection::Orthogonal => self.counts() * self.tile,
            Projection::Isometric => self.counts().element_sum() * self.tile * 0.5,
            Projection::Staggered | Projection::Hexagonal => {
                let lines = self.lines();
                let counts = lines.turned(self.counts());
                let shift = if counts.y > 1.0 { 0.5 } else { 0.0 };
                lines.turned(vec2(
                    (counts.x + shift) * lines.tile.x,
                    counts.y * lines.pitch + lines.cap,
                ))
            }
        }
    }

    /// Where a point of the ground plane is drawn.
    #[inline]
    pub fn project(&self, ground: Vec2) -> PicturePoint {
        if self.projection != Projection::Isometric {
            return PicturePoint(ground);
        }
        let (ground, tile) = (ground.as_dvec2(), self.tile.as_dvec2());
        let across = (ground.x - ground.y) * tile.x / tile.y + f64::from(self.rows) * tile.x;
        PicturePoint((dvec2(across, ground.x + ground.y) * 0.5).as_vec2())
    }

    /// A step on the ground plane as a step in the picture.
    #[inline]
    pub fn project_step(&self, step: Vec2) -> Vec2 {
        Self { rows: 0, ..*self }.project(step).0
    }

    /// The point of the ground plane that is drawn at a point.
    pub fn unproject(&self, point: PicturePoint) -> Vec2 {
        self.exact_ground(point).as_vec2()
    }

    /// The cell that holds a point of the ground plane, if it is on the map.
    pub fn cell_at(&self, ground: Vec2) -> Option<Cell> {
        self.exact_cell_at(ground.as_dvec2())
    }

    /// The cell that is drawn at a point, if it is on the map.
    pub fn pick(&self, point: PicturePoint) -> Option<Cell> {
        self.exact_cell_at(self.exact_ground(point))
    }

    /// A cell's middle on the ground plane.
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        if self.collides() {
            (vec2(cell.column as f32, cell.row as f32) + 0.5) * self.cell_size()
        } else {
            let lines = self.lines();
            lines.corner(cell) + lines.turned(lines.tile) * 0.5
        }
    }

    /// The top left of a cell's bounding box in the picture.
    #[inline]
    pub fn corner_of(&self, cell: Cell) -> Vec2 {
        let (column, row) = (cell.column as f32, cell.row as f32);
        match self.projection {
            Projection::Orthogonal => vec2(column, row) * self.tile,
            Projection::Isometric => {
                vec2(column - row + self.rows as f32 - 1.0, column + row) * self.tile * 0.5
            }
            Projection::Staggered | Projection::Hexagonal => self.lined_corner_of(cell),
        }
    }

    /// A cell's outline from the top left of its bounding box: one quad, or a hexagon's two halves.
    #[doc(hidden)]
    pub fn outline(&self) -> Vec<[Vec2; 4]> {
        let diamond = |Vec2 { x, y }| {
            [vec2(x * 0.5, 0.0), vec2(x, y * 0.5), vec2(x * 0.5, y), vec2(0.0, y * 0.5)]
        };
        let lines = self.lines();
        match self.projection {
            Projection::Orthogonal => vec![Rect::new(Vec2::ZERO, self.tile).corners()],
            Projection::Isometric => vec![diamond(self.tile)],
            Projection::Staggered => vec![diamond(lines.turned(lines.tile))],
            Projection::Hexagonal => {
                let Lines { tile, cap, pitch, .. } = lines;
                let middle = tile.x * 0.5;
                let half = |x| {
                    [vec2(middle, 0.0), vec2(x, cap), vec2(x, pitch), vec2(middle, pitch + cap)]
                };
                [half(0.0), half(tile.x)].map(|half| half.map(|point| lines.turned(point))).into()
            }
        }
    }

    /// Visits, back to front, the cells whose [`Self::corner_of`] is in a part of the picture.
    /// On a staggered or hexagonal map it may visit a cell more at each end of a line.
    #[doc(hidden)]
    pub fn for_each_cell(&self, corners: Rect, mut visit: impl FnMut(Cell)) {
        let CellRange { columns, rows } = self.cells();
        match self.projection {
            Projection::Orthogonal => {
                let [xs, ys] = steps(corners, self.tile);
                let columns = overlap(&xs, &columns);
                for row in directed(overlap(&ys, &rows), self.order.upward) {
                    directed(columns.clone(), self.order.leftward)
                        .for_each(|column| visit(Cell::new(column, row)));
                }
            }
            Projection::Isometric => {
                // A line of the picture is a constant sum of column and row.
                let [xs, sums] = steps(corners, self.tile * 0.5);
                for sum in overlap(&sums, &(0..columns.end + rows.end)) {
                    let column_at = |x: i32| (x + sum - rows.end + 2).div_euclid(2);
                    let on_map = overlap(&columns, &(sum - rows.end + 1..sum + 1));
                    overlap(&on_map, &(column_at(xs.start)..column_at(xs.end)))
                        .for_each(|column| visit(Cell::new(column, sum - column)));
                }
            }
            Projection::Staggered | Projection::Hexagonal => {
                let lines = self.lines();
                let min = corners.min - lines.turned(vec2(lines.shift(0) + lines.shift(1), 0.0));
                let [xs, ys] =
                    steps(Rect { min, ..corners }, lines.turned(vec2(lines.tile.x, lines.pitch)));
                let columns = overlap(&xs, &columns);
                let low = |column: &i32| self.stagger.columns && lines.shift(*column) > 0.0;
                for row in overlap(&ys, &rows) {
                    let raised = columns.clone().filter(|column| !low(column));
                    raised
                        .chain(columns.clone().filter(low))
                        .for_each(|c| visit(Cell::new(c, row)));
                }
            }
        }
    }

    /// Kept out of line, so that [`Self::corner_of`] is small enough to inline into a frame's loop.
    #[inline(never)]
    fn lined_corner_of(&self, cell: Cell) -> Vec2 {
        self.lines().corner(cell)
    }

    fn counts(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows as f32)
    }

    fn lines(&self) -> Lines {
        let even = self.drawn_cell();
        let tile = if self.stagger.columns { even.yx() } else { even };
        let hexagonal = self.projection == Projection::Hexagonal;
        let side = if hexagonal { (self.stagger.side as f32).min(tile.y) } else { 0.0 };
        let cap = ((tile.y - side) * 0.5).floor();
        Lines { tile, cap, pitch: cap + side, stagger: self.stagger }
    }

    fn exact_ground(&self, point: PicturePoint) -> DVec2 {
        let (point, tile) = (point.0.as_dvec2(), self.tile.as_dvec2());
        if self.projection != Projection::Isometric {
            return point;
        }
        let across = (point.x - f64::from(self.rows) * tile.x * 0.5) * tile.y / tile.x;
        dvec2(point.y + across, point.y - across)
    }

    fn exact_cell_at(&self, ground: DVec2) -> Option<Cell> {
        let cell = if self.collides() {
            let place = (ground / self.cell_size().as_dvec2()).floor().as_ivec2();
            Cell::new(place.x, place.y)
        } else {
            self.lines().pick(ground.as_vec2())
        };
        (ground.is_finite() && self.cells().contains(cell)).then_some(cell)
    }
}

/// On each axis, the multiples of `pitch` that are in `area`.
fn steps(area: Rect, pitch: Vec2) -> [Range<i32>; 2] {
    let far = Vec2::splat((4 * limits::MAP_SIDE) as f32);
    let [first, end] = [(area.min / pitch).ceil(), (area.max / pitch).floor() + 1.0]
        .map(|edge| edge.max(-far).min(far).as_ivec2());
    [first.x..end.x, first.y..end.y]
}

fn directed(range: Range<i32>, backward: bool) -> impl Iterator<Item = i32> {
    let mirror = range.start + range.end - 1;
    range.map(move |index| if backward { mirror - index } else { index })
}
