use cuelight_sim::internal::{
    base::{Blend, Color, Face, PixelRect, Rect, Vec2},
    raster::{Bitmap, Patch},
};

use super::graphics::{Graphics, Pass, Source, Surface};
use crate::{media::Ink, window::DeviceError};

/// The drawing of [`Graphics`] on the CPU, for a frontend that finds no graphics card. The
/// frontend then shows [`Self::window`].
#[derive(Default)]
pub struct Software {
    pages: Vec<Bitmap>,
    light: Bitmap,
    view: Bitmap,
    window: Bitmap,
}

impl Software {
    /// As [`Graphics::set_pages`].
    pub fn set_pages(&mut self, count: usize, side: u32) {
        self.pages = (0..count).map(|_| Bitmap::new([side; 2])).collect();
    }

    /// As [`Graphics::upload`].
    pub fn upload(&mut self, page: usize, place: PixelRect, pixels: &[u8]) {
        self.pages[page].write(place, pixels);
    }

    /// As [`Graphics::render`], in a window of a size.
    pub fn render(&mut self, pass: &Pass, window: [u32; 2]) {
        let (surface, size, light) = match pass.surface {
            Surface::View(size) => (&mut self.view, size, Some(&self.light)),
            Surface::Window => (&mut self.window, window, Some(&self.light)),
            Surface::Light(size) => (&mut self.light, size, None),
        };
        prepare(surface, size, pass.clear);
        for run in pass.runs() {
            let source =
                if let Source::Page(page) = run.source { self.pages.get(page) } else { light };
            source.inspect(|source| surface.draw(run.patches, source, run.blend));
        }
    }

    /// As [`Graphics::read_view`].
    pub fn read_view(&self) -> Vec<u8> {
        self.view.bytes().to_vec()
    }

    /// As [`Graphics::show_view`], in a window of a size.
    pub fn show_view(&mut self, place: Rect, window: [u32; 2]) {
        prepare(&mut self.window, window, Some(Color::BLACK));
        let (uv, color) = (Rect::new(Vec2::ZERO, Vec2::ONE), Color::WHITE);
        self.window.draw(
            &[Patch { corners: place.corners(), uv, color }],
            &self.view,
            Blend::Normal,
        );
    }

    /// The window's width and height, and its RGBA pixels, top row first.
    pub fn window(&self) -> ([u32; 2], &[u8]) {
        (self.window.size(), self.window.bytes())
    }
}

fn prepare(surface: &mut Bitmap, size: [u32; 2], clear: Option<Color>) {
    let is_new = surface.size() != size;
    if is_new {
        *surface = Bitmap::new(size);
    }
    clear.or(is_new.then_some(Color::BLACK)).inspect(|color| surface.fill(*color));
}

/// With no window and no text library.
impl Graphics for Software {
    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError> {
        Self::set_pages(self, count, side);
        Ok(())
    }

    fn upload(
        &mut self,
        page: usize,
        place: PixelRect,
        pixels: Vec<u8>,
    ) -> Result<(), DeviceError> {
        Self::upload(self, page, place, &pixels);
        Ok(())
    }

    fn rasterise(&mut self, _: &Face, _: &[char]) -> Result<Vec<Ink>, DeviceError> {
        Ok(Vec::new())
    }

    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError> {
        Self::render(self, pass, [0; 2]);
        Ok(())
    }

    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError> {
        Ok(Self::read_view(self))
    }

    fn show_view(&mut self, _: Rect) -> Result<(), DeviceError> {
        Ok(())
    }
}
