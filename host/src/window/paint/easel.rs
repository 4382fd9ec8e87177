use std::ops::Range;

use cuelight_sim::internal::base::{
    Color, Draw, Glow, Optional, Picture, Quad, Rect, Snapshot, vec2,
};

use super::{
    atlas::{Atlas, Finish},
    brush::{Brush, Mark, whole},
    graphics::{Graphics, Pass, Surface},
};
use crate::{media::Glyphs, window::DeviceError};

/// Turns snapshots into passes for one [`Graphics`], and knows what is in its pages.
#[derive(Default)]
pub struct Easel {
    pub atlas: Atlas,
    glyphs: Glyphs,
    pass: Pass,
    /// Made when a light is first seen.
    glow: Option<Picture>,
}

/// What is drawn with.
pub struct Tools<'a> {
    pub graphics: &'a mut dyn Graphics,
    /// Rasterises glyphs in its place.
    pub text: Option<&'a mut dyn Graphics>,
}

impl Easel {
    /// Draws a snapshot off screen, and reads it back.
    pub fn picture(
        &mut self,
        tools: &mut Tools,
        snapshot: &Snapshot,
    ) -> Result<Picture, DeviceError> {
        let Snapshot { width, height, clear, .. } = *snapshot;
        self.atlas.begin_frame();
        self.paint(tools, snapshot, Surface::View([width, height]), Some(clear))?;
        // Blending can leave alpha a step short of opaque.
        Ok(Picture::opaque(width, height, tools.graphics.read_view()?))
    }

    pub fn paint(
        &mut self,
        Tools { graphics, text }: &mut Tools,
        snapshot: &Snapshot,
        surface: Surface,
        clear: Option<Color>,
    ) -> Result<(), DeviceError> {
        let Self { atlas, glyphs, pass, glow } = self;
        let brush = &mut Brush::new(*graphics, atlas, pass, snapshot.view());
        let (lighting, all) = (&snapshot.lighting, snapshot.draws.len());
        if lighting.covers.is_some() {
            brush.begin(Surface::Light([snapshot.width, snapshot.height]), Some(lighting.ambient));
            let picture = glow.get_or_insert_with(Glow::picture);
            lighting.glows.iter().try_for_each(|glow| brush.add_glow(picture, glow))?;
            brush.finish()?;
        }
        brush.begin(surface, clear);
        let lit = lighting.covers.map_or(0, |covers| covers.min(all));
        add_draws(brush, glyphs, text, snapshot, 0..lit)?;
        lighting.covers.inspect(|_| brush.add_light());
        add_draws(brush, glyphs, text, snapshot, lit..all)?;
        brush.finish()
    }
}

fn add_draws(
    brush: &mut Brush,
    glyphs: &mut Glyphs,
    text: &mut Option<&mut dyn Graphics>,
    snapshot: &Snapshot,
    indices: Range<usize>,
) -> Result<(), DeviceError> {
    // Plain shapes are a white texel, so that they share a draw call with sprites.
    let white = Picture::from_fn(1, 1, |_, _| Color::WHITE);
    for (index, draw) in indices.clone().zip(&snapshot.draws[indices]) {
        match *draw {
            Draw::Quad(Quad { corners, texture, color, blend }) => {
                let (picture, source, finish) = match texture {
                    Some(it) if it.is_silhouette => {
                        (&*snapshot.pictures[it.picture as usize], it.source, Finish::White)
                    }
                    Some(it) => {
                        (&*snapshot.pictures[it.picture as usize], it.source, Finish::of(blend))
                    }
                    None => (&white, whole(&white), Finish::Plain),
                };
                brush.add(Mark { corners, picture, source, finish, color, blend })?;
            }
            Draw::Glyph(_) if !Optional::outlines_are_kept() => {}
            Draw::Glyph(ref glyph) => {
                let rasterise = |face: &_, new: &_| match text {
                    Some(text) => text.rasterise(face, new),
                    None => brush.graphics.rasterise(face, new),
                };
                let stamp = glyphs.stamp(rasterise, snapshot, index, glyph)?;
                let (picture, color, blend) = (&stamp.picture, glyph.color, glyph.blend);
                let (source, finish) = (whole(picture), Finish::of(blend));
                let pen = vec2(glyph.pen[0] as f32, glyph.pen[1] as f32);
                let corners = Rect::new(pen + stamp.offset, source.size()).corners();
                brush.add(Mark { corners, picture, source, finish, color, blend })?;
            }
        }
    }
    Ok(())
}
