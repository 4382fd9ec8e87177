//! X11, where miniquad names a key by its label, and has no name for one that a US keyboard lacks.
//! The place is found again from the server's map of the keyboard.

use cuelight::window::{Desktop, Event, Key};
use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

use super::{
    places::{key_of, scan_codes},
    xlib::Server,
};

/// The scan codes of the keys that type are below this.
const SCAN_CODES: u8 = 54;

#[derive(Default)]
pub struct System {
    server: Option<Server>,
    keys: Vec<Mapped>,
    /// The labels that are yet to be told.
    labels: Vec<Event>,
    /// The character of the press that comes next.
    typed: Option<char>,
    /// The held keys that miniquad has no name for, and their codes.
    nameless: Vec<(u8, Key)>,
}

/// A key that types, and what it types under each modifier and in each layout.
#[derive(PartialEq)]
struct Mapped {
    code: u8,
    key: Key,
    characters: Vec<Option<char>>,
}

impl Mapped {
    fn label(&self) -> Option<char> {
        *self.characters.first()?
    }

    /// What miniquad calls it.
    fn name(&self) -> Option<Key> {
        Key::typing(self.label().filter(|&label| label != '+')?)
    }
}

impl System {
    pub fn open() -> Self {
        let mut system = Self { server: Server::connect(), ..Self::default() };
        system.read_map();
        system
    }

    pub fn desktop(&self) -> Option<Desktop> {
        let screen = self.server.as_ref()?.screen();
        Some(Desktop { screen, usable: self.server.as_ref()?.work_area().unwrap_or(screen) })
    }

    pub fn labels(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.labels)
    }

    pub fn typed(&mut self, character: char, _: KeyMods) {
        self.typed = Some(character);
    }

    pub fn key(&mut self, code: KeyCode, down: bool) -> Option<Key> {
        let typed = self.typed.take();
        // The player may have chosen another layout.
        if down {
            self.read_map();
        }
        match (code, down) {
            (KeyCode::Unknown, true) => self.press_nameless(typed),
            (KeyCode::Unknown, false) => self.release_nameless(),
            _ => {
                let name = key_of(code)?;
                Some(self.keys.iter().find(|it| it.name() == Some(name)).map_or(name, |it| it.key))
            }
        }
    }

    pub fn lose_keys(&mut self) {
        self.nameless.clear();
    }

    /// macroquad itself lets the buttons go when the pointer leaves.
    pub fn is_released(&self, _: MouseButton) -> bool {
        false
    }

    fn read_map(&mut self) {
        let Some(server) = &self.server else { return };
        let map = server.keyboard(SCAN_CODES);
        let keys = Vec::from_iter(scan_codes().filter_map(|(scan, key)| {
            let characters = map.get(usize::from(scan))?.clone();
            Some(Mapped { code: Server::FIRST_CODE + scan, key, characters })
        }));
        if keys != self.keys {
            let label = |it: &Mapped| Event::Label(it.key, it.label().unwrap_or_default());
            (self.labels, self.keys) = (keys.iter().map(label).collect(), keys);
        }
    }

    /// The key that typed a character. A dead key types none, and is known only by being down.
    fn press_nameless(&mut self, typed: Option<char>) -> Option<Key> {
        let is_down = self.server.as_ref()?.keys_down();
        let candidates = self.keys.iter().filter(|it| match typed {
            Some(_) => it.name().is_none() && it.characters.contains(&typed),
            None => it.label().is_none() && is_down(it.code),
        });
        let found = candidates.min_by_key(|it| (!is_down(it.code), it.label() != typed))?;
        self.nameless.retain(|&(code, _)| code != found.code);
        self.nameless.push((found.code, found.key));
        Some(found.key)
    }

    fn release_nameless(&mut self) -> Option<Key> {
        let is_down = self.server.as_ref()?.keys_down();
        let released = self.nameless.iter().position(|&(code, _)| !is_down(code))?;
        Some(self.nameless.remove(released).1)
    }
}
