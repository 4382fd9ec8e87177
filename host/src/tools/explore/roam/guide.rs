//! A play that once won, to be left and taken up again around whatever has broken it.

use std::sync::Arc;

use cuelight_sim::internal::base::Random;

use crate::{
    scenario::Scenario,
    tools::explore::play::{Move, joined},
};

/// Past this many ticks a scenario is not followed.
const LONGEST: u64 = 1 << 22;

pub(in super::super) struct Guide(Vec<Move>);

impl Guide {
    /// The inputs of a scenario from a tick on.
    pub fn new(scenario: &Scenario, from: u64) -> Self {
        let ticks = from..scenario.end().min(from + LONGEST);
        let mut last = Arc::default();
        Self(joined(ticks.map(|tick| {
            let input = scenario.input_after(tick);
            last = if *last == *input { Arc::clone(&last) } else { Arc::new(input.clone()) };
            Move { input: last.clone(), ticks: 1 }
        })))
    }

    /// Up to so many ticks of it, after a cue.
    pub fn moves(&self, cue: u32, ticks: u32) -> impl Iterator<Item = Move> {
        let spans = self.ends().zip(&self.0);
        spans.filter_map(move |(end, next)| {
            let span = (end - next.ticks).max(cue)..end.min(cue.saturating_add(ticks));
            (!span.is_empty()).then(|| next.lasting(span.len() as u32))
        })
    }

    /// A cue near another: the same, a little sooner or later, or the start of a move nearby.
    pub fn near(&self, cue: u32, random: &mut Random) -> u32 {
        let reach = 1 << random.range(0..7);
        match random.range(0..4) {
            0 => cue,
            1 => {
                let index = self.ends().filter(|end| *end <= cue).count();
                let index = index.saturating_add_signed(random.range(-2..=3_i32) as isize);
                self.ends().take(index).last().unwrap_or(0)
            }
            _ => cue.saturating_add_signed(random.range(-reach..=reach)),
        }
    }

    /// For how many ticks some moves are the same as it.
    pub fn shared_with(&self, moves: &[Move]) -> u32 {
        let whole = self.0.iter().zip(moves).take_while(|(own, other)| own == other).count();
        let part =
            self.0.get(whole).zip(moves.get(whole)).filter(|(own, other)| own.input == other.input);
        self.ends().take(whole).last().unwrap_or(0)
            + part.map_or(0, |(own, other)| own.ticks.min(other.ticks))
    }

    fn ends(&self) -> impl Iterator<Item = u32> {
        self.0.iter().scan(0, |end, next| {
            *end += next.ticks;
            Some(*end)
        })
    }
}
