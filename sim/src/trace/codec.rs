//! The facts of one tick after another as bytes, each told from the last.

use serde::{Deserialize, Serialize};

use super::facts::{Crowd, Difference, Facts, Motion};
use crate::{
    base::limits,
    sim::Sim,
    tree::{Patch, Tree},
};

/// A game's state of more values than this is taken only on every second tick, and so on.
const VALUES_A_TICK: usize = 5000;

#[derive(Serialize, Deserialize)]
struct Frame {
    /// Enough of a hash of the tick's input to tell that a scenario has others by now.
    input: u16,
    play: Patch,
    /// `None` where it was not taken.
    game: Option<Patch>,
    /// How many movers are those of the last tick, and the identities of those after them.
    kept: usize,
    newcomers: Vec<u64>,
    /// How far each number is from where its last step would have taken it again: mostly 0.
    misses: Vec<i32>,
    crowd: Option<Crowd>,
}

/// The last tick's facts, and the last step that each mover's numbers took.
#[derive(Default)]
struct History {
    facts: Facts,
    steps: Vec<Motion>,
}

impl History {
    fn keep_movers(&mut self, kept: usize, newcomers: &[u64]) {
        self.facts.movers.truncate(kept);
        self.steps.truncate(kept);
        self.facts.movers.extend(newcomers.iter().map(|identity| (*identity, Motion::default())));
        self.steps.resize(self.facts.movers.len(), Motion::default());
    }

    /// Moves each number on to what `actual` makes of its prediction.
    fn advance(&mut self, mut actual: impl FnMut(u32) -> u32) {
        let numbers = self.facts.movers.iter_mut().flat_map(|(_, motion)| motion);
        for (bits, step) in numbers.zip(self.steps.iter_mut().flatten()) {
            let now = actual(bits.wrapping_add(*step));
            (*step, *bits) = (now.wrapping_sub(*bits), now);
        }
    }
}

/// Writes the facts of ticks in a row.
#[derive(Default)]
pub struct TraceWriter {
    history: History,
    /// The ticks until the game's own state is next taken.
    wait: usize,
}

impl TraceWriter {
    /// Adds the tick that a game is at to `out`.
    pub fn write(&mut self, sim: &Sim, out: &mut Vec<u8>) {
        let (now, last) = (Facts::of(&sim.world), &mut self.history.facts);
        let game = (self.wait == 0).then(|| sim.game_tree().ok()).flatten();
        self.wait =
            game.as_ref().map_or(self.wait.saturating_sub(1), |game| game.size() / VALUES_A_TICK);
        let kept =
            last.movers.iter().zip(&now.movers).take_while(|(old, new)| old.0 == new.0).count();
        let mut frame = Frame {
            input: input_digest(sim),
            play: Patch::between(&last.play, &now.play),
            game: game.as_ref().map(|game| Patch::between(&last.game, game)),
            kept,
            newcomers: now.movers[kept..].iter().map(|(identity, _)| *identity).collect(),
            misses: Vec::with_capacity(4 * now.movers.len()),
            crowd: (now.crowd != last.crowd).then_some(now.crowd),
        };
        (last.play, last.crowd) = (now.play, now.crowd);
        game.into_iter().for_each(|game| last.game = game);
        self.history.keep_movers(kept, &frame.newcomers);
        let mut numbers = now.movers.iter().flat_map(|(_, motion)| *motion);
        self.history.advance(|predicted| {
            let actual = numbers.next().unwrap_or(predicted);
            frame.misses.push(actual.wrapping_sub(predicted) as i32);
            actual
        });
        rmp_serde::encode::write(out, &frame).expect("a frame always encodes");
    }
}

/// Reads what one [`TraceWriter`] wrote.
pub struct TraceReader {
    bytes: std::io::Cursor<Vec<u8>>,
    history: History,
    input: u16,
    has_game: bool,
}

impl TraceReader {
    /// A reader that is before the first tick.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self {
            bytes: std::io::Cursor::new(bytes),
            history: History::default(),
            input: 0,
            has_game: false,
        }
    }

    /// Moves on to the next tick, unless there is none.
    pub fn advance(&mut self) -> Option<()> {
        let mut reader = rmp_serde::Deserializer::new(&mut self.bytes);
        reader.set_max_depth(2 * limits::STATE_NESTING);
        let (frame, facts) = (Frame::deserialize(&mut reader).ok()?, &mut self.history.facts);
        self.input = frame.input;
        frame.play.apply(&mut facts.play);
        self.has_game = frame.game.inspect(|patch| patch.apply(&mut facts.game)).is_some();
        facts.crowd = frame.crowd.unwrap_or(facts.crowd);
        self.history.keep_movers(frame.kept, &frame.newcomers);
        let mut misses = frame.misses.into_iter();
        self.history.advance(|predicted| predicted.wrapping_add_signed(misses.next().unwrap_or(0)));
        Some(())
    }

    /// How a game differs from the tick that was last read; `None` if it was given another input.
    pub fn differences(&self, sim: &Sim) -> Option<Vec<Difference>> {
        let game = self.has_game.then(|| sim.game_tree().ok()).flatten();
        let (with_game, game) = (game.is_some(), game.unwrap_or_default());
        let now = Facts { game, ..Facts::of(&sim.world) };
        (self.input == input_digest(sim))
            .then(|| self.history.facts.differences(&now, sim, with_game))
    }
}

fn input_digest(sim: &Sim) -> u16 {
    let mut input = Tree::of(&sim.world.controls().now).unwrap_or_default();
    input.drop_empty_parts();
    input.digest() as u16
}
