//! A window on a desktop, with its keyboard, gamepads and audio device.

use std::{
    cell::{Cell, RefCell},
    ffi::CStr,
    panic::{self, AssertUnwindSafe},
    rc::Rc,
    time::Duration,
};

use cuelight::window::{AudioFeed, Desktop, DeviceError, Event, Frontend, SAMPLE_RATE, WindowSpec};
use macroquad::{
    miniquad::{RenderingBackend, gl, window},
    window::{get_internal_gl, next_frame, set_fullscreen},
};
use tinyaudio::{OutputDevice, OutputDeviceParameters};

use crate::{
    events::Events,
    glyphs::Fonts,
    pads::Pads,
    system::System,
    window::{Macroquad, config},
};

/// On macOS a new size includes the title bar, which is at most so many points high.
const TITLE_BAR: u32 = if cfg!(target_os = "macos") { 32 } else { 0 };

pub struct Devices {
    events: Events,
    size_before_full_screen: Option<[u32; 2]>,
    pads: Option<Pads>,
    audio: Option<OutputDevice>,
    pub fonts: Fonts,
}

impl Devices {
    #[allow(unsafe_code, reason = "macroquad lends its backend in no other way")]
    pub fn gl(&mut self) -> &mut dyn RenderingBackend {
        // SAFETY: a process has one `Devices`, and nothing calls macroquad while that is borrowed.
        unsafe { get_internal_gl() }.quad_context
    }
}

/// The name of what the open window draws with.
#[allow(unsafe_code, reason = "macroquad does not wrap `glGetString`")]
pub fn renderer() -> String {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: the window's context is current. It gives null, or a string that lives as long.
    unsafe {
        let name = gl::glGetString(GL_RENDERER);
        if name.is_null() {
            String::new()
        } else {
            CStr::from_ptr(name.cast()).to_string_lossy().into()
        }
    }
}

pub fn open(
    spec: &WindowSpec,
    mut frame: impl FnMut(&mut Macroquad) -> bool + 'static,
) -> Result<(), DeviceError> {
    let system = System::open();
    let config = config(spec, spec.size_on(system.desktop()));

    // macroquad reports a missing display by panicking, so panics are quiet until it has one.
    let usual_hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let restore_hook = move || usual_hook.take().map(panic::set_hook).is_some();
    let failure = Rc::new(RefCell::new(None));
    let (opened, failed, seen) = (restore_hook.clone(), failure.clone(), spec.seen);
    let body = async move {
        opened();
        // An input method would take the keys for its own text.
        window::set_ime_enabled(false);
        let devices = Devices {
            events: Events::subscribe(system),
            size_before_full_screen: None,
            pads: seen.then(Pads::open).flatten(),
            audio: None,
            fonts: Fonts::default(),
        };
        match Macroquad::new(devices) {
            Ok(mut window) => {
                while frame(&mut window) {
                    next_frame().await;
                }
            }
            Err(error) => *failed.borrow_mut() = Some(error),
        }
    };
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, body))) {
        Ok(()) => failure.take().map_or(Ok(()), Err),
        Err(_) if restore_hook() => Err("there is no display, or it has no OpenGL".into()),
        Err(payload) => panic::resume_unwind(payload),
    }
}

impl Frontend for Macroquad {
    fn events(&mut self) -> Vec<Event> {
        let mut events = self.devices.events.take();
        events.extend(self.devices.pads.iter_mut().flat_map(Pads::events));
        events
    }

    fn size(&self) -> [u32; 2] {
        self.pixels()
    }

    fn desktop(&self) -> Option<Desktop> {
        self.devices.events.system.desktop()
    }

    fn set_size(&mut self, [width, height]: [u32; 2]) {
        window::set_window_size(width, height + TITLE_BAR);
    }

    fn show_cursor(&mut self, is_shown: bool) {
        window::show_mouse(is_shown);
    }

    fn rumble(&mut self, pad: u32, strength: f32, lasts: Duration) {
        self.devices.pads.iter_mut().for_each(|pads| pads.rumble(pad, strength, lasts));
    }

    fn set_full_screen(&mut self, full: bool) {
        set_fullscreen(full);
        if full {
            self.devices.size_before_full_screen = Some(self.size());
        } else if let Some(size) = self.devices.size_before_full_screen.filter(|_| cfg!(windows)) {
            // There miniquad leaves the window as large as the screen.
            self.set_size(size);
        }
    }

    fn open_audio(&mut self, mut feed: AudioFeed) -> Result<(), DeviceError> {
        let wanted = OutputDeviceParameters {
            sample_rate: SAMPLE_RATE as usize,
            channels_count: 2,
            channel_sample_count: AudioFeed::BUFFER_FRAMES.into(),
        };
        let device = tinyaudio::run_output_device(wanted, move |samples| {
            samples.fill_with(|| f32::from(feed.sample()) / f32::from(i16::MAX));
        });
        self.devices.audio = Some(device.map_err(DeviceError::new)?);
        Ok(())
    }
}
