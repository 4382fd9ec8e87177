//! Text whose letters join, combine or run from right to left: the Unicode bidirectional algorithm
//! (UAX #9) orders it, and a font's OpenType tables choose and place its glyphs.

use std::{num::NonZeroU16, ops::Range, sync::Arc};

use harfrust::{Buffer, BufferFlags, Direction, Script, ShapeOptions, ShaperFont, unicode::script};
use unicode_bidi::{BidiInfo, Level, ParagraphBidiInfo};

use super::{
    OutlineFont,
    lines::{Line, Placed, shown_as},
    sized::{FontList, Pen, SizedFont},
};
use crate::base::Typeface;

/// The signs that face the other way in text that runs from right to left, in pairs.
const MIRRORED: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];

/// A font as the shaper reads it.
pub(super) struct Shaper(Option<harfrust::Font>);

impl Shaper {
    pub fn new(typeface: Arc<Typeface>) -> Self {
        struct Bytes(Arc<Typeface>);
        impl AsRef<[u8]> for Bytes {
            fn as_ref(&self) -> &[u8] {
                self.0.bytes()
            }
        }
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(Bytes(typeface));
        Self(harfrust::Font::new(bytes, 0))
    }
}

impl std::fmt::Debug for Shaper {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Shaper")
    }
}

/// A part of a paragraph with one direction, one script and one font.
struct Run {
    bytes: Range<usize>,
    level: Level,
    /// `None` while it has only spaces, digits and signs.
    script: Option<Script>,
    /// `None` for control characters, and those that no font has.
    font: Option<u8>,
}

/// What a paragraph's glyphs need to be put in order, once it is broken into lines.
pub(super) struct Shaped {
    /// Where its glyphs begin among the text's.
    first: usize,
    is_rtl: bool,
    /// Each glyph's level, and how far right of the pen it is drawn.
    details: Vec<(Level, f32)>,
}

impl Shaped {
    /// Adds a paragraph's glyphs in the order that they are read, as if all ran from left to right.
    pub fn new(fonts: &FontList, text: &str, glyphs: &mut Vec<Placed>) -> Self {
        let bidi = ParagraphBidiInfo::new(text, None);
        let (first, mut placed) = (glyphs.len(), Vec::new());
        let mut shaped = Self { first, is_rtl: bidi.paragraph_level.is_rtl(), details: Vec::new() };
        let mut pen = 0.0;
        for run in runs(fonts, text, &bidi.levels) {
            let is_shaped = match run.font.map(|font| fonts.get(font)) {
                Some(SizedFont::Outline { font, size, .. }) => {
                    run.shape(font, *size, text, &mut placed)
                }
                _ => false,
            };
            if !is_shaped {
                run.spell(fonts, text, &mut placed);
            }
            for glyph in placed.drain(..) {
                shaped.details.push((run.level, glyph.x));
                glyphs.push(Placed { x: pen, ..glyph });
                pen += glyph.advance;
            }
        }
        shaped
    }

    /// Moves the glyphs of one of its lines to where they are seen.
    pub fn order(&self, line: &mut Line, glyphs: &mut [Placed]) {
        let details = &self.details[line.glyphs.start - self.first..line.glyphs.end - self.first];
        let mut levels = Vec::from_iter(details.iter().map(|(level, _)| *level));
        levels.extend(line.hyphen.and(levels.last().copied()));
        let (glyphs, mut pen) = (&mut glyphs[line.glyphs.clone()], 0.0);
        for index in BidiInfo::reorder_visual(&levels) {
            if let Some(glyph) = glyphs.get_mut(index).or(line.hyphen.as_mut()) {
                glyph.x = pen + details.get(index).map_or(0.0, |(_, shift)| *shift);
                pen += glyph.advance;
            }
        }
        (line.left, line.is_rtl) = (0.0, self.is_rtl);
    }
}

fn runs(fonts: &FontList, text: &str, levels: &[Level]) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for (byte, character) in text.char_indices() {
        let (own, end) = (script(character.into()), byte + character.len_utf8());
        let script = Some(own).filter(|it| ![Script::COMMON, Script::INHERITED].contains(it));
        // Marks, joiners and spaces stay in the font of the letter before them.
        let stays = |font: &u8| match shown_as(character) {
            (_, 0) => true,
            _ => (own == Script::INHERITED || character == ' ') && fonts.get(*font).has(character),
        };
        let kept = runs.last().and_then(|run| run.font).filter(stays);
        let font = kept.or_else(|| fonts.find(character)).filter(|_| !character.is_control());
        let fits = |run: &&mut Run| {
            let is_other_script = run.script.zip(script).is_some_and(|(one, other)| one != other);
            run.font == font && run.level == levels[byte] && !is_other_script
        };
        match runs.last_mut().filter(fits) {
            Some(run) => (run.bytes.end, run.script) = (end, run.script.or(script)),
            None => runs.push(Run { bytes: byte..end, level: levels[byte], script, font }),
        }
    }
    runs
}

/// Both ways of placing a run give each glyph's offset from the pen as its `x`.
impl Run {
    /// Adds the glyphs that the font's tables give, and tells whether it could.
    fn shape(&self, font: &OutlineFont, size: f32, paragraph: &str, out: &mut Vec<Placed>) -> bool {
        let Shaper(Some(shaper)) = font.shaper() else { return false };
        let (text, mut buffer) = (&paragraph[self.bytes.clone()], Buffer::new());
        buffer.push_str(text);
        buffer.set_script(self.script);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        let is_rtl = self.level.is_rtl();
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        if harfrust::shape(&ShaperFont::new(shaper), &mut buffer, ShapeOptions::new()).is_err() {
            return false;
        }
        if is_rtl {
            buffer.reverse();
        }
        let pixels = |units: i32| units as f32 / font.em * size;
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let character = text[glyph.cluster as usize..].chars().next().unwrap_or(' ');
            let index = NonZeroU16::new(glyph.glyph_id as u16);
            out.push(Placed {
                character,
                index,
                font: self.font.unwrap_or(0),
                x: pixels(place.x_offset),
                rise: pixels(place.y_offset).round() as i16,
                advance: pixels(place.x_advance),
                // A mark may stand on a space, and then shares its character.
                has_ink: index.is_some() && (!character.is_whitespace() || place.x_advance == 0),
                byte: self.bytes.start as u32 + glyph.cluster,
            });
        }
        true
    }

    /// Adds a glyph for each character, which is all that a bitmap font can do.
    fn spell(&self, fonts: &FontList, paragraph: &str, out: &mut Vec<Placed>) {
        for (byte, character) in paragraph[self.bytes.clone()].char_indices() {
            let mirrored = MIRRORED.iter().position(|it| *it == character && self.level.is_rtl());
            let (character, count) = shown_as(mirrored.map_or(character, |it| MIRRORED[it ^ 1]));
            let byte = (self.bytes.start + byte) as u32;
            let glyph = Placed { byte, ..fonts.place(character, &mut Pen::default()) };
            out.extend(std::iter::repeat_n(glyph, count));
        }
    }
}
