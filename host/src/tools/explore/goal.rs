//! What a search looks for.

use std::{fmt, path::Path, str::FromStr};

use cuelight_sim::internal::Sim;
use serde_json::Value as Json;

use crate::{
    load::Source,
    scenario::{Scenario, expectation::Matcher},
};

/// What to search for, and how.
#[derive(Clone, Default)]
pub struct Quest {
    /// The goal: all of these at once.
    pub until: Vec<Condition>,
    /// What must not happen: any of these.
    pub never: Vec<Condition>,
    /// Paths that tell no states apart.
    pub ignore: Vec<String>,
    /// Paths that do, whatever they look like.
    pub heed: Vec<String>,
    /// Paths of numbers that are better the higher they are.
    pub maximize: Vec<String>,
    /// A play that once reached the goal, or comes near it.
    pub guide: Option<Scenario>,
    /// Whether dead ends are to be sought once the goal is reached.
    pub dead_ends: bool,
    /// The seed of the search's own randomness.
    pub seed: u64,
}

/// A value that the report shows, written `PATH=VALUE` with the value as in a scenario's `expect`.
#[derive(Clone, Debug)]
pub struct Condition {
    path: String,
    matcher: Matcher,
}

/// Something that a search came upon.
#[derive(Clone, Debug, PartialEq)]
pub enum Discovery {
    /// All of the `until` conditions hold.
    Goal,
    /// The `never` condition of this index holds.
    Forbidden(usize),
    /// Game code panicked, or the tick ended in an error.
    Crash(String),
    /// The same, in drawing.
    Undrawable(String),
    /// There is a NaN, or a body inside a wall.
    Unsound(String),
}

impl Quest {
    pub(super) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.until.iter().chain(&self.never)
    }

    /// How good a state is by what is to be maximised, and by how near the vars are to those sought.
    pub(super) fn merit(&self, sim: &Sim) -> f64 {
        let number = |path: &str| match sim.probe(path).ok()? {
            Json::Bool(flag) => Some(f64::from(flag)),
            Json::Array(items) => Some(items.len() as f64),
            other => other.as_f64(),
        };
        let sought = self.conditions().filter(|it| it.path.starts_with("vars."));
        let gaps = sought.filter_map(|it| it.gap(number(&it.path)?));
        let paths =
            self.maximize.iter().map(String::as_str).chain(sim.hints().maximize.iter().copied());
        paths.filter_map(number).sum::<f64>() - gaps.sum::<f64>()
    }

    pub(super) fn has_merit(&self, sim: &Sim) -> bool {
        self.maximize.len() + sim.hints().maximize.len() > 0
            || self.conditions().any(|it| it.path.starts_with("vars."))
    }
}

impl Condition {
    /// What a scenario is a test of: the outcome, if it expects one; else all that it expects at its
    /// end, but for the very hash, tick and places.
    pub fn ending_of(scenario: &Scenario) -> Vec<Self> {
        let last = scenario.steps.iter().rev().take_while(|step| step.end == scenario.end());
        let is_incidental = |path: &str| {
            ["hash", "tick", "camera", "log"].contains(&path.split('.').next().unwrap_or(path))
                || (path.starts_with("actors.") && [".x", ".y"].iter().any(|it| path.ends_with(it)))
        };
        let all = last.flat_map(|step| &step.expect).filter(|it| !is_incidental(&it.path));
        let all = all.map(|it| Self { path: it.path.to_string(), matcher: it.matcher.clone() });
        let is_outcome = |it: &Self| it.path == "outcome";
        let (outcomes, rest): (Vec<_>, _) = all.partition(is_outcome);
        let ends = outcomes.iter().any(|it| !it.matcher.accepts(&it.path, &Json::Null));
        if ends { outcomes } else { rest }
    }

    /// Its dotted path.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn holds(&self, sim: &Sim) -> bool {
        sim.probe(&self.path).is_ok_and(|found| self.matcher.accepts(&self.path, &found))
    }

    /// Whether states that a search takes for the same are the same in this.
    pub(super) fn is_about_play(&self) -> bool {
        let part = self.path.split('.').next().unwrap_or_default();
        ["outcome", "vars", "game", "actors", "level", "screen", "popup", "quit"].contains(&part)
    }

    /// The string that it asks for, if it does.
    pub(super) fn word(&self) -> Option<&str> {
        match &self.matcher {
            Matcher::Exact(wanted) => wanted.as_str(),
            _ => None,
        }
    }

    /// How far a number is from one that it accepts.
    fn gap(&self, found: f64) -> Option<f64> {
        let (least, most) = match &self.matcher {
            Matcher::Exact(wanted) => (wanted.as_f64()?, wanted.as_f64()?),
            Matcher::Near { near, within } => (near - within, near + within),
            Matcher::Between { min, max } => (min.unwrap_or(found), max.unwrap_or(found)),
        };
        Some((least - found).max(found - most).max(0.0))
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, value) =
            text.split_once('=').ok_or("write it as PATH=VALUE, such as outcome=won")?;
        let value = value.trim();
        // Plain words stay as typed, even with a `#` or `: ` that YAML would make something of.
        let value = match Source::new(Path::new("VALUE"), value.into()).parse::<Json>() {
            parsed if value.starts_with(['{', '[', '"', '\'']) => {
                parsed.map_err(|error| error.to_string())?
            }
            Ok(scalar @ (Json::Number(_) | Json::Bool(_))) if !value.contains(' ') => scalar,
            _ if value == "null" => Json::Null,
            _ => value.into(),
        };
        Ok(Self { path: path.trim().into(), matcher: Matcher::new(value)? })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.path, self.matcher)
    }
}

impl Discovery {
    /// Whether both are of one kind, whatever their messages.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Forbidden(one), Self::Forbidden(other)) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
