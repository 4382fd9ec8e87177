//! macOS, which tells no layout: a key's label is learnt when it is pressed.

use cuelight::window::{Desktop, Event, Key};
use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

use super::places::key_of;

#[derive(Default)]
pub struct System {
    /// The key that the next character comes from.
    pressed: Option<Key>,
    labels: Vec<Event>,
}

impl System {
    pub fn open() -> Self {
        Self::default()
    }

    /// macOS itself keeps a new window within the desktop.
    pub fn desktop(&self) -> Option<Desktop> {
        None
    }

    pub fn labels(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.labels)
    }

    pub fn typed(&mut self, character: char, modifiers: KeyMods, _is_repeat: bool) {
        let key = self.pressed.take().filter(|_| modifiers == KeyMods::default());
        self.labels.extend(key.map(|key| Event::Label(key, character)));
    }

    pub fn key(&mut self, code: KeyCode, down: bool) -> Option<Key> {
        self.pressed = key_of(code).filter(|_| down);
        key_of(code)
    }

    pub fn released_keys(&mut self) -> Vec<Key> {
        Vec::new()
    }

    pub fn is_released(&self, _: MouseButton) -> bool {
        false
    }
}
