//! Where pictures are in the pages.
//!
//! A picture is packed in pieces, each when it is first seen, so its size does not matter. Nothing
//! is evicted singly: a full atlas is emptied, and fills again with what is still in use.

use crate::window::DeviceError;
use cuelight_sim::internal::base::{Blend, Color, Picture, PixelRect, Rect, Vec2, vec2};
use etagere::{AtlasAllocator, size2};
use rustc_hash::FxHashMap;

use super::graphics::Graphics;

/// The side of a piece. The smallest page holds four.
pub const PIECE: u32 = 512;

/// The count and side of the pages at each step of growth: from 4 MiB to 320 MiB, which holds the
/// largest picture whole. One large page comes before several, so that a frame is one draw call.
const STEPS: [(usize, u32); 5] = [(1, 1024), (1, 2048), (1, 4096), (2, 4096), (5, 4096)];

/// An atlas that fills within this many frames is too small for what is on screen.
const TOO_SOON: u32 = 30;

/// A square of a picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The picture's key.
    pub picture: u64,
    /// Its column and row.
    pub place: [u32; 2],
    pub finish: Finish,
}

/// What is done to a piece as it is packed, since SDL has no shader that could do it later.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Finish {
    Plain,
    White,
    Premultiplied,
}

impl Finish {
    /// The one that a blend needs.
    #[inline]
    pub fn of(blend: Blend) -> Self {
        if blend == Blend::Multiply { Self::Premultiplied } else { Self::Plain }
    }

    fn apply(self, pixels: &mut [[u8; 4]]) {
        match self {
            Self::Plain => {}
            Self::White => pixels.iter_mut().for_each(|it| *it = [255, 255, 255, it[3]]),
            Self::Premultiplied => {
                pixels.iter_mut().for_each(|it| *it = Color(*it).premultiplied().0)
            }
        }
    }
}

/// Where a piece is.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub page: usize,
    /// Added to a texel of the picture, gives the texel of the page.
    shift: Vec2,
    /// A texel's share of the page's side.
    texel: f32,
}

impl Slot {
    /// The part of the page, from 0 to 1, that has some texels of the picture.
    #[inline]
    pub fn uv(&self, Rect { min, max }: Rect) -> Rect {
        Rect { min: (min + self.shift) * self.texel, max: (max + self.shift) * self.texel }
    }
}

#[derive(Default)]
pub struct Atlas {
    step: usize,
    frames_since_emptied: u32,
    pages: Vec<AtlasAllocator>,
    slots: FxHashMap<Piece, Slot>,
}

impl Atlas {
    pub fn begin_frame(&mut self) {
        self.frames_since_emptied = self.frames_since_emptied.saturating_add(1);
    }

    /// The slot of a piece, if it is packed.
    #[inline]
    pub fn find(&self, piece: &Piece) -> Option<Slot> {
        self.slots.get(piece).copied()
    }

    /// Uploads a piece, or gives `None` if there is no room for it.
    pub fn pack(
        &mut self,
        graphics: &mut dyn Graphics,
        picture: &Picture,
        piece: Piece,
    ) -> Result<Option<Slot>, DeviceError> {
        let (count, side) = STEPS[self.step];
        if self.pages.is_empty() {
            graphics.set_pages(count, side)?;
            self.pages = vec![AtlasAllocator::new(size2(side as i32, side as i32)); count];
        }
        let [left, top] = piece.place.map(|index| index * PIECE);
        let width = (picture.width() - left).min(PIECE);
        let height = (picture.height() - top).min(PIECE);
        let room = self.pages.iter_mut().enumerate().find_map(|(page, allocator)| {
            Some((page, allocator.allocate(size2(width as i32, height as i32))?.rectangle.min))
        });
        let Some((page, corner)) = room else { return Ok(None) };

        let rows = picture.pixels().chunks(picture.width() as usize * 4);
        let rows = rows.skip(top as usize).take(height as usize);
        let parts: Vec<_> =
            rows.map(|row| &row[left as usize * 4..][..width as usize * 4]).collect();
        let place = PixelRect { x: corner.x as u32, y: corner.y as u32, width, height };
        let mut pixels = parts.concat();
        piece.finish.apply(pixels.as_chunks_mut().0);
        graphics.upload(page, place, pixels)?;

        let shift = vec2(corner.x as f32 - left as f32, corner.y as f32 - top as f32);
        let slot = Slot { page, shift, texel: 1.0 / side as f32 };
        self.slots.insert(piece, slot);
        Ok(Some(slot))
    }

    /// Forgets every piece, and grows if it filled too soon.
    pub fn empty(&mut self) {
        self.slots.clear();
        self.pages.iter_mut().for_each(AtlasAllocator::clear);
        if self.frames_since_emptied < TOO_SOON && self.step + 1 < STEPS.len() {
            self.step += 1;
            self.pages.clear();
        }
        self.frames_since_emptied = 0;
    }
}
