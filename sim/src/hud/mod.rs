//! What is shown beside and over the world: panels, widgets and the log.

mod layout;
mod log;
mod spec;

pub(crate) use layout::{Hud, Widget};
pub(crate) use log::Log;
pub use spec::{BarSpec, IconsSpec, LogSpec, MinimapSpec, PanelSpec, PopupSpec, Side, TextSpec};
