use crate::base::{Color, Rect, Vec2};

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
