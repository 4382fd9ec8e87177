use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use crate::files::Files;

/// A game reads few files, so looking at each is cheap, and it works however an editor saves.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A broken edit may be mended by a file that was never read, so it is tried again unprompted.
const RETRY_EVERY: Duration = Duration::from_secs(2);

type Stamp = Option<(SystemTime, u64)>;

/// Notices when a file that a game has read is saved.
#[derive(Default)]
pub struct Watch {
    stamps: BTreeMap<PathBuf, Stamp>,
    since_look: Duration,
    until_retry: Option<Duration>,
}

impl Watch {
    /// Watches these files too, as they are now.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    /// Asks for another try after one that failed and took so long.
    pub fn retry_later(&mut self, took: Duration) {
        self.until_retry = Some(RETRY_EVERY + took * 20);
    }

    /// Whether it is time to load the game again, after `elapsed` more of playing from `files`.
    pub fn is_due(&mut self, elapsed: Duration, files: &Files) -> bool {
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
