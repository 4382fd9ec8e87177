use cuelight_sim::internal::{
    base::{Blend, Color, Face, PixelRect, Rect, Vec2},
    raster::{Bitmap, Patch},
};

use super::graphics::{Graphics, Pass, Source, Surface};
use crate::{media::Ink, window::DeviceError};

/// Drawing on the CPU, with no window and no text library.
#[derive(Default)]
pub struct Software {
    pages: Vec<Bitmap>,
    light: Bitmap,
    pub view: Bitmap,
    pub window: Bitmap,
}

impl Software {
    pub fn set_window_size(&mut self, size: [u32; 2]) {
        resize(&mut self.window, size);
    }
}

fn resize(surface: &mut Bitmap, size: [u32; 2]) -> &mut Bitmap {
    if surface.size() != size {
        *surface = Bitmap::new(size);
        surface.fill(Color::BLACK);
    }
    surface
}

impl Graphics for Software {
    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError> {
        self.pages = (0..count).map(|_| Bitmap::new([side; 2])).collect();
        Ok(())
    }

    fn upload(
        &mut self,
        page: usize,
        place: PixelRect,
        pixels: Vec<u8>,
    ) -> Result<(), DeviceError> {
        self.pages[page].write(place, &pixels);
        Ok(())
    }

    fn rasterise(&mut self, _: &Face, _: &[char]) -> Result<Vec<Ink>, DeviceError> {
        Ok(Vec::new())
    }

    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError> {
        let (surface, light) = match pass.surface {
            Surface::View(size) => (resize(&mut self.view, size), Some(&self.light)),
            Surface::Window => (&mut self.window, Some(&self.light)),
            Surface::Light(size) => (resize(&mut self.light, size), None),
        };
        pass.clear.inspect(|color| surface.fill(*color));
        for run in pass.runs() {
            let source =
                if let Source::Page(page) = run.source { self.pages.get(page) } else { light };
            source.inspect(|source| surface.draw(run.patches, source, run.blend));
        }
        Ok(())
    }

    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError> {
        Ok(self.view.bytes().to_vec())
    }

    fn write_view(
        &mut self,
        size @ [width, height]: [u32; 2],
        pixels: &[u8],
    ) -> Result<(), DeviceError> {
        resize(&mut self.view, size).write(PixelRect { x: 0, y: 0, width, height }, pixels);
        Ok(())
    }

    fn show_view(&mut self, place: Rect) -> Result<(), DeviceError> {
        let (uv, color) = (Rect::new(Vec2::ZERO, Vec2::ONE), Color::WHITE);
        self.window.fill(Color::BLACK);
        self.window.draw(
            &[Patch { corners: place.corners(), uv, color }],
            &self.view,
            Blend::Normal,
        );
        Ok(())
    }
}
