//! Rasterising glyphs with no frontend.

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

    pub fn ink(&mut self, face: &Face, character: char) -> Ink {
        // The size that curves are cut finely enough for.
        let scale = if Self::is_large(face) { 300.0 } else { FontSettings::default().scale };
        let parse = || {
            Font::from_bytes(face.typeface.bytes(), FontSettings { scale, ..Default::default() })
                .ok()
        };
        let font =
            self.fonts.entry((face.typeface.key(), Self::is_large(face))).or_insert_with(parse);
        font.as_ref().map_or_else(Ink::default, |font| {
            let (metrics, coverage) = font.rasterize(character, face.size.into());
            let (width, height) = (metrics.width as u32, metrics.height as u32);
            Ink { offset: [metrics.xmin, -metrics.ymin - height as i32], width, height, coverage }
        })
    }
}
