//! Picture files.

mod bmp;
mod decode;
mod orientation;

use std::{io, path::Path, sync::Arc};

use cuelight_sim::internal::base::Picture;

use crate::{
    aseprite,
    error::{Error, Result},
    files::{Files, write_whole},
    outputs::PNG_CHUNK,
};

/// Reads a PNG, JPEG, GIF or BMP file, or the first frame of an Aseprite file.
pub fn read_picture(files: &Files, path: &Path) -> Result<Picture> {
    let bytes = files.read(path)?;
    if aseprite::is_aseprite(&bytes) {
        let mut artwork = aseprite::read(&bytes, 1).map_err(|cause| Error::in_file(path, cause))?;
        return Ok(Arc::unwrap_or_clone(artwork.frames.remove(0).0));
    }
    decode::picture(&bytes).map_err(|cause| Error::in_file(path, cause))
}

/// Writes a picture as a PNG file.
pub fn write_png(path: &Path, picture: &Picture) -> Result<()> {
    write_whole(path, |out| encode_png(out, picture))
}

/// Gives the bytes of that file to a writer.
pub fn encode_png(out: impl io::Write, picture: &Picture) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels())?;
    writer.write_chunk(png::chunk::ChunkType(PNG_CHUNK), &[])?;
    writer.finish().map_err(io::Error::from)
}
