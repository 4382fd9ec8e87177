//! What a window keeps for its player, and where.

use std::sync::Arc;

use cuelight_sim::internal::{base::Name, world::Kept};

use super::{flags::Flags, system};
use crate::{
    app::Opened,
    engine::Engine,
    error::{Error, Result},
    storage::{Keeper, Settings, Store, Writer},
};

pub struct Belongings {
    pub store: Arc<dyn Store>,
    pub settings: Settings,
    settings_writer: Writer,
    /// `None` while the slots and the profile are only in memory.
    keeper: Option<Keeper>,
    /// Those two as the tick that is being played found them.
    before: Kept,
    /// The player's own, while the game is a host's, whose say writes nothing here.
    at_home: Option<Kept>,
}

impl Belongings {
    /// Finds a game's store, and gives the game with the player's slots and profile if it is to
    /// have them: a replay and a screenshot have them only from `--data`.
    pub fn open(opened: Opened, flags: &Flags) -> Result<(Self, Opened)> {
        let store = system::store(&opened.engine, flags.data.as_deref());
        let is_played = opened.scenario.is_none() && flags.screenshot.is_none();
        let (opened, keeper) = match is_played || flags.data.is_some() {
            true => opened.keeping(store.clone())?,
            false => (opened, None),
        };
        let (settings, before, at_home) = Default::default();
        Ok((
            Self {
                settings_writer: Writer::new(store.clone()),
                store,
                settings,
                keeper,
                before,
                at_home,
            },
            opened,
        ))
    }

    pub fn change_settings(&mut self, settings: Settings) {
        if settings != self.settings {
            settings.write(&mut self.settings_writer);
            self.settings = settings;
        }
    }

    /// Puts the slots and the profile of a game aside, and writes no more to them.
    pub fn visit(&mut self, own: &Engine) {
        self.at_home.get_or_insert_with(|| own.sim().kept().clone());
    }

    /// Gives them back, if they were put aside.
    pub fn come_home(&mut self) -> Option<Kept> {
        self.at_home.take()
    }

    pub fn begin_tick(&mut self, engine: &Engine) {
        self.before = engine.sim().kept().clone();
    }

    /// Starts to write what a tick has changed. It is not for one that has been played before.
    pub fn end_tick(&mut self, engine: &Engine) {
        if let (Some(keeper), None) = (&mut self.keeper, &self.at_home) {
            keeper.follow(&self.before, engine.sim().kept());
        }
    }

    /// Takes a write that has failed, with the slot that the game is to be told of.
    pub fn failure(&mut self) -> Option<(Option<Name>, Error)> {
        let of_play = self.keeper.as_mut().and_then(|keeper| keeper.writer.failure());
        let of_play = of_play.map(|(slot, error)| (Some(slot.into()), error));
        of_play.or_else(|| Some((None, self.settings_writer.failure()?.1)))
    }

    /// Waits until all is written.
    pub fn finish(&mut self) -> Result<()> {
        let writers = self.keeper.iter_mut().map(|keeper| &mut keeper.writer);
        Error::all(
            writers.chain([&mut self.settings_writer]).filter_map(|writer| writer.finish().err()),
        )
    }
}
