//! A game together with its files: stepping it across levels, and its saves.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::Arc,
};

use cuelight_sim::internal::{
    Need, Sim,
    base::{Input, Name, limits},
    game::Rules,
    level::Level,
    save::{Identity, Save},
    world::{Kept, World},
};

use crate::{
    error::{Error, Result},
    files::{Files, write_whole},
    load::{Description, Library},
    mistakes::Mistakes,
};

/// A game being played. A clone is a checkpoint, and a cheap one.
#[derive(Clone)]
pub struct Engine {
    sim: Sim,
    home: Arc<Home>,
    is_resumed: bool,
    first_kept: Kept,
}

/// Where a game comes from.
struct Home {
    library: Arc<Library>,
    /// The name under which it is built into the binary, or that of its Rust code.
    name: Option<Name>,
    identity: Identity,
    mistakes: Mistakes,
}

impl Engine {
    pub(crate) fn start(
        description: Description,
        files: Files,
        rules: Rules,
        name: Option<Name>,
    ) -> Result<Self> {
        let first_level = description.path().to_path_buf();
        let level = Arc::new(description.build(&first_level, rules)?);
        drop(description);
        let identity = Identity {
            game: name.clone().filter(|_| rules.has_code()),
            title: level.title().map(Into::into),
            file: first_level.file_stem().unwrap_or_default().to_string_lossy().into(),
            fingerprint: level.fingerprint(),
        };
        let library = Arc::new(Library::new(files, rules, first_level, level.site_name().cloned()));
        let home = Arc::new(Home { library, name, identity, mistakes: Mistakes::default() });
        let mut engine = Self {
            sim: Sim::new(level, rules, Kept::default()),
            home,
            is_resumed: false,
            first_kept: Kept::default(),
        };
        engine.follow_requests()?;
        Ok(engine)
    }

    /// The same game at its first tick, or at its save's, with other slots and another profile.
    pub(crate) fn keeping(mut self, kept: Kept) -> Result<Self> {
        if self.is_resumed {
            self.sim.keep(kept);
            return Ok(self);
        }
        if kept == self.first_kept { Ok(self) } else { self.relaunched(kept) }
    }

    /// The game at tick 0, as a new process would find it.
    pub(crate) fn relaunched(&self, kept: Kept) -> Result<Self> {
        let mut sim = Sim::new(self.sim.first_level().clone(), self.rules(), kept.clone());
        sim.take_language_of(&self.sim);
        let mut engine = Self { sim, home: self.home.clone(), is_resumed: false, first_kept: kept };
        engine.follow_requests().map(|()| engine)
    }

    /// The slots and the profile as they were before its first level started.
    pub(crate) fn first_kept(&self) -> &Kept {
        if self.is_resumed { self.sim.kept() } else { &self.first_kept }
    }

    /// Plays one tick. It fails on a mistake of the game's, or if the next level cannot be loaded.
    #[inline]
    pub fn step(&mut self, input: &Input) -> Result<()> {
        self.sim.step(input);
        self.follow_requests()
    }

    /// A hash of what play has changed. It fails if a Rust game's state cannot be serialised.
    pub fn hash(&self) -> Result<u64> {
        self.sim.hash().map_err(|cause| self.error(cause))
    }

    /// The game.
    #[doc(hidden)]
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The game, to set a scene or show a notice.
    #[doc(hidden)]
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    /// The game's world.
    pub fn world(&self) -> &World {
        self.sim.world()
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        self.world().tick()
    }

    /// The window's title: the level's, else the game's name, else the file's.
    pub fn title(&self) -> String {
        let file =
            || self.level_file().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let title = self.world().level().title().map(|title| self.world().tr(title));
        title.or(self.home.name.as_deref()).map_or_else(file, Into::into)
    }

    /// Where its bytes come from, and which files it has read.
    #[doc(hidden)]
    pub fn files(&self) -> &Files {
        &self.home.library.files
    }

    /// The file of the game's first level.
    #[doc(hidden)]
    pub fn first_level(&self) -> &Path {
        &self.home.library.first
    }

    /// The name of its Rust game or built-in demo.
    #[doc(hidden)]
    pub fn game_name(&self) -> Option<&str> {
        self.home.name.as_deref()
    }

    /// Whether it has Rust code, which may do what no level file shows.
    #[doc(hidden)]
    pub fn has_code(&self) -> bool {
        self.home.library.rules.has_code()
    }

    /// Whether it came from a save.
    #[doc(hidden)]
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// The bytes of a save.
    pub fn to_save(&self) -> Result<Vec<u8>> {
        self.sim.save(&self.home.identity, true).map_err(|cause| self.error(cause))
    }

    /// The same without the slots and the profile, for where those are kept apart.
    pub(crate) fn to_bare_save(&self) -> Result<Vec<u8>> {
        self.sim.save(&self.home.identity, false).map_err(|cause| self.error(cause))
    }

    /// Writes a save, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        let bytes = self.to_save()?;
        write_whole(path, |out| std::io::Write::write_all(out, &bytes))
    }

    /// This game as the save in a file has it.
    pub fn load(&self, path: &Path) -> Result<Self> {
        self.resumed(&Files::disk().read(path)?, path)
    }

    /// This game as the bytes of a save have it. Errors name `path`.
    pub fn resumed(&self, bytes: &[u8], path: &Path) -> Result<Self> {
        let (save, level) = self.open_save(bytes, path)?;
        let sim = self.sim.restored(save, level).map_err(|cause| Error::in_file(path, cause))?;
        Ok(Self { sim, home: self.home.clone(), is_resumed: true, first_kept: Kept::default() })
    }

    pub(crate) fn identity(&self) -> &Identity {
        &self.home.identity
    }

    pub(crate) fn rules(&self) -> Rules {
        self.home.library.rules
    }

    /// Starts to read the level that the last tick asked for, and tells whether
    /// [`Self::follow_requests`] would not have to wait for it.
    pub(crate) fn prepare(&self) -> bool {
        self.sim.awaited_level().is_none_or(|level| {
            self.home.library.is_first(level) || self.home.library.prepare(level)
        })
    }

    /// Starts to read the levels that this one leads to.
    pub(crate) fn prepare_exits(&self) {
        self.home.library.prepare_exits(self.world().level());
    }

    /// Whether play can bring actors, texts and buttons that this level does not have.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.has_code() || self.world().level().exits().next().is_some()
    }

    /// Refuses a path of the report that could never have a value in this game.
    #[doc(hidden)]
    pub fn check_path(&self, path: &str) -> Result<(), String> {
        let may_come = self.is_open_ended()
            && ["actors.", "texts.", "game."].iter().any(|part| path.starts_with(part));
        if may_come || path == "hash" || path.starts_with("actors.#") {
            Ok(())
        } else {
            self.sim.probe(path).map(drop)
        }
    }

    /// Ends a tick of the game: it fails on a mistake, and goes to any level that was asked for.
    pub(crate) fn follow_requests(&mut self) -> Result<()> {
        for _ in 0..=limits::NESTING {
            if let Some(mistake) = self.sim.take_mistake() {
                self.home.mistakes.meet(&mistake, self.error(&mistake))?;
            }
            if !self.sim.has_requests() {
                return Ok(());
            }
            match self.sim.next_need(&self.home.identity).map_err(|cause| self.error(cause))? {
                Some(Need::Level(path, at)) => {
                    let level = self.level_at(&path)?;
                    self.sim.go_to(path, level, at).map_err(|cause| self.error(cause))?;
                }
                Some(Need::Slot(slot)) => self.load_slot(slot),
                Some(Need::Restarted) | None => {}
            }
        }
        Err(self.error("its `start` leads to another level at once, and so on for ever"))
    }

    /// An error in the level that is being played, at this tick.
    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::in_file(&self.level_file(), format_args!("at tick {}: {cause}", self.tick()))
    }

    /// A slot is the player's file, so one that does not load is no reason to stop the game.
    fn load_slot(&mut self, slot: Name) {
        let name = Path::new(slot.as_str());
        let Some(opened) = self.world().slot(&slot).map(|it| self.open_save(it.bytes(), name))
        else {
            return;
        };
        let loaded = opened.and_then(|(save, level)| {
            self.sim.load(slot.clone(), save, level).map_err(|cause| Error::in_file(name, cause))
        });
        loaded.unwrap_or_else(|error| self.sim.fail_to_load(slot.clone(), &error.to_string()));
    }

    /// A save of this game, and the level that it was made in.
    fn open_save(&self, bytes: &[u8], path: &Path) -> Result<(Save, Arc<Level>)> {
        let mut save = Save::read(bytes).map_err(|cause| Error::in_file(path, cause))?;
        if !save.identity.matches(&self.home.identity) {
            let (theirs, ours) = (&save.identity, &self.home.identity);
            return Err(Error::in_file(
                path,
                format!("is a save of another game: {theirs}, not {ours}"),
            ));
        }
        self.level_of(&mut save).map(|level| (save, level))
    }

    fn level_at(&self, path: &str) -> Result<Arc<Level>> {
        let library = &self.home.library;
        if library.is_first(path) { Ok(self.sim.first_level().clone()) } else { library.get(path) }
    }

    /// The level that a save was made in. One that was renamed is sought among the game's others.
    fn level_of(&self, save: &mut Save) -> Result<Arc<Level>> {
        let Some(path) = save.level_path() else { return Ok(self.sim.first_level().clone()) };
        if self.sim.level_path() == Some(path) {
            return Ok(self.sim.level().clone());
        }
        let (library, is_saves) = (&self.home.library, |level: &Arc<Level>| save.is_from(level));
        let is_gone = !library.files.exists(&library.file_of(Some(path)))
            || path.contains('#') && self.level_at(path).is_err();
        let others = is_gone.then(|| self.reachable_levels()).into_iter().flatten();
        match others.filter_map(|(path, level)| Some((path, level.ok().filter(is_saves)?))).next() {
            Some((renamed, level)) => {
                save.relocate(&renamed);
                Ok(level)
            }
            None => self.level_at(path),
        }
    }

    /// Each level that effects can lead to from this one or from the first.
    fn reachable_levels(&self) -> impl Iterator<Item = (Name, Result<Arc<Level>>)> {
        let exits = self.world().level().exits().chain(self.sim.first_level().exits());
        let (mut paths, mut next) = (indexmap::IndexSet::<_>::from_iter(exits.cloned()), 0);
        std::iter::from_fn(move || {
            let path = paths.get_index(next)?.clone();
            let level = self.home.library.read(&path);
            paths.extend(level.iter().flat_map(|level| level.exits().cloned()));
            next += 1;
            Some((path, level))
        })
    }

    fn level_file(&self) -> std::path::PathBuf {
        self.home.library.file_of(self.sim.level_path())
    }
}

/// Runs `play`, and gives the message of a panic in it, such as one in game code.
pub fn catch_panic<T>(play: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(play)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("with no message").into()
    })
}
