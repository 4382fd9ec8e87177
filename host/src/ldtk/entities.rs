//! Entities and their fields, as objects and their properties.

use std::{collections::BTreeSet, sync::Arc};

use cuelight_sim::internal::{
    action::Effects,
    actor::PictureBox,
    base::{Flip, Frame, Marks, Name, PLAYERS, PixelRect, Point, Rect, Sprite, Table, Vec2, vec2},
    map::Properties,
};
use serde::Deserialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    format::{Entity, EntityDefinition, Field, TileRect},
    level::{Page, Plane},
};
use crate::{
    error::Result,
    import::{Footing, Object, Portrayal, find, reference},
};

/// The fields that make an entity a door, if they refer into another level.
const DOORS: [&str; 2] = ["goto", "destination"];

/// Reads a level's entities, and gathers what their fields call for.
pub(super) struct Usher<'a> {
    page: Page<'a>,
    /// An action for each place that a door leads to.
    pub doors: Table<Effects>,
    /// The paths of the levels that are referred into.
    pub referred: BTreeSet<Name>,
    /// The tiles that fields have chosen.
    pub sprites: Vec<(Name, Arc<Sprite>)>,
}

/// Where the cells of a field's points are.
#[derive(Clone, Copy)]
struct Lattice {
    /// Where cell (0, 0) is.
    first: Vec2,
    step: f32,
}

impl<'a> Usher<'a> {
    pub fn new(page: Page<'a>) -> Self {
        let (doors, referred, sprites) = Default::default();
        Self { page, doors, referred, sprites }
    }

    pub fn objects(&mut self, planes: &[Plane]) -> Result<Vec<Object>> {
        let mut objects = Vec::new();
        for (index, plane) in planes.iter().enumerate() {
            for entity in &plane.layer.entity_instances {
                objects.push(self.object(entity, index, plane)?);
            }
        }
        Ok(objects)
    }

    pub fn level_properties(&mut self) -> Result<Properties> {
        let lattice = Lattice { first: Vec2::splat(8.0), step: 16.0 };
        self.properties(&self.page.level.fields, |_| lattice)
    }

    fn object(&mut self, entity: &Entity, layer: usize, plane: &Plane) -> Result<Object> {
        let (vocabulary, offset) = (self.page.context.vocabulary, plane.style.offset);
        let (pivot, size) =
            (Vec2::from(entity.pivot), vec2(entity.width, entity.height) * plane.scale);
        let area = Rect::new(Vec2::from(entity.px) * plane.scale + offset - pivot * size, size);
        let step = f32::from(plane.layer.grid) * plane.scale;
        let mut properties = self.properties(&entity.field_instances, |field| {
            // It patrols through the places that it would have if it were put in those cells.
            let standing = pivot * step + (0.5 - pivot) * size;
            let is_patrol = field.eq_ignore_ascii_case("patrol");
            Lattice {
                first: offset + if is_patrol { standing } else { Vec2::splat(step / 2.0) },
                step,
            }
        })?;
        self.open_door(&mut properties);

        // The editor capitalises identifiers unless it is told not to.
        let mut prefabs = vocabulary.prefabs.iter();
        let prefab = (vocabulary.prefabs.get(entity.identifier))
            .or_else(|| prefabs.find(|name| name.eq_ignore_ascii_case(entity.identifier)));
        let class = prefab.cloned().unwrap_or(entity.identifier.into());
        if prefab.is_none() && !entity.tags.is_empty() && find(&properties, "tags").is_none() {
            properties.insert(
                "tags".into(),
                [&class].into_iter().chain(&entity.tags).map(Name::as_str).collect(),
            );
        }
        let name =
            find(&properties, "name").and_then(Value::as_str).filter(|name| !name.is_empty());
        let name = name.unwrap_or(entity.identifier);
        let seat = PLAYERS.into_iter().skip(1).find(|seat| seat.eq_ignore_ascii_case(name));
        let name = Name::from(seat.unwrap_or(name));
        // A tile is often only a stand-in for the editor, so a sprite that the level gives wins.
        let is_dressed = vocabulary.dressed.contains(&class)
            || class.eq_ignore_ascii_case("player") && vocabulary.dressed.contains("player")
            || find(&properties, "sprite").is_some_and(Value::is_string);
        let mut definitions = self.page.project.definitions.entities.iter();
        let (plain, tile) =
            (EntityDefinition::default(), entity.tile.as_ref().filter(|_| !is_dressed));
        let definition = definitions.find(|it| it.uid == entity.def_uid).unwrap_or(&plain);
        let tile = tile.map(|tile| self.frame(tile)).transpose()?.flatten();
        let portrayal =
            tile.map(|(tileset, frame)| portray(tileset, frame, definition, size, pivot));
        // The editor fills no entity with a field's colour.
        let is_bare = portrayal.is_none() && prefab.is_none() && !is_dressed;
        let is_marker = is_bare && find(&properties, "color").is_some();
        Ok(Object {
            id: entity.iid.as_deref().map_or(0, id_of),
            editor_id: entity.iid.clone(),
            line: self.page.text.line_of(entity.identifier),
            seniority: (self.page.text.source.offset_of(entity.identifier), 0),
            layer,
            name: Some(name),
            class: Some(class),
            hidden: is_marker || !plane.is_visible(),
            opacity: portrayal.as_ref().and(definition.tile_opacity).unwrap_or(1.0),
            portrayal,
            properties,
            footing: Footing { area, ..Footing::default() },
            keeps_components: true,
        })
    }

    fn properties(
        &mut self,
        fields: &[Field],
        lattice: impl Fn(&str) -> Lattice,
    ) -> Result<Properties> {
        let mut properties = Properties::new();
        for Field { name, kind, value } in fields.iter().filter(|field| !field.value.is_null()) {
            let kind = kind.trim_start_matches("Array<").trim_end_matches('>');
            let mut read = |value| self.value(kind, value, lattice(name));
            let value = match value {
                Value::Array(items) => items.iter().map(read).collect::<Result<Value>>()?,
                Value::Object(_) if kind == "Point" && name.eq_ignore_ascii_case("patrol") => {
                    json!([read(value)?])
                }
                _ => read(value)?,
            };
            // These are known in lower case alone.
            let known =
                ["patrol", "speed", "trigger", "action", "radius", "sensor", "display_text"];
            let known = known.into_iter().find(|known| known.eq_ignore_ascii_case(name));
            properties.insert(known.unwrap_or(name).into(), value);
        }
        Ok(properties)
    }

    fn value(&mut self, kind: &str, value: &Value, lattice: Lattice) -> Result<Value> {
        let [column, row] = ["cx", "cy"].map(|axis| value[axis].as_f64());
        let [entity, level] = ["entityIid", "levelIid"].map(|key| value[key].as_str());
        Ok(match (kind, column.zip(row), entity) {
            ("Point", Some((column, row)), _) => {
                let Vec2 { x, y } = lattice.first + vec2(column as f32, row as f32) * lattice.step;
                json!(Point { x, y })
            }
            ("EntityRef", _, Some(entity)) if level == self.page.level.iid.as_deref() => {
                reference(id_of(entity).into())
            }
            ("EntityRef", _, Some(entity)) => {
                let plot = level.and_then(|level| self.page.project.plot_of(level));
                let path = plot.map(|plot| self.page.context.path_to(plot));
                self.referred.extend(path.clone());
                path.map_or(Value::Null, |level| json!({ "level": level, "at": entity }))
            }
            ("Tile", ..) if let Ok(tile) = TileRect::deserialize(value) => {
                let frame = self.frame(&tile)?;
                let sprite =
                    frame.map(|(tileset, frame)| (key_of(tileset, &frame), Arc::new(frame.into())));
                self.sprites.extend(sprite.clone());
                json!(sprite.map(|(key, _)| key))
            }
            _ => value.clone(),
        })
    }

    /// Gives a door its action: on `interact` if it has a radius, else on being walked into.
    fn open_door(&mut self, properties: &mut Properties) {
        let target = |field| {
            let target = find(properties, field)?;
            Some((target["level"].as_str()?.rsplit_once('#')?.1, target["at"].as_str()?))
        };
        let Some((level, at)) = DOORS.into_iter().find_map(target) else { return };
        let action = format!("goto {level} {at}");
        let effects = json!([{ "goto": { "level": format!("#{level}"), "at": at } }]);
        self.doors.0.extend(Effects::deserialize(effects).map(|it| (action.as_str().into(), it)));
        let key = if properties.contains_key("radius") { "action" } else { "trigger" };
        properties.entry(key).or_insert(action.into());
    }

    /// A part of a tileset, with that one's name.
    fn frame(&self, tile: &TileRect) -> Result<Option<(&'a Name, Frame)>> {
        let [x, y, width, height] = tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]);
        Ok(self.page.tileset(tile.tileset_uid)?.and_then(|(tileset, picture)| {
            let width = width.min(picture.width().saturating_sub(x));
            let height = height.min(picture.height().saturating_sub(y));
            let frame = Frame { picture, source: PixelRect { x, y, width, height } };
            (width > 0 && height > 0).then_some((&tileset.identifier, frame))
        }))
    }
}

fn id_of(iid: &str) -> u64 {
    xxh3_64(iid.as_bytes())
}

fn key_of(tileset: &str, frame: &Frame) -> Name {
    let PixelRect { x, y, width, height } = frame.source;
    format!("{tileset}:{x},{y},{width},{height}").into()
}

/// A tile as its definition puts it on an entity of a size.
fn portray(
    tileset: &str,
    mut frame: Frame,
    definition: &EntityDefinition,
    size: Vec2,
    pivot: Vec2,
) -> Portrayal {
    let (own, mode) =
        (frame.source.size(), definition.tile_render_mode.as_deref().unwrap_or_default());
    let pivot = pivot.clamp(Vec2::ZERO, Vec2::ONE);
    // How much of the tile is shown, and how large.
    let (shown, drawn) = match mode {
        "FitInside" => (own, own * (size / own).min_element()),
        "Cover" => (size / (size / own).max_element(), size),
        "FullSizeCropped" | "Crop" => (own.min(size), own.min(size)),
        "FullSizeUncropped" => (own, own),
        _ => (own, size),
    };
    let shown = shown.round().min(own).max(Vec2::ONE);
    let [[left, top], [width, height]] =
        [(own - shown) * pivot, shown].map(|it| it.as_uvec2().to_array());
    frame.source = PixelRect { x: frame.source.x + left, y: frame.source.y + top, width, height };
    let borders = match definition.nine_slice_borders[..] {
        [top, right, bottom, left] if mode == "NineSlice" => Some([left, top, right, bottom]),
        _ => None,
    };
    let (key, Vec2 { x, y }) = (key_of(tileset, &frame), (pivot - 0.5) * (size - drawn));
    Portrayal {
        key: borders.map_or(key.clone(), |borders| format!("{key}/{borders:?}").into()),
        sprite: Arc::new(Sprite::from(frame).marked(Marks { borders, ..Marks::default() })),
        fit: if mode == "Repeat" { "repeat" } else { "stretch" },
        place: (drawn != size).then_some(PictureBox { x, y, width: drawn.x, height: drawn.y }),
        flip: Flip::default(),
        rotation: 0.0,
    }
}
