//! The tiles that differ from the level's, in a form that outlives changes to the level.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{CellRange, TileId, TileMap};
use crate::base::{Cell, Name, mix};

/// What a game has changed in a map. Equal maps give equal edits, however they came about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TileEdits {
    /// The key and name of each tile in `layers`. Either finds it again.
    tiles: Vec<(Name, Name)>,
    layers: Vec<(Name, Vec<Run>)>,
}

/// Column, row, how many cells to the right, and an index into the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Run(u16, u16, u8, u32);

impl TileMap {
    /// A hash of the tiles that differ from the level's; `None` if none does.
    pub(crate) fn digest(&self) -> Option<u64> {
        Some(self.0.digest).filter(|sum| *sum != 0)
    }

    /// What a tile in a cell adds to the digest, which is a sum so that an edit can keep it up.
    pub(super) fn term(&self, layer: usize, cell: Cell, tile: TileId) -> u64 {
        if tile == self.0.grids[layer].original(cell) {
            return 0;
        }
        let key = self.0.fixed.tile(tile).map_or("", |tile| &tile.key);
        let [layer, key] = [&self.layers()[layer].name, key].map(|name| xxh3_64(name.as_bytes()));
        mix([layer, key, cell.column as u64, cell.row as u64])
    }

    /// The tiles that differ from the level's. It costs only as much as has been written to.
    #[doc(hidden)]
    pub fn edits(&self) -> TileEdits {
        let mut used = IndexSet::<TileId, FxBuildHasher>::default();
        let mut layers = Vec::new();
        for (grid, style) in self.0.grids.iter().zip(self.layers()) {
            let mut runs: Vec<Run> = Vec::new();
            let cells = grid.edited_blocks().into_iter().flat_map(|block| block.cells());
            for cell in cells.filter(|&cell| grid.get(cell) != grid.original(cell)) {
                let (column, row) = (cell.column as u16, cell.row as u16);
                let tile = used.insert_full(grid.get(cell)).0 as u32;
                match runs.last_mut() {
                    Some(Run(start, on, length, of))
                        if (*start + u16::from(*length), *on, *of) == (column, row, tile)
                            && *length < u8::MAX =>
                    {
                        *length += 1;
                    }
                    _ => runs.push(Run(column, row, 1, tile)),
                }
            }
            if !runs.is_empty() {
                layers.push((style.name.clone(), runs));
            }
        }
        let names = |id| self.0.fixed.tile(id).map(|tile| (tile.key.clone(), tile.name.clone()));
        TileEdits {
            tiles: used.into_iter().map(|id| names(id).unwrap_or_default()).collect(),
            layers,
        }
    }

    /// Visits the layer, the cell and the tile of each that differs from the level's.
    #[cfg(feature = "inspect")]
    pub(crate) fn each_edit(&self, mut visit: impl FnMut(usize, Cell, TileId)) {
        for (layer, grid) in self.0.grids.iter().enumerate() {
            let blocks = grid.edited_blocks().into_iter();
            let cells = blocks.flat_map(|block| block.within(&self.layout().cells()).cells());
            let edited = cells.filter(|cell| grid.get(*cell) != grid.original(*cell));
            edited.for_each(|cell| visit(layer, cell, grid.get(cell)));
        }
    }

    /// Makes the same changes to this map. Those whose layer, cell or tile is gone are left out.
    #[doc(hidden)]
    pub fn apply_edits(&mut self, edits: &TileEdits) {
        let fixed = self.0.fixed.clone();
        let find = |(key, name): &(Name, Name)| {
            // A key that now stands for something else gives way to the name.
            let same = |id: &TileId| fixed.tile(*id).is_none_or(|tile| tile.name == *name);
            let keyed = fixed.with_key(key);
            keyed.filter(same).or_else(|| fixed.with_name(name)).or(keyed)
        };
        let ids: Vec<_> = edits.tiles.iter().take(usize::from(TileId::MAX) + 1).map(find).collect();
        for (name, runs) in &edits.layers {
            let Some(layer) = self.layer(name) else { continue };
            for &Run(column, row, length, tile) in runs {
                let Some(&Some(id)) = ids.get(tile as usize) else { continue };
                let run = CellRange::new(Cell::new(column.into(), row.into()), length.into(), 1);
                for cell in run.within(&self.layout().cells()).cells() {
                    self.put(layer, cell, id);
                }
            }
        }
    }
}
