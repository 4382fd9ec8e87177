//! A level's fonts, by id.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Deserializer, Serialize};

use super::{BitmapFont, OutlineFont, TextStyle, lines::shown_as, sized::FontList};
use crate::{
    base::{Checker, Name, Optional, Picture, keyword, limits, list, unknown},
    vars::Value,
};

/// A font's id: a number or a name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FontId(pub Name);

impl From<&str> for FontId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl<'de> Deserialize<'de> for FontId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(|id| Self(id.to_string().into()))
    }
}

keyword! {
    /// A font that needs no file.
    pub enum BuiltInFont {
        /// DejaVu Sans.
        Sans = "sans",
        /// DejaVu Sans Bold.
        SansBold = "sans_bold",
        /// An 8×8 bitmap font.
        Pixel = "pixel",
        /// The same, with thicker strokes.
        PixelBold = "pixel_bold",
    }
}

/// An entry of a level's `fonts`: one of `path`, `sheet` and `built_in`, and its sizes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FontSpec {
    /// What texts call it. The font with the id `default` is for texts that name none.
    pub id: FontId,
    /// A TTF or OTF file.
    pub path: Option<String>,
    /// A picture with a grid of glyphs.
    pub sheet: Option<String>,
    /// One of the built-in fonts.
    pub built_in: Option<BuiltInFont>,
    /// The height of a TTF or OTF font's em square, in pixels.
    pub size: Option<f32>,
    /// How many times its own size a bitmap font is drawn.
    pub scale: Option<f32>,
    /// The width of a sheet's cells.
    pub glyph_width: Option<u32>,
    /// The height of a sheet's cells.
    pub glyph_height: Option<u32>,
    /// The cells in a row of the sheet; by default as many as fit.
    pub columns: Option<u32>,
    /// The character code of the sheet's first cell; by default 32, the space.
    pub first: Option<u32>,
    /// Pixels of room between its lines, half above each and half below.
    pub line_gap: Option<f32>,
    /// The ids of the fonts that show what this one lacks, in the order tried.
    #[serde(default, deserialize_with = "list")]
    pub fallback: Vec<FontId>,
}

/// A loaded font at a size.
#[derive(Clone, Debug)]
pub enum Font {
    /// A TTF or OTF font, and its size in pixels.
    Outline(Arc<OutlineFont>, f32),
    /// A bitmap font, and its scale.
    Bitmap(Arc<BitmapFont>, f32),
}

/// The fonts that texts can name: the level's own, then the built-in ones.
#[derive(Debug, Default)]
pub struct Fonts {
    own: BTreeMap<Name, Font>,
    fallbacks: BTreeMap<Name, Vec<FontId>>,
    line_gaps: BTreeMap<Name, f32>,
    built_in: [OnceLock<Font>; 4],
}

const MOST_FALLBACKS: usize = 32;
const DEFAULT_SIZE: f32 = 14.0;
const BUILT_IN: [(&str, BuiltInFont); 5] = [
    ("default", BuiltInFont::Sans),
    ("sans", BuiltInFont::Sans),
    ("sans_bold", BuiltInFont::SansBold),
    ("pixel", BuiltInFont::Pixel),
    ("pixel_bold", BuiltInFont::PixelBold),
];

impl Fonts {
    /// The font with an id; the default one without an id, or for an id that is not known.
    pub fn get(&self, id: Option<&FontId>) -> &Font {
        let found = id.and_then(|id| self.find(&id.0)).or_else(|| self.find("default"));
        found.expect("`default` is built in")
    }

    /// The fonts that show what the one with an id lacks.
    pub(super) fn fallbacks(&self, id: Option<&FontId>) -> impl Iterator<Item = &Font> {
        let ids = self.fallbacks.get(id.map_or("default", |id| &id.0));
        ids.into_iter().flatten().filter_map(|id| self.find(&id.0))
    }

    pub(super) fn line_gap(&self, id: Option<&FontId>) -> f32 {
        self.line_gaps.get(id.map_or("default", |id| &id.0)).copied().unwrap_or(0.0)
    }

    /// A test of whether the font with an id, or a fallback of it, shows a character as itself.
    pub fn coverage(&self, id: Option<&FontId>) -> impl Fn(char) -> bool + use<'_> {
        let fonts = FontList::new(self, &TextStyle { font: id.cloned(), ..TextStyle::default() });
        move |it| it.is_whitespace() || shown_as(it).1 == 0 || fonts.find(it).is_some()
    }

    /// The same for the default font and the level's own together.
    pub fn coverage_of_any(&self) -> impl Fn(char) -> bool {
        let own = self.own.keys().map(|id| self.coverage(Some(&FontId(id.clone()))));
        let all = Vec::from_iter(own.chain([self.coverage(None)]));
        move |character| all.iter().any(|covers| covers(character))
    }

    /// Refuses an id that no font has.
    pub fn check(&self, id: Option<&FontId>) -> Result<(), String> {
        let ids = || self.own.keys().map(Name::as_str).chain(BUILT_IN.map(|(id, _)| id));
        match id {
            Some(FontId(id)) if !self.own.contains_key(id) && !ids().any(|known| known == id) => {
                Err(unknown("font", id, ids()))
            }
            _ => Ok(()),
        }
    }

    /// Loads a font under its id, unless that is taken.
    pub(crate) fn add(
        &mut self,
        spec: &FontSpec,
        check: &mut Checker,
        outline: impl FnOnce(&str) -> Result<Arc<OutlineFont>, String>,
        picture: impl FnOnce(&str) -> Result<Arc<Picture>, String>,
    ) {
        let font = match (&spec.path, &spec.sheet, spec.built_in) {
            (Some(path), None, None) => {
                check.ok("path", outline(path)).map(|font| Font::Outline(font, DEFAULT_SIZE))
            }
            (None, Some(path), None) => {
                check.ok("sheet", picture(path)).and_then(|sheet| spec.cut(sheet, check))
            }
            (None, None, Some(which)) => Some(self.built_in(which).clone()),
            _ => {
                check.fault_here("a font takes one of `path`, `sheet` and `built_in`");
                None
            }
        };
        // A font that failed still claims its id, so that its users are not reported as well.
        let font = font.map_or_else(|| self.get(None).clone(), |font| spec.sized(font, check));
        self.own.entry(spec.id.0.clone()).or_insert(font);
        let line_gap = spec.line_gap.unwrap_or(0.0);
        if check.range("line_gap", line_gap, 0.0..=limits::FONT_SIZE) {
            self.line_gaps.entry(spec.id.0.clone()).or_insert(line_gap);
        }
        if check.range("fallback", spec.fallback.len(), 0..=MOST_FALLBACKS) {
            self.fallbacks.entry(spec.id.0.clone()).or_insert_with(|| spec.fallback.clone());
        }
    }

    /// Notes each fallback that is no font's id, once all fonts are loaded.
    pub(crate) fn check_fallbacks(&self, spec: &FontSpec, check: &mut Checker) {
        check.each("fallback", &spec.fallback, |check, id| {
            self.check(Some(id)).unwrap_or_else(|cause| check.fault_here(cause))
        });
    }

    fn find(&self, id: &str) -> Option<&Font> {
        let built_in = || BUILT_IN.iter().find(|(name, _)| *name == id);
        self.own.get(id).or_else(|| built_in().map(|(_, which)| self.built_in(*which)))
    }

    fn built_in(&self, which: BuiltInFont) -> &Font {
        let outline = |bytes: &'static [u8]| {
            let font = OutlineFont::new(bytes.into()).expect("the built-in fonts are valid");
            Font::Outline(Arc::new(font), DEFAULT_SIZE)
        };
        self.built_in[which as usize].get_or_init(|| match which {
            BuiltInFont::Sans if Optional::Sans.is_kept() => outline(dejavu::sans::regular()),
            BuiltInFont::SansBold if Optional::SansBold.is_kept() => outline(dejavu::sans::bold()),
            BuiltInFont::Sans => self.built_in(BuiltInFont::Pixel).clone(),
            BuiltInFont::SansBold => self.built_in(BuiltInFont::Sans).clone(),
            BuiltInFont::Pixel => Font::Bitmap(Arc::new(BitmapFont::built_in(false)), 1.0),
            BuiltInFont::PixelBold => Font::Bitmap(Arc::new(BitmapFont::built_in(true)), 1.0),
        })
    }
}

impl FontSpec {
    fn cut(&self, sheet: Arc<Picture>, check: &mut Checker) -> Option<Font> {
        let Some((width, height)) = self.glyph_width.zip(self.glyph_height) else {
            check.fault("sheet", "a `sheet` needs `glyph_width` and `glyph_height`");
            return None;
        };
        let side = 1..=limits::FONT_SIZE as u32;
        let sound = check.range("glyph_width", width, side.clone())
            & check.range("glyph_height", height, side)
            & check.range("columns", self.columns.unwrap_or(1), 1..=limits::PICTURE_SIDE);
        let cut =
            || BitmapFont::new(sheet, (width, height), self.columns, self.first.unwrap_or(32));
        let font = check.ok("sheet", sound.then(cut)?)?;
        Some(Font::Bitmap(Arc::new(font), 1.0))
    }

    fn sized(&self, font: Font, check: &mut Checker) -> Font {
        let (size, scale) = (self.size.unwrap_or(DEFAULT_SIZE), self.scale.unwrap_or(1.0));
        check.range("size", size, 1.0..=limits::FONT_SIZE);
        check.range("scale", scale, limits::TEXT_SCALE);
        let grid = [self.glyph_width, self.glyph_height, self.columns, self.first];
        if self.sheet.is_none() && grid.iter().any(Option::is_some) {
            check.fault_here("`glyph_width`, `glyph_height`, `columns` and `first` need a `sheet`");
        }
        match font {
            Font::Outline(font, _) => Font::Outline(font, size * scale),
            Font::Bitmap(font, _) => {
                if self.size.is_some() {
                    check.fault("size", "a bitmap font takes `scale`, not `size`");
                }
                Font::Bitmap(font, scale)
            }
        }
    }
}
