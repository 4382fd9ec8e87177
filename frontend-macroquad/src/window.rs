use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe},
    rc::Rc,
};

use cuelight::window::{
    AudioFeed, Desktop, DeviceError, Event, Frontend, QUADS_PER_RUN, SAMPLE_RATE, WindowSpec,
    quad_indices,
};
use gilrs::Gilrs;
use macroquad::{miniquad::window, prelude::*};
use tinyaudio::{OutputDevice, OutputDeviceParameters};

use crate::{
    events::Events,
    glyphs::Fonts,
    pads,
    system::System,
    target::{Target, material},
};

/// On macOS a new size includes the title bar, which is at most so many points high.
const TITLE_BAR: u32 = if cfg!(target_os = "macos") { 32 } else { 0 };

/// An open macroquad window.
pub struct Macroquad {
    pub(crate) view: Target,
    pub(crate) pages: Vec<Target>,
    pub(crate) mesh: Mesh,
    pub(crate) indices: Vec<u16>,
    pub(crate) blending: Material,
    pub(crate) replacing: Material,
    pub(crate) fonts: Fonts,
    events: Events,
    size_before_full_screen: Option<[u32; 2]>,
    pads: Option<Gilrs>,
    audio: Option<OutputDevice>,
}

/// Opens a window and calls `frame` for each of its frames until that returns false, or says why
/// it cannot. macroquad allows this once in a process.
pub fn with_window(
    spec: &WindowSpec,
    mut frame: impl FnMut(&mut Macroquad) -> bool + 'static,
) -> Result<(), DeviceError> {
    let system = System::open();
    let [width, height] = spec.size_on(system.desktop());
    let config = macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: spec.title.clone(),
            window_width: width as i32,
            window_height: height as i32,
            window_resizable: true,
            high_dpi: true,
            icon: None,
            ..Default::default()
        },
        // A larger mesh than these would be cut off.
        draw_call_vertex_capacity: QUADS_PER_RUN * 4 + 1,
        draw_call_index_capacity: QUADS_PER_RUN * 6 + 1,
        ..Default::default()
    };

    // macroquad reports a missing display by panicking, so panics are quiet until it has one.
    let usual_hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let restore_hook = move || usual_hook.take().map(panic::set_hook).is_some();
    let failure = Rc::new(RefCell::new(None));
    let (opened, failed, seen) = (restore_hook.clone(), failure.clone(), spec.seen);
    let body = async move {
        opened();
        match Macroquad::new(system, seen) {
            Ok(mut window) => {
                while frame(&mut window) {
                    next_frame().await;
                }
            }
            Err(cause) => *failed.borrow_mut() = Some(cause),
        }
    };
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, body))) {
        Ok(()) => failure.take().map_or(Ok(()), Err),
        Err(_) if restore_hook() => Err("there is no display, or it has no OpenGL".into()),
        Err(payload) => panic::resume_unwind(payload),
    }
}

impl Macroquad {
    fn new(system: System, wants_pads: bool) -> Result<Self, DeviceError> {
        // An input method would take the keys for its own text.
        window::set_ime_enabled(false);
        Ok(Self {
            view: Target::new([1, 1]),
            pages: Vec::new(),
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            indices: quad_indices(),
            blending: material(true)?,
            replacing: material(false)?,
            fonts: Fonts::default(),
            events: Events::subscribe(system),
            size_before_full_screen: None,
            pads: wants_pads.then(|| Gilrs::new().ok()).flatten(),
            audio: None,
        })
    }
}

impl Frontend for Macroquad {
    fn events(&mut self) -> Vec<Event> {
        let mut events = self.events.take();
        while let Some(pad) = self.pads.as_mut().and_then(Gilrs::next_event) {
            events.extend(pads::translate(pad.event));
        }
        events
    }

    fn size(&self) -> [u32; 2] {
        let (width, height) = window::screen_size();
        [width as u32, height as u32]
    }

    fn desktop(&self) -> Option<Desktop> {
        self.events.system.desktop()
    }

    fn set_size(&mut self, [width, height]: [u32; 2]) {
        window::set_window_size(width, height + TITLE_BAR);
    }

    fn set_full_screen(&mut self, full: bool) {
        set_fullscreen(full);
        if full {
            self.size_before_full_screen = Some(self.size());
        } else if let Some(size) = self.size_before_full_screen.filter(|_| cfg!(windows)) {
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
        self.audio = Some(device.map_err(DeviceError::new)?);
        Ok(())
    }
}
