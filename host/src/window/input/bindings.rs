use cuelight_sim::internal::base::{Buttons, Name, PLAYERS, button, order};
use indexmap::IndexMap;

use super::{command::Command, devices::Press, layout::Layout};
use crate::keys::Key;

/// The keys of each button or command.
pub type KeyTable = IndexMap<Name, Vec<Key>>;

const DEFAULTS: [(&str, &str); 12] = [
    (button::LEFT, "left a pad_left stick_left"),
    (button::RIGHT, "right d pad_right stick_right"),
    (button::UP, "up w pad_up stick_up"),
    (button::DOWN, "down s pad_down stick_down"),
    (button::JUMP, "space pad_south"),
    (button::INTERACT, "e enter pad_west"),
    (button::CLICK, "mouse_left"),
    (button::ZOOM_IN, "plus equals keypad_plus wheel_up pad_right_shoulder"),
    (button::ZOOM_OUT, "minus keypad_minus wheel_down pad_left_shoulder"),
    (button::PAUSE, "p escape pad_start"),
    (button::LOG_UP, "page_up"),
    (button::LOG_DOWN, "page_down"),
];

/// The further players' share of the keyboard, for the first six of those buttons.
const SHARES: [&str; 3] = [
    "left right up down right_shift enter",
    "j l i k u o",
    "keypad_4 keypad_6 keypad_8 keypad_5 keypad_0 keypad_enter",
];

/// What each key does.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(KeyTable);

impl Default for Bindings {
    fn default() -> Self {
        let commands = Command::all().map(|(_, name, key)| (name, key));
        let keys = |names: &str| names.split(' ').filter_map(Key::named).collect();
        let all = DEFAULTS.into_iter().chain(commands);
        Self(all.map(|(name, names)| (name.into(), keys(names))).collect())
    }
}

impl Bindings {
    /// The defaults, where the keys that bear + and - zoom, whatever else is in their places.
    pub fn default_on(layout: &Layout) -> Self {
        let mut bindings = Self::default();
        for (name, sign) in [(button::ZOOM_IN, '+'), (button::ZOOM_OUT, '-')] {
            let mut keys = bindings.0[name].clone();
            if let Some(key) = layout.bearing(sign).filter(|key| !keys.contains(key)) {
                keys.retain(|&other| other != Key::PLUS);
                keys.insert(0, key);
                bindings.rebind(&KeyTable::from([(name.into(), keys)]));
            }
        }
        bindings
    }

    /// Gives the further players of a level of so many seats their usual keys.
    pub fn share(&mut self, seats: usize) {
        for (player, keys) in PLAYERS[1..seats].iter().zip(SHARES) {
            let binding = |((name, _), key)| (format!("{player}.{name}").into(), vec![Key(key)]);
            self.rebind(&DEFAULTS.into_iter().zip(keys.split(' ')).map(binding).collect());
        }
    }

    /// Gives each name of the table its keys, and takes those keys from whatever else had them.
    pub fn rebind(&mut self, table: &KeyTable) {
        for keys in self.0.values_mut() {
            keys.retain(|key| !table.values().any(|taken| taken.contains(key)));
        }
        self.0.extend(table.clone());
        let mut all = Vec::from_iter(self.0.drain(..));
        order::sort_by_key(&mut all, |(name, _)| is_command(name));
        self.0.extend(all);
    }

    /// Puts a key first among those of a name, unless it has a use already.
    pub fn offer(&mut self, name: &Name, key: Key) {
        if self.names(key).next().is_none() {
            self.0[name].insert(0, key);
        }
    }

    /// The game's buttons, then the window's commands.
    pub fn table(&self) -> &KeyTable {
        &self.0
    }

    /// The names of the game's buttons that these keys hold, in a level of so many seats. A
    /// gamepad has the first player's bindings, for the player whose it is.
    pub fn buttons(&self, down: &[Press], seats: usize) -> Buttons {
        let mut held = Buttons::default();
        for &Press { key, seat } in down {
            for name in self.names(key).filter(|name| !is_command(name)) {
                let (owner, own) = button::split(name);
                if !key.is_pad() || seats == 1 || owner == seat {
                    held.insert(name.clone());
                } else if owner == 0 && seat < seats {
                    held.insert(format!("{}.{own}", PLAYERS[seat]));
                }
            }
        }
        held
    }

    /// The commands that a key gives.
    pub fn commands(&self, key: Key) -> Vec<Command> {
        self.names(key).filter_map(|name| Command::named(name)).collect()
    }

    fn names(&self, key: Key) -> impl Iterator<Item = &Name> {
        self.0.iter().filter(move |(_, keys)| keys.contains(&key)).map(|(name, _)| name)
    }
}

fn is_command(name: &str) -> bool {
    name.starts_with(Command::PREFIX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_is_a_key_and_every_button_has_one() {
        let commands = Command::all().map(|(.., key)| key);
        for name in DEFAULTS.iter().flat_map(|(_, keys)| keys.split(' ')).chain(commands) {
            assert_eq!(Key::named(name).map(Key::name), Some(name));
        }
        assert_eq!(DEFAULTS.map(|(name, _)| name), button::BUILT_IN);
    }

    #[test]
    fn a_rebound_key_leaves_what_had_it() {
        let mut bindings = Bindings::default();
        bindings.rebind(&KeyTable::from([("fire".into(), vec![Key("w"), Key("backspace")])]));
        let held = |keys: &[&'static str]| {
            bindings.buttons(&Vec::from_iter(keys.iter().map(|it| Key(it).into())), 1)
        };
        assert_eq!(held(&["w"]), Buttons::from_iter(["fire"]));
        assert_eq!(held(&["up", "f5"]), Buttons::from_iter(["up"]));
        assert_eq!(
            ["backspace", "f5"].map(|it| bindings.commands(Key(it))),
            [vec![], vec![Command::Save]]
        );
    }
}
