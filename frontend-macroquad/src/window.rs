use cuelight::{
    prelude::Blend,
    window::{DeviceError, QUADS_PER_RUN, WindowSpec, quad_indices},
};
use macroquad::{
    miniquad::{self, conf},
    prelude::*,
};

use crate::{
    glyphs::Fonts,
    platform::{self, Devices},
    target::{Target, material},
};

/// An open macroquad window.
pub struct Macroquad {
    pub(crate) view: Target,
    pub(crate) light: Target,
    pub(crate) pages: Vec<Target>,
    pub(crate) mesh: Mesh,
    pub(crate) indices: Vec<u16>,
    pub(crate) blending: Material,
    pub(crate) adding: Material,
    pub(crate) multiplying: Material,
    pub(crate) replacing: Material,
    pub(crate) fonts: Fonts,
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub(crate) devices: Devices,
}

/// Opens a window and calls `frame` for each of its frames until that returns false, or says why
/// it cannot. macroquad allows this once in a process. In a browser it returns before the first frame.
pub fn with_window(
    spec: &WindowSpec,
    frame: impl FnMut(&mut Macroquad) -> bool + 'static,
) -> Result<(), DeviceError> {
    platform::open(spec, frame)
}

impl Macroquad {
    /// Calls `frame` for each frame of the window that has just opened, until that returns false.
    pub(crate) async fn play(
        devices: Devices,
        mut frame: impl FnMut(&mut Self) -> bool,
    ) -> Result<(), DeviceError> {
        let mut window = Self {
            view: Target::new([1, 1]),
            light: Target::new([1, 1]),
            pages: Vec::new(),
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            indices: quad_indices(),
            blending: material(Some(Blend::Normal))?,
            adding: material(Some(Blend::Add))?,
            multiplying: material(Some(Blend::Multiply))?,
            replacing: material(None)?,
            fonts: Fonts::default(),
            devices,
        };
        while frame(&mut window) {
            next_frame().await;
        }
        Ok(())
    }

    pub(crate) fn pixels(&self) -> [u32; 2] {
        let (width, height) = miniquad::window::screen_size();
        [width as u32, height as u32]
    }
}

/// What macroquad is asked for, for a window of a size.
pub fn config(spec: &WindowSpec, [width, height]: [u32; 2]) -> macroquad::conf::Conf {
    macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: spec.title.clone(),
            window_width: width as i32,
            window_height: height as i32,
            window_resizable: true,
            high_dpi: true,
            icon: None,
            // Its render targets need more than WebGL 1 has.
            platform: conf::Platform {
                webgl_version: conf::WebGLVersion::WebGL2,
                ..Default::default()
            },
            ..Default::default()
        },
        // A larger mesh than these would be cut off.
        draw_call_vertex_capacity: QUADS_PER_RUN * 4 + 1,
        draw_call_index_capacity: QUADS_PER_RUN * 6 + 1,
        ..Default::default()
    }
}
