use cuelight::{
    prelude::{Color, Rect, Vec2},
    window::{DeviceError, Graphics, Pass, Patch, PixelRect, Source, Surface},
};

use crate::{sheet::texture, window::Macroquad};

impl Graphics for Macroquad {
    #[cfg(not(target_family = "wasm"))]
    fn renderer(&self) -> String {
        crate::platform::renderer()
    }

    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError> {
        let gl = self.devices.gl();
        self.pages.drain(..).for_each(|page| gl.delete_texture(page));
        self.pages.resize_with(count, || texture(gl, [side; 2]));
        Ok(())
    }

    fn upload(&mut self, page: usize, place: PixelRect, bytes: Vec<u8>) -> Result<(), DeviceError> {
        let [x, y, width, height] = [place.x, place.y, place.width, place.height].map(|n| n as i32);
        self.devices.gl().texture_update_part(self.pages[page], x, y, width, height, &bytes);
        Ok(())
    }

    #[cfg(not(target_family = "wasm"))]
    fn rasterise(
        &mut self,
        face: &cuelight::window::Face,
        characters: &[char],
    ) -> Result<Vec<cuelight::window::Ink>, DeviceError> {
        self.devices.fonts.rasterise(face, characters)
    }

    #[cfg(not(target_family = "wasm"))]
    fn forget_fonts(&mut self) {
        self.devices.fonts = Default::default();
    }

    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError> {
        let gl = self.devices.gl();
        let light = self.light.texture(gl);
        let sheet = match pass.surface {
            Surface::Window => &mut self.window,
            Surface::View(size) => self.view.sized(gl, size),
            Surface::Light(size) => self.light.sized(gl, size),
        };
        let batches = pass.runs().map(|run| {
            let texture =
                if let Source::Page(page) = run.source { self.pages[page] } else { light };
            (run.patches.len(), self.pipelines.of(run.blend), texture)
        });
        sheet.draw(gl, pass.clear, pass.patches(), batches);
        Ok(())
    }

    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError> {
        let gl = self.devices.gl();
        let view = self.view.texture(gl);
        let (width, height) = gl.texture_size(view);
        let mut pixels = vec![0; width as usize * height as usize * 4];
        gl.texture_read_pixels(view, &mut pixels);
        Ok(pixels)
    }

    fn write_view(&mut self, size: [u32; 2], pixels: &[u8]) -> Result<(), DeviceError> {
        let gl = self.devices.gl();
        let view = self.view.sized(gl, size).texture(gl);
        gl.texture_update(view, pixels);
        Ok(())
    }

    fn show_view(&mut self, place: Rect) -> Result<(), DeviceError> {
        let gl = self.devices.gl();
        let uv = Rect::new(Vec2::ZERO, Vec2::ONE);
        let whole = Patch { corners: place.corners(), uv, color: Color::WHITE };
        let batch = (1, self.pipelines.replacing, self.view.texture(gl));
        self.window.draw(gl, Some(Color::BLACK), &[whole], [batch]);
        Ok(())
    }
}
