//! Searching a move at a time, for puzzles, boards, menus and all else that waits for the player.
//!
//! It is a best-first search that meets each state once, so it ends where a game is small. Its
//! orders are novelty by counts (after Lipovetzky and Geffner), and a learnt dislike of what cannot
//! be taken back.

mod agenda;
mod expand;
mod graph;
mod lore;

use std::cmp::Reverse;

use cuelight_sim::internal::inspect::Key;
use rustc_hash::FxHashSet;

use self::{
    agenda::{Agenda, Pass, Queue, Urgency},
    expand::{Child, Expansion, Outcome, Round, fact_id},
    graph::{Edge, GOAL, Graph, Id, Model, Node, ROOT},
    lore::{Familiarity, Lore, MOST_FACTS},
};
use super::{
    checkpoints::{Checkpoint, Checkpoints},
    deed::Deed,
    hash,
    study::Study,
    walk::{Halt, Log, Walk},
    watch::Watch,
};
use crate::tools::parallel;

const DEEDS_A_ROUND: usize = 1024;
const JOBS_A_ROUND: usize = 16;
/// While there are no more states than this, each one's game is kept for its later passes.
const ALL_READY: usize = 16_384;
/// A play this many ticks longer ranks as if it were twice as familiar.
const TICKS_A_RANK: f32 = 256.0;

pub(super) struct Turns {
    graph: Graph,
    agenda: Agenda,
    lore: Lore,
    checkpoints: Checkpoints,
    given: FxHashSet<u64>,
    /// Of the first state of each class, and of the others.
    familiarity: [Familiarity; 2],
    /// How many nodes are not complete.
    open: usize,
    /// How many deeds a node had in the last round of each pass.
    breadths: [usize; 3],
    /// What a proof rests on, until that is refuted.
    model: Option<Model>,
}

impl Turns {
    pub fn new(root: Checkpoint, study: &Study) -> Self {
        let mut facts = Vec::new();
        let key = study.key(root.engine.sim(), Some(&mut facts));
        let (play, takes_turns) = (root.play.clone(), study.takes_turns(root.engine.world()));
        let mut turns = Self {
            graph: Graph::default(),
            agenda: Agenda::default(),
            lore: Lore::default(),
            checkpoints: Checkpoints::new(root),
            given: facts.iter().map(fact_id).collect(),
            familiarity: Default::default(),
            open: 0,
            model: None,
            breadths: [DEEDS_A_ROUND; 3],
        };
        let first = Child {
            play,
            ready: None,
            facts: Vec::new(),
            major: 0,
            merit: 0.0,
            worth: f32::MAX,
            takes_turns,
        };
        turns.admit((ROOT, Deed::Wait), 0, key, first, true);
        turns
    }

    pub fn len(&self) -> usize {
        self.graph.nodes.len()
    }

    /// How many states there are that differ in more than minor parts.
    pub fn classes(&self) -> usize {
        self.graph.classes()
    }

    pub fn has_work(&self) -> bool {
        self.agenda.due().is_some()
    }

    /// Whether every state has had every deed, but for doubtful ones.
    pub fn is_exhausted(&self) -> bool {
        self.open == 0
    }

    /// Whether some have yet to have those.
    pub fn has_doubts(&self) -> bool {
        self.agenda.has(Queue::Chores) && self.lore.has_doubts()
    }

    /// Takes the graph as it is for the whole game.
    pub fn make_claim(&mut self) {
        self.model = Some(Model::of(&self.graph));
    }

    /// Whether nothing that has been tried since says otherwise.
    pub fn claim_holds(&self) -> bool {
        self.model.is_some()
    }

    /// Has every state had its full pass again, as when more is to count than did.
    pub fn reopen(&mut self) {
        for (id, node) in self
            .graph
            .nodes
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| it.passes & Pass::Full.bit() != 0)
        {
            self.open += usize::from(node.is_complete);
            (node.passes, node.is_complete) = (node.passes & !Pass::Full.bit(), false);
            self.agenda.push(
                Queue::Backlog,
                Urgency { merit: 0, rank: Reverse(0), node: Reverse(id as Id) },
            );
        }
    }

    /// The deeds of a few long plays.
    pub fn long_plays(&self) -> Vec<Vec<Deed>> {
        let parts = self.graph.nodes.chunks(self.len().div_ceil(4));
        let longest = parts.scan(0, |first, nodes| {
            let (index, _) = nodes.iter().enumerate().max_by_key(|(_, node)| node.play.ticks())?;
            Some(std::mem::replace(first, *first + nodes.len()) + index)
        });
        longest.map(|id| self.graph.lineage(id as Id)).collect()
    }

    pub fn way_to_goal(&self) -> Option<Vec<Deed>> {
        self.graph.way_to_goal()
    }

    pub fn ways_to_dead_ends(&self) -> impl Iterator<Item = Vec<Deed>> + use<> {
        self.graph.ways_to_dead_ends()
    }

    /// Goes on from some of the most urgent states, keeping to some bytes.
    pub fn round(&mut self, watch: &Watch, study: &Study, bytes: usize) -> Log {
        let mut log = Log::default();
        let Some(queue) = self.agenda.due() else { return log };
        let (pass, mut jobs) = (queue.pass(), self.jobs(queue, bytes));
        let (graph, checkpoints, count) = (&self.graph, &self.checkpoints, jobs.len());
        let round = Round { pass, graph, lore: &self.lore, study, given: &self.given };
        let done = parallel::map(jobs.chunks_mut(count.div_ceil(JOBS_A_ROUND).max(1)), |jobs| {
            let (mut log, mut scratch) = (Log::default(), Vec::new());
            let expansions = Vec::from_iter(jobs.iter_mut().filter_map(|(node, ready)| {
                let walk = match ready.take() {
                    Some(ready) => Walk::new(ready.engine, ready.play, watch, &mut log),
                    None => checkpoints.resume(&graph.node(*node).play, watch, &mut log).ok()?,
                };
                Some(round.expand(*node, walk, &mut scratch))
            }));
            (log, expansions)
        });

        let mut deeds = 0;
        for (own, expansions) in done {
            log.absorb(own);
            for expansion in expansions {
                deeds += expansion.tries.len();
                self.absorb(expansion, pass, self.graph.bytes() < bytes / 3 * 2);
            }
        }
        self.breadths[pass as usize] = deeds / count.max(1);
        self.lore.review();
        self.agenda.charge(queue, log.steps);
        self.checkpoints.trim(bytes.saturating_sub(self.graph.bytes()));
        log
    }

    /// The nodes of a round, each with its game if no later pass is to have that.
    fn jobs(&mut self, queue: Queue, bytes: usize) -> Vec<(Id, Option<Box<Checkpoint>>)> {
        let (pass, fit, mut jobs) = (queue.pass(), self.checkpoints.fit(bytes), Vec::new());
        let deeds = DEEDS_A_ROUND.min(fit / 8).min(64 + self.len() / 2)
            / if pass == Pass::Quick { 1 } else { 4 };
        let count = (deeds / self.breadths[pass as usize].max(2)).max(2);
        while let Some(id) = (jobs.len() < count).then(|| self.agenda.pop(queue)).flatten() {
            let is_large = self.len() > ALL_READY.min(fit / 2);
            let node = self.graph.node_mut(id);
            // A full pass leaves nothing for a quick one.
            if node.passes & (pass.bit() | if pass == Pass::Quick { Pass::Full.bit() } else { 0 })
                == 0
            {
                node.passes |= pass.bit();
                let is_last = is_large && pass != Pass::Doubtful;
                jobs.push((id, is_last.then(|| self.checkpoints.take(&node.play)).flatten()));
            }
        }
        jobs
    }

    fn absorb(&mut self, Expansion { node, facts, tries }: Expansion, pass: Pass, has_room: bool) {
        let Node { key: own, origin: (parent, _), arrival, passes, .. } = *self.graph.node(node);
        let (behind, mut unmoved) = (self.graph.node(parent).key, own);
        let (mut is_complete, mut is_surprised) =
            (pass == Pass::Full && passes & pass.bit() != 0, false);
        self.lore.held(&facts);
        for (deed, outcome) in tries {
            let (key, child) = match outcome {
                Outcome::Known(key) => (key, None),
                Outcome::Fresh(key, child) => (key, Some(child)),
                Outcome::Halted(halt) => {
                    let edge = Edge { from: node, to: GOAL, deed, is_exact: true };
                    self.graph.edges.extend((halt == Halt::Won).then_some(edge));
                    is_complete &= halt != Halt::Late;
                    is_surprised |= self.lore.tried(deed.kind(), pass, halt == Halt::Won, false);
                    self.lore.judge(deed, facts.iter().copied().take(MOST_FACTS), false);
                    continue;
                }
            };
            let (class, classes) = (self.graph.class_of(key), self.classes());
            let is_better =
                |child: &Child| class.is_none_or(|it| self.graph.node(it).worth < child.worth);
            let child = child.map(|child| (is_better(&child), child));
            match child.filter(|(is_better, _)| has_room && (*is_better || pass != Pass::Quick)) {
                Some((is_better, child)) if is_better || self.graph.exactly(key).is_none() => {
                    let own = &child.facts[..child.major];
                    let ended = facts.iter().filter(|fact| !own.contains(fact));
                    let ended = ended.inspect(|fact| self.lore.ended(**fact)).count();
                    let arrival =
                        hash((deed, ended, own.len() + ended - facts.len().min(own.len() + ended)));
                    self.admit((node, deed), arrival as u32, key, child, is_better);
                }
                _ => {}
            }
            unmoved = if deed == Deed::Wait { key } else { unmoved };
            is_surprised |= self.lore.tried(
                deed.kind(),
                pass,
                key.loose != unmoved.loose,
                self.classes() > classes,
            );
            if matches!(deed, Deed::Press { .. }) {
                self.lore.judge(
                    deed,
                    facts.iter().copied().take(MOST_FACTS),
                    key.loose == own.loose,
                );
                self.lore.judge(deed, [arrival.into()], key.loose == behind.loose);
            }
            let to = if pass == Pass::Quick {
                self.graph.class_of(key)
            } else {
                self.graph.exactly(key)
            };
            let edge = to.filter(|to| *to != node).map(|to| Edge {
                from: node,
                to,
                deed,
                is_exact: pass != Pass::Quick,
            });
            self.model.take_if(|model| edge.is_some_and(|edge| !model.allows(&self.graph, edge)));
            self.graph.edges.extend(edge.filter(|_| has_room));
            is_complete &= to.is_some() && has_room;
        }
        self.graph.node_mut(node).is_complete |= is_complete;
        self.open -= usize::from(is_complete);
        if is_surprised {
            self.reopen();
        }
    }

    /// Adds a state. One that `leads` its class is gone on from soon.
    fn admit(&mut self, origin: (Id, Deed), arrival: u32, key: Key, child: Child, leads: bool) {
        let Child { play, ready, facts, major, merit, worth, takes_turns } = child;
        let length = play.ticks() as f32 / TICKS_A_RANK;
        let id = self.graph.add(Node {
            play,
            key,
            origin,
            arrival,
            class: ROOT,
            worth,
            passes: 0,
            is_complete: false,
        });
        self.open += 1;
        if !takes_turns {
            return;
        }
        ready.into_iter().for_each(|ready| self.checkpoints.keep(ready));
        let facts = if leads { &facts[..major] } else { &facts };
        let familiarity = self.familiarity[usize::from(!leads)].meet(facts);
        let urgency = |rank: f32| Urgency {
            merit: (merit * 16.0) as i32,
            rank: Reverse(rank as i16),
            node: Reverse(id),
        };
        let novel = urgency(2.0 * (familiarity + length));
        self.agenda.push(Queue::Backlog, novel);
        if leads {
            let class = self.graph.node(id).class;
            self.graph.node_mut(class).worth = worth;
            self.agenda.push(Queue::Novel, novel);
            self.agenda.push(Queue::Chores, novel);
            self.agenda.push(Queue::Supple, urgency(self.lore.stiffness(facts)));
        }
    }
}
