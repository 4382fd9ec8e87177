//! Turning play into a scenario.

use std::{io::Write, path::Path};

use cuelight_sim::base::{Input, TICKS_PER_SECOND, ViewPoint};
use serde_json::{Map, Value as Json, json};

use super::trace::{self, Tracer};
use crate::{
    engine::{Engine, catch_panic},
    error::Result,
    files::write_whole,
    load::has_ending,
    outputs::RECORDED,
};

/// The hash is pinned at the first step's end after this many ticks, and a longer step is split.
const HASH_EVERY: u64 = 5 * TICKS_PER_SECOND as u64;

/// A game at some tick, and the inputs that it was given from there.
#[derive(Clone)]
pub struct Recording {
    start: Engine,
    /// Each input, with the tick at which the next one takes over.
    runs: Vec<(Input, u64)>,
}

impl Recording {
    /// A recording with no inputs yet. `start` is a game at tick 0, or one straight from a save.
    pub fn new(start: Engine) -> Self {
        Self { start, runs: Vec::new() }
    }

    /// The game at its first tick.
    pub fn start(&self) -> &Engine {
        &self.start
    }

    /// The tick that its inputs reach.
    pub fn end(&self) -> u64 {
        self.runs.last().map_or(self.start.tick(), |(_, end)| *end)
    }

    /// Adds the next tick's input. Add it before stepping, so that a tick that panics is recorded.
    pub fn push(&mut self, input: &Input) {
        let end = self.end() + 1;
        match self.runs.last_mut() {
            Some(run) if run.0 == *input => run.1 = end,
            _ => self.runs.push((input.clone(), end)),
        }
    }

    /// The input of the tick that follows `tick`, if it reaches that far.
    pub fn input_after(&self, tick: u64) -> Option<&Input> {
        self.runs.get(self.runs.partition_point(|(_, end)| *end <= tick)).map(|(input, _)| input)
    }

    /// Forgets the inputs after a tick, as a rewind does.
    pub fn truncate(&mut self, tick: u64) {
        let kept = if tick > self.start.tick() {
            self.runs.partition_point(|(_, end)| *end < tick) + 1
        } else {
            0
        };
        self.runs.truncate(kept);
        self.runs.last_mut().into_iter().for_each(|(_, end)| *end = tick.min(*end));
    }

    /// Replays it and writes the scenario, its trace and, if it starts from a save, that save.
    /// `also_expect` are paths of the report to pin at the end, beside the usual ones.
    ///
    /// It gives the game at the end, or `None` if a tick failed or panicked, which ends the scenario.
    pub fn write(&self, path: &Path, also_expect: &[&str]) -> Result<Option<Engine>> {
        let (save_path, trace_path) = (path.with_extension("start"), trace::path_beside(path));
        let mut header = self.origin(path);
        for output in [path, &save_path, &trace_path] {
            self.start.files().ensure_not_input(output)?;
        }
        if self.start.is_resumed() {
            self.start.save(&save_path)?;
            header.insert(
                "save".into(),
                json!(save_path.file_name().unwrap_or_default().to_string_lossy()),
            );
        }
        let mut tracer = Tracer::new(self.start.sim());
        let (mut steps, end) = self.replay(&mut tracer);
        steps.extend(end.as_ref().map(|end| json!({ "expect": what_happened(end, also_expect) })));
        write_whole(&trace_path, |out| out.write_all(&tracer.finish()))?;
        write_whole(path, |out| {
            out.write_all(spell(header, &steps, has_ending(path, &["json"])).as_bytes())
        })?;
        Ok(end)
    }

    /// The keys that say what is played.
    fn origin(&self, path: &Path) -> Map<String, Json> {
        let mut header =
            Map::from_iter(self.start.game_name().map(|name| ("game".into(), name.into())));
        if self.start.files().is_disk() {
            let real = |path: &Path| {
                path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or(path.into())
            };
            let level = self.start.first_level();
            // The level's own name stays, for if it is a link, its paths count from where the link is.
            let folder_of = |file: &Path| real(&crate::files::beside(file, "."));
            let level = folder_of(level).join(level.file_name().unwrap_or_default());
            let level = pathdiff::diff_paths(&level, folder_of(path)).unwrap_or(level);
            header.insert("level".into(), level.to_string_lossy().replace('\\', "/").into());
        }
        header
    }

    fn replay(&self, tracer: &mut Tracer) -> (Vec<Json>, Option<Engine>) {
        let (mut engine, mut steps) = (self.start.clone(), Vec::new());
        let (mut pointer, mut hashed) = (engine.world().controls().now.pointer, engine.tick());
        for (input, end) in &self.runs {
            while engine.tick() < *end {
                let (most, mut ticks) = ((*end - engine.tick()).min(2 * HASH_EVERY), 0);
                let played = catch_panic(|| {
                    (0..most).try_for_each(|_| {
                        ticks += 1;
                        engine.step(input).map(|()| tracer.note(engine.sim()))
                    })
                });
                steps.push(step(ticks, input, std::mem::replace(&mut pointer, input.pointer)));
                if !matches!(played, Ok(Ok(()))) {
                    return (steps, None);
                }
                if engine.tick() - hashed >= HASH_EVERY && engine.tick() < self.end() {
                    hashed = engine.tick();
                    steps.push(json!({ "expect": { "hash": engine.sim().probe("hash").unwrap_or_default() } }));
                }
            }
        }
        (steps, Some(engine))
    }
}

fn step(ticks: u64, input: &Input, pointer_before: Option<ViewPoint>) -> Json {
    let mut step = json!({ "ticks": ticks });
    if !input.held.is_empty() {
        step["hold"] = json!(input.held);
    }
    if input.pointer != pointer_before {
        // By way of text, so that each coordinate is its shortest decimal.
        step["pointer"] =
            input.pointer.and_then(|at| at.0.to_string().parse().ok()).unwrap_or_default();
    }
    step
}

fn what_happened(end: &Engine, also: &[&str]) -> Map<String, Json> {
    let vars: Vec<_> = end.world().vars().iter().map(|(name, _)| format!("vars.{name}")).collect();
    let place = ["actors.player.x", "actors.player.y"]
        .into_iter()
        .filter(|_| end.world().player_settings().is_some());
    let paths = ["outcome"]
        .into_iter()
        .chain(vars.iter().map(String::as_str))
        .chain(place)
        .chain(also.iter().copied());
    paths
        .chain(["hash"])
        .filter_map(|path| Some((path.into(), end.sim().probe(path).ok()?)))
        .collect()
}

/// The file's text, with a step on each line.
fn spell(header: Map<String, Json>, steps: &[Json], as_json: bool) -> String {
    if as_json {
        let header: String =
            header.iter().map(|(key, value)| format!("  \"{key}\": {value},\n")).collect();
        let steps: Vec<_> = steps.iter().map(|step| format!("    {step}")).collect();
        return format!(
            "{{\n  \"recorded_by\": \"Cuelight\",\n{header}  \"steps\": [\n{}\n  ]\n}}\n",
            steps.join(",\n")
        );
    }
    let mut text: String =
        header.iter().map(|(key, value)| format!("{key}: {}\n", flow(value))).collect();
    text = format!("{RECORDED}\n{text}steps:\n");
    for step in steps {
        text += &match step["expect"].as_object() {
            Some(expect) if expect.len() > 1 => {
                let lines = expect
                    .iter()
                    .map(|(path, value)| format!("      {}: {}\n", word(path), flow(value)));
                format!("  - expect:\n{}", lines.collect::<String>())
            }
            Some(_) => format!("  - expect: {}\n", flow(&step["expect"])),
            None => format!("  - {}\n", flow(step)),
        };
    }
    text
}

/// A value as YAML on one line.
fn flow(value: &Json) -> String {
    match value {
        Json::String(text) => word(text),
        Json::Array(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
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
