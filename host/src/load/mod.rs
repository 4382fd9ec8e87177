//! From files to a level that is ready to play.

mod assets;
#[cfg(target_family = "wasm")]
mod erased;
mod level;
mod library;
mod locate;
mod source;
mod survey;

pub(crate) use level::Description;
pub(crate) use library::Library;
pub(crate) use source::{Source, has_ending};
pub(crate) use survey::Survey;
