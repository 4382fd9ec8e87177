//! The metrics of a TTF or OTF font.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

use ttf_parser::{FaceParsingError, GlyphId, kern};

#[cfg(feature = "shaping")]
use super::shaping::Shaper;
use crate::base::{Optional, Typeface};

const PAGE: usize = 64;
const PAGES: usize = 0x1_0000 / PAGE;

/// A TTF or OTF file, measured in ems so that it serves any size.
#[derive(Debug)]
pub struct OutlineFont {
    pub(super) typeface: Arc<Typeface>,
    pub(super) ascent: f32,
    pub(super) line_height: f32,
    pub(super) em: f32,
    /// Finding a glyph's ink means walking its outline, so it is done once for each page of codes.
    pages: Box<[OnceLock<Box<[Metrics; PAGE]>>]>,
    #[cfg(feature = "shaping")]
    shaper: OnceLock<Shaper>,
}

/// A font's `kern` table.
#[derive(Debug)]
pub(super) struct Kerning<'a> {
    pairs: Option<kern::Subtable<'a>>,
    em: f32,
}

impl Kerning<'_> {
    /// The adjustment between two glyphs, in ems.
    pub fn between(&self, left: Metrics, right: Metrics) -> f32 {
        let units = self.pairs.as_ref().and_then(|pairs| pairs.glyphs_kerning(left.id, right.id));
        f32::from(units.unwrap_or(0)) / self.em
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Metrics {
    /// The character to rasterise: the one asked for, or the fallback.
    pub character: char,
    pub advance: f32,
    pub has_ink: bool,
    id: GlyphId,
}

fn parse(bytes: &[u8]) -> Result<ttf_parser::Face<'_>, FaceParsingError> {
    match Optional::outlines_are_kept() {
        true => ttf_parser::Face::parse(bytes, 0),
        false => Err(FaceParsingError::UnknownMagic),
    }
}

impl OutlineFont {
    /// Reads the font in these bytes.
    pub fn new(bytes: Cow<'static, [u8]>) -> Result<Self, String> {
        let face = parse(&bytes).map_err(|cause| format!("is not a TTF or OTF font: {cause}"))?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() {
            return Err("is a font with no glyph outlines".into());
        }
        let em = f32::from(face.units_per_em());
        let ascent = f32::from(face.ascender()) / em;
        let line_height = ascent + (f32::from(face.line_gap()) - f32::from(face.descender())) / em;
        let pages = (0..PAGES).map(|_| OnceLock::new()).collect();
        Ok(Self {
            typeface: Arc::new(Typeface::new(bytes)),
            ascent,
            line_height,
            em,
            pages,
            #[cfg(feature = "shaping")]
            shaper: OnceLock::new(),
        })
    }

    #[cfg(feature = "shaping")]
    pub(super) fn shaper(&self) -> &Shaper {
        self.shaper.get_or_init(|| Shaper::new(self.typeface.clone()))
    }

    pub(super) fn has(&self, character: char) -> bool {
        let glyph = self.metrics(character);
        glyph.character == character && glyph.id.0 != 0
    }

    pub(super) fn metrics(&self, character: char) -> Metrics {
        let code = character as usize;
        let Some(page) = self.pages.get(code / PAGE) else {
            return self.measure(&self.face(), character);
        };
        let fill = || {
            let face = self.face();
            Box::new(std::array::from_fn(|place| {
                let neighbour = char::from_u32((code - code % PAGE + place) as u32);
                self.measure(&face, neighbour.unwrap_or(char::REPLACEMENT_CHARACTER))
            }))
        };
        page.get_or_init(fill)[code % PAGE]
    }

    pub(super) fn kerning(&self) -> Kerning<'_> {
        let face = ttf_parser::RawFace::parse(self.typeface.bytes(), 0).ok();
        let pairs = face
            .and_then(|face| face.table(ttf_parser::Tag::from_bytes(b"kern")))
            .and_then(kern::Table::parse)
            .and_then(|table| table.subtables.into_iter().find(|pairs| pairs.horizontal));
        Kerning { pairs, em: self.em }
    }

    fn face(&self) -> ttf_parser::Face<'_> {
        parse(self.typeface.bytes()).expect("`new` parsed these bytes")
    }

    fn measure(&self, face: &ttf_parser::Face, wanted: char) -> Metrics {
        let find =
            |character| face.glyph_index(character).filter(|id| id.0 != 0).zip(Some(character));
        let stand_in = if wanted.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
        let (id, character) =
            find(wanted).or_else(|| find(stand_in)).unwrap_or((GlyphId(0), stand_in));
        let advance = f32::from(face.glyph_hor_advance(id).unwrap_or(0)) / self.em;
        let has_ink = !wanted.is_whitespace() && face.glyph_bounding_box(id).is_some();
        Metrics { character, advance, has_ink, id }
    }
}
