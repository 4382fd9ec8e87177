//! Pictures and sounds to and from their file formats, and snapshots drawn without a window.

mod canvas;
mod clip;
mod glyphs;
mod ink;
mod inker;
mod picture;
mod pictures;
mod raster;

pub(crate) use canvas::Canvas;
pub use clip::read_clip;
pub(crate) use glyphs::Glyphs;
pub use ink::Ink;
pub use picture::{read_picture, write_png};
pub(crate) use pictures::Pictures;
pub use raster::{Rasteriser, texel_bounds};
