//! Scenarios: inputs with expectations. They are written by hand, by `--record` and by `explore`.

mod discover;
mod expectation;
mod judge;
mod recording;
mod script;
mod spec;
mod trace;
mod update;

pub use discover::scenarios_in;
pub(crate) use expectation::Matcher;
pub use judge::{Failure, Trial};
pub use recording::Recording;
pub use script::Scenario;
pub(crate) use spec::ScenarioSpec;
