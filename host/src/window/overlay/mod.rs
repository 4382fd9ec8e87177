//! What the window shows over a game or instead of one, drawn in the window's own pixels.

mod demos;
mod hand;
mod options;
mod pen;
mod status;

pub use demos::Demos;
pub use hand::Touch;
pub use options::{Facts, Options, Wish};
pub use pen::Pen;
pub use status::{Timings, draw_problem, draw_timeline, draw_toast, timeline_part};
