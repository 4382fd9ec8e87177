//! A game together with its files: stepping it across levels, and its saves.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::Arc,
};

use cuelight_sim::{
    Sim,
    base::{Input, Name, limits},
    game::Rules,
    level::Stage,
    save::{Identity, Save},
    world::{Request, World},
};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    error::{Error, Result},
    files::{Files, beside, write_whole},
    load::{Description, Source},
};

/// A game being played. A clone is a checkpoint, and a cheap one.
#[derive(Clone)]
pub struct Engine {
    sim: Sim,
    home: Arc<Home>,
    is_resumed: bool,
}

/// Where a game comes from.
struct Home {
    files: Files,
    rules: Rules,
    first_level: PathBuf,
    /// The name under which it is built into the binary, or that of its Rust code.
    name: Option<Name>,
    identity: Identity,
}

impl Engine {
    pub(crate) fn start(
        description: Description,
        files: Files,
        rules: Rules,
        name: Option<Name>,
    ) -> Result<Self> {
        let first_level = description.path().to_path_buf();
        let stage = description.build(&first_level, rules, 0)?;
        drop(description);
        let identity = Identity {
            game: name.clone().filter(|_| rules.has_code()),
            title: stage.level().title().map(Into::into),
            file: first_level.file_stem().unwrap_or_default().to_string_lossy().into(),
            fingerprint: stage.fingerprint(),
        };
        let home = Arc::new(Home { files, rules, first_level, name, identity });
        let mut engine = Self { sim: Sim::new(stage, rules), home, is_resumed: false };
        engine.follow_requests()?;
        Ok(engine)
    }

    /// Plays one tick. It fails on a mistake of the game's, or if the next level cannot be loaded.
    #[inline]
    pub fn step(&mut self, input: &Input) -> Result<()> {
        self.sim.step(input);
        if self.sim.request().is_some() || self.sim.mistake().is_some() {
            self.follow_requests()
        } else {
            Ok(())
        }
    }

    /// The game.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The game, to set a scene or show a notice.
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
        self.world().level().title().or(self.home.name.as_deref()).map_or_else(file, Into::into)
    }

    /// Where its bytes come from, and which files it has read.
    pub fn files(&self) -> &Files {
        &self.home.files
    }

    /// The file of the game's first level.
    pub fn first_level(&self) -> &Path {
        &self.home.first_level
    }

    /// The name of its Rust game or built-in demo.
    pub fn game_name(&self) -> Option<&str> {
        self.home.name.as_deref()
    }

    /// Whether it has Rust code, which may do what no level file shows.
    pub fn has_code(&self) -> bool {
        self.home.rules.has_code()
    }

    /// Whether it came from a save.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// The bytes of a save.
    pub fn to_save(&self) -> Result<Vec<u8>> {
        self.sim.save(&self.home.identity).map_err(Error::new)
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
        let refuse = |cause| Error::in_file(path, cause);
        let save = Save::read(bytes).map_err(refuse)?;
        if !save.identity.matches(&self.home.identity) {
            let (theirs, ours) = (&save.identity, &self.home.identity);
            return Err(refuse(format!("is a save of another game: {theirs}, not {ours}")));
        }
        let is_elsewhere = save.level_path() != self.sim.level_path();
        let stage = is_elsewhere.then(|| self.stage(save.level_path())).transpose()?;
        let sim = self.sim.restored(save, stage).map_err(refuse)?;
        Ok(Self { sim, home: self.home.clone(), is_resumed: true })
    }

    /// Where this game's quick save goes: in a folder of its own, in the user's data folder.
    pub fn quick_save_path(&self) -> Result<PathBuf> {
        let folders = directories::BaseDirs::new()
            .ok_or_else(|| Error::new("there is no home folder to save in"))?;
        let name = self
            .game_name()
            .or(self.home.identity.title.as_deref())
            .unwrap_or(&self.home.identity.file);
        let mut folder: String =
            name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        if self.game_name().is_none() {
            // Two levels may well share a name, and one must not overwrite the other's save.
            let place = std::fs::canonicalize(self.first_level()).unwrap_or_default();
            folder += &format!("-{:08x}", xxh3_64(place.as_os_str().as_encoded_bytes()) as u32);
        }
        Ok(folders.data_dir().join("cuelight").join(folder).join("quick.save"))
    }

    pub(crate) fn rules(&self) -> Rules {
        self.home.rules
    }

    /// Whether play can bring actors, texts and buttons that this level does not have.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.has_code() || self.world().level().exits().next().is_some()
    }

    /// Refuses a path of the report that could never have a value in this game.
    pub fn check_path(&self, path: &str) -> Result<(), String> {
        let may_come = self.is_open_ended()
            && ["actors.", "texts.", "game."].iter().any(|part| path.starts_with(part));
        if may_come || path == "hash" || path.starts_with("actors.#") {
            Ok(())
        } else {
            self.sim.probe(path).map(drop)
        }
    }

    fn follow_requests(&mut self) -> Result<()> {
        for _ in 0..=limits::NESTING {
            let stage = match (self.sim.mistake(), self.sim.request()) {
                (Some(mistake), _) => return Err(self.error(mistake)),
                (None, Some(Request::Goto(level))) => self.stage(Some(level))?,
                (None, Some(Request::Restart)) => self.stage(None)?,
                (None, None) => return Ok(()),
            };
            self.sim.enter(stage);
        }
        Err(self.error("its `start` leads to another level at once, and so on for ever"))
    }

    fn error(&self, cause: &str) -> Error {
        Error::in_file(&self.level_file(), format_args!("at tick {}: {cause}", self.tick()))
    }

    fn stage(&self, level: Option<&str>) -> Result<Stage> {
        let Home { files, rules, first_level, .. } = &*self.home;
        let description = Description::read(files, Source::read(files, &self.file_of(level))?)?;
        description.build(first_level, *rules, self.sim.actors_made())
    }

    fn level_file(&self) -> PathBuf {
        self.file_of(self.sim.level_path())
    }

    fn file_of(&self, level: Option<&str>) -> PathBuf {
        level.map_or_else(
            || self.home.first_level.clone(),
            |level| beside(&self.home.first_level, level),
        )
    }
}

/// Runs `play`, and gives the message of a panic in it, such as one in game code.
pub fn catch_panic<T>(play: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(play)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("with no message").into()
    })
}
