//! Checking that a game depends on nothing but its state and its inputs.

use std::time::{Duration, Instant};

use cuelight_sim::internal::{base::Snapshot, draw::DrawOptions};

use super::{
    desync::Comparer,
    judge::{Failure, Trial},
};
use crate::{
    engine::{Engine, catch_panic},
    error::Result,
    scenario::trace::Tracer,
};

/// A world of more actors than this is reloaded only on every second tick, and so on. A game's own
/// state, which is what is in doubt, still is on each.
const ACTORS_A_TICK: usize = 200;
/// How many ticks are taken back at a time.
const GUESSED_TICKS: usize = 8;

impl Trial<'_> {
    /// Plays it, then again while saving, reloading and drawing on each tick, and again with rollbacks. That catches game
    /// code that depends on more than its state, such as a clock, a hash map's order or a field
    /// that serde skips, and code that fails only when it is drawn.
    pub fn run_strictly(self) -> Result<Result<(), Failure>> {
        let (began, mut tracer) = (Instant::now(), Tracer::new(self.start.sim()));
        let (recorded, mut hashes) = (self.trace(), Vec::new());
        let play = self.play(
            &recorded,
            |_| true,
            |engine| {
                tracer.note(engine.sim());
                engine.hash().map(|hash| hashes.push(hash))
            },
        )?;
        // Code that reads a clock of whole seconds must see another second the next time.
        std::thread::sleep(Duration::from_millis(1001).saturating_sub(began.elapsed()));

        let (mut engine, mut snapshot) = (self.start.clone(), Snapshot::default());
        let mut comparer = Comparer::new(tracer.pack());
        let fail = |cause| Ok(Err(Failure(format!("{}: {cause}", self.scenario.path().display()))));
        for hash in hashes.iter().copied().map(Some).chain([None]) {
            let tick = engine.tick();
            match catch_panic(|| engine.sim().snapshot(&DrawOptions::default(), &mut snapshot)) {
                Err(panic) => {
                    return fail(format!(
                        "at tick {tick}: the game panicked while it was drawn: {panic}"
                    ));
                }
                Ok(Some(mistake)) => {
                    return fail(format!("at tick {tick}: while it was drawn: {mistake}"));
                }
                Ok(None) => {}
            }
            let Some(hash) = hash else { break };
            self.reload(&mut engine)?;
            let stepped = catch_panic(|| engine.step(self.scenario.input_after(tick)));
            comparer.compare(engine.sim());
            let difference = match (stepped, &comparer.desync) {
                (Err(panic), _) => format!("panics at tick {}: {panic}", tick + 1),
                (Ok(Err(error)), _) => format!("fails: {error}"),
                (_, Some(desync)) => desync.to_string(),
                _ if engine.hash()? != hash => {
                    format!("first differs at tick {}, in its hash", tick + 1)
                }
                _ => continue,
            };
            return fail(format!(
                "the game is not deterministic. Played again, and drawn, saved and reloaded on each tick, it {difference}\n  \
                 Look for a clock, a global, a walk over a HashMap or HashSet, a field that serde skips, or a `draw` that changes the state."
            ));
        }
        self.roll_back(&hashes).map_or(Ok(self.verdict(&play)), |tick| {
            fail(format!(
                "the game is not safe to rewind or to play online. With ticks taken back and played again, it first differs at tick {tick}\n  \
                 Look for state that a clone shares, as through an `Arc<Mutex>`, or leaves out."
            ))
        })
    }

    /// Plays as a side online does, which guesses some ticks and then takes them back. It gives the
    /// first tick after which the hash is another than it was.
    fn roll_back(self, hashes: &[u64]) -> Option<u64> {
        let mut engine = self.start.clone();
        for hashes in hashes.chunks(GUESSED_TICKS) {
            let (checkpoint, guess) = (engine.clone(), self.scenario.input_after(engine.tick()));
            // A guess may well lead where the scenario never does, and fail there.
            catch_panic(|| hashes.iter().try_for_each(|_| engine.step(guess))).ok();
            engine = checkpoint;
            for hash in hashes {
                let (tick, input) = (engine.tick() + 1, self.scenario.input_after(engine.tick()));
                if catch_panic(|| engine.step(input).and_then(|()| engine.hash()).ok())
                    != Ok(Some(*hash))
                {
                    return Some(tick);
                }
            }
        }
        None
    }

    fn reload(self, engine: &mut Engine) -> Result<()> {
        let period = engine.world().actor_count() / ACTORS_A_TICK + 1;
        if engine.tick().is_multiple_of(period as u64) {
            *engine = engine.resumed(&engine.to_save()?, self.scenario.path())?;
            return Ok(());
        }
        engine.sim_mut().reload_game().map_err(|cause| engine.error(cause))
    }
}
