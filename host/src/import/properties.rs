//! The values of custom properties.

use cuelight_sim::internal::{base::Color, map::Properties};
use serde_json::{Value, json};

/// The most bytes that the properties of a map's layers, tiles and objects may take, once each has
/// its own copy of what it inherits. A small file could otherwise ask for any amount.
const MOST_BYTES: usize = 512 << 20;

/// The one key of a value that refers to an object by its id, until that has a name.
const REFERENCE: &str = "$object";

/// How much memory properties have taken so far.
#[derive(Default)]
pub(crate) struct Allowance(usize);

impl Allowance {
    /// Counts the properties of one thing, and the points that will be listed among them.
    pub fn spend(&mut self, properties: &Properties, points: usize) -> Result<(), String> {
        const POINT_BYTES: usize = 512;
        self.0 += weight(properties) + points * POINT_BYTES;
        if self.0 > MOST_BYTES {
            return Err(format!(
                "the map's `properties` take over the limit of {} MiB",
                MOST_BYTES >> 20
            ));
        }
        Ok(())
    }
}

fn weight(properties: &Properties) -> usize {
    fn of(value: &Value) -> usize {
        2 * size_of::<Value>()
            + match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(of).sum(),
                Value::Object(members) => weight(members),
                _ => 0,
            }
    }
    properties.iter().map(|(name, value)| name.len() + of(value)).sum()
}

/// A property's value as JSON, given Tiled's name for its type.
pub(crate) fn typed(kind: &str, value: Value) -> Value {
    match (kind, value) {
        ("int" | "float" | "bool", value) => as_written(&value).unwrap_or(value),
        ("color", Value::String(text)) => {
            parse_color(&text).map_or(text, |color| color.to_string()).into()
        }
        ("object", id) => reference(as_written(&id).unwrap_or(id)),
        (_, value) => value,
    }
}

/// The number or truth value that a text spells.
pub(super) fn as_written(value: &Value) -> Option<Value> {
    let text = value.as_str()?.trim().to_ascii_lowercase();
    text.parse().map(Value::Bool).ok().or_else(|| text.parse().map(Value::Number).ok())
}

/// A value that refers to the object of an id.
pub(crate) fn reference(id: Value) -> Value {
    json!({ REFERENCE: id })
}

/// The id of the object that a value refers to.
pub(super) fn referent(value: &Value) -> Option<u64> {
    value.get(REFERENCE)?.as_u64()
}

/// A colour as Tiled writes it: alpha first if at all, and with or without `#`.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let (alpha, rest) = digits.split_at_checked(digits.len().checked_sub(6)?)?;
    format!("#{rest}{alpha}").parse().ok()
}

/// The property of a name in any letter case.
pub(crate) fn find<'a>(properties: &'a Properties, name: &str) -> Option<&'a Value> {
    properties.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

/// A property that says yes or no, whatever type it was given.
pub(crate) fn flag(properties: &Properties, name: &str) -> Option<bool> {
    let value = find(properties, name)?;
    let value = as_written(value).unwrap_or_else(|| value.clone());
    value.as_bool().or(value.as_f64().map(|number| number != 0.0))
}
