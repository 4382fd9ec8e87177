//! Tilesets: one picture cut into tiles, or a collection of pictures.

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

use cuelight_sim::internal::{
    base::{Frame, Name, Picture, PixelRect, Sprite, Vec2, limits, vec2},
    map::{Layout, Projection, Properties},
};

use super::{document::Element, library::Library, outline::Shape};
use crate::{
    error::{Error, Result},
    import::flag,
};

/// The most collision shapes on one tile.
const MOST_SHAPES: usize = 256;
/// The most frames in one tile's animation.
const MOST_FRAMES: usize = 4096;

/// The points of a tile that an object's position may stand for, as fractions of its size.
const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

pub(super) struct Tileset {
    pub name: Name,
    /// Shifts every tile where it is drawn.
    pub offset: Vec2,
    pub alignment: Option<Vec2>,
    /// Whether tiles are scaled to the map's cells.
    pub fits_cells: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    /// The size of the diamond that collision shapes were drawn on, if they were drawn on one.
    pub diamond: Option<Vec2>,
    sheet: Option<Sheet>,
    details: BTreeMap<u32, Detail>,
    /// What a tile that is not in `details` has.
    plain: Detail,
    sprites: RefCell<BTreeMap<u32, Arc<Sprite>>>,
}

/// What a tileset says of one tile.
#[derive(Clone, Default)]
pub(super) struct Detail {
    pub class: Option<Name>,
    pub properties: Arc<Properties>,
    /// Its collision shapes.
    pub shapes: Vec<Shape>,
    own_picture: Option<Frame>,
    /// Why its own picture is missing, which matters only once the tile is used.
    unread: Option<Error>,
    /// The id and the milliseconds of each frame.
    animation: Vec<(u32, f32)>,
}

/// A picture and how it is cut. As in Tiled, the real picture decides how many tiles there are.
struct Sheet {
    picture: Arc<Picture>,
    first: PixelRect,
    spacing: u32,
}

impl Sheet {
    fn counts(&self) -> (u32, u32) {
        let count = |room: u32, size: u32| {
            (room + self.spacing).saturating_sub(self.first.x) / (size + self.spacing)
        };
        (
            count(self.picture.width(), self.first.width),
            count(self.picture.height(), self.first.height),
        )
    }

    fn frame(&self, id: u32) -> Option<Frame> {
        let ((columns, rows), PixelRect { x, y, width, height }) = (self.counts(), self.first);
        (id < columns * rows).then(|| {
            let (x, y) = (
                x + id % columns * (width + self.spacing),
                y + id / columns * (height + self.spacing),
            );
            Frame { picture: self.picture.clone(), source: PixelRect { x, y, width, height } }
        })
    }
}

impl Tileset {
    pub fn read(element: Element, library: &mut Library) -> Result<Self> {
        if let Some(source) = element.text("source") {
            return Err(element
                .error_in("source", format_args!("a tileset file cannot include `{source}`")));
        }
        let side = limits::PICTURE_SIDE;
        let cut = |picture| -> Result<Sheet> {
            let [width, height] =
                ["tilewidth", "tileheight"].map(|name| element.required(name, 1..=side));
            let margin = element.number("margin", 0..=side)?.unwrap_or(0);
            let first = PixelRect { x: margin, y: margin, width: width?, height: height? };
            Ok(Sheet { picture, first, spacing: element.number("spacing", 0..=side)?.unwrap_or(0) })
        };
        let point = |owner: Option<Element>, names| {
            owner.map(|owner| owner.point(names, Vec2::ZERO)).transpose()
        };
        let diamond =
            element.child("grid").filter(|grid| grid.text("orientation") == Some("isometric"));
        let stem = || element.file.file_stem()?.to_str();
        let mut tileset = Self {
            name: element.text("name").or_else(stem).unwrap_or_default().into(),
            offset: point(element.child("tileoffset"), ["x", "y"])?.unwrap_or_default(),
            alignment: element.word("objectalignment", &ALIGNMENTS)?.flatten(),
            fits_cells: element.text("tilerendersize") == Some("grid"),
            keeps_aspect: element.text("fillmode") == Some("preserve-aspect-fit"),
            diamond: point(diamond, ["width", "height"])?.filter(|size| size.min_element() >= 1.0),
            sheet: library.picture(element)?.map(cut).transpose()?,
            details: BTreeMap::new(),
            sprites: RefCell::default(),
            plain: Detail { properties: element.properties().into(), ..Detail::default() },
        };
        for tile in element.all("tile") {
            let detail = tileset.details.entry(tile.required("id", 0..=u32::MAX)?);
            detail.or_insert_with(|| tileset.plain.clone()).add(tile, library)?;
        }
        Ok(tileset)
    }

    /// The ids of its tiles, in order.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        let (columns, rows) = self.sheet.as_ref().map_or((0, 0), Sheet::counts);
        (0..columns * rows).chain(self.details.range(columns * rows..).map(|(&id, _)| id))
    }

    pub fn detail(&self, id: u32) -> &Detail {
        self.details.get(&id).unwrap_or(&self.plain)
    }

    /// What game code and saves know a tile by.
    pub fn key(&self, id: u32) -> Name {
        format!("{}:{id}", self.name).into()
    }

    pub fn sprite(&self, id: u32) -> Result<Arc<Sprite>, String> {
        if let Some(known) = self.sprites.borrow().get(&id) {
            return Ok(known.clone());
        }
        let animation = &self.detail(id).animation;
        let mut shown = animation.iter().map(|&(id, _)| id).chain([id]);
        if let Some(error) = shown.find_map(|id| self.detail(id).unread.as_ref()) {
            return Err(format!("its picture is missing: {error}"));
        }
        // Tiled stays for ever on a frame of no length.
        let held = animation.iter().position(|&(_, length)| length == 0.0);
        let frames = animation.iter().take(held.map_or(usize::MAX, |held| held + 1));
        let frames = frames.filter_map(|&(id, length)| Some((self.frame(id)?, length)));
        let sprite =
            Sprite::animated(frames, held.is_none()).or_else(|| self.frame(id).map(Sprite::from));
        let sprite =
            sprite.ok_or_else(|| format!("the tileset `{}` has no tile {id}", self.name))?;
        Ok(self.sprites.borrow_mut().entry(id).or_insert(sprite.into()).clone())
    }

    /// The size at which a tile of size `natural` is drawn in a box.
    pub fn fitted(&self, natural: Vec2, room: Vec2) -> Vec2 {
        if self.keeps_aspect { natural * (room / natural).min_element() } else { room }
    }

    /// A tile's collision shapes, where `place` puts the point at each fraction of its picture.
    pub fn shapes(&self, id: u32, natural: Vec2, place: impl Fn(Vec2) -> Vec2) -> Vec<Shape> {
        let on_tile = |point: Vec2| {
            self.diamond.map_or(point, |tile| {
                let (projection, columns, rows) = (Projection::Isometric, 1, 1);
                let editor = Layout { projection, tile, columns, rows, ..Layout::default() };
                editor.project(point).0 + vec2(0.0, natural.y - tile.y)
            })
        };
        let shapes = self.detail(id).shapes.iter();
        shapes.map(|shape| shape.moved(|point| place(on_tile(point) / natural))).collect()
    }

    fn frame(&self, id: u32) -> Option<Frame> {
        self.detail(id).own_picture.clone().or_else(|| self.sheet.as_ref()?.frame(id))
    }
}

impl Detail {
    fn add(&mut self, tile: Element, library: &mut Library) -> Result<()> {
        self.class = tile.class().map(Name::from).or(self.class.take());
        self.properties = tile.properties_over(&self.properties).into();
        library.allowance.spend(&self.properties, 0).map_err(|cause| tile.error(cause))?;
        let picture = library.picture(tile);
        self.unread = picture.as_ref().err().cloned();
        if let Ok(Some(picture)) = picture {
            let span = |start, length, room: u32| -> Result<_> {
                let start = tile.number(start, 0..=room.saturating_sub(1))?.unwrap_or(0);
                let length = tile.number(length, 0..=u32::MAX)?.filter(|&length| length > 0);
                Ok((start, length.unwrap_or(room).min(room - start)))
            };
            let ((x, width), (y, height)) =
                (span("x", "width", picture.width())?, span("y", "height", picture.height())?);
            self.own_picture = Some(Frame { picture, source: PixelRect { x, y, width, height } });
        }
        for frame in tile.child("animation").unwrap_or(tile).all("frame") {
            if self.animation.len() == MOST_FRAMES {
                return Err(frame
                    .error(format_args!("the tile has over the limit of {MOST_FRAMES} frames")));
            }
            self.animation.push((
                frame.required("tileid", 0..=u32::MAX)?,
                frame.required("duration", 0.0..=1e9)?,
            ));
        }
        for shape in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            if self.shapes.len() == MOST_SHAPES {
                return Err(shape.error(format_args!(
                    "the tile has over the limit of {MOST_SHAPES} collision shapes"
                )));
            }
            let properties = shape.properties();
            let one_way = flag(&properties, "one_way").or(flag(&self.properties, "one_way"));
            let blocks = one_way == Some(true) || flag(&properties, "solid") != Some(false);
            self.shapes.extend(Shape::read(shape, one_way == Some(true))?.filter(|_| blocks));
        }
        Ok(())
    }
}
