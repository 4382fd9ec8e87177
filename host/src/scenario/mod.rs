//! Scenarios: inputs with expectations. They are written by hand, by `--record` and by `explore`.

// A player's build reads expectations, and never checks them.
pub(crate) mod carried;
#[cfg_attr(not(feature = "test"), allow(dead_code))]
pub(crate) mod expectation;
mod recorder;
mod recording;
mod script;
mod spec;
mod spelling;
mod tape;
pub(crate) mod trace;
mod transcript;

pub(crate) use recorder::Recorder;
pub use recording::Recording;
pub use script::Scenario;
pub(crate) use spec::{PackedSpec, ScenarioSpec};
