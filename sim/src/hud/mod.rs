//! What is shown beside and over the world: panels, widgets, the log and screens.

mod layout;
mod log;
mod screen;
mod spec;

pub(crate) use layout::{Hud, Widget};
pub(crate) use log::Log;
pub use screen::{Choice, Placement, Screen};
pub use spec::{BarSpec, IconsSpec, LogSpec, MinimapSpec, PanelSpec, PopupSpec, Side, TextSpec};
