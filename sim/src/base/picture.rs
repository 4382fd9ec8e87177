//! Pixels, and the parts of them that are drawn as sprites.

use std::{fmt, sync::Arc};

use glam::Vec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Color, PixelRect, TICKS_PER_SECOND};

/// RGBA pixels with straight alpha, top row first. A picture never changes.
#[derive(Clone, PartialEq)]
pub struct Picture {
    key: u64,
    width: u32,
    height: u32,
    pixels: Vec<u8>,
}

impl Picture {
    /// A picture of these bytes, four a pixel.
    ///
    /// # Panics
    /// If there are not exactly `width * height` pixels.
    pub fn new(width: u32, height: u32, pixels: Vec<u8>) -> Self {
        assert_eq!(pixels.len(), width as usize * height as usize * 4, "a picture's size");
        Self { key: xxh3_64_with_seed(&pixels, width.into()), width, height, pixels }
    }

    /// The same, with every pixel made opaque.
    #[doc(hidden)]
    pub fn opaque(width: u32, height: u32, mut pixels: Vec<u8>) -> Self {
        pixels.as_chunks_mut().0.iter_mut().for_each(|[_, _, _, alpha]| *alpha = u8::MAX);
        Self::new(width, height, pixels)
    }

    /// A picture of one to four samples a pixel: grey, grey and alpha, RGB or RGBA.
    #[doc(hidden)]
    pub fn from_samples([width, height]: [u32; 2], samples: Vec<u8>) -> Self {
        fn widen<const N: usize>(samples: &[u8], rgba: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
            Vec::from_iter(samples.as_chunks().0.iter().copied().map(rgba)).into_flattened()
        }
        let pixels = match samples.len() / (width as usize * height as usize) {
            1 => widen(&samples, |[grey]| [grey, grey, grey, 255]),
            2 => widen(&samples, |[grey, alpha]| [grey, grey, grey, alpha]),
            3 => widen(&samples, |[red, green, blue]| [red, green, blue, 255]),
            _ => samples,
        };
        Self::new(width, height, pixels)
    }

    /// A picture whose pixel at each `x, y` is what `paint` gives.
    pub fn from_fn(width: u32, height: u32, mut paint: impl FnMut(u32, u32) -> Color) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height {
            (0..width).for_each(|x| pixels.extend(paint(x, y).0));
        }
        Self::new(width, height, pixels)
    }

    /// A hash of its content, for caches to know it by.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Its columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Its bytes, four a pixel.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The pixel at `x, y`, which must be inside it.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        Color(self.pixels.as_chunks().0[y as usize * self.width as usize + x as usize])
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Picture({}x{}, {:016x})", self.width, self.height, self.key)
    }
}

/// One still part of a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The picture that it is cut from.
    pub picture: Arc<Picture>,
    /// The part, which lies inside the picture.
    pub source: PixelRect,
}

impl From<Arc<Picture>> for Frame {
    fn from(picture: Arc<Picture>) -> Self {
        let source = PixelRect { x: 0, y: 0, width: picture.width, height: picture.height };
        Self { picture, source }
    }
}

/// A still frame or an animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// Each frame, with the microsecond at which it ends.
    frames: Vec<(Frame, u64)>,
    looping: bool,
}

impl Sprite {
    /// An animation of frames, each with its length in milliseconds; `None` without frames.
    pub fn animated(frames: impl IntoIterator<Item = (Frame, f32)>, looping: bool) -> Option<Self> {
        let mut end = 0_u64;
        let timed = frames.into_iter().map(|(frame, milliseconds)| {
            end = end.saturating_add(((milliseconds * 1000.0) as u64).max(1));
            (frame, end)
        });
        let frames: Vec<_> = timed.collect();
        (!frames.is_empty()).then_some(Self { frames, looping })
    }

    /// The frame shown this many ticks after the start.
    #[inline]
    pub fn frame(&self, ticks: u64) -> &Frame {
        let (last, length) = &self.frames[self.frames.len() - 1];
        if self.frames.len() == 1 || self.is_finished(ticks) {
            return last;
        }
        let time = microseconds(ticks) % length;
        &self.frames[self.frames.partition_point(|(_, end)| *end <= time)].0
    }

    /// Whether it has more than one frame.
    pub(crate) fn is_animated(&self) -> bool {
        self.frames.len() > 1
    }

    /// Whether it does not loop and has played through by this many ticks after the start.
    pub fn is_finished(&self, ticks: u64) -> bool {
        !self.looping && self.frames.last().is_some_and(|(_, end)| microseconds(ticks) >= *end)
    }

    /// The size of its largest frame.
    pub fn size(&self) -> Vec2 {
        self.frames.iter().fold(Vec2::ZERO, |size, (frame, _)| size.max(frame.source.size()))
    }
}

impl From<Frame> for Sprite {
    fn from(frame: Frame) -> Self {
        Self { frames: vec![(frame, 1)], looping: true }
    }
}

fn microseconds(ticks: u64) -> u64 {
    ticks.saturating_mul(1_000_000).div_ceil(TICKS_PER_SECOND.into())
}
