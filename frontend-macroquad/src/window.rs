use cuelight::window::{DeviceError, WindowSpec};
use macroquad::miniquad::{
    TextureId,
    conf::{Conf, Platform, WebGLVersion},
    window::screen_size,
};

use crate::{
    pipelines::Pipelines,
    platform::{self, Devices},
    sheet::Sheet,
};

/// An open macroquad window.
pub struct Macroquad {
    pub(crate) view: Sheet,
    pub(crate) light: Sheet,
    pub(crate) window: Sheet,
    pub(crate) pages: Vec<TextureId>,
    pub(crate) pipelines: Pipelines,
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
    /// The window that has just opened.
    pub(crate) fn new(mut devices: Devices) -> Result<Self, DeviceError> {
        let gl = devices.gl();
        Ok(Self {
            view: Sheet::off_screen(gl, [1, 1]),
            light: Sheet::off_screen(gl, [1, 1]),
            window: Sheet::default(),
            pages: Vec::new(),
            pipelines: Pipelines::new(gl)?,
            devices,
        })
    }

    pub(crate) fn pixels(&self) -> [u32; 2] {
        let (width, height) = screen_size();
        [width as u32, height as u32]
    }
}

/// What macroquad is asked for, for a window of a size.
pub fn config(spec: &WindowSpec, [width, height]: [u32; 2]) -> Conf {
    Conf {
        window_title: spec.title.clone(),
        window_width: width as i32,
        window_height: height as i32,
        window_resizable: true,
        high_dpi: true,
        icon: None,
        // WebGL 1 has no indices of 32 bits.
        platform: Platform { webgl_version: WebGLVersion::WebGL2, ..Default::default() },
        ..Default::default()
    }
}
