use std::ops::Range;

use cuelight_sim::internal::base::{Color, Face, PixelRect, Rect, Vec2};

use crate::{media::Ink, window::DeviceError};

/// The most patches in one of [`Pass::runs`], so that its vertices stay in the processor's cache.
pub const QUADS_PER_RUN: usize = 1024;

/// What a frontend's library draws with. Errors are the library's own messages.
///
/// It keeps a *view*, an off-screen RGBA target, and *pages*, square RGBA textures with straight
/// alpha. Both are sampled with the nearest texel.
pub trait Graphics {
    /// Frees all pages, then makes `count` new ones, whose content may be anything.
    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError>;

    /// Replaces a part of a page with these pixels, top row first.
    fn upload(&mut self, page: usize, place: PixelRect, pixels: Vec<u8>)
    -> Result<(), DeviceError>;

    /// Each character's glyph, unhinted; empty ink for one that cannot be drawn.
    fn rasterise(&mut self, face: &Face, characters: &[char]) -> Result<Vec<Ink>, DeviceError>;

    /// Frees whatever [`Self::rasterise`] has kept.
    fn forget_fonts(&mut self) {}

    /// Blends patches over a surface. They must be drawn before a later upload takes effect.
    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError>;

    /// The view's RGBA pixels, top row first.
    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError>;

    /// Copies the view to a place in the window, in window pixels, with black around it.
    fn show_view(&mut self, place: Rect) -> Result<(), DeviceError>;
}

/// What a pass draws on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    /// The off-screen view, made anew when this width and height change.
    View([u32; 2]),
    /// The window itself, in its own pixels.
    #[default]
    Window,
}

/// A quad whose texture is a part of a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// In the surface's pixels, where each of the corners of `uv` goes.
    pub corners: [Vec2; 4],
    /// The part of the page, from 0 to 1.
    pub uv: Rect,
    /// Multiplies the texture.
    pub color: Color,
}

impl Patch {
    /// Each corner's place on the surface and in the page.
    #[inline]
    pub fn vertices(&self) -> [(Vec2, Vec2); 4] {
        let ([a, b, c, d], uv) = (self.corners, self.uv.corners());
        [(a, uv[0]), (b, uv[1]), (c, uv[2]), (d, uv[3])]
    }
}

/// The two triangles of each of [`QUADS_PER_RUN`] patches, as indices of their vertices.
pub fn quad_indices() -> Vec<u16> {
    (0..QUADS_PER_RUN as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| quad * 4 + at)).collect()
}

/// Patches to draw in order. A frame is one pass, unless it needs more than the pages hold.
#[derive(Debug, Default)]
pub struct Pass {
    /// What they are drawn on.
    pub surface: Surface,
    /// What to fill it with first, if anything.
    pub clear: Option<Color>,
    patches: Vec<Patch>,
    runs: Vec<(usize, Range<usize>)>,
}

impl Pass {
    /// The patches, in stretches that share a page: one draw call each.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &[Patch])> {
        self.runs.iter().map(|(page, range)| (*page, &self.patches[range.clone()]))
    }

    #[inline]
    pub(super) fn push(&mut self, page: usize, patch: Patch) {
        let at = self.patches.len();
        self.patches.push(patch);
        match self.runs.last_mut() {
            Some((last, range)) if *last == page && range.len() < QUADS_PER_RUN => range.end += 1,
            _ => self.runs.push((page, at..at + 1)),
        }
    }

    pub(super) fn restart(&mut self, clear: Option<Color>) {
        self.clear = clear;
        self.patches.clear();
        self.runs.clear();
    }
}
