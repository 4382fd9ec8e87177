//! Gathering the files of one level, and building it.

use std::path::{Path, PathBuf};

use cuelight_sim::internal::{
    base::{Checker, Fault, Name, Optional, Segment, limits, unknown},
    game::Rules,
    level::{Level, LevelSpec, Part, Vocabulary},
};
use path_clean::PathClean;

use super::{
    assets::{Shelf, Surroundings},
    parsed,
    source::Source,
};
use crate::{
    error::{Error, Result},
    files::{Files, beside},
    keys::{Key, key_names},
    tiled::TiledMap,
};

/// All the files of a level, read but not yet checked. The one whose word counts most is first.
pub(crate) struct Description {
    files: Files,
    parts: Vec<LevelFile>,
}

struct LevelFile {
    source: Source,
    /// Whether the level stands under a scenario's key `level`.
    is_inline: bool,
    /// Empty for a Tiled map, whose objects mean nothing until the level's names are known.
    spec: LevelSpec,
    is_tiled: bool,
}

impl Description {
    /// The level in a level file, a Tiled map, or a scenario that has it inline.
    pub fn read(files: &Files, source: Source) -> Result<Self> {
        Self::gather(files, LevelFile::read(source)?)
    }

    /// The level that a scenario has inline.
    pub fn inline(files: &Files, source: Source, spec: LevelSpec) -> Result<Self> {
        Self::gather(files, LevelFile { source, is_inline: true, spec, is_tiled: false })
    }

    /// The level's own file.
    pub fn path(&self) -> &Path {
        &self.parts[0].source.path
    }

    /// Its own file, then those that it includes or has as its map.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().map(|part| part.source.path.as_path())
    }

    /// The Rust game that it needs.
    pub fn game(&self) -> Option<&Name> {
        self.parts.iter().find_map(|part| part.spec.game.as_ref())
    }

    /// An error at its key `game`.
    pub fn refuse_game(&self, cause: String) -> Error {
        let part =
            self.parts.iter().find(|part| part.spec.game.is_some()).unwrap_or(&self.parts[0]);
        part.error(["game".into()], cause)
    }

    pub fn build(&self, first_level: &Path, rules: Rules) -> Result<Level> {
        let (files, shelf) = (&self.files, &Shelf::default());
        let surroundings: Vec<_> = self
            .parts
            .iter()
            .map(|part| Surroundings { files, shelf, file: &part.source.path, first_level })
            .collect();
        let mut parts: Vec<_> = (self.parts.iter().zip(&surroundings))
            .map(|(part, assets)| Part { spec: &part.spec, assets, imported: None })
            .collect();
        let import = |index: usize| {
            let vocabulary = Vocabulary::of(&parts, rules.actions().unwrap_or_default());
            let source = &self.parts[index].source;
            TiledMap::parse(files, &shelf.pictures, &source.path, source.text(), &vocabulary)
                .map(|map| (index, map))
        };
        let is_tiled = |&index: &usize| Optional::Tiled.is_kept() && self.parts[index].is_tiled;
        let tiled = self.with_map().filter(is_tiled).map(import).transpose()?;
        if let Some((index, map)) = &tiled {
            (parts[*index].spec, parts[*index].imported) = (&map.spec, Some(&map.imported));
        }
        let (level, mut faults) = match Level::build(&parts, rules.actions()) {
            Ok(level) => (Some(level), Vec::new()),
            Err(faults) => (None, faults),
        };
        faults.extend(self.unknown_keys());
        Error::all(self.parts.iter().enumerate().flat_map(|(index, part)| {
            let own =
                faults.iter().filter(|fault| fault.path.0.first() == Some(&Segment::Index(index)));
            let own = own.map(|fault| Fault::new(part.path_of(&fault.path.0[1..]), &fault.message));
            match tiled.as_ref().filter(|_| part.is_tiled) {
                Some((_, map)) => own
                    .map(|fault| {
                        Error::at(&part.source.path, map.line_of(&fault.path), fault.message)
                    })
                    .collect(),
                None => part.source.errors(&own.collect::<Vec<_>>()),
            }
        }))?;
        level.ok_or_else(|| Error::in_file(self.path(), "cannot be built"))
    }

    fn unknown_keys(&self) -> Vec<Fault> {
        let mut check = Checker::default();
        for (index, part) in self.parts.iter().enumerate() {
            check.under(index, |check| {
                check.entries("buttons", &part.spec.buttons, |check, _, keys| {
                    for (place, key) in
                        keys.iter().enumerate().filter(|(_, key)| Key::named(key).is_none())
                    {
                        check.fault(place, unknown("key", key, key_names()));
                    }
                })
            });
        }
        check.into_faults()
    }

    fn gather(files: &Files, first: LevelFile) -> Result<Self> {
        let mut description = Self { files: files.clone(), parts: Vec::new() };
        description.take_in(first, &mut Vec::new())?;
        if let Some(part) = description.with_map().map(|index| &description.parts[index])
            && let Some(reference) = part.spec.map.as_ref().and_then(|map| map.file.as_ref())
        {
            let source = part.open(files, ["map".into(), "file".into()], reference)?;
            description.parts.push(LevelFile::tiled(source));
        }
        Ok(description)
    }

    /// The index of the file that holds the map: the Tiled map, once a `map: {file}` has been read.
    fn with_map(&self) -> Option<usize> {
        let first = self.parts.iter().position(|part| part.is_tiled || part.spec.map.is_some())?;
        let names_file = self.parts[first].spec.map.as_ref().is_some_and(|map| map.file.is_some());
        Some(self.parts.iter().rposition(|part| names_file && part.is_tiled).unwrap_or(first))
    }

    /// Adds a file and then those that it includes. `chain` has the files that led to it.
    fn take_in(&mut self, file: LevelFile, chain: &mut Vec<PathBuf>) -> Result<()> {
        let (index, includes) = (self.parts.len(), file.spec.include.clone());
        chain.push(file.source.path.clean());
        self.parts.push(file);
        for (place, reference) in includes.iter().enumerate().rev() {
            let (parent, key) = (&self.parts[index], ["include".into(), place.into()]);
            let path = beside(&parent.source.path, reference).clean();
            if chain.contains(&path) {
                return Err(parent.error(
                    key,
                    format!("`{reference}` includes this file: they include each other"),
                ));
            }
            if self.parts.iter().any(|part| part.source.path.clean() == path) {
                continue;
            }
            if chain.len() >= limits::NESTING || self.parts.len() >= limits::INCLUDES {
                let (deep, all) = (limits::NESTING, limits::INCLUDES);
                return Err(parent.error(
                    key,
                    format!("`{reference}` is past the limit of {all} includes, {deep} deep"),
                ));
            }
            let source = parent.open(&self.files, key, reference)?;
            self.take_in(LevelFile::read(source)?, chain)?;
        }
        chain.pop();
        Ok(())
    }
}

impl LevelFile {
    fn read(source: Source) -> Result<Self> {
        if let Some(spec) = parsed::level(source.text()) {
            return Ok(Self { source, is_inline: false, spec, is_tiled: false });
        }
        let shape = source.shape()?;
        if shape.is_tiled() {
            return Ok(Self::tiled(source));
        }
        if !Optional::Yaml.is_kept() {
            return Err(Error::in_file(&source.path, "was not shipped as a level"));
        }
        Ok(Self { spec: source.level()?, source, is_inline: shape.is_scenario(), is_tiled: false })
    }

    fn tiled(source: Source) -> Self {
        Self { source, is_inline: false, spec: LevelSpec::default(), is_tiled: true }
    }

    fn open(&self, files: &Files, key: [Segment; 2], reference: &str) -> Result<Source> {
        self.source.open_beside(files, self.path_of(&key), reference)
    }

    fn error<const DEPTH: usize>(&self, key: [Segment; DEPTH], cause: String) -> Error {
        self.source.error(self.path_of(&key), cause)
    }

    /// Where a key of the level is in the file.
    fn path_of(&self, key: &[Segment]) -> Vec<Segment> {
        self.is_inline.then(|| "level".into()).into_iter().chain(key.iter().cloned()).collect()
    }
}
