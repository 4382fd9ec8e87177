//! Files saved by Aseprite. A library takes their chunks apart; it cannot flatten all of them.

mod blend;
mod document;
mod flatten;
mod notes;

use cuelight_sim::internal::{assets::Artwork, base::Optional};

use self::{document::Document, flatten::Painter};

/// Whether a file's bytes are of this format.
pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    Optional::Aseprite.is_kept() && bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// What a file holds, with no more than `most` of its frames.
pub(crate) fn read(bytes: &[u8], most: usize) -> Result<Artwork, String> {
    let read = || {
        let document = Document::parse(bytes, most)?;
        let mut painter = Painter::new(&document);
        let frames = document.frames.iter().enumerate().map(|(index, frame)| {
            Ok((painter.frame(index)?.into(), f32::from(frame.milliseconds)))
        });
        Ok(Artwork {
            frames: frames.collect::<Result<_, String>>()?,
            tags: notes::tags(&document.tags, document.frames.len())?,
            slices: document.slices.iter().map(notes::slice).collect(),
        })
    };
    read().map_err(|cause: String| format!("is not a usable Aseprite file: {cause}"))
}
