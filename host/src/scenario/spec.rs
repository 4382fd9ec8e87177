//! A scenario as a file describes it.

use cuelight_sim::internal::{
    base::{Name, Table, TextOr, given, limits, list, list_of},
    level::LevelSpec,
    vars::Value,
};
use serde::{Deserialize, Deserializer};

/// A Cuelight scenario: a level, the inputs to play it with, and what must then be so.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ScenarioSpec {
    /// The JSON Schema that an editor checks the file against.
    #[serde(rename = "$schema")]
    pub _schema: Option<String>,
    /// Marks a recording in JSON, which a later one may replace.
    #[serde(rename = "recorded_by")]
    pub _recorded_by: Option<String>,
    /// The Rust game or built-in demo that plays it.
    pub game: Option<Name>,
    /// The level's path, or the level itself; by default the game's first level.
    #[serde(deserialize_with = "given")]
    pub level: Option<Option<TextOr<Box<LevelSpec>>>>,
    /// The code of the language that the report is in; by default the level's own words.
    pub language: Option<Name>,
    /// A save to start from, as a path or as a recording packs it.
    pub save: Option<TextOr<PackedSpec>>,
    /// The slots to start with: each one's save, as a path or as a recording packs it.
    pub slots: Option<Table<TextOr<PackedSpec>>>,
    /// The profile's vars to start with.
    pub profile: Option<Table<Value>>,
    /// The profile's Rust value, as a recording packs it.
    pub profile_data: Option<PackedSpec>,
    /// What happens, in order.
    #[serde(deserialize_with = "steps")]
    pub steps: Option<Vec<StepSpec>>,
}

/// Bytes inside a scenario.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct PackedSpec {
    /// Deflated, in Base64.
    pub packed: String,
}

/// Some ticks with the same input, and what to check.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StepSpec {
    /// How many ticks it lasts.
    pub ticks: Option<u64>,
    /// The buttons that are down throughout.
    #[serde(deserialize_with = "list")]
    pub hold: Vec<Name>,
    /// The stick that walks, each axis from -1 to 1.
    pub stick: Option<[f32; 2]>,
    /// The stick that aims.
    pub aim: Option<[f32; 2]>,
    /// The left and the right trigger, each from 0 to 1.
    pub triggers: Option<[f32; 2]>,
    /// What the second player does.
    pub player2: Option<Box<PadSpec>>,
    /// What the third player does.
    pub player3: Option<Box<PadSpec>>,
    /// What the fourth player does.
    pub player4: Option<Box<PadSpec>>,
    /// Where the pointer is from now on, in view pixels; `null` for outside the view.
    #[serde(deserialize_with = "given")]
    pub pointer: Option<Option<[f32; 2]>>,
    /// What is typed on its first tick, in which `\b` is a backspace.
    pub text: Option<Name>,
    /// The index of the screen's choice that the pointer is over, or `null`, wherever that is drawn.
    #[serde(deserialize_with = "given")]
    pub over: Option<Option<u32>>,
    /// How far along that choice's slider the pointer is, from 0 to 1.
    pub along: Option<f32>,
    /// Whether words that are appearing show at once.
    pub skip: bool,
    /// A slot whose last write fails on its first tick; `""` is the profile.
    pub unsaved: Option<Name>,
    /// News, on its first tick, that play with another machine has begun or ended.
    pub online: Option<bool>,
    /// What the report must show after each of its ticks, by dotted path.
    pub always: Table<serde_json::Value>,
    /// What the report must show at its end, by dotted path.
    pub expect: Table<serde_json::Value>,
}

/// What a further player does throughout a step.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PadSpec {
    /// The buttons that are down.
    #[serde(deserialize_with = "list")]
    pub hold: Vec<Name>,
    /// The stick that walks, each axis from -1 to 1.
    pub stick: Option<[f32; 2]>,
    /// The stick that aims.
    pub aim: Option<[f32; 2]>,
    /// The left and the right trigger, each from 0 to 1.
    pub triggers: Option<[f32; 2]>,
}

impl StepSpec {
    /// What each seat's player does.
    pub fn pads(&self) -> [Option<PadSpec>; 4] {
        let Self { stick, aim, triggers, .. } = *self;
        let first = Some(PadSpec { hold: self.hold.clone(), stick, aim, triggers });
        let [second, third, fourth] =
            [&self.player2, &self.player3, &self.player4].map(|it| it.as_deref().cloned());
        [first, second, third, fourth].map(|pad| pad.filter(|pad| *pad != PadSpec::default()))
    }
}

fn steps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<StepSpec>>, D::Error> {
    list_of::<_, StepSpec, _>(deserializer, limits::STEPS).map(Some)
}
