//! Tile maps: their shape, their tiles and walls, how they are drawn, generated and searched.

mod backdrop;
mod build;
mod cover;
mod draw;
mod dungeon;
mod edits;
mod grid;
mod island;
mod layer;
mod layout;
mod legend;
mod minimap;
mod parts;
mod path;
mod sight;
mod sketch;
mod spec;
mod stamp;
mod tile;
mod tile_map;
mod walls;

pub use backdrop::{Backdrop, BackdropSpec};
pub use draw::Figure;
pub use dungeon::{Dungeon, DungeonSpec};
pub use edits::TileEdits;
pub use grid::CellRange;
pub use island::{Biome, Island, IslandSpec};
pub use layer::{Layer, LayerStyle};
pub use layout::{DrawOrder, Layout, Projection, Stagger};
pub(crate) use minimap::Minimap;
pub use parts::{MapParts, Placement};
pub use path::{Moves, find_path};
pub use sight::field_of_view;
pub use spec::{HoverSpec, LayerSpec, MapSize, MapSpec, ScatterSpec, SlopeSpec, TileSpec};
pub use tile::{Look, Properties, Tile, TileId, Wall};
pub use tile_map::TileMap;
