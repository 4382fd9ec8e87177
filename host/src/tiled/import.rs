//! A whole map: its shape, its layers and its objects.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::Path,
    sync::Arc,
};

use cuelight_sim::internal::{
    base::{Cell, Frame, KeyPath, Name, PicturePoint, Segment, Sprite, TextOr, Vec2, limits, vec2},
    level::{Imported, LevelSpec, Vocabulary},
    map::{
        Backdrop, CellRange, DrawOrder, Layer, LayerStyle, Layout, MapParts, Projection, Stagger,
        TileMap,
    },
};

use super::{
    actors::{Troupe, near_misses},
    cells::{self, BlockReader},
    document::Element,
    layers::{self, FlatLayer},
    library::{self, Library},
    objects::{Object, ObjectReader},
    palette::{Numbering, Palette, Tilesets},
    properties::flag,
};
use crate::{
    error::{Error, Result},
    files::Files,
    load::has_ending,
    media::Pictures,
};

/// An object takes a few kilobytes while it is being read.
const MOST_OBJECTS: usize = 250_000;

/// A map saved by Tiled, as one of the files of a level.
pub(crate) struct TiledMap {
    /// Its background and its objects.
    pub spec: LevelSpec,
    pub imported: Imported,
    actor_lines: Vec<usize>,
    player_line: Option<usize>,
}

impl TiledMap {
    /// The line of the object that a key of [`Self::spec`] came from.
    pub fn line_of(&self, key: &KeyPath) -> usize {
        match key.0[..] {
            [_, Segment::Index(actor), ..] => self.actor_lines.get(actor).copied(),
            _ => self.player_line,
        }
        .unwrap_or(1)
    }

    /// Reads the map whose file at `path` has this text, and the files that it refers to.
    pub fn parse(
        files: &Files,
        pictures: &Pictures,
        path: &Path,
        text: &str,
        vocabulary: &Vocabulary,
    ) -> Result<Self> {
        let document = library::parse(path, text)?;
        if document.root.tag == "world" || has_ending(path, &["world"]) {
            let cause = "this is a Tiled world, which only lists maps; give one of its maps, and join them with `goto`";
            return Err(Error::at(path, 1, cause));
        }
        let root = document.root("map")?;
        let (mut library, mut tilesets) = (Library::new(files, pictures), Tilesets::default());
        let (header, infinite) = header(root)?;
        let mut layers = layers::flatten(root, &mut library.allowance)?;
        let tile_layers = layers.iter().filter(|layer| layer.element.tag() == "layer").count();
        if !infinite {
            header.ensure_within_limits(tile_layers).map_err(|cause| root.error(cause))?;
        }
        let numbering = tilesets.numbering(root, &mut library)?;
        let objects = read_objects(&layers, &numbering, &mut library, &mut tilesets)?;
        for (line, cause) in near_misses(&objects, vocabulary) {
            files.doubt(path, line, cause);
        }
        let player = objects.iter().position(Object::is_player).filter(|_| !vocabulary.playerless);
        let shown = objects.iter().enumerate().filter(|(index, object)| {
            Some(*index) == player || object.tile.is_some() && !object.hidden
        });
        let shown: BTreeSet<_> = shown.map(|(_, object)| object.layer).collect();
        layers::prioritise(
            &mut layers,
            |layer| shown.contains(&layer),
            player.map(|player| objects[player].layer),
        );

        let mut reader = BlockReader { palette: Palette::new(numbering, header), cells_read: 0 };
        let blocks = layers.iter().map(|layer| match layer.element.tag() {
            "layer" => reader.read(layer.element, &header),
            _ => Ok(Vec::new()),
        });
        let blocks = blocks.collect::<Result<Vec<_>>>()?;
        let area = infinite
            .then(|| cells::occupied(blocks.iter().flatten()))
            .flatten()
            .unwrap_or(header.cells());
        let origin = Origin::new(&header, &area);
        origin.layout.ensure_within_limits(tile_layers).map_err(|cause| root.error(cause))?;

        let properties = root.properties();
        let mut parts = MapParts {
            layout: origin.layout,
            tiles: reader.palette.into_tiles(),
            parallax_origin: Some(PicturePoint(
                root.point(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)? + origin.picture,
            )),
            depth_sort: flag(&properties, "depth_sort"),
            upright_objects: upright_priorities(&objects, &layers, player, &header),
            keeps_order: true,
            properties,
            ..MapParts::default()
        };
        for (layer, blocks) in layers.iter().zip(blocks) {
            if layer.element.tag() == "layer" {
                let style = LayerStyle { tint: layer.shown_tint(), ..layer.style.clone() };
                parts.layers.push(Layer { style, cells: cells::assemble(blocks, &area) });
            } else if let Some(backdrop) = backdrop(layer, origin.picture, &mut library)? {
                parts.backdrops.push((parts.layers.len(), backdrop));
            }
        }
        let map = TileMap::new(parts).map_err(|cause| root.error(cause))?;

        let footings = objects.iter().map(|object| {
            object.footing(&origin.layout, origin.ground, layers[object.layer].style.offset)
        });
        let troupe = Troupe::new(&objects, footings.collect(), player, vocabulary);
        let actors = objects.iter().enumerate().map(|(index, Object { layer, line, .. })| {
            let actor = troupe.actor(index, &layers[*layer].style, Some(index) == player);
            actor.map(|actor| (actor, *line)).map_err(|cause| Error::at(path, *line, cause))
        });
        let mut actors = actors.collect::<Result<Vec<_>>>()?;
        let (player, player_line) = player.map(|index| actors.remove(index)).unzip();
        let (actors, actor_lines) = actors.into_iter().unzip();
        let background =
            root.color("backgroundcolor")?.map(|color| TextOr::Text(color.to_string().into()));
        let spec =
            LevelSpec { background, actors, player: player.map(Some), ..LevelSpec::default() };
        let imported = Imported { map, sprites: sprites_of(&objects).into_iter().collect() };
        Ok(Self { spec, imported, actor_lines, player_line })
    }
}

/// The map's shape as its first element states it, and whether it is infinite.
fn header(map: Element) -> Result<(Layout, bool)> {
    let projections = [
        ("orthogonal", Projection::Orthogonal),
        ("isometric", Projection::Isometric),
        ("staggered", Projection::Staggered),
        ("hexagonal", Projection::Hexagonal),
    ];
    let order = |leftward, upward| DrawOrder { leftward, upward };
    let orders = [
        ("right-down", order(false, false)),
        ("right-up", order(false, true)),
        ("left-down", order(true, false)),
        ("left-up", order(true, true)),
    ];
    if map.text("orientation").is_some_and(|it| it.trim().eq_ignore_ascii_case("oblique")) {
        let cause = "this is an `oblique` (skewed) map, which is not read; make it orthogonal or isometric in Tiled's map properties";
        return Err(map.error_in("orientation", cause));
    }
    let infinite = map.flag("infinite")?.unwrap_or(false);
    // An infinite map's stated size says nothing of its content.
    let sides = if infinite { 0..=u32::MAX } else { 1..=limits::MAP_SIDE };
    let [columns, rows] = ["width", "height"]
        .map(|side| Ok(map.required(side, sides.clone())?.clamp(1, limits::MAP_SIDE)));
    let [width, height] =
        ["tilewidth", "tileheight"].map(|side| map.required(side, 1..=limits::PICTURE_SIDE));
    let layout = Layout {
        projection: map.word("orientation", &projections)?.unwrap_or_default(),
        columns: columns?,
        rows: rows?,
        tile: vec2(width? as f32, height? as f32),
        order: map.word("renderorder", &orders)?.unwrap_or_default(),
        stagger: Stagger {
            columns: map.word("staggeraxis", &[("x", true), ("y", false)])?.unwrap_or(false),
            even: map.word("staggerindex", &[("even", true), ("odd", false)])?.unwrap_or(false),
            side: map.number("hexsidelength", 0..=limits::PICTURE_SIDE)?.unwrap_or(0),
        },
    };
    Ok((Layout { tile: layout.drawn_cell(), ..layout }, infinite))
}

/// Where Tiled's (0, 0) lands once the map's bounding box starts there instead.
struct Origin {
    layout: Layout,
    ground: Vec2,
    picture: Vec2,
}

impl Origin {
    fn new(header: &Layout, area: &CellRange) -> Self {
        let layout =
            Layout { columns: area.columns.len() as u32, rows: area.rows.len() as u32, ..*header };
        let (theirs, ours) = (Cell::default(), Cell::new(-area.columns.start, -area.rows.start));
        let ground = layout.centre_of(ours) - header.centre_of(theirs);
        Self { layout, ground, picture: layout.corner_of(ours) - header.corner_of(theirs) }
    }
}

fn read_objects(
    layers: &[FlatLayer],
    numbering: &Numbering,
    library: &mut Library,
    tilesets: &mut Tilesets,
) -> Result<Vec<Object>> {
    if let Some(object) =
        layers.iter().flat_map(|layer| layer.element.all("object")).nth(MOST_OBJECTS)
    {
        return Err(
            object.error(format_args!("the map has over the limit of {MOST_OBJECTS} objects"))
        );
    }
    let mut reader = ObjectReader { library, tilesets, templates: HashMap::new() };
    let mut objects = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        objects.extend(reader.layer(index, layer, numbering)?);
    }
    Ok(objects)
}

/// The priorities of the layers that Tiled sorts from the top down, and that have an upright tile
/// object or the player among their tile objects.
fn upright_priorities(
    objects: &[Object],
    layers: &[FlatLayer],
    player: Option<usize>,
    layout: &Layout,
) -> Vec<i32> {
    let players_layer = player.map(|player| objects[player].layer);
    let stands = |object: &&Object| {
        let is_company = object.tile.is_some() && Some(object.layer) == players_layer;
        object.is_upright(layout) || is_company && flag(&object.properties, "upright").is_none()
    };
    let standing: BTreeSet<_> = objects.iter().filter(stands).map(|object| object.layer).collect();
    let standing = standing.into_iter().map(|layer| &layers[layer]);
    let sorted = standing.filter(|layer| layer.element.text("draworder") != Some("index"));
    sorted.map(|layer| layer.style.priority).collect()
}

fn backdrop(layer: &FlatLayer, origin: Vec2, library: &mut Library) -> Result<Option<Backdrop>> {
    let Some(picture) = library.picture(layer.element)? else { return Ok(None) };
    let [x, y] = ["repeatx", "repeaty"].map(|axis| layer.element.flag(axis));
    Ok(Some(Backdrop {
        sprite: Arc::new(Frame::from(picture).into()),
        corner: layer.style.offset + origin,
        parallax: layer.style.parallax,
        repeat: [x?.unwrap_or(false), y?.unwrap_or(false)].into(),
        tint: layer.shown_tint(),
        priority: layer.style.priority,
    }))
}

fn sprites_of(objects: &[Object]) -> BTreeMap<Name, Arc<Sprite>> {
    let tiles = objects.iter().filter_map(|object| object.tile.as_ref());
    tiles.map(|tile| (tile.tileset.key(tile.id), tile.sprite.clone())).collect()
}
