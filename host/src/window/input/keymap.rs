use std::sync::Arc;

use cuelight_sim::internal::base::{Buttons, Checker, Name, Table, button, order, unknown};
use indexmap::IndexMap;

use super::{
    bindings::{Bindings, KeyTable},
    devices::Press,
    layout::Layout,
};
use crate::{
    error::{Error, Result},
    keys::{Key, key_names},
    storage::{Store, read_source},
};

const FILE: &str = "keys.json";
/// Names in the player's file go by label, unless they begin with this.
const BY_PLACE: &str = "at_";

/// The default bindings, under the level's, under the player's own, which are kept in a file.
#[derive(Default)]
pub struct Keymap {
    level: KeyTable,
    /// How many seats the level has past the first.
    further_seats: usize,
    /// As the file has them, since what a name means depends on the layout.
    player: IndexMap<Name, Vec<Name>>,
    store: Option<Arc<dyn Store>>,
    layout: Layout,
    bindings: Bindings,
}

impl Keymap {
    /// What each key does now.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// What the player calls the keys of a button or command.
    pub fn names_of(&self, button: &str) -> impl Iterator<Item = String> {
        self.bindings.table().get(button).into_iter().flatten().map(|&key| self.layout.name(key))
    }

    /// The names of the buttons that these keys hold.
    pub fn buttons(&self, down: &[Press]) -> Buttons {
        self.bindings.buttons(down, self.further_seats + 1)
    }

    /// Takes the `buttons` of a level of so many seats.
    pub fn set_level<'a>(
        &mut self,
        buttons: impl IntoIterator<Item = (&'a Name, &'a Vec<Name>)>,
        seats: usize,
    ) {
        let seated = buttons.into_iter().filter(|(name, _)| button::split(name).0 < seats);
        (self.level, self.further_seats) = (key_table(seated, Key::named), seats - 1);
        self.combine();
    }

    /// Takes what the player's keys bear.
    pub fn set_layout(&mut self, layout: &Layout) {
        self.layout.clone_from(layout);
        self.combine();
    }

    /// Takes the player's keys from a store, if it has any, and keeps their changes in it.
    pub fn read(&mut self, store: Arc<dyn Store>) -> Result<()> {
        let Some(source) = read_source(&**self.store.insert(store), FILE)? else { return Ok(()) };
        let Table::<Vec<Name>>(table) = source.parse()?;
        let mut check = Checker::default();
        for (button, keys) in &table {
            for key in keys.iter().filter(|key| self.player_key(key).is_none()) {
                check.fault(button, unknown("key", key, key_names()));
            }
        }
        self.player = table.into_iter().collect();
        self.combine();
        Error::all(source.errors(&check.into_faults()))
    }

    /// Makes `key` the one key of a button on its kind of device; with none, undoes that.
    pub fn choose(&mut self, button: &Name, key: Option<Key>) -> Result<()> {
        let mut chosen = key_table(&self.player, |name| self.player_key(name));
        match key {
            Some(key) => {
                chosen.values_mut().for_each(|keys| keys.retain(|&other| other != key));
                let before = self.bindings.table().get(button).into_iter().flatten().copied();
                let kept = before.filter(|other| other.is_pad() != key.is_pad());
                let mut keys: Vec<_> = kept.chain([key]).collect();
                order::sort_by_key(&mut keys, |key| key.is_pad());
                chosen.insert(button.clone(), keys);
            }
            None => _ = chosen.shift_remove(button),
        }
        let names = |keys: Vec<Key>| keys.into_iter().map(|key| self.player_name(key)).collect();
        self.player = chosen.into_iter().map(|(button, keys)| (button, names(keys))).collect();
        self.combine();
        let store =
            self.store.as_ref().ok_or_else(|| Error::new("there is nowhere to keep keys"))?;
        store.write(FILE, format!("{:#}", serde_json::json!(self.player)).as_bytes())
    }

    fn player_key(&self, name: &str) -> Option<Key> {
        match name.strip_prefix(BY_PLACE) {
            Some(place) => Key::named(place),
            None => Key::named(name).map(|key| self.layout.namesake(key)),
        }
    }

    fn player_name(&self, key: Key) -> Name {
        let prefix = if self.layout.namesake(key) == key { "" } else { BY_PLACE };
        [prefix, key.name()].concat().into()
    }

    fn combine(&mut self) {
        self.bindings = Bindings::default_on(&self.layout);
        self.bindings.share(self.further_seats + 1);
        let mut level = self.level.clone();
        for plus in level.values_mut().flatten().filter(|key| **key == Key::PLUS) {
            *plus = self.layout.namesake(*plus);
        }
        self.bindings.rebind(&level);
        // A level that says "press M" means the key that bears it.
        for (button, keys) in &self.level {
            keys.iter()
                .rev()
                .for_each(|&key| self.bindings.offer(button, self.layout.namesake(key)));
        }
        // A button that this level lacks would make a recording that no test accepts.
        let mut player = key_table(&self.player, |name| self.player_key(name));
        player.retain(|name, _| self.bindings.table().contains_key(name));
        self.bindings.rebind(&player);
    }
}

fn key_table<'a>(
    names: impl IntoIterator<Item = (&'a Name, &'a Vec<Name>)>,
    key: impl Fn(&str) -> Option<Key>,
) -> KeyTable {
    let keys = |names: &[Name]| names.iter().filter_map(|name| key(name)).collect();
    names.into_iter().map(|(button, names)| (button.clone(), keys(names))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A keymap on which the keys that a US keyboard has as `places` bear `labels`.
    fn on(places: &str, labels: &str) -> Keymap {
        let (mut keymap, mut layout) = (Keymap::default(), Layout::default());
        for (place, label) in places.chars().zip(labels.chars()) {
            layout.label(Key::typing(place).unwrap(), label);
        }
        keymap.set_layout(&layout);
        keymap
    }

    fn azerty() -> Keymap {
        on("qwaz;m69-", "azqwm,-ç)")
    }

    fn held(keymap: &Keymap, place: &'static str) -> String {
        keymap.buttons(&[Key(place).into()]).iter().map(Name::as_str).collect()
    }

    #[test]
    fn keys_go_by_place_and_are_named_by_label() {
        let name = |keymap: &Keymap, button, index| keymap.names_of(button).nth(index).unwrap();
        assert_eq!((held(&azerty(), "w"), name(&azerty(), "up", 1)), ("up".into(), "z".into()));
        assert_eq!(name(&azerty(), "window_quieter", 0), "9");
        assert_eq!(name(&on("e", "У"), "interact", 0), "у");
        assert_eq!(name(&on("e", "."), "interact", 0), "period");
    }

    #[test]
    fn plus_and_minus_zoom_wherever_they_are() {
        let mut swedish = on("-/", "+-");
        assert_eq!([held(&swedish, "minus"), held(&swedish, "slash")], ["zoom_in", "zoom_out"]);
        swedish.set_level([(&"more".into(), &vec!["plus".into()])], 1);
        assert_eq!(held(&swedish, "minus"), "more");
    }

    #[test]
    fn a_levels_key_also_goes_by_label_where_that_takes_no_other_key() {
        let mut keymap = azerty();
        keymap.set_level(
            [(&"map".into(), &vec!["m".into()]), (&"quaff".into(), &vec!["q".into()])],
            1,
        );
        let buttons = ["m", "semicolon", "q", "a"].map(|place| held(&keymap, place));
        assert_eq!(buttons, ["map", "map", "quaff", "left"]);
        assert_eq!(Vec::from_iter(keymap.names_of("map")), ["m", "comma"]);
    }

    #[test]
    fn the_players_file_names_labels_and_keeps_any_place() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("keys.json");
        std::fs::write(&file, r#"{ "up": ["z"], "jump": ["m"] }"#).unwrap();
        let reopened = || {
            let mut keymap = azerty();
            keymap.read(Arc::new(crate::storage::Folder::at(folder.path().into()))).unwrap();
            keymap
        };
        assert_eq!([held(&reopened(), "w"), held(&reopened(), "semicolon")], ["up", "jump"]);
        // The key that bears `)` has no name but its place's, and another key bears a minus.
        reopened().choose(&"down".into(), Some(Key("minus"))).unwrap();
        let buttons = ["w", "semicolon", "minus", "6"].map(|place| held(&reopened(), place));
        assert_eq!(buttons, ["up", "jump", "down", "zoom_out"]);
    }
}
