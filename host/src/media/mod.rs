//! Pictures and sounds to and from their file formats, and glyphs as pictures.

mod clip;
mod glyphs;
mod ink;
mod inker;
mod picture;
mod pictures;

pub use clip::read_clip;
pub(crate) use glyphs::Glyphs;
pub use ink::Ink;
pub use picture::{encode_png, read_picture, write_png};
pub(crate) use pictures::Pictures;
