//! The fields of LDtk's JSON that are read. Those that some version lacks have defaults.

use cuelight_sim::internal::base::{Color, Name, Vec2, vec2};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Root<'a> {
    pub json_version: Name,
    pub defs: Definitions,
    pub world_layout: Option<Name>,
    /// Empty in a project of several worlds.
    #[serde(default, borrow)]
    pub levels: Vec<Level<'a>>,
    #[serde(default, borrow)]
    pub worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World<'a> {
    pub identifier: Name,
    pub world_layout: Option<Name>,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
    pub entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<Group>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GridValue {
    pub value: u32,
    pub identifier: Option<Name>,
    pub color: Color,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct Group {
    pub uid: i64,
    pub identifier: Option<Name>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i64,
    pub identifier: Name,
    /// The editor's own icons have none.
    pub rel_path: Option<String>,
    pub tile_grid_size: u16,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<TileData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: Name,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub uid: i64,
    pub tile_render_mode: Option<Name>,
    pub tile_opacity: Option<f32>,
    /// Top, right, bottom and left.
    pub nine_slice_borders: Vec<u32>,
}

/// A level, with its layers left as text until it is played.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level<'a> {
    pub identifier: Name,
    pub iid: Option<Name>,
    #[serde(default)]
    pub world_x: f32,
    #[serde(default)]
    pub world_y: f32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub color: Option<Color>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<Name>,
    #[serde(default)]
    pub bg_pivot_x: f32,
    #[serde(default)]
    pub bg_pivot_y: f32,
    #[serde(rename = "__bgPos")]
    pub placing: Option<Placing>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    #[serde(borrow)]
    pub layer_instances: Option<&'a RawValue>,
}

/// The same, apart from the text.
pub(super) struct Heading {
    pub identifier: Name,
    pub iid: Option<Name>,
    pub size: Vec2,
    pub color: Option<Color>,
    pub background: Option<Background>,
    pub external: Option<String>,
    pub fields: Vec<Field>,
}

pub(super) struct Background {
    pub path: String,
    /// The pivot that it is repeated from, if it is.
    pub repeats_from: Option<Vec2>,
    pub placing: Option<Placing>,
}

impl From<Level<'_>> for Heading {
    fn from(level: Level) -> Self {
        let pivot = vec2(level.bg_pivot_x, level.bg_pivot_y);
        let repeats_from = (level.bg_pos.as_deref() == Some("Repeat")).then_some(pivot);
        let background = |path| Background { path, repeats_from, placing: level.placing };
        Self {
            background: level.bg_rel_path.map(background),
            size: vec2(level.px_wid as f32, level.px_hei as f32),
            identifier: level.identifier,
            iid: level.iid,
            color: level.color,
            external: level.external_rel_path,
            fields: level.field_instances,
        }
    }
}

/// How a background is cropped, scaled and placed.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Placing {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer<'a> {
    /// As it stands in the text, which tells its line.
    #[serde(rename = "__identifier")]
    pub identifier: &'a str,
    #[serde(rename = "__type")]
    pub kind: Name,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__gridSize")]
    pub grid: u16,
    #[serde(rename = "__opacity")]
    pub opacity: f32,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: f32,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: f32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub override_tileset_uid: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default, borrow)]
    pub entity_instances: Vec<Entity<'a>>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Tile {
    pub px: [i32; 2],
    pub src: [u32; 2],
    /// Bit 0 mirrors it left for right, and bit 1 top for bottom.
    #[serde(default, rename = "f")]
    pub flips: u8,
    #[serde(default, rename = "t")]
    pub id: u32,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity<'a> {
    /// As it stands in the text, which tells its line.
    #[serde(rename = "__identifier")]
    pub identifier: &'a str,
    #[serde(rename = "__pivot")]
    pub pivot: [f32; 2],
    #[serde(default, rename = "__tags")]
    pub tags: Vec<Name>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub iid: Option<Name>,
    pub def_uid: i64,
    pub px: [f32; 2],
    pub width: f32,
    pub height: f32,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileRect {
    pub tileset_uid: i64,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
    /// The same four numbers, before version 1.
    pub src_rect: Option<[u32; 4]>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: Name,
    #[serde(default, rename = "__value")]
    pub value: Value,
}
