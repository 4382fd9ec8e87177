//! A process on a desktop: its clock, its signals, its data folder and its standard error.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
    time::Duration,
};
pub use std::{thread::sleep, time::Instant};

use crate::{
    engine::Engine,
    error::Result,
    outputs,
    storage::{Folder, Store},
};

/// The exit status of a program that was interrupted.
const INTERRUPTED: i32 = 130;

/// When the first Ctrl-C or SIGTERM came.
static SIGNALLED: OnceLock<Instant> = OnceLock::new();

/// From now on the first signal ends play in good order, and a later one ends a game that is stuck.
pub fn catch_signals() {
    let on_signal = || {
        if SIGNALLED.get_or_init(Instant::now).elapsed() > Duration::from_secs(1) {
            std::process::exit(INTERRUPTED);
        }
    };
    // A game that has set a handler of its own keeps it.
    ctrlc::set_handler(on_signal).ok();
}

pub fn is_interrupted() -> bool {
    SIGNALLED.get().is_some()
}

/// Where a game keeps things: in a chosen folder, else in its own part of the user's data folder.
pub fn store(engine: &Engine, chosen: Option<&Path>) -> Arc<dyn Store> {
    match chosen.map_or_else(|| Folder::of(engine), |path| Ok(Folder::at(path.into()))) {
        Ok(folder) => Arc::new(folder),
        Err(reason) => Arc::new(reason),
    }
}

/// Gives the player a new file of about this name, and says where it is.
pub fn hand_over(store: &dyn Store, name: &str, text: &str) -> Result<String> {
    let path = outputs::unused(&store.path(name));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    store.write(&name, text.as_bytes()).map(|()| path.display().to_string())
}

/// Does something with standard error shut.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let _shut = gag::Gag::stderr();
    work()
}
