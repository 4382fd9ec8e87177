//! From what a window reports to each tick's `Input`.

mod bindings;
mod command;
mod devices;
mod intent;
mod keymap;
mod layout;
mod queue;

pub use command::Command;
pub use devices::{Axis, Devices, Event, Stroke};
pub use intent::Intent;
pub use keymap::Keymap;
pub use layout::Layout;
pub use queue::InputQueue;
