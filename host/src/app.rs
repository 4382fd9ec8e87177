//! What a binary can play, and opening a FILE with it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use cuelight_sim::internal::{
    base::{Input, Name, Optional, TextOr},
    game::{Game, Rules},
};
use include_dir::Dir;

use crate::{
    engine::Engine,
    error::{Error, Result},
    files::{Files, beside},
    load::{Description, Source},
    outputs::Outputs,
    scenario::{Scenario, ScenarioSpec, carried},
    storage::{Keeper, Store},
};

/// A game's code and its first level: what a frontend or the command line is given to run.
///
/// A game usually makes its own with [`app!`](crate::app!).
///
/// ```
/// # use cuelight::prelude::*;
/// # #[derive(Clone, Default, Serialize, Deserialize)]
/// # struct Garden;
/// # impl Game for Garden { fn update(&mut self, _: &mut World) {} }
/// let app = App::new::<Garden>("garden").on_disk("levels/first.yaml");
/// assert_eq!(app.name(), Some("garden"));
/// ```
#[derive(Clone, Debug)]
pub struct App {
    name: Option<Name>,
    rules: Rules,
    first_level: Option<PathBuf>,
    built_in: Option<&'static Dir<'static>>,
    demos: Vec<App>,
    source: Option<PathBuf>,
}

/// A FILE, loaded: the game at its first tick, and its inputs if it was a scenario.
#[derive(Clone)]
pub struct Opened {
    /// The game.
    pub engine: Engine,
    /// Its inputs and expectations.
    pub scenario: Option<Scenario>,
}

/// The [`App`] of this crate's game: its type, and `assets/level.yaml` or another file of `assets`.
///
/// A release build has the whole `assets` folder built in. A debug build reads it from disk, so that
/// edits need no rebuild.
#[macro_export]
macro_rules! app {
    ($game:ty) => {
        $crate::app!($game, "level.yaml")
    };
    ($game:ty, $level:expr) => {{
        let app = $crate::App::new::<$game>(env!("CARGO_PKG_NAME"));
        #[cfg(debug_assertions)]
        let app = {
            let folder = ::std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
            app.on_disk(folder.join("assets").join($level)).with_source(folder)
        };
        #[cfg(not(debug_assertions))]
        let app = {
            use $crate::include_dir;
            static ASSETS: include_dir::Dir =
                include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets");
            app.built_in(&ASSETS, $level)
        };
        app
    }};
}

impl App {
    /// Plays any level, with no code of its own.
    pub fn plain() -> Self {
        Self {
            name: None,
            rules: Rules::of::<()>(),
            first_level: None,
            built_in: None,
            demos: Vec::new(),
            source: None,
        }
    }

    /// A game of a type and a name. Its saves are known by the name.
    pub fn new<G: Game>(name: &str) -> Self {
        Self { name: Some(name.into()), rules: Rules::of::<G>(), ..Self::plain() }
    }

    /// The same, starting from a level on disk.
    pub fn on_disk(self, first_level: impl Into<PathBuf>) -> Self {
        Self { first_level: Some(first_level.into()), built_in: None, ..self }
    }

    /// The same, starting from a level in a folder that is built into the binary.
    pub fn built_in(self, folder: &'static Dir<'static>, first_level: &str) -> Self {
        Self { first_level: Some(first_level.into()), built_in: Some(folder), ..self }
    }

    /// The same, rebuilt from the crate in a folder whenever `--watch` sees its code edited.
    pub fn with_source(self, folder: impl Into<PathBuf>) -> Self {
        Self { source: Some(folder.into()), ..self }
    }

    /// The folder of the crate that it was built from.
    #[doc(hidden)]
    pub fn source(&self) -> Option<&Path> {
        self.source.as_deref()
    }

    /// The same, also playing these games when a FILE or a scenario names one.
    pub fn with_demos(self, demos: Vec<App>) -> Self {
        Self { demos, ..self }
    }

    /// The game's name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The other games that it can play.
    pub fn demos(&self) -> &[App] {
        &self.demos
    }

    /// Whether it has a level to play when no FILE is given.
    pub fn has_level(&self) -> bool {
        self.first_level.is_some()
    }

    /// Its first level, and the built-in folder that this is in, if it is not on disk.
    #[cfg(feature = "test")]
    pub(crate) fn place(&self) -> Option<(&Path, Option<&'static Dir<'static>>)> {
        Some((self.first_level.as_deref()?, self.built_in))
    }

    /// Opens a level, a scenario, an editor's map or a demo's name; with none, the game's first level.
    pub fn open(&self, file: Option<&Path>) -> Result<Opened> {
        let Some(path) = file else {
            return Ok(Opened { engine: self.start()?, scenario: None });
        };
        match self
            .demos
            .iter()
            .find(|demo| demo.name().map(Path::new) == Some(path) && !path.is_file())
        {
            Some(demo) => demo.open(None),
            None => self.open_in(&Files::disk(), path),
        }
    }

    /// Opens a level, a scenario or an editor's map among some files.
    #[doc(hidden)]
    pub fn open_in(&self, files: &Files, path: &Path) -> Result<Opened> {
        self.open_source(files, Source::read(files, path)?)
    }

    /// Opens a level or scenario given as YAML or JSON. Its paths count from the current folder.
    pub fn open_text(&self, text: &str) -> Result<Opened> {
        self.open_source(&Files::disk(), Source::new(Path::new("<text>"), text.into()))
    }

    /// The game of a name, if this binary has it.
    pub(crate) fn game(&self, name: &str) -> Result<&Self, String> {
        let found = std::iter::once(self).chain(&self.demos).find(|app| app.name() == Some(name));
        found.ok_or_else(|| {
            format!("this needs the game `{name}`: run it with that game's own binary")
        })
    }

    /// Whether a game that it opened starts from that game's own first level.
    #[cfg(feature = "test")]
    pub(crate) fn is_whole(&self, game: &Engine) -> bool {
        let own = game.game_name().and_then(|name| self.game(name).ok()?.first_level.as_ref());
        own.is_some_and(|own| own.file_name() == game.first_level().file_name())
    }

    pub(crate) fn open_source(&self, files: &Files, source: Source) -> Result<Opened> {
        if !(Optional::Replays.is_kept() && source.shape()?.is_scenario()) {
            let engine = self.start_from(Description::read(files, source)?, files)?;
            return Ok(Opened { engine, scenario: None });
        }
        let spec = source.parse()?;
        let kept = carried::read(&spec, &source, files)?;
        let ScenarioSpec { game, level, language, save, steps, .. } = spec;
        let at = |key: &str, cause: String| source.error([key.into()], cause);
        let app =
            game.map_or(Ok(self), |name| self.game(&name)).map_err(|cause| at("game", cause))?;
        let steps = steps.ok_or_else(|| at("level", "a scenario needs `steps`".into()))?;
        let mut engine = match level.map(|level| level.unwrap_or(TextOr::Table(Box::default()))) {
            Some(TextOr::Table(spec)) => {
                app.start_from(Description::inline(files, source.clone(), *spec)?, files)?
            }
            Some(TextOr::Text(path)) => {
                let level = source.open_beside(files, ["level".into()], &path)?;
                app.start_from(Description::read(files, level)?, files)?
            }
            None if app.has_level() => app.start()?,
            None => {
                return Err(at(
                    "steps",
                    "a scenario needs a `level`: a path, or the level itself".into(),
                ));
            }
        };
        engine
            .sim_mut()
            .set_language(language.as_deref())
            .map_err(|cause| at("language", cause))?;
        match save {
            Some(TextOr::Text(save)) => {
                let path = beside(&source.path, &save);
                engine = engine.resumed(&files.read(&path)?, &path)?;
            }
            Some(TextOr::Table(packed)) => {
                let bytes =
                    packed.bytes().map_err(|cause| at("save", format!("`save` {cause}")))?;
                engine = engine.resumed(&bytes, &source.path)?;
            }
            None => {}
        }
        let carries_kept = kept.is_some();
        if let Some(kept) = kept.filter(|kept| !kept.is_empty()) {
            engine = engine.keeping(kept)?;
        }
        let mut scenario = Scenario::build(source, steps, &engine)?;
        scenario.carries_kept = carries_kept;
        Ok(Opened { engine, scenario: Some(scenario) })
    }

    fn start(&self) -> Result<Engine> {
        let path = self
            .first_level
            .as_ref()
            .ok_or_else(|| Error::new("give a FILE: a level, a scenario or an editor's map"))?;
        let files = self.built_in.map_or_else(Files::disk, Files::built_in);
        self.start_from(Description::read(&files, Source::read(&files, path)?)?, &files)
    }

    fn start_from(&self, description: Description, files: &Files) -> Result<Engine> {
        let app = description.game().map_or(Ok(self), |name| self.game(name));
        let app = app.map_err(|cause| description.refuse_game(cause))?;
        Engine::start(description, files.clone(), app.rules, app.name.clone())
    }
}

impl Opened {
    /// Goes on from the save in a file, if one is given.
    pub fn loading(mut self, save: Option<&Path>) -> Result<Self> {
        if let Some(save) = save {
            self.engine = self.engine.load(save)?;
        }
        Ok(self)
    }

    /// Shows it in the language of a code, if one is given.
    pub fn in_language(mut self, code: Option<&str>) -> Result<Self> {
        if code.is_some() {
            let chosen = self.engine.sim_mut().set_language(code);
            chosen.map_err(|cause| Error::in_file(self.engine.first_level(), cause))?;
        }
        Ok(self)
    }

    /// Takes the slots and the profile of a store, and gives what writes changes back to it, unless
    /// its scenario carries its own.
    pub(crate) fn keeping(mut self, store: Arc<dyn Store>) -> Result<(Self, Option<Keeper>)> {
        if self.scenario.as_ref().is_some_and(|scenario| scenario.carries_kept) {
            return Ok((self, None));
        }
        let (mut keeper, kept) = Keeper::open(store);
        self.engine = self.engine.keeping(kept.clone())?;
        keeper.follow(&kept, self.engine.sim().kept());
        Ok((self, Some(keeper)))
    }

    /// The tick at which to stop: `ticks` if given, else a scenario's end.
    pub fn stop(&self, ticks: Option<u64>) -> Option<u64> {
        ticks.or(self.scenario.as_ref().map(Scenario::end))
    }

    /// Plays the next tick with the scenario's input; without one, nothing is held.
    pub fn step(&mut self) -> Result<()> {
        match &self.scenario {
            Some(scenario) => self.engine.step(scenario.input_after(self.engine.tick())),
            None => self.engine.step(&Input::default()),
        }
    }

    /// Refuses a stop that has passed, and outputs that would lose a file.
    pub(crate) fn check_flags(
        &self,
        ticks: Option<u64>,
        load: Option<&Path>,
        outputs: &Outputs,
    ) -> Result<()> {
        let first = self.engine.tick();
        if let Some(ticks) = ticks.filter(|ticks| *ticks < first) {
            return Err(Error::new(format_args!(
                "`--ticks {ticks}` is before the save's tick, {first}"
            )));
        }
        let inputs = Vec::from_iter(self.scenario.iter().map(Scenario::path).chain(load));
        outputs.check_for(&self.engine, &inputs)
    }
}
