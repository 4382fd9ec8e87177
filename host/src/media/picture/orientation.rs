//! A camera stores a photo as its sensor lay, and notes in the EXIF data which way is up.

use cuelight_sim::internal::base::Picture;

const ORIENTATION_TAG: u16 = 0x0112;

/// The picture as it is meant to be seen. EXIF data that is damaged or silent leaves it as it is.
pub(super) fn upright(stored: Picture, exif: &[u8]) -> Picture {
    let Some(code @ 2..=8) = orientation(exif) else { return stored };
    let (transposes, mirrors_x, mirrors_y) =
        (code >= 5, matches!(code, 2 | 3 | 7 | 8), matches!(code, 3 | 4 | 6 | 7));
    let turn = |x, y| if transposes { (y, x) } else { (x, y) };
    let (width, height) = turn(stored.width(), stored.height());
    Picture::from_fn(width, height, |x, y| {
        let (x, y) = turn(x, y);
        stored.pixel(
            if mirrors_x { stored.width() - 1 - x } else { x },
            if mirrors_y { stored.height() - 1 - y } else { y },
        )
    })
}

/// The tag's value in the first directory of a TIFF structure, whose entries are 12 bytes each.
fn orientation(exif: &[u8]) -> Option<u16> {
    let is_little = exif.starts_with(b"II");
    let short = |at: usize| {
        let bytes = *exif.get(at..)?.first_chunk()?;
        Some(if is_little { u16::from_le_bytes(bytes) } else { u16::from_be_bytes(bytes) })
    };
    let offset = *exif.get(4..)?.first_chunk()?;
    let read = if is_little { u32::from_le_bytes } else { u32::from_be_bytes };
    let directory = read(offset) as usize;
    let mut entries = (0..short(directory)?).map(|index| directory + 2 + 12 * usize::from(index));
    short(entries.find(|entry| short(*entry) == Some(ORIENTATION_TAG))? + 8)
}
