//! Saves: what play has changed, as bytes.

mod bytes;
mod identity;
mod pairing;
mod version_1;

use std::{cell::RefCell, sync::Arc};

pub use bytes::Bytes;
pub use identity::Identity;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    actor::ActorId,
    base::{Name, Optional, SaveError, StateError},
    language::Words,
    level::Level,
    sim::Sim,
    tree::{self, Reader, Tree},
    world::{Kept, Label, Room, Slot, State},
};

const MAGIC: &[u8] = b"CUELIGHT";
/// The version of the save format that this Cuelight writes.
const VERSION: u32 = 2;

/// A save that is whole and of a known version, but not yet joined to its level.
pub struct Save {
    /// The game that it is from.
    pub identity: Identity,
    world: Version,
    game: Tree,
}

enum Version {
    First(Box<version_1::Stored>),
    Current(Box<Stored<State>>),
}

/// The engine's part of a save.
#[derive(Serialize, Deserialize)]
struct Stored<S> {
    state: S,
    room: Room,
    stamps: u32,
    /// The fingerprint of the level that it was made in.
    level: u64,
    /// The slots and the profile, in the save of a whole run and in no other.
    kept: Option<Kept>,
}

impl Save {
    /// Reads a save's bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        let (version, mut reader) = open(bytes)?;
        let mut read = || {
            let identity = reader.value()?;
            let world = match version {
                1 if Optional::Replays.is_kept() => Version::First(reader.value()?),
                _ => {
                    reader.value::<Label>()?;
                    Version::Current(reader.value()?)
                }
            };
            reader.value().map(|game| Self { identity, world, game })
        };
        read().map_err(SaveError::damaged)
    }

    /// The path of the level that it was made in; `None` for the game's first.
    pub fn level_path(&self) -> Option<&str> {
        match &self.world {
            Version::First(stored) => stored.level_path(),
            Version::Current(stored) => stored.state.play.level.as_deref(),
        }
    }

    /// Leaves out any slots and profile that it has, so that the game that loads it keeps its own.
    pub fn forget_kept(&mut self) {
        if let Version::Current(stored) = &mut self.world {
            stored.kept = None;
        }
    }

    /// Whether it was made in a level that began just as this one does, under whatever name.
    pub fn is_from(&self, level: &Level) -> bool {
        matches!(&self.world, Version::Current(stored) if stored.level == level.fingerprint())
    }

    /// Says that the file of the level that it was made in has another path now.
    pub fn relocate(&mut self, path: &str) {
        if let Version::Current(stored) = &mut self.world {
            stored.state.play.level = Some(path.into());
        }
    }
}

impl Slot {
    /// The slot that holds a save's bytes. Only what a menu shows of it is read.
    #[doc(hidden)]
    pub fn read(bytes: Vec<u8>) -> Result<Self, SaveError> {
        let (version, mut reader) = open(&bytes)?;
        reader.value::<Identity>().map_err(SaveError::damaged)?;
        let label = (version > 1).then(|| reader.value::<Label>()).transpose();
        Ok(Self {
            label: label.map_err(SaveError::damaged)?.unwrap_or_default(),
            bytes: bytes.into(),
        })
    }
}

/// The version of a save that is whole, and a reader of its values.
fn open(bytes: &[u8]) -> Result<(u32, Reader<'_>), SaveError> {
    let cut_short = || SaveError::damaged("it is cut short");
    let rest = bytes.strip_prefix(MAGIC).ok_or(SaveError::NotASave)?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(SaveError::Version(version));
    }
    let (checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(body) || version == 0 {
        return Err(SaveError::damaged("its checksum does not match"));
    }
    Ok((version, Reader::new(body)))
}

impl Sim {
    /// The bytes of a save, with the slots and the profile too if `with_kept`.
    pub fn save(&self, identity: &Identity, with_kept: bool) -> Result<Vec<u8>, StateError> {
        let kept = Some(self.world.kept.clone()).filter(|_| with_kept);
        self.write(identity, &self.label(self.world.level.title().unwrap_or_default().into()), kept)
    }

    /// Writes the game to a slot.
    pub(crate) fn fill_slot(
        &mut self,
        identity: &Identity,
        slot: Name,
        caption: Words,
    ) -> Result<(), StateError> {
        let label = self.label(caption);
        let bytes = self.write(identity, &label, None)?.into();
        self.world.kept.put(slot, Some(Arc::new(Slot { label, bytes })));
        Ok(())
    }

    fn label(&self, caption: Words) -> Label {
        let (state, latest) =
            (&self.world.state, self.world.slots().map(|(_, slot)| slot.label.serial).max());
        let (ticks_played, level) = (self.world.ticks_played(), state.play.level.clone());
        Label {
            caption,
            ticks_played,
            serial: latest.map_or(0, |serial| serial.saturating_add(1)),
            level,
        }
    }

    fn write(
        &self,
        identity: &Identity,
        label: &Label,
        kept: Option<Kept>,
    ) -> Result<Vec<u8>, StateError> {
        let (game, mentioned) = self.game_and_its_ids()?;
        let game = game.to_bytes();
        self.game.read(&game).map_err(|mismatch| -> StateError {
            serde::ser::Error::custom(format!(
                "it would not load again: {}",
                mismatch.explain("game")
            ))
        })?;
        let state = &self.world.state;
        let (room, level) = (self.world.room(mentioned), self.world.level.fingerprint());
        let stored = Stored { state, room, stamps: state.actors.stamps(), level, kept };

        let mut bytes = [MAGIC, &VERSION.to_le_bytes(), &[0; 8]].concat();
        let header = bytes.len();
        tree::write(&mut bytes, identity);
        tree::write(&mut bytes, label);
        tree::write(&mut bytes, &stored);
        bytes.extend(game);
        let checksum = xxh3_64(&bytes[header..]);
        bytes[header - 8..header].copy_from_slice(&checksum.to_le_bytes());
        Ok(bytes)
    }

    /// The game that a save holds, in the level that it was made in as that now is.
    pub fn restored(&self, save: Save, level: Arc<Level>) -> Result<Self, SaveError> {
        let (stored, restamp) = match save.world {
            Version::Current(stored) => (*stored, None),
            Version::First(_) if !Optional::Replays.is_kept() => unreachable!("none was read"),
            Version::First(stored) => {
                let (stored, restamp) =
                    stored.migrate(&level, &self.world.first_level, self.rules.has_code())?;
                (stored, Some(restamp))
            }
        };
        let kept = stored.kept.unwrap_or_else(|| self.world.kept.clone());
        let restored = self.world.restored(level, stored.state, &stored.room, stored.stamps, kept);
        let (world, renumbering) = restored.map_err(SaveError::damaged)?;
        let fresh = (self.rules.fresh)();
        let defaults = fresh.tree(&Tree::Whole).unwrap_or_default();
        let game = (save.game.read_grown(&defaults, |bytes| fresh.read(bytes)))
            .map_err(|mismatch| SaveError::Outgrown(mismatch.explain("game")))?;
        let mut sim = Self { world, game, rules: self.rules };
        if restamp.is_some() || !renumbering.is_empty() {
            sim.renumber(&|id| renumbering.of(restamp.map_or(id, |restamp| restamp.of(id))))?;
        }
        Ok(sim)
    }

    /// Puts a Rust game's own state through serde and back, as a save would.
    pub fn reload_game(&mut self) -> Result<(), SaveError> {
        self.renumber(&|id| id)
    }

    /// A Rust game's whole state, and every id that it holds or is yet to be told of.
    pub(crate) fn game_and_its_ids(&self) -> Result<(Tree, Vec<ActorId>), StateError> {
        let ids = RefCell::new(Vec::new());
        let note = |id| {
            ids.borrow_mut().push(ActorId(id));
            Tree::Whole(id)
        };
        Tree::renaming(&self.world.state.events, &note)?;
        Ok((self.game.tree(&note)?, ids.into_inner()))
    }

    /// Changes each of those ids.
    pub(crate) fn renumber(&mut self, new: &dyn Fn(ActorId) -> ActorId) -> Result<(), SaveError> {
        let (rename, events) = (|id| Tree::Whole(new(ActorId(id)).0), &mut self.world.state.events);
        let unstorable = |error: StateError| SaveError::Outgrown(error.to_string());
        let (game, pending) = (self.game.tree(&rename), Tree::renaming(events, &rename));
        let game = self.game.read(&game.map_err(unstorable)?.to_bytes());
        let both = game.and_then(|game| Ok((game, pending.unwrap_or_default().read()?)));
        (self.game, *events) =
            both.map_err(|mismatch| SaveError::Outgrown(mismatch.explain("game")))?;
        Ok(())
    }
}
