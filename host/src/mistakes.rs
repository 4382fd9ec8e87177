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

#[derive(Default)]
pub(crate) struct Mistakes {
    logged: Mutex<BTreeSet<String>>,
}

impl Mistakes {
    /// Fails with a mistake's error, or else logs that the first time.
    pub fn meet(&self, mistake: &str, error: Error) -> Result<()> {
        if cfg!(feature = "test") {
            return Err(error);
        }
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.len() < MOST_LOGGED && logged.insert(mistake.into()) {
            complain(&error);
        }
        Ok(())
    }
}
