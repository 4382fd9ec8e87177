use cuelight_sim::internal::base::{Color, PixelRect, Rect};

use super::graphics::{Pass, Surface};
use crate::media::Canvas;

/// The drawing of [`Graphics`](super::Graphics) on the CPU, for a frontend that finds no graphics
/// card. The frontend then shows [`Self::window`].
#[derive(Default)]
pub struct Software {
    pages: Vec<Canvas>,
    view: Canvas,
    window: Canvas,
}

impl Software {
    /// As [`Graphics::set_pages`](super::Graphics::set_pages).
    pub fn set_pages(&mut self, count: usize, side: u32) {
        self.pages = (0..count).map(|_| Canvas::new([side; 2], Color::BLACK)).collect();
    }

    /// As [`Graphics::upload`](super::Graphics::upload).
    pub fn upload(&mut self, page: usize, place: PixelRect, pixels: &[u8]) {
        let page = &mut self.pages[page];
        let rows = page.pixels.chunks_mut(page.size[0] as usize).skip(place.y as usize);
        for (row, new) in rows.zip(pixels.as_chunks().0.chunks(place.width as usize)) {
            row[place.x as usize..][..new.len()].copy_from_slice(new);
        }
    }

    /// As [`Graphics::render`](super::Graphics::render), in a window of a size.
    pub fn render(&mut self, pass: &Pass, window: [u32; 2]) {
        let (canvas, size) = match pass.surface {
            Surface::View(size) => (&mut self.view, size),
            Surface::Window => (&mut self.window, window),
        };
        if pass.clear.is_some() || canvas.size != size {
            *canvas = Canvas::new(size, pass.clear.unwrap_or(Color::BLACK));
        }
        for (page, patches) in pass.runs() {
            let Canvas { size: [side, _], pixels } = &self.pages[page];
            for patch in patches {
                let [min, max] = [patch.uv.min, patch.uv.max].map(|uv| uv * *side as f32);
                canvas.quad(patch.corners, Rect { min, max }, |x, y| {
                    Color(pixels[(y * side + x) as usize]).tinted(patch.color)
                });
            }
        }
    }

    /// As [`Graphics::read_view`](super::Graphics::read_view).
    pub fn read_view(&self) -> Vec<u8> {
        self.view.pixels.as_flattened().to_vec()
    }

    /// As [`Graphics::show_view`](super::Graphics::show_view), in a window of a size.
    pub fn show_view(&mut self, place: Rect, window: [u32; 2]) {
        self.window = Canvas::new(window, Color::BLACK);
        let Canvas { size: view, pixels } = &self.view;
        let [columns, rows] = [0, 1].map(|axis| {
            let (side, shown) = (view[axis] as usize, place.size()[axis] as usize);
            Vec::from_iter((0..shown).map(|at| (2 * at + 1) * side / (2 * shown)))
        });
        let lines = self.window.pixels.chunks_mut(window[0].max(1) as usize);
        for (line, row) in lines.skip(place.min.y as usize).zip(rows) {
            let row = &pixels[row * view[0] as usize..];
            let line = line.iter_mut().skip(place.min.x as usize);
            line.zip(&columns).for_each(|(pixel, &column)| *pixel = row[column]);
        }
    }

    /// The window's width and height, and its RGBA pixels, top row first.
    pub fn window(&self) -> ([u32; 2], &[u8]) {
        (self.window.size, self.window.pixels.as_flattened())
    }
}
