//! What each cell blocks, with all layers and all overhanging tiles folded into one look-up.

use std::sync::Arc;

use glam::{Vec2, vec2};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    LayerStyle, Layout, Projection, Tile, TileId, Wall,
    grid::{CellRange, Grid},
};
use crate::base::{Cell, Rect, TileShape};

/// How many cells from its own a tile's wall may reach.
const MOST_REACH: f32 = 64.0;
/// Past this many boxes, a cell blocks all that lies between them too.
const MOST_BOXES: usize = 64;
/// How many cells all walls together may cover, counting each as often as it is covered.
const MOST_PIECES: u64 = Layout::MOST_CELLS;

const OPEN: u16 = 0;
const SOLID: u16 = 1;

/// The part of a tile's wall in the cell this far from its own, as an index into [`Shapes`].
type Piece = (Cell, u16);

/// Every different wall that some cell has, under the bits of its numbers.
#[derive(Clone, Debug)]
struct Shapes(IndexMap<Vec<u32>, Wall, FxBuildHasher>);

impl Shapes {
    fn new() -> Self {
        let mut shapes = Self(IndexMap::default());
        shapes.index(Wall::None);
        shapes.index(Wall::Solid);
        shapes
    }

    fn index(&mut self, wall: Wall) -> u16 {
        let bits = match &wall {
            Wall::None => vec![],
            Wall::Solid => vec![0],
            Wall::OneWay => vec![1],
            Wall::Slope { left, right } => vec![left.to_bits(), right.to_bits()],
            Wall::Boxes(boxes) => (boxes.iter())
                .flat_map(|Rect { min, max }| [min.x, min.y, max.x, max.y].map(f32::to_bits))
                .collect(),
        };
        let entry = self.0.entry(bits);
        let Ok(index) = u16::try_from(entry.index()) else { return SOLID };
        entry.or_insert(wall);
        index
    }

    /// The wall of a cell that holds both.
    fn merged(&mut self, a: u16, b: u16) -> u16 {
        match (&self.0[usize::from(a)], &self.0[usize::from(b)]) {
            (Wall::Boxes(first), Wall::Boxes(second)) if a != b => {
                let added = second.iter().filter(|added| !first.contains(added));
                self.index(boxes(first.iter().chain(added).copied().collect()))
            }
            (Wall::Solid, _) | (_, Wall::None) => a,
            (Wall::None | Wall::OneWay, _) | (_, Wall::Solid | Wall::Slope { .. }) => b,
            _ => a,
        }
    }

    /// Cuts a wall that is shifted by `shift` along the lines between cells.
    fn pieces(&mut self, wall: &Wall, shift: Vec2, size: Vec2) -> Vec<Piece> {
        let whole = [Rect::new(Vec2::ZERO, size)];
        let parts = match wall {
            Wall::None => return vec![],
            Wall::Solid => &whole[..],
            Wall::Boxes(parts) => parts,
            Wall::OneWay | Wall::Slope { .. } => {
                let nearest = cells_away((shift / size).round());
                return vec![(nearest, self.index(wall.clone()))];
            }
        };
        let parts: Vec<_> =
            parts.iter().map(|part| Rect::new(part.min + shift, part.size())).collect();
        let all = parts.iter().copied().reduce(|a, b| a.union(&b)).unwrap_or_default();
        let (first, end) =
            (cells_away((all.min / size).floor()), cells_away((all.max / size).ceil()));
        let cells = CellRange { columns: first.column..end.column, rows: first.row..end.row };
        let piece = |away: Cell| {
            let cell = Rect::new(vec2(away.column as f32, away.row as f32) * size, size);
            let inside = parts.iter().filter(|part| part.overlaps(&cell)).map(|part| Rect {
                min: (part.min - cell.min).max(Vec2::ZERO),
                max: (part.max - cell.min).min(size),
            });
            match inside.collect::<Vec<_>>() {
                inside if inside.is_empty() => None,
                inside if inside.contains(&whole[0]) => Some((away, SOLID)),
                inside => Some((away, self.index(boxes(inside)))),
            }
        };
        cells.cells().filter_map(piece).collect()
    }
}

fn boxes(mut boxes: Vec<Rect>) -> Wall {
    if boxes.len() > MOST_BOXES {
        boxes = boxes.into_iter().reduce(|a, b| a.union(&b)).into_iter().collect();
    }
    Wall::Boxes(boxes)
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
        shapes.pieces(wall, if flat { style.offset } else { Vec2::ZERO }, self.layout.cell_size())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Walls {
    grid: Grid,
    shapes: Arc<Shapes>,
    /// How many cells from its own the wall of any tile on the map reaches.
    reach: i32,
}

impl Walls {
    /// The walls of a map. `counts` has, for each layer, how often each tile is on it.
    pub fn new(sources: &Sources, counts: &[Vec<(TileId, u32)>]) -> Result<Self, String> {
        let (Layout { columns, rows, .. }, on_map) = (*sources.layout, sources.layout.cells());
        let mut shapes = Shapes::new();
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
        Ok(Self { grid: Grid::new(columns, rows, walls), shapes: Arc::new(shapes), reach })
    }

    #[inline]
    pub fn shape(&self, cell: Cell) -> TileShape<'_> {
        match self.grid.get(cell) {
            OPEN => TileShape::Empty,
            SOLID => TileShape::Solid,
            other => self.shapes.0[usize::from(other)].shape(),
        }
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
        fresh.into_iter().for_each(|(cell, wall)| self.grid.set(cell, wall));
    }
}

fn reach_of(pieces: &[Piece]) -> i32 {
    pieces.iter().map(|(away, _)| away.column.abs().max(away.row.abs())).max().unwrap_or(0)
}
