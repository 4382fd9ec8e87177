use std::{io, path::Path};

use cuelight_sim::base::{Picture, limits};
use image::{ExtendedColorType, ImageEncoder, ImageError, ImageReader, codecs::png::PngEncoder};

use crate::{
    error::{Error, Result},
    files::{Files, write_whole},
};

/// Reads a PNG, JPEG or BMP file.
pub fn read_picture(files: &Files, path: &Path) -> Result<Picture> {
    let bytes = files.read(path)?;
    let decode = || {
        let mut reader = ImageReader::new(io::Cursor::new(&bytes)).with_guessed_format()?;
        let mut most = image::Limits::default();
        most.max_image_width = Some(limits::PICTURE_SIDE);
        most.max_image_height = Some(limits::PICTURE_SIDE);
        reader.limits(most);
        reader.decode()
    };
    match decode().map(image::DynamicImage::into_rgba8) {
        Ok(image) => Ok(Picture::new(image.width(), image.height(), image.into_raw())),
        Err(ImageError::Limits(_)) => {
            let side = limits::PICTURE_SIDE;
            Err(Error::in_file(path, format_args!("is over the limit of {side}×{side} pixels")))
        }
        Err(cause) => Err(Error::in_file(path, format_args!("is not a usable picture: {cause}"))),
    }
}

/// Writes a picture as a PNG file.
pub fn write_png(path: &Path, picture: &Picture) -> Result<()> {
    write_whole(path, |out| {
        PngEncoder::new(out)
            .write_image(
                picture.pixels(),
                picture.width(),
                picture.height(),
                ExtendedColorType::Rgba8,
            )
            .map_err(io::Error::other)
    })
}
