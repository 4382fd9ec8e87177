//! Play from tick to tick, kept small, so that a replay that differs can name the tick and field.

mod codec;
mod facts;

pub use codec::{TraceReader, TraceWriter};
pub use facts::Difference;
