use std::{ops::RangeInclusive, path::Path};

use cuelight_sim::internal::base::{Input, Optional};

use super::checkpoints::Checkpoints;
use crate::{
    app::Opened,
    engine::{Engine, catch_panic},
    error::{Error, Result},
    scenario::{Recorder, Recording, Scenario},
};

const TICKS_A_CHECKPOINT: u64 = 30;

/// A game with its past: any earlier tick is a checkpoint and the inputs since.
///
/// Nothing here has to make a frame wait. A tick that needs a level is left unfinished until that
/// has been read, and the way to another tick can be gone a little at a time.
pub struct Timeline {
    engine: Engine,
    past: Past,
    /// The tick that is being gone to, and a game on its way there.
    journey: Option<(u64, Engine)>,
    /// Whether the engine's tick waits for a level.
    is_entering: bool,
}

struct Past {
    /// It reaches past the engine's tick after a rewind, until something else is played instead.
    recording: Recording,
    checkpoints: Checkpoints,
    /// What is being replayed, until the player takes over.
    script: Option<Scenario>,
    recorder: Option<Recorder>,
    /// Whether the tick that is being played is new to the recording.
    is_new: bool,
}

impl Timeline {
    pub fn new(Opened { engine, scenario }: Opened) -> Self {
        Self::of(Recording::new(engine), scenario)
    }

    /// One that is at the start of some play.
    pub fn of(recording: Recording, script: Option<Scenario>) -> Self {
        let (engine, checkpoints) = (recording.start().clone(), Checkpoints::default());
        let past = Past { recording, checkpoints, script, recorder: None, is_new: false };
        Self { engine, past, journey: None, is_entering: false }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn tick(&self) -> u64 {
        self.engine.tick()
    }

    /// The inputs so far.
    pub fn recording(&self) -> &Recording {
        &self.past.recording
    }

    /// Writes all that has been and will be played as a scenario.
    pub fn record(&mut self, path: &Path) -> Result<()> {
        let (recorder, _) = self.past.recording.replay(path)?;
        recorder.check_path()?;
        self.past.recorder = Some(recorder);
        Ok(())
    }

    /// Whether it is being written as a scenario.
    pub fn is_recorded(&self) -> bool {
        self.past.recorder.is_some()
    }

    /// Ends the scenario with how things stand, until more is played.
    pub fn sum_up(&mut self) -> Result<()> {
        let Some(recorder) = self.past.recorder() else { return Ok(()) };
        recorder.sum_up(&self.engine, &[]);
        recorder.flush()
    }

    /// Ends the scenario for good.
    pub fn finish(&mut self) -> Result<()> {
        let settled = self.settle();
        self.drop_future();
        let recorder = self.past.recorder.take().filter(|_| Optional::Replays.is_kept());
        recorder.map_or(Ok(()), |recorder| recorder.finish(&self.engine, &[])).and(settled)
    }

    /// The tick at which the replay ends, if this is one.
    pub fn script_end(&self) -> Option<u64> {
        self.past.script.as_ref().map(Scenario::end)
    }

    /// The ticks that can be gone to.
    pub fn span(&self) -> RangeInclusive<u64> {
        let recording = &self.past.recording;
        recording.start().tick()..=recording.end().max(self.script_end().unwrap_or(0))
    }

    /// Shows a line in the log. It is in no hash, so it cannot make a replay differ.
    pub fn notify(&mut self, text: &str) {
        self.engine.sim_mut().notify(text);
    }

    /// Plays a tick: as it was played before, else as the script has it, else with `live`. It tells
    /// whether the tick is over; if not, [`Self::go_on`] ends it.
    pub fn step(&mut self, live: &Input) -> Result<bool> {
        self.settle()?;
        self.past.begin_tick(&mut self.engine, live)?;
        self.is_entering = true;
        self.go_on()
    }

    /// Takes a tick that has been played elsewhere, and the game that it led to. One that failed
    /// there is played again, to fail here.
    pub fn adopt(&mut self, input: &Input, after: Option<Engine>) -> Result<()> {
        let Some(after) = after else { return self.advance(input) };
        self.past.note_input(&self.engine, input)?;
        self.arrive(after);
        self.is_entering = true;
        self.settle()
    }

    /// Whether the last tick was played for the first time, and not again after a rewind.
    pub fn is_new(&self) -> bool {
        self.past.is_new
    }

    /// Shows the game in the language of a code, if it has that one.
    pub fn set_language(&mut self, code: Option<&str>) {
        self.engine.sim_mut().set_language(code).ok();
    }

    /// Whether a tick waits for a level.
    pub fn is_entering(&self) -> bool {
        self.is_entering
    }

    /// Whether it is on its way to another tick.
    #[cfg(test)]
    pub fn is_travelling(&self) -> bool {
        self.journey.is_some()
    }

    /// Ends the tick that waits for a level, if that has been read, and tells whether it has.
    pub fn go_on(&mut self) -> Result<bool> {
        let is_ready = self.engine.prepare();
        if is_ready {
            self.settle()?;
        }
        Ok(is_ready)
    }

    /// Ends the tick that waits for a level, however long that takes, and gives up any journey.
    pub fn settle(&mut self) -> Result<()> {
        self.journey = None;
        if std::mem::take(&mut self.is_entering) {
            self.past.end_tick(&mut self.engine)?;
            if self.tick().is_multiple_of(TICKS_A_CHECKPOINT) {
                self.past.checkpoints.add(&self.engine, self.tick());
            }
        }
        Ok(())
    }

    /// As [`Self::step`], for a run that can wait and will not go back.
    pub fn advance(&mut self, live: &Input) -> Result<()> {
        self.past.play_tick(&mut self.engine, live)
    }

    /// Sets out for a tick, or as near as the span reaches. [`Self::travel`] goes there.
    pub fn set_out(&mut self, tick: u64) -> Result<()> {
        let underway = self.journey.take().map(|(_, engine)| engine);
        self.settle()?;
        let tick = tick.clamp(*self.span().start(), *self.span().end());
        let at_hand = underway.iter().chain([&self.engine, self.past.before(tick)]).rev();
        let nearest =
            at_hand.filter(|engine| engine.tick() <= tick).max_by_key(|engine| engine.tick());
        self.journey = nearest.map(|engine| (tick, engine.clone()));
        Ok(())
    }

    /// Goes on with a journey until `must_pause`, and tells whether it is over. If a tick fails, it
    /// ends at the checkpoint before that one.
    pub fn travel(&mut self, must_pause: impl Fn() -> bool) -> Result<bool> {
        let Some((goal, mut engine)) = self.journey.take() else { return Ok(true) };
        while engine.tick() < goal {
            // Checkpoints at halving distances make the next steps back cheap.
            if (goal - engine.tick()).is_power_of_two() {
                self.past.checkpoints.add(&engine, goal);
            }
            let before = engine.tick();
            if let Err(error) =
                without_panic(|| self.past.play_tick(&mut engine, &Input::default()))
            {
                self.arrive(self.past.before(before).clone());
                return Err(error);
            }
            if engine.tick() < goal && must_pause() {
                self.journey = Some((goal, engine));
                return Ok(false);
            }
        }
        self.arrive(engine);
        Ok(true)
    }

    /// Makes the game of another tick the present one. The language is the player's, and stays.
    fn arrive(&mut self, mut engine: Engine) {
        engine.sim_mut().take_language_of(self.engine.sim());
        self.engine = engine;
    }

    /// Goes to a tick, however long that takes.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        self.set_out(tick)?;
        self.travel(|| false).map(drop)
    }

    /// Goes back to the start of a tick that failed, and so left the engine half way.
    pub fn undo_tick(&mut self, tick: u64) -> Result<()> {
        self.arrive(self.past.before(tick).clone());
        self.is_entering = false;
        self.seek(tick)
    }

    /// Forgets what was played after this tick.
    pub fn drop_future(&mut self) {
        self.journey = None;
        self.past.recording.truncate(self.engine.tick());
        self.past.checkpoints.truncate(self.engine.tick());
        self.past.recorder().into_iter().for_each(|recorder| recorder.go_back_to(&self.engine));
    }

    /// Leaves the rest to the player.
    pub fn take_over(&mut self) {
        self.past.script = None;
        self.drop_future();
    }

    /// Goes on from a save. One of this very past is a rewind; any other begins a new recording.
    pub fn resume(&mut self, saved: Engine) -> Result<()> {
        let is_own_past = self.span().contains(&saved.tick())
            && self.seek(saved.tick()).is_ok()
            && self.engine.hash()? == saved.hash()?
            && self.engine.sim().kept() == saved.sim().kept();
        if is_own_past {
            self.take_over();
            return Ok(());
        }
        self.begin_again(saved)
    }

    /// Forgets all, and begins from a game at tick 0 or straight from a save.
    pub fn begin_again(&mut self, engine: Engine) -> Result<()> {
        self.replace(Self::new(Opened { engine, scenario: None }))
    }

    /// Becomes another timeline, which is recorded to the same file.
    pub fn replace(&mut self, mut other: Self) -> Result<()> {
        other.engine.sim_mut().take_language_of(self.engine.sim());
        let mut past = std::mem::replace(self, other).past;
        past.recorder().map_or(Ok(()), |recorder| self.record(recorder.path()))
    }
}

impl Past {
    fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut().filter(|_| Optional::Replays.is_kept())
    }

    /// The last checkpoint at or before a tick.
    fn before(&self, tick: u64) -> &Engine {
        self.checkpoints.before(tick).unwrap_or(self.recording.start())
    }

    fn play_tick(&mut self, engine: &mut Engine, live: &Input) -> Result<()> {
        self.begin_tick(engine, live)?;
        self.end_tick(engine)
    }

    fn begin_tick(&mut self, engine: &mut Engine, live: &Input) -> Result<()> {
        self.note_input(engine, live)?;
        let input = self.recording.input_after(engine.tick());
        engine.sim_mut().step(input.unwrap_or(live));
        Ok(())
    }

    fn note_input(&mut self, engine: &Engine, live: &Input) -> Result<()> {
        let tick = engine.tick();
        self.is_new = tick == self.recording.end();
        if self.is_new {
            let input = self.script.as_ref().map_or(live, |script| script.input_after(tick));
            self.recording.push(input);
            if let Some(recorder) = self.recorder.as_mut().filter(|_| Optional::Replays.is_kept()) {
                // It is in the file before it is played, in case the process does not outlive it.
                recorder.before(input, engine);
                recorder.flush()?;
            }
        }
        Ok(())
    }

    fn end_tick(&mut self, engine: &mut Engine) -> Result<()> {
        engine.follow_requests()?;
        if self.is_new {
            self.recorder().into_iter().for_each(|recorder| recorder.after(engine));
        }
        Ok(())
    }
}

/// Makes an error of a panic in game code.
pub fn without_panic<T>(play: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(play).map_err(|message| Error::new(format_args!("the game panicked: {message}")))?
}
