//! A world and its game, stepped together.

use std::{any::Any, sync::Arc};

use crate::{
    base::{Input, Over, Snapshot, ViewPoint},
    draw::{self, DrawOptions},
    game::{AnyGame, Game, Rules},
    level::Level,
    menu::Page,
    world::{Kept, Meeting, World},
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
    pub fn new(level: Arc<Level>, rules: Rules, kept: Kept) -> Self {
        let mut sim = Self { world: World::new(level, kept), game: (rules.fresh)(), rules };
        sim.start();
        sim.world.show_if_defined("title");
        sim
    }

    /// Plays one tick. Afterwards the host looks at [`Self::take_mistake`] and [`Self::next_need`].
    pub fn step(&mut self, input: &Input) {
        self.world.step(input, |world| self.game.update(world));
    }

    /// Takes the first thing that the level or the game did wrong.
    #[inline]
    pub fn take_mistake(&mut self) -> Option<String> {
        self.world.mistake.get().take()
    }

    /// The level that is being played.
    pub fn level(&self) -> &Arc<Level> {
        &self.world.level
    }

    /// The level that the game starts in.
    pub fn first_level(&self) -> &Arc<Level> {
        &self.world.first_level
    }

    /// From now on, remembers the name of each actor that is removed or left behind, so that the
    /// report can tell one that is gone from one that is misspelt.
    pub fn remember_names(&mut self) {
        self.world.acquainted.get_or_insert_default();
    }

    /// The slots and the profile.
    pub fn kept(&self) -> &Kept {
        &self.world.kept
    }

    /// Takes other slots and another profile.
    pub fn keep(&mut self, kept: Kept) {
        self.world.keep(kept);
    }

    /// Whether the last tick asked for a window's options.
    pub fn wants_options(&self) -> bool {
        self.world.wants_options
    }

    /// The seat of the player who last set something off in the last tick.
    pub fn acting_seat(&self) -> Option<usize> {
        self.world.seat_of(self.world.who())
    }

    /// What the last tick asked for about playing online.
    pub fn meeting(&self) -> Option<&Meeting> {
        self.world.state.view.online.wish.as_ref()
    }

    /// A copy to draw that has the guest's camera, where the two sides of a game online look apart.
    pub fn as_guest_sees_it(&self) -> Option<Self> {
        let mut copy = self.world.state.view.online.guest_camera.as_ref().map(|_| self.clone())?;
        copy.world.swap_cameras().then_some(copy)
    }

    /// Whether game code or a text field takes what is typed.
    pub fn wants_text(&self) -> bool {
        self.world.wants_text()
    }

    /// Whether the open screen's words are still appearing.
    pub fn is_typing_out(&self) -> bool {
        self.world.top_page().is_some_and(|(page, _)| page.typed.is_some())
    }

    /// What a point is over on the open screen, if there is one.
    pub fn over(&self, pointer: ViewPoint) -> Option<Over> {
        self.world
            .top_page()
            .map(|(page, cursor)| page.over(pointer, cursor, self.world.level.view))
    }

    /// The level's screen of a name, filled in, for a menu of the host's to take its looks from.
    pub fn page(&self, name: &str) -> Option<Page<'_>> {
        self.world.level.screens.get(name).map(|screen| self.world.page_of(screen))
    }

    /// The path that led to this level; `None` in the game's first.
    pub fn level_path(&self) -> Option<&str> {
        self.world.state.play.level.as_deref()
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

    /// The code of the language in use; `None` for the game's own words.
    pub fn language(&self) -> Option<&str> {
        self.world.language()
    }

    /// Shows the game in one of its `languages`, or in its own words. No save, hash or trace has
    /// the choice. It fails on a code that the game does not have.
    pub fn set_language(&mut self, code: Option<&str>) -> Result<(), String> {
        self.world.set_language(code)
    }

    /// Takes the language of the game whose place it takes, as after a rewind.
    pub fn take_language_of(&mut self, other: &Self) {
        self.world.language.clone_from(&other.world.language);
    }

    /// Shows a line in the log that is no part of the game: no save, hash or report has it.
    pub fn notify(&mut self, text: &str) {
        self.world.state.view.log.notify(text, self.world.state.tick);
    }

    /// Pictures the game into `out`. It gives the first mistake that game code made in drawing,
    /// which changes nothing in the game.
    pub fn snapshot(&self, options: &DrawOptions, out: &mut Snapshot) -> Option<String> {
        let (world, game) = (&self.world, &self.game);
        world.mistake.apart(|| {
            draw::frame(
                world,
                options,
                out,
                |canvas| game.draw(world, canvas),
                |canvas| game.draw_hud(world, canvas),
            )
        })
    }

    pub(crate) fn start(&mut self) {
        self.world.run_start_effects();
        self.game.start(&mut self.world);
        self.make_ready();
    }

    /// Readies a world that has just been entered to be drawn and reported.
    pub(crate) fn make_ready(&mut self) {
        self.world.go_on_talking();
        self.world.follow_ties();
        self.world.state.actors.reindex_if_worn();
        self.world.find_footing();
        self.world.reset_camera();
    }
}
