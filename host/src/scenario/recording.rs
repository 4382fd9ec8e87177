//! Play, as the game that it began from and its inputs.

use std::path::Path;

use cuelight_sim::internal::base::Input;
use serde_json::Map;

use super::{carried, recorder::Recorder, spelling::Spelling, transcript::Transcript};
use crate::{
    engine::{Engine, catch_panic},
    error::Result,
};

/// A game at some tick, and the inputs that it was given from there.
#[derive(Clone)]
pub struct Recording {
    start: Engine,
    /// Each input, with the tick at which the next one takes over.
    runs: Vec<(Input, u64)>,
}

impl Recording {
    /// A recording with no inputs yet. `start` is a game at tick 0, or one straight from a save.
    pub fn new(start: Engine) -> Self {
        Self { start, runs: Vec::new() }
    }

    /// The game at its first tick.
    pub fn start(&self) -> &Engine {
        &self.start
    }

    /// The tick that its inputs reach.
    pub fn end(&self) -> u64 {
        self.runs.last().map_or(self.start.tick(), |(_, end)| *end)
    }

    /// Adds the next tick's input. Add it before stepping, so that a tick that panics is recorded.
    pub fn push(&mut self, input: &Input) {
        let end = self.end() + 1;
        match self.runs.last_mut() {
            Some(run) if run.0 == *input => run.1 = end,
            _ => self.runs.push((input.clone(), end)),
        }
    }

    /// The input of the tick that follows `tick`, if it reaches that far.
    pub fn input_after(&self, tick: u64) -> Option<&Input> {
        self.runs.get(self.runs.partition_point(|(_, end)| *end <= tick)).map(|(input, _)| input)
    }

    /// Each input, with the tick at which the next takes over.
    #[cfg(feature = "test")]
    pub(super) fn runs(&self) -> &[(Input, u64)] {
        &self.runs
    }

    /// Forgets the inputs after a tick, as a rewind does.
    pub fn truncate(&mut self, tick: u64) {
        let kept = if tick > self.start.tick() {
            self.runs.partition_point(|(_, end)| *end < tick) + 1
        } else {
            0
        };
        self.runs.truncate(kept);
        self.runs.last_mut().into_iter().for_each(|(_, end)| *end = tick.min(*end));
    }

    /// Replays it and writes the scenario, its trace and, if it starts from a save, that save.
    /// `also_expect` are paths of the report to pin at the end, beside the usual ones.
    ///
    /// It gives the game at the end, or `None` if a tick failed or panicked, which ends the scenario.
    pub fn write(&self, path: &Path, also_expect: &[&str]) -> Result<Option<Engine>> {
        let (recorder, end) = self.replay(path)?;
        recorder.finish(end.as_ref().unwrap_or(&self.start), also_expect)?;
        Ok(end)
    }

    /// A scenario that needs no side file, made without replaying anything. `end` is the game to pin
    /// at its end. That of a shipped plain level is to be put beside the level.
    pub(crate) fn text(&self, end: Option<&Engine>) -> Result<String> {
        let start = &self.start;
        let game = start.game_name().filter(|_| start.has_code());
        let level = match start.files().is_disk() {
            true => std::path::absolute(start.first_level()).ok(),
            false => start.first_level().file_name().filter(|_| game.is_none()).map(Into::into),
        };
        let mut keys = Map::from_iter(game.map(|name| ("game".into(), name.into())));
        keys.extend(level.map(|level| ("level".into(), level.to_string_lossy().into())));
        if start.is_resumed() {
            keys.insert("save".into(), carried::packed(&start.to_save()?));
        }
        keys.extend(carried::keys_of(Some(start.first_kept()).filter(|_| !start.is_resumed())));
        let mut transcript = Transcript::new(Spelling::Yaml, &keys, start);
        for (input, end) in &self.runs {
            // Typed text is of one tick only, so a step that has some cannot stand for a longer run.
            (transcript.end() + 1..=*end).for_each(|tick| transcript.hold(input, tick));
        }
        end.filter(|end| end.tick() == self.end()).inspect(|end| transcript.sum_up(end, &[]));
        Ok(String::from_utf8_lossy(transcript.spell()).into_owned())
    }

    /// A recorder for `path` that has been told of every tick, and the game as [`Self::write`] gives it.
    pub(crate) fn replay(&self, path: &Path) -> Result<(Recorder, Option<Engine>)> {
        let (mut recorder, mut engine) = (Recorder::new(path, &self.start)?, self.start.clone());
        engine.sim_mut().remember_names();
        let played = catch_panic(|| {
            while let Some(input) = self.input_after(engine.tick()) {
                recorder.before(input, &engine);
                engine.step(input).ok()?;
                recorder.after(&engine);
            }
            Some(engine)
        });
        Ok((recorder, played.ok().flatten()))
    }
}
