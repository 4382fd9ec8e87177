//! The whole state as bytes: saves, and the hash of the same bytes.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::{
    base::Name,
    level::Stage,
    map::{TileEdits, TileMap},
    sim::Sim,
    tree::Tree,
    world::{State, World},
};

const MAGIC: &[u8] = b"CUELIGHT";
/// The version of the save format that this Cuelight writes.
pub const VERSION: u32 = 1;

/// Which game a save is from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// The name of its Rust game, if it has one.
    pub game: Option<Name>,
    /// Its first level's title.
    pub title: Option<Name>,
    /// Its first level's file name, without the ending.
    pub file: Name,
    /// A hash of what its first level says.
    pub fingerprint: u64,
}

impl Identity {
    /// Whether both are one game. Its author may change any two of its title, its file's name and
    /// its content, and it is still known by the third.
    pub fn matches(&self, other: &Self) -> bool {
        let same_name = match (&self.title, &other.title) {
            (Some(one), Some(other)) if one == other => true,
            // Many games have a `level.yaml`, so different titles outweigh the same file name.
            (Some(_), Some(_)) => self.game.is_some() && self.file == other.file,
            _ => self.file == other.file,
        };
        self.game == other.game && (same_name || self.fingerprint == other.fingerprint)
    }
}

impl std::fmt::Display for Identity {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "`{}`", self.title.as_ref().unwrap_or(&self.file))?;
        self.game.iter().try_for_each(|game| write!(out, " of `{game}`"))
    }
}

/// A save that is whole and of a known version, but not yet joined to its level.
pub struct Save {
    /// The game that it is from.
    pub identity: Identity,
    state: State,
    edits: Option<TileEdits>,
    game: Tree,
}

impl Save {
    /// Reads a save's bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let rest = bytes.strip_prefix(MAGIC).ok_or("is not a Cuelight save")?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(format!(
                "is a save of format version {version}, and this Cuelight reads {VERSION}"
            ));
        }
        let (checksum, mut body) =
            rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        if u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(damaged("its checksum does not match"));
        }
        let mut reader = rmp_serde::Deserializer::new(&mut body);
        reader.set_max_depth(4 * crate::base::limits::NESTING);
        let identity = Identity::deserialize(&mut reader).map_err(damaged)?;
        let (state, edits) = Deserialize::deserialize(&mut reader).map_err(damaged)?;
        Ok(Self { identity, state, edits, game: Tree::from_bytes(body).map_err(damaged)? })
    }

    /// The path of the level that it was made in; `None` for the game's first.
    pub fn level_path(&self) -> Option<&str> {
        self.state.level.as_deref()
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is a damaged save: {cause}")
}

impl Sim {
    /// A hash of all that a save holds, the same on every machine.
    pub fn hash(&self) -> u64 {
        let mut hasher = io::BufWriter::new(Hasher(Xxh3Default::new()));
        // State that cannot be stored is refused by `save`; here the rest is still hashed.
        let game = self.game.to_tree().map(|tree| tree.to_bytes()).unwrap_or_default();
        self.write_state(&game, &mut hasher);
        hasher.into_inner().map_or(0, |hasher| hasher.0.digest())
    }

    /// The bytes of a save.
    pub fn save(&self, identity: &Identity) -> Result<Vec<u8>, String> {
        let unstorable = |cause| format!("the game's state cannot be stored: {cause}");
        let game = self.game.to_tree().map_err(unstorable)?.to_bytes();
        self.game
            .read(&game)
            .map_err(|cause| unstorable(format!("it would not load again: {cause}")))?;
        let mut bytes = [MAGIC, &VERSION.to_le_bytes(), &[0; 8]].concat();
        let header = bytes.len();
        rmp_serde::encode::write_named(&mut bytes, identity)
            .expect("names and a number always encode");
        self.write_state(&game, &mut bytes);
        let checksum = xxh3_64(&bytes[header..]);
        bytes[header - 8..header].copy_from_slice(&checksum.to_le_bytes());
        Ok(bytes)
    }

    /// The game that a save holds: in the level of `stage`, or without one in this game's level.
    pub fn restored(&self, save: Save, stage: Option<Stage>) -> Result<Self, String> {
        let level = stage.map_or_else(|| self.world.level.clone(), |stage| stage.level);
        let world = World::restored(level, save.state, save.edits).map_err(damaged)?;
        let fresh = (self.rules.fresh)();
        let defaults = fresh.to_tree().unwrap_or_else(|_| save.game.clone());
        let game = (save.game.read_grown(&defaults, |bytes| fresh.read(bytes)))
            .map_err(|cause| format!("does not fit this version of the game: {cause}"))?;
        Ok(Self { world, game, rules: self.rules })
    }

    fn write_state(&self, game: &[u8], out: &mut impl Write) {
        let edits = self.world.map.as_ref().map(TileMap::edits);
        rmp_serde::encode::write_named(out, &(&self.world.state, edits))
            .expect("the engine's state always encodes");
        out.write_all(game).expect("memory takes any bytes");
    }
}

struct Hasher(Xxh3Default);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
