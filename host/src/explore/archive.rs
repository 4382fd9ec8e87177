//! The novel states found so far, how to get back to each, and which to try next.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    sync::Arc,
};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    moves::{Move, append, first_ticks},
    novelty::{Fact, Facts},
};
use crate::engine::Engine;

/// A fact with more values than this is a counter, such as a timer or a score.
const MOST_VALUES: usize = 64;
/// Bounds on memory: for the entries, and roughly for the games that are kept ready.
const MOST_ENTRIES: usize = 1_000_000;
const READY_BYTES: usize = 256 << 20;

/// A point of a play: so many ticks along a trail. Trail 0 is the start, and has no moves.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub trail: usize,
    pub ticks: u32,
}

struct Trail {
    from: Spot,
    /// The ticks from the start to `from`.
    depth: u32,
    moves: Vec<Move>,
}

/// A state that a rollout passed through.
pub(super) struct Sighting {
    pub place: u64,
    pub facts: Arc<Facts>,
    pub ticks: u32,
}

struct Entry {
    spot: Spot,
    facts: Arc<Facts>,
    /// How often it was passed through or set out from. The least worn are the frontier.
    wear: u32,
}

/// Entries that share something, the least worn on top.
#[derive(Default)]
struct Pool {
    heap: BinaryHeap<(Reverse<u32>, usize)>,
    score: usize,
    /// How often it was drawn from since it last grew.
    barren: usize,
}

type Pools<K> = IndexMap<K, Pool, FxBuildHasher>;

pub(super) struct Archive {
    trails: Vec<Trail>,
    /// By place and the key of their facts.
    entries: IndexMap<(u64, u64), Entry, FxBuildHasher>,
    /// The entries with the very same facts.
    groups: Pools<u64>,
    /// For each fact, the first entry at each place in which it held. These keep the search wide
    /// when coins and the like make the groups too many to visit.
    witnesses: Pools<Fact>,
    witnessed: FxHashSet<(u64, Fact)>,
    values: FxHashMap<u64, usize>,
    ready: FxHashMap<Spot, Engine>,
    ready_order: VecDeque<Spot>,
    most_ready: usize,
    start: Engine,
}

impl Archive {
    pub fn new(start: Engine, first: Sighting) -> Self {
        let most_ready = (READY_BYTES / (4096 + 128 * start.world().actor_count())).max(2);
        let trails = vec![Trail { from: Spot::default(), depth: 0, moves: Vec::new() }];
        let (entries, groups, witnesses, witnessed, values, ready, ready_order) =
            Default::default();
        let mut archive = Self {
            trails,
            entries,
            groups,
            witnesses,
            witnessed,
            values,
            ready,
            ready_order,
            most_ready,
            start,
        };
        archive.enter(&first, Spot::default());
        archive
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// How many pairs of a place and a fact have been seen. When it stops growing, the search has stalled.
    pub fn breadth(&self) -> usize {
        self.witnessed.len()
    }

    /// The names of the facts that turned out to be counters.
    pub fn noisy(&self) -> impl Iterator<Item = u64> {
        self.values.iter().filter(|(_, count)| **count > MOST_VALUES).map(|(name, _)| *name)
    }

    /// States to set out from: half from the groups that have achieved most, the rest for breadth.
    pub fn choose(&mut self, count: usize) -> Vec<(Spot, Arc<Facts>)> {
        let mut chosen = Vec::with_capacity(count);
        let lead = |pool: &Pool| (pool.barren / 48) as isize - pool.score as isize;
        let fair = |pool: &Pool| pool.barren as isize;
        draw(&mut self.groups, &mut self.entries, lead, [2, count / 2], &mut chosen);
        draw(&mut self.witnesses, &mut self.entries, fair, [6, count * 3 / 8], &mut chosen);
        draw(&mut self.groups, &mut self.entries, fair, [8, count - chosen.len()], &mut chosen);
        chosen
    }

    /// Takes in a rollout: the game that it set out from, its moves, and what it saw.
    pub fn absorb(
        &mut self,
        (from, engine): (Spot, Engine),
        moves: Vec<Move>,
        sightings: &[Sighting],
    ) {
        let (trail, depth) = (self.trails.len(), self.depth(from));
        let mut is_used = false;
        for sighting in sightings {
            let spot = Spot { trail, ticks: sighting.ticks };
            match self.entries.get_mut(&(sighting.place, sighting.facts.key)) {
                Some(entry) => {
                    entry.wear += 1;
                    let known =
                        self.trails.get(entry.spot.trail).map_or(depth, |trail| trail.depth)
                            + entry.spot.ticks;
                    if depth + spot.ticks + 8 < known {
                        (entry.spot, entry.facts, is_used) = (spot, sighting.facts.clone(), true);
                    }
                }
                None => is_used |= self.enter(sighting, spot),
            }
        }
        if is_used {
            self.trails.push(Trail { from, depth, moves });
        }
        if self.ready.insert(from, engine).is_none() {
            self.ready_order.push_back(from);
        }
        if self.ready_order.len() > self.most_ready {
            self.ready_order.pop_front().map(|oldest| self.ready.remove(&oldest));
        }
    }

    /// The nearest game that is kept ready on the way to a spot, and the moves from there.
    pub fn way_to(&self, spot: Spot) -> (&Engine, Vec<Move>) {
        let (base, moves) = self.walk_back(spot, |spot| self.ready.contains_key(spot));
        (self.ready.get(&base).unwrap_or(&self.start), moves)
    }

    /// All the moves from the start to a spot.
    pub fn moves_to(&self, spot: Spot) -> Vec<Move> {
        self.walk_back(spot, |_| false).1
    }

    fn walk_back(&self, mut spot: Spot, stops: impl Fn(&Spot) -> bool) -> (Spot, Vec<Move>) {
        let mut legs = Vec::new();
        while spot.trail != 0 && !stops(&spot) {
            legs.push(spot);
            spot = self.trails[spot.trail].from;
        }
        let mut moves = Vec::new();
        for leg in legs.into_iter().rev() {
            first_ticks(&self.trails[leg.trail].moves, leg.ticks)
                .for_each(|next| append(&mut moves, next));
        }
        (spot, moves)
    }

    fn depth(&self, spot: Spot) -> u32 {
        self.trails[spot.trail].depth + spot.ticks
    }

    /// Adds an entry, unless the archive is full and the sighting shows nothing new.
    fn enter(&mut self, Sighting { place, facts, .. }: &Sighting, spot: Spot) -> bool {
        const ANYWHERE: Fact = (0, 0);
        let (index, mut is_witness) = (self.entries.len(), false);
        let is_full = self.witnessed.len() >= 8 * MOST_ENTRIES;
        for fact in facts.changed.iter().chain([&ANYWHERE]).filter(|_| !is_full) {
            if self.witnessed.insert((*place, *fact)) {
                let pool = self.witnesses.entry(*fact).or_insert_with(|| {
                    *self.values.entry(fact.0).or_default() += 1;
                    Pool::default()
                });
                pool.add(index);
                is_witness = true;
            }
        }
        if index >= MOST_ENTRIES && !is_witness {
            return false;
        }
        self.groups
            .entry(facts.key)
            .or_insert_with(|| Pool { score: facts.score, ..Pool::default() })
            .add(index);
        self.entries.insert((*place, facts.key), Entry { spot, facts: facts.clone(), wear: 0 });
        true
    }
}

impl Pool {
    fn add(&mut self, entry: usize) {
        self.heap.push((Reverse(0), entry));
        self.barren = 0;
    }

    /// The least worn entry, and of those the newest. Wear in the heap is brought up to date lazily.
    fn take<'a>(
        &mut self,
        entries: &'a mut IndexMap<(u64, u64), Entry, FxBuildHasher>,
    ) -> Option<&'a Entry> {
        const WEAR_OF_SETTING_OUT: u32 = 2;
        self.barren += 1;
        loop {
            let mut top = self.heap.peek_mut()?;
            let (Reverse(wear), index) = *top;
            if wear == entries[index].wear {
                entries[index].wear += WEAR_OF_SETTING_OUT;
                return Some(&entries[index]);
            }
            top.0 = Reverse(entries[index].wear);
        }
    }
}

/// Takes `count` entries, in turn from the `few` pools that rank lowest, and of those the newest.
fn draw<K>(
    pools: &mut Pools<K>,
    entries: &mut IndexMap<(u64, u64), Entry, FxBuildHasher>,
    rank: impl Fn(&Pool) -> isize,
    [few, count]: [usize; 2],
    chosen: &mut Vec<(Spot, Arc<Facts>)>,
) {
    let mut ranked: Vec<_> =
        pools.values().enumerate().map(|(index, pool)| (rank(pool), Reverse(index))).collect();
    if ranked.len() > few {
        ranked.select_nth_unstable(few);
        ranked.truncate(few);
    }
    ranked.sort_unstable();
    for (_, Reverse(pool)) in ranked.into_iter().cycle().take(count) {
        chosen.extend(pools[pool].take(entries).map(|entry| (entry.spot, entry.facts.clone())));
    }
}
