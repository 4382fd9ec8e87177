//! Why a game's state could not be stored or brought back.

use std::fmt;

/// A Rust game's state that serde refuses, so that it can be neither hashed nor saved.
#[derive(Clone, Debug, PartialEq)]
pub struct StateError(String);

impl fmt::Display for StateError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the game's state cannot be stored: {}", self.0)
    }
}

impl std::error::Error for StateError {}

impl serde::ser::Error for StateError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(cause.to_string())
    }
}

/// Why a save does not load. It reads on from the file's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are something else.
    NotASave,
    /// A later Cuelight wrote it, in this version of the format.
    Version(u32),
    /// It is cut short or altered.
    Damaged(String),
    /// The game's state has changed its type in a way that the save cannot follow.
    Outgrown(String),
}

impl SaveError {
    pub(crate) fn damaged(cause: impl fmt::Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotASave => out.write_str("is not a Cuelight save"),
            Self::Version(version) => {
                write!(out, "is a save of format version {version}, which needs a later Cuelight")
            }
            Self::Damaged(cause) => write!(out, "is a damaged save: {cause}"),
            Self::Outgrown(cause) => write!(out, "does not fit this version of the game: {cause}"),
        }
    }
}

impl std::error::Error for SaveError {}
