//! Turning a legend into tiles, and rows of characters into cells.

use std::sync::Arc;

use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;

use super::{Layout, Look, MapSpec, Tile, TileId, TileSpec, Wall};
use crate::base::{Checker, Color, Name, Rect, Sprite, limits, unknown};

/// Finds a sprite by its name, or says why it cannot.
pub(super) type Sprites<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<Sprite>, String>;

/// The most entries in a legend, which leaves ids for a generator's own tiles.
const MOST_ENTRIES: usize = 65_000;

/// The tiles of a map that is being built.
pub(super) struct Legend {
    pub tiles: Vec<Tile>,
    by_character: FxHashMap<char, TileId>,
    by_word: FxHashMap<Name, TileId>,
}

impl Legend {
    pub fn new(spec: &MapSpec, layout: &Layout, check: &mut Checker, sprites: Sprites) -> Self {
        let mut legend = Self {
            tiles: Vec::new(),
            by_character: [(' ', 0)].into_iter().collect(),
            by_word: FxHashMap::default(),
        };
        if spec.legend.0.len() > MOST_ENTRIES {
            check.fault_here(format_args!(
                "the legend has over the limit of {MOST_ENTRIES} entries"
            ));
        }
        let blank = TileSpec::default();
        for (key, entry) in spec.legend.0.iter().take(MOST_ENTRIES) {
            let entry = entry.as_ref().unwrap_or(&blank);
            let id = legend.add(check.under(key, |check| entry.build(key, layout, check, sprites)));
            match key.parse() {
                Ok(' ') if *entry == blank => {}
                Ok(' ') => {
                    check.fault(key, "` ` is always no tile; give this entry another character")
                }
                Ok(character) => _ = legend.by_character.insert(character, id),
                Err(_) => {
                    check.fault(key, format_args!("the legend's key `{key}` must be one character"))
                }
            }
        }
        legend
    }

    fn add(&mut self, tile: Tile) -> TileId {
        let id = self.tiles.len() as TileId + 1;
        self.by_word.insert(tile.key.clone(), id);
        self.by_word.entry(tile.name.clone()).or_insert(id);
        self.tiles.push(tile);
        id
    }

    /// The tile of a key or name.
    pub fn id(&self, word: &str) -> Result<TileId, String> {
        let known = || self.tiles.iter().map(|tile| &tile.name);
        self.by_word.get(word).copied().ok_or_else(|| unknown("tile", word, known()))
    }

    /// The tile that a generator means by a name: the legend's, else a plain one made here.
    pub fn id_or_plain(&mut self, name: &str, color: Color, wall: Wall, opaque: bool) -> TileId {
        self.by_word.get(name).copied().unwrap_or_else(|| {
            let look = Look { color, ..Look::default() };
            self.add(Tile {
                key: name.into(),
                name: name.into(),
                look,
                wall,
                opaque,
                ..Tile::default()
            })
        })
    }

    /// The cells of a layer, noting the first unknown character of each row.
    pub fn read(&self, rows: &[String], layout: &Layout, check: &mut Checker) -> Vec<TileId> {
        let ascii: [_; 128] =
            std::array::from_fn(|code| self.by_character.get(&(code as u8).into()));
        let mut cells = vec![0; layout.columns as usize * layout.rows as usize];
        for (row, (text, line)) in
            rows.iter().zip(cells.chunks_mut(layout.columns as usize)).enumerate()
        {
            for (column, (character, cell)) in text.chars().zip(line).enumerate() {
                let known = ascii.get(character as usize).copied();
                let Some(&id) = known.unwrap_or_else(|| self.by_character.get(&character)) else {
                    let shown = if character.is_control() {
                        character.escape_debug().to_string()
                    } else {
                        character.into()
                    };
                    check.fault(
                        row,
                        format_args!(
                            "`{shown}` at column {column} of row {row} is not in the legend"
                        ),
                    );
                    break;
                };
                *cell = id;
            }
        }
        cells
    }
}

impl TileSpec {
    pub(super) fn build(
        &self,
        key: &Name,
        layout: &Layout,
        check: &mut Checker,
        sprites: Sprites,
    ) -> Tile {
        let wall = self.wall(check);
        Tile {
            key: key.clone(),
            name: self.name.clone().unwrap_or_else(|| key.clone()),
            look: self.look(layout.tile, &wall, check, sprites),
            opaque: self.opaque.unwrap_or(wall == Wall::Solid),
            ladder: self.ladder,
            on_click: self.on_click.clone(),
            properties: self.properties.clone().into(),
            wall,
        }
    }

    fn wall(&self, check: &mut Checker) -> Wall {
        match self.slope {
            Some(slope) => check.under("slope", |check| {
                check.range("left", slope.left, 0.0..=1.0);
                check.range("right", slope.right, 0.0..=1.0);
                Wall::Slope { left: slope.left, right: slope.right }
            }),
            None if self.one_way => Wall::OneWay,
            None if self.solid => Wall::Solid,
            None => Wall::None,
        }
    }

    fn look(&self, cell: Vec2, wall: &Wall, check: &mut Checker, sprites: Sprites) -> Look {
        check_offset(check, self.offset.into());
        let sprite = self.sprite.as_ref().and_then(|name| check.ok("sprite", sprites(name)));
        let size = sprite.as_ref().filter(|_| !self.stretch).map_or(cell, |sprite| sprite.size());
        let corner = vec2(((cell.x - size.x) * 0.5).floor(), cell.y - size.y);
        Look {
            color: self.color.unwrap_or(if sprite.is_some() { Color::WHITE } else { Color::CLEAR }),
            place: Rect::new(corner + Vec2::from(self.offset), size),
            ramp: if let Wall::Slope { left, right } = *wall { Some((left, right)) } else { None },
            upright: self.upright,
            minimap: self.minimap,
            sprite,
            ..Look::default()
        }
    }
}

pub(super) fn check_offset(check: &mut Checker, offset: Vec2) {
    let side = limits::PICTURE_SIDE as f32;
    check.under("offset", |check| {
        check.range("x", offset.x, -side..=side);
        check.range("y", offset.y, -side..=side);
    });
}
