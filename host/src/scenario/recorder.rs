//! Writing a recording's files while it is being played.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use cuelight_sim::internal::base::Input;
use serde_json::{Map, Value as Json};

use super::{
    carried,
    spelling::Spelling,
    trace::{self, Tracer},
    transcript::Transcript,
};
use crate::{
    engine::Engine,
    error::{Error, Result},
    files::{beside, write_whole},
    load::has_ending,
};

/// Is told of each tick before and after it is played. However the process then ends, the files
/// that [`Self::flush`] last wrote are a scenario and its trace.
pub(crate) struct Recorder {
    path: PathBuf,
    /// The save that play began from, until it is written.
    start: Option<Vec<u8>>,
    transcript: Transcript,
    tracer: Tracer,
    /// The scenario's and the trace's, from the first flush on.
    files: Option<[File; 2]>,
    /// Whether a tick began and did not end.
    is_in_tick: bool,
}

impl Recorder {
    /// Nothing is written yet. `start` is a game at tick 0, or one straight from a save.
    pub fn new(path: &Path, start: &Engine) -> Result<Self> {
        for output in [path, &save_beside(path), &trace::path_beside(path)] {
            start.files().ensure_not_input(output)?;
        }
        let spelling = if has_ending(path, &["json"]) { Spelling::Json } else { Spelling::Yaml };
        Ok(Self {
            path: path.into(),
            start: start.is_resumed().then(|| start.to_save()).transpose()?,
            transcript: Transcript::new(spelling, &origin(start, path), start),
            tracer: Tracer::new(start.sim()),
            files: None,
            is_in_tick: false,
        })
    }

    /// Refuses a path that cannot be written: nobody should learn that after playing.
    pub fn check_path(&self) -> Result<()> {
        let (path, folder) = (&self.path, beside(&self.path, "."));
        let probe = match path.exists() {
            true => File::options().append(true).open(path),
            false => fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)),
        };
        probe.map(drop).map_err(|cause| unwritten(path, cause))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes the input of the tick that a game is about to play.
    pub fn before(&mut self, input: &Input, engine: &Engine) {
        self.transcript.add(input, engine);
        self.is_in_tick = true;
    }

    pub fn after(&mut self, engine: &Engine) {
        self.tracer.note(engine.sim());
        self.is_in_tick = false;
    }

    /// Forgets all after the tick that a game has been taken back to.
    pub fn go_back_to(&mut self, engine: &Engine) {
        if engine.tick() < self.transcript.end() {
            self.transcript.truncate(engine.tick());
            self.tracer.go_back_to(engine.sim());
            self.is_in_tick = false;
        }
    }

    /// Says how things stand, unless the last tick failed or the game has been taken back from it.
    /// `also_expect` are paths of the report to pin, beside the usual ones.
    pub fn sum_up(&mut self, engine: &Engine, also_expect: &[&str]) {
        if !self.is_in_tick && engine.tick() == self.transcript.end() {
            self.transcript.sum_up(engine, also_expect);
        }
        self.tracer.pack();
    }

    /// Brings the files up to date. A pipe or a device cannot be written to twice, and waits for
    /// [`Self::finish`].
    pub fn flush(&mut self) -> Result<()> {
        if self.files.is_none() && (self.path.is_file() || !self.path.exists()) {
            self.write_start()?;
            let create = |path: &Path| File::create(path).map_err(|cause| unwritten(path, cause));
            self.files = Some([create(&self.path)?, create(&trace::path_beside(&self.path))?]);
        }
        let Some([scenario, trace]) = &self.files else { return Ok(()) };
        self.transcript.spell();
        let copied =
            self.transcript.tape.copy_to(scenario).and_then(|()| self.tracer.tape.copy_to(trace));
        copied.map_err(|cause| unwritten(&self.path, cause))
    }

    pub fn finish(mut self, engine: &Engine, also_expect: &[&str]) -> Result<()> {
        self.sum_up(engine, also_expect);
        if self.files.is_some() {
            return self.flush();
        }
        self.write_start()?;
        if self.path.is_file() || !self.path.exists() {
            write_whole(&trace::path_beside(&self.path), |out| out.write_all(self.tracer.pack()))?;
        }
        write_whole(&self.path, |out| out.write_all(self.transcript.spell()))
    }

    fn write_start(&mut self) -> Result<()> {
        let Some(save) = self.start.take() else { return Ok(()) };
        write_whole(&save_beside(&self.path), |out| out.write_all(&save))
    }
}

fn save_beside(scenario: &Path) -> PathBuf {
    scenario.with_extension("start")
}

fn unwritten(path: &Path, cause: std::io::Error) -> Error {
    Error::in_file(path, format_args!("cannot be written: {cause}"))
}

/// The keys that say what a scenario at `path` plays.
fn origin(start: &Engine, path: &Path) -> Map<String, Json> {
    let mut keys = Map::from_iter(start.game_name().map(|name| ("game".into(), name.into())));
    if start.files().is_disk() {
        let real = |path: &Path| {
            path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or(path.into())
        };
        let level = start.first_level();
        // The level's own name stays, for if it is a link, its paths count from where the link is.
        let folder_of = |file: &Path| real(&beside(file, "."));
        let level = folder_of(level).join(level.file_name().unwrap_or_default());
        let level = pathdiff::diff_paths(&level, folder_of(path)).unwrap_or(level);
        keys.insert("level".into(), level.to_string_lossy().replace('\\', "/").into());
    }
    if start.is_resumed() {
        let save = save_beside(path);
        keys.insert("save".into(), save.file_name().unwrap_or_default().to_string_lossy().into());
    }
    // A save has the slots and the profile in it.
    keys.extend(carried::keys_of(Some(start.first_kept()).filter(|_| !start.is_resumed())));
    keys
}
