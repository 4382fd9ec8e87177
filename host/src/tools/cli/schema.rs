use clap::ValueEnum;
use cuelight_sim::level::LevelSpec;
use schemars::schema_for;

use crate::scenario::ScenarioSpec;

/// A kind of file that has a JSON Schema.
#[derive(Clone, Copy, ValueEnum)]
pub enum FileKind {
    /// A level, or a file that levels include
    Level,
    /// Inputs with expectations
    Scenario,
}

impl FileKind {
    /// Its JSON Schema, generated from the types that read it.
    pub fn schema(self) -> String {
        let schema = match self {
            Self::Level => schema_for!(LevelSpec),
            Self::Scenario => schema_for!(ScenarioSpec),
        };
        format!("{:#}", schema.as_value())
    }
}
