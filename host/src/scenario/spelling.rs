//! The text of a recorded scenario, with a step on each line.

use serde_json::{Map, Value as Json, json};

use crate::outputs::RECORDED;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Yaml,
    Json,
}

impl Spelling {
    /// All that comes before the first step.
    pub fn opening(self, keys: &Map<String, Json>) -> String {
        match self {
            Self::Yaml => {
                let keys = keys.iter().map(|(key, value)| format!("{key}: {}\n", flow(value)));
                format!("{RECORDED}\n{}steps:\n", String::from_iter(keys))
            }
            Self::Json => {
                let keys = keys.iter().map(|(key, value)| format!("  \"{key}\": {value},\n"));
                format!(
                    "{{\n  \"recorded_by\": \"Cuelight\",\n{}  \"steps\": [",
                    String::from_iter(keys)
                )
            }
        }
    }

    pub fn step(self, step: &Json, is_first: bool) -> String {
        match step["expect"].as_object() {
            _ if self == Self::Json => format!("{}\n    {step}", if is_first { "" } else { "," }),
            Some(expect) if expect.len() > 1 => {
                let line = |(path, value): (&String, _)| {
                    format!("      {}: {}\n", word(path), flow(value))
                };
                format!("  - expect:\n{}", String::from_iter(expect.iter().map(line)))
            }
            Some(_) => format!("  - expect: {}\n", flow(&step["expect"])),
            None => format!("  - {}\n", flow(step)),
        }
    }

    /// All that comes after the last.
    pub fn closing(self) -> &'static str {
        if self == Self::Json { "\n  ]\n}\n" } else { "" }
    }
}

/// A value as YAML on one line.
fn flow(value: &Json) -> String {
    match value {
        Json::String(text) => word(text),
        Json::Array(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
        Json::Object(table) if table.is_empty() => "{}".into(),
        Json::Object(table) => {
            let entries: Vec<_> = table
                .iter()
                .map(|(key, value)| format!("{}: {}", word(key), flow(value)))
                .collect();
            format!("{{ {} }}", entries.join(", "))
        }
        other => other.to_string(),
    }
}

/// Text in quotes, unless it is plainly a word or a path.
fn word(text: &str) -> String {
    let is_plain = (text.starts_with(|c: char| c.is_ascii_alphabetic()) || text.starts_with("../"))
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_./-".contains(c))
        && !text.chars().all(|c| c.is_ascii_hexdigit())
        && !["null", "true", "false", "yes", "no", "on", "off", "y", "n", "nan", "inf", "infinity"]
            .contains(&&*text.to_lowercase());
    if is_plain { text.into() } else { json!(text).to_string() }
}
