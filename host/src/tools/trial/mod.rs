//! Holding scenarios against their expectations.

mod desync;
mod discover;
mod judge;
mod update;

pub use discover::scenarios_in;
pub use judge::{Failure, Trial};
