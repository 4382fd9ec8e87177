//! The baselines: a draw call a sprite or a particle, and each string rendered anew, nine times for its outline.

use cuelight::sim::base::Picture;

use crate::sparks::{self, Sparks};

/// The offsets of an outline's eight passes, and then of the ink.
const PASSES: [[i32; 2]; 9] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1], [0, 0]];
pub const FONT_SIZE: u16 = 16;

/// What a baseline draws each frame. Places are top left corners.
#[derive(Default)]
pub struct Drawing {
    pub pictures: Vec<Picture>,
    pub sprites: Vec<(usize, [i32; 2])>,
    pub strings: Vec<(String, [i32; 2])>,
    pub sparks: u32,
}

pub mod sdl {
    use sdl2::{
        pixels::{Color, PixelFormatEnum},
        rect::Rect,
        render::{BlendMode, TextureCreator, WindowCanvas},
        rwops::RWops,
        ttf::Sdl2TtfContext,
        video::WindowContext,
    };

    use super::*;

    pub fn prepare<'a>(
        drawing: &'a Drawing,
        creator: &'a TextureCreator<WindowContext>,
        ttf: &'a Sdl2TtfContext,
    ) -> impl FnMut(&mut WindowCanvas) {
        let mut sparks = Sparks::new(drawing.sparks);
        let bytes = RWops::from_bytes(dejavu::sans::regular()).unwrap();
        let font = ttf.load_font_from_rwops(bytes, FONT_SIZE).unwrap();
        let textures = Vec::from_iter(drawing.pictures.iter().map(|picture| {
            let (format, width) = (PixelFormatEnum::RGBA32, picture.width());
            let mut texture =
                creator.create_texture_static(format, width, picture.height()).unwrap();
            texture.update(None, picture.pixels(), width as usize * 4).unwrap();
            texture.set_blend_mode(BlendMode::Blend);
            texture
        }));
        move |canvas| {
            canvas.set_draw_color(Color::BLACK);
            canvas.clear();
            for &(index, [x, y]) in &drawing.sprites {
                let picture = &drawing.pictures[index];
                let place = Rect::new(x, y, picture.width(), picture.height());
                canvas.copy(&textures[index], None, place).unwrap();
            }
            for (text, [x, y]) in &drawing.strings {
                for [right, down] in PASSES {
                    let color = if [right, down] == [0, 0] { Color::WHITE } else { Color::BLUE };
                    let surface = font.render(text).blended(color).unwrap();
                    let place = Rect::new(x + right, y + down, surface.width(), surface.height());
                    canvas.copy(&surface.as_texture(creator).unwrap(), None, place).unwrap();
                }
            }
            canvas.set_blend_mode(BlendMode::Blend);
            for (place, [red, green, blue, alpha]) in sparks.advance() {
                canvas.set_draw_color((red, green, blue, alpha));
                let place = Rect::new(place.x as i32, place.y as i32, sparks::SIZE, sparks::SIZE);
                canvas.fill_rect(place).unwrap();
            }
            canvas.present();
        }
    }
}

pub mod quad {
    use macroquad::prelude::*;

    use super::*;

    /// Each change of texture is a draw call, and each one queued keeps buffers of its own:
    /// gigabytes in all, unless the queue is sent this often.
    const DRAW_CALLS_QUEUED: usize = 64;

    pub fn prepare(drawing: Drawing) -> impl FnMut() {
        let mut sparks = Sparks::new(drawing.sparks);
        let font = load_ttf_font_from_bytes(dejavu::sans::regular()).unwrap();
        let textures = Vec::from_iter(drawing.pictures.iter().map(|picture| {
            let (width, height) = (picture.width() as u16, picture.height() as u16);
            let texture = Texture2D::from_rgba8(width, height, picture.pixels());
            texture.set_filter(FilterMode::Nearest);
            texture
        }));
        move || {
            for (call, sprites) in (1..).zip(drawing.sprites.chunk_by(|a, b| a.0 == b.0)) {
                for &(index, [x, y]) in sprites {
                    draw_texture(&textures[index], x as f32, y as f32, WHITE);
                }
                if call % DRAW_CALLS_QUEUED == 0 {
                    set_default_camera();
                }
            }
            for (text, [x, y]) in &drawing.strings {
                for [right, down] in PASSES {
                    let color = if [right, down] == [0, 0] { WHITE } else { BLUE };
                    let (font, font_size) = (Some(&font), FONT_SIZE);
                    let style = TextParams { font, font_size, color, ..Default::default() };
                    let baseline = y + down + i32::from(FONT_SIZE);
                    draw_text_ex(text, (x + right) as f32, baseline as f32, style);
                }
            }
            for (place, color) in sparks.advance() {
                let size = sparks::SIZE as f32;
                draw_rectangle(place.x, place.y, size, size, color.into());
            }
        }
    }
}
