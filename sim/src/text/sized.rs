//! A text's fonts at its size, and which of them shows each character.

use super::{
    BitmapFont, Font, Fonts, OutlineFont, TextStyle,
    lines::Placed,
    outline::{Kerning, Metrics},
};
use crate::base::{Vec2, limits};

/// The part of a bitmap font's cell that is above the baseline.
const CELL_ASCENT: f32 = 0.875;

#[derive(Debug)]
pub(super) enum SizedFont<'a> {
    Outline { font: &'a OutlineFont, size: f32, kerning: Kerning<'a> },
    Bitmap { font: &'a BitmapFont, cell: Vec2 },
}

/// A font and then its fallbacks. All stand on one baseline, and a line has room for any of them.
#[derive(Debug)]
pub(super) struct FontList<'a> {
    first: SizedFont<'a>,
    fallbacks: Vec<SizedFont<'a>>,
    pub ascent: f32,
    pub line_height: f32,
}

/// Where the next glyph goes.
#[derive(Default)]
pub(super) struct Pen {
    pub x: f32,
    /// The glyph before and its font, to kern against.
    last: Option<(u8, Metrics)>,
}

impl<'a> SizedFont<'a> {
    fn new(font: &'a Font, scale: f32) -> Self {
        match font {
            Font::Outline(font, size) => {
                let size = (size * scale).round().clamp(1.0, limits::FONT_SIZE);
                Self::Outline { font, size, kerning: font.kerning() }
            }
            Font::Bitmap(font, own) => Self::Bitmap {
                font,
                cell: (font.cell_size() * *own * scale).round().max(Vec2::ONE),
            },
        }
    }

    /// From the top of its line to the baseline.
    pub fn ascent(&self) -> f32 {
        match self {
            Self::Outline { font, size, .. } => (font.ascent * size).ceil(),
            Self::Bitmap { cell, .. } => (cell.y * CELL_ASCENT).round(),
        }
    }

    fn descent(&self) -> f32 {
        let line_height = match self {
            Self::Outline { font, size, .. } => (font.line_height * size).ceil().max(1.0),
            Self::Bitmap { cell, .. } => cell.y,
        };
        line_height - self.ascent()
    }

    pub fn has(&self, character: char) -> bool {
        match self {
            Self::Outline { font, .. } => font.has(character),
            Self::Bitmap { font, .. } => font.find(character).is_some(),
        }
    }
}

impl<'a> FontList<'a> {
    pub fn new(fonts: &'a Fonts, style: &TextStyle) -> Self {
        let (id, sized) = (style.font.as_ref(), |font| SizedFont::new(font, style.scale));
        let (first, fallbacks) =
            (sized(fonts.get(id)), Vec::from_iter(fonts.fallbacks(id).map(sized)));
        let most =
            |of: fn(&SizedFont<'a>) -> f32| fallbacks.iter().map(of).fold(of(&first), f32::max);
        let (ascent, descent) = (most(SizedFont::ascent), most(SizedFont::descent));
        let gap = (fonts.line_gap(id) * style.scale).round();
        let (ascent, line_height) = (ascent + (gap / 2.0).floor(), ascent + descent + gap);
        Self { first, fallbacks, ascent, line_height }
    }

    /// Each font, with its place in the list.
    pub fn iter(&self) -> impl Iterator<Item = (u8, &SizedFont<'a>)> {
        (0..).zip(std::iter::once(&self.first).chain(&self.fallbacks))
    }

    pub fn get(&self, place: u8) -> &SizedFont<'a> {
        place.checked_sub(1).map_or(&self.first, |place| &self.fallbacks[usize::from(place)])
    }

    /// The place of the first font that has a character.
    pub fn find(&self, character: char) -> Option<u8> {
        self.iter().find(|(_, font)| font.has(character)).map(|(place, _)| place)
    }

    /// Puts one character at the pen, and moves that on.
    #[inline]
    pub fn place(&self, character: char, pen: &mut Pen) -> Placed {
        let is_space = character.is_whitespace();
        let may_fall_back = !self.fallbacks.is_empty() && !is_space;
        let font = may_fall_back.then(|| self.find(character)).flatten().unwrap_or(0);
        let mut placed =
            Placed { character, font, x: pen.x, has_ink: !is_space, ..Placed::default() };
        match self.get(font) {
            SizedFont::Outline { font: outline, size, kerning } => {
                let glyph = outline.metrics(character);
                if let Some((_, before)) = pen.last.replace((font, glyph)).filter(|it| it.0 == font)
                {
                    placed.x += kerning.between(before, glyph) * size;
                }
                placed.character = if is_space { character } else { glyph.character };
                (placed.advance, placed.has_ink) = (glyph.advance * size, glyph.has_ink);
            }
            SizedFont::Bitmap { cell, .. } => (placed.advance, pen.last) = (cell.x, None),
        }
        pen.x = placed.x + placed.advance;
        placed
    }
}
