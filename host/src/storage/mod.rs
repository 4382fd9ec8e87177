//! What a player keeps from one run of a game to the next: slots, the profile and settings.

#[cfg(target_family = "wasm")]
mod browser;
mod folder;
mod keeper;
mod settings;
mod writer;

use std::path::PathBuf;

#[cfg(target_family = "wasm")]
pub(crate) use browser::Browser;
pub(crate) use folder::Folder;
pub(crate) use keeper::Keeper;
pub(crate) use settings::{Settings, read_source};
pub(crate) use writer::Writer;

use crate::error::{Error, Result};

/// One game's values, by names that any system allows for a file.
pub(crate) trait Store: Send + Sync {
    /// The names that have a value.
    fn list(&self) -> Result<Vec<String>>;

    /// `None` if the name has no value.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>>;

    /// Writes a value whole, or leaves the old one.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()>;

    /// A name with no value is left so.
    fn remove(&self, name: &str) -> Result<()>;

    /// What to call a value in a message, and for a folder, its file.
    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }
}

/// The store of a game that has none, for this reason: it is empty and takes nothing.
impl Store for Error {
    fn list(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn read(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn write(&self, _: &str, _: &[u8]) -> Result<()> {
        Err(self.clone())
    }

    fn remove(&self, _: &str) -> Result<()> {
        Ok(())
    }
}
