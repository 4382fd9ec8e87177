//! Showing edits to a game while it is being played.
//!
//! After any edit, the same inputs are played to the same tick. Edited files are loaded by this
//! process. Edited code is built into a new program, which then takes this one's place.

mod cargo;
mod job;
mod past;
mod rebuild;
mod stamps;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use cuelight_sim::internal::assets::SPRITE_FOLDERS;
use past::Past;
use rebuild::Rebuild;
pub use rebuild::rehearse;
use stamps::Stamps;

use crate::{
    app::App,
    engine::Engine,
    error::{Error, Result},
    files::beside,
    status::complain,
    window::play::{Timeline, without_panic},
};

/// A game reads few files, so looking at each is cheap, and it works however an editor saves.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A broken edit may be mended by a file that was never read, so it is tried again unprompted.
const RETRY_EVERY: Duration = Duration::from_secs(2);

/// Follows the edits to a game's files and code.
pub struct Watch {
    app: App,
    file: Option<PathBuf>,
    files: Stamps,
    since_look: Duration,
    until_retry: Option<Duration>,
    /// Why the files as they are now cannot be played.
    problem: Option<Error>,
    rebuild: Option<Rebuild>,
    /// What the program before this one had played, until it has been played here.
    inherited: Option<Result<Past>>,
}

impl Watch {
    /// Watches the game that `app` opened from `file`.
    pub fn new(app: &App, file: Option<PathBuf>, engine: &Engine) -> Self {
        let mut files = Stamps::default();
        files.have_changed(files_of(engine));
        Self {
            app: app.clone(),
            file,
            files,
            since_look: Duration::ZERO,
            until_retry: None,
            problem: None,
            rebuild: app.source().and_then(Rebuild::new),
            inherited: rebuild::inheritance(),
        }
    }

    /// What is wrong with the last edit.
    pub fn problem(&self) -> Option<&Error> {
        self.rebuild.as_ref().and_then(Rebuild::problem).or(self.problem.as_ref())
    }

    /// Lets `elapsed` pass, and says whether the timeline has been played again on an edit.
    pub fn follow(
        &mut self,
        elapsed: Duration,
        timeline: &mut Timeline,
        is_frozen: &mut bool,
    ) -> bool {
        if let Some(past) = self.inherited.take() {
            self.problem = past.and_then(|past| self.take_over(&past, timeline, is_frozen)).err();
            *is_frozen |= self.problem.is_some();
            return true;
        }
        self.since_look += elapsed;
        let looks = self.since_look >= LOOK_EVERY;
        let is_edited = looks && self.files.have_changed(files_of(timeline.engine()));
        if looks {
            self.since_look = Duration::ZERO;
            self.rebuild.iter_mut().for_each(|rebuild| rebuild.look(is_edited));
        }
        self.rebuild.iter_mut().for_each(|rebuild| rebuild.advance(timeline, *is_frozen));
        self.until_retry = self.until_retry.map(|left| left.saturating_sub(elapsed));
        let retries = self.until_retry.take_if(|left| is_edited || left.is_zero()).is_some();
        (is_edited || retries) && self.reload(timeline)
    }

    fn take_over(&self, past: &Past, timeline: &mut Timeline, is_frozen: &mut bool) -> Result<()> {
        *is_frozen = past.is_frozen;
        timeline.replace(past.timeline(self.app.open(self.file.as_deref())?)?)?;
        timeline.seek(past.tick)
    }

    fn reload(&mut self, timeline: &mut Timeline) -> bool {
        let began = Instant::now();
        let edited = without_panic(|| {
            Past::of(timeline, false)?.played_on(self.app.open(self.file.as_deref())?)
        });
        let problem = edited.and_then(|edited| timeline.replace(edited)).err();
        if let Some(problem) = &problem {
            if self.problem.as_ref() != Some(problem) {
                complain(problem);
            }
            self.until_retry = Some(RETRY_EVERY + began.elapsed() * 20);
        }
        self.problem = problem;
        self.problem.is_none()
    }
}

/// The files that a game has read, and the folders that a new sprite may be dropped into.
fn files_of(engine: &Engine) -> impl Iterator<Item = PathBuf> {
    let folders = SPRITE_FOLDERS.map(|folder| beside(engine.first_level(), folder));
    engine.files().opened().into_iter().chain(folders)
}
