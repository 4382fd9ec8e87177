//! A playtester: it searches cloned states for inputs that reach a goal.
//!
//! A `study` first learns what tells a game's states apart. Then two searches share the work:
//! `turns` goes a move at a time and can try everything, and `roam` plays on from novel states.
//! `dead_ends` sets such searches out from suspect states, and `coverage` notes what they reach.
//!
//! Each round plays a fixed batch in parallel and merges it in order, so the answer depends on the
//! seed and the budget, and not on the cores.

mod budget;
mod checkpoints;
mod coverage;
mod dead_ends;
mod deed;
mod goal;
mod play;
mod pointer;
mod roam;
mod search;
mod shrink;
mod study;
mod trail;
mod turns;
mod walk;
mod watch;

use std::hash::{BuildHasher, Hash};

pub use budget::{Budget, Progress};
pub use coverage::{Atlas, Coverage};
pub use dead_ends::{Sureness, Verdict};
pub use goal::{Condition, Discovery, Quest};
pub use search::{Ending, Finding, Proof, Search};
pub use trail::{Pulse, own_trail};

/// The hash of a value, mixed well enough for sums of them to be keys.
fn hash(value: impl Hash) -> u64 {
    cuelight_sim::internal::inspect::blend(rustc_hash::FxBuildHasher.hash_one(value), 0)
}
