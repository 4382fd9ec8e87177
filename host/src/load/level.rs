//! Gathering the files of one level, and building it.

use std::path::{Path, PathBuf};

use cuelight_sim::internal::{
    base::{Checker, Fault, KeyPath, Name, Optional, Segment, limits, unknown},
    game::Rules,
    level::{Level, LevelSpec, Part, Vocabulary},
};
use path_clean::PathClean;

use super::{
    Address,
    assets::{Shelf, Surroundings},
    editors, parsed,
    source::Source,
};
use crate::{
    error::{Error, Result},
    files::{Files, beside},
    import::{Context, Drawing},
    keys::{Key, key_names},
    tiled,
};

/// All the files of a level, read but not yet checked. The one whose word counts most is first.
pub(crate) struct Description {
    files: Files,
    parts: Vec<LevelFile>,
    /// Which level of its world it is, if not the one that its files name.
    level: Option<Name>,
}

struct LevelFile {
    source: Source,
    /// Whether the level stands under a scenario's key `level`.
    is_inline: bool,
    /// Empty for an editor's file, whose objects mean nothing until the level's names are known.
    spec: LevelSpec,
    is_drawn: bool,
}

impl Description {
    /// The level in a level file, an editor's file, or a scenario that has it inline.
    pub fn read(files: &Files, source: Source) -> Result<Self> {
        Self::gather(files, LevelFile::read(source)?)
    }

    /// The level at a path, which may end in `#LEVEL`.
    pub fn at(files: &Files, path: &Path) -> Result<Self> {
        let Address { file, level } = Address::of(files, path);
        let read = || Source::read(files, &file);
        let source = match level {
            Some(_) => Source::clone(&*files.once(&file, read)?),
            None => read()?,
        };
        Ok(Self { level, ..Self::read(files, source)? })
    }

    /// The level that a scenario has inline.
    pub fn inline(files: &Files, source: Source, spec: LevelSpec) -> Result<Self> {
        Self::gather(files, LevelFile { source, is_inline: true, spec, is_drawn: false })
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

    /// An error at a key, whose first step is the index of one of its files.
    pub fn error_at(&self, KeyPath(key): &KeyPath, cause: String) -> Error {
        match &key[..] {
            [Segment::Index(index), key @ ..] if let Some(part) = self.parts.get(*index) => {
                part.source.error(part.path_of(key), cause)
            }
            _ => Error::in_file(self.path(), cause),
        }
    }

    pub fn build(&self, first_level: &Path, rules: Rules) -> Result<Level> {
        let (files, shelf, own) = (&self.files, &Shelf::default(), self.path());
        let surroundings: Vec<_> = self
            .parts
            .iter()
            .map(|part| Surroundings { files, shelf, file: &part.source.path, own, first_level })
            .collect();
        let mut parts: Vec<_> = (self.parts.iter().zip(&surroundings))
            .map(|(part, assets)| Part { spec: &part.spec, assets, imported: None })
            .collect();
        let has_worlds = Optional::Ldtk.is_kept() || Optional::TiledWorlds.is_kept();
        let has_editors = has_worlds || Optional::Tiled.is_kept();
        let index = self.with_map().filter(|index| has_editors && self.parts[*index].is_drawn);
        let drawn = index.map(|index| {
            let vocabulary = &Vocabulary::of(&parts, rules.actions().unwrap_or_default());
            let own_path = &Address { file: own.into(), level: None }.seen_from(first_level);
            self.draw(index, Context { files, pictures: &shelf.pictures, vocabulary, own_path })
        });
        let (drawing, is_away) = drawn.transpose()?.unzip();
        // The actors that the files place are in the level that they name, and in no other.
        let emptied =
            |part: &LevelFile| LevelSpec { actors: Default::default(), ..part.spec.clone() };
        let emptied = match has_worlds && is_away == Some(true) {
            true => self.parts.iter().map(emptied).collect(),
            false => Vec::new(),
        };
        parts.iter_mut().zip(&emptied).for_each(|(part, spec)| part.spec = spec);
        if let Some((index, drawing)) = index.zip(drawing.as_ref()) {
            (parts[index].spec, parts[index].imported) = (&drawing.spec, Some(&drawing.imported));
        }
        let is_world = drawing.as_ref().is_some_and(|drawing| drawing.imported.site.is_some());
        if let Some(level) = self.level.as_ref().filter(|_| !is_world) {
            let cause =
                format_args!("has no level `{level}`: its map is no LDtk project or Tiled world");
            return Err(Error::in_file(own, cause));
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
            match drawing.as_ref().filter(|_| part.is_drawn) {
                Some(drawing) => {
                    own.map(|fault| drawing.error(&fault.path, fault.message)).collect()
                }
                None => part.source.errors(&own.collect::<Vec<_>>()),
            }
        }))?;
        level.ok_or_else(|| Error::in_file(self.path(), "cannot be built"))
    }

    /// The map in the part at an index, and whether it is another level than the files name.
    fn draw(&self, index: usize, context: Context) -> Result<(Drawing, bool)> {
        let source = &self.parts[index].source;
        let Some(world) = editors::world(&self.files, source)? else {
            if !Optional::Tiled.is_kept() {
                return Err(Error::in_file(&source.path, "was not shipped as a map"));
            }
            return Ok((tiled::read_map(&source.path, source.text(), context)?, false));
        };
        // The other levels are made from this text too, which may be in no file.
        self.files.once(self.path(), || Ok(self.parts[0].source.clone()))?;
        let namer =
            self.parts.iter().find(|part| part.spec.map.is_some()).unwrap_or(&self.parts[0]);
        let home = world.find(namer.spec.map.as_ref().and_then(|map| map.level.as_ref()));
        let home = home.map_err(|cause| namer.error(["map".into(), "level".into()], cause))?;
        let level = self.level.as_ref().map_or(Ok(home), |level| world.find(Some(level)));
        let level = level.map_err(|cause| Error::in_file(self.path(), cause))?;
        Ok((world.level(level, home, context)?, level != home))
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
        let mut description = Self { files: files.clone(), parts: Vec::new(), level: None };
        description.take_in(first, &mut Vec::new())?;
        if let Some(part) = description.with_map().map(|index| &description.parts[index])
            && let Some(reference) = part.spec.map.as_ref().and_then(|map| map.file.as_ref())
        {
            let source = part.open(files, ["map".into(), "file".into()], reference)?;
            description.parts.push(LevelFile::drawn(source));
        }
        Ok(description)
    }

    /// The index of the file that holds the map: the editor's, once a `map: {file}` has been read.
    fn with_map(&self) -> Option<usize> {
        let first = self.parts.iter().position(|part| part.is_drawn || part.spec.map.is_some())?;
        let names_file = self.parts[first].spec.map.as_ref().is_some_and(|map| map.file.is_some());
        Some(self.parts.iter().rposition(|part| names_file && part.is_drawn).unwrap_or(first))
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
            return Ok(Self { source, is_inline: false, spec, is_drawn: false });
        }
        let shape = source.shape()?;
        if shape.is_drawn() {
            return Ok(Self::drawn(source));
        }
        if !Optional::Yaml.is_kept() {
            return Err(Error::in_file(&source.path, "was not shipped as a level"));
        }
        Ok(Self { spec: source.level()?, source, is_inline: shape.is_scenario(), is_drawn: false })
    }

    fn drawn(source: Source) -> Self {
        Self { source, is_inline: false, spec: LevelSpec::default(), is_drawn: true }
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
