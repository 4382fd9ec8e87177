//! Telling which game a save is from.

use serde::{Deserialize, Serialize};

use crate::{
    base::{Name, Rect},
    level::Level,
};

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

impl Level {
    /// A hash of how it begins, by which it is still known once its file is renamed. Saves hold
    /// these, so what goes into it is fixed.
    pub fn fingerprint(&self) -> u64 {
        const ACTORS_SAMPLED: u32 = 256;
        let sample = (0..self.cast.len().min(ACTORS_SAMPLED)).map(|slot| {
            let (body, traits) = self.cast.actor(slot);
            (self.cast.called(slot), Rect::centred(body.position, body.size), traits)
        });
        let (actors, sample) = (self.cast.len(), Vec::from_iter(sample));
        let facts = (self.view, self.area, self.gravity, self.seed, &self.vars, actors, sample);
        xxhash_rust::xxh3::xxh3_64(&rmp_serde::to_vec(&facts).unwrap_or_default())
    }
}
