//! Testing a game from Rust.

use std::path::Path;

use cuelight_sim::internal::{
    base::{Input, Picture, Snapshot, Vec2, ViewPoint, vec2},
    draw::DrawOptions,
    game::Game,
    world::World,
};
use serde_json::Value as Json;

use super::trial::Trial;
use crate::{
    app::{App, Opened},
    engine::Engine,
    error::Result,
    scenario::expectation::Matcher,
    window::paint::Rasteriser,
};

/// A game under test. Each method panics with a readable message where a command would fail.
///
/// ```
/// use cuelight::{App, Harness};
///
/// let mut game = Harness::from_text(&App::plain(), "player: { x: 100, y: 100 }");
/// game.hold(["right"], 30).expect("actors.player.x", 160);
/// ```
#[derive(Clone)]
pub struct Harness {
    engine: Engine,
    pointer: Option<ViewPoint>,
}

impl Harness {
    /// A game at the start of its first level.
    #[track_caller]
    pub fn new(app: &App) -> Self {
        Self::of(app.open(None))
    }

    /// A game in the level of a file. A scenario is first played to its end, and must pass.
    #[track_caller]
    pub fn from_file(app: &App, file: impl AsRef<Path>) -> Self {
        Self::of(app.open(Some(file.as_ref())))
    }

    /// The same for a level or scenario given as YAML or JSON.
    #[track_caller]
    pub fn from_text(app: &App, text: &str) -> Self {
        Self::of(app.open_text(text))
    }

    /// Holds buttons for some ticks.
    #[track_caller]
    pub fn hold<'a>(
        &mut self,
        buttons: impl IntoIterator<Item = &'a str>,
        ticks: u32,
    ) -> &mut Self {
        let mut input = Input { pointer: self.pointer, ..Input::default() };
        for button in buttons {
            input.held.insert(succeed(self.world().level().button(button)));
        }
        self.play(&input, ticks)
    }

    /// Tilts the first player's two sticks for some ticks.
    #[track_caller]
    pub fn tilt(&mut self, stick: Vec2, aim: Vec2, ticks: u32) -> &mut Self {
        let (stick, aim) = (stick.into(), aim.into());
        self.play(&Input { stick, aim, pointer: self.pointer, ..Input::default() }, ticks)
    }

    /// Gives any input for some ticks, such as that of several players.
    #[track_caller]
    pub fn play(&mut self, input: &Input, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            succeed(self.engine.step(input));
        }
        self
    }

    /// Presses a button for a tick and lets go for a tick.
    #[track_caller]
    pub fn tap(&mut self, button: &str) -> &mut Self {
        self.hold([button], 1).wait(1)
    }

    /// Lets some ticks pass with nothing held.
    #[track_caller]
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold([], ticks)
    }

    /// Types some text in one tick, in which U+0008 is a backspace.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        succeed(self.engine.step(&Input {
            pointer: self.pointer,
            text: text.into(),
            ..Input::default()
        }));
        self
    }

    /// Starts again at tick 0 with only the slots and the profile, as a new process would.
    #[track_caller]
    pub fn relaunch(&mut self) -> &mut Self {
        self.engine = succeed(self.engine.relaunched(self.engine.sim().kept().clone()));
        self.engine.sim_mut().remember_names();
        self
    }

    /// Puts the pointer at a pixel of the view, from the next tick on.
    pub fn point_at(&mut self, x: f32, y: f32) -> &mut Self {
        self.pointer = Some(ViewPoint(vec2(x, y)));
        self
    }

    /// The value at a dotted path of the report.
    #[track_caller]
    pub fn get(&self, path: &str) -> Json {
        succeed(self.engine.sim().probe(path))
    }

    /// Checks a dotted path of the report as a scenario's `expect` does.
    #[track_caller]
    pub fn expect(&mut self, path: &str, wanted: impl Into<Json>) -> &mut Self {
        let (matcher, found) = (succeed(Matcher::new(wanted.into())), self.get(path));
        let tick = self.engine.tick();
        assert!(
            matcher.accepts(path, &found),
            "at tick {tick}: {path}: expected {matcher}, found {found}"
        );
        self
    }

    /// Shows the game in one of its `languages`, or with `None` in its own words.
    #[track_caller]
    pub fn language(&mut self, code: Option<&str>) -> &mut Self {
        self.engine.sim_mut().set_language(code).unwrap_or_else(|cause| panic!("{cause}"));
        self
    }

    /// The world.
    pub fn world(&self) -> &World {
        self.engine.world()
    }

    /// The world, to set a scene.
    pub fn world_mut(&mut self) -> &mut World {
        self.engine.sim_mut().world_mut()
    }

    /// The game's own state.
    #[track_caller]
    pub fn game<G: Game>(&self) -> &G {
        self.engine.sim().game().expect("the game is of another type")
    }

    /// The game's own state, to set a scene.
    #[track_caller]
    pub fn game_mut<G: Game>(&mut self) -> &mut G {
        self.engine.sim_mut().game_mut().expect("the game is of another type")
    }

    /// The engine underneath.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Saves and loads again, as a player who quits and comes back would.
    #[track_caller]
    pub fn reload(&mut self) -> &mut Self {
        self.engine =
            succeed(self.engine.resumed(&succeed(self.engine.to_save()), Path::new("<save>")));
        self
    }

    /// The draw list that a frontend would be given.
    #[track_caller]
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let mistake = self.engine.sim().snapshot(&DrawOptions::default(), &mut snapshot);
        succeed(mistake.map_or(Ok(()), |mistake| Err(self.engine.error(mistake))));
        snapshot
    }

    /// The view as a window would show it.
    pub fn picture(&self) -> Picture {
        Rasteriser::default().draw(&self.snapshot())
    }

    #[track_caller]
    fn of(opened: Result<Opened>) -> Self {
        let mut opened = succeed(opened);
        opened.engine.sim_mut().remember_names();
        if let Some(scenario) = &opened.scenario {
            succeed(succeed(Trial { scenario, start: &opened.engine }.run()));
        }
        while opened.engine.tick() < opened.stop(None).unwrap_or(0) {
            succeed(opened.step());
        }
        Self { pointer: opened.engine.world().controls().now.pointer, engine: opened.engine }
    }
}

#[track_caller]
fn succeed<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
