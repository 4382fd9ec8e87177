//! Single glyphs through macroquad's text, which can only draw: each is drawn and read back.

use std::collections::{HashMap, hash_map::Entry};

use cuelight::window::{DeviceError, Face, Ink};
use macroquad::prelude::*;

/// A font's atlas never shrinks, so all fonts are dropped after about this many pixels of glyphs.
const MOST_PIXELS: usize = 2 << 20;

#[derive(Default)]
pub struct Fonts {
    loaded: HashMap<u64, Font>,
    /// To draw on, by size. macroquad frees none before the frame ends, so a few are shared.
    targets: HashMap<[u32; 2], RenderTarget>,
    pixels: usize,
}

impl Fonts {
    pub fn rasterise(&mut self, face: &Face, characters: &[char]) -> Result<Vec<Ink>, DeviceError> {
        if self.pixels > MOST_PIXELS {
            (self.loaded, self.pixels) = Default::default();
        }
        self.pixels += characters.len() * (usize::from(face.size) + 4).pow(2);
        let font = Some(match self.loaded.entry(face.typeface.key()) {
            Entry::Occupied(known) => &*known.into_mut(),
            Entry::Vacant(place) => {
                let font = load_ttf_font_from_bytes(face.typeface.bytes());
                place.insert(font.map_err(DeviceError::new)?)
            }
        });

        // On a dense display macroquad rasterises larger, rounding the size up, and scales back.
        let dense_size = f32::from(face.size) * screen_dpi_scale();
        let (font_size, font_scale) = (face.size, dense_size / dense_size.ceil());
        let style = TextParams { font, font_size, font_scale, ..Default::default() };
        // Measuring caches a glyph. With all cached first, the font's atlas is uploaded only once.
        let measure = |text| (measure_text(&text, font, font_size, font_scale), text);
        let measured: Vec<_> = characters.iter().map(char::to_string).map(measure).collect();

        // Ink can reach past its advance on either side, and only its height can be measured.
        let margin = f32::from(face.size) + 2.0;
        let most =
            measured.iter().map(|(it, _)| vec2(it.width, it.height)).fold(Vec2::ONE, Vec2::max);
        let size = (most + vec2(2.0 * margin, 1.0)).ceil().min(Vec2::splat(4096.0));
        let size = size.as_uvec2().to_array();
        let room = size.map(u32::next_power_of_two);
        let target = self.targets.entry(room).or_insert_with(|| render_target(room[0], room[1]));
        let inks = measured.iter().map(|(measure, text)| {
            let pen = vec2(margin, measure.offset_y.ceil());
            draw_on(target, || {
                clear_background(BLACK);
                draw_text_ex(text, pen.x, pen.y, style.clone());
            });
            let image = target.texture.get_texture_data();
            let red = |x, y| image.bytes[(y * u32::from(image.width) + x) as usize * 4];
            Ink::from_fn((-pen).as_ivec2().to_array(), size, red)
        });
        Ok(inks.collect())
    }
}

/// Runs `draw` on a target, in its own pixels from its top left.
fn draw_on(target: &RenderTarget, draw: impl FnOnce()) {
    let (size, render_target) = (target.texture.size(), Some(target.clone()));
    let (target, zoom) = (size / 2.0, 2.0 / size);
    set_camera(&Camera2D { target, zoom, render_target, ..Default::default() });
    draw();
    // macroquad only queues draws, and a change of camera sends them.
    set_default_camera();
}
