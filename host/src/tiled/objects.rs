//! The objects of a map, with what they take from their templates and tiles.

use std::{collections::HashMap, path::PathBuf, rc::Rc, sync::Arc};

use cuelight_sim::internal::{
    base::{Flip, Name, PicturePoint, Rect, Sprite, Vec2, limits, vec2},
    map::{Layout, Projection, Properties},
    physics::Part,
};

use super::{
    document::{Content, Element},
    layers::FlatLayer,
    library::Library,
    outline::{self, Shape},
    palette::{Gid, Numbering, Tilesets},
    tileset::Tileset,
};
use crate::{
    error::Result,
    import::{self, Footing, Portrayal, flag},
};

#[derive(Clone, Default)]
pub(super) struct Object {
    pub id: u64,
    pub line: usize,
    /// Its index among the map's layers.
    pub layer: usize,
    pub name: Option<Name>,
    pub class: Option<Name>,
    pub hidden: bool,
    pub tile: Option<ObjectTile>,
    pub rotation: f32,
    pub opacity: Option<f32>,
    pub properties: Properties,
    position: Vec2,
    size: Vec2,
    /// The corners of a polygon or polyline, from its position.
    points: Vec<Vec2>,
}

#[derive(Clone)]
pub(super) struct ObjectTile {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub flip: Flip,
    pub sprite: Arc<Sprite>,
}

pub(super) struct ObjectReader<'a, 'b> {
    pub library: &'a mut Library<'b>,
    pub tilesets: &'a mut Tilesets,
    pub templates: HashMap<PathBuf, Object>,
}

impl ObjectReader<'_, '_> {
    /// The objects of a layer, in the order that they are drawn.
    pub fn layer(
        &mut self,
        index: usize,
        layer: &FlatLayer,
        numbering: &Numbering,
    ) -> Result<Vec<Object>> {
        let read = |element: Element| {
            let mut object = self.template(element)?.overridden(element, numbering)?;
            let mut properties = layer.style.properties.clone();
            if let Some(detail) = object.tile.as_ref().map(|tile| tile.tileset.detail(tile.id)) {
                properties.extend(Properties::clone(&detail.properties));
                object.class = object.class.or(detail.class.clone());
            }
            properties.extend(object.properties);
            let shapes = object.tile.iter().flat_map(|tile| &tile.tileset.detail(tile.id).shapes);
            self.library
                .allowance
                .spend(&properties, object.points.len() + shapes.map(Shape::weight).sum::<usize>())
                .map_err(|cause| element.error(cause))?;
            Ok(Object {
                layer: index,
                hidden: object.hidden || !layer.visible,
                properties,
                ..object
            })
        };
        let mut objects = layer.element.all("object").map(read).collect::<Result<Vec<_>>>()?;
        // Only pictures have an order to keep; the rest stay as listed, which breaks ties in play.
        if layer.element.text("draworder") != Some("index") {
            let depth =
                |object: &Object| object.tile.as_ref().map_or(f32::MIN, |_| object.position.y);
            objects.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        }
        Ok(objects)
    }

    fn template(&mut self, instance: Element) -> Result<Object> {
        let Some(file) = self.library.document(instance, "template")? else {
            return Ok(Object::default());
        };
        if let Some(known) = self.templates.get(&file.path) {
            return Ok(known.clone());
        }
        let root = file.root("template")?;
        let element =
            root.child("object").ok_or_else(|| root.error("the template has no `object`"))?;
        if let Some(other) = element.text("template") {
            return Err(
                element.error_in("template", format_args!("a template cannot include `{other}`"))
            );
        }
        let object =
            Object::default().overridden(element, &self.tilesets.numbering(root, self.library)?)?;
        Ok(self.templates.entry(file.path.clone()).or_insert(object).clone())
    }
}

impl Object {
    /// This object, with all that an element says in place of its own.
    fn overridden(self, element: Element, numbering: &Numbering) -> Result<Self> {
        let tile = |gid: Gid| {
            let (tileset, id) = numbering.find(gid)?;
            let sprite = tileset.sprite(id)?;
            Ok(ObjectTile { tileset: tileset.clone(), id, flip: gid.pose(false).0, sprite })
        };
        let gid = element.number("gid", 0..=u32::MAX)?.filter(|&gid| gid != 0);
        let tile: Result<_, String> = gid.map(Gid).map(tile).transpose();
        let mut properties = element.properties_over(&self.properties);
        if let Some(Content::Text(text)) = element.child("text").map(|text| &text.node.content) {
            properties.insert("text".into(), text.as_str().into());
        }
        Ok(Self {
            id: element.number("id", 0..=u64::MAX)?.unwrap_or(0),
            line: element.node.line as usize,
            layer: self.layer,
            name: element.text("name").map(Name::from).or(self.name),
            class: element.class().map(Name::from).or(self.class),
            hidden: element.flag("visible")?.map_or(self.hidden, |visible| !visible),
            tile: tile.map_err(|cause| element.error_in("gid", cause))?.or(self.tile),
            rotation: element.number("rotation", -1e6..=1e6)?.unwrap_or(self.rotation),
            opacity: element.number("opacity", 0.0..=f32::MAX)?.or(self.opacity),
            position: element.point(["x", "y"], Vec2::ZERO)?,
            size: element.point(["width", "height"], self.size)?,
            points: outline::listed_points(element)?.unwrap_or(self.points),
            properties,
        })
    }

    /// As it is when Tiled's origin is at `origin` on the ground and its layer has `offset`.
    pub fn placed(self, layout: &Layout, origin: Vec2, offset: Vec2) -> import::Object {
        let (footing, stands) = self.footing(layout, origin, offset);
        let Self { id, line, layer, name, class, hidden, tile, rotation, properties, .. } = self;
        import::Object {
            // Before Tiled 0.11, objects had no ids.
            editor_id: (id != 0).then(|| id.to_string().into()),
            portrayal: tile.map(|ObjectTile { tileset, id, flip, sprite }| {
                let fit = if stands { "feet" } else { "stretch" };
                Portrayal { key: tileset.key(id), sprite, fit, place: None, flip, rotation }
            }),
            opacity: self.opacity.unwrap_or(1.0),
            keeps_components: false,
            seniority: (line, id),
            id,
            line,
            layer,
            name,
            class,
            hidden,
            properties,
            footing,
        }
    }

    /// Whether its tile stands among the actors, by the rule for the tiles of a layer.
    pub fn is_upright(&self, layout: &Layout) -> bool {
        let Some(tile) = self.tile.as_ref().filter(|_| !self.hidden) else { return false };
        let height = if self.size.y > 0.0 { self.size.y } else { tile.sprite.size().y };
        flag(&self.properties, "upright").unwrap_or(height > layout.tile.y * 1.25)
    }

    /// Where it is, and whether its tile stands on its box at its own size rather than filling it.
    fn footing(&self, layout: &Layout, origin: Vec2, offset: Vec2) -> (Footing, bool) {
        let (position, turn) = (self.position + origin, outline::turn(self.rotation));
        let isometric = layout.projection == Projection::Isometric;
        // Objects turn and shift in the picture, which on an isometric map is not the ground.
        let pivot = layout.project(position).0;
        let placed =
            |drawn: Vec2| layout.unproject(PicturePoint(pivot + offset + turn.rotate(drawn)));
        let Some(tile @ ObjectTile { tileset, sprite, .. }) = &self.tile else {
            let on_ground = |&point: &Vec2| match isometric {
                true => placed(layout.project(position + point).0 - pivot),
                false => placed(point),
            };
            let points: Vec<_> = self.points.iter().map(on_ground).collect();
            let corners = Rect::new(Vec2::ZERO, self.size).corners().each_ref().map(on_ground);
            let area = outline::bounds(if points.is_empty() { &corners } else { &points });
            return (Footing { area, points, parts: Vec::new() }, false);
        };
        let natural = sprite.size();
        let room = Vec2::select(self.size.cmpgt(Vec2::ZERO), self.size, natural);
        let size = tileset.fitted(natural, room);
        let alignment = tileset.alignment.unwrap_or(vec2(if isometric { 0.5 } else { 0.0 }, 1.0));
        let middle = placed((0.5 - alignment) * room + tileset.offset * size / natural);
        let stands = isometric && size == natural;
        let area = if isometric {
            // The picture stands on the near corner of its box, whose diamond is as wide as it is.
            let base =
                if stands { Vec2::splat(size.x * layout.tile.y / layout.tile.x) } else { size };
            Rect::new(middle + size.y * 0.5 - base, base)
        } else {
            Rect::centred(middle, size)
        };
        let on_ground = |drawn: Vec2| {
            let step = |drawn| layout.unproject(PicturePoint(drawn));
            step(turn.rotate(drawn * size)) - step(Vec2::ZERO) + (middle - area.centre())
        };
        // What is drawn above a diamond is the tile's height, not more ground.
        let ground = if isometric { area.size() } else { Vec2::MAX };
        let parts = tile.parts(on_ground, Rect::centred(Vec2::ZERO, ground));
        (Footing { area, points: Vec::new(), parts }, stands)
    }
}

impl ObjectTile {
    /// What of its collision shapes is `within` a box. `place` takes a point from the middle of its
    /// picture, in fractions of its size.
    fn parts(&self, place: impl Fn(Vec2) -> Vec2, within: Rect) -> Vec<Part> {
        let mirror = Vec2::select([self.flip.x, self.flip.y].into(), Vec2::NEG_ONE, Vec2::ONE);
        let shapes =
            self.tileset.shapes(self.id, self.sprite.size(), |share| place((share - 0.5) * mirror));
        let of_kind = |one_way| {
            outline::all_boxes(&shapes, one_way).into_iter().filter_map(move |whole| {
                let part = Rect { min: whole.min.max(within.min), max: whole.max.min(within.max) };
                let (Vec2 { x, y }, size) = (part.centre(), part.size());
                let is_there = size.min_element() >= *limits::EXTENT.start();
                is_there.then_some(Part { x, y, width: size.x, height: size.y, one_way })
            })
        };
        of_kind(false).chain(of_kind(true)).collect()
    }
}
