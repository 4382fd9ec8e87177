//! Gathering the files of one level, and building it.

use std::path::{Path, PathBuf};

use cuelight_sim::{
    base::{Checker, Fault, Name, Segment, limits, unknown},
    game::Rules,
    level::{Imported, LevelSpec, Part, Stage},
};
use path_clean::PathClean;
use serde::Deserialize;

use super::{
    assets::{Shelf, Surroundings},
    source::Source,
};
use crate::{
    error::{Error, Result},
    files::{Files, beside},
    keys::{Key, key_names},
    tiled,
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
    spec: LevelSpec,
    imported: Option<Imported>,
}

/// A scenario, seen only as the holder of a level.
#[derive(Default, Deserialize)]
struct Holder {
    level: LevelSpec,
}

impl Description {
    /// The level in a level file, a Tiled map, or a scenario that has it inline.
    pub fn read(files: &Files, source: Source) -> Result<Self> {
        Self::gather(files, LevelFile::read(files, source)?)
    }

    /// The level that a scenario has inline.
    pub fn inline(files: &Files, source: Source, spec: LevelSpec) -> Result<Self> {
        Self::gather(files, LevelFile { source, is_inline: true, spec, imported: None })
    }

    /// The level's own file.
    pub fn path(&self) -> &Path {
        &self.parts[0].source.path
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

    pub fn build(&self, first_level: &Path, rules: Rules, actors_made: u32) -> Result<Stage> {
        let (files, shelf) = (&self.files, &Shelf::default());
        let surroundings: Vec<_> = self
            .parts
            .iter()
            .map(|part| Surroundings { files, shelf, file: &part.source.path, first_level })
            .collect();
        let parts: Vec<_> = (self.parts.iter().zip(&surroundings))
            .map(|(part, assets)| Part {
                spec: &part.spec,
                assets,
                imported: part.imported.as_ref(),
            })
            .collect();
        let (stage, mut faults) = match Stage::build(&parts, rules.actions(), actors_made) {
            Ok(stage) => (Some(stage), Vec::new()),
            Err(faults) => (None, faults),
        };
        faults.extend(self.unknown_keys());
        Error::all(self.parts.iter().enumerate().flat_map(|(index, part)| {
            let own =
                faults.iter().filter(|fault| fault.path.0.first() == Some(&Segment::Index(index)));
            let own = own.map(|fault| Fault::new(part.path_of(&fault.path.0[1..]), &fault.message));
            part.source.errors(&own.collect::<Vec<_>>())
        }))?;
        stage.ok_or_else(|| Error::in_file(self.path(), "cannot be built"))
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
        let with_map = description
            .parts
            .iter()
            .find(|part| part.spec.map.is_some() || part.imported.is_some());
        if let Some(part) = with_map
            && let Some(reference) = part.spec.map.as_ref().and_then(|map| map.file.as_ref())
        {
            let source = part.open(files, ["map".into(), "file".into()], reference)?;
            description.parts.push(LevelFile::tiled(files, source)?);
        }
        Ok(description)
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
            self.take_in(LevelFile::read(&self.files, source)?, chain)?;
        }
        chain.pop();
        Ok(())
    }
}

impl LevelFile {
    fn read(files: &Files, source: Source) -> Result<Self> {
        let shape = source.shape()?;
        if shape.is_tiled() {
            return Self::tiled(files, source);
        }
        let is_inline = shape.is_scenario();
        let spec = if is_inline { source.parse::<Holder>()?.level } else { source.parse()? };
        Ok(Self { source, is_inline, spec, imported: None })
    }

    fn tiled(files: &Files, source: Source) -> Result<Self> {
        let (spec, imported) = tiled::import(files, &source.path, source.text())?;
        Ok(Self { source, is_inline: false, spec, imported: Some(imported) })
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
