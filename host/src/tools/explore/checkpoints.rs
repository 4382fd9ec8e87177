//! Games kept ready to play on from. Any other state is reached by replaying from one of them.

use cuelight_sim::internal::inspect::blend;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    play::Play,
    walk::{Halt, Log, Walk},
    watch::Watch,
};
use crate::engine::Engine;

/// A game, and the play that led to it.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub engine: Engine,
    pub play: Play,
}

impl Checkpoint {
    pub fn walk<'a>(&self, watch: &'a Watch<'a>, log: &'a mut Log) -> Walk<'a> {
        Walk::new(self.engine.clone(), self.play.clone(), watch, log)
    }
}

pub(super) struct Checkpoints {
    root: Checkpoint,
    /// By the id of the play.
    ready: IndexMap<usize, Box<Checkpoint>, FxBuildHasher>,
    /// The bytes that one takes, as far as samples tell.
    weight: usize,
    evictions: u64,
}

impl Checkpoints {
    pub fn new(root: Checkpoint) -> Self {
        Self { weight: root.engine.sim().weight(), root, ready: IndexMap::default(), evictions: 0 }
    }

    pub fn root(&self) -> &Checkpoint {
        &self.root
    }

    /// How many fit in some bytes.
    pub fn fit(&self, bytes: usize) -> usize {
        bytes / self.weight
    }

    /// A walk from the end of a play that went on from the root.
    pub fn resume<'a>(
        &self,
        play: &Play,
        watch: &'a Watch<'a>,
        log: &'a mut Log,
    ) -> Result<Walk<'a>, Halt> {
        let (known, moves) = play.since(|earlier| self.has(earlier));
        let ready = self.ready.get(&known.id()).map_or(&self.root, |ready| ready);
        let mut walk = ready.walk(watch, log);
        moves.iter().try_for_each(|next| walk.hold(next))?;
        let engine = walk.engine;
        Ok(Walk::new(engine, play.clone(), watch, log))
    }

    pub fn keep(&mut self, checkpoint: Box<Checkpoint>) {
        self.ready.insert(checkpoint.play.id(), checkpoint);
    }

    pub fn has(&self, play: &Play) -> bool {
        play.id() == self.root.play.id() || self.ready.contains_key(&play.id())
    }

    pub fn take(&mut self, play: &Play) -> Option<Box<Checkpoint>> {
        self.ready.swap_remove(&play.id())
    }

    /// Lets go of some until the rest fit in `bytes`. They are picked at random, since a search
    /// that goes round by round next wants the very ones that are oldest.
    pub fn trim(&mut self, bytes: usize) {
        if let Some((_, newest)) = self.ready.last() {
            let sample = newest.engine.sim().weight();
            self.weight = sample.max(self.weight - self.weight / 64);
        }
        while self.ready.len() > self.fit(bytes) {
            self.evictions += 1;
            self.ready.swap_remove_index(blend(self.evictions, 0) as usize % self.ready.len());
        }
    }
}
