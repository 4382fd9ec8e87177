//! Playing a game tick by tick under watch, and keeping what that turns up.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use cuelight_sim::internal::{
    base::{Input, Snapshot},
    inspect::Stay,
    world::World,
};

use super::{
    coverage::Visits,
    goal::Discovery,
    play::{Move, Play},
    trail::Trail,
    watch::{Watch, draw},
};
use crate::engine::{Engine, catch_panic};

/// What some walks have cost, seen and found.
#[derive(Default)]
pub(super) struct Log {
    pub steps: u64,
    pub visits: Visits,
    pub finds: Vec<(Discovery, Play)>,
    /// Working memory.
    picture: Snapshot,
}

/// Why a walk goes no further.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Halt {
    /// It has reached the goal.
    Won,
    /// The game has ended or failed, or has done what it must not.
    Over,
    /// Time is up.
    Late,
}

pub(super) struct Walk<'a> {
    pub engine: Engine,
    pub log: &'a mut Log,
    pub watch: &'a Watch<'a>,
    before: Play,
    /// The move that is being made, as far as it has got.
    current: Option<Move>,
    stay: Stay,
    trail: Trail,
}

impl Log {
    pub fn absorb(&mut self, other: Self) {
        self.steps += other.steps;
        self.visits.absorb(other.visits);
        self.finds.extend(other.finds);
    }
}

impl<'a> Walk<'a> {
    /// Goes on from the game that a play has led to.
    pub fn new(engine: Engine, play: Play, watch: &'a Watch<'a>, log: &'a mut Log) -> Self {
        let (stay, trail) = (engine.world().stay(None), Trail::of(&engine));
        Self { engine, log, watch, before: play, current: None, stay, trail }
    }

    /// Another walk from where this one is.
    pub fn branch(&mut self) -> Walk<'_> {
        let (engine, before) = (self.engine.clone(), self.play());
        let Self { watch, stay, trail, .. } = *self;
        Walk { engine, log: self.log, watch, before, current: None, stay, trail }
    }

    pub fn world(&self) -> &World {
        self.engine.world()
    }

    pub fn room(&self) -> u64 {
        self.stay.room
    }

    /// The play so far.
    pub fn play(&mut self) -> Play {
        self.end_move();
        self.before.clone()
    }

    /// The same, leaving the move that is being made to go on as one.
    pub fn peek(&self) -> Play {
        self.current.iter().cloned().fold(self.before.clone(), Play::then)
    }

    pub fn ticks(&self) -> u32 {
        self.before.ticks() + self.current.as_ref().map_or(0, |current| current.ticks)
    }

    pub fn hold(&mut self, Move { input, ticks }: &Move) -> Result<(), Halt> {
        (0..*ticks).try_for_each(|_| self.step(input))
    }

    pub fn step(&mut self, input: &Arc<Input>) -> Result<(), Halt> {
        if self.watch.bell.load(Relaxed) {
            return Err(Halt::Late);
        }
        if self.current.as_ref().is_none_or(|current| !Arc::ptr_eq(&current.input, input)) {
            self.end_move();
            self.trail.begin(&self.before, input);
        }
        self.current.get_or_insert_with(|| Move { input: input.clone(), ticks: 0 }).ticks += 1;
        self.log.steps += 1;
        // To restart or load from the pause menu is no way out of a dead end.
        let paused_at = (self.watch.quest.dead_ends && self.world().is_in_pause_menu())
            .then(|| self.world().ticks_played());
        match self.trail.tick(|| catch_panic(|| self.engine.step(input))) {
            Ok(Ok(())) => {}
            Ok(Err(error)) => return self.find(Discovery::Crash(error.to_string())),
            Err(panic) => {
                return self.find(Discovery::Crash(format!("the game panicked: {panic}")));
            }
        }
        if paused_at.is_some_and(|played| self.world().ticks_played() < played) {
            return Err(Halt::Over);
        }
        let stays = [self.stay, self.world().stay(Some(self.stay))];
        self.stay = stays[1];
        self.log.visits.see(&self.engine, stays);
        self.look()
    }

    /// Halts if the present state is one that is sought, or the game is over.
    pub fn look(&mut self) -> Result<(), Halt> {
        let found = self.watch.look(self.engine.sim());
        let is_over = self.world().outcome().is_some() || self.world().has_quit();
        // A game's last picture may be like none before it.
        if (is_over || found == Some(Discovery::Goal)) && self.log.finds.is_empty() {
            self.draw()?;
        }
        found.map_or(if is_over { Err(Halt::Over) } else { Ok(()) }, |found| self.find(found))
    }

    /// Checks that the present state is sound. A walk goes on from one that is not.
    pub fn audit(&mut self) {
        let is_known = self.log.finds.iter().any(|(it, _)| matches!(it, Discovery::Unsound(_)));
        if let Some(fault) = (!is_known).then(|| self.watch.audit(self.engine.sim())).flatten() {
            self.find(fault).ok();
        }
    }

    /// Checks that game code can draw the present state.
    pub fn draw(&mut self) -> Result<(), Halt> {
        let drawn = || self.trail.inside(|| draw(&self.engine, &mut self.log.picture));
        let fault = self.engine.has_code().then(drawn).flatten();
        fault.map_or(Ok(()), |fault| self.find(fault))
    }

    fn find(&mut self, discovery: Discovery) -> Result<(), Halt> {
        let (halt, play) =
            (if discovery == Discovery::Goal { Halt::Won } else { Halt::Over }, self.play());
        self.log.finds.push((discovery, play));
        Err(halt)
    }

    fn end_move(&mut self) {
        if let Some(current) = self.current.take() {
            self.before = std::mem::take(&mut self.before).then(current);
        }
    }
}
