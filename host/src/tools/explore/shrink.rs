//! Making a play short. Every change is kept only if the play still ends as it did.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cuelight_sim::internal::base::Vec2;

use super::{
    checkpoints::Checkpoint,
    goal::Discovery,
    play::{DOWN, INTERACT, LEFT, Move, Play, RIGHT, UP, holding, joined},
    study::is_steered,
    walk::{Log, Walk},
    watch::Watch,
};
use crate::{engine::Engine, tools::parallel};

/// The work allowed, in ticks of a level with few actors. It is no time, so the result is repeatable.
const BUDGET: u64 = 1_000_000;
/// How many moves ahead a shortcut may rejoin the play.
const SHORTCUT_REACH: usize = 48;

/// How a play is to end.
#[derive(Clone, Copy)]
pub(super) enum Aim<'a> {
    /// In a find like this.
    Find(&'a Discovery),
    /// In a state that passes a test.
    State(&'a (dyn Fn(&Engine) -> bool + Sync)),
}

struct Shrinker<'a> {
    watch: &'a Watch<'a>,
    aim: Aim<'a>,
    /// What the moves end in, once they have been played again.
    found: Option<Discovery>,
    moves: Vec<Move>,
    budget: u64,
    spent: AtomicU64,
}

/// A play from the start of a game, no longer than `play` and with the same first `kept` ticks.
pub(super) fn shrink(
    start: &Checkpoint,
    watch: &Watch,
    aim: Aim,
    play: &Play,
    kept: u32,
) -> (Play, Option<Discovery>) {
    let (head, mut log) = (play.until(kept).moves(), Log::default());
    let mut walk = start.walk(watch, &mut log);
    if kept >= play.ticks() || head.iter().try_for_each(|next| walk.hold(next)).is_err() {
        return (play.clone(), None);
    }
    let mut skipped = kept;
    let tail = play.moves().into_iter().map(|next| {
        let part = next.ticks.min(skipped);
        skipped -= part;
        next.lasting(next.ticks - part)
    });
    let (start, budget) =
        (walk.engine, BUDGET / (1 + start.engine.world().actor_count() as u64 / 200));
    let mut shrinker =
        Shrinker { watch, aim, found: None, moves: joined(tail), budget, spent: 0.into() };
    shrinker.try_each(&start, 0, vec![shrinker.moves.clone()]);
    loop {
        let before = size(&shrinker.moves);
        shrinker.sweep(&start, Shrinker::shortcuts);
        shrinker.sweep(&start, |shrinker, _, index| shrinker.cuts(index));
        if shrinker.is_spent() || size(&shrinker.moves) >= before {
            return (Play::of(head.into_iter().chain(shrinker.moves)), shrinker.found);
        }
    }
}

impl Shrinker<'_> {
    /// Goes along the play, and at each move tries the endings that `endings` offers in place of the rest.
    fn sweep(&mut self, start: &Engine, endings: impl Fn(&Self, &Engine, usize) -> Vec<Vec<Move>>) {
        let (mut engine, mut index) = (start.clone(), 0);
        while index < self.moves.len() && !self.is_spent() {
            let rest = size(&self.moves[index..]);
            let smaller =
                endings(self, &engine, index).into_iter().filter(|ending| size(ending) < rest);
            if !self.try_each(&engine, index, smaller.collect()) {
                let Some(next) = self.with(engine, |mut walk| {
                    walk.hold(&self.moves[index]).ok().map(|()| walk.engine)
                }) else {
                    break;
                };
                (engine, index) = (next, index + 1);
            }
        }
        self.moves = joined(std::mem::take(&mut self.moves));
    }

    /// Takes the first of the endings that still ends as it should.
    fn try_each(&mut self, engine: &Engine, index: usize, endings: Vec<Vec<Move>>) -> bool {
        for pair in endings.chunks(2) {
            let attempts = parallel::map(pair, |ending| {
                self.with(engine.clone(), |walk| self.attempt(walk, ending))
            });
            if let Some((found, ending)) = attempts.into_iter().flatten().next() {
                self.found = found;
                self.moves.splice(index.., ending);
                return true;
            }
        }
        false
    }

    /// If some moves come to what is aimed at, the find that this is, and the moves up to it.
    fn attempt(&self, mut walk: Walk, moves: &[Move]) -> Option<(Option<Discovery>, Vec<Move>)> {
        for input in
            moves.iter().flat_map(|next| std::iter::repeat_n(&next.input, next.ticks as usize))
        {
            let goes_on = walk.step(input).is_ok();
            match self.aim {
                Aim::State(is_aim) if goes_on && is_aim(&walk.engine) => {
                    return Some((None, walk.play().moves()));
                }
                Aim::Find(Discovery::Unsound(_)) if goes_on => walk.audit(),
                Aim::Find(Discovery::Undrawable(_)) if goes_on => _ = walk.draw(),
                _ => {}
            }
            if !goes_on || !walk.log.finds.is_empty() {
                break;
            }
        }
        let (found, play) = walk.log.finds.pop()?;
        matches!(self.aim, Aim::Find(aim) if aim.is_like(&found))
            .then(|| (Some(found), play.moves()))
    }

    /// Lends a walk from a game, and counts its ticks.
    fn with<T>(&self, engine: Engine, work: impl FnOnce(Walk) -> T) -> T {
        let mut log = Log::default();
        let result = work(Walk::new(engine, Play::default(), self.watch, &mut log));
        self.spent.fetch_add(log.steps + 1, Relaxed);
        result
    }

    fn is_spent(&self) -> bool {
        self.spent.load(Relaxed) >= self.budget || self.watch.bell.load(Relaxed)
    }

    /// The rest of the play with moves left out, joined or made shorter.
    fn cuts(&self, index: usize) -> Vec<Vec<Move>> {
        let (first, rest) = (&self.moves[index], &self.moves[index..]);
        let with = |head: Option<Move>, skipped: usize| {
            joined(head.into_iter().chain(rest.iter().skip(skipped).cloned()))
        };
        let counts = [rest.len() / 4 * 2, 8, 4, 2, 1]
            .into_iter()
            .filter(|count| (1..rest.len()).contains(count));
        let mut endings: Vec<_> = counts.map(|count| with(None, count)).collect();
        if let Some(second) = rest.get(1) {
            endings.extend(
                [first, second].map(|one| with(Some(one.lasting(first.ticks + second.ticks)), 2)),
            );
        }
        endings.extend((first.ticks > 8).then(|| with(Some(first.lasting(first.ticks / 2)), 1)));
        endings.dedup();
        endings
    }

    /// The rest of the play after walking straight to a place that it comes to later, furthest first.
    fn shortcuts(&self, engine: &Engine, index: usize) -> Vec<Vec<Move>> {
        let (world, mut places) = (engine.world(), Vec::new());
        if !is_steered(world) || world.screen().is_some() {
            return Vec::new();
        }
        self.with(engine.clone(), |mut ahead| {
            let room = ahead.room();
            for (count, next) in self.moves[index..].iter().take(SHORTCUT_REACH).enumerate() {
                let is_over = ahead.hold(next).is_err();
                let has_gained = ahead.world().vars() != world.vars()
                    || ahead.world().actor_count() != world.actor_count();
                if is_over || (has_gained && next.input == holding(0, INTERACT)) {
                    break;
                }
                places.extend(
                    position(&ahead)
                        .filter(|_| ahead.room() == room)
                        .map(|place| (place, index + count + 1)),
                );
                if has_gained && ahead.room() == room {
                    break;
                }
            }
        });
        let detours = places
            .into_iter()
            .rev()
            .flat_map(|(place, rejoin)| [[0, 1], [1, 0]].map(|axes| (place, rejoin, axes)));
        let walks = detours.filter_map(|(place, rejoin, axes)| {
            let way = self.with(engine.clone(), |walk| way_to(walk, place, axes))?;
            (size(&way) < size(&self.moves[index..rejoin]))
                .then(|| joined(way.into_iter().chain(self.moves[rejoin..].iter().cloned())))
        });
        walks.take(4).collect()
    }
}

/// The moves that reach a place along one axis and then the other, if nothing is in the way.
fn way_to(mut walk: Walk, target: Vec2, axes: [usize; 2]) -> Option<Vec<Move>> {
    let tolerance = walk.world().player_settings()?.steering.speed / 120.0 + 0.001;
    for axis in axes {
        let mut gap = target[axis] - position(&walk)?[axis];
        let input = holding(0, [[LEFT, RIGHT], [UP, DOWN]][axis][usize::from(gap > 0.0)]);
        while gap.abs() > tolerance {
            walk.step(&input).ok()?;
            let left = target[axis] - position(&walk)?[axis];
            if left.abs() > gap.abs() - tolerance * 0.25 {
                return None;
            }
            gap = left;
        }
    }
    position(&walk)?.abs_diff_eq(target, tolerance).then(|| walk.play().moves())
}

fn position(walk: &Walk) -> Option<Vec2> {
    walk.world().position(walk.world().player())
}

/// What is minimised: the ticks, with each step of the scenario counting as a few more.
fn size(moves: &[Move]) -> u64 {
    moves.iter().map(|next| u64::from(next.ticks) + 4).sum()
}
