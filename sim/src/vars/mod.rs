//! Named numbers and strings, and the texts that follow them.

mod conversion;
mod format;
mod table;
mod value;

pub use format::Template;
pub use table::Vars;
pub use value::Value;
