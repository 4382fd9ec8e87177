use cuelight::{
    prelude::Blend,
    window::{DeviceError, Face, Graphics, Ink, Pass, Patch, PixelRect, Run, Source, Surface},
};
use macroquad::prelude::*;

use crate::{
    target::{Target, draw_on},
    window::Macroquad,
};

/// macroquad keeps buffers for as many draw calls as it ever had queued, so few are left to queue.
const RUNS_QUEUED: usize = 8;

impl Graphics for Macroquad {
    #[cfg(not(target_family = "wasm"))]
    fn renderer(&self) -> String {
        crate::platform::renderer()
    }

    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError> {
        // A target is the only texture that macroquad makes without pixels to fill it.
        self.pages = (0..count).map(|_| Target::new([side; 2])).collect();
        Ok(())
    }

    fn upload(&mut self, page: usize, place: PixelRect, bytes: Vec<u8>) -> Result<(), DeviceError> {
        let [x, y, width, height] = [place.x, place.y, place.width, place.height].map(|n| n as i32);
        let image = Image { bytes, width: width as u16, height: height as u16 };
        self.pages[page].texture().update_part(&image, x, y, width, height);
        Ok(())
    }

    fn rasterise(&mut self, face: &Face, characters: &[char]) -> Result<Vec<Ink>, DeviceError> {
        self.fonts.rasterise(&self.blending, face, characters)
    }

    fn forget_fonts(&mut self) {
        self.fonts = Default::default();
    }

    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError> {
        let Self { view, light, pages, mesh, indices, blending, adding, multiplying, .. } = self;
        let target = match pass.surface {
            Surface::Window => None,
            Surface::View(size) => Some(view.sized(size)),
            Surface::Light(size) => Some(light.sized(size)),
        };
        let target = target.as_ref();
        if let Some(clear) = pass.clear {
            draw_on(target, blending, || clear_background(clear.0.into()));
        }
        for runs in Vec::from_iter(pass.runs()).chunks(RUNS_QUEUED) {
            draw_on(target, blending, || {
                for &Run { source, blend, patches } in runs {
                    gl_use_material(match blend {
                        Blend::Normal => blending,
                        Blend::Add => adding,
                        Blend::Multiply => multiplying,
                    });
                    let source =
                        if let Source::Page(page) = source { &pages[page] } else { &*light };
                    mesh.texture = Some(source.texture().weak_clone());
                    mesh.vertices.clear();
                    patches.iter().for_each(|patch| mesh.vertices.extend(vertices_of(patch)));
                    mesh.indices.clear();
                    mesh.indices.extend(&indices[..patches.len() * 6]);
                    draw_mesh(mesh);
                }
            });
        }
        Ok(())
    }

    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError> {
        Ok(self.view.texture().get_texture_data().bytes)
    }

    fn write_view(&mut self, size: [u32; 2], pixels: &[u8]) -> Result<(), DeviceError> {
        self.view.sized(size).texture().update_from_bytes(size[0], size[1], pixels);
        Ok(())
    }

    fn show_view(&mut self, place: cuelight::prelude::Rect) -> Result<(), DeviceError> {
        let dest_size = Some(place.size().to_array().into());
        let stretch = DrawTextureParams { dest_size, ..Default::default() };
        draw_on(None, &self.replacing, || {
            draw_texture_ex(self.view.texture(), place.min.x, place.min.y, WHITE, stretch);
        });
        Ok(())
    }
}

#[inline]
fn vertices_of(patch: &Patch) -> [Vertex; 4] {
    patch.vertices().map(|(place, uv)| Vertex {
        position: vec3(place.x, place.y, 0.0),
        uv: vec2(uv.x, uv.y),
        color: patch.color.0,
        normal: Vec4::ZERO,
    })
}
