//! What a search looks for.

use std::{fmt, path::Path, str::FromStr};

use cuelight_sim::internal::{Sim, base::Input};
use serde_json::Value as Json;

use crate::{
    engine::{Engine, catch_panic},
    load::Source,
    scenario::expectation::Matcher,
};

/// A value that the report shows, written `PATH=VALUE` with the value as in a scenario's `expect`.
#[derive(Clone, Debug)]
pub struct Condition {
    path: String,
    matcher: Matcher,
}

impl Condition {
    /// Its dotted path.
    pub fn path(&self) -> &str {
        &self.path
    }

    fn holds(&self, sim: &Sim) -> bool {
        sim.probe(&self.path).is_ok_and(|found| self.matcher.accepts(&self.path, &found))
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

/// Something that a search came upon.
#[derive(Clone, Debug, PartialEq)]
pub enum Discovery {
    /// All of the `until` conditions hold.
    Goal,
    /// The `never` condition of this index holds.
    Forbidden(usize),
    /// Game code panicked, or the tick ended in an error.
    Crash(String),
    /// There is a NaN, or a body inside a wall.
    Unsound(String),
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

/// Steps a game and watches for what is sought.
#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub until: &'a [Condition],
    pub never: &'a [Condition],
    /// Soundness costs more than a tick to check, so it is checked on every so many; 0 for never.
    pub audit_every: u64,
}

impl Watch<'_> {
    pub fn step(&self, engine: &mut Engine, input: &Input) -> Option<Discovery> {
        match catch_panic(|| engine.step(input)) {
            Ok(Ok(())) => self.look(engine).or_else(|| self.audit(engine)),
            Ok(Err(error)) => Some(Discovery::Crash(error.to_string())),
            Err(panic) => Some(Discovery::Crash(format!("the game panicked: {panic}"))),
        }
    }

    pub fn look(&self, engine: &Engine) -> Option<Discovery> {
        let holds = |condition: &Condition| condition.holds(engine.sim());
        let reached = || !self.until.is_empty() && self.until.iter().all(holds);
        self.never
            .iter()
            .position(holds)
            .map(Discovery::Forbidden)
            .or_else(|| reached().then_some(Discovery::Goal))
    }

    fn audit(&self, engine: &Engine) -> Option<Discovery> {
        let is_due = engine.tick().checked_rem(self.audit_every) == Some(0);
        is_due.then(|| engine.sim().audit()).flatten().map(Discovery::Unsound)
    }
}
