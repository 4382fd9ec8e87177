//! Playing a scenario against its expectations, and saying why it failed.

use std::{
    fmt,
    time::{Duration, Instant},
};

use cuelight_sim::base::{KeyPath, Segment};
use serde_json::Value as Json;

use super::desync::{Comparer, Desync};
use crate::{
    engine::{Engine, catch_panic},
    error::Result,
    files::Files,
    scenario::{
        Scenario,
        expectation::Expectation,
        trace::{self, Tracer},
    },
};

/// A scenario and the game that it starts from.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// The inputs and expectations.
    pub scenario: &'a Scenario,
    /// The game at the scenario's first tick, or at a later one if it came from a save.
    pub start: &'a Engine,
}

/// Why a scenario did not pass, with its file and line. The commands exit with status 1.
#[derive(Clone, PartialEq)]
pub struct Failure(pub(super) String);

/// An expectation that was not met.
pub(super) struct Miss<'a> {
    pub step: usize,
    pub tick: u64,
    /// `expect` or `always`.
    pub key: &'static str,
    pub expectation: &'a Expectation,
    pub found: Result<Json, String>,
}

/// How a play of a scenario went.
#[derive(Default)]
pub(super) struct Play<'a> {
    pub misses: Vec<Miss<'a>>,
    /// The step and the message of a panic that ended it.
    pub panic: Option<(usize, String)>,
    /// The last tick at which a hash was as expected.
    last_good_hash: Option<u64>,
    pub tick: u64,
}

impl<'a> Trial<'a> {
    /// Plays the scenario. `Ok(Err(_))` is an expectation that fails; `Err` is bad input.
    pub fn run(self) -> Result<Result<(), Failure>> {
        let play = self.play(|play| play.misses.is_empty(), |_| Ok(()))?;
        Ok(self.verdict(&play))
    }

    /// Plays it again while saving and reloading on each tick, to catch game code that depends on
    /// more than its state: a clock, a hash map's order, or a field that serde skips.
    pub fn run_strictly(self) -> Result<Result<(), Failure>> {
        let (began, mut tracer) = (Instant::now(), Tracer::new(self.start.sim()));
        let mut hashes = Vec::new();
        let play = self.play(
            |_| true,
            |engine| {
                tracer.note(engine.sim());
                hashes.push(engine.sim().hash());
                Ok(())
            },
        )?;
        // Code that reads a clock of whole seconds must see another second the next time.
        std::thread::sleep(Duration::from_millis(1001).saturating_sub(began.elapsed()));

        let (trace, mut engine) = (tracer.finish(), self.start.clone());
        let mut comparer = Comparer::new(&trace).expect("a trace was just written");
        for hash in hashes {
            engine = engine.resumed(&engine.to_save()?, self.scenario.path())?;
            let tick = engine.tick();
            let stepped = catch_panic(|| engine.step(self.scenario.input_after(tick)));
            let difference = match (stepped, comparer.compare(engine.sim())) {
                (Err(panic), _) => format!("panics at tick {}: {panic}", tick + 1),
                (Ok(Err(error)), _) => format!("fails: {error}"),
                (_, Some(desync)) => desync.to_string(),
                _ if engine.sim().hash() != hash => {
                    format!("first differs at tick {}, in its hash", tick + 1)
                }
                _ => continue,
            };
            return Ok(Err(Failure(format!(
                "{}: the game is not deterministic. Played again, saved and reloaded on each tick, it {difference}\n  \
                 Look for a clock, a global, a walk over a HashMap or HashSet, or a field that serde skips.",
                self.scenario.path().display()
            ))));
        }
        Ok(self.verdict(&play))
    }

    /// Plays while `go_on` says so, calling `watch` after each tick.
    pub(super) fn play(
        self,
        go_on: impl Fn(&Play) -> bool,
        mut watch: impl FnMut(&Engine) -> Result<()>,
    ) -> Result<Play<'a>> {
        let (mut engine, mut play) = (self.start.clone(), Play::default());
        let steps = self
            .scenario
            .steps
            .iter()
            .enumerate()
            .filter(|(_, step)| step.end >= self.start.tick());
        for (index, step) in steps {
            self.scenario.check_buttons(index, &engine)?;
            let played = catch_panic(|| {
                let misses = play.misses.len();
                while engine.tick() < step.end && go_on(&play) {
                    play.tick = engine.tick() + 1;
                    engine.step(&step.input)?;
                    watch(&engine)?;
                    if play.misses.len() == misses {
                        play.check(index, "always", &step.always, &engine);
                    }
                }
                if go_on(&play) {
                    play.check(index, "expect", &step.expect, &engine);
                }
                Result::Ok(())
            });
            match played {
                Ok(result) => result?,
                Err(message) => play.panic = Some((index, message)),
            }
            if play.panic.is_some() || !go_on(&play) {
                break;
            }
        }
        Ok(play)
    }

    pub(super) fn verdict(self, play: &Play) -> Result<(), Failure> {
        let path = self.scenario.path().display();
        let steps = play
            .misses
            .iter()
            .map(|miss| miss.step)
            .chain(play.panic.iter().map(|(step, _)| *step));
        let places: Vec<_> = steps.map(|step| KeyPath(vec!["steps".into(), step.into()])).collect();
        let causes = play.misses.iter().map(Miss::to_string);
        let causes =
            causes.chain(play.panic.iter().map(|(_, message)| {
                format!("at tick {}: the game panicked: {message}", play.tick)
            }));
        let lines = self.scenario.source.lines_of(places.iter());
        let mut report: Vec<_> = lines
            .iter()
            .zip(causes)
            .map(|(line, cause)| format!("{path}:{line}: {cause}"))
            .collect();
        if report.is_empty() {
            return Ok(());
        }
        let mut desyncs = self.desyncs().into_iter();
        if let Some(desync) = desyncs.next() {
            report.push(format!("  the replay {desync}"));
            report.extend(desyncs.map(|desync| format!("  what a player would notice {desync}")));
        } else if let Some(miss) = play.misses.iter().find(|miss| miss.expectation.path == "hash") {
            let from = play.last_good_hash.map_or(self.start.tick(), |tick| tick + 1);
            report.push(format!(
                "  the replay first differs between tick {from} and tick {}",
                miss.tick
            ));
        }
        Err(Failure(report.join("\n")))
    }

    /// Replays beside the scenario's trace, if it has one. It gives the first
    /// difference and, if that is only a setting such as a mass, the first that shows in play.
    fn desyncs(self) -> Vec<Desync> {
        let trace =
            Files::disk().read(&trace::path_beside(self.scenario.path())).unwrap_or_default();
        let (mut found, mut engine) = (Vec::new(), self.start.clone());
        let Some(mut comparer) = Comparer::new(&trace) else { return found };
        loop {
            if let Some(desync) = comparer.compare(engine.sim()) {
                let noticeable = desync.noticeable();
                let is_done = noticeable.is_some();
                found.extend(if found.is_empty() { Some(desync) } else { noticeable });
                if is_done {
                    return found;
                }
            }
            let input = self.scenario.input_after(engine.tick());
            if engine.tick() >= self.scenario.end()
                || !matches!(catch_panic(|| engine.step(input)), Ok(Ok(())))
            {
                return found;
            }
        }
    }
}

impl<'a> Play<'a> {
    fn check(
        &mut self,
        step: usize,
        key: &'static str,
        expectations: &'a [Expectation],
        engine: &Engine,
    ) {
        for expectation in expectations {
            match expectation.check(engine.sim()) {
                Err(found) => {
                    self.misses.push(Miss { step, tick: engine.tick(), key, expectation, found })
                }
                Ok(()) if expectation.path == "hash" && self.misses.is_empty() => {
                    self.last_good_hash = Some(engine.tick())
                }
                Ok(()) => {}
            }
        }
    }
}

impl Miss<'_> {
    /// Where its value is in the file.
    pub fn place(&self) -> Vec<Segment> {
        vec!["steps".into(), self.step.into(), self.key.into(), (&self.expectation.path).into()]
    }
}

impl fmt::Display for Miss<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Expectation { path, matcher } = self.expectation;
        write!(out, "at tick {}: {path}: expected {matcher}, ", self.tick)?;
        match &self.found {
            Ok(found) => write!(out, "found {found}"),
            Err(cause) => write!(out, "found no such path: {cause}"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// The same as `Display`, so that `unwrap` in a test prints something readable.
impl fmt::Debug for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Failure {}
