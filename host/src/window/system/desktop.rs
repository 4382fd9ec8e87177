//! A process on a desktop: its signals and its standard error.

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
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

/// Does something with standard error shut.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let _shut = gag::Gag::stderr();
    work()
}
