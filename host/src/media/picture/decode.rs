//! One library a format: the `image` crate has them all, and alone would take a tenth of a clean build.

use std::{fmt, io::Cursor};

use cuelight_sim::internal::base::{Color, Optional, Picture, limits};
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::{bmp, orientation};

/// Why some bytes give no picture.
pub(super) enum Refusal {
    Unknown,
    TooLarge,
    Damaged(String),
}

/// The picture in a file's bytes. They tell the format, since an ending can mislead.
pub(super) fn picture(bytes: &[u8]) -> Result<Picture, Refusal> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] if Optional::Png.is_kept() => png(bytes),
        [0xff, 0xd8, 0xff, ..] if Optional::Jpeg.is_kept() => jpeg(bytes),
        [b'G', b'I', b'F', b'8', ..] if Optional::Gif.is_kept() => gif(bytes),
        [b'B', b'M', ..] if Optional::Bmp.is_kept() => bmp::picture(bytes),
        _ => Err(Refusal::Unknown),
    }
}

fn png(bytes: &[u8]) -> Result<Picture, Refusal> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let size = checked(header.width as usize, header.height as usize)?;
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(Refusal::TooLarge)?];
    if reader.next_frame(&mut samples)?.bit_depth == png::BitDepth::Sixteen {
        let nearest =
            |sample: &[u8; 2]| ((u32::from(u16::from_be_bytes(*sample)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(nearest).collect();
    }
    Ok(Picture::from_samples(size, samples))
}

fn jpeg(bytes: &[u8]) -> Result<Picture, Refusal> {
    let lenient = DecoderOptions::default().set_strict_mode(false);
    let options = lenient.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers()?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = checked(width, height)?;
    if decoder.input_colorspace() == Some(ColorSpace::Luma) {
        decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::Luma));
    }
    let picture = Picture::from_samples(size, decoder.decode()?);
    Ok(orientation::upright(picture, decoder.exif().map_or(&[], |exif| exif)))
}

/// The first frame, which may cover only a part of the picture.
fn gif(bytes: &[u8]) -> Result<Picture, Refusal> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes)?;
    let [width, height] = checked(decoder.width().into(), decoder.height().into())?;
    let frame = decoder.next_frame_info()?.ok_or(Refusal::Damaged("it has no frame".into()))?;
    let [left, top] = [frame.left, frame.top].map(u32::from);
    let size = checked(frame.width.into(), frame.height.into())?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples)?;
    let part = Picture::from_samples(size, samples);
    Ok(Picture::from_fn(width, height, |x, y| {
        let (x, y) = (x.wrapping_sub(left), y.wrapping_sub(top));
        let pixel = (x < part.width() && y < part.height()).then(|| part.pixel(x, y));
        pixel.unwrap_or(Color::CLEAR)
    }))
}

/// The size, if a picture may have it.
pub(super) fn checked(width: usize, height: usize) -> Result<[u32; 2], Refusal> {
    if width.max(height) > limits::PICTURE_SIDE as usize {
        Err(Refusal::TooLarge)
    } else if width.min(height) == 0 {
        Err(Refusal::Damaged("it has no pixels".into()))
    } else {
        Ok([width as u32, height as u32])
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let side = limits::PICTURE_SIDE;
        match self {
            Self::Unknown => write!(
                out,
                "is not a usable picture: it is no PNG, JPEG, GIF or BMP, nor an Aseprite file"
            ),
            Self::TooLarge => write!(out, "is over the limit of {side}×{side} pixels"),
            Self::Damaged(cause) => write!(out, "is not a usable picture: {}", cause.trim()),
        }
    }
}
