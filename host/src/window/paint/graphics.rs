use cuelight_sim::internal::{
    base::{Blend, Color, Face, PixelRect, Rect},
    raster::Patch,
};

use crate::{media::Ink, window::DeviceError};

/// The most patches in one of [`Pass::runs`], so that its vertices stay in the processor's cache.
pub const QUADS_PER_RUN: usize = 1024;

/// What a frontend's library draws with. Errors are the library's own messages.
///
/// It keeps a *view* and a *light*, two off-screen RGBA targets, and *pages*, square RGBA textures.
/// All are sampled with the nearest texel.
pub trait Graphics {
    /// The name of what it draws with, as `GL_RENDERER` gives it. Where that tells of no graphics
    /// card, frames are drawn for it, and come through [`Self::write_view`].
    fn renderer(&self) -> String {
        String::new()
    }

    /// Frees all pages, then makes `count` new ones, whose content may be anything.
    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError>;

    /// Replaces a part of a page with these pixels, top row first.
    fn upload(&mut self, page: usize, place: PixelRect, pixels: Vec<u8>)
    -> Result<(), DeviceError>;

    /// Each character's glyph, unhinted; empty ink for one that cannot be drawn. Where it gives
    /// none at all, the host rasterises them.
    fn rasterise(&mut self, _face: &Face, _characters: &[char]) -> Result<Vec<Ink>, DeviceError> {
        Ok(Vec::new())
    }

    /// Frees whatever [`Self::rasterise`] has kept.
    fn forget_fonts(&mut self) {}

    /// Blends patches over a surface. They must be drawn before a later upload takes effect.
    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError>;

    /// The view's RGBA pixels, top row first.
    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError>;

    /// Gives the view this width and height, and these RGBA pixels, top row first.
    fn write_view(&mut self, size: [u32; 2], pixels: &[u8]) -> Result<(), DeviceError>;

    /// Copies the view to a place in the window, in window pixels, with black around it.
    fn show_view(&mut self, place: Rect) -> Result<(), DeviceError>;
}

/// What a pass draws on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    /// The off-screen view, made anew when this width and height change.
    View([u32; 2]),
    /// The off-screen light, made anew in the same way.
    Light([u32; 2]),
    /// The window itself, in its own pixels.
    #[default]
    Window,
}

/// The texture of some patches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The page of this index.
    Page(usize),
    /// The light, as an earlier pass left it.
    Light,
}

/// Patches for one draw call.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// Their texture.
    pub source: Source,
    /// The factors of their colour and of the surface's: for `Normal`, their alpha and one minus
    /// that; for `Add`, their alpha and one; for `Multiply`, the surface's colour and one minus
    /// their alpha. The surface stays opaque.
    pub blend: Blend,
    /// At most [`QUADS_PER_RUN`].
    pub patches: &'a [Patch],
}

/// The two triangles of a patch, as indices of its vertices.
pub const QUAD_INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

/// The two triangles of each of [`QUADS_PER_RUN`] patches, as indices of their vertices.
pub fn quad_indices() -> Vec<u16> {
    (0..QUADS_PER_RUN as u16).flat_map(|quad| QUAD_INDICES.map(|at| quad * 4 + at)).collect()
}

/// Patches to draw in order. A frame is one pass and one for any light, unless it needs more than
/// the pages hold.
#[derive(Debug, Default)]
pub struct Pass {
    /// What they are drawn on.
    pub surface: Surface,
    /// What to fill it with first, if anything.
    pub clear: Option<Color>,
    patches: Vec<Patch>,
    /// What the patches from each index on share.
    changes: Vec<(usize, Source, Blend)>,
}

impl Pass {
    /// All the patches of its runs.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The patches, in stretches that share a texture and a blend.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let ends =
            self.changes.iter().skip(1).map(|(start, ..)| *start).chain([self.patches.len()]);
        self.changes.iter().zip(ends).flat_map(|(&(start, source, blend), end)| {
            let chunks = self.patches[start..end].chunks(QUADS_PER_RUN);
            chunks.map(move |patches| Run { source, blend, patches })
        })
    }

    #[inline(always)]
    pub(super) fn push(&mut self, source: Source, blend: Blend, patch: Patch) {
        if self.changes.last().is_none_or(|last| (last.1, last.2) != (source, blend)) {
            self.changes.push((self.patches.len(), source, blend));
        }
        self.patches.push(patch);
    }

    pub(super) fn restart(&mut self, clear: Option<Color>) {
        self.clear = clear;
        self.patches.clear();
        self.changes.clear();
    }
}
