//! Searching a game that runs on: mazes, climbs and adventures.
//!
//! The method is Go-Explore (Ecoffet et al.): keep an archive of novel states, go back to a rarely
//! seen one, and play on from it, at random or on an errand. What is to be maximised is kept as in
//! IJON (Aschermann et al.).

mod archive;
mod errand;
mod guide;
mod lens;
mod outing;
mod whim;

use std::sync::Arc;

use cuelight_sim::internal::base::Random;

use self::{
    archive::Archive,
    lens::Lens,
    outing::{Outing, Round},
};
pub(super) use self::{archive::Sighting, guide::Guide};
use super::{
    checkpoints::{Checkpoint, Checkpoints},
    dead_ends::Chart,
    play::Play,
    study::Study,
    walk::Log,
    watch::Watch,
};
use crate::tools::parallel;

pub(super) struct Roamer {
    archive: Archive,
    lens: Lens,
    checkpoints: Checkpoints,
    /// With the states that it passes through.
    guide: Option<(Guide, Vec<Sighting>)>,
    /// What leads where, if that is wanted.
    pub chart: Option<Chart>,
    random: Random,
    rounds: u64,
    /// The round in which the archive last grew by a good part, and its breadth then.
    last_growth: (u64, usize),
}

/// What an outing is to do.
#[derive(Clone, Copy)]
enum Plan<'a> {
    Look,
    Wander,
    Follow(&'a Guide),
    Rejoin(&'a Guide),
}

impl Roamer {
    pub fn new(root: Checkpoint, study: &Study, guide: Option<Guide>, seed: u64) -> Self {
        Self {
            archive: Archive::default(),
            lens: Lens::new(&root.engine, &study.roles),
            checkpoints: Checkpoints::new(root),
            guide: guide.map(|guide| (guide, Vec::new())),
            chart: None,
            random: Random::new(seed),
            rounds: 0,
            last_growth: (0, 0),
        }
    }

    pub fn len(&self) -> usize {
        self.archive.len()
    }

    pub fn guide(&self) -> Option<&Guide> {
        self.guide.as_ref().map(|(guide, _)| guide)
    }

    /// Whether it has long found next to nothing, however close it looked.
    pub fn has_stalled(&self) -> bool {
        self.lens.detail == Lens::MOST_DETAIL && self.is_barren()
    }

    /// The play to a state of the archive, at random.
    pub fn any_play(&mut self) -> Option<Play> {
        self.archive.any(&mut self.random).map(|state| state.play.clone())
    }

    /// Plays a batch of outings, keeping to some bytes.
    pub fn round(&mut self, watch: &Watch, study: &Study, bytes: usize) -> Log {
        let starts = self.starts(bytes);
        let (round, checkpoints) =
            (Round { archive: &self.archive, lens: &self.lens, study }, &self.checkpoints);
        let guide = self.guide.as_ref().map(|(guide, _)| guide);
        let jobs = starts.into_iter().enumerate().map(|(index, from)| {
            let plan = match (self.rounds, index % 2, guide) {
                (0, 1, Some(guide)) => Plan::Follow(guide),
                (0, ..) => Plan::Look,
                (_, 1, Some(guide)) => Plan::Rejoin(guide),
                _ => Plan::Wander,
            };
            (from, plan, Random::new(self.random.range(0..u64::MAX)))
        });
        let done = parallel::map(jobs, |(from, plan, random)| {
            let mut log = Log::default();
            let outing = checkpoints.resume(&from.play, watch, &mut log).ok().map(|walk| {
                let is_ready = checkpoints.has(&from.play);
                let ready = (!is_ready).then(|| {
                    Box::new(Checkpoint { engine: walk.engine.clone(), play: from.play.clone() })
                });
                let sightings = Outing::new(round, walk, &from, random).go(|outing| match plan {
                    Plan::Look => Ok(()),
                    Plan::Wander => outing.wander(from.is_junction),
                    Plan::Follow(guide) => outing.follow(guide, 0, u32::MAX),
                    Plan::Rejoin(guide) => outing.rejoin(guide),
                });
                (ready, sightings)
            });
            (log, from, outing.unwrap_or_default())
        });

        let mut log = Log::default();
        for (own, from, (ready, sightings)) in done {
            log.absorb(own);
            ready.into_iter().for_each(|ready| self.checkpoints.keep(ready));
            self.chart.iter_mut().for_each(|chart| chart.absorb(&from, &sightings));
            if let Some((_, passed)) = self.guide.as_mut().filter(|_| self.rounds == 0) {
                passed.extend_from_slice(&sightings);
            }
            self.archive.absorb(sightings, bytes / 3 * 2);
        }
        self.checkpoints.trim(bytes.saturating_sub(self.archive.bytes()));
        self.rounds += 1;
        self.refocus();
        log
    }

    fn starts(&mut self, bytes: usize) -> Vec<Sighting> {
        if self.archive.len() == 0 {
            let (play, facts) = (self.checkpoints.root().play.clone(), Arc::default());
            return vec![
                Sighting {
                    place: 0,
                    is_aloft: false,
                    is_junction: true,
                    facts,
                    play,
                    merit: 0.0,
                    seat: 0,
                    cue: 0
                };
                2
            ];
        }
        // A small round learns sooner from what it finds, and a large one keeps more cores busy.
        let count =
            (16 + self.rounds as usize / 4).min(64).min(self.checkpoints.fit(bytes) / 4).max(4);
        let mut starts = self.archive.choose(count, &mut self.random);
        if let Some((_, passed)) = &self.guide {
            for start in starts.iter_mut().skip(1).step_by(4) {
                self.random.pick(passed).inspect(|passed| start.clone_from(passed));
            }
        }
        starts
    }

    fn is_barren(&self) -> bool {
        self.rounds - self.last_growth.0 > 30 + self.rounds / 4
    }

    /// Stops telling states apart by counters, and looks closer once the archive has stopped growing.
    fn refocus(&mut self) {
        self.lens.noisy.extend(self.archive.noisy());
        let breadth = self.last_growth.1;
        if self.archive.breadth() > breadth + breadth / 50 {
            self.last_growth = (self.rounds, self.archive.breadth());
        } else if self.is_barren() && self.lens.detail < Lens::MOST_DETAIL {
            self.lens.detail += 1;
            self.last_growth.0 = self.rounds;
        }
    }
}
