//! Holding scenarios against their expectations.

mod desync;
mod discover;
mod judge;
mod strict;
mod trace_version_1;
mod update;

pub use discover::scenarios_in;
pub use judge::{Failure, Trial};
