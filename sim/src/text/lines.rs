//! Breaking a paragraph of placed glyphs into lines, by the Unicode rules (UAX #14).

use std::{num::NonZeroU16, ops::Range};

use unicode_linebreak::linebreaks;

const TAB_SPACES: usize = 4;
const SOFT_HYPHEN: char = '\u{ad}';

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placed {
    pub character: char,
    /// The glyph that shaping chose.
    pub index: Option<NonZeroU16>,
    /// Its font's place in the text's list.
    pub font: u8,
    /// How many pixels shaping put it above the baseline.
    pub rise: i16,
    /// The pen's place, as if the paragraph were one line.
    pub x: f32,
    pub advance: f32,
    pub has_ink: bool,
    /// Where its character is in the paragraph's text.
    pub byte: u32,
}

impl Placed {
    /// Whether it is a space that a line drops from its end.
    fn hangs(&self) -> bool {
        self.character.is_whitespace()
            && !matches!(self.character, '\u{a0}' | '\u{2007}' | '\u{202f}')
    }
}

#[derive(Debug)]
pub(super) struct Line {
    pub glyphs: Range<usize>,
    /// Follows the glyphs of a line that was broken at a soft hyphen.
    pub hyphen: Option<Placed>,
    /// The `x` of its left end.
    pub left: f32,
    pub width: f32,
    /// Whether its paragraph is read from the right.
    pub is_rtl: bool,
}

/// The parts of a text that always begin a line.
pub(super) fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    let ends_line = |it| matches!(it, '\u{b}'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    text.lines().flat_map(move |line| line.split(ends_line))
}

/// What a character is drawn as, and how many times.
pub(super) fn shown_as(character: char) -> (char, usize) {
    match character {
        '\t' => (' ', TAB_SPACES),
        // Joiners, direction marks, variation selectors and the byte order mark.
        SOFT_HYPHEN
        | '\u{200b}'..='\u{200f}'
        | '\u{61c}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}' => (character, 0),
        _ => (character, usize::from(!character.is_control())),
    }
}

/// Whether a text has letters that join, combine or run from right to left.
pub fn needs_shaping(text: &str) -> bool {
    let is_complex = |character: char| {
        matches!(u32::from(character),
            // From Hebrew to Myanmar; Khmer and Mongolian; marks that set the direction.
            0x590..=0x109f | 0x1780..=0x18af | 0x200f | 0x202b | 0x202e | 0x2067
            // Presentation forms, and the rarer scripts of these kinds.
            | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x1_0800..=0x1_1fff | 0x1_e800..=0x1_efff)
    };
    !text.is_ascii() && text.chars().any(is_complex)
}

/// A paragraph's text and its glyphs, which are those of `glyphs` from `first` on.
pub(super) struct Paragraph<'a> {
    pub text: &'a str,
    pub glyphs: &'a [Placed],
    pub first: usize,
}

impl Paragraph<'_> {
    /// Adds lines no wider than `limit`. A word that is too long for a line of its own is split.
    pub fn wrap(&self, limit: f32, hyphen: impl FnOnce() -> Placed, lines: &mut Vec<Line>) {
        let (mut start, mut end) = (self.first, self.glyphs.len());
        // Most texts fit, and never look the rules up.
        if self.width(start..end) > limit {
            let hyphen = hyphen();
            while let Some(over) = self.first_past(limit, start) {
                // Nearly always a line breaks in or just before its last word, so that is tried first.
                let space = (start..over).rfind(|&index| self.glyphs[index].hangs());
                let near = space.and_then(|space| self.last_ink(start..space)).unwrap_or(start);
                let (line, next) = [near, start]
                    .into_iter()
                    .find_map(|from| self.last_break(start, from..over, hyphen, limit))
                    .unwrap_or_else(|| self.split_word(start, over));
                lines.push(line);
                start = next;
            }
            while end > start + 1 && self.width(start..end) > limit {
                end -= 1;
            }
        }
        lines.push(self.line(start..end, None));
    }

    /// As [`Self::last_break`], inside a word. The glyphs of one syllable stay together.
    fn split_word(&self, start: usize, over: usize) -> (Line, usize) {
        let begins = |&index: &usize| self.glyphs[index].byte != self.glyphs[index - 1].byte;
        let next = (start + 1..=over).rfind(begins).unwrap_or(over);
        (self.broken(start..next, None), next)
    }

    /// The longest line from `start` that the rules let end after one of the glyphs `among`, and
    /// the glyph that then begins the next.
    fn last_break(
        &self,
        start: usize,
        among: Range<usize>,
        hyphen: Placed,
        limit: f32,
    ) -> Option<(Line, usize)> {
        let [from, to] = [among.start, among.end].map(|index| self.glyphs[index].byte as usize);
        let text = &self.text[from..];
        let line_before = |at: usize| {
            let is_before = |glyph: &Placed| (glyph.byte as usize) < from + at;
            let next = among.start + self.glyphs[among.clone()].partition_point(is_before);
            (self.broken(start..next, text[..at].ends_with(SOFT_HYPHEN).then_some(hyphen)), next)
        };
        let breaks = linebreaks(&self.text[from..self.text.ceil_char_boundary(to + 1)]);
        let breaks = breaks.map(|(at, _)| at).take_while(|at| from + at <= to);
        let has_room =
            |&at: &usize| !text[..at].ends_with(SOFT_HYPHEN) || line_before(at).0.width <= limit;
        breaks.filter(has_room).last().map(line_before)
    }

    fn last_ink(&self, mut glyphs: Range<usize>) -> Option<usize> {
        glyphs.rfind(|&index| !self.glyphs[index].hangs())
    }

    /// The first glyph that does not fit on the line that begins at `start`.
    fn first_past(&self, limit: f32, start: usize) -> Option<usize> {
        // A width is rounded up to whole pixels.
        let (left, room) = (self.glyphs.get(start)?.x, limit.floor());
        let is_past = |glyph: &Placed| glyph.x + glyph.advance - left > room && !glyph.hangs();
        (start + 1..self.glyphs.len()).find(|&index| is_past(&self.glyphs[index]))
    }

    /// The line of these glyphs, when another follows it.
    fn broken(&self, glyphs: Range<usize>, hyphen: Option<Placed>) -> Line {
        let last = self.last_ink(glyphs.clone());
        let hyphen = hyphen.zip(last).map(|(hyphen, last)| {
            let before = self.glyphs[last];
            Placed { x: before.x + before.advance, ..hyphen }
        });
        self.line(glyphs.start..last.map_or(glyphs.start, |last| last + 1), hyphen)
    }

    fn line(&self, glyphs: Range<usize>, hyphen: Option<Placed>) -> Line {
        let left = self.glyphs.get(glyphs.start).map_or(0.0, |first| first.x);
        let width = match hyphen {
            Some(hyphen) => span(&self.glyphs[glyphs.start], &hyphen),
            None => self.width(glyphs.clone()),
        };
        Line { glyphs, hyphen, left, width, is_rtl: false }
    }

    fn width(&self, glyphs: Range<usize>) -> f32 {
        let glyphs = &self.glyphs[glyphs];
        glyphs.first().zip(glyphs.last()).map_or(0.0, |(first, last)| span(first, last))
    }
}

fn span(first: &Placed, last: &Placed) -> f32 {
    (last.x + last.advance - first.x).ceil()
}
