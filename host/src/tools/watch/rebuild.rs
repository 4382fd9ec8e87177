//! From an edit of a game's code to a new program that goes on where this one was.
//!
//! The new program first rehearses: with no window, it plays what has been played. So one that
//! cannot load the level, panics or hangs never takes over, and nothing is lost.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::{NamedTempFile, TempPath};

use super::{
    cargo,
    job::Job,
    past::Past,
    stamps::{Stamp, Stamps, stamp},
};
use crate::{
    app::App,
    error::{Error, Result},
    status::note,
    window::play::{Timeline, without_panic},
};

/// Variables of the environment that name a file with a [`Past`], and say what to do with it.
const REHEARSE: &str = "CUELIGHT_REHEARSE";
const TAKE_OVER: &str = "CUELIGHT_TAKE_OVER";

/// Keeps the running program up with its sources.
pub struct Rebuild {
    folder: PathBuf,
    program: PathBuf,
    /// The program's file as it was when this process started.
    running: Stamp,
    sources: Stamps,
    is_stale: bool,
    stage: Stage,
    problem: Option<Error>,
}

enum Stage {
    Idle,
    Building(Job),
    Rehearsing { job: Job, program: PathBuf, _past: TempPath },
}

impl Rebuild {
    /// For the crate in `folder`, if that is still there.
    pub fn new(folder: &Path) -> Option<Self> {
        let program = env::current_exe().ok().filter(|_| folder.join("Cargo.toml").is_file())?;
        let mut sources = Stamps::default();
        sources.have_changed(cargo::sources(folder, &program));
        let (folder, running) = (folder.into(), stamp(&program));
        Some(Self {
            folder,
            program,
            running,
            sources,
            is_stale: false,
            stage: Stage::Idle,
            problem: None,
        })
    }

    /// Why the code as it is now cannot be played.
    pub fn problem(&self) -> Option<&Error> {
        self.problem.as_ref()
    }

    /// Looks for edits. One of the level may mend what a rehearsal stumbled on.
    pub fn look(&mut self, is_level_edited: bool) {
        if self.sources.have_changed([]) || is_level_edited && self.problem.is_some() {
            self.sources.have_changed(cargo::sources(&self.folder, &self.program));
            self.is_stale = true;
        }
    }

    /// Takes the next step, without waiting. The last one does not return.
    pub fn advance(&mut self, timeline: &mut Timeline, is_frozen: bool) {
        let stage = std::mem::replace(&mut self.stage, Stage::Idle);
        match self.after(stage, timeline, is_frozen) {
            Ok(stage) => self.stage = stage,
            Err(problem) => self.problem = Some(problem),
        }
    }

    fn after(
        &mut self,
        mut stage: Stage,
        timeline: &mut Timeline,
        is_frozen: bool,
    ) -> Result<Stage> {
        match &mut stage {
            // A build is let finish, since its compiler would outlive a Cargo that was killed.
            Stage::Building(job) => {
                let Some(ended) = job.ended().map_err(cannot_rebuild)? else { return Ok(stage) };
                if self.is_stale {
                    return Ok(Stage::Idle);
                }
                let program = cargo::outcome(&ended.out, &ended.err)?;
                self.problem = None;
                if stamp(&program) == self.running {
                    return Ok(Stage::Idle);
                }
                let past = write(&Past::of(timeline, is_frozen)?).map_err(cannot_rebuild)?;
                let job =
                    Job::start(successor(&program, REHEARSE, &past)).map_err(cannot_rebuild)?;
                Ok(Stage::Rehearsing { job, program, _past: past })
            }
            _ if self.is_stale => {
                self.is_stale = false;
                timeline.notify("Rebuilding.");
                if cfg!(windows) {
                    // There a running program cannot be replaced, but can be moved aside.
                    let aside = format!("{}.old", std::process::id());
                    fs::rename(&self.program, self.program.with_extension(aside)).ok();
                }
                let job = Job::start(cargo::build(&self.folder, &self.program));
                job.map(Stage::Building).map_err(cannot_rebuild)
            }
            Stage::Rehearsing { job, program, .. } => {
                let Some(ended) = job.ended().map_err(cannot_rebuild)? else { return Ok(stage) };
                if !ended.is_success {
                    note(ended.err.trim_end());
                    let cause = ended.err.lines().filter_map(|line| line.strip_prefix("error: "));
                    Error::all(cause.map(Error::new))?;
                    return Err(Error::new("the rebuilt game crashed"));
                }
                let program = std::mem::take(program);
                drop(stage);
                let past = write(&Past::of(timeline, is_frozen)?).map_err(cannot_rebuild)?;
                Err(cannot_rebuild(replace_process(successor(&program, TAKE_OVER, &past))))
            }
            Stage::Idle => Ok(stage),
        }
    }
}

/// What the program before this one had played, if this one has taken its place.
pub fn inheritance() -> Option<Result<Past>> {
    let path = env::var_os(TAKE_OVER)?;
    let past = read(path.as_ref());
    fs::remove_file(path).ok();
    Some(past)
}

/// Rehearses, if that is what this process was started for.
pub fn rehearse(app: &App, file: Option<&Path>) -> Option<Result<()>> {
    let path = env::var_os(REHEARSE)?;
    Some(without_panic(|| {
        let timeline = read(path.as_ref())?.played_on(app.open(file)?)?;
        timeline.engine().sim().snapshot(&Default::default(), &mut Default::default());
        Ok(())
    }))
}

/// A program with this one's arguments.
fn successor(program: &Path, task: &str, past: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(env::args_os().skip(1)).env(task, past);
    command
}

/// Makes this process that command, so that the terminal and whoever waits for it notice nothing.
fn replace_process(mut command: Command) -> io::Error {
    cfg_select! {
        unix => std::os::unix::process::CommandExt::exec(&mut command),
        _ => command.spawn().err().unwrap_or_else(|| std::process::exit(0)),
    }
}

fn write(past: &Past) -> io::Result<TempPath> {
    let path = NamedTempFile::new()?.into_temp_path();
    fs::write(&path, rmp_serde::to_vec_named(past).map_err(io::Error::other)?)?;
    Ok(path)
}

fn read(path: &Path) -> Result<Past> {
    let bytes = fs::read(path).map_err(|cause| Error::in_file(path, cause))?;
    rmp_serde::from_slice(&bytes).map_err(|cause| Error::in_file(path, cause))
}

fn cannot_rebuild(cause: io::Error) -> Error {
    Error::new(format_args!("cannot rebuild the game: {cause}"))
}
