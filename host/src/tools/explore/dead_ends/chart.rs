//! Where play may have gone past return: just after something changed, or in a place with no known
//! way back.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::tools::explore::{hash, play::Play, roam::Sighting};

/// Bounds each of its tables.
const MOST_KEPT: usize = 1 << 16;
/// A place that has been left so seldom may well have a way back.
const LEAST_VISITS: u32 = 8;

#[derive(Default)]
pub(in super::super) struct Chart {
    /// By the change, and by what had been lost before it.
    changes: IndexMap<(u64, u64), Suspect, FxBuildHasher>,
    places: IndexMap<u64, Place, FxBuildHasher>,
    routes: IndexSet<[u32; 2], FxBuildHasher>,
    picks: usize,
}

struct Suspect {
    /// The lower, the sooner it is tried.
    rank: usize,
    /// The shortest known, until it has been tried.
    play: Option<Play>,
}

struct Place {
    /// The shortest known, which has gathered least.
    play: Play,
    visits: u32,
    /// Whether play goes to and fro between it and one that was tried.
    is_cleared: bool,
}

impl Chart {
    pub fn absorb(&mut self, from: &Sighting, sightings: &[Sighting]) {
        let (mut key, mut place) =
            ((from.facts.key, from.facts.change), self.places.get_index_of(&from.place));
        for sighting @ Sighting { facts, play, .. } in sightings {
            if std::mem::replace(&mut key, (facts.key, facts.change)) != key {
                let ((change, is_loss), losses) = (facts.change, facts.losses.len());
                // Losses add up, as when two things are bought and then a third is out of reach.
                self.suspect(
                    (change, hash(&facts.losses)),
                    if is_loss { losses } else { 6 + losses },
                    play,
                );
                self.suspect((change, 0), if is_loss { 0 } else { 2 }, play);
            }
            let next = self.visit(sighting);
            if let Some((from, to)) = place.zip(next).filter(|_| self.routes.len() < 8 * MOST_KEPT)
            {
                self.routes.insert([from as u32, to as u32]);
            }
            place = next;
        }
    }

    /// The play to the next state that is worth trying.
    pub fn next_suspect(&mut self) -> Option<Play> {
        self.picks += 1;
        match self.picks % 4 {
            0 => self.next_place().or_else(|| self.next_change()),
            _ => self.next_change().or_else(|| self.next_place()),
        }
    }

    fn suspect(&mut self, key: (u64, u64), rank: usize, play: &Play) {
        if self.changes.len() < MOST_KEPT {
            let known = self
                .changes
                .entry(key)
                .or_insert_with(|| Suspect { rank, play: Some(play.clone()) });
            known
                .play
                .iter_mut()
                .filter(|it| it.ticks() > play.ticks())
                .for_each(|it| it.clone_from(play));
        }
    }

    fn visit(&mut self, Sighting { place, play, is_aloft, .. }: &Sighting) -> Option<usize> {
        if self.places.len() < MOST_KEPT && !self.places.contains_key(place) {
            self.places.insert(*place, Place { play: play.clone(), visits: 0, is_cleared: false });
        }
        let (index, _, known) = self.places.get_full_mut(place)?;
        known.visits += u32::from(!is_aloft);
        if play.ticks() < known.play.ticks() {
            known.play = play.clone();
        }
        Some(index)
    }

    fn next_change(&mut self) -> Option<Play> {
        let waiting = self.changes.values().filter_map(|it| Some((it.rank, it.play.as_ref()?)));
        let play = waiting.min_by_key(|(rank, play)| (*rank, play.ticks()))?.1.clone();
        self.changes.values_mut().for_each(|it| _ = it.play.take_if(|own| own.id() == play.id()));
        Some(play)
    }

    /// The earliest play into the most trodden region that has not been tried.
    fn next_place(&mut self) -> Option<Play> {
        let waiting = self
            .places
            .values()
            .enumerate()
            .filter(|(_, it)| !it.is_cleared && it.visits >= LEAST_VISITS);
        let (heart, _) = waiting.max_by_key(|(_, place)| place.visits)?;
        let [ahead, behind] = [0, 1].map(|end| self.reach(heart, end));
        let region = self
            .places
            .values_mut()
            .zip(ahead.into_iter().zip(behind))
            .filter(|(_, ways)| *ways == (true, true));
        let plays = region.filter_map(|(place, _)| {
            (!std::mem::replace(&mut place.is_cleared, true)).then_some(&place.play)
        });
        plays.min_by_key(|play| play.ticks()).cloned()
    }

    /// Which places the routes lead to from one, where each is entered at an `end`.
    fn reach(&self, from: usize, end: usize) -> Vec<bool> {
        let mut exits = vec![Vec::new(); self.places.len()];
        self.routes
            .iter()
            .for_each(|route| exits[route[end] as usize].push(route[1 - end] as usize));
        let (mut is_reached, mut open) = (vec![false; exits.len()], vec![from]);
        while let Some(place) = open.pop() {
            is_reached[place] = true;
            open.append(&mut exits[place]);
        }
        is_reached
    }
}
