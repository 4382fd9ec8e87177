use std::path::PathBuf;

use cuelight_sim::base::{Checker, Name, Table, unknown};
use indexmap::IndexMap;

use super::bindings::{Bindings, KeyTable};
use crate::{
    error::{Error, Result},
    files::{Files, write_whole},
    keys::{Key, key_names},
    load::Source,
};

/// The default bindings, under the level's, under the player's own, which are kept in a file.
#[derive(Default)]
pub struct Keymap {
    level: KeyTable,
    player: KeyTable,
    file: Option<PathBuf>,
    bindings: Bindings,
}

impl Keymap {
    /// What each key does now.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// Takes a level's `buttons`.
    pub fn set_level<'a>(&mut self, buttons: impl IntoIterator<Item = (&'a Name, &'a Vec<Name>)>) {
        self.level = key_table(buttons);
        self.combine();
    }

    /// Takes the player's keys from a file, if it is there, and keeps their changes in it.
    pub fn read(&mut self, file: PathBuf) -> Result<()> {
        let file = self.file.insert(file);
        if !file.exists() {
            return Ok(());
        }
        let source = Source::read(&Files::disk(), file)?;
        let Table::<Vec<Name>>(table) = source.parse()?;
        let mut check = Checker::default();
        for (button, keys) in &table {
            for key in keys.iter().filter(|key| Key::named(key).is_none()) {
                check.fault(button, unknown("key", key, key_names()));
            }
        }
        self.player = key_table(&table);
        self.combine();
        Error::all(source.errors(&check.into_faults()))
    }

    /// Makes `key` the one key of a button on its kind of device; with none, undoes that.
    pub fn choose(&mut self, button: &Name, key: Option<Key>) -> Result<()> {
        match key {
            Some(key) => {
                self.player.values_mut().for_each(|keys| keys.retain(|&other| other != key));
                let before = self.bindings.table().get(button).into_iter().flatten().copied();
                let kept = before.filter(|other| other.is_pad() != key.is_pad());
                let mut keys: Vec<_> = kept.chain([key]).collect();
                keys.sort_by_key(|key| key.is_pad());
                self.player.insert(button.clone(), keys);
            }
            None => _ = self.player.shift_remove(button),
        }
        self.combine();
        let file =
            self.file.as_ref().ok_or_else(|| Error::new("there is no folder to keep keys in"))?;
        let names = |keys: &[Key]| Vec::from_iter(keys.iter().map(|key| key.name()));
        let table: IndexMap<_, _> =
            self.player.iter().map(|(name, keys)| (name, names(keys))).collect();
        write_whole(file, |out| Ok(serde_json::to_writer_pretty(out, &table)?))
    }

    fn combine(&mut self) {
        self.bindings = Bindings::default();
        self.bindings.rebind(&self.level);
        // A button that this level lacks would make a recording that no test accepts.
        let mut player = self.player.clone();
        player.retain(|name, _| self.bindings.table().contains_key(name));
        self.bindings.rebind(&player);
    }
}

fn key_table<'a>(names: impl IntoIterator<Item = (&'a Name, &'a Vec<Name>)>) -> KeyTable {
    let keys = |names: &[Name]| names.iter().filter_map(|name| Key::named(name)).collect();
    names.into_iter().map(|(button, names)| (button.clone(), keys(names))).collect()
}
