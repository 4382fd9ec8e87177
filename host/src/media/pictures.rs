//! The pictures of one level and its map.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use cuelight_sim::internal::{
    assets::Artwork,
    base::{Color, Picture, limits},
};
use path_clean::PathClean;

use super::read_picture;
use crate::{
    aseprite,
    error::{Error, Result},
    files::Files,
};

/// A file, and the colour that stands for "see-through" in it.
type Key = (PathBuf, Option<Color>);

/// Reads each picture once, up to a limit for them all.
#[derive(Default)]
pub(crate) struct Pictures {
    known: RefCell<HashMap<Key, Arc<Picture>>>,
    bytes: Cell<usize>,
}

impl Pictures {
    /// The picture in a file, with each pixel of the colour `clear` made see-through.
    pub fn get(&self, files: &Files, path: &Path, clear: Option<Color>) -> Result<Arc<Picture>> {
        let key = (path.clean(), clear);
        if let Some(known) = self.known.borrow().get(&key) {
            return Ok(known.clone());
        }
        // A map goes on past a picture that it may not need, and must not decode on without end.
        let mut picture = self.spend(path, 0).and_then(|()| read_picture(files, path))?;
        self.spend(path, picture.pixels().len())?;
        if let Some(clear) = clear {
            picture = Picture::from_fn(picture.width(), picture.height(), |x, y| {
                Some(picture.pixel(x, y)).filter(|pixel| *pixel != clear).unwrap_or(Color::CLEAR)
            });
        }
        Ok(self.known.borrow_mut().entry(key).or_insert(Arc::new(picture)).clone())
    }

    /// All the frames, tags and slices in an Aseprite file.
    pub fn artwork(&self, files: &Files, path: &Path) -> Result<Artwork> {
        let bytes = self.spend(path, 0).and_then(|()| files.read(path))?;
        let artwork =
            aseprite::read(&bytes, usize::MAX).map_err(|cause| Error::in_file(path, cause))?;
        self.spend(path, artwork.frames.iter().map(|(picture, _)| picture.pixels().len()).sum())?;
        Ok(artwork)
    }

    fn spend(&self, path: &Path, more: usize) -> Result<()> {
        self.bytes.update(|bytes| bytes.saturating_add(more));
        let most = limits::PICTURE_BYTES >> 20;
        let cause = format_args!("takes the level's pictures over the limit of {most} MiB");
        if self.bytes.get() > limits::PICTURE_BYTES {
            Err(Error::in_file(path, cause))
        } else {
            Ok(())
        }
    }
}
