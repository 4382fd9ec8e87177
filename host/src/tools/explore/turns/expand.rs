//! Trying the deeds of one state.

use cuelight_sim::internal::inspect::{Fact, Key, Role, blend};
use rustc_hash::FxHashSet;

use super::{
    agenda::Pass,
    graph::{Graph, Id},
    lore::{Lore, MOST_FACTS},
};
use crate::tools::explore::{
    checkpoints::Checkpoint,
    deed::{Deed, Kind},
    play::Play,
    study::Study,
    walk::{Halt, Walk},
};

/// Every state is drawn and audited while there are fewer than this. Then those are that have a new
/// fact, and one in so many of the rest.
const ALL_CHECKED: usize = 4096;
const CHECKED_ONE_IN: u64 = 64;
/// The games of no more of one state's children than this are kept ready.
const MOST_READY: usize = 8;

/// What the expansions of one round share.
pub(super) struct Round<'a> {
    pub pass: Pass,
    pub graph: &'a Graph,
    pub lore: &'a Lore,
    pub study: &'a Study,
    /// The facts of the first state, which tell nothing.
    pub given: &'a FxHashSet<u64>,
}

pub(super) struct Expansion {
    pub node: Id,
    pub facts: Vec<u64>,
    pub tries: Vec<(Deed, Outcome)>,
}

pub(super) enum Outcome {
    Halted(Halt),
    Known(Key),
    /// Another expansion of the round may have found it too.
    Fresh(Key, Child),
}

pub(super) struct Child {
    pub play: Play,
    pub ready: Option<Box<Checkpoint>>,
    /// The major ones, then the others.
    pub facts: Vec<u64>,
    pub major: usize,
    pub merit: f64,
    pub worth: f32,
    pub takes_turns: bool,
}

pub(super) fn fact_id(fact: &Fact) -> u64 {
    blend(fact.name, fact.value)
}

impl Round<'_> {
    pub fn expand(&self, node: Id, mut walk: Walk, scratch: &mut Vec<Fact>) -> Expansion {
        let (mut facts, major) = self.facts(&walk, scratch);
        facts.truncate(major);
        let mut deeds = Vec::new();
        // Where time alone changes things, a deed has an effect only if it leads elsewhere than this.
        deeds.extend((self.pass == Pass::Doubtful).then_some(Deed::Wait));
        for kind in
            Kind::all_in(&walk.engine).into_iter().filter(|it| self.lore.belongs_in(self.pass, *it))
        {
            kind.add_deeds(&walk.engine, walk.watch.quest, &mut deeds);
        }
        if self.pass == Pass::Quick {
            let circumstances = facts.iter().copied().take(MOST_FACTS).chain([self
                .graph
                .node(node)
                .arrival
                .into()]);
            deeds.retain(|deed| {
                !matches!(deed, Deed::Press { .. })
                    || !self.lore.is_futile(*deed, circumstances.clone(), node)
            });
        }
        let (mut tries, mut room, last) =
            (Vec::with_capacity(deeds.len()), MOST_READY, deeds.pop());
        let mut attempt = |deed, walk: Walk| {
            tries.push((
                deed,
                self.attempt(deed, walk, &mut room, scratch).unwrap_or_else(Outcome::Halted),
            ));
        };
        deeds.into_iter().for_each(|deed| attempt(deed, walk.branch()));
        if let Some(deed) = last {
            attempt(deed, walk);
        }
        Expansion { node, facts, tries }
    }

    fn attempt(
        &self,
        deed: Deed,
        mut walk: Walk,
        room: &mut usize,
        scratch: &mut Vec<Fact>,
    ) -> Result<Outcome, Halt> {
        let (study, quest) = (self.study, walk.watch.quest);
        study.tempo.perform(deed, &mut walk, &study.roles)?;
        let key = study.key(walk.engine.sim(), None);
        let class = self.graph.class_of(key).filter(|_| self.pass == Pass::Quick);
        let is_known = class.is_some() || self.graph.exactly(key).is_some();
        let may_be_better =
            class.is_some() && (study.has_stocks() || quest.has_merit(walk.engine.sim()));
        if is_known && !may_be_better {
            return Ok(Outcome::Known(key));
        }
        let ((facts, major), merit) = (self.facts(&walk, scratch), quest.merit(walk.engine.sim()));
        let worth = (merit + study.wealth(scratch)) as f32;
        if class.is_some_and(|class| self.graph.node(class).worth >= worth) {
            return Ok(Outcome::Known(key));
        }
        let is_sampled =
            self.graph.nodes.len() < ALL_CHECKED || key.exact.is_multiple_of(CHECKED_ONE_IN);
        if is_sampled || facts[..major].iter().any(|fact| !self.lore.knows(*fact)) {
            walk.log.visits.tread(walk.room(), walk.engine.world());
            walk.audit();
            walk.draw()?;
        }
        let (play, takes_turns) = (walk.play(), study.takes_turns(walk.world()));
        let ready = (*room > 0 && takes_turns)
            .then(|| Box::new(Checkpoint { engine: walk.engine, play: play.clone() }));
        *room = room.saturating_sub(1);
        Ok(Outcome::Fresh(key, Child { play, ready, facts, major, merit, worth, takes_turns }))
    }

    /// The facts that were not so at first, and how many of them, at the front, are major.
    fn facts(&self, walk: &Walk, scratch: &mut Vec<Fact>) -> (Vec<u64>, usize) {
        scratch.clear();
        self.study.key(walk.engine.sim(), Some(scratch));
        let those = |is_of: fn(Role) -> bool| {
            let all = scratch.iter().filter(move |fact| is_of(fact.role)).map(fact_id);
            all.filter(|fact| !self.given.contains(fact))
        };
        let mut facts = Vec::from_iter(those(|role| role == Role::Major));
        let major = facts.len();
        facts.extend(those(|role| role == Role::Minor));
        (facts, major)
    }
}
