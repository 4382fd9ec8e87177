//! Breaking text into lines and placing its glyphs.

use std::ops::Range;

use super::{BitmapFont, Font, FontId, Fonts};
use crate::base::{Color, Draw, Face, Glyph, Rect, Snapshot, Vec2, keyword, limits, vec2};

const TAB_SPACES: usize = 4;

keyword! {
    /// How the lines of a text line up with each other.
    pub enum Align {
        /// By their left ends.
        Left = "left",
        /// By their middles.
        Center = "center",
        /// By their right ends.
        Right = "right",
    }
}

keyword! {
    /// Which point of a block is put at its position.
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
    pub fn place(self, position: Vec2, size: Vec2) -> Rect {
        let fraction = vec2((self as u8 % 3).into(), (self as u8 / 3).into()) * 0.5;
        Rect::new((position - size * fraction + 0.5).floor(), size)
    }
}

/// How a text looks.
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
    ink: Ink<'a>,
    line_height: f32,
    glyphs: Vec<Placed>,
    lines: Vec<Line>,
}

#[derive(Debug)]
enum Ink<'a> {
    Outline { face: Face, ascent: f32 },
    Bitmap { font: &'a BitmapFont, cell: Vec2 },
}

#[derive(Clone, Copy, Debug)]
struct Placed {
    character: char,
    /// The pen's place, as if the paragraph were one line.
    x: f32,
    advance: f32,
    has_ink: bool,
}

#[derive(Debug)]
struct Line {
    glyphs: Range<usize>,
    width: f32,
}

impl<'a> Layout<'a> {
    /// Lays a text out.
    pub fn new(fonts: &'a Fonts, text: &str, style: &'a TextStyle) -> Self {
        let start = |ink, line_height| {
            let glyphs = Vec::with_capacity(text.len());
            Self { style, ink, line_height, glyphs, lines: Vec::new() }
        };
        match fonts.get(style.font.as_ref()) {
            Font::Outline(font, size) => {
                let size = (size * style.scale).round().clamp(1.0, limits::FONT_SIZE);
                let face = Face { typeface: font.typeface.clone(), size: size as u16 };
                let ink = Ink::Outline { face, ascent: (font.ascent * size).ceil() };
                let (kerning, mut last) = (font.kerning(), None);
                start(ink, (font.line_height * size).ceil().max(1.0)).fill(
                    text,
                    |character, pen| {
                        let glyph = font.metrics(character);
                        let before = last.replace(glyph).filter(|_| pen != 0.0);
                        let x = pen + before.map_or(0.0, |before| kerning(before, glyph)) * size;
                        let character =
                            if character.is_whitespace() { character } else { glyph.character };
                        Placed {
                            character,
                            x,
                            advance: glyph.advance * size,
                            has_ink: glyph.has_ink,
                        }
                    },
                )
            }
            Font::Bitmap(font, scale) => {
                let cell = (font.cell_size() * *scale * style.scale).round().max(Vec2::ONE);
                start(Ink::Bitmap { font, cell }, cell.y).fill(text, |character, x| Placed {
                    character,
                    x,
                    advance: cell.x,
                    has_ink: !character.is_whitespace(),
                })
            }
        }
    }

    /// The width and height of the block of lines.
    pub fn size(&self) -> Vec2 {
        let width = self.lines.iter().fold(0.0, |widest, line| line.width.max(widest));
        vec2(width, self.lines.len() as f32 * self.line_height)
    }

    /// How many lines there are.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> f32 {
        self.line_height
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

    fn fill(mut self, text: &str, mut place: impl FnMut(char, f32) -> Placed) -> Self {
        for paragraph in text.lines() {
            let (first, mut pen) = (self.glyphs.len(), 0.0);
            for character in paragraph.chars() {
                let (character, count) = match character {
                    '\t' => (' ', TAB_SPACES),
                    _ if is_invisible(character) => continue,
                    _ => (character, 1),
                };
                for _ in 0..count {
                    let glyph = place(character, pen);
                    pen = glyph.x + glyph.advance;
                    self.glyphs.push(glyph);
                }
            }
            self.wrap(first);
        }
        self
    }

    /// Breaks the paragraph that starts at glyph `start`: at spaces, else inside a long word.
    fn wrap(&mut self, mut start: usize) {
        let limit = self.style.wrap.unwrap_or(f32::INFINITY);
        let end = self.glyphs.len();
        let is_space = |glyphs: &[Placed], index: usize| glyphs[index].character == ' ';
        while let Some(over) = (start + 1..end)
            .find(|&index| !is_space(&self.glyphs, index) && self.width(start..index + 1) > limit)
        {
            let word = (start + 1..=over).rfind(|&index| is_space(&self.glyphs, index - 1));
            let next = word.unwrap_or(over);
            let last_ink = (start..next).rfind(|&index| !is_space(&self.glyphs, index));
            self.push_line(start..last_ink.map_or(start, |index| index + 1));
            start = next;
        }
        let mut end = end;
        while end > start + 1 && self.width(start..end) > limit {
            end -= 1;
        }
        self.push_line(start..end);
    }

    fn push_line(&mut self, glyphs: Range<usize>) {
        self.lines.push(Line { width: self.width(glyphs.clone()), glyphs });
    }

    fn width(&self, glyphs: Range<usize>) -> f32 {
        let glyphs = &self.glyphs[glyphs];
        let ends = glyphs.first().zip(glyphs.last());
        ends.map_or(0.0, |(first, last)| (last.x + last.advance - first.x).ceil())
    }

    fn draw_pass(&self, block: Rect, color: Color, spread: bool, out: &mut Snapshot) {
        // Ink can reach well outside its cell, as in a swash or a stack of accents.
        let seen = out.view().grown(Vec2::splat(self.line_height * 2.0));
        if color.alpha() == 0 || !block.grown(Vec2::ONE).overlaps(&seen) {
            return;
        }
        let pens = self.lines.iter().enumerate().flat_map(|(row, line)| {
            let indent = (block.size().x - line.width) * f32::from(self.style.align as u8) * 0.5;
            let corner = block.min + vec2(indent.floor(), row as f32 * self.line_height);
            let glyphs = &self.glyphs[line.glyphs.clone()];
            let inked = glyphs.iter().filter(|glyph| glyph.has_ink);
            inked.map(move |glyph| {
                (glyph.character, corner + Vec2::X * (glyph.x - glyphs[0].x).round())
            })
        });
        let pens = pens.filter(|(_, pen)| seen.contains(*pen));
        match &self.ink {
            Ink::Outline { face, ascent } => {
                let face = out.face_index(face);
                out.draws.extend(pens.take(out.room()).map(|(character, pen)| {
                    let pen = [pen.x as i32, (pen.y + ascent) as i32];
                    Draw::Glyph(Glyph { face, character, pen, color, spread })
                }));
            }
            Ink::Bitmap { font, cell } => pens.for_each(|(character, pen)| {
                draw_cell(font, font.cell(character), Rect::new(pen, *cell), color, spread, out);
            }),
        }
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

/// Control characters, joiners, direction marks, variation selectors and the byte order mark.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
