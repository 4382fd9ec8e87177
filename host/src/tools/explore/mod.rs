//! A playtester: it searches cloned states for inputs that reach a goal.
//!
//! The method is Go-Explore (Ecoffet et al.): keep an archive of novel states, go back to a rarely
//! seen one, and play on from it at random. Each round plays a fixed batch of rollouts in parallel
//! and merges them in order, so the answer depends on the seed and the budget, not on the cores.

mod archive;
mod coverage;
mod goal;
mod moves;
mod novelty;
mod rollout;
mod search;
mod shrink;

pub use coverage::Coverage;
pub use goal::{Condition, Discovery};
pub use search::{Finding, Progress, Search};
