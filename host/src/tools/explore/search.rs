//! The rounds of a search.

use std::sync::Arc;

use cuelight_sim::internal::base::Random;

use super::{
    archive::{Archive, Sighting},
    coverage::Coverage,
    goal::{Condition, Discovery, Watch},
    moves::{Keypad, Move, append},
    novelty::{Lens, hash},
    rollout::Round,
    shrink::Shrinker,
};
use crate::{engine::Engine, scenario::Recording, tools::parallel};

const AUDIT_EVERY: u64 = 8;

/// A search in progress. Call [`Search::advance`] until it finds something or the budget is spent.
pub struct Search {
    start: Engine,
    until: Vec<Condition>,
    never: Vec<Condition>,
    seed: u64,
    audits: bool,
    archive: Archive,
    lens: Lens,
    keypad: Keypad,
    coverage: Coverage,
    rounds: u64,
    steps: u64,
    /// The round in which the archive last grew by a good part, and its breadth then.
    last_growth: (u64, usize),
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// The ticks played.
    pub steps: u64,
    /// The distinct states kept.
    pub states: usize,
}

/// What a search found, and inputs that lead to it.
pub struct Finding {
    /// What it is.
    pub discovery: Discovery,
    /// The inputs, shrunk.
    pub recording: Recording,
}

impl Search {
    /// A search from `start` for a state in which all of `until` hold, or any of `never`.
    pub fn new(mut start: Engine, until: Vec<Condition>, never: Vec<Condition>, seed: u64) -> Self {
        start.sim_mut().remember_names();
        let (lens, keypad) = (Lens::new(&start), Keypad::new(start.world(), start.has_code()));
        let first = Sighting {
            place: lens.place(&start, None),
            facts: Arc::new(lens.facts(&start, None)),
            is_aloft: false,
            ticks: 0,
        };
        let (archive, coverage) =
            (Archive::new(start.clone(), first), Coverage::new(start.clone()));
        let (rounds, steps, last_growth) = Default::default();
        Self {
            start,
            until,
            never,
            seed,
            audits: true,
            archive,
            lens,
            keypad,
            coverage,
            rounds,
            steps,
            last_growth,
        }
    }

    /// How far it has got.
    pub fn progress(&self) -> Progress {
        Progress { steps: self.steps, states: self.archive.len() }
    }

    /// Where it has been.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// Plays one round, which takes a few milliseconds. It can go on after a finding, and reports
    /// [`Discovery::Unsound`] only once.
    pub fn advance(&mut self) -> Option<Finding> {
        if let Some(discovery) = self.watch().look(&self.start) {
            return Some(Finding { discovery, recording: Recording::new(self.start.clone()) });
        }
        self.rounds += 1;
        // Rounds are where a search can stop, so a large level has smaller ones.
        let rollouts = (64_000 / (1 + self.start.world().actor_count())).clamp(8, 64);
        let chosen = self.archive.choose(rollouts);
        let round = Round {
            archive: &self.archive,
            lens: &self.lens,
            keypad: &self.keypad,
            watch: self.watch(),
        };
        let outings = parallel::map(chosen.into_iter().enumerate(), |(index, (spot, facts))| {
            let random = Random::new(hash((self.seed, self.rounds, index)));
            (spot, round.roll_out(spot, facts, random))
        });

        let mut found = None;
        for (spot, (engine, outing)) in outings {
            self.steps += outing.steps.max(1);
            self.coverage.absorb(&outing.footprints, &outing.reached);
            if let Some(discovery) = outing.discovery.filter(|_| found.is_none()) {
                let mut moves = self.archive.moves_to(spot);
                outing.moves.iter().for_each(|next| append(&mut moves, *next));
                found = Some((discovery, moves));
            }
            self.archive.absorb((spot, engine), outing.moves, &outing.sightings);
        }
        self.refocus();
        found.map(|(discovery, moves)| self.conclude(discovery, moves))
    }

    fn watch(&self) -> Watch<'_> {
        Watch {
            until: &self.until,
            never: &self.never,
            audit_every: if self.audits { AUDIT_EVERY } else { 0 },
        }
    }

    /// Stops telling states apart by counters, and looks closer once the archive has stopped growing.
    fn refocus(&mut self) {
        let sought = self
            .until
            .iter()
            .chain(&self.never)
            .filter_map(|condition| condition.path().strip_prefix("vars."));
        let sought: Vec<_> = sought.map(|var| hash(("vars", var))).collect();
        self.lens.noisy.extend(self.archive.noisy().filter(|name| !sought.contains(name)));

        let ((since, breadth), patience) = (self.last_growth, 20 + self.rounds / 4);
        if self.archive.breadth() > breadth + breadth / 50 {
            self.last_growth = (self.rounds, self.archive.breadth());
        } else if self.rounds - since > patience && self.lens.detail < Lens::MOST_DETAIL {
            self.lens.detail += 1;
            self.last_growth.0 = self.rounds;
        }
    }

    fn conclude(&mut self, discovery: Discovery, moves: Vec<Move>) -> Finding {
        let is_unsound = matches!(discovery, Discovery::Unsound(_));
        let watch = Watch { audit_every: u64::from(is_unsound), ..self.watch() };
        let (discovery, moves) =
            Shrinker::shrink(&self.start, &self.keypad, watch, discovery, moves);
        self.audits &= !is_unsound;
        let mut recording = Recording::new(self.start.clone());
        for Move { buttons, ticks } in moves {
            let input = self.keypad.input(buttons);
            (0..ticks).for_each(|_| recording.push(&input));
        }
        Finding { discovery, recording }
    }
}
