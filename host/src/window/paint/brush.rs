//! Turning parts of pictures into patches of the atlas.

use cuelight_sim::internal::{
    base::{Blend, Color, Glow, Picture, PixelRect, Rect, Vec2, vec2},
    raster::Patch,
};

use super::{
    atlas::{Atlas, Finish, PIECE, Piece, Slot},
    graphics::{Graphics, Pass, Source, Surface},
};
use crate::window::DeviceError;

#[inline]
pub fn whole(picture: &Picture) -> PixelRect {
    PixelRect { x: 0, y: 0, width: picture.width(), height: picture.height() }
}

/// A tinted part of a picture, and where its corners go.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub corners: [Vec2; 4],
    pub picture: &'a Picture,
    pub source: PixelRect,
    pub finish: Finish,
    pub color: Color,
    pub blend: Blend,
}

/// Adds patches to the passes of one frame.
pub struct Brush<'a> {
    pub graphics: &'a mut dyn Graphics,
    atlas: &'a mut Atlas,
    pass: &'a mut Pass,
    view: Rect,
    /// The piece that was last drawn from, which is mostly the next one too.
    last: Option<(Piece, Slot)>,
}

impl<'a> Brush<'a> {
    pub fn new(
        graphics: &'a mut dyn Graphics,
        atlas: &'a mut Atlas,
        pass: &'a mut Pass,
        view: Rect,
    ) -> Self {
        Self { graphics, atlas, pass, view, last: None }
    }

    pub fn begin(&mut self, surface: Surface, clear: Option<Color>) {
        self.pass.surface = surface;
        self.pass.restart(clear.map(|Color([red, green, blue, _])| Color([red, green, blue, 255])));
    }

    pub fn finish(&mut self) -> Result<(), DeviceError> {
        self.graphics.render(self.pass)
    }

    /// Adds a part of a light, of which `picture` is the whole.
    pub fn add_glow(
        &mut self,
        picture: &Picture,
        &Glow { place, part, color }: &Glow,
    ) -> Result<(), DeviceError> {
        let (slot, all) =
            (self.slot(picture, [0, 0], Finish::Plain)?, texel_bounds(whole(picture)));
        let texel = |corner: Vec2| all.min + all.size() * ((corner - place.min) / place.size());
        let uv = slot.uv(Rect { min: texel(part.min), max: texel(part.max) });
        self.pass.push(
            Source::Page(slot.page),
            Blend::Add,
            Patch { corners: part.corners(), uv, color },
        );
        Ok(())
    }

    /// Multiplies the view by the light.
    pub fn add_light(&mut self) {
        let [width, height] = self.view.size().as_uvec2().to_array();
        let Rect { min, max } = texel_bounds(PixelRect { x: 0, y: 0, width, height });
        let uv = Rect { min: min / self.view.size(), max: max / self.view.size() };
        let patch = Patch { corners: self.view.corners(), uv, color: Color::WHITE };
        self.pass.push(Source::Light, Blend::Multiply, patch);
    }

    #[inline(always)]
    pub fn add(&mut self, mark: Mark) -> Result<(), DeviceError> {
        let Mark { source, .. } = mark;
        if source.width == 0 || source.height == 0 {
            Ok(())
        } else if source.x % PIECE + source.width > PIECE
            || source.y % PIECE + source.height > PIECE
        {
            self.add_in_pieces(mark)
        } else {
            self.add_piece(mark)
        }
    }

    /// Cuts a quad along the borders between pieces, and adds the parts that can be seen.
    #[cold]
    fn add_in_pieces(&mut self, mark: Mark) -> Result<(), DeviceError> {
        let Mark { corners: [a, b, c, d], source, .. } = mark;
        let cuts = |start: u32, length: u32| {
            (start / PIECE..(start + length).div_ceil(PIECE)).map(move |piece| {
                let from = start.max(piece * PIECE);
                (from, (start + length).min((piece + 1) * PIECE) - from)
            })
        };
        let place_of = |texel: Vec2| {
            let share = (texel - vec2(source.x as f32, source.y as f32)) / source.size();
            a.lerp(b, share.x).lerp(d.lerp(c, share.x), share.y)
        };
        for (y, height) in cuts(source.y, source.height) {
            for (x, width) in cuts(source.x, source.width) {
                let part = PixelRect { x, y, width, height };
                let corners =
                    Rect::new(vec2(x as f32, y as f32), part.size()).corners().map(place_of);
                if self.view.overlaps(&Rect::around(corners)) {
                    self.add_piece(Mark { corners, source: part, ..mark })?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_piece(&mut self, mark: Mark) -> Result<(), DeviceError> {
        let Mark { corners, picture, source, finish, color, blend } = mark;
        let slot = self.slot(picture, [source.x / PIECE, source.y / PIECE], finish)?;
        let color = if blend == Blend::Multiply { color.premultiplied() } else { color };
        let patch = Patch { corners, uv: slot.uv(texel_bounds(source)), color };
        self.pass.push(Source::Page(slot.page), blend, patch);
        Ok(())
    }

    #[inline(always)]
    fn slot(
        &mut self,
        picture: &Picture,
        place: [u32; 2],
        finish: Finish,
    ) -> Result<Slot, DeviceError> {
        let piece = Piece { picture: picture.key(), place, finish };
        let slot = match self.last {
            Some((last, slot)) if last == piece => return Ok(slot),
            _ => self.atlas.find(&piece).map_or_else(|| self.pack(picture, piece), Ok)?,
        };
        self.last = Some((piece, slot));
        Ok(slot)
    }

    #[cold]
    fn pack(&mut self, picture: &Picture, piece: Piece) -> Result<Slot, DeviceError> {
        loop {
            if let Some(slot) = self.atlas.pack(self.graphics, picture, piece)? {
                return Ok(slot);
            }
            // What is queued points into the pages, so it is drawn before they are reused.
            self.graphics.render(self.pass)?;
            self.pass.restart(None);
            self.atlas.empty();
        }
    }
}

/// The texture coordinates, in texels, that stand for a part of a picture.
///
/// They lie a hair inside it, so that rounding never reaches a neighbour in the sheet, and
/// unevenly, so that a pixel centred on the line between two texels gets the same one everywhere.
#[inline]
fn texel_bounds(source: PixelRect) -> Rect {
    let corner = vec2(source.x as f32, source.y as f32);
    Rect { min: corner + 0.0019, max: corner + source.size() - 0.0047 }
}
