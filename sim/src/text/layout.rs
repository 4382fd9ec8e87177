//! Placing a text's glyphs, and drawing them.

use std::ops::Range;

use super::{
    BitmapFont, FontId, Fonts,
    lines::{Line, Paragraph, Placed, paragraphs, shown_as},
    sized::{FontList, Pen, SizedFont},
};
#[cfg(feature = "shaping")]
use super::{lines::needs_shaping, shaping::Shaped};
use crate::base::{Blend, Color, Draw, Face, Glyph, Rect, Snapshot, Vec2, floor, keyword, vec2};

keyword! {
    /// How the lines of a text line up with each other.
    ///
    /// ```
    /// # use cuelight::prelude::*;
    /// let verse = TextStyle { align: Align::Center, wrap: Some(200.0), ..TextStyle::default() };
    /// ```
    pub enum Align {
        /// By their left ends; by their right ends if they are read from the right.
        Left = "left",
        /// By their middles.
        Center = "center",
        /// By their right ends.
        Right = "right",
    }
}

keyword! {
    /// Which point of a block is put at its position.
    ///
    /// ```
    /// # use cuelight::prelude::*;
    /// let place = Anchor::TopRight.place(vec2(320.0, 0.0), vec2(40.0, 10.0));
    /// assert_eq!(place.min, vec2(280.0, 0.0));
    /// ```
    pub enum Anchor {
        /// The top left corner.
        TopLeft = "top_left",
        /// The middle of the top.
        Top = "top",
        /// The top right corner.
        TopRight = "top_right",
        /// The middle of the left side.
        Left = "left",
        /// The middle.
        Center = "center",
        /// The middle of the right side.
        Right = "right",
        /// The bottom left corner.
        BottomLeft = "bottom_left",
        /// The middle of the bottom.
        Bottom = "bottom",
        /// The bottom right corner.
        BottomRight = "bottom_right",
    }
}

impl Anchor {
    /// The box of `size` that has this point at `position`, on whole pixels.
    #[inline]
    pub fn place(self, position: Vec2, size: Vec2) -> Rect {
        let fraction = vec2((self as u8 % 3).into(), (self as u8 / 3).into()) * 0.5;
        Rect::new(floor(position - size * fraction + 0.5), size)
    }
}

/// How a text looks.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// let warning = TextStyle { outline: Some(Color::BLACK), ..TextStyle::default().color(Color::YELLOW) };
/// assert!(world.measure("Look out!", &warning).x > 0.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TextStyle {
    /// The font; the default one if `None`.
    pub font: Option<FontId>,
    /// How many times the font's own size it is drawn.
    pub scale: f32,
    /// The ink's colour, or a bitmap font's tint.
    pub color: Color,
    /// The colour of a border of one pixel around the ink.
    pub outline: Option<Color>,
    /// Which point of the block is at its position.
    pub anchor: Anchor,
    /// How its lines line up.
    pub align: Align,
    /// The width in pixels at which words wrap.
    pub wrap: Option<f32>,
}

impl Default for TextStyle {
    fn default() -> Self {
        let (font, outline, anchor, align, wrap) = Default::default();
        Self { font, scale: 1.0, color: Color::WHITE, outline, anchor, align, wrap }
    }
}

impl TextStyle {
    /// White text in the font with this id.
    pub fn font(id: &str) -> Self {
        Self { font: Some(id.into()), ..Self::default() }
    }

    /// The same style in another colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// A text with each glyph in its place, ready to be measured or drawn.
#[derive(Debug)]
pub struct Layout<'a> {
    style: &'a TextStyle,
    fonts: FontList<'a>,
    glyphs: Vec<Placed>,
    lines: Vec<Line>,
}

impl<'a> Layout<'a> {
    /// Lays a text out.
    pub fn new(fonts: &'a Fonts, text: &str, style: &'a TextStyle) -> Self {
        let (fonts, glyphs) = (FontList::new(fonts, style), Vec::with_capacity(text.len()));
        let mut layout = Self { style, fonts, glyphs, lines: Vec::new() };
        paragraphs(text).for_each(|paragraph| layout.add(paragraph));
        layout
    }

    /// The width and height of the block of lines.
    pub fn size(&self) -> Vec2 {
        let width = self.lines.iter().fold(0.0, |widest, line| line.width.max(widest));
        vec2(width, self.lines.len() as f32 * self.line_height())
    }

    /// How many lines there are.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> f32 {
        self.fonts.line_height
    }

    /// Drops all lines but these.
    pub fn keep_lines(&mut self, lines: Range<usize>) {
        self.lines.truncate(lines.end);
        self.lines.drain(..lines.start.min(self.lines.len()));
    }

    /// Draws it with its anchor at a point of the view, and gives the box that it takes.
    pub fn draw(&self, position: Vec2, out: &mut Snapshot) -> Rect {
        let block = self.style.anchor.place(position, self.size());
        // Every outline goes under every glyph, or it would cut into the glyph before.
        if let Some(outline) = self.style.outline {
            self.draw_pass(block, outline, true, out);
        }
        self.draw_pass(block, self.style.color, false, out);
        block
    }

    fn add(&mut self, paragraph: &str) {
        let first = self.glyphs.len();
        #[cfg(feature = "shaping")]
        if needs_shaping(paragraph) {
            let shaped = Shaped::new(&self.fonts, paragraph, &mut self.glyphs);
            let earlier = self.lines.len();
            self.wrap(paragraph, first);
            self.lines[earlier..].iter_mut().for_each(|line| shaped.order(line, &mut self.glyphs));
            return;
        }
        let mut pen = Pen::default();
        for (byte, character) in paragraph.char_indices() {
            let (character, count) = shown_as(character);
            for _ in 0..count {
                let glyph = self.fonts.place(character, &mut pen);
                self.glyphs.push(Placed { byte: byte as u32, ..glyph });
            }
        }
        self.wrap(paragraph, first);
    }

    /// Adds the lines of the paragraph whose glyphs begin at `first`.
    fn wrap(&mut self, text: &str, first: usize) {
        let hyphen = || self.fonts.place('-', &mut Pen::default());
        let limit = self.style.wrap.unwrap_or(f32::INFINITY);
        Paragraph { text, glyphs: &self.glyphs, first }.wrap(limit, hyphen, &mut self.lines);
    }

    fn draw_pass(&self, block: Rect, color: Color, spread: bool, out: &mut Snapshot) {
        // Ink can reach well outside its cell, as in a swash or a stack of accents.
        let seen = out.view().grown(Vec2::splat(self.line_height() * 2.0));
        if color.alpha() == 0 || !block.grown(Vec2::ONE).overlaps(&seen) {
            return;
        }
        for (place, sized) in self.fonts.iter() {
            let pens = self.pens(block).filter(|(it, pen)| it.font == place && seen.contains(*pen));
            match sized {
                SizedFont::Outline { font, size, .. } => {
                    let face = Face { typeface: font.typeface.clone(), size: *size as u16 };
                    let face = out.face_index(&face);
                    out.draws.extend(pens.take(out.room()).map(|(glyph, pen)| {
                        let (character, index) = (glyph.character, glyph.index);
                        let pen = [pen.x as i32, pen.y as i32 - i32::from(glyph.rise)];
                        Draw::Glyph(Glyph {
                            face,
                            character,
                            index,
                            pen,
                            color,
                            spread,
                            blend: Blend::Normal,
                        })
                    }));
                }
                SizedFont::Bitmap { font, cell } => pens.for_each(|(glyph, pen)| {
                    let place = Rect::new(pen - Vec2::Y * sized.ascent(), *cell);
                    draw_cell(font, font.cell(glyph.character), place, color, spread, out);
                }),
            }
        }
    }

    /// Each glyph that has ink, with its place on the baseline.
    fn pens(&self, block: Rect) -> impl Iterator<Item = (&Placed, Vec2)> {
        self.lines.iter().enumerate().flat_map(move |(row, line)| {
            let align = match self.style.align {
                Align::Left if line.is_rtl => Align::Right,
                align => align,
            };
            let indent = (block.size().x - line.width) * f32::from(align as u8) * 0.5;
            let baseline = row as f32 * self.line_height() + self.fonts.ascent;
            let start = block.min + vec2(indent.floor(), baseline);
            let glyphs = self.glyphs[line.glyphs.clone()].iter().chain(&line.hyphen);
            let inked = glyphs.filter(|glyph| glyph.has_ink);
            inked.map(move |glyph| (glyph, start + Vec2::X * (glyph.x - line.left).round()))
        })
    }
}

fn draw_cell(
    font: &BitmapFont,
    cell: u32,
    place: Rect,
    color: Color,
    spread: bool,
    out: &mut Snapshot,
) {
    if !spread {
        out.quad(place.corners(), Some(&font.frame(cell)), color);
    } else if place.size() == font.cell_size() {
        out.quad(place.grown(Vec2::ONE).corners(), Some(&font.spread_frame(cell)), color);
    } else {
        // The border stays one pixel at any scale, which a scaled spread glyph would not.
        let ink = font.ink_frame(cell);
        for (x, y) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let shift = vec2(x as f32, y as f32);
            out.quad(place.corners().map(|corner| corner + shift), Some(&ink), color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of a text that is wrapped at so many characters, joined by bars.
    fn wrapped(text: &str, columns: u8) -> String {
        let style = TextStyle { wrap: Some(f32::from(columns) * 8.0), ..TextStyle::font("pixel") };
        let fonts = Fonts::default();
        let layout = Layout::new(&fonts, text, &style);
        assert!(layout.size().x <= f32::from(columns) * 8.0);
        let words = |line: &Line| -> String {
            let glyphs = layout.glyphs[line.glyphs.clone()].iter().chain(&line.hyphen);
            glyphs.map(|glyph| glyph.character).collect()
        };
        Vec::from_iter(layout.lines.iter().map(words)).join("|")
    }

    #[test]
    fn lines_break_after_spaces_hyphens_and_dashes() {
        assert_eq!(wrapped("one  two\tthree", 5), "one|two|three");
        assert_eq!(wrapped("well-known", 7), "well-|known");
        assert_eq!(wrapped("so–called", 7), "so–|called");
        assert_eq!(wrapped("long\u{200b}word", 6), "long|word");
        assert_eq!(wrapped("ab\u{3000}cd", 2), "ab|cd");
    }

    #[test]
    fn what_belongs_together_stays_together() {
        assert_eq!(wrapped("a 10\u{a0}kg", 5), "a|10\u{a0}kg");
        assert_eq!(wrapped("at -15", 5), "at|-15");
        assert_eq!(wrapped("Oh non !", 6), "Oh|non !");
        assert_eq!(wrapped("a b-\u{2060}cd", 5), "a|b-cd");
    }

    #[test]
    fn chinese_and_japanese_break_between_characters_but_not_before_a_closing_sign() {
        assert_eq!(wrapped("a 你好世界", 4), "a 你好|世界");
        assert_eq!(wrapped("これは本。です", 4), "これは|本。です");
        assert_eq!(wrapped("彼は「はい」", 3), "彼は|「は|い」");
    }

    #[test]
    fn a_soft_hyphen_shows_only_at_a_break_that_has_room_for_it() {
        let word = "hy\u{ad}phen\u{ad}ate";
        let lines = [9, 7, 6].map(|columns| wrapped(word, columns));
        assert_eq!(lines, ["hyphenate", "hyphen-|ate", "hy-|phen-|ate"]);
    }

    #[test]
    fn every_kind_of_line_end_ends_a_line() {
        assert_eq!(wrapped("a\r\nb\rc\u{2028}d\u{2029}e\u{85}f\n\ng\n", 9), "a|b|c|d|e|f||g");
    }
}
