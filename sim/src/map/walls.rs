//! What each cell blocks, with all layers and all overhanging tiles folded into one look-up.

use std::sync::Arc;

use glam::{Vec2, vec2};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    LayerStyle, Layout, Projection, Tile, TileId, Wall,
    grid::{CellRange, Grid},
    sketch::{OTHER, Sketch},
};
use crate::base::{Cell, Ledges, Rect, TileShape};

/// How many cells from its own a tile's wall may reach.
const MOST_REACH: f32 = 64.0;
/// Past this many boxes, a cell blocks all that lies between them too. It has no more ledges either.
const MOST_BOXES: usize = 64;
/// How many cells all walls together may cover, counting each as often as it is covered.
const MOST_PIECES: u64 = Layout::MOST_CELLS;

const OPEN: u16 = 0;
const SOLID: u16 = 1;

/// The part of a tile's wall in the cell this far from its own, as an index into [`Shapes`].
type Piece = (Cell, u16);

/// Every different wall that some cell has, under the bits of its numbers.
#[derive(Clone, Debug)]
struct Shapes {
    walls: IndexMap<Vec<u32>, Wall, FxBuildHasher>,
    /// The size of a cell.
    cell: Vec2,
}

impl Shapes {
    fn new(cell: Vec2) -> Self {
        let mut shapes = Self { walls: IndexMap::default(), cell };
        shapes.index(Wall::None);
        shapes.index(Wall::Solid);
        shapes
    }

    fn index(&mut self, wall: Wall) -> u16 {
        let bits = match &wall {
            Wall::None => vec![],
            Wall::Solid => vec![0],
            Wall::Slope { left, right } => vec![left.to_bits(), right.to_bits()],
            _ => {
                let Ledges { lines, boxes } = self.parts(&wall);
                let ends = boxes.iter().map(|part| [part.min, part.max]).chain(lines);
                let numbers = ends.flatten().flat_map(|point| point.to_array().map(f32::to_bits));
                numbers.chain([boxes.len() as u32]).collect()
            }
        };
        let entry = self.walls.entry(bits);
        let Ok(index) = u16::try_from(entry.index()) else { return SOLID };
        entry.or_insert(wall);
        index
    }

    /// The lines and boxes of a wall that is no slope.
    fn parts(&self, wall: &Wall) -> Ledges {
        let (lines, boxes) = match wall {
            Wall::None | Wall::Slope { .. } => (vec![], vec![]),
            Wall::Solid => (vec![], vec![Rect::new(Vec2::ZERO, self.cell)]),
            Wall::OneWay => (vec![[Vec2::ZERO, self.cell.with_y(0.0)]], vec![]),
            Wall::Boxes(boxes) => (vec![], boxes.clone()),
            Wall::Ledges(ledges) => return ledges.clone(),
        };
        Ledges { lines, boxes }
    }

    /// The simplest wall of these parts of one cell.
    fn of_parts(&mut self, mut parts: Ledges) -> u16 {
        if parts.boxes.len() > MOST_BOXES {
            parts.boxes = Vec::from_iter(parts.boxes.into_iter().reduce(|a, b| a.union(&b)));
        }
        parts.lines.truncate(MOST_BOXES);
        let wall = match &parts {
            Ledges { boxes, .. } if boxes.contains(&Rect::new(Vec2::ZERO, self.cell)) => {
                Wall::Solid
            }
            Ledges { lines, boxes } if lines.is_empty() && boxes.is_empty() => Wall::None,
            Ledges { lines, .. } if lines.is_empty() => Wall::Boxes(parts.boxes),
            _ if parts == self.parts(&Wall::OneWay) => Wall::OneWay,
            _ => Wall::Ledges(parts),
        };
        self.index(wall)
    }

    /// The wall of a cell that holds both.
    fn merged(&mut self, a: u16, b: u16) -> u16 {
        fn add<T: PartialEq>(known: &mut Vec<T>, mut more: Vec<T>) {
            more.retain(|part| !known.contains(part));
            known.append(&mut more);
        }
        match (&self.walls[usize::from(a)], &self.walls[usize::from(b)]) {
            _ if a == b => a,
            (Wall::Solid, _) | (_, Wall::None) => a,
            (Wall::None, _) | (_, Wall::Solid | Wall::Slope { .. }) => b,
            (Wall::Slope { .. }, _) => a,
            (first, second) => {
                let (mut both, second) = (self.parts(first), self.parts(second));
                add(&mut both.lines, second.lines);
                add(&mut both.boxes, second.boxes);
                self.of_parts(both)
            }
        }
    }

    /// Cuts a wall that is shifted by `shift` along the lines between cells.
    fn pieces(&mut self, wall: &Wall, shift: Vec2) -> Vec<Piece> {
        let size = self.cell;
        if let Wall::Slope { .. } = wall {
            return vec![(cells_away((shift / size).round()), self.index(wall.clone()))];
        }
        let Ledges { lines, boxes } = self.parts(wall);
        let corners = boxes.iter().map(|part| [part.min, part.max]).chain(lines.clone()).flatten();
        let dots = corners.map(|corner| Rect::new(corner + shift, Vec2::ZERO));
        let Some(all) = dots.reduce(|a, b| a.union(&b)) else { return vec![] };
        let (first, end) =
            (cells_away((all.min / size).floor()), cells_away((all.max / size).floor() + 1.0));
        let cells = CellRange { columns: first.column..end.column, rows: first.row..end.row };
        let piece = |away: Cell| {
            let by = shift - vec2(away.column as f32, away.row as f32) * size;
            let lines = lines.iter().filter_map(|line| clipped(line.map(|end| end + by), size));
            let boxes = boxes.iter().map(|part| Rect {
                min: (part.min + by).max(Vec2::ZERO),
                max: (part.max + by).min(size),
            });
            let boxes = boxes.filter(|part| part.size().min_element() > 0.0);
            let shape = self.of_parts(Ledges { lines: lines.collect(), boxes: boxes.collect() });
            (shape != OPEN).then_some((away, shape))
        };
        cells.cells().filter_map(piece).collect()
    }
}

/// The part of a rightward line that is in a cell at the origin. One along its bottom is not.
fn clipped([left, right]: [Vec2; 2], size: Vec2) -> Option<[Vec2; 2]> {
    let fall = (right.y - left.y) / (right.x - left.x);
    let (mut from, mut to) = (left.x.max(0.0), right.x.min(size.x));
    if fall != 0.0 {
        let [top, bottom] = [0.0, size.y].map(|y| left.x + (y - left.y) / fall);
        (from, to) = (from.max(top.min(bottom)), to.min(top.max(bottom)));
    } else if !(0.0..size.y).contains(&left.y) {
        return None;
    }
    (from < to).then(|| [from, to].map(|x| vec2(x, left.y + (x - left.x) * fall)))
}

fn cells_away(cells: Vec2) -> Cell {
    let cells = cells.clamp(Vec2::splat(-MOST_REACH), Vec2::splat(MOST_REACH));
    Cell::new(cells.x as i32, cells.y as i32)
}

/// What the walls are worked out from.
pub(super) struct Sources<'a> {
    pub layout: &'a Layout,
    pub tiles: &'a [Tile],
    pub styles: &'a [LayerStyle],
    pub grids: &'a [Grid],
}

impl Sources<'_> {
    fn pieces(&self, layer: usize, tile: TileId, shapes: &mut Shapes) -> Vec<Piece> {
        let style = &self.styles[layer];
        let tile = usize::from(tile).checked_sub(1).filter(|_| self.layout.collides());
        let wall = tile.map_or(&Wall::None, |tile| style.wall_of(&self.tiles[tile]));
        // On an isometric map an offset stands for height, so the ground under it stays put.
        let flat = self.layout.projection == Projection::Orthogonal;
        shapes.pieces(wall, if flat { style.offset } else { Vec2::ZERO })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Walls {
    grid: Grid,
    /// Of the grid, unless that is large and has been edited.
    sketch: Option<Arc<Sketch>>,
    shapes: Arc<Shapes>,
    /// How many cells from its own the wall of any tile on the map reaches.
    reach: i32,
}

impl Walls {
    /// The walls of a map. `counts` has, for each layer, how often each tile is on it.
    pub fn new(sources: &Sources, counts: &[Vec<(TileId, u32)>]) -> Result<Self, String> {
        let (Layout { columns, rows, .. }, on_map) = (*sources.layout, sources.layout.cells());
        let mut shapes = Shapes::new(sources.layout.cell_size());
        let mut walls = vec![OPEN; columns as usize * rows as usize];
        let (mut reach, mut work) = (0, 0);
        let mut pieces = vec![Vec::new(); sources.tiles.len() + 1];
        for (layer, counts) in counts.iter().enumerate() {
            let work_before = work;
            for &(tile, count) in counts {
                let cut = sources.pieces(layer, tile, &mut shapes);
                // Cutting a piece costs far more than laying it down.
                work += cut.len() as u64 * (u64::from(count) + 64);
                if work > MOST_PIECES {
                    return Err(format!(
                        "the tiles' walls cover over the limit of {MOST_PIECES} cells"
                    ));
                }
                reach = reach.max(reach_of(&cut));
                pieces[usize::from(tile)] = cut;
            }
            if work == work_before {
                continue;
            }
            for (row, tiles) in (0..).zip(sources.grids[layer].originals().chunks(columns as usize))
            {
                for (column, &tile) in (0..).zip(tiles) {
                    for &(away, shape) in &pieces[usize::from(tile)] {
                        let cell = away.offset(column, row);
                        if on_map.contains(cell) {
                            let wall = &mut walls
                                [cell.row as usize * columns as usize + cell.column as usize];
                            *wall = if *wall == OPEN { shape } else { shapes.merged(*wall, shape) };
                        }
                    }
                }
            }
        }
        let sketch = Some(Arc::new(Sketch::new(columns, rows, &walls)));
        Ok(Self { grid: Grid::new(columns, rows, walls), sketch, shapes: Arc::new(shapes), reach })
    }

    #[inline]
    pub fn shape(&self, cell: Cell) -> TileShape<'_> {
        let sketched = self.sketch.as_ref().map(|sketch| sketch.get(cell));
        match sketched.filter(|wall| *wall != OTHER).unwrap_or_else(|| self.grid.get(cell)) {
            OPEN => TileShape::Empty,
            SOLID => TileShape::Solid,
            other => self.shapes.walls[usize::from(other)].shape(),
        }
    }

    #[inline]
    pub fn glance(&self, first: Cell, last: Cell) -> Option<bool> {
        self.sketch.as_ref()?.any(first, last)
    }

    pub fn reach(&self) -> i32 {
        self.reach
    }

    /// Works the walls out again around a cell of a layer whose tile has changed.
    pub fn update(&mut self, sources: &Sources, layer: usize, changed: Cell) {
        let shapes = Arc::make_mut(&mut self.shapes);
        let added = sources.pieces(layer, sources.grids[layer].get(changed), shapes);
        self.reach = self.reach.max(reach_of(&added));
        let stale = CellRange::new(changed, 1, 1).grown(self.reach).within(&sources.layout.cells());
        let mut fresh: IndexMap<_, _, FxBuildHasher> =
            stale.cells().map(|cell| (cell, OPEN)).collect();
        for (layer, grid) in sources.grids.iter().enumerate() {
            for source in stale.grown(self.reach).cells() {
                for (away, shape) in sources.pieces(layer, grid.get(source), shapes) {
                    if let Some(wall) = fresh.get_mut(&source.offset(away.column, away.row)) {
                        *wall = shapes.merged(*wall, shape);
                    }
                }
            }
        }
        self.sketch.take_if(|sketch| !sketch.is_small());
        for (cell, wall) in fresh {
            self.grid.set(cell, wall);
            self.sketch.iter_mut().for_each(|sketch| Arc::make_mut(sketch).set(cell, wall));
        }
    }
}

fn reach_of(pieces: &[Piece]) -> i32 {
    pieces.iter().map(|(away, _)| away.column.abs().max(away.row.abs())).max().unwrap_or(0)
}
