//! Making a found play short. Every change is kept only if the play still ends in the same find.

use std::sync::atomic::{AtomicU64, Ordering};

use cuelight_sim::internal::base::{Input, Vec2};

use super::{
    goal::{Discovery, Watch},
    moves::{DOWN, INTERACT, Keypad, LEFT, Move, RIGHT, UP, append, first_ticks},
};
use crate::{engine::Engine, tools::parallel};

/// The work allowed, in ticks of a level with few actors. It is no time, so the result is repeatable.
const BUDGET: u64 = 2_000_000;
/// How many moves ahead a shortcut may rejoin the play.
const SHORTCUT_REACH: usize = 48;

pub(super) struct Shrinker<'a> {
    keypad: &'a Keypad,
    watch: Watch<'a>,
    discovery: Discovery,
    moves: Vec<Move>,
    budget: u64,
    spent: AtomicU64,
}

impl<'a> Shrinker<'a> {
    pub fn shrink(
        start: &Engine,
        keypad: &'a Keypad,
        watch: Watch<'a>,
        discovery: Discovery,
        moves: Vec<Move>,
    ) -> (Discovery, Vec<Move>) {
        let budget = BUDGET / (1 + start.world().actor_count() as u64 / 200);
        let mut shrinker =
            Self { keypad, watch, discovery, moves, budget, spent: AtomicU64::new(0) };
        shrinker.try_each(start, 0, vec![shrinker.moves.clone()]);
        loop {
            let before = size(&shrinker.moves);
            shrinker.sweep(start, Self::shortcuts);
            shrinker.sweep(start, |shrinker, _, index| shrinker.cuts(index));
            if shrinker.is_spent() || size(&shrinker.moves) >= before {
                return (shrinker.discovery, shrinker.moves);
            }
        }
    }

    /// Goes along the play, and at each move tries the endings that `endings` offers in place of the rest.
    fn sweep(&mut self, start: &Engine, endings: impl Fn(&Self, &Engine, usize) -> Vec<Vec<Move>>) {
        let (mut engine, mut index) = (start.clone(), 0);
        while index < self.moves.len() && !self.is_spent() {
            let rest = size(&self.moves[index..]);
            let smaller =
                endings(self, &engine, index).into_iter().filter(|ending| size(ending) < rest);
            if !self.try_each(&engine, index, smaller.collect()) {
                self.play(&mut engine, self.moves[index]);
                index += 1;
            }
        }
        self.moves = joined(self.moves.iter().copied());
    }

    /// Takes the first of the endings that still leads to the find.
    fn try_each(&mut self, engine: &Engine, index: usize, endings: Vec<Vec<Move>>) -> bool {
        for pair in endings.chunks(2) {
            let attempts = parallel::map(pair, |ending| self.attempt(engine.clone(), ending));
            if let Some((discovery, ending)) = attempts.into_iter().flatten().next() {
                self.discovery = discovery;
                self.moves.splice(index.., ending);
                return true;
            }
        }
        false
    }

    /// The find that some moves lead to, if it is like the first, and the moves up to it.
    fn attempt(&self, mut engine: Engine, moves: &[Move]) -> Option<(Discovery, Vec<Move>)> {
        let first = engine.tick();
        let discovery = moves
            .iter()
            .map_while(|next| {
                engine.world().outcome().is_none().then(|| self.play(&mut engine, *next))
            })
            .flatten()
            .next();
        let discovery = discovery.filter(|discovery| discovery.is_like(&self.discovery))?;
        Some((discovery, first_ticks(moves, (engine.tick() - first) as u32).collect()))
    }

    fn is_spent(&self) -> bool {
        self.spent.load(Ordering::Relaxed) >= self.budget
    }

    fn step(&self, engine: &mut Engine, input: &Input) -> Option<Discovery> {
        self.spent.fetch_add(1, Ordering::Relaxed);
        self.watch.step(engine, input)
    }

    fn play(&self, engine: &mut Engine, Move { buttons, ticks }: Move) -> Option<Discovery> {
        let input = self.keypad.input(buttons);
        (0..ticks).find_map(|_| self.step(engine, &input))
    }

    /// The rest of the play with moves left out, joined or made shorter.
    fn cuts(&self, index: usize) -> Vec<Vec<Move>> {
        let (first, rest) = (self.moves[index], &self.moves[index..]);
        let with = |head: Option<Move>, skipped: usize| {
            joined(head.into_iter().chain(rest.iter().skip(skipped).copied()))
        };
        let counts =
            [rest.len() / 2, 8, 2, 1].into_iter().filter(|count| (1..rest.len()).contains(count));
        let mut endings: Vec<_> = counts.map(|count| with(None, count)).collect();
        if let Some(second) = rest.get(1) {
            let ticks = first.ticks + second.ticks;
            endings.extend(
                [first.buttons, second.buttons]
                    .map(|buttons| with(Some(Move { buttons, ticks }), 2)),
            );
        }
        endings.extend(
            (first.ticks > 8).then(|| with(Some(Move { ticks: first.ticks / 2, ..first }), 1)),
        );
        endings.dedup();
        endings
    }

    /// The rest of the play after walking straight to a place that it comes to later, furthest first.
    fn shortcuts(&self, engine: &Engine, index: usize) -> Vec<Vec<Move>> {
        let (mut ahead, mut places) = (engine.clone(), Vec::new());
        let same_progress = |ahead: &Engine| {
            ahead.world().vars() == engine.world().vars()
                && ahead.world().actor_count() == engine.world().actor_count()
        };
        for (count, next) in self.moves[index..].iter().take(SHORTCUT_REACH).enumerate() {
            if self.play(&mut ahead, *next).is_some()
                || (!same_progress(&ahead) && next.buttons & INTERACT != 0)
            {
                break;
            }
            places.extend(position(&ahead).map(|place| (place, index + count + 1)));
            if !same_progress(&ahead) {
                break;
            }
        }
        let detours = places
            .into_iter()
            .rev()
            .flat_map(|(place, rejoin)| [[0, 1], [1, 0]].map(|axes| (place, rejoin, axes)));
        let walks = detours.filter_map(|(place, rejoin, axes)| {
            let walk = self
                .walk(engine.clone(), place, axes)
                .filter(|walk| size(walk) < size(&self.moves[index..rejoin]))?;
            Some(joined(walk.into_iter().chain(self.moves[rejoin..].iter().copied())))
        });
        walks.take(4).collect()
    }

    /// The moves that reach a place along one axis and then the other, if nothing is in the way.
    fn walk(&self, mut engine: Engine, target: Vec2, axes: [usize; 2]) -> Option<Vec<Move>> {
        let (mut moves, tolerance) =
            (Vec::new(), engine.world().player_settings()?.steering.speed / 120.0 + 0.001);
        for axis in axes {
            let mut gap = target[axis] - position(&engine)?[axis];
            let buttons = [[LEFT, RIGHT], [UP, DOWN]][axis][usize::from(gap > 0.0)];
            let input = self.keypad.input(buttons);
            while gap.abs() > tolerance {
                let found = self.step(&mut engine, &input);
                let left = target[axis] - position(&engine)?[axis];
                if found.is_some() || left.abs() > gap.abs() - tolerance * 0.25 {
                    return None;
                }
                gap = left;
                append(&mut moves, Move { buttons, ticks: 1 });
            }
        }
        position(&engine)?.abs_diff_eq(target, tolerance).then_some(moves)
    }
}

fn position(engine: &Engine) -> Option<Vec2> {
    engine.world().position(engine.world().player())
}

fn joined(moves: impl Iterator<Item = Move>) -> Vec<Move> {
    let mut all = Vec::new();
    moves.for_each(|next| append(&mut all, next));
    all
}

/// What is minimised: the ticks, with each step of the scenario counting as a few more.
fn size(moves: &[Move]) -> u64 {
    moves.iter().map(|next| u64::from(next.ticks) + 4).sum()
}
