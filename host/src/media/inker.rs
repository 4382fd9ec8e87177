//! Rasterising glyphs with no frontend.

use std::num::NonZeroU16;

use cuelight_sim::internal::base::Face;
use fontdue::{Font, FontSettings};
use rustc_hash::FxHashMap;

use super::Ink;

/// Rasterises single glyphs, keeping each font that it has read.
#[derive(Default)]
pub(super) struct Inker {
    fonts: FxHashMap<(u64, bool), Option<Font>>,
}

impl Inker {
    /// Whether a face is so large that text libraries, which each cut curves into straight pieces
    /// in their own way, would visibly disagree on it.
    pub fn is_large(face: &Face) -> bool {
        face.size > 30
    }

    /// The ink of the glyph with an index, or else of a character.
    pub fn ink(&mut self, face: &Face, character: char, index: Option<NonZeroU16>) -> Ink {
        // The size that curves are cut finely enough for.
        let scale = if Self::is_large(face) { 300.0 } else { FontSettings::default().scale };
        let parse = || {
            Font::from_bytes(face.typeface.bytes(), FontSettings { scale, ..Default::default() })
                .ok()
        };
        let font =
            self.fonts.entry((face.typeface.key(), Self::is_large(face))).or_insert_with(parse);
        font.as_ref().map_or_else(Ink::default, |font| {
            // A damaged font's tables may name a glyph that it does not have.
            let index = index.map(u16::from).filter(|index| *index < font.glyph_count());
            let index = index.unwrap_or_else(|| font.lookup_glyph_index(character));
            let (metrics, coverage) = font.rasterize_indexed(index, face.size.into());
            let (width, height) = (metrics.width as u32, metrics.height as u32);
            Ink { offset: [metrics.xmin, -metrics.ymin - height as i32], width, height, coverage }
        })
    }
}
