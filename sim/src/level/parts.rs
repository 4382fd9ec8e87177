//! The files that make one level, and taking each key from the one whose word counts most.

use std::sync::Arc;

use super::{LevelSpec, Site};
use crate::{
    assets::Assets,
    base::{Checker, Name, Sprite},
    map::TileMap,
};

/// One of the files that make a level.
pub struct Part<'a> {
    /// What it says.
    pub spec: &'a LevelSpec,
    /// The files around it.
    pub assets: &'a dyn Assets,
    /// What the host made of it, if it is a map from an editor.
    pub imported: Option<&'a Imported>,
}

/// What an editor's map holds that a [`LevelSpec`] cannot say.
pub struct Imported {
    /// Its layers and tilesets.
    pub map: TileMap,
    /// The sprites that its objects show.
    pub sprites: Vec<(Name, Arc<Sprite>)>,
    /// The names that a legend may give meanings to, if it takes one.
    pub labels: Option<Vec<Name>>,
    /// Its place, if it is one level of a world.
    pub site: Option<Site>,
}

/// The files of a level being built, the one whose word counts most first.
pub(super) struct Parts<'a> {
    pub all: &'a [Part<'a>],
    pub check: Checker,
}

impl<'a> Parts<'a> {
    /// Runs `visit` on each file, with faults put down to that file.
    pub fn each(&mut self, mut visit: impl FnMut(&mut Checker, &'a Part<'a>)) {
        for (index, part) in self.all.iter().enumerate() {
            self.check.under(index, |check| visit(check, part));
        }
    }

    /// Builds the value of a key from the first file that gives it.
    pub fn first<S, T>(
        &mut self,
        key: &str,
        given: impl Fn(&'a LevelSpec) -> Option<S>,
        build: impl FnOnce(&mut Checker, S, &'a Part<'a>) -> T,
    ) -> Option<T> {
        let mut parts = self.all.iter().enumerate();
        let (index, part, value) =
            parts.find_map(|(index, part)| Some((index, part, given(part.spec)?)))?;
        Some(self.check.under(index, |check| check.under(key, |check| build(check, value, part))))
    }

    /// The number under `section` and `key` in the first file that gives it, if it is in range.
    pub fn number<T: Copy + PartialOrd + std::fmt::Display>(
        &mut self,
        [section, key]: [&str; 2],
        given: impl Fn(&LevelSpec) -> Option<T>,
        range: std::ops::RangeInclusive<T>,
    ) -> Option<T> {
        self.first(section, given, |check, value, _| {
            check.range(key, value, range).then_some(value)
        })?
    }
}
