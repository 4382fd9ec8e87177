//! Loading the levels of a game that play has not reached yet.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use cuelight_sim::internal::level::{Destinations, Landing, Level};

use super::{Description, Source, has_ending};
use crate::{
    engine::Engine,
    error::{Error, Result},
    files::{Files, beside, resolve},
};

/// A level's file, and the Rust game whose actions it may use.
type LevelId = (PathBuf, Option<String>);

/// Loads each level once, however many games and levels lead to it.
#[derive(Default)]
pub(crate) struct Survey {
    /// Each level that was loaded, and a level with faults that it is or leads to.
    levels: HashMap<LevelId, Option<PathBuf>>,
    /// The files that some level includes, or has as its map.
    parts: HashSet<PathBuf>,
    /// Every file that some level has.
    files: Vec<PathBuf>,
    /// The levels that have no fault, in the order met.
    sound: Vec<PathBuf>,
    /// Of those, what a `goto` can land on.
    destinations: HashMap<LevelId, Destinations>,
    /// Those not yet checked, each after the level that it starts from.
    landings: Vec<(PathBuf, Landing)>,
    /// Whether any of them has `languages`.
    pub has_languages: bool,
    /// How many times a level was loaded.
    #[cfg(test)]
    loads: usize,
}

impl Survey {
    /// The files on disk of all the levels that a game may come to, sound or not.
    pub fn files_of(game: &Engine) -> Vec<PathBuf> {
        if game.files().is_disk() { Self::all_files_of(game) } else { Vec::new() }
    }

    /// The same, also where they are built in.
    pub fn all_files_of(game: &Engine) -> Vec<PathBuf> {
        let mut survey = Self { files: game.files().asked_for(), ..Self::default() };
        survey.follow_exits(game).ok();
        survey.follow_code(game).ok();
        survey.files
    }

    /// Calls `visit` with the game's present level and each that it leads to. If the game
    /// `is_whole`, those that its code may go to are among them.
    #[cfg(feature = "test")]
    pub fn each_level(
        game: &Engine,
        is_whole: bool,
        mut visit: impl FnMut(&Path, &Level),
    ) -> Result<()> {
        let mut survey = Self::default();
        survey.follow_exits(game)?;
        let exits = survey.sound.len();
        if is_whole {
            survey.follow_code(game)?;
        }
        visit(game.first_level(), game.world().level());
        let files = game.files().unread();
        for (place, path) in survey.sound.iter().enumerate() {
            if place < exits || !survey.parts.contains(&id(game, path).0) {
                let description = Description::at(&files, path)?;
                visit(path, &description.build(game.first_level(), game.rules())?);
            }
        }
        Ok(())
    }

    /// Checks every level that the game's present one leads to, and those that they lead to. A
    /// fault is given in full only the first time that it is met.
    pub fn follow_exits(&mut self, game: &Engine) -> Result<()> {
        let exits = game.world().level().exits().map(|exit| beside(game.first_level(), exit));
        let exits = Vec::from_iter(exits);
        Error::all(self.visit(game, exits.clone()).into_iter().map(|(_, error)| error))?;
        self.note_landings(game.first_level(), game.world().level());
        self.check_landings(game)?;
        let faulty = exits.iter().find_map(|exit| self.levels[&id(game, exit)].as_ref());
        faulty.map_or(Ok(()), |level| {
            let cause = format_args!("leads to {}, which has faults", level.display());
            Err(Error::in_file(game.first_level(), cause))
        })
    }

    /// Rust code can go to any level below the folder of the first, so this checks them all.
    pub fn follow_code(&mut self, game: &Engine) -> Result<()> {
        if !game.has_code() || self.levels.contains_key(&id(game, &beside(game.first_level(), "")))
        {
            return Ok(());
        }
        let folder = beside(game.first_level(), "");
        self.levels.insert(id(game, &folder), None);
        let is_level = |path: &PathBuf| {
            has_ending(path, &["yaml", "yml", "json", "tmx", "tmj", "ldtk", "world"])
                && Source::read(&game.files().unread(), path)
                    .is_ok_and(|source| source.is_level_of(game.game_name()))
        };
        let faults =
            self.visit(game, game.files().below(&folder).into_iter().filter(is_level).collect());
        // A part of a level need not stand alone.
        let faults = faults.into_iter().filter(|(level, _)| !self.parts.contains(level));
        Error::all(faults.map(|(_, error)| error))
    }

    /// Loads these levels and all that they lead to, but for known ones, and gives the faults.
    fn visit(&mut self, game: &Engine, mut waiting: Vec<PathBuf>) -> Vec<(PathBuf, Error)> {
        let (mut faults, mut spoilt) = (Vec::new(), Vec::new());
        let mut entrances = HashMap::<_, Vec<_>>::new();
        waiting.reverse();
        while let Some(path) = waiting.pop() {
            let level = id(game, &path);
            if let Some(known) = self.levels.get(&level) {
                spoilt.extend(known.clone().map(|faulty| (level, faulty)));
                continue;
            }
            self.levels.insert(level.clone(), None);
            let (exits, verdict) = self.load(game, &path);
            for exit in exits {
                entrances.entry(id(game, &exit)).or_default().push(level.clone());
                waiting.push(exit);
            }
            if let Err(error) = verdict {
                faults.push((level.0.clone(), error));
                spoilt.push((level, path));
            }
        }
        while let Some((level, faulty)) = spoilt.pop() {
            let before = entrances.remove(&level).unwrap_or_default();
            spoilt.extend(before.into_iter().map(|entrance| (entrance, faulty.clone())));
            self.levels.insert(level, Some(faulty));
        }
        faults
    }

    fn note_landings(&mut self, path: &Path, level: &Level) {
        self.landings.extend(level.landings().iter().map(|it| (path.into(), it.clone())));
    }

    fn check_landings(&mut self, game: &Engine) -> Result<()> {
        // Rust code may make any actor as a level starts.
        let landings = self.landings.drain(..).filter(|_| !game.has_code());
        let faults = landings.filter_map(|(from, Landing { level, at, key })| {
            let there = self.destinations.get(&id(game, &beside(game.first_level(), &level)))?;
            let cause = there.check(&at).err()?;
            let description = Description::at(&game.files().unread(), &from);
            Some(description.map_or_else(|error| error, |it| it.error_at(&key, cause)))
        });
        // The levels of a world share their effects.
        let mut told = HashSet::new();
        Error::all(faults.filter(|fault| told.insert(fault.to_string())))
    }

    /// The levels that one leads to, and its own faults.
    fn load(&mut self, game: &Engine, path: &Path) -> (Vec<PathBuf>, Result<()>) {
        #[cfg(test)]
        (self.loads += 1);
        let (files, first) = (game.files().unread(), game.first_level());
        let mut build = |files: &Files| {
            let description = Description::at(files, path)?;
            self.parts.extend(description.paths().skip(1).map(|part| id(game, part).0));
            description.build(first, game.rules())
        };
        let level = build(&files);
        self.files.extend(files.asked_for());
        match level {
            Ok(level) => {
                self.sound.push(path.into());
                self.destinations.insert(id(game, path), level.destinations());
                self.note_landings(path, &level);
                self.has_languages |= !level.languages().is_empty();
                (level.exits().map(|it| beside(first, it)).collect(), files.doubts())
            }
            Err(error) => (Vec::new(), Err(error)),
        }
    }
}

impl Engine {
    /// Checks every level that this one's effects lead to, and those that they lead to.
    #[doc(hidden)]
    pub fn check_exits(&self) -> Result<()> {
        Survey::default().follow_exits(self)
    }
}

fn id(game: &Engine, path: &Path) -> LevelId {
    // A level's own name stays, for if it is a link, its paths count from where the link is.
    let real = || Some(resolve(&beside(path, ".")).ok()?.join(path.file_name()?));
    (real().unwrap_or(path.into()), game.game_name().map(Into::into))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::App;

    #[test]
    fn a_goto_that_lands_on_nobody_is_refused_at_its_line() {
        let check = |there: &str, back: &str| {
            let folder = tempfile::tempdir().unwrap();
            for (name, other, at) in [("a", "b", there), ("b", "a", back)] {
                let text = format!(
                    "actors: [{{ name: door_{name}, x: 0, y: 0 }}]\n\
                     start: [{{ spawn: {{ prefab: mat, name: mat }} }}]\nprefabs: {{ mat: {{}} }}\n\
                     actions: {{ on: [{{ goto: {{ level: {other}.yaml, at: {at} }} }}] }}"
                );
                std::fs::write(folder.path().join(format!("{name}.yaml")), text).unwrap();
            }
            let game = App::plain().open(Some(&folder.path().join("a.yaml"))).unwrap().engine;
            game.check_exits().map_err(|error| error.to_string())
        };
        assert_eq!(check("door_b", "mat"), Ok(()));
        for (there, back, place) in [("dor_b", "door_a", "a.yaml:4"), ("mat", "door_b", "b.yaml:4")]
        {
            let error = check(there, back).unwrap_err();
            assert!(error.contains(place) && error.contains("did you mean `door_"), "{error}");
            assert_eq!(error.lines().filter(|line| line.contains("unknown")).count(), 1, "{error}");
        }
    }

    #[test]
    fn levels_that_lead_to_one_another_are_each_loaded_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = |index: usize| folder.path().join(format!("{index}.yaml"));
        for index in 0..20 {
            let next = (index + 1) % 20;
            std::fs::write(path(index), format!("actions: {{ on: [{{ goto: {next}.yaml }}] }}"))
                .unwrap();
        }
        let mut survey = Survey::default();
        for index in 0..20 {
            survey.follow_exits(&App::plain().open(Some(&path(index))).unwrap().engine).unwrap();
        }
        assert_eq!(survey.loads, 20);
    }
}
