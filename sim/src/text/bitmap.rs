//! Fonts cut from a picture grid.

use std::sync::{Arc, OnceLock};

use super::pixel;
use crate::base::{Color, Frame, Picture, PixelRect, Vec2, limits, vec2};

/// Equal cells in a picture, one a character.
#[derive(Debug)]
pub struct BitmapFont {
    sheet: Arc<Picture>,
    width: u32,
    height: u32,
    columns: u32,
    codes: Codes,
    /// The sheet with each glyph grown by a pixel, made when an outline is first drawn.
    spread: OnceLock<Arc<Picture>>,
    ink: OnceLock<Arc<Picture>>,
}

/// Which cell holds which character.
#[derive(Debug)]
enum Codes {
    Run { first: u32, count: u32 },
    Sorted(Vec<char>),
}

impl BitmapFont {
    /// A grid whose first cell is the character code `first`.
    pub fn new(
        sheet: Arc<Picture>,
        (width, height): (u32, u32),
        columns: Option<u32>,
        first: u32,
    ) -> Result<Self, String> {
        let columns = columns.unwrap_or(sheet.width() / width).max(1);
        let rows = sheet.height() / height;
        if rows == 0 || columns > sheet.width() / width {
            return Err(format!(
                "{columns} columns of {width}×{height} glyphs do not fit in a sheet of {}×{}",
                sheet.width(),
                sheet.height()
            ));
        }
        if columns * rows > limits::GLYPHS {
            return Err(format!("the sheet has more cells than the limit of {}", limits::GLYPHS));
        }
        let codes = Codes::Run { first, count: columns * rows };
        let (spread, ink) = Default::default();
        Ok(Self { sheet, width, height, columns, codes, spread, ink })
    }

    /// The built-in 8×8 font.
    pub(super) fn built_in(bold: bool) -> Self {
        const COLUMNS: u32 = 32;
        let glyphs = Vec::from_iter(pixel::glyphs());
        let rows = (glyphs.len() as u32).div_ceil(COLUMNS);
        let sheet = Picture::from_fn(COLUMNS * 8, rows * 8, |x, y| {
            let glyph = glyphs.get((y / 8 * COLUMNS + x / 8) as usize);
            let bits = glyph.map_or(0, |(_, rows)| rows[y as usize % 8]);
            // Strokes thicken to the right, except where that would close a gap.
            let bits = if bold { bits | (bits << 1 & !(bits >> 1)) } else { bits };
            if bits >> (x % 8) & 1 == 1 { Color::WHITE } else { Color::CLEAR }
        });
        let codes = Codes::Sorted(glyphs.into_iter().map(|(character, _)| character).collect());
        let (spread, ink) = Default::default();
        Self { sheet: Arc::new(sheet), width: 8, height: 8, columns: COLUMNS, codes, spread, ink }
    }

    pub(super) fn cell_size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// The cell of a character, else of the fallback glyph: `?`, or the first cell without one.
    pub(super) fn cell(&self, character: char) -> u32 {
        self.find(character).or_else(|| self.find('?')).unwrap_or(0)
    }

    pub(super) fn find(&self, character: char) -> Option<u32> {
        match &self.codes {
            Codes::Run { first, count } => {
                u32::from(character).checked_sub(*first).filter(|cell| cell < count)
            }
            Codes::Sorted(all) => all.binary_search(&character).ok().map(|cell| cell as u32),
        }
    }

    pub(super) fn frame(&self, cell: u32) -> Frame {
        Frame { picture: self.sheet.clone(), source: self.source(cell, 0) }
    }

    /// The white shape of a glyph's outline, a pixel larger on each side.
    pub(super) fn spread_frame(&self, cell: u32) -> Frame {
        let picture = self.spread.get_or_init(|| Arc::new(self.spread_sheet(1))).clone();
        Frame { picture, source: self.source(cell, 1) }
    }

    /// The white shape of a glyph's ink. A scaled glyph's outline is made of shifted copies of it.
    pub(super) fn ink_frame(&self, cell: u32) -> Frame {
        let picture = self.ink.get_or_init(|| Arc::new(self.spread_sheet(0))).clone();
        Frame { picture, source: self.source(cell, 0) }
    }

    fn source(&self, cell: u32, margin: u32) -> PixelRect {
        let (width, height) = (self.width + 2 * margin, self.height + 2 * margin);
        PixelRect { x: cell % self.columns * width, y: cell / self.columns * height, width, height }
    }

    fn spread_sheet(&self, margin: u32) -> Picture {
        let PixelRect { width, height, .. } = self.source(0, margin);
        let rows = self.sheet.height() / self.height;
        Picture::from_fn(self.columns * width, rows * height, |x, y| {
            let glyph = self.source(y / height * self.columns + x / width, 0);
            let near = |at: u32, size: u32| at.saturating_sub(2 * margin)..(at + 1).min(size);
            let alphas = near(y % height, self.height).flat_map(|row| {
                near(x % width, self.width)
                    .map(move |column| self.sheet.pixel(glyph.x + column, glyph.y + row).alpha())
            });
            Color([255, 255, 255, alphas.max().unwrap_or(0)])
        })
    }
}
