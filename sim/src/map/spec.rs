//! A map as a level file describes it.

use serde::Deserialize;

use super::{DungeonSpec, IslandSpec, Projection, Properties};
use crate::base::{Color, Name, Point, Table, list, or_default};

/// A tile map: a file saved by Tiled or LDtk, rows of characters, or a generator's work.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MapSpec {
    /// A map or a world saved by Tiled, or a project saved by LDtk.
    pub file: Option<String>,
    /// Which level of that world or project; by default its first.
    pub level: Option<Name>,
    /// The bottom layer, a character a cell. A space is no tile.
    #[serde(deserialize_with = "list")]
    pub rows: Vec<String>,
    /// Generates the bottom layer as an island.
    pub island: Option<IslandSpec>,
    /// Generates the bottom layer as rooms and corridors.
    pub dungeon: Option<DungeonSpec>,
    /// The tile that each character stands for, or each name in an LDtk project.
    pub legend: Table<Option<TileSpec>>,
    /// More layers, from the bottom up.
    #[serde(deserialize_with = "list")]
    pub layers: Vec<LayerSpec>,
    /// The least size of the map, for one that is scattered or filled by game code.
    #[serde(deserialize_with = "or_default")]
    pub size: MapSize,
    /// A cell's width in the picture; 16 by default.
    pub tile_width: Option<f32>,
    /// A cell's height in the picture; 16 by default.
    pub tile_height: Option<f32>,
    /// How cells are laid out; `orthogonal` by default.
    pub projection: Option<Projection>,
    /// Whether actors are sorted in depth. By default, on diamonds and among upright tiles.
    pub depth_sort: Option<bool>,
    /// What is done with the cell under the pointer.
    #[serde(deserialize_with = "or_default")]
    pub hover: HoverSpec,
    /// The action that a click on a cell runs, unless its tile has its own.
    pub on_click: Option<Name>,
}

/// A number of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MapSize {
    /// From side to side.
    pub columns: u32,
    /// From top to bottom.
    pub rows: u32,
}

/// What is done with the cell under the pointer.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct HoverSpec {
    /// Highlights it.
    pub color: Option<Color>,
    /// A var that holds the name of its topmost tile, or empty text.
    pub name_var: Option<Name>,
    /// A var that holds its column, or -1.
    pub column_var: Option<Name>,
    /// A var that holds its row, or -1.
    pub row_var: Option<Name>,
}

/// An entry of the legend.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TileSpec {
    /// What generators, game code and saves know it by, besides its character.
    pub name: Option<Name>,
    /// Tints the sprite; without a sprite, fills the cell.
    pub color: Option<Color>,
    /// Its picture, which stands on the middle of the cell's bottom edge at its own size.
    pub sprite: Option<Name>,
    /// Fits the sprite to the cell instead.
    pub stretch: bool,
    /// Shifts the sprite, in pixels.
    pub offset: Point,
    /// Whether it is sorted in depth with the actors. By default, if it rises well above its cell.
    pub upright: Option<bool>,
    /// Its colour on the minimap; by default the mean of what is drawn.
    pub minimap: Option<Color>,
    /// Whether it blocks.
    pub solid: bool,
    /// Whether it blocks only what comes from above.
    pub one_way: bool,
    /// Whether a platformer can climb it.
    pub ladder: bool,
    /// Makes it a ramp.
    pub slope: Option<SlopeSpec>,
    /// Whether it blocks a field of view. By default, if it is solid.
    pub opaque: Option<bool>,
    /// The prefab to place here, or a player's name for where that starts.
    pub actor: Option<Name>,
    /// With `actor`: the key or name of the tile to put under it.
    pub on: Option<Name>,
    /// The action that a click on it runs.
    pub on_click: Option<Name>,
    /// For game code.
    #[serde(deserialize_with = "or_default")]
    pub properties: Properties,
}

/// A ramp's height at each side, as a fraction of the cell's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SlopeSpec {
    /// At the left side, from 0 to 1.
    pub left: f32,
    /// At the right side, from 0 to 1.
    pub right: f32,
}

/// A layer of tiles.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LayerSpec {
    /// What game code and saves know it by.
    pub name: Option<Name>,
    /// Its tiles, a character a cell.
    #[serde(deserialize_with = "list")]
    pub rows: Vec<String>,
    /// Tiles strewn over its empty cells, in order.
    #[serde(deserialize_with = "list")]
    pub scatter: Vec<ScatterSpec>,
    /// It goes over actors of a lower priority. By default, flat tiles are under all actors.
    pub priority: Option<i32>,
    /// Shifts it in the picture, in pixels.
    pub offset: Point,
    /// How fast it scrolls on each axis, where 1 is with the camera.
    pub parallax: Option<[f32; 2]>,
    /// Tints it.
    pub color: Option<Color>,
    /// Whether all its tiles block, or none do. By default, each as the legend says.
    pub solid: Option<bool>,
}

/// One kind of tile, strewn at random.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ScatterSpec {
    /// Its key or name.
    pub tile: Name,
    /// The share of the cells that get it, from 0 to 1.
    pub chance: f32,
    /// The keys or names of the tiles that it may lie on; by default anywhere.
    #[serde(default, deserialize_with = "list")]
    pub on: Vec<Name>,
}
