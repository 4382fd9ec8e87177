//! Reading YAML and JSON into typed values, with errors that name their line.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use cuelight_sim::internal::base::{
    Fault, KeyPath, Name, Optional, Segment, limits, or_default, order, unknown,
};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_saphyr::{Error as YamlError, NonFiniteFloatPolicy, UserMessageFormatter};

use super::{editors::WORLDS, locate};
use crate::{
    error::{Error, Result},
    files::{Files, beside},
};

/// A JSON file of this many bytes or more is refused in the JSON parser's own words.
const LARGEST_READ_TWICE: usize = 4 << 20;

/// The text of a YAML or JSON file.
#[derive(Clone)]
pub(crate) struct Source {
    pub path: PathBuf,
    text: Arc<String>,
    shape: OnceLock<Result<Shape>>,
}

/// The top-level keys that tell a scenario, a level and the files of editors apart.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Shape {
    #[serde(deserialize_with = "present")]
    steps: bool,
    #[serde(deserialize_with = "present")]
    level: bool,
    #[serde(deserialize_with = "present")]
    tilesets: bool,
    #[serde(rename = "jsonVersion", deserialize_with = "present")]
    json_version: bool,
    game: Option<Name>,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    IgnoredAny::deserialize(deserializer).map(|_| true)
}

impl Shape {
    /// `level` counts too, so that a scenario whose `steps` is misspelt is refused, not passed over.
    pub fn is_scenario(&self) -> bool {
        self.steps || self.level
    }

    /// The game that a scenario names.
    #[cfg(feature = "test")]
    pub fn game(&self) -> Option<&Name> {
        self.game.as_ref()
    }

    /// Whether an editor saved it.
    pub fn is_drawn(&self) -> bool {
        self.tilesets || self.json_version
    }

    pub fn is_ldtk(&self) -> bool {
        self.json_version
    }
}

impl Source {
    pub fn read(files: &Files, path: &Path) -> Result<Self> {
        let read = || Self::of_file(path, files.read_text(path)?);
        if has_ending(path, &WORLDS) {
            files.once(path, read).map(Arc::unwrap_or_clone)
        } else {
            read()
        }
    }

    /// The text of a file, however it was read.
    pub fn of_file(path: &Path, text: String) -> Result<Self> {
        let text = if has_ending(path, &["json"]) { without_comments(text) } else { text };
        let says_nothing = |line: &str| {
            let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
            words.all(|word| matches!(word, "---" | "..."))
        };
        if text.lines().all(says_nothing) {
            return Err(Error::at(path, 1, "is empty; a file that sets nothing is written `{}`"));
        }
        Ok(Self::new(path, text))
    }

    pub fn new(path: &Path, text: String) -> Self {
        Self { path: path.into(), text: text.into(), shape: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a slice of its text starts.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn shape(&self) -> Result<Shape> {
        self.shape.get_or_init(|| self.find_shape()).clone()
    }

    /// Whether it is meant as a level of a game, and not as a scenario or as the game's own data.
    pub fn is_level_of(&self, game: Option<&str>) -> bool {
        const TELLING: [&str; 10] = [
            "actors",
            "player",
            "player2",
            "map",
            "include",
            "world",
            "view",
            "background",
            "actions",
            "start",
        ];
        // One that is too broken to show its keys is told by its words.
        let keys = self.parse::<HashMap<String, IgnoredAny>>();
        let has = |key: &str| match &keys {
            Ok(keys) => keys.contains_key(key),
            Err(_) => self.text.lines().any(|line| line.starts_with(&format!("{key}:"))),
        };
        let is_anothers = || {
            let shape = self.parse::<Shape>().unwrap_or_default();
            shape.game.is_some_and(|named| Some(named.as_str()) != game)
        };
        self.shape().is_ok_and(|shape| shape.is_drawn())
            || (TELLING.into_iter().any(has) && !has("steps") && !(has("game") && is_anothers()))
    }

    fn find_shape(&self) -> Result<Shape> {
        if has_ending(&self.path, &["tmx", "tmj", "xml", "tsx", "tsj", "tx", "tj", "world"]) {
            return Ok(Shape { tilesets: true, ..Shape::default() });
        }
        if has_ending(&self.path, &["ldtk"]) {
            return Ok(Shape { json_version: true, ..Shape::default() });
        }
        if has_ending(&self.path, &["ldtkl"]) {
            let cause =
                "this is a part of an LDtk project; give the project, and its name as `level`";
            return Err(Error::at(&self.path, 1, cause));
        }
        let has_key = |key| {
            self.text.match_indices(key).any(|(at, key): (_, &str)| {
                self.text[at + key.len()..]
                    .trim_start_matches(['"', '\'', ' ', '\t', '\r', '\n'])
                    .starts_with(':')
            })
        };
        // Parsing is most of the time that a load takes, so a plain case is told from the text alone.
        let has_steps = self.text.lines().any(|line| line.starts_with("steps:"));
        if has_steps && !has_key("game") {
            Ok(Shape { steps: true, ..Shape::default() })
        } else if ["steps", "level", "tilesets"].into_iter().any(has_key) {
            self.parse()
        } else {
            Ok(Shape::default())
        }
    }

    /// The level that it is, or that it has inline if it is a scenario.
    pub fn level<T: DeserializeOwned + Default>(&self) -> Result<T> {
        #[derive(Default, Deserialize)]
        #[serde(bound = "T: DeserializeOwned + Default")]
        struct Holder<T> {
            #[serde(deserialize_with = "or_default")]
            level: T,
        }
        match self.shape()?.is_scenario() {
            true => self.parse().map(|Holder { level }| level),
            false => self.parse(),
        }
    }

    /// The whole file as a `T`; one that is only `null` is the default.
    pub fn parse<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let parsed: Option<T> = if has_ending(&self.path, &["json"]) && !self.text.trim().is_empty()
        {
            // The JSON parser is many times faster; the YAML one, which also reads JSON, explains better.
            serde_json::from_str(&self.text).or_else(|error| {
                match error.is_data() && self.text.len() < LARGEST_READ_TWICE {
                    true => self.parse_yaml(),
                    false => Err(self.explain_json(&error, "")),
                }
            })?
        } else {
            if Optional::Yaml.is_kept() {
                self.refuse_bare_colors()?;
            }
            self.parse_yaml()?
        };
        Ok(parsed.unwrap_or_default())
    }

    /// A slice of its text that is JSON, as a `T`.
    pub fn parse_json<'a, T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part)
            .map_err(|error| self.explain_json(&error, &self.text[..self.offset_of(part)]))
    }

    /// Reads the file that this one names under `key`.
    pub fn open_beside(
        &self,
        files: &Files,
        key: impl Into<Vec<Segment>>,
        reference: &str,
    ) -> Result<Self> {
        Self::read(files, &beside(&self.path, reference)).map_err(|error| match error.problems() {
            [problem] if problem.line.is_none() => {
                self.error(key, format!("`{reference}` {}", problem.cause))
            }
            _ => error,
        })
    }

    /// An error at the line of a key.
    pub fn error(&self, key: impl Into<Vec<Segment>>, cause: String) -> Error {
        self.errors(&[Fault::new(key, cause)]).remove(0)
    }

    /// An error for each fault, at the line of its key.
    pub fn errors(&self, faults: &[Fault]) -> Vec<Error> {
        let lines = self.lines_of(faults.iter().map(|fault| &fault.path));
        let mut placed: Vec<_> = lines.into_iter().zip(faults).collect();
        order::sort_by_key(&mut placed, |(line, _)| *line);
        placed
            .into_iter()
            .map(|(line, fault)| Error::at(&self.path, line, &fault.message))
            .collect()
    }

    pub fn lines_of<'a>(&self, paths: impl Iterator<Item = &'a KeyPath>) -> Vec<usize> {
        match Optional::Yaml.is_kept() {
            true => locate::lines_of(&self.text, &paths.collect::<Vec<_>>()),
            false => paths.map(|_| 1).collect(),
        }
    }

    /// The text with the value at each path written anew, and all else as it was.
    #[cfg(feature = "test")]
    pub fn with_values(&self, values: &[(KeyPath, String)]) -> Option<String> {
        locate::replace_values(&self.text, values)
    }

    fn parse_yaml<T: DeserializeOwned>(&self) -> Result<T> {
        if !Optional::Yaml.is_kept() {
            return Err(Error::in_file(&self.path, "is not as this game wrote or shipped it"));
        }
        // Written out, a file is bounded by its size. Aliases may make it larger, but only so much.
        let replayed = (500_000 + 16 * self.text.len()).min(24_000_000);
        let expanded = replayed + 2 * self.text.len();
        let options = serde_saphyr::options! {
            budget: serde_saphyr::budget! {
                max_depth: limits::NESTING,
                max_events: expanded,
                max_nodes: expanded,
                max_aliases: expanded,
                max_anchors: expanded,
                max_merge_keys: expanded,
                max_total_scalar_bytes: 16 * expanded,
                enforce_alias_anchor_ratio: false,
            },
            alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: replayed },
            emit_comments: false,
            with_snippet: false,
            strict_booleans: true,
            coerce_quoted_scalars: true,
            leading_zero_numbers_as_strings: true,
            non_finite_float_policy: NonFiniteFloatPolicy::RejectAlways,
        };
        serde_saphyr::from_str_with_options(&self.text, options)
            .map_err(|error| self.explain_yaml(&error))
    }

    fn explain_yaml(&self, error: &YamlError) -> Error {
        let place = error.location().map(|at| (at.line() as usize, at.column() as usize));
        let unknown_among = |kind, name: &str, known: &[&str]| match unknown(kind, name, known) {
            message if message.ends_with('?') => message,
            message => format!("{message}; expected one of {}", known.join(", ")),
        };
        let cause = match error.original_error() {
            YamlError::SerdeUnknownField { field, expected, .. } => {
                unknown_among("key", field, expected)
            }
            YamlError::SerdeUnknownVariant { variant, expected, .. } => {
                unknown_among("value", variant, expected)
            }
            YamlError::SerdeMissingField { field, .. } => format!("missing key `{field}`"),
            other => {
                let cause = match other {
                    YamlError::InvalidScalar { ty: kind, .. }
                    | YamlError::Unexpected { expected: kind, .. } => {
                        format!("expected {}", in_words(kind))
                    }
                    YamlError::NonFiniteFloat { .. } => "expected a finite number".into(),
                    YamlError::Budget { .. } | YamlError::AliasReplayLimitExceeded { .. } => {
                        format!(
                            "over the limits: it nests more than {} deep, or its aliases expand too far",
                            limits::NESTING
                        )
                    }
                    _ => {
                        serde_saphyr::MessageFormatter::format_message(&UserMessageFormatter, other)
                            .into()
                    }
                };
                match place.and_then(|place| locate::quote_at(&self.text, place)) {
                    Some(quote) => format!("{quote}: {cause}"),
                    None => cause,
                }
            }
        };
        Error::at(&self.path, place.map_or(1, |(line, _)| line.max(1)), cause)
    }

    /// `before` is the text ahead of what was parsed.
    fn explain_json(&self, error: &serde_json::Error, before: &str) -> Error {
        let line = before.matches('\n').count() + error.line();
        let start = before.rsplit('\n').next().filter(|_| error.line() == 1).map_or(0, str::len);
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let kind = if error.is_data() { "" } else { "not valid JSON: " };
        let near = locate::excerpt(&self.text, (line, start + error.column()));
        Error::at(&self.path, line, format_args!("{near}: {kind}{cause}"))
    }

    /// To YAML, `color: #ff0000` is a key with no value and a comment, which nobody means by it.
    fn refuse_bare_colors(&self) -> Result<()> {
        const COLOR_KEYS: [&str; 6] =
            ["color", "background", "outline", "border", "tint", "highlight"];
        for (at, _) in self.text.match_indices(": #") {
            let (before, after) = (&self.text[..at], &self.text[at + 3..]);
            let Some(key) = COLOR_KEYS.iter().find(|key| before.ends_with(**key)) else { continue };
            let digits = after.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            let line = before.rsplit('\n').next().unwrap_or_default();
            let is_quoted = ['"', '\''].iter().any(|quote| line.matches(*quote).count() % 2 == 1);
            let is_comment = line.trim_start().starts_with('#') || line.contains(" # ");
            if matches!(digits.len(), 3 | 6 | 8)
                && u32::from_str_radix(digits, 16).is_ok()
                && !is_quoted
                && !is_comment
            {
                let cause = format_args!(
                    "`{key}: #{digits}` is a comment to YAML; write \"#{digits}\" in quotes"
                );
                return Err(Error::at(&self.path, before.matches('\n').count() + 1, cause));
            }
        }
        Ok(())
    }
}

/// JSON with its comments and trailing commas blanked, and every line where it was.
fn without_comments(json: String) -> String {
    let mut bare = json.clone().into_bytes();
    // A comment that is never closed stays, for the parser to refuse at its line.
    json_strip_comments::strip_slice(&mut bare).ok();
    json.match_indices('\n').for_each(|(at, _)| bare[at] = b'\n');
    String::from_utf8(bare).unwrap_or(json)
}

/// Whether a file's name has one of these endings, in any letter case.
pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// What the parser calls a kind of value, as the manual would say it.
fn in_words(kind: &str) -> &str {
    match kind.as_bytes() {
        b"mapping start" => "a table of `key: value`",
        b"sequence start" => "a list",
        b"string scalar" => "text",
        [b'f', ..] => "a number",
        [b'u', b'0'..=b'9', ..] => "a whole number, not negative and not too large",
        [b'i', b'0'..=b'9', ..] => "a whole number that is not too large",
        _ => kind,
    }
}
