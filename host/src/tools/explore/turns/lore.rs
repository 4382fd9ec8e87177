//! What a search learns as it goes: which deeds are worth trying, and which states are promising.

use cuelight_sim::internal::inspect::blend;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{agenda::Pass, graph::Id};
use crate::tools::explore::{
    deed::{Deed, Kind},
    hash,
};

/// A kind of deed is given this many tries to show its worth.
const PROBATION: u32 = 200;
/// A deed is futile where it has come to nothing this many times, and never to anything.
const FUTILE: u8 = 24;
/// No more facts of one state than this are paired, or taken for the circumstances of a deed.
pub(super) const MOST_FACTS: usize = 12;
/// Bounds the tables of facts, in a game in which every one is new.
const MOST_KNOWN: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Lore {
    kinds: IndexMap<Kind, Record, FxBuildHasher>,
    /// The best share of tries that found a new state, of any button or click.
    best_yield: f32,
    /// By a deed and one of its circumstances. It stays at the top once that has come to anything.
    futility: FxHashMap<u64, u8>,
    /// For each fact, how often a state that had it was gone on from, and how often that ended it.
    tenures: FxHashMap<u64, [u32; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Record {
    tries: u32,
    finds: u32,
    has_effect: bool,
}

impl Record {
    fn rate(self) -> f32 {
        self.finds as f32 / self.tries.max(PROBATION) as f32
    }
}

impl Lore {
    pub fn belongs_in(&self, pass: Pass, kind: Kind) -> bool {
        let record = self.kinds.get(&kind).copied().unwrap_or_default();
        let is_doubtful = kind.is_doubtful() && !record.has_effect;
        let is_fruitful = record.tries < PROBATION || record.rate() * 30.0 > self.best_yield;
        match pass {
            Pass::Quick => !is_doubtful && (is_fruitful || kind == Kind::Offered),
            Pass::Full => !is_doubtful,
            Pass::Doubtful => is_doubtful,
        }
    }

    /// Takes note of a try. Tells whether it is the first of a doubtful kind that did anything.
    pub fn tried(&mut self, kind: Kind, pass: Pass, has_effect: bool, is_find: bool) -> bool {
        let record = self.kinds.entry(kind).or_default();
        let is_surprise = has_effect && !record.has_effect && kind.is_doubtful();
        if is_surprise
            || (is_find && pass != Pass::Quick && record.rate() * 30.0 <= self.best_yield)
        {
            *record = Record::default();
        }
        if pass == Pass::Quick {
            (record.tries, record.finds) =
                (record.tries.saturating_add(1), record.finds + u32::from(is_find));
        }
        record.has_effect |= has_effect || is_find;
        is_surprise
    }

    pub fn has_doubts(&self) -> bool {
        self.kinds.iter().any(|(kind, record)| kind.is_doubtful() && !record.has_effect)
    }

    pub fn review(&mut self) {
        let own = self.kinds.iter().filter(|(kind, _)| **kind != Kind::Offered);
        self.best_yield = own.map(|(_, record)| record.rate()).fold(0.0, f32::max);
    }

    /// Whether a deed can be left to a later pass, such as a step into a wall. A few are tried even so.
    pub fn is_futile(
        &self,
        deed: Deed,
        circumstances: impl IntoIterator<Item = u64>,
        node: Id,
    ) -> bool {
        let deed = hash(deed);
        let failures = |it| self.futility.get(&blend(it, deed)).copied().filter(|it| *it < u8::MAX);
        let most = circumstances.into_iter().filter_map(failures).max().unwrap_or(0);
        most >= FUTILE && !blend(deed, node.into()).is_multiple_of(u64::from(most / 4))
    }

    pub fn judge(
        &mut self,
        deed: Deed,
        circumstances: impl IntoIterator<Item = u64>,
        is_futile: bool,
    ) {
        let deed = hash(deed);
        for circumstance in circumstances {
            if self.futility.len() < MOST_KNOWN {
                let failures = self.futility.entry(blend(circumstance, deed)).or_default();
                *failures = if is_futile {
                    (*failures).max(failures.saturating_add(1).min(u8::MAX - 1))
                } else {
                    u8::MAX
                };
            }
        }
    }

    pub fn knows(&self, fact: u64) -> bool {
        self.tenures.contains_key(&fact) || self.tenures.len() >= MOST_KNOWN
    }

    pub fn held(&mut self, facts: &[u64]) {
        for fact in facts {
            let has_room = self.tenures.len() < MOST_KNOWN;
            match self.tenures.get_mut(fact) {
                Some([held, _]) => *held = held.saturating_add(1),
                None if has_room => _ = self.tenures.insert(*fact, [1, 0]),
                None => {}
            }
        }
    }

    pub fn ended(&mut self, fact: u64) {
        self.tenures.entry(fact).and_modify(|[_, ended]| *ended = ended.saturating_add(1));
    }

    /// How far some facts rule other things out, in bits. One that seldom ends, once it is so, does.
    /// Most states of a puzzle are lost ones, and those are full of such facts.
    pub fn stiffness(&self, facts: &[u64]) -> f32 {
        let bits = |[held, ended]: [u32; 2]| {
            (log2((held as f32 + 10.0) / (ended as f32 + 1.0) / 20.0)).max(0.0)
        };
        facts.iter().filter_map(|fact| self.tenures.get(fact).copied()).map(bits).sum()
    }
}

/// How often each fact, and each pair of facts, has been seen. Those that share a slot are counted together.
pub(super) struct Familiarity(Box<[u16]>);

impl Default for Familiarity {
    fn default() -> Self {
        Self(vec![0; 1 << 18].into())
    }
}

impl Familiarity {
    /// Counts some facts, and tells how familiar the rarest of them and their pairs were, in bits.
    pub fn meet(&mut self, facts: &[u64]) -> f32 {
        let slots = self.0.len();
        let mut rarest = Vec::from(facts);
        if rarest.len() > MOST_FACTS {
            rarest.sort_by_key(|fact| self.0[*fact as usize % slots]);
        }
        let mut novelty = 0.0;
        let mut count = |fact: u64| {
            let seen = &mut self.0[fact as usize % slots];
            *seen = seen.saturating_add(1);
            novelty += 1.0 / f32::from(*seen);
        };
        for (index, fact) in rarest.iter().enumerate() {
            count(*fact);
            if index < MOST_FACTS {
                rarest[..index].iter().for_each(|other| count((fact ^ other).rotate_right(32)));
            }
        }
        -log2(novelty.max(1e-6))
    }
}

/// Near enough, and the same on every machine, as the system's own is not.
fn log2(number: f32) -> f32 {
    number.to_bits() as f32 / (1 << 23) as f32 - 127.0
}
