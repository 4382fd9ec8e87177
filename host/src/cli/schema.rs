use clap::{Args, ValueEnum};
use cuelight_sim::level::LevelSpec;
use schemars::schema_for;

use super::console::{Console, Status};
use crate::{error::Result, scenario::ScenarioSpec};

/// The arguments of `schema`.
#[derive(Args)]
pub struct Schema {
    /// Which kind of file
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Level,
    Scenario,
}

impl Schema {
    pub(super) fn execute(self) -> Result<Status> {
        let schema = match self.kind {
            Kind::Level => schema_for!(LevelSpec),
            Kind::Scenario => schema_for!(ScenarioSpec),
        };
        Console::new().line(format_args!("{:#}", schema.as_value()))?;
        Ok(Status::Success)
    }
}
