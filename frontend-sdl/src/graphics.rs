use std::{
    ffi::{CStr, c_char},
    mem::transmute,
};

use cuelight::{
    prelude::{Blend, Color, Rect},
    window::{DeviceError, Face, Graphics, Ink, Pass, Patch, PixelRect, Source, Surface},
};
use sdl2::{
    pixels::{self, PixelFormatEnum},
    rect::{self, FPoint},
    render::{BlendMode, Texture, TextureCreator, Vertex, WindowCanvas},
    video::WindowContext,
};

use crate::{glyphs, window::Sdl};

const RGBA: PixelFormatEnum = PixelFormatEnum::RGBA32;

impl Graphics for Sdl<'_> {
    #[allow(unsafe_code, reason = "SDL does not wrap `glGetString`")]
    fn renderer(&self) -> String {
        const GL_RENDERER: u32 = 0x1f01;
        type GetString = unsafe extern "system" fn(u32) -> *const c_char;
        let (name, video) = (self.canvas.info().name, self.canvas.window().subsystem());
        let function = name.starts_with("opengl").then(|| video.gl_get_proc_address("glGetString"));
        let Some(function) = function.filter(|it| !it.is_null()) else { return name.into() };
        // SAFETY: that is its signature, and the renderer has made its context current. It gives
        // null, or a string that lives as long as the context.
        unsafe {
            let driver = transmute::<*const (), GetString>(function)(GL_RENDERER);
            if driver.is_null() {
                name.into()
            } else {
                CStr::from_ptr(driver).to_string_lossy().into()
            }
        }
    }

    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError> {
        self.pages.clear();
        for _ in 0..count {
            let page = self.textures.create_texture_static(RGBA, side, side);
            self.pages.push(page.map_err(DeviceError::new)?);
        }
        Ok(())
    }

    fn upload(
        &mut self,
        page: usize,
        place: PixelRect,
        pixels: Vec<u8>,
    ) -> Result<(), DeviceError> {
        let PixelRect { x, y, width, height } = place;
        let place = rect::Rect::new(x as i32, y as i32, width, height);
        self.pages[page].update(place, &pixels, width as usize * 4).map_err(DeviceError::new)
    }

    fn rasterise(&mut self, face: &Face, characters: &[char]) -> Result<Vec<Ink>, DeviceError> {
        glyphs::rasterise(&self.ttf, face, characters)
    }

    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError> {
        let Self { canvas, textures, view, light, pages, vertices, indices, .. } = self;
        let (target, mut light) = match pass.surface {
            Surface::Window => (None, Some(light)),
            Surface::View(size) => (Some((view, size)), Some(light)),
            Surface::Light(size) => (Some((light, size)), None),
        };
        let mut drawn = Ok(());
        let mut draw = |canvas: &mut WindowCanvas| {
            if let Some(clear) = pass.clear {
                canvas.set_draw_color(color(clear));
                canvas.clear();
            }
            drawn = pass.runs().try_for_each(|run| {
                let texture = match run.source {
                    Source::Page(page) => &mut pages[page],
                    Source::Light => light.as_mut().ok_or("the light cannot light itself")?,
                };
                texture.set_blend_mode(match run.blend {
                    Blend::Normal => BlendMode::Blend,
                    Blend::Add => BlendMode::Add,
                    Blend::Multiply => BlendMode::Mul,
                });
                vertices.clear();
                run.patches.iter().for_each(|patch| vertices.extend(vertices_of(patch)));
                canvas.render_geometry(vertices, Some(texture), &indices[..run.patches.len() * 6])
            });
        };
        match target {
            None => draw(canvas),
            Some((target, size)) => {
                resize(target, size, textures)?;
                canvas.with_texture_canvas(target, draw).map_err(DeviceError::new)?;
            }
        }
        Ok(drawn?)
    }

    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError> {
        let mut pixels = Ok(Vec::new());
        let read = |canvas: &mut WindowCanvas| pixels = canvas.read_pixels(None, RGBA);
        self.canvas.with_texture_canvas(&mut self.view, read).map_err(DeviceError::new)?;
        Ok(pixels?)
    }

    fn write_view(&mut self, size: [u32; 2], pixels: &[u8]) -> Result<(), DeviceError> {
        resize(&mut self.view, size, self.textures)?;
        self.view.update(None, pixels, size[0] as usize * 4).map_err(DeviceError::new)
    }

    fn show_view(&mut self, place: Rect) -> Result<(), DeviceError> {
        let (corner, size) = (place.min, place.size());
        let place = rect::Rect::new(corner.x as i32, corner.y as i32, size.x as u32, size.y as u32);
        self.canvas.set_draw_color(color(Color::BLACK));
        self.canvas.clear();
        Ok(self.canvas.copy(&self.view, None, place)?)
    }
}

/// Makes a target anew if it has another size.
fn resize<'a>(
    target: &mut Texture<'a>,
    [width, height]: [u32; 2],
    textures: &'a TextureCreator<WindowContext>,
) -> Result<(), DeviceError> {
    if (target.query().width, target.query().height) != (width, height) {
        *target = textures.create_texture_target(RGBA, width, height).map_err(DeviceError::new)?;
    }
    Ok(())
}

#[inline]
fn vertices_of(patch: &Patch) -> [Vertex; 4] {
    patch.vertices().map(|(place, uv)| Vertex {
        position: FPoint::new(place.x, place.y),
        color: color(patch.color),
        tex_coord: FPoint::new(uv.x, uv.y),
    })
}

fn color(Color([red, green, blue, alpha]): Color) -> pixels::Color {
    pixels::Color::RGBA(red, green, blue, alpha)
}
