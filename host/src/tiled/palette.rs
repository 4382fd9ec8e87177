//! From Tiled's global tile ids to the map's own kinds of tile.

use std::{collections::HashMap, path::PathBuf, rc::Rc};

use cuelight_sim::internal::{
    base::{Color, Flip, Name, PicturePoint, Rect, Vec2, vec2},
    map::{Layout, Look, Projection, Tile, TileId, Wall},
};
use rustc_hash::FxHashMap;

use super::{document::Element, library::Library, outline, tileset::Tileset};
use crate::{error::Result, import};

/// A global tile id, with how the tile is turned in its top four bits.
#[derive(Clone, Copy)]
pub(super) struct Gid(pub u32);

impl Gid {
    const MOST: u32 = u32::MAX >> 4;

    fn number(self) -> u32 {
        self.0 & Self::MOST
    }

    /// The flips, and on a hexagonal map the turn in degrees.
    pub fn pose(self, hexagonal: bool) -> (Flip, f32) {
        let [x, y, third, fourth] = [31, 30, 29, 28].map(|bit| self.0 >> bit & 1 == 1);
        let turn =
            if hexagonal { f32::from(third) * 60.0 + f32::from(fourth) * 120.0 } else { 0.0 };
        (Flip { x, y, diagonal: third && !hexagonal }, turn)
    }
}

/// The tilesets of a map or a template, each with its first global id, in order. One that
/// cannot be read is a fault only once a tile of it is used.
#[derive(Clone)]
pub(super) struct Numbering(Vec<(u32, Result<Rc<Tileset>>)>);

/// Every tileset that has been read, so that a template and a map share theirs.
#[derive(Default)]
pub(super) struct Tilesets {
    by_file: HashMap<PathBuf, Result<Rc<Tileset>>>,
    uses_of_name: HashMap<Name, u32>,
}

impl Tilesets {
    /// The tilesets that a map or a template lists.
    pub fn numbering(&mut self, owner: Element, library: &mut Library) -> Result<Numbering> {
        let mut numbered = Vec::new();
        for element in owner.all("tileset") {
            let first = element.number("firstgid", 1..=Gid::MOST)?.unwrap_or(1);
            let tileset = library.document(element, "source").and_then(|file| match file {
                None => self.read(element, library),
                Some(file) if let Some(known) = self.by_file.get(&file.path) => known.clone(),
                Some(file) => {
                    let tileset = file.root("tileset").and_then(|root| self.read(root, library));
                    self.by_file.entry(file.path.clone()).or_insert(tileset).clone()
                }
            });
            numbered.push((first, tileset));
        }
        numbered.sort_by_key(|(first, _)| *first);
        Ok(Numbering(numbered))
    }

    fn read(&mut self, element: Element, library: &mut Library) -> Result<Rc<Tileset>> {
        let mut tileset = Tileset::read(element, library)?;
        let uses = self
            .uses_of_name
            .entry(tileset.name.clone())
            .and_modify(|uses| *uses += 1)
            .or_insert(1);
        if *uses > 1 {
            tileset.name = format!("{}#{uses}", tileset.name).into();
        }
        Ok(Rc::new(tileset))
    }
}

impl Numbering {
    /// The tileset of a global id, and the tile's id in it.
    pub fn find(&self, gid: Gid) -> Result<(&Rc<Tileset>, u32), String> {
        let before = &self.0[..self.0.partition_point(|(first, _)| *first <= gid.number())];
        let (first, tileset) =
            before.last().ok_or_else(|| format!("no tileset has the tile `{}`", gid.number()))?;
        let unread =
            |error| format!("the tileset of tile `{}` is not usable: {error}", gid.number());
        Ok((tileset.as_ref().map_err(unread)?, gid.number() - first))
    }
}

/// The kinds of tile of a map, made as they are met.
pub(super) struct Palette {
    pub numbering: Numbering,
    layout: Layout,
    tiles: Vec<Tile>,
    ids: FxHashMap<u32, TileId>,
}

impl Palette {
    pub fn new(numbering: Numbering, layout: Layout) -> Self {
        Self { numbering, layout, tiles: Vec::new(), ids: FxHashMap::default() }
    }

    #[inline]
    pub fn id(&mut self, gid: u32) -> Result<TileId, String> {
        match self.ids.get(&gid) {
            Some(&id) => Ok(id),
            None if Gid(gid).number() == 0 => Ok(0),
            None => self.add(Gid(gid)),
        }
    }

    /// The tiles that were met, then as many of the others as fit, for game code to place.
    pub fn into_tiles(mut self) -> Vec<Tile> {
        let numbering = self.numbering.clone();
        let all = numbering.0.iter().flat_map(|(first, set)| {
            set.iter().flat_map(|set| set.ids()).map(|id| first.saturating_add(id))
        });
        all.take(TileId::MAX.into())
            .filter(|&gid| gid <= Gid::MOST)
            .for_each(|gid| _ = self.id(gid));
        self.tiles
    }

    #[cold]
    fn add(&mut self, gid: Gid) -> Result<TileId, String> {
        let id = TileId::try_from(self.tiles.len() + 1).map_err(|_| {
            format!("the map uses over the limit of {} different tiles", TileId::MAX)
        })?;
        self.tiles.push(self.tile(gid)?);
        self.ids.insert(gid.0, id);
        Ok(id)
    }

    fn tile(&self, gid: Gid) -> Result<Tile, String> {
        let (tileset, id) = self.numbering.find(gid)?;
        let sprite =
            tileset.sprite(id).map_err(|cause| format!("tile `{}`: {cause}", gid.number()))?;
        let (detail, cell, natural) = (tileset.detail(id), self.layout.tile, sprite.size());
        let (flip, rotation) = gid.pose(self.layout.projection == Projection::Hexagonal);

        // A tile stands on the bottom left of its cell.
        let room = if tileset.fits_cells { cell } else { natural };
        let size = tileset.fitted(natural, room);
        let offset = tileset.offset * size / natural;
        let [room, size] =
            [room, size].map(|size| if flip.diagonal { vec2(size.y, size.x) } else { size });
        let place = Rect::centred(vec2(room.x * 0.5, cell.y - room.y * 0.5) + offset, size);

        let look = Look {
            sprite: Some(sprite),
            color: Color::WHITE,
            place,
            flip,
            rotation,
            ..Look::default()
        };
        let has_ledge = detail.shapes.iter().any(|shape| shape.one_way);
        let shaped = (self.wall(tileset, id, &look, natural), has_ledge);
        let mut key = tileset.key(id);
        if gid.0 != gid.number() {
            let letters =
                "hvdr".chars().zip([31, 30, 29, 28]).filter(|(_, bit)| gid.0 >> bit & 1 == 1);
            key = format!("{key}/{}", letters.map(|(letter, _)| letter).collect::<String>()).into();
        }
        Ok(import::tile(key, detail.class.clone(), look, detail.properties.clone(), shaped))
    }

    /// The wall of shapes drawn on a tile of size `natural`, turned and placed as the tile is.
    fn wall(&self, tileset: &Tileset, id: u32, look: &Look, natural: Vec2) -> Wall {
        let [top_left, top_right, _, bottom_left] = look.flip.corners(look.place);
        let lone_cell = Layout { columns: 1, rows: 1, ..self.layout };
        let shapes = tileset.shapes(id, natural, |share| {
            let drawn =
                top_left + (top_right - top_left) * share.x + (bottom_left - top_left) * share.y;
            lone_cell.unproject(PicturePoint(drawn))
        });
        let cell = Rect::new(Vec2::ZERO, self.layout.cell_size());
        match outline::wall(&shapes, cell.max) {
            // What is drawn above a diamond is the tile's height, not more ground.
            Wall::Boxes(boxes) if self.layout.projection == Projection::Isometric => {
                let inside = boxes.into_iter().filter(|part| part.overlaps(&cell));
                let inside: Vec<_> = inside
                    .map(|part| Rect { min: part.min.max(cell.min), max: part.max.min(cell.max) })
                    .collect();
                let covered: f32 = inside.iter().map(|part| part.size().element_product()).sum();
                let partial = !inside.is_empty() && covered < 0.9 * cell.max.element_product();
                if partial { Wall::Boxes(inside) } else { Wall::Solid }
            }
            wall => wall,
        }
    }
}
