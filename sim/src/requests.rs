//! Carrying out what a tick asked for. The host brings what has to be read from files.

use std::sync::Arc;

use crate::{
    base::{Name, SaveError, StateError},
    language::Words,
    level::Level,
    save::{Identity, Save},
    sim::Sim,
    world::{Arrival, Entry, Event, Request},
};

/// What only the host can bring about.
pub enum Need {
    /// [`Sim::go_to`] the level at a path, and on to a place in it.
    Level(Name, Option<Entry>),
    /// [`Sim::load`] the slot of a name.
    Slot(Name),
    /// Nothing but to know that the game has started again.
    Restarted,
}

impl Sim {
    /// Whether anything is to be done before the next tick.
    #[inline]
    pub fn has_requests(&self) -> bool {
        !self.world.requests.is_empty()
    }

    /// The path of a level that those will need.
    pub fn awaited_level(&self) -> Option<&Name> {
        self.world.requests.iter().find_map(|request| match request {
            Request::Goto { level, .. } => Some(level),
            Request::Load(slot) => self.world.slot(slot)?.label.level.as_ref(),
            _ => None,
        })
    }

    /// Carries out requests in order, up to one that leaves the present world.
    pub fn next_need(&mut self, identity: &Identity) -> Result<Option<Need>, StateError> {
        while self.has_requests() {
            match self.world.requests.remove(0) {
                Request::Save { slot, caption } => self.fill_slot(identity, slot, caption)?,
                Request::Delete(slot) => self.world.kept.put(slot, None),
                Request::Quit => self.world.state.play.quit = true,
                Request::Goto { level, at } => return Ok(Some(Need::Level(level, at))),
                Request::Load(slot) => return Ok(Some(Need::Slot(slot))),
                Request::Restart => {
                    (self.world, self.game) = (self.world.restarted(), (self.rules.fresh)());
                    self.start();
                    return Ok(Some(Need::Restarted));
                }
            }
        }
        Ok(None)
    }

    /// Enters the level that a path leads to. The error is a cause for the game's author to read.
    pub fn go_to(
        &mut self,
        path: Name,
        level: Arc<Level>,
        at: Option<Entry>,
    ) -> Result<(), String> {
        let before = matches!(at, Some(Entry::Across(_))).then(|| self.world.clone());
        let mentioned = self.world.level.is_persistent.then(|| self.game_and_its_ids()).transpose();
        let (_, mentioned) = mentioned.map_err(|error| error.to_string())?.unwrap_or_default();
        let Arrival { world, returned, facing } = self.world.arrival(path, level, mentioned)?;
        self.world = world;
        if let (Some(Entry::Across(crossing)), Some(before)) = (&at, before)
            && !self.world.come_across(crossing)
        {
            self.world = before;
            return Ok(());
        }
        let arrive = |sim: &mut Self| match &at {
            Some(Entry::On(actor)) => sim.world.arrive_at(actor, facing),
            _ => Ok(()),
        };
        let arrived = arrive(self);
        match returned {
            Some(ids) if !ids.is_empty() => {
                self.renumber(&|id| ids.of(id)).map_err(|it| it.to_string())?
            }
            Some(_) => {}
            None => self.start(),
        }
        // The level's start may be what makes the actor.
        arrived.or_else(|_| arrive(self))?;
        self.make_ready();
        self.world.level.clone().autosave.iter().for_each(|slot| self.world.save_as(slot, None));
        Ok(())
    }

    /// Becomes the game that a slot holds, which was made in `level`.
    pub fn load(&mut self, slot: Name, mut save: Save, level: Arc<Level>) -> Result<(), SaveError> {
        save.forget_kept();
        let mut loaded = self.restored(save, level)?;
        loaded.world.go_on_from(&mut self.world);
        loaded.world.state.play.quit = self.world.has_quit();
        loaded.world.state.events.push(Event::Loaded { slot });
        *self = loaded;
        Ok(())
    }

    /// Tells the game and its player that a slot did not load.
    pub fn fail_to_load(&mut self, slot: Name, cause: &str) {
        self.world.say(Words::from(format!("Not loaded: {cause}")));
        self.world.state.events.push(Event::LoadFailed { slot });
    }
}
