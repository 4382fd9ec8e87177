//! What becomes of a mistake of game code: it stops an author, and a player plays on.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use crate::{
    error::{Error, Result},
    status::complain,
};

const MOST_LOGGED: usize = 100;

pub(crate) struct Mistakes {
    are_fatal: bool,
    logged: Mutex<BTreeSet<String>>,
}

impl Default for Mistakes {
    fn default() -> Self {
        Self { are_fatal: cfg!(feature = "test"), logged: Mutex::default() }
    }
}

impl Mistakes {
    /// Fails with a mistake's error, or else logs that the first time.
    pub fn meet(&self, mistake: &str, error: Error) -> Result<()> {
        if self.are_fatal {
            return Err(error);
        }
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.len() < MOST_LOGGED && logged.insert(mistake.into()) {
            complain(&error);
        }
        Ok(())
    }
}
