//! Pictures and sounds to and from their file formats, and snapshots drawn without a window.

mod clip;
mod ink;
mod inker;
mod picture;
mod raster;

pub use clip::read_clip;
pub use ink::Ink;
pub(crate) use inker::Inker;
pub use picture::{read_picture, write_png};
pub use raster::{Rasteriser, texel_bounds};
