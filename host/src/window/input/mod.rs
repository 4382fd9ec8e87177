//! From what a window reports to each tick's `Input`.

mod bindings;
mod command;
mod devices;
mod intent;
mod keymap;
mod layout;
mod pads;
mod queue;
mod steady;

pub use command::Command;
pub use devices::{Devices, Event, Press, Stroke};
pub use intent::Intent;
pub use keymap::Keymap;
pub use layout::Layout;
pub use pads::{Axis, PadEvent};
pub use queue::InputQueue;
