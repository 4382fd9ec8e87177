//! Pixels, and the parts of them that are drawn as sprites.

use std::{fmt, sync::Arc};

use glam::Vec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Color, Name, PixelRect, Rect, TICKS_PER_SECOND};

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

impl Frame {
    /// The pieces that fill `place` when the left, top, right and bottom `borders` are only
    /// magnified by `zoom`, and all between them is stretched.
    pub(crate) fn nine_slices(
        &self,
        borders: [u32; 4],
        place: Rect,
        zoom: f32,
    ) -> impl Iterator<Item = (Self, Rect)> {
        let cuts = |from: u32, length: u32, [near, far]: [u32; 2], [start, end]: [f32; 2]| {
            let near = near.min(length);
            let far = far.min(length - near);
            let zoom = zoom.min((end - start) / (near + far).max(1) as f32);
            let texels = [from, from + near, from + length - far, from + length];
            let pixels = [start, start + near as f32 * zoom, end - far as f32 * zoom, end];
            [0, 1, 2]
                .map(|at| (texels[at], texels[at + 1] - texels[at], pixels[at], pixels[at + 1]))
        };
        let (PixelRect { x, y, width, height }, [left, top, right, bottom]) =
            (self.source, borders);
        let columns = cuts(x, width, [left, right], [place.min.x, place.max.x]);
        let rows = cuts(y, height, [top, bottom], [place.min.y, place.max.y]);
        let pieces = rows.into_iter().flat_map(move |row| columns.map(|column| (column, row)));
        pieces.filter(|(column, row)| column.1 > 0 && row.1 > 0).map(
            |((x, width, left, right), (y, height, top, bottom))| {
                let source = PixelRect { x, y, width, height };
                let place = Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) };
                (Self { source, ..self.clone() }, place)
            },
        )
    }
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
    marks: Option<Box<Marks>>,
}

/// What an artist has noted in a sprite's file, beside its pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// From the point that is put on an actor's centre to the middle of the picture.
    pub shift: Vec2,
    /// The size of the box of an actor that gives none.
    pub hit_box: Option<Vec2>,
    /// How much at its left, top, right and bottom keeps its size when it is stretched.
    pub borders: Option<[u32; 4]>,
    /// The sprites that stand in for it: at rest, walking, in the air, facing up and facing down.
    pub poses: [Option<Name>; 5],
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
        (!frames.is_empty()).then_some(Self { frames, looping, marks: None })
    }

    /// The same with an artist's notes.
    #[doc(hidden)]
    pub fn marked(self, marks: Marks) -> Self {
        Self { marks: (marks != Marks::default()).then(|| marks.into()), ..self }
    }

    #[inline]
    pub(crate) fn marks(&self) -> Option<&Marks> {
        self.marks.as_deref()
    }

    pub(crate) fn borders(&self) -> Option<[u32; 4]> {
        self.marks()?.borders
    }

    /// The sprites that its own file has for its poses, if it has any.
    pub(crate) fn poses(&self) -> Option<&[Option<Name>; 5]> {
        self.marks().map(|marks| &marks.poses).filter(|poses| poses.iter().any(Option::is_some))
    }

    /// The picture of each frame.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = &Arc<Picture>> {
        self.frames.iter().map(|(frame, _)| &frame.picture)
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
        Self { frames: vec![(frame, 1)], looping: true, marks: None }
    }
}

fn microseconds(ticks: u64) -> u64 {
    ticks.saturating_mul(1_000_000).div_ceil(TICKS_PER_SECOND.into())
}
