use cuelight_sim::internal::base::Name;

use super::{
    list::{List, draw_page},
    pen::{Pen, SHADE},
};
use crate::{
    error::Result,
    keys::Key,
    window::input::{Command, Keymap},
};

/// Lists what each key does, and lets the player change it.
#[derive(Default)]
pub struct KeysScreen {
    pub list: List,
    /// The button that is waiting for its new key.
    asking: Option<Name>,
}

impl KeysScreen {
    /// Takes a pressed key, and says whether the screen stays open.
    pub fn press(&mut self, key: Key, keymap: &mut Keymap) -> Result<bool> {
        let is_escape = key.name() == "escape";
        let selected = keymap.bindings().table().keys().nth(self.list.selected).cloned();
        match (self.asking.take(), selected) {
            (Some(_), _) if is_escape => {}
            (Some(button), _) => keymap.choose(&button, Some(key))?,
            _ if is_escape || keymap.bindings().commands(&[key]) == [Command::Keys] => {
                return Ok(false);
            }
            (None, Some(button)) if key.name() == "delete" => keymap.choose(&button, None)?,
            (None, selected) => self.asking = selected.filter(|_| self.list.press(key)),
        }
        Ok(true)
    }

    pub fn draw(&mut self, keymap: &Keymap, pen: &mut Pen) {
        let rows = keymap.bindings().table().keys().map(|name| {
            let keys = match self.asking.as_ref() == Some(name) {
                true => "press a key…".into(),
                false => Vec::from_iter(keymap.names_of(name)).join(", "),
            };
            [name.trim_start_matches(Command::PREFIX), &keys].map(|text| text.replace('_', " "))
        });
        pen.out.fill(pen.out.view(), SHADE);
        let area =
            draw_page("Keys", "Enter changes a key, Delete resets it, Escape goes back", pen);
        self.list.draw(&Vec::from_iter(rows), area, pen);
    }
}
