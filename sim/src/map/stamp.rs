//! Putting tiles into a snapshot, with all that is the same for a kind of tile worked out once.

use glam::{DVec2, Vec2};

use super::{LayerStyle, Look};
use crate::{
    base::{Blend, Color, Draw, Frame, PicturePoint, Quad, Rect, Snapshot, Texture},
    camera::Lens,
};

/// One kind of tile as one layer shows it in one frame.
pub(super) struct Stamp<'a> {
    lens: Lens,
    offset: Vec2,
    color: Color,
    ink: Ink<'a>,
}

enum Ink<'a> {
    /// These quads of the picture, from the top left of the cell's bounding box.
    Fill(Vec<[Vec2; 4]>),
    Sprite {
        frame: &'a Frame,
        /// In view pixels, from the top left of the cell's bounding box.
        corners: [DVec2; 4],
        bounds: Rect,
        /// The frame as the snapshot knows it, once it has been drawn.
        texture: Option<Texture>,
    },
}

impl<'a> Stamp<'a> {
    /// `outline` is that of a cell, and `lens` the layer's own.
    pub fn new(
        look: &'a Look,
        style: &LayerStyle,
        lens: Lens,
        outline: &[[Vec2; 4]],
        tick: u64,
    ) -> Self {
        let ink = match (&look.sprite, look.ramp) {
            (Some(sprite), _) => {
                let place = Rect { min: look.place.min.round(), max: look.place.max.round() };
                let turn = Vec2::from_angle(look.rotation.to_radians());
                let turned = |corner| place.centre() + turn.rotate(corner - place.centre());
                let corners = look.flip.corners(place).map(|corner| lens.magnified(turned(corner)));
                let bounds = corners.map(|corner| Rect::new(corner.as_vec2(), Vec2::ZERO));
                let bounds = bounds[0].union(&bounds[1]).union(&bounds[2].union(&bounds[3]));
                Ink::Sprite { frame: sprite.frame(tick), corners, bounds, texture: None }
            }
            (None, Some((left, right))) => {
                let [a, b, c, d] = outline[0];
                Ink::Fill(vec![[d.lerp(a, left), c.lerp(b, right), c, d]])
            }
            (None, None) => Ink::Fill(outline.into()),
        };
        Self { lens, offset: style.offset, color: look.color.tinted(style.tint), ink }
    }

    /// Draws it in the cell whose bounding box has this top left in the picture.
    #[inline]
    pub fn press(&mut self, snapshot: &mut Snapshot, corner: Vec2) {
        let (corner, color) = (corner + self.offset, self.color);
        let (frame, corners, bounds, texture) = match &mut self.ink {
            Ink::Fill(quads) => return fill(snapshot, &self.lens, quads, corner, color),
            Ink::Sprite { frame, corners, bounds, texture } => (*frame, corners, bounds, texture),
        };
        let origin = self.lens.on_lattice(corner);
        let place = Rect { min: origin.as_vec2() + bounds.min, max: origin.as_vec2() + bounds.max };
        if !place.overlaps(&self.lens.viewport()) {
            return;
        }
        let corners = corners.map(|corner| (origin + corner).as_vec2());
        if texture.is_some() {
            let quad = Quad { corners, texture: *texture, color, blend: Blend::Normal };
            return snapshot.draws.push(Draw::Quad(quad));
        }
        let before = snapshot.draws.len();
        snapshot.quad(corners, Some(frame), color);
        if let Some(Draw::Quad(drawn)) = snapshot.draws.get(before) {
            *texture = drawn.texture;
        }
    }

    /// The part of the view that [`Self::press`] draws on, if it has a picture.
    pub fn place(&self, corner: Vec2) -> Option<Rect> {
        let Ink::Sprite { bounds, .. } = &self.ink else { return None };
        let origin = self.lens.on_lattice(corner + self.offset).as_vec2();
        Some(Rect { min: origin + bounds.min, max: origin + bounds.max })
    }

    /// Fills a box of the picture with its colour.
    pub fn fill_box(&self, snapshot: &mut Snapshot, area: Rect) {
        let area = Rect { min: area.min + self.offset, max: area.max + self.offset };
        snapshot.fill(self.lens.snapped(area), self.color);
    }
}

pub(super) fn fill(
    snapshot: &mut Snapshot,
    lens: &Lens,
    quads: &[[Vec2; 4]],
    corner: Vec2,
    color: Color,
) {
    for quad in quads {
        snapshot.quad(quad.map(|point| lens.to_view(PicturePoint(corner + point)).0), None, color);
    }
}
