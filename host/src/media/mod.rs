//! Pictures and sounds to and from their file formats, and snapshots drawn without a window.

mod animation;
mod clip;
mod ink;
mod inker;
mod output;
mod picture;
mod raster;
mod soundtrack;

pub use animation::{Animation, write_gif};
pub use clip::read_clip;
pub use ink::Ink;
pub(crate) use inker::Inker;
pub use picture::{read_picture, write_png};
pub use raster::{Rasteriser, texel_bounds};
pub use soundtrack::{Soundtrack, write_wav};
