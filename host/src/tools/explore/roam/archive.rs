//! The novel states found so far, and which to set out from next.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use cuelight_sim::internal::base::Random;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::lens::{Fact, Facts};
use crate::tools::explore::play::Play;

/// A fact with more values than this is a counter, such as a timer or a score.
const MOST_VALUES: usize = 64;
/// About what an entry takes with its part of the plays, and what a witness does.
const ENTRY_BYTES: usize = 400;
const WITNESS_BYTES: usize = 80;
/// No play is drawn out beyond this many ticks just to see a counter rise.
const LONGEST_RECORD: u32 = 40_000;
const KEPT_BEST: usize = 32;

/// A state that an outing passed through.
#[derive(Clone)]
pub(in super::super) struct Sighting {
    pub place: u64,
    /// Whether the player is in mid-air, where little can be done.
    pub is_aloft: bool,
    /// Whether a level has just been entered, something has changed, or there is a choice to make.
    pub(super) is_junction: bool,
    pub facts: Arc<Facts>,
    pub play: Play,
    pub(super) merit: f64,
    /// The seat that moved last.
    pub(super) seat: usize,
    /// How many ticks of the guide it has followed.
    pub(super) cue: u32,
}

/// How often something was passed through or set out from. The least worn are the frontier.
type Wear = u32;
const WEAR_OF_SETTING_OUT: Wear = 2;
const WEAR_OF_MID_AIR: Wear = 6;
/// So a junction is set out from several times before any state on the way from it is.
const WEAR_OF_PASSAGE: Wear = 16;

/// Entries or places that share something, the least worn on top.
#[derive(Default)]
struct Pool {
    heap: BinaryHeap<(Reverse<Wear>, usize)>,
    standing: Standing,
    /// How often it was drawn from since it last grew.
    barren: usize,
}

/// How much has been achieved, then how little has been lost.
type Standing = (usize, i32);

type Pools<K> = IndexMap<K, Pool, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Archive {
    /// By place and the key of their facts.
    entries: IndexMap<(u64, u64), Sighting, FxBuildHasher>,
    wear: Vec<Wear>,
    /// Each place, whatever the facts, with its entry that stands highest.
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
    /// The names of the numbers that have been seen to fall, and so are good to have.
    stocks: FxHashSet<u64>,
    /// The state in which each number has gone furthest, and under 0 the longest play. Counters
    /// tell no states apart, but something may wait for one.
    records: IndexMap<u64, Sighting, FxBuildHasher>,
    /// Each state that had more merit than any before.
    best: Vec<Sighting>,
    bytes: usize,
}

impl Sighting {
    fn standing(&self) -> Standing {
        (
            self.facts.score,
            self.facts.amounts.iter().map(|(_, amount)| amount.min(0.0)).sum::<f32>() as i32,
        )
    }
}

impl Archive {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many places, and facts at places, have been seen. When it stops growing, the search has stalled.
    pub fn breadth(&self) -> usize {
        self.places.len() + self.witnessed.len()
    }

    pub fn knows(&self, place: u64, facts: &Facts) -> bool {
        self.places.contains_key(&place) && self.groups.contains_key(&facts.key)
    }

    /// The names of the facts that turned out to be counters.
    pub fn noisy(&self) -> impl Iterator<Item = u64> {
        self.values.iter().filter(|(_, count)| **count > MOST_VALUES).map(|(name, _)| *name)
    }

    pub fn any(&self, random: &mut Random) -> Option<&Sighting> {
        self.entries.get_index(random.range(0..self.len().max(1))).map(|(_, entry)| entry)
    }

    /// States to set out from. While new places turn up, many are at the edge of the known. Most
    /// others are from the groups that have achieved most, such as by finding a key.
    pub fn choose(&mut self, count: usize, random: &mut Random) -> Vec<Sighting> {
        let mut special = Vec::new();
        for _ in 0..if self.best.len() > 1 { count / 4 } else { 0 } {
            let back = random.range(1..=self.best.len()).min(random.range(1..=self.best.len()));
            special.push(
                self.best[self.best.len() - if random.chance(0.5) { 1 } else { back }].clone(),
            );
        }
        let records =
            Vec::from_iter(self.records.values().filter(|it| it.play.ticks() < LONGEST_RECORD));
        special.extend(
            (0..count.div_ceil(32)).filter_map(|_| random.pick(&records).copied().cloned()),
        );

        let count = count - special.len();
        let at_edge = if self.frontier.barren < 2 * count { count * 3 / 8 } else { count / 8 };
        let edge = (0..at_edge).filter_map(|_| self.frontier.take(&mut self.place_wear));
        let mut chosen: Vec<_> = edge.map(|place| self.places[place]).collect();
        let lead = |pool: &Pool| {
            ((pool.barren / 48) as isize - pool.standing.0 as isize, -pool.standing.1)
        };
        let fair = |pool: &Pool| (pool.barren as isize, 0);
        let rest = count - at_edge;
        draw(&mut self.groups, &mut self.wear, lead, [2, rest * 3 / 4], &mut chosen);
        draw(&mut self.witnesses, &mut self.wear, fair, [4, rest / 8], &mut chosen);
        draw(&mut self.groups, &mut self.wear, fair, [6, count - chosen.len()], &mut chosen);
        chosen.into_iter().map(|index| self.entries[index].clone()).chain(special).collect()
    }

    /// Takes in what an outing saw. No entry is added past some bytes, and half of those are kept
    /// for new places.
    pub fn absorb(&mut self, sightings: Vec<Sighting>, bytes: usize) {
        sightings.last().inspect(|last| self.set_records(last));
        let mut known_facts = None;
        for sighting in sightings {
            let place = self.places.get_index_of(&sighting.place);
            place.inspect(|place| self.place_wear[*place] += 1);
            if self.best.last().is_none_or(|best| best.merit < sighting.merit) {
                self.best.drain(..self.best.len().saturating_sub(KEPT_BEST));
                self.best.push(sighting.clone());
            }
            let is_other = known_facts.replace(Arc::as_ptr(&sighting.facts)) != known_facts;
            if is_other {
                self.stocks.extend(&sighting.facts.fallen);
            }
            let has_room = self.bytes < if place.is_some() { bytes / 2 } else { bytes };
            match self.entries.get_index_of(&(sighting.place, sighting.facts.key)) {
                Some(index) => self.meet(index, sighting, has_room),
                None if has_room => {
                    self.bytes += ENTRY_BYTES + if is_other { sighting.facts.bytes() } else { 0 };
                    self.enter(sighting);
                }
                None => {}
            }
        }
    }

    fn set_records(&mut self, sighting: &Sighting) {
        let reach = |it: &Sighting, name| {
            if name == 0 { it.play.ticks() as f32 } else { it.facts.amount(name).abs() }
        };
        for name in sighting.facts.amounts.iter().map(|(name, _)| *name).chain([0]) {
            let is_counted =
                name == 0 || self.values.get(&name).is_none_or(|count| *count > MOST_VALUES);
            if is_counted
                && self
                    .records
                    .get(&name)
                    .is_none_or(|known| reach(known, name) < reach(sighting, name))
            {
                self.records.insert(name, sighting.clone());
            }
        }
    }

    /// Of two states in one entry, keeps the one that has more, or else the one reached sooner.
    fn meet(&mut self, index: usize, new: Sighting, has_room: bool) {
        let worth = |it: &Sighting| {
            let stocks = it.facts.amounts.iter().filter(|(name, _)| self.stocks.contains(name));
            (it.merit, stocks.map(|(_, amount)| amount).sum::<f32>())
        };
        let old = &self.entries[index];
        let (worths, is_sooner) =
            ([worth(old), worth(&new)], new.play.ticks() + 8 < old.play.ticks());
        self.wear[index] += 1;
        if worths[1] > worths[0] && has_room {
            // All that lies beyond is to be reached again, with more.
            self.wear[index] = WEAR_OF_PASSAGE;
            self.groups[&new.facts.key].add(index);
            self.bytes += WITNESS_BYTES;
            self.entries[index] = new;
        } else if worths[1] == worths[0] && is_sooner {
            self.entries[index] = new;
        }
    }

    fn enter(&mut self, sighting: Sighting) {
        let (index, wear) = (self.entries.len(), Wear::from(sighting.is_aloft) * WEAR_OF_MID_AIR);
        let (place, standing) = (sighting.place, sighting.standing());
        for fact in
            sighting.facts.changed.iter().filter(|fact| self.witnessed.insert((place, **fact)))
        {
            let pool = self.witnesses.entry(*fact).or_insert_with(|| {
                *self.values.entry(fact.0).or_default() += 1;
                Pool::default()
            });
            pool.add(index);
            self.bytes += WITNESS_BYTES;
        }
        let group = self
            .groups
            .entry(sighting.facts.key)
            .or_insert_with(|| Pool { standing, ..Pool::default() });
        group.standing = group.standing.max(standing);
        group.add(index);
        self.wear.push(wear + if sighting.is_junction { 0 } else { WEAR_OF_PASSAGE });
        self.entries.insert((place, sighting.facts.key), sighting);
        let best = self.places.entry(place).or_insert_with(|| {
            self.frontier.add(self.place_wear.len());
            self.place_wear.push(wear);
            index
        });
        if self.entries[*best].standing() < standing {
            *best = index;
        }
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
    rank: impl Fn(&Pool) -> (isize, i32),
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
