//! Playing a scenario against its expectations, and saying why it failed.

use std::{borrow::Cow, fmt};

use cuelight_sim::internal::base::{KeyPath, Segment};
use serde_json::Value as Json;

use super::desync::Comparer;
use crate::{
    engine::{Engine, catch_panic},
    error::Result,
    files::Files,
    scenario::{Scenario, expectation::Expectation, trace},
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
pub(super) struct Play<'a> {
    pub misses: Vec<Miss<'a>>,
    /// The step and the message of a panic that ended it.
    pub panic: Option<(usize, String)>,
    /// The last tick at which a hash was as expected.
    last_good_hash: Option<u64>,
    pub tick: u64,
    pub comparer: Comparer<'a>,
}

impl<'a> Trial<'a> {
    /// Plays the scenario. `Ok(Err(_))` is an expectation that fails; `Err` is bad input.
    pub fn run(self) -> Result<Result<(), Failure>> {
        let trace = self.trace();
        Ok(self.verdict(&self.play(&trace, |play| play.misses.is_empty(), |_| Ok(()))?))
    }

    /// The bytes of the scenario's trace; none if it has no trace.
    pub(super) fn trace(self) -> Cow<'static, [u8]> {
        Files::disk().read(&trace::path_beside(self.scenario.path())).unwrap_or_default()
    }

    /// Plays beside a trace while `go_on` says so, calling `watch` after each tick.
    pub(super) fn play(
        self,
        trace: &'a [u8],
        go_on: impl Fn(&Play) -> bool,
        mut watch: impl FnMut(&Engine) -> Result<()>,
    ) -> Result<Play<'a>> {
        let (mut engine, comparer) = (self.start.clone(), Comparer::new(trace));
        let mut play =
            Play { misses: Vec::new(), panic: None, last_good_hash: None, tick: 0, comparer };
        engine.sim_mut().remember_names();
        play.comparer.compare(engine.sim());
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
                    engine.step(step.input_after(engine.tick()))?;
                    play.comparer.compare(engine.sim());
                    watch(&engine)?;
                    if play.misses.len() == misses {
                        play.check(index, "always", &step.always, &engine)?;
                    }
                }
                if go_on(&play) {
                    play.check(index, "expect", &step.expect, &engine)?;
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
        let panic = |(step, message): &(usize, String)| {
            (*step, format!("at tick {}: the game panicked: {message}", play.tick))
        };
        let mut faults =
            Vec::from_iter(play.misses.iter().map(|miss| (miss.step, miss.to_string())));
        faults.extend(play.panic.iter().map(panic));
        // Play can stray and come back between two hashes, as a higher jump does.
        let strayed =
            play.comparer.desync.as_ref().filter(|_| faults.is_empty() && self.is_pinned(play));
        faults.extend(strayed.map(|desync| {
            let step = self.scenario.steps.partition_point(|step| step.end < desync.tick);
            (step, format!("at tick {}: play is not as it was recorded", desync.tick))
        }));
        if faults.is_empty() {
            return Ok(());
        }
        let places = Vec::from_iter(
            faults.iter().map(|(step, _)| KeyPath(vec!["steps".into(), (*step).into()])),
        );
        let lines = self.scenario.source.lines_of(places.iter());
        let report =
            lines.iter().zip(&faults).map(|(line, (_, cause))| format!("{path}:{line}: {cause}"));
        Err(Failure(Vec::from_iter(report.chain(self.diagnosis(play))).join("\n")))
    }

    /// Whether the scenario asks for the very play that its trace holds.
    pub(super) fn is_pinned(self, play: &Play) -> bool {
        let mut expected = self.scenario.steps.iter().flat_map(|step| &step.expect);
        !play.comparer.is_outdated() && expected.any(|expectation| expectation.path == "hash")
    }

    /// Where play first went wrong, as near as the trace or else the hashes tell.
    fn diagnosis(self, play: &Play) -> Option<String> {
        if let Some(desync) = &play.comparer.desync {
            return Some(format!("  the replay {desync}"));
        }
        let miss = play.misses.iter().find(|miss| miss.expectation.path == "hash")?;
        let from = play.last_good_hash.map_or(self.start.tick(), |tick| tick + 1);
        Some(match play.comparer.is_outdated() {
            true => "  play is as recorded so far, but an earlier Cuelight wrote these hashes: `--update` renews them".into(),
            false => format!("  the replay first differs between tick {from} and tick {}", miss.tick),
        })
    }
}

impl<'a> Play<'a> {
    fn check(
        &mut self,
        step: usize,
        key: &'static str,
        expectations: &'a [Expectation],
        engine: &Engine,
    ) -> Result<()> {
        for expectation in expectations {
            match expectation.check(engine.sim()) {
                Err(found) => {
                    // State that cannot be hashed is no mere miss.
                    found.as_ref().map_or_else(|_| engine.hash().map(drop), |_| Ok(()))?;
                    self.misses.push(Miss { step, tick: engine.tick(), key, expectation, found })
                }
                Ok(()) if expectation.path == "hash" && self.misses.is_empty() => {
                    self.last_good_hash = Some(engine.tick())
                }
                Ok(()) => {}
            }
        }
        Ok(())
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
