//! What a search may spend.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

/// The ticks, memory and time that a search may take. Only the first two decide what it does, so
/// its answer is the same on any machine. The time is kept by whoever calls [`Self::call_time`].
pub struct Budget {
    most_steps: u64,
    memory: usize,
    steps: AtomicU64,
    states: AtomicUsize,
    is_late: AtomicBool,
    is_overdue: AtomicBool,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// The ticks played.
    pub steps: u64,
    /// The most distinct states that were kept at once.
    pub states: usize,
}

impl Budget {
    /// The memory that a search has unless it is given another limit.
    pub const MEBIBYTES: usize = 512;

    /// So many ticks, or any number, and so much memory.
    pub fn new(steps: Option<u64>, mebibytes: usize) -> Self {
        Self {
            most_steps: steps.unwrap_or(u64::MAX),
            memory: mebibytes.saturating_mul(1 << 20),
            steps: 0.into(),
            states: 0.into(),
            is_late: false.into(),
            is_overdue: false.into(),
        }
    }

    /// Stops the search within a tick. What it has found is still made short.
    pub fn call_time(&self) {
        self.is_late.store(true, Relaxed);
    }

    /// Stops that too.
    pub fn call_overtime(&self) {
        self.is_overdue.store(true, Relaxed);
    }

    /// How far the search has got.
    pub fn progress(&self) -> Progress {
        Progress { steps: self.steps.load(Relaxed), states: self.states.load(Relaxed) }
    }

    /// The bytes for what a search keeps. The rest are for the rounds in play, and the allocator.
    pub(super) fn room(&self) -> usize {
        self.memory / 4 * 3
    }

    pub(super) fn spend(&self, steps: u64, states: usize) {
        self.steps.fetch_add(steps, Relaxed);
        self.states.fetch_max(states, Relaxed);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_late.load(Relaxed) || self.steps.load(Relaxed) >= self.most_steps
    }

    /// What ends the plays of a search, and what ends those that shorten a find.
    pub(super) fn bells(&self) -> [&AtomicBool; 2] {
        [&self.is_late, &self.is_overdue]
    }
}
