//! From files to a level that is ready to play.

mod address;
mod assets;
mod editors;
mod level;
mod library;
mod locate;
mod parsed;
mod source;
mod survey;

pub(crate) use address::Address;
pub(crate) use level::Description;
pub(crate) use library::Library;
#[cfg(feature = "ship")]
pub use parsed::ParsedLevels;
pub(crate) use source::{Source, has_ending};
pub(crate) use survey::Survey;
