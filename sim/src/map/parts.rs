//! What a map is made of, and the part of it that never changes in play.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Backdrop, Layer, LayerStyle, Layout, Projection, Properties, Tile, TileId, Wall};
use crate::base::{Cell, Name, Picture, PicturePoint};

/// An actor that the legend asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// The name of a prefab.
    pub actor: Name,
    /// The legend's key for it.
    pub key: Name,
    /// The cell that it starts in.
    pub cell: Cell,
}

/// All that a map is made of.
#[derive(Clone, Debug, Default)]
pub struct MapParts {
    /// Its shape.
    pub layout: Layout,
    /// Its kinds of tile. The first has id 1.
    pub tiles: Vec<Tile>,
    /// Its layers, from the bottom up.
    pub layers: Vec<Layer>,
    /// Its pictures, each with the number of layers that are under it.
    pub backdrops: Vec<(usize, Backdrop)>,
    /// Where the camera is centred when layers with parallax line up with the rest.
    pub parallax_origin: Option<PicturePoint>,
    /// Whether actors are sorted in depth. By default, on diamonds and among upright tiles.
    pub depth_sort: Option<bool>,
    /// The priorities at which objects stand upright, so that a view from above sorts them in depth.
    pub upright_objects: Vec<i32>,
    /// Whether upright tiles are drawn with the rest of their layer, as Tiled draws them, while
    /// there is no actor to sort them with.
    pub keeps_order: bool,
    /// The actors that it asks for.
    pub placements: Vec<Placement>,
    /// Where a generator would have the player start.
    pub start: Option<Cell>,
    /// For game code.
    pub properties: Properties,
}

/// What never changes.
#[derive(Debug)]
pub(super) struct Fixed {
    /// With no layers: they are in `styles` and the grids.
    pub parts: MapParts,
    pub styles: Vec<LayerStyle>,
    /// For each tile, how far it rises above its cell, once that is needed.
    rises: Vec<OnceLock<f32>>,
    /// How far the tiles that are walked on in the bottom layer rise.
    floor_rise: f32,
    by_key: FxHashMap<Name, TileId>,
    by_name: FxHashMap<Name, TileId>,
    pub minimaps: PictureCache,
}

impl Fixed {
    /// `ground` has each tile of the bottom layer, and how often it is there.
    pub fn new(parts: MapParts, styles: Vec<LayerStyle>, ground: &[(TileId, u32)]) -> Self {
        // In reverse, so that the first of a name is the one that stays.
        let ids = || parts.tiles.iter().zip(1..=TileId::MAX).rev();
        let mut fixed = Self {
            by_key: ids().map(|(tile, id)| (tile.key.clone(), id)).collect(),
            by_name: ids().map(|(tile, id)| (tile.name.clone(), id)).collect(),
            rises: vec![OnceLock::new(); parts.tiles.len()],
            floor_rise: 0.0,
            minimaps: PictureCache::default(),
            styles,
            parts,
        };
        fixed.floor_rise = fixed.floor_rise_of(ground).unwrap_or(0.0);
        fixed
    }

    #[inline]
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.parts.tiles.get(usize::from(id).wrapping_sub(1))
    }

    pub fn with_key(&self, key: &str) -> Option<TileId> {
        if matches!(key, "" | " ") { Some(0) } else { self.by_key.get(key).copied() }
    }

    pub fn with_name(&self, name: &str) -> Option<TileId> {
        self.by_name.get(name).copied()
    }

    /// Whether a tile of a layer stands among the actors, rather than lying under them.
    #[inline]
    pub fn is_upright(&self, layer: usize, id: TileId) -> bool {
        let (style, layout) = (&self.styles[layer], &self.parts.layout);
        style.upright.or(self.tile(id).and_then(|tile| tile.look.upright)).unwrap_or_else(|| {
            // Isometric maps stack blocks by lifting whole layers.
            let lift = match layout.projection {
                Projection::Isometric => self.styles[0].offset.y - style.offset.y,
                _ => 0.0,
            };
            let floor = if layer == 0 { self.floor_rise } else { 0.0 };
            style.parallax == Vec2::ONE && self.rise(id) + lift - floor > layout.tile.y * 0.25
        })
    }

    #[inline]
    fn rise(&self, id: TileId) -> f32 {
        let index = usize::from(id) - 1;
        *self.rises[index].get_or_init(|| self.parts.tiles[index].look.rise())
    }

    /// Diamonds and hexagons are often floored with blocks, which rise and are still walked on.
    fn floor_rise_of(&self, ground: &[(TileId, u32)]) -> Option<f32> {
        let Layout { projection, columns, rows, tile, .. } = self.parts.layout;
        let is_open = |id| self.tile(id).is_some_and(|tile| tile.wall == Wall::None);
        let open =
            || ground.iter().filter(|(id, _)| projection != Projection::Orthogonal && is_open(*id));
        let is_floored = open().map(|(_, count)| count).sum::<u32>() > columns * rows / 2;
        let lowest = open().map(|&(id, _)| self.rise(id)).reduce(f32::min)?;
        (is_floored && (0.0..=tile.y).contains(&lowest)).then_some(lowest)
    }
}

/// Pictures by their size. A clone starts empty, since it is made in order to be changed.
#[derive(Debug, Default)]
pub(super) struct PictureCache(Mutex<Vec<Arc<Picture>>>);

impl Clone for PictureCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PictureCache {
    const MOST: usize = 4;

    pub fn get(&self, size: UVec2, paint: impl FnOnce() -> Picture) -> Arc<Picture> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = kept.iter().find(|kept| [kept.width(), kept.height()] == size.to_array());
        found.cloned().unwrap_or_else(|| {
            kept.insert(0, Arc::new(paint()));
            kept.truncate(Self::MOST);
            kept[0].clone()
        })
    }
}
