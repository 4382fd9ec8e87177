//! One level of a project: its layers, its background and its entities together.

use std::sync::Arc;

use cuelight_sim::internal::{
    base::{Color, Frame, Name, Picture, PicturePoint, PixelRect, Rect, Vec2, limits, vec2},
    level::Site,
    map::{Backdrop, Layer, LayerStyle, Layout, MapParts, TileMap},
};

use super::{
    entities::Usher,
    format::{self, Background, Heading, LayerDefinition, Placing, Tileset},
    palette::Palette,
    project::{Project, Text},
};
use crate::{
    error::Result,
    files::beside,
    import::{Context, Drawing, MOST_OBJECTS, Sketch, Tier, flag, is_player, prioritise},
};

/// A level that is being read.
#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    pub project: &'a Project,
    /// The file that its layers are in.
    pub text: &'a Text,
    pub level: &'a Heading,
    pub context: Context<'a>,
}

/// A layer with what its definition says of it.
pub(super) struct Plane<'a> {
    pub layer: &'a format::Layer<'a>,
    pub definition: &'a LayerDefinition,
    pub style: LayerStyle,
    /// How many times its size it is drawn.
    pub scale: f32,
}

impl Plane<'_> {
    pub fn holds_entities(&self) -> bool {
        self.layer.kind == "Entities"
    }

    pub fn is_visible(&self) -> bool {
        self.layer.visible != Some(false)
    }
}

impl<'a> Page<'a> {
    /// The level, given the part of the text that lists its layers.
    pub fn draw(self, layers: Option<&str>) -> Result<Drawing> {
        let Self { text, level, context: Context { files, vocabulary, .. }, .. } = self;
        let refuse = |cause| text.error_near(&format!("\"{}\"", level.identifier), cause);
        let layers: Vec<format::Layer> =
            layers.map(|layers| text.source.parse_json(layers)).transpose()?.unwrap_or_default();
        // The editor lists them from the top down.
        let planes = layers.iter().rev().map(|layer| self.plane(layer));
        let mut planes = planes.collect::<Result<Vec<_>>>()?;
        let layout = layout(&planes, level.size);
        layout.ensure_within_limits(planes.len()).map_err(refuse)?;
        if layers.iter().map(|layer| layer.entity_instances.len()).sum::<usize>() > MOST_OBJECTS {
            return Err(refuse(format!("the level has over the limit of {MOST_OBJECTS} entities")));
        }

        let mut usher = Usher::new(self);
        let objects = usher.objects(&planes)?;
        let player = objects.iter().position(|object| is_player(&object.name, &object.class));
        let player = player.filter(|_| !vocabulary.playerless);
        // A player who walks in from another level is among the entities too.
        let players_layer = player.map(|player| objects[player].layer);
        let players_layer = players_layer.or(planes.iter().rposition(Plane::holds_entities));
        let tiers = planes.iter_mut().map(|plane| Tier {
            is_visible: plane.is_visible(),
            holds_objects: plane.holds_entities(),
            shows_actors: plane.holds_entities(),
            style: &mut plane.style,
        });
        prioritise(tiers.collect(), players_layer);

        let (mut palette, mut layers) = (Palette::new(self, layout), Vec::<Layer>::new());
        for plane in planes.iter().filter(|plane| !plane.holds_entities()) {
            palette.lay(plane, &mut layers)?;
        }
        let properties = usher.level_properties()?;
        let backdrop = level.background.as_ref().map(|it| self.backdrop(it)).transpose()?;
        let map = TileMap::new(MapParts {
            layout,
            tiles: palette.into_tiles(),
            layers,
            backdrops: backdrop.flatten().map(|backdrop| (0, backdrop)).into_iter().collect(),
            parallax_origin: Some(PicturePoint(level.size / 2.0)),
            depth_sort: flag(&properties, "depth_sort"),
            properties,
            ..MapParts::default()
        });
        let sketch = Sketch {
            file: &text.source.path,
            map: map.map_err(refuse)?,
            background: level.color,
            layers: planes.iter().map(|plane| &plane.style).collect(),
            objects,
            player,
        };
        let mut vocabulary = vocabulary.clone();
        vocabulary.actions.extend(usher.doors.0.keys().cloned());
        let mut drawing = Drawing::new(sketch, files, &vocabulary)?;
        let Drawing { spec, imported, .. } = &mut drawing;
        (spec.world.width, spec.world.height) = (Some(level.size.x), Some(level.size.y));
        spec.actions = usher.doors;
        imported.sprites.extend(usher.sprites);
        imported.labels = Some(self.labels());
        imported.site = Some(Site { referred: Vec::from_iter(usher.referred), ..Site::default() });
        Ok(drawing)
    }

    fn plane(self, layer: &'a format::Layer<'a>) -> Result<Plane<'a>> {
        let (name, refuse) = (layer.identifier, |cause| self.text.error(layer.identifier, cause));
        let mut definitions = self.project.definitions.layers.iter();
        let definition = definitions.find(|it| it.uid == layer.layer_def_uid);
        let definition = definition
            .ok_or_else(|| refuse(format!("the project does not define the layer `{name}`")))?;
        let lag = vec2(definition.parallax_factor_x, definition.parallax_factor_y);
        let offset = vec2(layer.offset_x, layer.offset_y);
        if layer.grid == 0
            || offset.abs().max_element() > limits::WORLD_SIDE
            || lag.abs().max_element() > 1.0
        {
            return Err(refuse(format!(
                "the grid, offset or parallax of `{name}` is out of range"
            )));
        }
        let scale = if definition.parallax_scaling { (1.0 - lag.x).max(0.01) } else { 1.0 };
        let style = LayerStyle {
            name: name.into(),
            // A scaled layer shrinks towards the level's middle.
            offset: offset * scale + self.level.size / 2.0 * (1.0 - scale),
            parallax: Vec2::ONE - lag,
            tint: Color::WHITE.faded(layer.opacity.clamp(0.0, 1.0)),
            upright: Some(false),
            ..LayerStyle::default()
        };
        Ok(Plane { layer, definition, style, scale })
    }

    fn backdrop(self, background: &Background) -> Result<Option<Backdrop>> {
        let picture = self.picture(&background.path)?;
        let whole = Frame::from(picture);
        let size = whole.source.size();
        if let Some(pivot) = background.repeats_from {
            let corner = (pivot.clamp(Vec2::ZERO, Vec2::ONE) * (self.level.size - size)).floor();
            let repeat = [true; 2].into();
            return Ok(Some(Backdrop { corner, repeat, ..Backdrop::new(Arc::new(whole.into())) }));
        }
        let uncropped = Placing {
            top_left_px: [0.0; 2],
            scale: [1.0; 2],
            crop_rect: [0.0, 0.0, size.x, size.y],
        };
        let Placing { top_left_px, scale, crop_rect: [x, y, width, height] } =
            background.placing.unwrap_or(uncropped);
        // A crop may end within a pixel, which is then drawn whole.
        let crop = Rect::new(vec2(x, y), vec2(width, height));
        let (min, max) = (crop.min.floor().max(Vec2::ZERO), crop.max.ceil().min(size));
        let scale = Vec2::from(scale).clamp(Vec2::splat(1e-3), Vec2::splat(1e4));
        let corner = Vec2::from(top_left_px) + (min - crop.min) * scale;
        let [[x, y], [width, height]] = [min, max - min].map(|it| it.as_uvec2().to_array());
        let frame = Frame { source: PixelRect { x, y, width, height }, ..whole };
        let is_seen = width > 0 && height > 0 && corner.abs().max_element() <= limits::WORLD_SIDE;
        Ok(is_seen.then(|| Backdrop { corner, scale, ..Backdrop::new(Arc::new(frame.into())) }))
    }

    /// The tileset of an id and its picture, unless that is the editor's own or is gone.
    pub fn tileset(self, uid: i64) -> Result<Option<(&'a Tileset, Arc<Picture>)>> {
        let tileset = self.project.definitions.tilesets.iter().find(|it| it.uid == uid);
        let found = tileset.and_then(|tileset| Some((tileset, tileset.rel_path.as_ref()?)));
        found.map(|(tileset, path)| Ok((tileset, self.picture(path)?))).transpose()
    }

    fn picture(self, reference: &str) -> Result<Arc<Picture>> {
        let (Context { files, pictures, .. }, project) = (self.context, &self.project.text);
        pictures.get(files, &beside(&project.source.path, reference), None).map_err(|error| {
            project
                .error_near(reference, format_args!("`{reference}` {}", error.problems()[0].cause))
        })
    }

    /// All that the project calls its IntGrid values and its tiles.
    fn labels(self) -> Vec<Name> {
        let format::Definitions { layers, tilesets, .. } = &self.project.definitions;
        let values = layers.iter().flat_map(|layer| {
            layer.int_grid_values.iter().flat_map(|value| layer.labels_of(value))
        });
        let tags = tilesets.iter().flat_map(|tileset| &tileset.enum_tags);
        values.chain(tags.map(|tag| tag.enum_value_id.clone())).collect()
    }
}

/// The map has the finest grid of any layer of tiles.
fn layout(planes: &[Plane], size: Vec2) -> Layout {
    let grids = planes.iter().filter(|plane| !plane.holds_entities()).map(|plane| plane.layer.grid);
    let tile = Vec2::splat(grids.min().unwrap_or(16).into());
    let [columns, rows] = (size / tile).ceil().max(Vec2::ONE).as_uvec2().to_array();
    Layout { columns, rows, tile, ..Layout::default() }
}
