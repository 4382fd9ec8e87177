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
    /// Whether the player is in mid-air, where little can be done.
    pub is_aloft: bool,
    pub facts: Arc<Facts>,
    pub ticks: u32,
}

struct Entry {
    spot: Spot,
    facts: Arc<Facts>,
}

/// How often something was passed through or set out from. The least worn are the frontier.
type Wear = u32;
const WEAR_OF_SETTING_OUT: Wear = 2;
const WEAR_OF_MID_AIR: Wear = 6;

/// Entries or places that share something, the least worn on top.
#[derive(Default)]
struct Pool {
    heap: BinaryHeap<(Reverse<Wear>, usize)>,
    score: usize,
    /// How often it was drawn from since it last grew.
    barren: usize,
}

type Pools<K> = IndexMap<K, Pool, FxBuildHasher>;

pub(super) struct Archive {
    trails: Vec<Trail>,
    /// By place and the key of their facts.
    entries: IndexMap<(u64, u64), Entry, FxBuildHasher>,
    wear: Vec<Wear>,
    /// Each place, whatever the facts, with its entry that has achieved most.
    places: IndexMap<u64, usize, FxBuildHasher>,
    place_wear: Vec<Wear>,
    frontier: Pool,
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
        let (entries, wear, places, place_wear, frontier, groups) = Default::default();
        let (witnesses, witnessed, values, ready, ready_order) = Default::default();
        let mut archive = Self {
            trails,
            entries,
            wear,
            places,
            place_wear,
            frontier,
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

    /// How many places, and facts at places, have been seen. When it stops growing, the search has stalled.
    pub fn breadth(&self) -> usize {
        self.places.len() + self.witnessed.len()
    }

    /// The names of the facts that turned out to be counters.
    pub fn noisy(&self) -> impl Iterator<Item = u64> {
        self.values.iter().filter(|(_, count)| **count > MOST_VALUES).map(|(name, _)| *name)
    }

    /// States to set out from. While new places turn up, most are at the edge of the known; then
    /// most are from the groups that have achieved most, such as by finding a key.
    pub fn choose(&mut self, count: usize) -> Vec<(Spot, Arc<Facts>)> {
        let at_edge = if self.frontier.barren < 2 * count { count * 5 / 8 } else { count / 4 };
        let edge = (0..at_edge).filter_map(|_| self.frontier.take(&mut self.place_wear));
        let mut chosen: Vec<_> = edge.map(|place| self.places[place]).collect();
        let lead = |pool: &Pool| (pool.barren / 48) as isize - pool.score as isize;
        let fair = |pool: &Pool| pool.barren as isize;
        let rest = count - at_edge;
        draw(&mut self.groups, &mut self.wear, lead, [2, rest * 5 / 8], &mut chosen);
        draw(&mut self.witnesses, &mut self.wear, fair, [4, rest / 4], &mut chosen);
        draw(&mut self.groups, &mut self.wear, fair, [6, count - chosen.len()], &mut chosen);
        chosen
            .into_iter()
            .map(|index| (self.entries[index].spot, self.entries[index].facts.clone()))
            .collect()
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
            self.places.get_index_of(&sighting.place).inspect(|place| self.place_wear[*place] += 1);
            match self.entries.get_full_mut(&(sighting.place, sighting.facts.key)) {
                Some((index, _, entry)) => {
                    self.wear[index] += 1;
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

    /// Adds an entry, unless the archive is full. Half of the room is kept for new places.
    fn enter(&mut self, Sighting { place, is_aloft, facts, .. }: &Sighting, spot: Spot) -> bool {
        let (index, wear) = (self.entries.len(), Wear::from(*is_aloft) * WEAR_OF_MID_AIR);
        if index >= MOST_ENTRIES * if self.places.contains_key(place) { 1 } else { 2 } {
            return false;
        }
        for fact in &facts.changed {
            if self.witnessed.len() < 8 * MOST_ENTRIES && self.witnessed.insert((*place, *fact)) {
                let pool = self.witnesses.entry(*fact).or_insert_with(|| {
                    *self.values.entry(fact.0).or_default() += 1;
                    Pool::default()
                });
                pool.add(index);
            }
        }
        self.groups
            .entry(facts.key)
            .or_insert_with(|| Pool { score: facts.score, ..Pool::default() })
            .add(index);
        self.entries.insert((*place, facts.key), Entry { spot, facts: facts.clone() });
        self.wear.push(wear);
        let best = self.places.entry(*place).or_insert_with(|| {
            self.frontier.add(self.place_wear.len());
            self.place_wear.push(wear);
            index
        });
        if self.entries[*best].facts.score < facts.score {
            *best = index;
        }
        true
    }
}

impl Pool {
    fn add(&mut self, index: usize) {
        self.heap.push((Reverse(0), index));
        self.barren = 0;
    }

    /// The least worn, and of those the newest. Wear in the heap is brought up to date lazily.
    fn take(&mut self, wear: &mut [Wear]) -> Option<usize> {
        self.barren += 1;
        loop {
            let mut top = self.heap.peek_mut()?;
            let (Reverse(known), index) = *top;
            if wear[index] == known {
                wear[index] += WEAR_OF_SETTING_OUT;
                return Some(index);
            }
            top.0 = Reverse(wear[index]);
        }
    }
}

/// Takes `count` entries, in turn from the `few` pools that rank lowest, and of those the newest.
fn draw<K>(
    pools: &mut Pools<K>,
    wear: &mut [Wear],
    rank: impl Fn(&Pool) -> isize,
    [few, count]: [usize; 2],
    chosen: &mut Vec<usize>,
) {
    let mut ranked: Vec<_> =
        pools.values().enumerate().map(|(index, pool)| (rank(pool), Reverse(index))).collect();
    if ranked.len() > few {
        ranked.select_nth_unstable(few);
        ranked.truncate(few);
    }
    ranked.sort_unstable();
    chosen.extend(
        ranked
            .into_iter()
            .cycle()
            .take(count)
            .filter_map(|(_, Reverse(pool))| pools[pool].take(wear)),
    );
}
