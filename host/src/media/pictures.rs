//! The pictures of one level and its map.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use cuelight_sim::base::{Color, Picture, limits};
use path_clean::PathClean;

use super::read_picture;
use crate::{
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
        let mut picture = read_picture(files, path)?;
        self.bytes.update(|bytes| bytes + picture.pixels().len());
        if self.bytes.get() > limits::PICTURE_BYTES {
            let most = limits::PICTURE_BYTES >> 20;
            let cause = format!("takes the level's pictures over the limit of {most} MiB");
            return Err(Error::in_file(path, cause));
        }
        if let Some(clear) = clear {
            picture = Picture::from_fn(picture.width(), picture.height(), |x, y| {
                Some(picture.pixel(x, y)).filter(|pixel| *pixel != clear).unwrap_or(Color::CLEAR)
            });
        }
        Ok(self.known.borrow_mut().entry(key).or_insert(Arc::new(picture)).clone())
    }
}
