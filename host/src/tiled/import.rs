//! A whole map: its shape, its layers and its objects.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
    sync::Arc,
};

use cuelight_sim::internal::{
    base::{Cell, Frame, PicturePoint, Vec2, limits, vec2},
    map::{
        Backdrop, CellRange, DrawOrder, Layer, LayerStyle, Layout, MapParts, Projection, Stagger,
        TileMap,
    },
};

use super::{
    cells::{self, BlockReader},
    document::Element,
    layers::{self, FlatLayer},
    library::{self, Library},
    objects::{Object, ObjectReader},
    palette::{Numbering, Palette, Tilesets},
};
use crate::{
    error::{Error, Result},
    import::{Context, Drawing, MOST_OBJECTS, Sketch, Tier, flag, is_player, prioritise},
};

/// Reads the map whose file at `path` has this text, and the files that it refers to.
pub(crate) fn read_map(path: &Path, text: &str, context: Context) -> Result<Drawing> {
    let Context { files, pictures, vocabulary, .. } = context;
    let document = library::parse(path, text)?;
    if document.root.tag == "world" {
        return Err(Error::at(path, 1, "this is a Tiled world, whose name must end in `.world`"));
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

    let player = objects.iter().position(|object| is_player(&object.name, &object.class));
    let player = player.filter(|_| !vocabulary.playerless);
    let shown = objects.iter().enumerate().filter(|(index, object)| {
        Some(*index) == player || object.tile.is_some() && !object.hidden
    });
    let shown: BTreeSet<_> = shown.map(|(_, object)| object.layer).collect();
    let tiers = layers.iter_mut().enumerate().map(|(index, layer)| Tier {
        style: &mut layer.style,
        is_visible: layer.visible,
        holds_objects: layer.element.tag() == "objectgroup",
        shows_actors: shown.contains(&index),
    });
    prioritise(tiers.collect(), player.map(|player| objects[player].layer));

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

    let layers = Vec::from_iter(layers.iter().map(|layer| &layer.style));
    let placed = |object: Object| {
        let offset = layers[object.layer].offset;
        object.placed(&origin.layout, origin.ground, offset)
    };
    let (objects, background) =
        (objects.into_iter().map(placed).collect(), root.color("backgroundcolor")?);
    Drawing::new(Sketch { file: path, map, background, objects, player, layers }, files, vocabulary)
}

/// The size of the map whose file at `path` has this text.
pub(super) fn size_of_map(path: &Path, text: &str) -> Result<Vec2> {
    Ok(header(library::parse(path, text)?.root("map")?)?.0.picture_size())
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
        scale: Vec2::ONE,
        parallax: layer.style.parallax,
        repeat: [x?.unwrap_or(false), y?.unwrap_or(false)].into(),
        tint: layer.shown_tint(),
        priority: layer.style.priority,
    }))
}
