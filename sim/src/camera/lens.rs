use glam::{DVec2, Vec2};

use crate::base::{PicturePoint, Rect, ViewPoint};

/// Moves every rounding off the halves of a pixel, where round numbers land and noise would tip it.
const BIAS: f64 = 1.0 / 64.0;

/// The nearest whole pixel.
#[inline]
pub(super) fn snap(point: DVec2) -> DVec2 {
    // A number this large has no room for a fraction, so adding it rounds. That is many times
    // quicker than `round` on a processor that is only assumed to have SSE2.
    const WHOLE: f64 = (3_u64 << 51) as f64;
    point + BIAS + WHOLE - WHOLE
}

/// Where the picture lands in the view in one frame. It scrolls by whole view pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    viewport: Rect,
    zoom: f64,
    /// How far the viewport's corner is into the zoomed picture.
    scroll: DVec2,
    /// Keeps the centres of view pixels off the borders between texels.
    texel_bias: f64,
}

impl Lens {
    /// The lens that shows the picture from `corner` on, inside `viewport`.
    pub fn new(viewport: Rect, corner: PicturePoint, zoom: f64) -> Self {
        Self::scrolled(viewport, snap(corner.0.as_dvec2() * zoom), zoom)
    }

    pub(super) fn scrolled(viewport: Rect, scroll: DVec2, zoom: f64) -> Self {
        Self { viewport, zoom, scroll, texel_bias: if zoom.fract() == 0.0 { 0.0 } else { BIAS } }
    }

    /// The part of the view that shows the world.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// View pixels to a picture pixel.
    pub fn zoom(&self) -> f32 {
        self.zoom as f32
    }

    /// The part of the picture that can reach the viewport, with a view pixel to spare.
    pub fn visible(&self) -> Rect {
        let far = self.scroll + self.viewport.size().as_dvec2();
        let [min, max] = [self.scroll - 1.0, far + 1.0].map(|edge| (edge / self.zoom).as_vec2());
        Rect { min, max }
    }

    /// The whole view pixel that a point lands on.
    #[inline]
    pub fn to_view(&self, point: PicturePoint) -> ViewPoint {
        ViewPoint(self.place(snap(point.0.as_dvec2() * self.zoom)))
    }

    /// A box with each edge on a whole view pixel. Boxes that abut in the picture abut in the view.
    #[inline]
    pub fn snapped(&self, area: Rect) -> Rect {
        let [min, max] = [area.min, area.max].map(|corner| self.to_view(PicturePoint(corner)).0);
        Rect { min, max }
    }

    /// Where to draw a piece of scenery, such as a tile, so that it meets its neighbours.
    ///
    /// Its corner goes to a whole pixel of the picture, not of the view. All scenery is then
    /// sampled on one lattice, as if it were one picture, and even diamonds leave no seam.
    #[inline]
    pub fn scenery(&self, area: Rect) -> Rect {
        Rect { min: self.on_lattice(area.min).as_vec2(), max: self.on_lattice(area.max).as_vec2() }
    }

    /// Where a corner of a piece of scenery is in the view.
    #[inline(always)]
    pub(crate) fn on_lattice(&self, corner: Vec2) -> DVec2 {
        snap(corner.as_dvec2()) * self.zoom + self.texel_bias - self.scroll
            + self.viewport.min.as_dvec2()
    }

    /// A distance in the picture as one in the view.
    pub(crate) fn magnified(&self, distance: Vec2) -> DVec2 {
        distance.as_dvec2() * self.zoom
    }

    /// Where to draw a box that moves with `anchor`, given relative to it.
    ///
    /// The point `grip` from the anchor goes to a whole view pixel, and the box keeps its distance
    /// from that. So it keeps its size and look, and stands still if the camera follows the same.
    #[inline]
    pub fn figure(&self, anchor: PicturePoint, grip: Vec2, around: Rect) -> Rect {
        let held = snap((anchor.0.as_dvec2() + grip.as_dvec2()) * self.zoom);
        let corner = held + snap((around.min - grip).as_dvec2() * self.zoom) + self.texel_bias;
        Rect::new(self.place(corner), (around.size().as_dvec2() * self.zoom).as_vec2())
    }

    /// The lens of a layer that scrolls `factor` times as fast.
    ///
    /// The layer lines up with the picture when the camera is centred on `origin`, or without
    /// one, when the picture's (0, 0) is in the viewport's corner.
    pub fn parallax(&self, factor: Vec2, origin: Option<PicturePoint>) -> Self {
        let half = self.viewport.size().as_dvec2() * 0.5;
        let rest = origin.map_or(DVec2::ZERO, |origin| origin.0.as_dvec2() * self.zoom - half);
        Self { scroll: snap(rest + (self.scroll - rest) * factor.as_dvec2()), ..*self }
    }

    #[inline]
    fn place(&self, zoomed: DVec2) -> Vec2 {
        (zoomed - self.scroll).as_vec2() + self.viewport.min
    }
}
