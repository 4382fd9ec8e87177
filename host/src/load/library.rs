//! A game's levels, each read when it is first asked for and kept for a while.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use cuelight_sim::internal::{base::Name, game::Rules, level::Level};
use indexmap::IndexMap;
use path_clean::PathClean;

use super::{Address, Description};
use crate::{
    error::Result,
    files::{Files, beside},
};

/// How many levels are kept. A search goes to and fro among a game's rooms.
const KEPT: usize = 64;
/// What they may weigh together, in bytes, beside the one that was last asked for.
const KEPT_BYTES: usize = 128 << 20;
/// How many of a level's exits are read ahead.
const READ_AHEAD: usize = 8;

/// Empty while its level is being read.
type Entry = Arc<OnceLock<Result<Arc<Level>>>>;

pub(crate) struct Library {
    pub files: Files,
    pub rules: Rules,
    /// The file of the game's first level, from whose folder the others are named.
    pub first: PathBuf,
    /// Which level of a world that is.
    first_site: Option<Name>,
    /// The one that was last asked for is last.
    kept: Mutex<IndexMap<Name, Entry>>,
}

impl Library {
    pub fn new(files: Files, rules: Rules, first: PathBuf, first_site: Option<Name>) -> Self {
        Self { files, rules, first, first_site, kept: Mutex::default() }
    }

    pub fn file_of(&self, level: Option<&str>) -> PathBuf {
        level.map_or_else(|| self.first.clone(), |level| self.address_of(level).file)
    }

    fn address_of(&self, level: &str) -> Address {
        Address::of(&self.files, &beside(&self.first, level))
    }

    /// Whether a path leads to the game's first level, which the game itself holds.
    pub fn is_first(&self, level: &str) -> bool {
        let Address { file, level } = self.address_of(level);
        let is_first = |level: Name| {
            self.first_site.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&level))
        };
        file.clean() == self.first.clean() && level.is_none_or(is_first)
    }

    pub fn get(&self, level: &str) -> Result<Arc<Level>> {
        let read = self.entry(level).0.get_or_init(|| self.read(level)).clone();
        let (mut kept, mut bytes) = (self.kept(), 0);
        let is_too_much = |(name, entry): (&Name, &Entry)| {
            let read = entry.get().and_then(|read| read.as_ref().ok());
            bytes += read.filter(|_| name != level).map_or(0, |level| level.weight());
            bytes > KEPT_BYTES
        };
        if let Some(oldest) = kept.iter().rposition(is_too_much) {
            kept.drain(..=oldest);
        }
        // The file may yet be mended.
        read.inspect_err(|_| _ = kept.shift_remove(level))
    }

    /// Starts to read a level on another thread, and tells whether [`Self::get`] would not wait.
    /// Where there are no threads, there is nothing to wait for but `get` itself.
    pub fn prepare(self: &Arc<Self>, level: &str) -> bool {
        let (entry, is_new) = self.entry(level);
        if is_new {
            let (library, entry, level) = (self.clone(), entry.clone(), level.to_owned());
            let read = move || _ = entry.get_or_init(|| library.read(&level));
            return std::thread::Builder::new().spawn(read).is_err();
        }
        entry.get().is_some() || cfg!(target_family = "wasm")
    }

    /// Starts to read the first few of the levels that one leads to.
    pub fn prepare_exits(self: &Arc<Self>, level: &Level) {
        level
            .exits()
            .filter(|exit| !self.is_first(exit))
            .take(READ_AHEAD)
            .for_each(|exit| _ = self.prepare(exit));
    }

    pub fn read(&self, level: &str) -> Result<Arc<Level>> {
        let description = Description::at(&self.files, &beside(&self.first, level))?;
        description.build(&self.first, self.rules).map(Arc::new)
    }

    /// A level's entry, and whether it was only now made.
    fn entry(&self, level: &str) -> (Entry, bool) {
        let mut kept = self.kept();
        let known = kept.shift_remove(level);
        let (is_new, entry) = (known.is_none(), known.unwrap_or_default());
        kept.insert(level.into(), entry.clone());
        if kept.len() > KEPT {
            kept.shift_remove_index(0);
        }
        (entry, is_new)
    }

    fn kept(&self) -> MutexGuard<'_, IndexMap<Name, Entry>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
