//! A map in play: what the level gave, shared, and the tiles that have changed since.

use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::{
    CellRange, Layer, LayerStyle, Layout, MapParts, Placement, Projection, Properties, Tile,
    TileId,
    grid::Grid,
    parts::{Fixed, PictureCache},
    walls::{Sources, Walls},
};
use crate::base::{Cell, PicturePoint, Rect, Terrain, TileShape, unknown};

#[derive(Clone, Debug)]
pub(super) struct Live {
    pub fixed: Arc<Fixed>,
    pub grids: Vec<Grid>,
    /// For each layer, all that any of its tiles covers, from the top left of its cell.
    pub extents: Vec<Rect>,
    walls: Walls,
    sorts_in_depth: bool,
    pub minimaps: PictureCache,
    pub digest: u64,
}

/// A tile map. A clone costs one reference count, and an edit copies only a chunk of cells.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "map: { rows: ['..', '..'], legend: { '.': { sprite: floor } } }");
/// # let world = game.world_mut();
/// let map: &TileMap = world.map().unwrap();
/// assert_eq!(map.centre_of(Cell::new(1, 0)), vec2(24.0, 8.0));
/// assert!(!map.is_blocked(Cell::new(1, 0)));
/// ```
#[derive(Clone, Debug)]
pub struct TileMap(pub(super) Arc<Live>);

impl TileMap {
    /// The map of these parts, or why they are past a limit or do not fit together.
    #[doc(hidden)]
    pub fn new(mut parts: MapParts) -> Result<Self, String> {
        let layout = parts.layout;
        layout.ensure_within_limits(parts.layers.len())?;
        if parts.tiles.len() > TileId::MAX.into() {
            return Err(format!("the map has over the limit of {} kinds of tile", TileId::MAX));
        }
        let split =
            |layer: Layer| (layer.style, Grid::new(layout.columns, layout.rows, layer.cells));
        let (mut styles, grids): (Vec<_>, Vec<_>) = parts.layers.drain(..).map(split).unzip();
        make_names_unique(&mut styles);
        let counts = grids.iter().map(|grid| count_tiles(grid, parts.tiles.len()));
        let counts = counts.collect::<Result<Vec<_>, _>>()?;
        let sources =
            Sources { layout: &layout, tiles: &parts.tiles, styles: &styles, grids: &grids };
        let walls = Walls::new(&sources, &counts)?;

        let fixed = Fixed::new(parts, styles, counts.first().map_or(&[], Vec::as_slice));
        let mut live = Live {
            extents: vec![Rect::new(Vec2::ZERO, layout.tile); grids.len()],
            sorts_in_depth: matches!(
                layout.projection,
                Projection::Isometric | Projection::Staggered
            ),
            minimaps: PictureCache::default(),
            digest: 0,
            fixed: Arc::new(fixed),
            grids,
            walls,
        };
        for (layer, counts) in counts.iter().enumerate() {
            counts.iter().for_each(|&(tile, _)| live.make_room(layer, tile));
        }
        Ok(Self(Arc::new(live)))
    }

    /// Its shape.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.0.fixed.parts.layout
    }

    /// The size of the ground plane.
    pub fn area(&self) -> Vec2 {
        self.layout().area()
    }

    /// The bounding box of its cells in the picture.
    pub fn picture_bounds(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.layout().picture_size())
    }

    /// Where a point of the ground plane is drawn.
    #[inline]
    pub fn project(&self, ground: Vec2) -> PicturePoint {
        self.layout().project(ground)
    }

    /// The point of the ground plane that is drawn at a point.
    pub fn unproject(&self, point: PicturePoint) -> Vec2 {
        self.layout().unproject(point)
    }

    /// The cell that holds a point of the ground plane, if it is on the map.
    pub fn cell_at(&self, ground: Vec2) -> Option<Cell> {
        self.layout().cell_at(ground)
    }

    /// A cell's middle on the ground plane.
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        self.layout().centre_of(cell)
    }

    /// The cell that is drawn at a point, if it is on the map.
    pub fn pick(&self, point: PicturePoint) -> Option<Cell> {
        self.layout().pick(point)
    }

    /// The actors that the legend asks for, layer by layer and row by row. The player is not one.
    #[doc(hidden)]
    pub fn placements(&self) -> &[Placement] {
        &self.0.fixed.parts.placements
    }

    /// Where the player starts: the cell that the legend gives it, else the generator's choice.
    pub fn start(&self) -> Option<Cell> {
        self.0.fixed.parts.start
    }

    /// The map's own properties.
    pub fn properties(&self) -> &Properties {
        &self.0.fixed.parts.properties
    }

    /// Where the camera is centred when things with parallax line up with the rest.
    pub(crate) fn parallax_origin(&self) -> Option<PicturePoint> {
        self.0.fixed.parts.parallax_origin
    }

    /// Whether actors of one priority are drawn from back to front, rather than in their order.
    pub(crate) fn sorts_in_depth(&self) -> bool {
        self.0.fixed.parts.depth_sort.unwrap_or(self.0.sorts_in_depth)
    }

    /// Whether the actors of one priority stand among upright objects, as if among upright tiles.
    pub(crate) fn has_upright_objects(&self, priority: i32) -> bool {
        let parts = &self.0.fixed.parts;
        parts.depth_sort.is_none() && parts.upright_objects.contains(&priority)
    }

    /// Its layers, from the bottom up.
    pub fn layers(&self) -> &[LayerStyle] {
        &self.0.fixed.styles
    }

    /// The index of the layer of a name.
    pub fn layer(&self, name: &str) -> Option<usize> {
        self.layers().iter().position(|layer| layer.name == name)
    }

    /// Every kind of tile that it has.
    pub fn tiles(&self) -> &[Tile] {
        &self.0.fixed.parts.tiles
    }

    /// The topmost tile in a cell.
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        (0..self.0.grids.len()).rev().find_map(|layer| self.tile_on(layer, cell))
    }

    /// The tile in a cell of one layer.
    #[inline]
    pub fn tile_on(&self, layer: usize, cell: Cell) -> Option<&Tile> {
        self.0.fixed.tile(self.0.grids.get(layer)?.get(cell))
    }

    /// Puts the tile of a key or name in a cell of a layer; a space or `""` empties the cell.
    ///
    /// Gives the part of the ground plane whose walls may have changed, if the tile did.
    #[doc(hidden)]
    pub fn set_tile(
        &mut self,
        layer: usize,
        cell: Cell,
        tile: &str,
    ) -> Result<Option<Rect>, String> {
        let known = || self.tiles().iter().flat_map(|tile| [&tile.name, &tile.key]);
        let id = self.0.fixed.with_key(tile).or_else(|| self.0.fixed.with_name(tile));
        let id = id.ok_or_else(|| unknown("tile", tile, known()))?;
        if layer >= self.layers().len() {
            return Err(format!("the map has no layer {layer}"));
        }
        if !self.layout().cells().contains(cell) {
            return Err(format!("column {}, row {} is off the map", cell.column, cell.row));
        }
        let changed = self.put(layer, cell, id);
        let size = self.cell_size() * (2 * self.0.walls.reach() + 1) as f32;
        Ok(changed.then(|| Rect::centred(self.centre_of(cell), size)))
    }

    /// Whether anything in a cell blocks a walker. All that is off the map does.
    pub fn is_blocked(&self, cell: Cell) -> bool {
        !self.shape(cell).is_passable() || !self.layout().cells().contains(cell)
    }

    /// Whether anything in a cell blocks sight.
    pub fn is_opaque(&self, cell: Cell) -> bool {
        self.layers().iter().enumerate().any(|(layer, style)| {
            self.tile_on(layer, cell).is_some_and(|tile| style.solid.unwrap_or(tile.opaque))
        })
    }

    /// The blocks outside which no layer has been written to.
    pub(crate) fn edited_blocks(&self) -> impl Iterator<Item = CellRange> {
        self.0.grids.iter().flat_map(Grid::edited_blocks)
    }

    /// Writes to a cell that is on the map, and says whether that changed it.
    pub(super) fn put(&mut self, layer: usize, cell: Cell, tile: TileId) -> bool {
        let before = self.0.grids[layer].get(cell);
        if before == tile {
            return false;
        }
        let change = self.term(layer, cell, tile).wrapping_sub(self.term(layer, cell, before));
        let live = Arc::make_mut(&mut self.0);
        live.digest = live.digest.wrapping_add(change);
        live.grids[layer].set(cell, tile);
        live.make_room(layer, tile);
        live.minimaps = PictureCache::default();
        let Fixed { parts: MapParts { layout, tiles, .. }, styles, .. } = &*live.fixed;
        let wall = |id| live.fixed.tile(id).map(|tile| styles[layer].wall_of(tile));
        if wall(before) != wall(tile) {
            live.walls.update(&Sources { layout, tiles, styles, grids: &live.grids }, layer, cell);
        }
        true
    }
}

impl Live {
    /// Allows for a tile that is now on a layer.
    fn make_room(&mut self, layer: usize, id: TileId) {
        if let Some(tile) = self.fixed.tile(id) {
            let extent = tile.look.extent(self.fixed.parts.layout.tile);
            self.extents[layer] = self.extents[layer].union(&extent);
            self.sorts_in_depth |= self.fixed.is_upright(layer, id);
        }
    }
}

impl Terrain for TileMap {
    #[inline]
    fn cell_size(&self) -> Vec2 {
        self.layout().cell_size()
    }

    #[inline]
    fn shape(&self, cell: Cell) -> TileShape<'_> {
        self.0.walls.shape(cell)
    }

    #[inline]
    fn glance(&self, first: Cell, last: Cell) -> Option<bool> {
        self.0.walls.glance(first, last)
    }

    #[inline]
    fn dimensions(&self) -> (u32, u32) {
        (self.layout().columns, self.layout().rows)
    }
}

/// Each tile that is on a layer, and how often.
fn count_tiles(grid: &Grid, kinds: usize) -> Result<Vec<(TileId, u32)>, String> {
    let mut counts = vec![0_u32; kinds + 1];
    for run in grid.originals().chunk_by(|a, b| a == b) {
        let count = counts.get_mut(usize::from(run[0]));
        *count.ok_or_else(|| format!("the map has no tile {}", run[0]))? += run.len() as u32;
    }
    Ok((0..=TileId::MAX).zip(counts).skip(1).filter(|&(_, count)| count > 0).collect())
}

fn make_names_unique(styles: &mut [LayerStyle]) {
    let mut taken = FxHashSet::default();
    for (index, style) in styles.iter_mut().enumerate() {
        while !taken.insert(style.name.clone()) {
            style.name = format!("{}#{index}", style.name).into();
        }
    }
}
