//! The pictures of one level and its map.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use cuelight_sim::internal::base::{Color, Picture, limits};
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
        let within_limit = || {
            let most = limits::PICTURE_BYTES >> 20;
            let cause = format_args!("takes the level's pictures over the limit of {most} MiB");
            if self.bytes.get() > limits::PICTURE_BYTES {
                Err(Error::in_file(path, cause))
            } else {
                Ok(())
            }
        };
        // A map goes on past a picture that it may not need, and must not decode on without end.
        let mut picture = within_limit().and_then(|()| read_picture(files, path))?;
        self.bytes.update(|bytes| bytes + picture.pixels().len());
        within_limit()?;
        if let Some(clear) = clear {
            picture = Picture::from_fn(picture.width(), picture.height(), |x, y| {
                Some(picture.pixel(x, y)).filter(|pixel| *pixel != clear).unwrap_or(Color::CLEAR)
            });
        }
        Ok(self.known.borrow_mut().entry(key).or_insert(Arc::new(picture)).clone())
    }
}
