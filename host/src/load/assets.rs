//! The files that a level names, each read once.

use std::{
    cell::RefCell,
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use cuelight_sim::internal::{
    assets::{Artwork, Assets, SPRITE_ENDINGS},
    base::{Name, Optional, Picture},
    sound::Clip,
    text::OutlineFont,
};

use super::{address::Address, has_ending};
use crate::{
    error::{Error, Result},
    files::{Files, beside},
    media::{Pictures, read_clip},
};

type Cache<T> = RefCell<HashMap<PathBuf, Arc<T>>>;

/// What has been read for one level. It is dropped after loading, so the level alone keeps it alive.
#[derive(Default)]
pub(super) struct Shelf {
    pub pictures: Pictures,
    artworks: Cache<Artwork>,
    fonts: Cache<OutlineFont>,
    clips: Cache<Clip>,
}

/// The files around one file of a level.
pub(super) struct Surroundings<'a> {
    pub files: &'a Files,
    pub shelf: &'a Shelf,
    pub file: &'a Path,
    /// The level's own file, which a path that is only `#LEVEL` means.
    pub own: &'a Path,
    /// The game's first level, from whose folder the others are named.
    pub first_level: &'a Path,
}

impl Surroundings<'_> {
    fn cached<T>(
        &self,
        cache: &Cache<T>,
        reference: &str,
        read: impl FnOnce(&Files, &Path) -> Result<T>,
    ) -> Result<Arc<T>, String> {
        let path = beside(self.file, reference);
        if let Some(known) = cache.borrow().get(&path) {
            return Ok(known.clone());
        }
        let loaded = Arc::new(read(self.files, &path).map_err(|error| explain(reference, &error))?);
        cache.borrow_mut().insert(path, loaded.clone());
        Ok(loaded)
    }
}

fn explain(reference: &str, error: &Error) -> String {
    let problem = &error.problems()[0];
    match problem.line {
        Some(line) => format!("{reference}:{line}: {}", problem.cause),
        None => format!("`{reference}` {}", problem.cause),
    }
}

impl Assets for Surroundings<'_> {
    fn exists(&self, path: &str) -> bool {
        self.files.exists(&beside(self.file, path))
    }

    fn text(&self, path: &str) -> Result<String, String> {
        self.files.read_text(&beside(self.file, path)).map_err(|error| explain(path, &error))
    }

    fn doubt(&self, path: &str, line: usize, cause: String) {
        self.files.doubt(&beside(self.file, path), line, cause);
    }

    fn picture(&self, path: &str) -> Result<Arc<Picture>, String> {
        let picture = self.shelf.pictures.get(self.files, &beside(self.file, path), None);
        picture.map_err(|error| explain(path, &error))
    }

    fn artwork(&self, path: &str) -> Result<Option<Arc<Artwork>>, String> {
        let is_artwork =
            Optional::Aseprite.is_kept() && has_ending(path.as_ref(), &SPRITE_ENDINGS[1..]);
        let read = |files: &Files, path: &Path| self.shelf.pictures.artwork(files, path);
        is_artwork.then(|| self.cached(&self.shelf.artworks, path, read)).transpose()
    }

    fn font(&self, path: &str) -> Result<Arc<OutlineFont>, String> {
        self.cached(&self.shelf.fonts, path, |files, path| {
            OutlineFont::new(files.read(path)?).map_err(Error::new)
        })
    }

    fn clip(&self, path: &str) -> Result<Arc<Clip>, String> {
        self.cached(&self.shelf.clips, path, read_clip)
    }

    fn level(&self, path: &str) -> Result<Name, String> {
        let target = match path.strip_prefix('#').filter(|_| !self.exists(path)) {
            Some(level) => Address { file: self.own.into(), level: Some(level.into()) },
            None => Address::of(self.files, &beside(self.file, path)),
        };
        if target.file != self.own && !self.files.exists(&target.file) {
            return Err(format!("there is no level file `{path}`"));
        }
        Ok(target.seen_from(self.first_level))
    }

    fn pictures_in(&self, folder: &str) -> Vec<Name> {
        let files = self.files.list(&beside(self.file, folder));
        let is_sprite = |ending| SPRITE_ENDINGS.iter().any(|known| *known == ending);
        let pictures = files.iter().filter(|path| path.extension().is_some_and(is_sprite));
        pictures.filter_map(|path| Some(path.file_stem()?.to_str()?.into())).collect()
    }
}
