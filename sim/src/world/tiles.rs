//! Reading and editing the map.

use super::World;
use crate::{base::Cell, map::TileMap};

impl World {
    /// The map as it is now, edits included.
    pub fn map(&self) -> Option<&TileMap> {
        self.map.as_ref()
    }

    /// Puts a tile, by its legend key or name, in a cell of the bottom layer. A space is no tile.
    pub fn set_tile(&mut self, cell: Cell, tile: &str) {
        self.set_tile_on(0, cell, tile);
    }

    /// The same, in the layer of an index.
    pub fn set_tile_on(&mut self, layer: usize, cell: Cell, tile: &str) {
        let map = self.map.as_mut().ok_or_else(|| "the level has no map".to_owned());
        let changed = map.and_then(|map| map.set_tile(layer, cell, tile));
        if let Some(Some(area)) = self.accept(changed) {
            self.state.actors.bodies.wake(area);
        }
    }
}
