//! What part of the picture is seen: following, panning, zoom, shake, and snapping to pixels.

mod lens;
mod motion;
mod shake;
mod spec;

pub use lens::Lens;
pub use motion::{Camera, Framing};
pub use spec::{CameraSpec, DeadZone};
