//! The files that a map refers to, each read once.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use cuelight_sim::internal::base::Picture;
use path_clean::PathClean;

use super::{
    document::{Document, Element},
    json, xml,
};
use crate::{
    error::{Error, Result},
    files::{Files, beside},
    import::Allowance,
    media::Pictures,
};

pub(super) struct Library<'a> {
    files: &'a Files,
    documents: HashMap<PathBuf, Result<Rc<Document>>>,
    pictures: &'a Pictures,
    pub allowance: Allowance,
}

/// Parses a file in the syntax that it starts in, since Tiled's endings vary and mislead.
pub(super) fn parse(path: &Path, text: &str) -> Result<Document> {
    let root = if text.trim_start().starts_with('<') {
        xml::parse(path, text)
    } else {
        json::parse(path, text)
    };
    Ok(Document { path: path.into(), root: root? })
}

impl<'a> Library<'a> {
    pub fn new(files: &'a Files, pictures: &'a Pictures) -> Self {
        let (documents, allowance) = Default::default();
        Self { files, documents, pictures, allowance }
    }

    /// The file that an attribute names, if the element has that attribute.
    pub fn document(&mut self, element: Element, attribute: &str) -> Result<Option<Rc<Document>>> {
        let Some(reference) = element.text(attribute) else { return Ok(None) };
        let path = beside(element.file, reference);
        if let Some(known) = self.documents.get(&path.clean()) {
            return known.clone().map(Some);
        }
        let text = self.files.read_text(&path).map_err(|error| blame(element, attribute, &error));
        let document = text.and_then(|text| parse(&path, &text)).map(Rc::new);
        self.documents.entry(path.clean()).or_insert(document).clone().map(Some)
    }

    /// The picture of a tileset, a tile or an image layer, with its colour key applied.
    pub fn picture(&mut self, owner: Element) -> Result<Option<Arc<Picture>>> {
        let (element, source, key) = match owner.child("image") {
            Some(image) => (image, "source", "trans"),
            None => (owner, "image", "transparentcolor"),
        };
        let Some(reference) = element.text(source) else {
            let cause =
                "a picture inside a Tiled file is not read; save it as a PNG file beside it";
            return if element.child("data").is_some() {
                Err(element.error(cause))
            } else {
                Ok(None)
            };
        };
        let (path, key) = (beside(element.file, reference), element.color(key)?);
        let picture = self.pictures.get(self.files, &path, key);
        picture.map(Some).map_err(|error| blame(element, source, &error))
    }
}

/// Puts a file's failure to be read at the line that names it.
fn blame(element: Element, attribute: &str, error: &Error) -> Error {
    let reference = element.text(attribute).unwrap_or_default();
    element.error_in(attribute, format_args!("`{reference}` {}", error.problems()[0].cause))
}
