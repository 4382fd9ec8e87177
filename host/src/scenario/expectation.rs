//! One thing that the report must show.

use std::fmt;

use cuelight_sim::internal::{
    Sim,
    base::{Name, unknown},
};
use serde_json::Value as Json;

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub path: Name,
    pub matcher: Matcher,
}

/// What a value of the report must be.
#[derive(Clone, Debug)]
pub(crate) enum Matcher {
    Exact(Json),
    Near { near: f64, within: f64 },
    Between { min: Option<f64>, max: Option<f64> },
}

impl Expectation {
    /// `Err` holds what was found instead, or why the path has no value.
    pub fn check(&self, sim: &Sim) -> Result<(), Result<Json, String>> {
        match sim.probe(&self.path) {
            Ok(found) if self.matcher.accepts(&self.path, &found) => Ok(()),
            other => Err(other),
        }
    }
}

impl Matcher {
    pub fn new(value: Json) -> Result<Self, String> {
        let has = |keys: [&str; 2]| keys.iter().any(|key| value.get(key).is_some());
        let numbers = |keys: [&str; 2]| {
            let table = value.as_object().into_iter().flatten();
            if let Some((stray, _)) = table.clone().find(|(key, _)| !keys.contains(&key.as_str())) {
                return Err(unknown("key", stray, keys));
            }
            if let Some((key, wrong)) = table.clone().find(|(_, number)| !number.is_number()) {
                return Err(format!("`{key}: {wrong}`: expected a number"));
            }
            Ok(keys.map(|key| value[key].as_f64()))
        };
        if has(["near", "within"]) {
            match numbers(["near", "within"])? {
                [Some(near), Some(within)] if within >= 0.0 => Ok(Self::Near { near, within }),
                _ => {
                    Err(format!("`{value}` needs both `near` and a `within` that is not negative"))
                }
            }
        } else if has(["min", "max"]) {
            match numbers(["min", "max"])? {
                [Some(min), Some(max)] if min > max => {
                    Err(format!("`min: {min}` is above `max: {max}`"))
                }
                [min, max] => Ok(Self::Between { min, max }),
            }
        } else {
            Ok(Self::Exact(value))
        }
    }

    /// Whether `found`, the value at `path`, is as it must be.
    pub fn accepts(&self, path: &str, found: &Json) -> bool {
        match (self, found.as_f64()) {
            (Self::Exact(Json::String(word)), _) if matches!(path, "outcome" | "hash") => {
                found.as_str().is_some_and(|found| found.eq_ignore_ascii_case(word))
            }
            // Only a var or game state can be either a number or a string; other text needs no quotes.
            (Self::Exact(wanted), _) => {
                equal(wanted, found, !path.starts_with("vars") && !path.starts_with("game"))
            }
            // The decimals of a file are not exact in binary, and the edge is inclusive.
            (Self::Near { near, within }, Some(found)) => {
                (found - near).abs() <= within + near.abs().max(found.abs()) * 2.0 * f64::EPSILON
            }
            (Self::Between { min, max }, Some(found)) => {
                min.is_none_or(|min| found >= min) && max.is_none_or(|max| found <= max)
            }
            (_, None) => false,
        }
    }
}

fn equal(wanted: &Json, found: &Json, may_be_unquoted: bool) -> bool {
    let same = |wanted, found| equal(wanted, found, may_be_unquoted);
    match (wanted, found) {
        (Json::Number(wanted), Json::Number(found)) => wanted.as_f64() == found.as_f64(),
        (Json::Array(wanted), Json::Array(found)) => {
            wanted.len() == found.len()
                && wanted.iter().zip(found).all(|(wanted, found)| same(wanted, found))
        }
        (Json::Object(wanted), Json::Object(found)) => {
            wanted.len() == found.len()
                && wanted
                    .iter()
                    .all(|(key, wanted)| found.get(key).is_some_and(|found| same(wanted, found)))
        }
        (Json::Number(_) | Json::Bool(_), Json::String(found)) if may_be_unquoted => {
            found.parse().is_ok_and(|found: Json| found == *wanted)
        }
        _ => wanted == found,
    }
}

impl fmt::Display for Matcher {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exact(value) => write!(out, "{value}"),
            Self::Near { near, within } => write!(out, "{{ near: {near}, within: {within} }}"),
            Self::Between { min, max } => {
                let bounds = [("min", min), ("max", max)]
                    .map(|(key, bound)| bound.map(|bound| format!("{key}: {bound}")));
                write!(out, "{{ {} }}", bounds.into_iter().flatten().collect::<Vec<_>>().join(", "))
            }
        }
    }
}
