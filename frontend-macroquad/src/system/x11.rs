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
    /// The character of the press that comes next, and whether that only repeats.
    typed: Option<(char, bool)>,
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

    pub fn typed(&mut self, character: char, _: KeyMods, is_repeat: bool) {
        self.typed = Some((character, is_repeat));
    }

    pub fn key(&mut self, code: KeyCode, down: bool) -> Option<Key> {
        let typed = self.typed.take();
        // The player may have chosen another layout.
        if down {
            self.read_map();
        }
        match (code, down) {
            (KeyCode::Unknown, true) => self.press_nameless(typed),
            _ => {
                let name = key_of(code)?;
                Some(self.keys.iter().find(|it| it.name() == Some(name)).map_or(name, |it| it.key))
            }
        }
    }

    /// The keys that have come up with no word of which they were.
    pub fn released_keys(&mut self) -> Vec<Key> {
        let Some(server) = self.server.as_ref().filter(|_| !self.nameless.is_empty()) else {
            return Vec::new();
        };
        let is_down = server.keys_down();
        self.nameless.extract_if(.., |(code, _)| !is_down(*code)).map(|(_, key)| key).collect()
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
    fn press_nameless(&mut self, typed: Option<(char, bool)>) -> Option<Key> {
        let is_down = self.server.as_ref()?.keys_down();
        let (typed, is_repeat) = typed.unzip();
        // A quick tap may be over by now, but a repeat that comes after the release is none.
        let is_tap = is_repeat == Some(false);
        let candidates = self.keys.iter().filter(|it| is_tap || is_down(it.code));
        let candidates = candidates.filter(|it| match typed {
            Some(_) => it.name().is_none() && it.characters.contains(&typed),
            None => it.label().is_none(),
        });
        let found = candidates.min_by_key(|it| (!is_down(it.code), it.label() != typed))?;
        self.nameless.retain(|&(code, _)| code != found.code);
        self.nameless.push((found.code, found.key));
        Some(found.key)
    }
}
