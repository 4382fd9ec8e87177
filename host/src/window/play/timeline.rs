use std::{cell::RefCell, ops::RangeInclusive, rc::Rc};

use cuelight_sim::base::Input;

use super::checkpoints::Checkpoints;
use crate::{
    app::Opened,
    engine::{Engine, catch_panic},
    error::{Error, Result},
    scenario::{Recording, Scenario},
};

const TICKS_A_CHECKPOINT: u64 = 30;

/// A game with its past: any earlier tick is a checkpoint and the inputs since.
pub struct Timeline {
    engine: Engine,
    /// It reaches past the engine's tick after a rewind, until something else is played instead.
    recording: Rc<RefCell<Recording>>,
    checkpoints: Checkpoints,
    /// What is being replayed, until the player takes over.
    script: Option<Scenario>,
}

impl Timeline {
    pub fn new(Opened { engine, scenario }: Opened) -> Self {
        let recording = Rc::new(RefCell::new(Recording::new(engine.clone())));
        Self { engine, recording, checkpoints: Checkpoints::default(), script: scenario }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn tick(&self) -> u64 {
        self.engine.tick()
    }

    /// The inputs so far, now and from now on.
    pub fn recording(&self) -> Rc<RefCell<Recording>> {
        self.recording.clone()
    }

    /// The tick at which the replay ends, if this is one.
    pub fn script_end(&self) -> Option<u64> {
        self.script.as_ref().map(Scenario::end)
    }

    /// The ticks that can be gone to.
    pub fn span(&self) -> RangeInclusive<u64> {
        let recording = self.recording.borrow();
        recording.start().tick()..=recording.end().max(self.script_end().unwrap_or(0))
    }

    /// Shows a line in the log. It is in no hash, so it cannot make a replay differ.
    pub fn notify(&mut self, text: &str) {
        self.engine.sim_mut().notify(text);
    }

    /// Plays a tick: as it was played before, else as the script has it, else with `live`.
    pub fn step(&mut self, live: &Input) -> Result<()> {
        self.advance(live)?;
        if self.tick().is_multiple_of(TICKS_A_CHECKPOINT) {
            self.checkpoints.add(&self.engine, self.tick());
        }
        Ok(())
    }

    /// Goes to a tick, or as near as the span reaches. If a tick fails, it stays before that one.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        let tick = tick.clamp(*self.span().start(), *self.span().end());
        let nearest = self.checkpoints.before(tick).map_or(*self.span().start(), Engine::tick);
        if !(nearest..=tick).contains(&self.tick()) {
            self.restore(tick);
        }
        while self.tick() < tick {
            // Checkpoints at halving distances make the next steps back cheap.
            if (tick - self.tick()).is_power_of_two() {
                self.checkpoints.add(&self.engine, tick);
            }
            let before = self.tick();
            if let Err(error) = without_panic(|| self.advance(&Input::default())) {
                self.restore(before);
                return Err(error);
            }
        }
        Ok(())
    }

    /// Forgets what was played after this tick.
    pub fn drop_future(&mut self) {
        self.recording.borrow_mut().truncate(self.tick());
        self.checkpoints.truncate(self.tick());
    }

    /// Leaves the rest to the player.
    pub fn take_over(&mut self) {
        self.script = None;
        self.drop_future();
    }

    /// Goes on from a save. One of this very past is a rewind; any other begins a new recording.
    pub fn resume(&mut self, saved: Engine) {
        let is_own_past = self.span().contains(&saved.tick())
            && self.seek(saved.tick()).is_ok()
            && self.engine.sim().hash() == saved.sim().hash();
        if !is_own_past {
            self.recording.replace(Recording::new(saved.clone()));
            self.checkpoints = Checkpoints::default();
        }
        self.engine = saved;
        self.take_over();
    }

    /// Becomes another timeline. Whoever holds the recording goes on holding the right one.
    #[cfg(feature = "watch")]
    pub fn replace(&mut self, other: Self) {
        self.recording.swap(&other.recording);
        *self = Self { recording: self.recording.clone(), ..other };
    }

    /// As [`Self::step`], for a run that will not go back and so needs no checkpoint.
    pub fn advance(&mut self, live: &Input) -> Result<()> {
        let (tick, mut recording) = (self.tick(), self.recording.borrow_mut());
        if tick == recording.end() {
            recording.push(self.script.as_ref().map_or(live, |script| script.input_after(tick)));
        }
        drop(recording);
        self.engine.step(self.recording.borrow().input_after(tick).unwrap_or(live))
    }

    /// Goes to the last checkpoint at or before a tick.
    fn restore(&mut self, tick: u64) {
        let recording = self.recording.borrow();
        self.engine = self.checkpoints.before(tick).unwrap_or(recording.start()).clone();
    }
}

/// Makes an error of a panic in game code.
pub fn without_panic<T>(play: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(play).map_err(|message| Error::new(format_args!("the game panicked: {message}")))?
}
