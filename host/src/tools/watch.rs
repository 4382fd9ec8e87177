//! Showing edits to a game while it is being played.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use crate::{
    app::App,
    engine::Engine,
    error::Error,
    files::Files,
    status::complain,
    window::play::{Timeline, without_panic},
};

/// A game reads few files, so looking at each is cheap, and it works however an editor saves.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A broken edit may be mended by a file that was never read, so it is tried again unprompted.
const RETRY_EVERY: Duration = Duration::from_secs(2);

type Stamp = Option<(SystemTime, u64)>;

/// Loads a game again when a file that it has read is saved.
pub struct Watch {
    app: App,
    file: Option<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
    since_look: Duration,
    until_retry: Option<Duration>,
    problem: Option<Error>,
}

impl Watch {
    /// Watches the game that `app` opened from `file`.
    pub fn new(app: &App, file: Option<PathBuf>, engine: &Engine) -> Self {
        let (stamps, since_look, until_retry, problem) = Default::default();
        let mut watch = Self { app: app.clone(), file, stamps, since_look, until_retry, problem };
        watch.add(engine.files().opened());
        watch
    }

    /// What is wrong with the last edit.
    pub fn problem(&self) -> Option<&Error> {
        self.problem.as_ref()
    }

    /// Lets `elapsed` pass, and says whether the timeline has been played again on an edit.
    pub fn follow(&mut self, elapsed: Duration, timeline: &mut Timeline) -> bool {
        if !self.is_due(elapsed, timeline.engine().files()) {
            return false;
        }
        let began = Instant::now();
        let edited = without_panic(|| timeline.replayed_on(self.app.open(self.file.as_deref())?));
        let problem = edited.map(|edited| timeline.replace(edited)).err();
        if let Some(problem) = &problem {
            if self.problem.as_ref() != Some(problem) {
                complain(problem);
            }
            self.until_retry = Some(RETRY_EVERY + began.elapsed() * 20);
        }
        self.problem = problem;
        self.problem.is_none()
    }

    /// Watches these files too, as they are now.
    fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    /// Whether it is time to load the game again, after `elapsed` more of playing from `files`.
    fn is_due(&mut self, elapsed: Duration, files: &Files) -> bool {
        self.until_retry = self.until_retry.map(|left| left.saturating_sub(elapsed));
        self.since_look += elapsed;
        if self.since_look < LOOK_EVERY {
            return false;
        }
        self.since_look = Duration::ZERO;
        self.add(files.opened());
        let mut has_changed = false;
        for (path, known) in &mut self.stamps {
            let now = stamp(path);
            has_changed |= std::mem::replace(known, now) != now;
        }
        self.until_retry.take_if(|left| has_changed || left.is_zero()).is_some() || has_changed
    }
}

fn stamp(path: &Path) -> Stamp {
    let facts = path.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}
