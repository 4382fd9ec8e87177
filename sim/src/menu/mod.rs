//! Screens: what a level or a game says they hold, how they are steered, and how they look.
//!
//! A [`Page`] is a screen with its words and pictures filled in. It knows no world, so a window's
//! own menus are pages too.

mod arrangement;
mod choice;
pub mod options;
mod page;
mod paint;
mod screen;
mod steer;

pub use choice::{Choice, Field, Slider};
pub use page::{Control, Item, Page};
pub use screen::{NineSlice, Placement, Screen};
pub use steer::{Act, Cursor};
