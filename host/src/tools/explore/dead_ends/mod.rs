//! Can the player get stuck?
//!
//! The main search goes on past the goal, and names suspect states. From each, a search of its own
//! seeks the goal. Once play is stuck it stays so, so the point of no return is found by halving.

mod chart;

use cuelight_sim::internal::inspect::Motion;

pub(super) use self::chart::Chart;
use super::{
    checkpoints::Checkpoint,
    goal::Discovery,
    hash,
    play::{Move, Play, holding},
    search::{Finding, Proof, Search, Stop},
    shrink::{Aim, shrink},
    walk::{Halt, Log},
};
use crate::{engine::Engine, scenario::Recording};

/// A state is no dead end if the game ends by itself within this many ticks, as in a fall.
const DYING_TICKS: u32 = 180;
/// The two searches from a suspect have so many times the ticks of the hardest win so far.
const ALLOWANCES: [u64; 2] = [4, 8];
/// No win is taken to have been easier than this.
const LEAST_EFFORT: u64 = 40_000;
/// How long a game of turns is given to be tried in full, before any suspect is.
const CENSUS: u64 = 2_000_000;
/// How many states are tried at random once there is no other suspect, and nothing new turns up.
const SPOT_CHECKS: usize = 16;

/// What a search for dead ends came to.
pub enum Verdict {
    /// The inputs up to a point of no return.
    Stuck(Recording, Sureness),
    /// The goal can be reached from every state.
    Free(Proof),
    /// It was reached from this many suspect states.
    NoneFound(usize),
    /// Something else was found on the way.
    Fault(Finding),
}

/// How sure it is that the goal is out of reach.
#[derive(Clone, Debug, PartialEq)]
pub enum Sureness {
    /// Every state from there was tried.
    Proven(Proof),
    /// Searches from there found no way.
    Likely {
        /// The ticks that they had.
        steps: u64,
        /// The most that a win took from any other state.
        hardest_win: u64,
    },
}

/// Why no more can be told.
enum Interruption {
    Spent,
    Fault(Discovery, Play),
}

struct Inquiry<'s, 'a> {
    search: &'s mut Search<'a>,
    hardest_win: u64,
    wins: usize,
}

impl Search<'_> {
    /// Goes on from having reached the goal, for a quest that asks for dead ends.
    pub fn dead_ends(&mut self) -> Verdict {
        let mut inquiry = Inquiry { hardest_win: self.steps(), search: self, wins: 0 };
        match inquiry.pursue() {
            Ok(verdict) => verdict,
            Err(Interruption::Spent) => Verdict::NoneFound(inquiry.wins),
            Err(Interruption::Fault(discovery, play)) => {
                Verdict::Fault(self.conclude(discovery, play))
            }
        }
    }
}

impl Inquiry<'_, '_> {
    fn pursue(&mut self) -> Result<Verdict, Interruption> {
        let (mut counted, mut spot_checks) = (0, 0);
        let mut steps = if self.search.study.is_turn_based { CENSUS } else { 3 * self.effort() };
        while spot_checks < SPOT_CHECKS {
            let widened = self.widen(steps);
            if self.search.is_exhausted() || self.search.turns.len() > 2 * counted {
                counted = self.search.turns.len();
                if let Some(verdict) = self.count_turns()? {
                    return Ok(verdict);
                }
            }
            widened?;
            let (roamer, began) = (&mut self.search.roamer, self.search.budget.progress().steps);
            let suspect = roamer.chart.as_mut().and_then(Chart::next_suspect);
            let is_named = suspect.is_some();
            spot_checks += usize::from(!is_named && roamer.has_stalled());
            let Some(suspect) = suspect.or_else(|| roamer.any_play()) else { continue };
            if let Some(sureness) = self.try_suspect(&suspect)? {
                return self.trace_back(suspect, sureness);
            }
            let cost = self.search.budget.progress().steps - began;
            steps = if is_named && !self.search.turns.has_work() { cost / 3 } else { cost };
        }
        Ok(Verdict::NoneFound(self.wins))
    }

    fn effort(&self) -> u64 {
        self.hardest_win.max(LEAST_EFFORT)
    }

    /// Lets the main search go on for some ticks, or until it has tried everything.
    fn widen(&mut self, steps: u64) -> Result<(), Interruption> {
        let (end, search) = (self.search.steps() + steps.max(1), &mut *self.search);
        while search.steps() < end && !search.is_exhausted() {
            if let Some((discovery, play)) = search.finds.pop_front() {
                return Err(Interruption::Fault(discovery, play));
            } else if search.budget.is_spent() {
                return Err(Interruption::Spent);
            }
            search.round();
        }
        Ok(())
    }

    /// What the search by turns can tell from the states that it has tried in full.
    fn count_turns(&mut self) -> Result<Option<Verdict>, Interruption> {
        const MOST_TRIED: usize = 16;
        let mut ways = self.search.turns.ways_to_dead_ends();
        for deeds in ways.by_ref().take(MOST_TRIED) {
            let (play, _) = self.search.act_out(&deeds, &self.search.overtime());
            if let Some(sureness) = self.try_suspect(&play)? {
                return Ok(Some(Verdict::Stuck(
                    play.recording(&self.search.root.engine),
                    sureness,
                )));
            }
        }
        if !self.search.is_exhausted() {
            return Ok(None);
        }
        match self.search.seek(0) {
            Stop::Exhausted(proof) if ways.next().is_none() => Ok(Some(Verdict::Free(proof))),
            Stop::Exhausted(_) => Ok(Some(Verdict::NoneFound(self.wins))),
            Stop::Found(discovery, play) => Err(Interruption::Fault(discovery, play)),
            Stop::Spent => Ok(None),
        }
    }

    /// The game after a play, unless that is over.
    fn replay(&mut self, play: &Play) -> Result<Option<Checkpoint>, Interruption> {
        let (mut log, watch) = (Log::default(), self.search.overtime());
        let mut walk = self.search.root.walk(&watch, &mut log);
        match play.moves().iter().try_for_each(|next| walk.hold(next)) {
            Err(Halt::Late) => Err(Interruption::Spent),
            played => {
                Ok(played.ok().map(|()| Checkpoint { engine: walk.engine, play: play.clone() }))
            }
        }
    }

    /// How sure it is that a play ends in a dead end, if it does.
    fn try_suspect(&mut self, play: &Play) -> Result<Option<Sureness>, Interruption> {
        let Some(state) = self.replay(play)? else { return Ok(None) };
        let idle = Move { input: holding(0, 0), ticks: DYING_TICKS };
        match state.walk(&self.search.watch, &mut Log::default()).hold(&idle) {
            Ok(()) => self.try_from(state),
            Err(Halt::Late) => Err(Interruption::Spent),
            Err(_) => Ok(None),
        }
    }

    /// How sure it is that the goal is out of reach from a state, if it seems so.
    fn try_from(&mut self, state: Checkpoint) -> Result<Option<Sureness>, Interruption> {
        let mut steps = 0;
        for allowance in ALLOWANCES.map(|times| times * self.effort()) {
            let seed = hash((self.search.watch.quest.seed, self.search.budget.progress().steps));
            let mut trial = self.search.branch(state.clone(), seed);
            let stop = trial.seek(allowance);
            steps += trial.steps();
            match stop {
                Stop::Found(Discovery::Goal, _) => {
                    (self.hardest_win, self.wins) =
                        (self.hardest_win.max(trial.steps()), self.wins + 1);
                    return Ok(None);
                }
                Stop::Found(discovery, play) => return Err(Interruption::Fault(discovery, play)),
                Stop::Exhausted(proof) => return Ok(Some(Sureness::Proven(proof))),
                Stop::Spent if trial.steps() < allowance => return Err(Interruption::Spent),
                Stop::Spent => {}
            }
        }
        Ok(Some(Sureness::Likely { steps, hardest_win: self.hardest_win }))
    }

    /// Cuts a play that is stuck back to where it first is, and makes it short, as far as the budget goes.
    fn trace_back(&mut self, play: Play, sureness: Sureness) -> Result<Verdict, Interruption> {
        let mut stuck = (play, sureness);
        let refined = self.find_brink(&mut stuck).and_then(|()| self.shorten(&mut stuck));
        match refined {
            Err(fault @ Interruption::Fault(..)) => Err(fault),
            _ => Ok(Verdict::Stuck(stuck.0.recording(&self.search.root.engine), stuck.1)),
        }
    }

    /// Most often it is the last change that does it, so the ticks around changes come first.
    fn find_brink(&mut self, stuck: &mut (Play, Sureness)) -> Result<(), Interruption> {
        const NEAR_ENOUGH: u32 = 8;
        let changes = self.changes_in(&stuck.0);
        let mut marks = Vec::from_iter(changes.into_iter().flat_map(|tick| [tick - 1, tick]));
        let (mut free, mut stride) = (0, 1);
        loop {
            let end = stuck.0.ticks();
            marks.retain(|tick| (free + 1..end).contains(tick));
            let tick = match marks.len() {
                0 if end - free <= NEAR_ENOUGH => return Ok(()),
                0 => free.midpoint(end),
                count => marks[count.saturating_sub(stride).max(count / 2)],
            };
            let earlier = stuck.0.until(tick);
            match self.replay(&earlier)?.map(|state| self.try_from(state)).transpose()?.flatten() {
                Some(sureness) => (*stuck, stride) = ((earlier, sureness), 2 * stride),
                None => free = tick,
            }
        }
    }

    /// The ticks of a play in which something lasting changes.
    fn changes_in(&self, play: &Play) -> Vec<u32> {
        let (mut log, watch) = (Log::default(), self.search.overtime());
        let mut walk = self.search.root.walk(&watch, &mut log);
        let mut known = self.situation(&walk.engine);
        let inputs = play
            .moves()
            .into_iter()
            .flat_map(|it| std::iter::repeat_n(it.input, it.ticks as usize));
        let changes = inputs.map_while(|input| {
            walk.step(&input).ok()?;
            Some(
                (std::mem::replace(&mut known, self.situation(&walk.engine)) != known)
                    .then(|| walk.ticks()),
            )
        });
        changes.flatten().collect()
    }

    fn situation(&self, engine: &Engine) -> (u64, u64) {
        (
            engine.world().stay(None).room,
            engine.sim().read(&self.search.study.roles, Motion::Unseen, None).loose,
        )
    }

    /// Takes a shorter play to the same situation and place, if that is stuck too.
    fn shorten(&mut self, stuck: &mut (Play, Sureness)) -> Result<(), Interruption> {
        const NEAR: f32 = 8.0;
        let Some(Checkpoint { engine: end, .. }) = self.replay(&stuck.0)? else { return Ok(()) };
        let place =
            |engine: &Engine| engine.world().position(engine.world().player()).unwrap_or_default();
        let situation = self.situation(&end);
        let is_alike = |engine: &Engine| {
            place(engine).abs_diff_eq(place(&end), NEAR) && self.situation(engine) == situation
        };
        let (shorter, _) =
            shrink(&self.search.root, &self.search.watch, Aim::State(&is_alike), &stuck.0, 0);
        if shorter.ticks() < stuck.0.ticks()
            && let Some(sureness) =
                self.replay(&shorter)?.map(|state| self.try_from(state)).transpose()?.flatten()
        {
            *stuck = (shorter, sureness);
        }
        Ok(())
    }
}
