use clap::ValueEnum;
use cuelight_sim::internal::level::LevelSpec;
use schemars::{
    Schema, schema_for,
    transform::{RecursiveTransform, Transform},
};
use serde_json::Value as Json;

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
        let mut schema = match self {
            Self::Level => schema_for!(LevelSpec),
            Self::Scenario => schema_for!(ScenarioSpec),
        };
        RecursiveTransform(drop_example).transform(&mut schema);
        format!("{:#}", schema.as_value())
    }
}

/// A description is a type's documentation, whose example in Rust is no help to a file's author.
fn drop_example(schema: &mut Schema) {
    if let Some(Json::String(text)) = schema.get_mut("description") {
        text.truncate(text.find("\n\n```").unwrap_or(text.len()));
    }
}
