//! A canvas in a page. macroquad draws on it, and the page does the rest.

use std::time::Duration;

use cuelight::window::{AudioFeed, DeviceError, Event, Frontend, WindowSpec, page};

use crate::window::{Macroquad, config};

pub struct Devices;

pub fn open(
    spec: &WindowSpec,
    frame: impl FnMut(&mut Macroquad) -> bool + 'static,
) -> Result<(), DeviceError> {
    page::set_title(&spec.title);
    macroquad::Window::from_config(config(spec, spec.view), async {
        // There is no caller left to tell, and the page shows a panic.
        Macroquad::play(Devices, frame).await.expect("this browser cannot draw the game");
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
