//! Pictures and sounds to and from their file formats.

mod picture;

pub use picture::{read_picture, write_png};
