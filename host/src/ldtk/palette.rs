//! A level's tiles and IntGrid values as the layers and kinds of tile of a map.

use std::sync::Arc;

use cuelight_sim::internal::{
    base::{Color, Flip, Frame, Name, Picture, PixelRect, Rect, Vec2, vec2},
    map::{Layer, LayerStyle, Layout, Look, Properties, Tile, TileId, Wall},
};
use rustc_hash::FxHashMap;

use super::{
    format::{self, Tileset},
    level::{Page, Plane},
    meaning,
    sheets::Sheets,
};
use crate::{error::Result, import};

/// The most cells that the tiles of one layer may cover, counting each as often as it is covered.
const MOST_COVER: f32 = (1 << 28) as f32;

/// All that tells one kind of tile from another.
#[derive(PartialEq, Eq, Hash)]
struct Variant {
    tileset: i64,
    source: [u32; 2],
    flips: u8,
    alpha: u8,
    place: [[i32; 2]; 2],
}

/// The kinds of tile of a level, made as they are met.
pub(super) struct Palette<'a> {
    page: Page<'a>,
    layout: Layout,
    tiles: Vec<Tile>,
    ids: FxHashMap<Variant, TileId>,
}

impl<'a> Palette<'a> {
    pub fn new(page: Page<'a>, layout: Layout) -> Self {
        Self { page, layout, tiles: Vec::new(), ids: FxHashMap::default() }
    }

    pub fn into_tiles(self) -> Vec<Tile> {
        self.tiles
    }

    /// Adds the map's layers for one of the editor's: its pictures, and over them its values.
    pub fn lay(&mut self, plane: &Plane, layers: &mut Vec<Layer>) -> Result<()> {
        let (layer, text) = (plane.layer, self.page.text);
        let refuse = |cause| {
            text.error(layer.identifier, format_args!("in `{}`: {cause}", layer.identifier))
        };
        let uid = layer.override_tileset_uid.or(layer.tileset);
        let has_tiles = !(layer.auto_layer_tiles.is_empty() && layer.grid_tiles.is_empty());
        let tileset = uid.filter(|_| has_tiles).map(|uid| self.page.tileset(uid)).transpose()?;
        let sheets = tileset.flatten().map(|tileset| self.sheets(plane, &tileset, layers.len()));
        let mut sheets = sheets.transpose().map_err(refuse)?.unwrap_or_default();
        let has_values = layer.kind == "IntGrid";
        if sheets.is_empty() && !has_values {
            sheets.push(vec![0; self.layout.columns as usize * self.layout.rows as usize]);
        }
        let style = |number: usize, is_shown: bool| LayerStyle {
            name: match number {
                0 => layer.identifier.into(),
                _ => format!("{}#{number}", layer.identifier).into(),
            },
            tint: if is_shown && plane.is_visible() { plane.style.tint } else { Color::CLEAR },
            ..plane.style.clone()
        };
        let numbered = sheets.into_iter().zip(usize::from(has_values)..);
        layers.extend(numbered.map(|(cells, number)| Layer { style: style(number, true), cells }));
        if has_values {
            let cells = self.values(plane).map_err(refuse)?;
            layers.push(Layer { style: style(0, uid.is_none()), cells });
        }
        Ok(())
    }

    fn values(&mut self, plane: &Plane) -> Result<Vec<TileId>, String> {
        let (Plane { layer, definition, .. }, mut ids) = (plane, FxHashMap::default());
        for value in &definition.int_grid_values {
            let key = format!("{}:{}", layer.identifier, value.value).into();
            let look = Look { color: value.color, ..Look::default() };
            let properties = definition.properties_of(value, layer.identifier);
            ids.insert(value.value, self.add(key, value.identifier.clone(), look, properties)?);
        }
        // A value of a coarser grid fills several cells.
        let Layout { columns, rows, tile, .. } = self.layout;
        let theirs = |ours: u32| {
            ((ours as f32 + 0.5) * tile.x / (f32::from(layer.grid) * plane.scale)) as usize
        };
        let across = Vec::from_iter((0..columns).map(theirs));
        let mut cells = Vec::with_capacity(columns as usize * rows as usize);
        for row in (0..rows).map(theirs) {
            let line = layer.int_grid_csv.chunks(layer.columns.max(1) as usize).nth(row);
            let value = |column: &usize| line?.get(*column).filter(|value| **value != 0);
            cells
                .extend(across.iter().map(|it| value(it).and_then(|it| ids.get(it)).unwrap_or(&0)));
        }
        Ok(cells)
    }

    fn sheets(
        &mut self,
        plane: &Plane,
        (tileset, picture): &(&Tileset, Arc<Picture>),
        others: usize,
    ) -> Result<Vec<Vec<TileId>>, String> {
        let (Plane { layer, definition, scale, .. }, side) =
            (plane, f32::from(tileset.tile_grid_size));
        let count = (layer.auto_layer_tiles.len() + layer.grid_tiles.len()) as f32;
        if count * (side * scale / self.layout.tile.x).powi(2) > MOST_COVER {
            return Err(format!("the tiles cover over the limit of {MOST_COVER} cells"));
        }
        let pivot =
            vec2(definition.tile_pivot_x, definition.tile_pivot_y).clamp(Vec2::ZERO, Vec2::ONE);
        // A rule has already placed its tiles by the pivot.
        let ruled = layer.auto_layer_tiles.iter().map(|tile| (tile, Vec2::ZERO));
        let (mut sheets, notes) = (Sheets::new(self.layout, others), notes_of(tileset));
        for (tile, pivot) in ruled.chain(layer.grid_tiles.iter().map(|tile| (tile, pivot))) {
            let is_inside = |from: u32, length| u64::from(from) + side as u64 <= u64::from(length);
            // The editor leaves out the tiles that a picture has lost.
            if side == 0.0
                || !is_inside(tile.src[0], picture.width())
                || !is_inside(tile.src[1], picture.height())
            {
                continue;
            }
            let flips = [tile.flips & 1 != 0, tile.flips & 2 != 0];
            let slack =
                Vec2::select(flips.into(), 1.0 - pivot, pivot) * (f32::from(layer.grid) - side);
            let corner = Vec2::from(tile.px.map(|at| at.clamp(-1 << 21, 1 << 21) as f32)) + slack;
            let place =
                Rect { min: (corner * scale).round(), max: ((corner + side) * scale).round() };
            sheets.put(place, |place| {
                let variant = Variant {
                    tileset: tileset.uid,
                    source: tile.src,
                    flips: tile.flips & 3,
                    alpha: (tile.alpha.unwrap_or(1.0) * 255.0).round() as u8,
                    place: [place.min, place.max].map(|corner| corner.as_ivec2().to_array()),
                };
                match self.ids.get(&variant) {
                    Some(id) => Ok(*id),
                    None => self.add_variant(variant, tile, tileset, picture, notes.get(&tile.id)),
                }
            })?;
        }
        Ok(sheets.sheets)
    }

    #[cold]
    fn add_variant(
        &mut self,
        variant: Variant,
        tile: &format::Tile,
        tileset: &Tileset,
        picture: &Arc<Picture>,
        notes: Option<&Properties>,
    ) -> Result<TileId, String> {
        let Variant { source: [x, y], flips, alpha, place, .. } = variant;
        let side = u32::from(tileset.tile_grid_size);
        let frame = Frame {
            picture: picture.clone(),
            source: PixelRect { x, y, width: side, height: side },
        };
        let [min, max] = place.map(|corner| Vec2::from(corner.map(|at| at as f32)));
        let look = Look {
            sprite: Some(Arc::new(frame.into())),
            color: Color([255, 255, 255, alpha]),
            place: Rect { min, max },
            flip: Flip { x: flips & 1 != 0, y: flips & 2 != 0, diagonal: false },
            ..Look::default()
        };
        let name = format!("{}:{}", tileset.identifier, tile.id);
        let key = match (flips, alpha, place[0]) {
            (0, 255, [0, 0]) => name.clone(),
            (.., [x, y]) => format!("{name}/{flips},{alpha},{x},{y}"),
        };
        let id =
            self.add(key.into(), Some(name.into()), look, notes.cloned().unwrap_or_default())?;
        self.ids.insert(variant, id);
        Ok(id)
    }

    fn add(
        &mut self,
        key: Name,
        name: Option<Name>,
        look: Look,
        properties: Properties,
    ) -> Result<TileId, String> {
        let (cell, place) = (self.layout.tile, look.sprite.as_ref().map(|_| look.place));
        let mut tile = import::tile(key, name, look, properties.into(), (Wall::None, false));
        tile.wall = tile.wall.over(place.unwrap_or(Rect::new(Vec2::ZERO, cell)), cell);
        self.tiles.push(tile);
        TileId::try_from(self.tiles.len()).map_err(|_| {
            format!("the level uses over the limit of {} different tiles", TileId::MAX)
        })
    }
}

/// The properties of each tile that has tags or custom data.
fn notes_of(tileset: &Tileset) -> FxHashMap<u32, Properties> {
    let mut tags = FxHashMap::<_, Vec<_>>::default();
    for tag in &tileset.enum_tags {
        tag.tile_ids
            .iter()
            .for_each(|id| tags.entry(*id).or_default().push(tag.enum_value_id.clone()));
    }
    let mut notes =
        FxHashMap::from_iter(tags.iter().map(|(id, tags)| (*id, meaning::of_tags(tags))));
    for format::TileData { tile_id, data } in &tileset.custom_data {
        notes.entry(*tile_id).or_default().insert("data".into(), data.as_str().into());
    }
    notes
}
