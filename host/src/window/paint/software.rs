use std::{sync::LazyLock, thread};

use cuelight_sim::internal::{
    base::{Blend, Color, Face, PixelRect, Rect, Vec2},
    raster::{Band, Bitmap, Patch},
};

use super::graphics::{Graphics, Pass, Source, Surface};
use crate::{media::Ink, window::DeviceError};

/// Fewer pixels than this are mostly drawn before a thread has started.
const WORTH_THREADS: u32 = 256 * 256;
/// Each thread looks at every patch, so more than these gain little.
const MOST_THREADS: usize = 4;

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
        surface.bands(1).for_each(|mut all| all.fill(Color::BLACK));
    }
    surface
}

/// Draws on all of a surface: if it is large, on a thread for each core, as a driver would.
fn in_bands(surface: &mut Bitmap, draw: &(dyn Fn(Band) + Sync)) {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    if cfg!(target_family = "wasm") || surface.size()[0] * surface.size()[1] < WORTH_THREADS {
        return surface.bands(1).for_each(draw);
    }
    thread::scope(|scope| {
        surface.bands(CORES.min(MOST_THREADS)).for_each(|band| _ = scope.spawn(|| draw(band)));
    });
}

impl Graphics for Software {
    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError> {
        self.pages = (0..count).map(|_| Bitmap::page(side)).collect();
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
        let pages = &self.pages;
        in_bands(surface, &|mut band| {
            pass.clear.inspect(|color| band.fill(*color));
            for run in pass.runs() {
                let source =
                    if let Source::Page(page) = run.source { pages.get(page) } else { light };
                source.inspect(|source| band.draw(run.patches, source, run.blend));
            }
        });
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
        in_bands(&mut self.window, &|mut band| {
            band.fill(Color::BLACK);
            band.draw(&[Patch { corners: place.corners(), uv, color }], &self.view, Blend::Normal);
        });
        Ok(())
    }
}
