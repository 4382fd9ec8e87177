//! A game's own state as a tree of values, whatever its type: for the hash, the report and saves.

use rmpv::Value;
use serde::{Serialize, de::DeserializeOwned};
use serde_path_to_error::Segment;

use crate::base::limits;

/// MessagePack values with every table sorted by key, so that a `HashMap`'s order never shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Tree(Value);

/// Why some bytes are not a value of a type, and where in them.
#[derive(Debug)]
pub(crate) struct Mismatch {
    path: Vec<Segment>,
    cause: String,
}

pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Mismatch> {
    serde_path_to_error::deserialize(&mut rmp_serde::Deserializer::from_read_ref(bytes)).map_err(
        |error| Mismatch {
            path: error.path().iter().cloned().collect(),
            cause: error.inner().to_string(),
        },
    )
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let path: Vec<_> = self.path.iter().map(|step| format!(".{step}")).collect();
        write!(out, "`game{}`: {}", path.concat(), self.cause)
    }
}

impl Tree {
    pub fn of(value: &impl Serialize) -> Result<Self, String> {
        Self::from_bytes(&rmp_serde::to_vec_named(value).map_err(|cause| cause.to_string())?)
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, String> {
        // The decoder counts a level twice, and a game's state may well nest deeper than a file.
        let mut value = rmpv::decode::read_value_with_max_depth(&mut bytes, 8 * limits::NESTING)
            .map_err(|cause| cause.to_string())?;
        sort(&mut value);
        Ok(Self(value))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&self.0)
    }

    pub fn to_json(&self) -> serde_json::Value {
        json(&self.0)
    }

    pub fn has_nan(&self) -> bool {
        fn any(value: &Value) -> bool {
            match value {
                Value::Array(items) => items.iter().any(any),
                Value::Map(entries) => entries.iter().any(|(_, value)| any(value)),
                other => other.as_f64().is_some_and(f64::is_nan),
            }
        }
        any(&self.0)
    }

    /// Reads the tree with `read`, after giving it each field that the type has gained since it was
    /// written: the value at the same place in `defaults`, else the first zero of the right kind.
    pub fn read_grown<T>(
        mut self,
        defaults: &Self,
        read: impl Fn(&[u8]) -> Result<T, Mismatch>,
    ) -> Result<T, Mismatch> {
        const MOST_NEW_FIELDS: usize = 200;
        let mut result = read(&self.to_bytes());
        for _ in 0..MOST_NEW_FIELDS {
            let Err(mismatch) = &result else { break };
            let field = mismatch
                .cause
                .strip_prefix("missing field `")
                .and_then(|rest| rest.strip_suffix('`'));
            let Some((field, Value::Map(lacking))) = field.zip(descend(&self.0, &mismatch.path))
            else {
                break;
            };
            let (keys, depth) = (keys_of(lacking), mismatch.path.len());
            let default =
                descend(&defaults.0, &mismatch.path).and_then(|table| entry(table, field));
            let grown = default.cloned().into_iter().chain(zeros()).find_map(|value| {
                let mut tree = self.clone();
                add_field(&mut tree.0, depth, &keys, &(field.into(), value));
                let result = read(&tree.to_bytes());
                let is_refused = result.as_ref().is_err_and(|next| {
                    next.path.get(depth).is_some_and(|step| step.to_string() == field)
                        && !next.cause.starts_with("missing field")
                });
                (!is_refused).then_some((tree, result))
            });
            let Some(grown) = grown else { break };
            (self, result) = grown;
        }
        result
    }
}

fn zeros() -> [Value; 7] {
    let pair = Value::Array(vec![0.into(), 0.into()]);
    [
        0.into(),
        false.into(),
        "".into(),
        Value::Map(Vec::new()),
        Value::Array(Vec::new()),
        pair,
        Value::Nil,
    ]
}

fn encode(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, value).expect("a Vec takes any bytes");
    bytes
}

fn sort(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(sort),
        Value::Map(entries) => {
            entries.iter_mut().for_each(|(_, value)| sort(value));
            entries.sort_by_cached_key(|(key, _)| {
                key.as_str().map_or_else(|| encode(key), Into::into)
            });
        }
        _ => {}
    }
}

fn json(value: &Value) -> serde_json::Value {
    match value {
        Value::F32(number) => shortest(*number).into(),
        Value::Array(items) => items.iter().map(json).collect(),
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| (key_text(key), json(value))).collect()
        }
        other => serde_json::to_value(other).unwrap_or_default(),
    }
}

/// The `f64` that prints as the shortest decimal of an `f32`.
pub(crate) fn shortest(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

fn key_text(key: &Value) -> String {
    key.as_str().map_or_else(|| json(key).to_string(), Into::into)
}

fn keys_of(entries: &[(Value, Value)]) -> Vec<Value> {
    entries.iter().map(|(key, _)| key.clone()).collect()
}

fn entry<'a>(table: &'a Value, name: &str) -> Option<&'a Value> {
    table.as_map()?.iter().find(|(key, _)| key_text(key) == name).map(|(_, value)| value)
}

fn descend<'a>(value: &'a Value, path: &[Segment]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, step| match step {
        Segment::Seq { index } => value.as_array()?.get(*index),
        Segment::Map { key } | Segment::Enum { variant: key } => entry(value, key),
        // A key that is no string or number; the entries of one table are alike, so any will do.
        Segment::Unknown => Some(&value.as_map()?.first()?.1),
    })
}

/// Adds an entry to each table at a depth that has just these keys: all the values of one type.
fn add_field(value: &mut Value, depth: usize, keys: &[Value], field: &(Value, Value)) {
    match (value, depth.checked_sub(1)) {
        (Value::Map(entries), None) if keys_of(entries) == keys => entries.push(field.clone()),
        (Value::Map(entries), Some(depth)) => {
            entries.iter_mut().for_each(|(_, value)| add_field(value, depth, keys, field))
        }
        (Value::Array(items), Some(depth)) => {
            items.iter_mut().for_each(|item| add_field(item, depth, keys, field))
        }
        _ => {}
    }
}
