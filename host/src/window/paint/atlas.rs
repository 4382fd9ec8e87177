//! Where pictures are in the pages.
//!
//! A picture is packed in pieces, each when it is first seen, so its size does not matter. Nothing
//! is evicted singly: a full atlas is emptied, and fills again with what is still in use.

use crate::window::DeviceError;
use cuelight_sim::internal::base::{Picture, PixelRect, Vec2, vec2};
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

/// Where a piece is.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub page: usize,
    /// Added to a texel of the picture, gives the texel of the page.
    pub shift: Vec2,
}

#[derive(Default)]
pub struct Atlas {
    step: usize,
    frames_since_emptied: u32,
    pages: Vec<AtlasAllocator>,
    slots: FxHashMap<(u64, [u32; 2]), Slot>,
}

impl Atlas {
    pub fn begin_frame(&mut self) {
        self.frames_since_emptied = self.frames_since_emptied.saturating_add(1);
    }

    /// The side of a page in texels.
    #[inline]
    pub fn side(&self) -> u32 {
        STEPS[self.step].1
    }

    /// The slot of the piece at a column and row, if it is packed.
    #[inline]
    pub fn find(&self, picture: &Picture, piece: [u32; 2]) -> Option<Slot> {
        self.slots.get(&(picture.key(), piece)).copied()
    }

    /// Uploads a piece, or gives `None` if there is no room for it.
    pub fn pack(
        &mut self,
        graphics: &mut dyn Graphics,
        picture: &Picture,
        piece: [u32; 2],
    ) -> Result<Option<Slot>, DeviceError> {
        if self.pages.is_empty() {
            let (count, side) = STEPS[self.step];
            graphics.set_pages(count, side)?;
            self.pages = vec![AtlasAllocator::new(size2(side as i32, side as i32)); count];
        }
        let [left, top] = piece.map(|index| index * PIECE);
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
        graphics.upload(page, place, parts.concat())?;

        let shift = vec2(corner.x as f32 - left as f32, corner.y as f32 - top as f32);
        let slot = Slot { page, shift };
        self.slots.insert((picture.key(), piece), slot);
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
