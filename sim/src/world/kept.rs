//! Slots and the profile: what outlives a game. They are plain data here, in no save of the game
//! itself, and a host copies them to and from wherever it keeps them.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Event, Request, World};
use crate::{
    base::{Name, TICKS_PER_SECOND, limits},
    language::Words,
    save::Bytes,
    tree::{self, Tree},
    vars::Value,
};

/// All that outlives a game. Clones share it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// By name.
    pub slots: Arc<BTreeMap<Name, Arc<Slot>>>,
    /// The profile's vars: `None` for one that still has its first value.
    pub vars: Arc<BTreeMap<Name, Option<Value>>>,
    /// The profile's Rust value, as MessagePack.
    pub data: Option<Bytes>,
    /// What each slot held before it was last written, in case that write fails.
    #[serde(skip)]
    replaced: Arc<BTreeMap<Name, Option<Arc<Slot>>>>,
}

/// A saved game, as a menu shows it.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// game.wait(119).world_mut().save("inn", "At the inn");
/// let slot: &Slot = game.wait(1).world().slot("inn").unwrap();
/// assert_eq!([slot.caption().to_string(), slot.time_played()], ["At the inn", "0:02"]);
/// ```
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub(crate) label: Label,
    pub(crate) bytes: Bytes,
}

/// What can be told of a save without loading it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub caption: Words,
    pub ticks_played: u64,
    /// Higher for one that was written later.
    pub serial: u64,
    pub level: Option<Name>,
}

impl Slot {
    /// Its caption, which [`World::translate`] puts in the language in use.
    pub fn caption(&self) -> &Words {
        &self.label.caption
    }

    /// The save itself.
    #[doc(hidden)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The ticks that had been played since the game began or last restarted.
    pub fn ticks_played(&self) -> u64 {
        self.label.ticks_played
    }

    /// The same as `M:SS`, or `H:MM:SS`.
    pub fn time_played(&self) -> String {
        let seconds = self.ticks_played() / u64::from(TICKS_PER_SECOND);
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

impl Kept {
    /// Whether there is no slot, and nothing has changed in the profile.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.data.is_none() && self.vars.values().all(Option::is_none)
    }

    /// Fills a slot, or empties it.
    pub(crate) fn put(&mut self, name: Name, slot: Option<Arc<Slot>>) {
        let slots = Arc::make_mut(&mut self.slots);
        let old = match slot {
            Some(slot) => slots.insert(name.clone(), slot),
            None => slots.remove(&name),
        };
        Arc::make_mut(&mut self.replaced).insert(name, old);
    }

    /// Refuses a name that no slot can have.
    pub fn check_name(slot: &str) -> Result<(), String> {
        let most = limits::SLOT_NAME_BYTES;
        let refuse =
            || format!("a slot's name takes from 1 to {most} bytes, which `{slot}` does not");
        (1..=most).contains(&slot.len()).then_some(()).ok_or_else(refuse)
    }
}

impl World {
    /// Writes the whole game to a slot when this tick ends, with a caption for menus. If the write
    /// fails, [`Event::SaveFailed`] follows.
    pub fn save(&mut self, slot: &str, caption: impl Into<Words>) {
        let caption = caption.into();
        let has_room = self.kept.slots.len() < limits::SLOTS || self.slot(slot).is_some();
        let room =
            has_room.then_some(()).ok_or_else(|| format!("all {} slots are in use", limits::SLOTS));
        if self.accept(Kept::check_name(slot).and(caption.check()).and(room)).is_some() {
            self.requests.push(Request::Save { slot: slot.into(), caption });
        }
    }

    /// The same, under a template as the vars now fill it in, else the level's title.
    pub(crate) fn save_as(&mut self, slot: &str, template: Option<&str>) {
        let title = || Words::from(self.level.title().unwrap_or_default());
        self.save(slot, template.map_or_else(title, |template| self.words_of(template)));
    }

    /// Goes back to the game in a slot when this tick ends, unless the slot is empty. The tick, the
    /// buttons and the profile go on.
    pub fn load(&mut self, slot: &str) {
        let is_saving =
            |it: &Request| matches!(it, Request::Save { slot: other, .. } if other == slot);
        if self.slot(slot).is_some() || self.requests.iter().any(is_saving) {
            self.travel(Request::Load(slot.into()));
        }
    }

    /// Empties a slot when this tick ends.
    pub fn delete_slot(&mut self, slot: &str) {
        self.requests.push(Request::Delete(slot.into()));
    }

    /// Closes the window when this tick ends. Headless, all stands still from then on.
    pub fn quit(&mut self) {
        self.requests.push(Request::Quit);
    }

    /// Whether the game has quit.
    pub fn has_quit(&self) -> bool {
        self.state.play.quit
    }

    /// The save in a slot.
    pub fn slot(&self, name: &str) -> Option<&Slot> {
        self.kept.slots.get(name).map(|slot| &**slot)
    }

    /// The slots that hold a save, by name.
    pub fn slots(&self) -> impl Iterator<Item = (&str, &Slot)> {
        self.kept.slots.iter().map(|(name, slot)| (name.as_str(), &**slot))
    }

    /// The name of the slot that was written last, for a Continue.
    pub fn latest_slot(&self) -> Option<&str> {
        self.slots().max_by_key(|(_, slot)| slot.label.serial).map(|(name, _)| name)
    }

    /// The profile's Rust value; the default until one is set. A field that the type has gained is
    /// filled in as in a save.
    pub fn profile<T: Default + Serialize + DeserializeOwned>(&self) -> T {
        let Some(bytes) = &self.kept.data else { return T::default() };
        let defaults = Tree::of(&T::default()).unwrap_or_default();
        let value =
            Tree::from_bytes(bytes).and_then(|stored| stored.read_grown(&defaults, tree::read));
        self.accept(value.map_err(|mismatch| mismatch.explain("profile"))).unwrap_or_default()
    }

    /// Keeps a value in the profile, where it outlives `restart`, `load` and the process.
    pub fn set_profile<T: Serialize>(&mut self, value: &T) {
        let bytes =
            self.accept(Tree::of(value).map_err(|error| error.to_string())).map(|it| it.to_bytes());
        if let Some(bytes) = bytes.filter(|bytes| self.kept.data.as_deref() != Some(bytes)) {
            self.kept.data = Some(bytes.into());
        }
    }

    /// Takes slots and a profile, whose vars become the game's.
    pub(crate) fn keep(&mut self, mut kept: Kept) {
        for name in self.level.profile.iter().chain(&self.first_level.profile) {
            if !kept.vars.contains_key(name) {
                Arc::make_mut(&mut kept.vars).insert(name.clone(), None);
            }
        }
        for (name, value) in kept.vars.iter() {
            match value {
                Some(value) => self.state.play.vars.set(name, value.clone()),
                None => self.state.play.vars.reset(name),
            }
        }
        self.kept = kept;
    }

    /// Copies a var that has just been set to the profile, if it is one of those.
    #[inline]
    pub(super) fn keep_var(&mut self, name: &str) {
        let value = || self.state.play.vars.get(name);
        if self.kept.vars.get(name).is_some_and(|kept| kept.as_ref() != Some(value())) {
            Arc::make_mut(&mut self.kept.vars).insert(name.into(), Some(value().clone()));
        }
    }

    /// Takes the host's word that it could not write a slot, or with an empty name, the profile.
    pub(super) fn note_unsaved(&mut self, slot: Name) {
        if let Some(earlier) = self.kept.replaced.get(&slot).cloned() {
            self.kept.put(slot.clone(), earlier);
            Arc::make_mut(&mut self.kept.replaced).remove(&slot);
        }
        self.state.events.push(Event::SaveFailed { slot: Some(slot).filter(|it| !it.is_empty()) });
    }
}
