//! Named numbers and strings, and the texts that follow them.

mod format;
mod value;

pub use format::Template;
pub use value::{Value, Vars};
