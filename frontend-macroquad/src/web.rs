//! A canvas in a page. macroquad's backend draws on it, and the page does the rest.

use std::time::Duration;

use cuelight::window::{AudioFeed, DeviceError, Event, Frontend, WindowSpec, page};
use macroquad::miniquad::{self, EventHandler, GlContext, RenderingBackend};

use crate::window::{Macroquad, config};

pub struct Devices(GlContext);

impl Devices {
    pub fn gl(&mut self) -> &mut dyn RenderingBackend {
        &mut self.0
    }
}

/// The page calls for frames until the game tells it of its end.
struct Frames<F>(Macroquad, F);

impl<F: FnMut(&mut Macroquad) -> bool> EventHandler for Frames<F> {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.1(&mut self.0);
    }
}

pub fn open(
    spec: &WindowSpec,
    frame: impl FnMut(&mut Macroquad) -> bool + 'static,
) -> Result<(), DeviceError> {
    page::set_title(&spec.title);
    miniquad::start(config(spec, spec.view), || {
        // There is no caller to tell, and the page shows a panic.
        let window = Macroquad::new(Devices(GlContext::new()));
        Box::new(Frames(window.expect("this browser cannot draw the game"), frame))
    });
    Ok(())
}

impl Frontend for Macroquad {
    fn events(&mut self) -> Vec<Event> {
        page::events()
    }

    fn size(&self) -> [u32; 2] {
        self.pixels()
    }

    /// The canvas fills whatever room the page has.
    fn set_size(&mut self, _: [u32; 2]) {}

    fn set_title(&mut self, title: &str) {
        page::set_title(title);
    }

    fn set_text_input(&mut self, is_wanted: bool) {
        page::set_text_input(is_wanted);
    }

    fn show_cursor(&mut self, is_shown: bool) {
        page::show_cursor(is_shown);
    }

    fn rumble(&mut self, pad: u32, strength: f32, lasts: Duration) {
        page::rumble(pad, strength, lasts);
    }

    fn set_full_screen(&mut self, full: bool) {
        page::set_full_screen(full);
    }

    fn open_audio(&mut self, feed: AudioFeed) -> Result<(), DeviceError> {
        page::open_audio(feed)
    }
}
