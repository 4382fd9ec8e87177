//! A page in a browser, which has a clock of its own, cannot wait, and has no standard error.

use std::{path::Path, sync::Arc, time::Duration};

use crate::{
    engine::Engine,
    error::{Error, Result},
    page,
    storage::{Browser, Store},
};

/// As `std`'s, which panics here.
#[derive(Clone, Copy)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(page::now() / 1000.0))
    }

    pub fn duration_since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    pub fn elapsed(self) -> Duration {
        Self::now().duration_since(self)
    }
}

/// The browser already waits for the display.
pub fn sleep(_: Duration) {}

pub fn store(engine: &Engine, _: Option<&Path>) -> Arc<dyn Store> {
    Arc::new(Browser::of(engine))
}

pub fn hand_over(_: &dyn Store, name: &str, text: &str) -> Result<String> {
    page::ask("download", [name.into(), text.into()]).map_err(Error::new)?;
    Ok(format!("{name}, in your downloads"))
}

pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    work()
}
