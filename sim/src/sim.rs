//! A world and its game, stepped together.

use std::any::Any;

use crate::{
    base::{Input, Snapshot},
    draw::{self, DrawOptions},
    game::{AnyGame, Game, Rules},
    level::Stage,
    world::{Request, World},
};

/// A whole game at one tick. A clone is a checkpoint: it shares all that neither copy changes.
#[derive(Clone)]
pub struct Sim {
    pub(crate) world: World,
    pub(crate) game: Box<dyn AnyGame>,
    pub(crate) rules: Rules,
}

impl Sim {
    /// A game at tick 0 of its first level.
    pub fn new(stage: Stage, rules: Rules) -> Self {
        let mut sim = Self { world: World::new(stage), game: (rules.fresh)(), rules };
        sim.start();
        sim.world.show_if_defined("title");
        sim
    }

    /// Plays one tick. Afterwards the host looks at [`Self::mistake`] and [`Self::request`].
    pub fn step(&mut self, input: &Input) {
        self.world.step(input, |world| self.game.update(world));
    }

    /// The first thing that the level or the game did wrong, after which play should stop.
    pub fn mistake(&self) -> Option<&str> {
        self.world.mistake.get().map(String::as_str)
    }

    /// The change of level that the game is waiting for.
    pub fn request(&self) -> Option<&Request> {
        self.world.request.as_ref()
    }

    /// How many actors the game has made, which [`Stage::build`] needs for the next level.
    pub fn actors_made(&self) -> u32 {
        self.world.state.actors.made()
    }

    /// Answers the request with the level that it asked for.
    pub fn enter(&mut self, stage: Stage) {
        let Some(request) = self.world.request.take() else { return };
        self.world = self.world.followed_by(&request, stage);
        if request == Request::Restart {
            self.game = (self.rules.fresh)();
        }
        self.start();
    }

    /// The path that led to this level; `None` in the game's first.
    pub fn level_path(&self) -> Option<&str> {
        self.world.state.level.as_deref()
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to set a scene. A replay repeats only what comes from input.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The game's own state, if it is a `G`.
    pub fn game<G: Game>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    /// The game's own state, to set a scene.
    pub fn game_mut<G: Game>(&mut self) -> Option<&mut G> {
        (&mut *self.game as &mut dyn Any).downcast_mut()
    }

    /// Shows a line in the log that is no part of the game: no save, hash or report has it.
    pub fn notify(&mut self, text: &str) {
        self.world.state.log.notify(text, self.world.state.tick);
    }

    /// Pictures the game into `out`.
    pub fn snapshot(&self, options: &DrawOptions, out: &mut Snapshot) {
        let (world, game) = (&self.world, &self.game);
        draw::frame(
            world,
            options,
            out,
            |canvas| game.draw(world, canvas),
            |canvas| game.draw_hud(world, canvas),
        );
    }

    fn start(&mut self) {
        self.world.run_start_effects();
        self.game.start(&mut self.world);
        self.world.state.actors.reindex_if_worn();
        self.world.find_footing();
        self.world.reset_camera();
    }
}
