//! Each glyph, rasterised once.

use std::{collections::BTreeSet, num::NonZeroU16, rc::Rc};

use cuelight_sim::internal::base::{Draw, Face, Glyph, Picture, Snapshot, Vec2, vec2};
use rustc_hash::FxHashMap;

use super::{Ink, inker::Inker};

/// All glyphs are forgotten once they take this many bytes.
const MOST_BYTES: usize = 32 << 20;
/// About how many pixels of glyphs are asked for at once.
const PIXELS_PER_REQUEST: usize = 1 << 20;

/// A glyph as a white picture.
pub struct Stamp {
    /// From the pen to the picture's top left.
    pub offset: Vec2,
    pub picture: Picture,
}

/// The glyphs that have been drawn so far.
#[derive(Default)]
pub struct Glyphs {
    known: FxHashMap<Key, Known>,
    bytes: usize,
    inker: Inker,
}

struct Known {
    ink: Ink,
    /// Plain and spread, each made when it is first drawn.
    stamps: [Option<Rc<Stamp>>; 2],
}

type Key = (u64, u16, char, Option<NonZeroU16>);

fn key(face: &Face, glyph: &Glyph) -> Key {
    (face.typeface.key(), face.size, glyph.character, glyph.index)
}

impl Glyphs {
    /// The stamp of `glyph`, which is the snapshot's draw at `index`. `frontend` rasterises the
    /// small characters that are new; those that it gives no ink for are rasterised here.
    #[inline]
    pub fn stamp<E>(
        &mut self,
        mut frontend: impl FnMut(&Face, &[char]) -> Result<Vec<Ink>, E>,
        snapshot: &Snapshot,
        index: usize,
        glyph: &Glyph,
    ) -> Result<Rc<Stamp>, E> {
        let face = &snapshot.faces[glyph.face as usize];
        loop {
            if let Some(Known { ink, stamps }) = self.known.get_mut(&key(face, glyph)) {
                let stamp = stamps[usize::from(glyph.spread)].get_or_insert_with(|| {
                    if glyph.spread { stamp_of(&ink.spread()) } else { stamp_of(ink) }
                });
                return Ok(stamp.clone());
            }
            if self.bytes > MOST_BYTES {
                (self.known, self.bytes) = Default::default();
            }
            if glyph.index.is_some() {
                // The frontends' text libraries know glyphs only by their characters.
                let ink = self.inker.ink(face, glyph.character, glyph.index);
                self.keep(key(face, glyph), &ink);
            } else {
                self.learn(&mut frontend, face, glyph.face, &snapshot.draws[index..])?;
            }
        }
    }

    /// Rasterises the first glyph of `draws`, and with it others of its face that will be needed,
    /// since each request has a cost of its own.
    #[cold]
    fn learn<E>(
        &mut self,
        frontend: impl FnOnce(&Face, &[char]) -> Result<Vec<Ink>, E>,
        face: &Face,
        face_index: u32,
        draws: &[Draw],
    ) -> Result<(), E> {
        let most = PIXELS_PER_REQUEST / (usize::from(face.size) + 4).pow(2);
        let mut missing = BTreeSet::new();
        for draw in draws {
            if let Draw::Glyph(glyph) = draw
                && glyph.face == face_index
                && glyph.index.is_none()
                && !self.known.contains_key(&key(face, glyph))
                && missing.insert(glyph.character)
                && missing.len() >= most
            {
                break;
            }
        }
        let characters = Vec::from_iter(missing);
        let inks = if Inker::is_large(face) { Vec::new() } else { frontend(face, &characters)? };
        let mut inks = inks.into_iter();
        for character in characters {
            let ink = inks.next().unwrap_or_else(|| self.inker.ink(face, character, None));
            self.keep((face.typeface.key(), face.size, character, None), &ink);
        }
        Ok(())
    }

    fn keep(&mut self, key: Key, ink: &Ink) {
        let ink = ink.trimmed();
        // A byte a pixel for the ink, and four for each stamp.
        self.bytes += ink.coverage.len() * 9 + size_of::<Known>() + 2 * size_of::<Stamp>();
        self.known.insert(key, Known { ink, stamps: [None, None] });
    }
}

fn stamp_of(ink: &Ink) -> Rc<Stamp> {
    let offset = vec2(ink.offset[0] as f32, ink.offset[1] as f32);
    Rc::new(Stamp { offset, picture: ink.to_picture() })
}
