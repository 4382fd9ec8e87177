//! Sharing the work between the two searches, and saying when there is no more to do.

use std::collections::VecDeque;

use super::{
    budget::Budget,
    checkpoints::Checkpoint,
    coverage::Coverage,
    dead_ends::Chart,
    deed::Deed,
    goal::{Condition, Discovery, Quest},
    play::Play,
    roam::{Guide, Roamer},
    shrink::{Aim, shrink},
    study::{Study, Tempo},
    turns::Turns,
    walk::Log,
    watch::Watch,
};
use crate::{engine::Engine, scenario::Recording};

/// In a game of turns, that search has this many ticks for each of the other's.
const TURNS_FAVOURED: u64 = 16;
/// The study is taken up again at this many states, and at each fourfold of that.
const FIRST_LESSON: usize = 1024;
/// The least that is spent on trying to refute a proof, in ticks.
const LEAST_CHECK: u64 = 100_000;

/// A search in progress.
pub struct Search<'a> {
    pub(super) root: Checkpoint,
    pub(super) budget: &'a Budget,
    pub(super) watch: Watch<'a>,
    pub(super) study: Study,
    pub(super) turns: Turns,
    pub(super) roamer: Roamer,
    coverage: Coverage,
    /// What has been found and not yet told.
    pub(super) finds: VecDeque<(Discovery, Play)>,
    /// False once the goal has been told.
    pub(super) wants_goal: bool,
    /// The ticks that the search by turns has had, and the other.
    spent: [u64; 2],
    next_lesson: usize,
    claim: Option<Claim>,
}

/// How a search ended.
pub enum Ending {
    /// It can go on after this.
    Found(Box<Finding>),
    /// There is nothing to find.
    Exhausted(Proof),
    /// The budget is spent.
    Spent,
}

/// What a search found, and inputs that lead to it.
pub struct Finding {
    /// What it is.
    pub discovery: Discovery,
    /// The inputs, made short.
    pub recording: Recording,
}

/// That every state was tried, and what that rests on.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    /// How many there are, not counting those that differ only in minor ways.
    pub states: usize,
    /// The paths that were taken to decide nothing.
    pub overlooked: Vec<String>,
    /// Whether some were spared the clicks and sticks that did nothing in all the others.
    pub spares_clicks: bool,
    /// The ticks from one press to the next; `None` if each waited until all was at rest.
    pub beat: Option<u32>,
}

/// A proof, while both searches still try to refute it.
struct Claim {
    proof: Proof,
    stands_at: u64,
}

/// How a stretch of searching ended.
pub(super) enum Stop {
    Found(Discovery, Play),
    Exhausted(Proof),
    Spent,
}

impl<'a> Search<'a> {
    /// Gets to know a game, to search it from the state that it is in.
    pub fn new(mut engine: Engine, quest: &'a Quest, budget: &'a Budget) -> Self {
        engine.sim_mut().remember_names();
        let watch = Watch::new(quest, engine.sim(), budget.bells()[0]);
        let guide = quest.guide.as_ref().map(|scenario| Guide::new(scenario, engine.tick()));
        let (root, mut log) = (Checkpoint { engine, play: Play::default() }, Log::default());
        let mut walk = root.walk(&watch, &mut log);
        walk.look().and_then(|()| walk.draw()).ok();
        let study = Study::of(&root, &watch, &mut log);
        let roamer = Roamer::new(root.clone(), &study, guide, quest.seed);
        let mut search = Self::of(root, budget, watch, study, roamer);
        search.roamer.chart = quest.dead_ends.then(Chart::default);
        if search.roamer.guide().is_some() {
            // A guide that still wins is the answer, whatever else has been stumbled on.
            let first = search.roamer.round(&search.watch, &search.study, budget.room());
            search.take_in(first);
        }
        search.take_in(log);
        search
    }

    fn of(
        root: Checkpoint,
        budget: &'a Budget,
        watch: Watch<'a>,
        study: Study,
        roamer: Roamer,
    ) -> Self {
        Self {
            turns: Turns::new(root.clone(), &study),
            coverage: Coverage::new(&root.engine),
            finds: VecDeque::new(),
            wants_goal: true,
            spent: [0; 2],
            next_lesson: FIRST_LESSON,
            claim: None,
            root,
            budget,
            watch,
            study,
            roamer,
        }
    }

    /// Another search of the same game, from a later state.
    pub(super) fn branch(&self, root: Checkpoint, seed: u64) -> Self {
        let mut watch = Watch::new(self.watch.quest, root.engine.sim(), self.watch.bell);
        watch.audits = false;
        let roamer = Roamer::new(root.clone(), &self.study, None, seed);
        Self::of(root, self.budget, watch, self.study.clone(), roamer)
    }

    /// Where it has been.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// Searches until it finds something, or there is no more to try or to spend. It tells of the
    /// goal and of [`Discovery::Unsound`] only once.
    pub fn run(&mut self) -> Ending {
        match self.seek(u64::MAX) {
            Stop::Found(discovery, play) => Ending::Found(self.conclude(discovery, play).into()),
            Stop::Exhausted(proof) => Ending::Exhausted(proof),
            Stop::Spent => Ending::Spent,
        }
    }

    pub(super) fn steps(&self) -> u64 {
        self.spent.iter().sum()
    }

    /// Searches for up to some more ticks, and for longer to check a proof.
    pub(super) fn seek(&mut self, steps: u64) -> Stop {
        let end = self.steps().saturating_add(steps);
        loop {
            if let Some((discovery, play)) = self.finds.pop_front() {
                return Stop::Found(discovery, play);
            }
            self.claim.take_if(|_| !self.turns.claim_holds());
            if self.claim.is_none() && self.is_exhausted() {
                self.make_claim();
            }
            let (is_spent, steps) = (self.budget.is_spent(), self.steps());
            match self.claim.take_if(|claim| is_spent || claim.stands_at <= steps) {
                Some(Claim { proof, .. }) => {
                    return Stop::Exhausted(Proof {
                        spares_clicks: self.turns.has_doubts(),
                        ..proof
                    });
                }
                None if is_spent || (steps >= end && self.claim.is_none()) => return Stop::Spent,
                None => self.round(),
            }
        }
    }

    /// Whether the search by turns has tried all that there is, as far as the study tells.
    pub(super) fn is_exhausted(&self) -> bool {
        let is_covered = self.watch.quest.conditions().all(Condition::is_about_play);
        self.turns.is_exhausted() && self.study.is_turn_based && is_covered
    }

    /// From here on, all that was overlooked counts. States that differ only in that must act alike.
    fn make_claim(&mut self) {
        let (engine, quest) = (&self.root.engine, self.watch.quest);
        let overlooked = self.study.overlooked(engine, quest);
        let beat = if let Tempo::Beat(ticks) = self.study.tempo { Some(ticks + 1) } else { None };
        let proof = Proof { states: self.turns.classes(), overlooked, spares_clicks: true, beat };
        self.claim =
            Some(Claim { proof, stands_at: self.steps() + LEAST_CHECK.max(self.steps() / 4) });
        self.turns.make_claim();
        if self.study.doubt(engine, quest) {
            self.turns.reopen();
        }
        self.next_lesson = usize::MAX;
    }

    pub(super) fn round(&mut self) {
        let is_even =
            !self.study.is_turn_based || self.claim.is_some() || self.roamer.guide().is_some();
        let price = if is_even { 1 } else { TURNS_FAVOURED };
        let is_turn = self.turns.has_work() && self.spent[0] / price <= self.spent[1];
        // The searches from suspect states need as much again.
        let room = self.budget.room() / if self.watch.quest.dead_ends { 2 } else { 1 };
        let for_turns = match (self.study.is_turn_based, self.turns.len() > FIRST_LESSON) {
            (_, false) => room / 8,
            (true, _) => room / 8 * 7,
            (false, _) => room / 2,
        };
        let log = match is_turn {
            true => self.turns.round(&self.watch, &self.study, for_turns),
            false => self.roamer.round(&self.watch, &self.study, room - for_turns),
        };
        self.spent[usize::from(!is_turn)] += log.steps.max(1);
        self.take_in(log);
        if self.turns.len() >= self.next_lesson && self.finds.is_empty() {
            self.next_lesson *= 4;
            self.learn();
        }
    }

    /// Looks along some long plays for counters, and starts the search by turns afresh if there are new ones.
    fn learn(&mut self) {
        let (mut log, mut has_learnt) = (Log::default(), false);
        for deeds in self.turns.long_plays() {
            has_learnt |= self.study.follow(self.root.walk(&self.watch, &mut log), &deeds);
        }
        self.take_in(log);
        if has_learnt {
            self.turns = Turns::new(self.root.clone(), &self.study);
        }
    }

    pub(super) fn take_in(&mut self, Log { steps, visits, finds, .. }: Log) {
        self.budget.spend(steps.max(1), self.turns.classes().max(self.roamer.len()));
        self.coverage.absorb(visits);
        for (discovery, play) in finds {
            let is_wanted = self.wants_goal || discovery != Discovery::Goal;
            if is_wanted && !self.finds.iter().any(|(known, _)| known.is_like(&discovery)) {
                self.watch.audits &= !matches!(discovery, Discovery::Unsound(_));
                self.finds.push_back((discovery, play));
            }
        }
        // A fault is told before the goal, which would end the search.
        self.finds.make_contiguous().sort_by_key(|(discovery, _)| *discovery == Discovery::Goal);
    }

    /// The play of some deeds from the start, and what it found.
    pub(super) fn act_out(&self, deeds: &[Deed], watch: &Watch) -> (Play, Option<Discovery>) {
        let mut log = Log::default();
        let mut walk = self.root.walk(watch, &mut log);
        deeds
            .iter()
            .try_for_each(|deed| self.study.tempo.perform(*deed, &mut walk, &self.study.roles))
            .ok();
        (walk.play(), log.finds.pop().map(|(discovery, _)| discovery))
    }

    /// What watches over the shortening of a find, which may go on a little past the time.
    pub(super) fn overtime(&self) -> Watch<'a> {
        Watch::new(self.watch.quest, self.root.engine.sim(), self.budget.bells()[1])
    }

    pub(super) fn conclude(&mut self, discovery: Discovery, play: Play) -> Finding {
        let (watch, is_goal) = (self.overtime(), discovery == Discovery::Goal);
        self.wants_goal &= !is_goal;
        let kept = self
            .roamer
            .guide()
            .filter(|_| is_goal)
            .map_or(0, |guide| guide.shared_with(&play.moves()));
        let by_turns = (is_goal && kept < play.ticks()).then(|| self.turns.way_to_goal()).flatten();
        let (discovery, play) = match by_turns.map(|deeds| self.act_out(&deeds, &watch)) {
            Some((shortest, Some(Discovery::Goal))) => (discovery, shortest),
            _ => {
                let (play, found) = shrink(&self.root, &watch, Aim::Find(&discovery), &play, kept);
                (found.unwrap_or(discovery), play)
            }
        };
        Finding { discovery, recording: play.recording(&self.root.engine) }
    }
}
