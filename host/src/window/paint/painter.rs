use cuelight_sim::internal::base::{Color, Draw, Picture, PixelRect, Rect, Snapshot, Vec2, vec2};

use super::{
    atlas::{Atlas, PIECE, Slot},
    graphics::{Graphics, Pass, Patch, Surface},
};
use crate::{
    media::{Glyphs, texel_bounds},
    window::DeviceError,
};

/// Draws snapshots through a frontend's [`Graphics`], in bounded memory and few draw calls.
#[derive(Default)]
pub struct Painter {
    atlas: Atlas,
    glyphs: Glyphs,
    pass: Pass,
}

impl Painter {
    /// Draws a snapshot at a place in a window of a size, with black around it.
    pub fn show(
        &mut self,
        graphics: &mut dyn Graphics,
        snapshot: &Snapshot,
        place: Rect,
        window: [u32; 2],
    ) -> Result<(), DeviceError> {
        self.atlas.begin_frame();
        let size = [snapshot.width, snapshot.height];
        // Where the view is the whole window, a copy of every pixel can be saved.
        if size == window {
            return self.paint(graphics, snapshot, Surface::Window, Some(snapshot.clear));
        }
        self.paint(graphics, snapshot, Surface::View(size), Some(snapshot.clear))?;
        graphics.show_view(place)
    }

    /// Draws a snapshot of the window's own size over what the window has.
    pub fn overlay(
        &mut self,
        graphics: &mut dyn Graphics,
        snapshot: &Snapshot,
    ) -> Result<(), DeviceError> {
        if snapshot.draws.is_empty() {
            Ok(())
        } else {
            self.paint(graphics, snapshot, Surface::Window, None)
        }
    }

    /// Draws a snapshot off screen, and reads it back.
    pub fn picture(
        &mut self,
        graphics: &mut dyn Graphics,
        snapshot: &Snapshot,
    ) -> Result<Picture, DeviceError> {
        let Snapshot { width, height, clear, .. } = *snapshot;
        self.paint(graphics, snapshot, Surface::View([width, height]), Some(clear))?;
        let mut pixels = graphics.read_view()?;
        // Blending can leave alpha a step short of opaque.
        pixels.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
        Ok(Picture::new(width, height, pixels))
    }

    /// Frees all pictures, glyphs and fonts, as at the end of a level.
    pub fn forget(&mut self, graphics: &mut dyn Graphics) -> Result<(), DeviceError> {
        *self = Self::default();
        graphics.forget_fonts();
        graphics.set_pages(0, 0)
    }

    fn paint(
        &mut self,
        graphics: &mut dyn Graphics,
        snapshot: &Snapshot,
        surface: Surface,
        clear: Option<Color>,
    ) -> Result<(), DeviceError> {
        let Self { atlas, glyphs, pass } = self;
        pass.surface = surface;
        pass.restart(clear.map(|Color([red, green, blue, _])| Color([red, green, blue, 255])));
        // Plain shapes are a white texel, so that they share a draw call with sprites.
        let white = Picture::from_fn(1, 1, |_, _| Color::WHITE);
        let mut brush = Brush { graphics, atlas, pass, view: snapshot.view() };

        for (index, draw) in snapshot.draws.iter().enumerate() {
            match draw {
                Draw::Quad(quad) => {
                    let (picture, source) = quad.texture.map_or((&white, whole(&white)), |it| {
                        (&snapshot.pictures[it.picture as usize], it.source)
                    });
                    brush.add(Mark {
                        corners: quad.corners,
                        picture,
                        source,
                        color: quad.color,
                    })?;
                }
                Draw::Glyph(glyph) => {
                    let rasterise = |face: &_, new: &_| brush.graphics.rasterise(face, new);
                    let stamp = glyphs.stamp(rasterise, snapshot, index, glyph)?;
                    let source = whole(&stamp.picture);
                    let pen = vec2(glyph.pen[0] as f32, glyph.pen[1] as f32);
                    let place = Rect::new(pen + stamp.offset, source.size());
                    let (corners, picture) = (place.corners(), &stamp.picture);
                    brush.add(Mark { corners, picture, source, color: glyph.color })?;
                }
            }
        }
        graphics.render(pass)
    }
}

#[inline]
fn whole(picture: &Picture) -> PixelRect {
    PixelRect { x: 0, y: 0, width: picture.width(), height: picture.height() }
}

/// A tinted part of a picture, and where its corners go.
#[derive(Clone, Copy)]
struct Mark<'a> {
    corners: [Vec2; 4],
    picture: &'a Picture,
    source: PixelRect,
    color: Color,
}

/// Adds patches to one frame.
struct Brush<'a> {
    graphics: &'a mut dyn Graphics,
    atlas: &'a mut Atlas,
    pass: &'a mut Pass,
    view: Rect,
}

impl Brush<'_> {
    #[inline]
    fn add(&mut self, mark: Mark) -> Result<(), DeviceError> {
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
                let [min, max] =
                    [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
                if self.view.overlaps(&Rect { min, max }) {
                    self.add_piece(Mark { corners, source: part, ..mark })?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn add_piece(&mut self, mark: Mark) -> Result<(), DeviceError> {
        let Mark { corners, picture, source, color } = mark;
        let piece = [source.x / PIECE, source.y / PIECE];
        let Slot { page, shift } = match self.atlas.find(picture, piece) {
            Some(slot) => slot,
            None => self.pack(picture, piece)?,
        };
        let (texels, texel) = (texel_bounds(source), 1.0 / self.atlas.side() as f32);
        let uv = Rect { min: (texels.min + shift) * texel, max: (texels.max + shift) * texel };
        self.pass.push(page, Patch { corners, uv, color });
        Ok(())
    }

    #[cold]
    fn pack(&mut self, picture: &Picture, piece: [u32; 2]) -> Result<Slot, DeviceError> {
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
