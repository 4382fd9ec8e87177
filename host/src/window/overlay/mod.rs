//! What the window shows over a game or instead of one, drawn in the window's own pixels.

mod keys_screen;
mod list;
mod menu;
mod pen;
mod status;

pub use keys_screen::KeysScreen;
pub use menu::Menu;
pub use pen::Pen;
pub use status::{Timings, draw_problem, draw_timeline, draw_toast, timeline_part};
