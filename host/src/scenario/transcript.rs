//! Play as the text of a scenario, which is whole after every tick.

use cuelight_sim::internal::base::{Input, PLAYERS, Pad, Stick, TICKS_PER_SECOND, Vec2, ViewPoint};
use serde_json::{Map, Value as Json, json};

use super::{spelling::Spelling, tape::Tape};
use crate::engine::Engine;

/// The hash is pinned at the first step's end after this many ticks, and a longer step is split.
const HASH_EVERY: u64 = 5 * TICKS_PER_SECOND as u64;

pub(super) struct Transcript {
    pub tape: Tape,
    spelling: Spelling,
    lines: Vec<Line>,
    /// Where each line that is on the tape begins, and where the last of them ends.
    places: Vec<usize>,
    /// The first tick, and the pointer then.
    start: (u64, Option<ViewPoint>),
    last_hash: u64,
    /// The index of the line that says how play ended, until there is a later one.
    summary: Option<usize>,
}

struct Line {
    /// The tick at which it is over.
    end: u64,
    says: Says,
}

#[derive(PartialEq)]
enum Says {
    Hold(Input),
    Expect(Json),
}

impl Transcript {
    /// `keys` say what is played.
    pub fn new(spelling: Spelling, keys: &Map<String, Json>, start: &Engine) -> Self {
        let mut tape = Tape::default();
        tape.push(spelling.opening(keys).as_bytes());
        let (places, start) =
            (vec![tape.len()], (start.tick(), start.world().controls().now.pointer));
        Self { tape, spelling, lines: Vec::new(), places, start, last_hash: start.0, summary: None }
    }

    /// The tick that it reaches.
    pub fn end(&self) -> u64 {
        self.end_of(self.lines.len())
    }

    /// Adds the input of the tick that a game is about to play.
    pub fn add(&mut self, input: &Input, engine: &Engine) {
        let last = self.lines.iter().rev().find_map(Line::input);
        let wait = if last == Some(input) { 2 * HASH_EVERY } else { HASH_EVERY };
        if self.end() - self.last_hash >= wait {
            self.last_hash = self.end();
            self.forget_summary();
            let hash = engine.sim().probe("hash").ok();
            hash.into_iter()
                .for_each(|hash| self.push(self.end(), Says::Expect(json!({ "hash": hash }))));
        }
        self.hold(input, self.end() + 1);
    }

    /// Adds an input that lasts until a tick.
    pub fn hold(&mut self, input: &Input, end: u64) {
        self.push(end, Says::Hold(input.clone()));
    }

    /// Says how things stand, in place of any earlier word on that. `also` are more paths to pin.
    pub fn sum_up(&mut self, engine: &Engine, also: &[&str]) {
        self.forget_summary();
        self.summary = Some(self.lines.len());
        self.push(self.end(), Says::Expect(summary(engine, also)));
    }

    /// Forgets all after a tick.
    pub fn truncate(&mut self, tick: u64) {
        self.forget_summary();
        let kept = self.lines.partition_point(|line| line.end <= tick);
        let cut = self.take_from(kept).into_iter().next().filter(|_| self.end() < tick);
        cut.into_iter().for_each(|line| self.push(tick, line.says));
        self.last_hash = self.last_hash.min(self.end());
    }

    /// Brings the tape up to date.
    pub fn spell(&mut self) -> &[u8] {
        let spelt = self.places.len() - 1;
        self.tape.truncate(self.places[spelt]);
        for index in spelt..self.lines.len() {
            self.tape.push(self.spelling.step(&self.step(index), index == 0).as_bytes());
            self.places.push(self.tape.len());
        }
        self.tape.push(self.spelling.closing().as_bytes());
        self.tape.bytes()
    }

    fn push(&mut self, end: u64, says: Says) {
        if self.lines.last().is_some_and(|last| last.says == says && says.can_last()) {
            self.take_from(self.lines.len() - 1);
        }
        self.lines.push(Line { end, says });
    }

    fn take_from(&mut self, index: usize) -> Vec<Line> {
        self.places.truncate(index + 1);
        self.lines.split_off(index)
    }

    fn forget_summary(&mut self) {
        let later = self.summary.take().map(|index| self.take_from(index));
        later.into_iter().flatten().skip(1).for_each(|line| self.push(line.end, line.says));
    }

    fn end_of(&self, lines: usize) -> u64 {
        self.lines[..lines].last().map_or(self.start.0, |line| line.end)
    }

    fn step(&self, index: usize) -> Json {
        let input = match &self.lines[index].says {
            Says::Hold(input) => input,
            Says::Expect(expect) => return json!({ "expect": expect }),
        };
        let mut step = json!({ "ticks": self.lines[index].end - self.end_of(index) });
        pad_keys(&input.pad(0)).for_each(|(key, value)| step[key] = value);
        for (name, pad) in
            PLAYERS[1..].iter().zip(&input.others).filter(|it| *it.1 != Pad::default())
        {
            step[name] = pad_keys(pad).collect();
        }
        let before = self.lines[..index].iter().rev().find_map(Line::input);
        if input.pointer != before.map_or(self.start.1, |input| input.pointer) {
            step["pointer"] = input.pointer.map(|at| pair(at.0)).unwrap_or_default();
        }
        let Input { text, over, skip, unsaved, online, .. } = input;
        let more = [
            ("text", Some(json!(text)).filter(|_| !text.is_empty())),
            ("over", over.map(|over| json!(over.choice))),
            ("along", over.and_then(|over| over.along?.to_string().parse().ok())),
            ("skip", skip.then_some(json!(true))),
            ("unsaved", unsaved.as_ref().map(|slot| json!(slot))),
            ("online", online.map(Json::from)),
        ];
        more.into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .for_each(|(key, value)| step[key] = value);
        step
    }
}

impl Says {
    /// Whether a longer step says the same as this does twice.
    fn can_last(&self) -> bool {
        !matches!(self, Self::Hold(input) if !input.text.is_empty() || input.unsaved.is_some() || input.online.is_some())
    }
}

impl Line {
    fn input(&self) -> Option<&Input> {
        match &self.says {
            Says::Hold(input) => Some(input),
            Says::Expect(_) => None,
        }
    }
}

fn pad_keys(pad: &Pad) -> impl Iterator<Item = (&'static str, Json)> + use<> {
    let sticks = [("stick", pad.stick), ("aim", pad.aim), ("triggers", pad.triggers)];
    let tilted = |(key, stick): (_, Stick)| (!stick.is_zero()).then(|| (key, pair(stick.get())));
    let held = (!pad.held.is_empty()).then(|| ("hold", json!(pad.held)));
    held.into_iter().chain(sticks.into_iter().filter_map(tilted))
}

/// By way of text, so that each number is its shortest decimal.
fn pair(numbers: Vec2) -> Json {
    numbers.to_string().parse().unwrap_or_default()
}

/// The outcome, the vars and the player's place as far as play has changed them, and the hash.
fn summary(engine: &Engine, also: &[&str]) -> Json {
    let (sim, world) = (engine.sim(), engine.world());
    let vars = Vec::from_iter(world.vars().changed().map(|name| format!("vars.{name}")));
    let place =
        ["actors.player.x", "actors.player.y"].into_iter().filter(|_| sim.player_has_moved());
    let paths = ["outcome"].into_iter().chain(vars.iter().map(String::as_str)).chain(place);
    let paths = paths.chain(also.iter().copied()).chain(["hash"]);
    paths.filter_map(|path| Some((path, sim.probe(path).ok()?))).collect()
}
