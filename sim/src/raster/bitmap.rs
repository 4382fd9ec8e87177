use super::{
    Band,
    blending::{GROUP, Pixel},
};
use crate::base::PixelRect;

/// RGBA pixels to draw on or to draw from, top row first.
#[derive(Default)]
pub struct Bitmap {
    pub(super) size: [usize; 2],
    /// From one row to the next.
    pub(super) stride: usize,
    /// A group more follows the last row, so that any row can be read in whole groups.
    pixels: Vec<Pixel>,
}

impl Bitmap {
    /// A clear one of a width and height.
    pub fn new(size: [u32; 2]) -> Self {
        Self::with_stride(size, size[0])
    }

    /// A clear square that is only drawn from. Rows that were a power of two apart would all fall
    /// in one set of the processor's cache, so it leaves a gap between them.
    pub fn page(side: u32) -> Self {
        Self::with_stride([side; 2], side + 16)
    }

    fn with_stride(size: [u32; 2], stride: u32) -> Self {
        let (size, stride) = (size.map(|side| side as usize), stride as usize);
        Self { size, stride, pixels: vec![0; stride * size[1] + GROUP] }
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size.map(|side| side as u32)
    }

    /// Its bytes, four a pixel.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels[..self.stride * self.size[1]])
    }

    /// Replaces a part of it with these bytes.
    pub fn write(&mut self, place: PixelRect, bytes: &[u8]) {
        let rows = self.pixels.chunks_mut(self.stride).skip(place.y as usize);
        for (row, new) in rows.zip(bytes.chunks(place.width as usize * 4)) {
            let row: &mut [u8] = bytemuck::cast_slice_mut(&mut row[place.x as usize..]);
            row[..new.len()].copy_from_slice(new);
        }
    }

    /// Cuts it into so many bands at most, each of which a thread can draw on.
    pub fn bands(&mut self, count: usize) -> impl Iterator<Item = Band<'_>> {
        let ([width, height], stride) = (self.size, self.stride);
        let rows = height.div_ceil(count);
        let parts = self.pixels[..stride * height].chunks_mut((rows * stride).max(1));
        parts.enumerate().map(move |(index, pixels)| {
            let top = index * rows;
            Band { rows: top..top + pixels.len() / stride, width, stride, pixels }
        })
    }

    /// The pixels from one on.
    #[inline]
    pub(super) fn onward(&self, x: usize, y: usize) -> &[Pixel] {
        &self.pixels[y * self.stride + x..]
    }

    #[inline]
    pub(super) fn texel(&self, x: usize, y: usize) -> Pixel {
        self.pixels.get(y * self.stride + x).copied().unwrap_or(0)
    }
}
