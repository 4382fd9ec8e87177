//! What a level refers to by path or by name.

mod artwork;
mod scope;
mod sprite;

use std::sync::Arc;

pub use artwork::{Artwork, Slice, SliceKey, Tag};
pub(crate) use scope::{Kind, Scope, sprite_files};
pub use scope::{SPRITE_ENDINGS, SPRITE_FOLDERS};
pub use sprite::SpriteSpec;
pub(crate) use sprite::Sprites;

use crate::{
    base::{Name, Picture},
    sound::Clip,
    text::OutlineFont,
};

/// The files around one level file. The host reads them; an `Err` is the cause, for a user to read.
pub trait Assets {
    /// Whether there is a file at a path.
    fn exists(&self, path: &str) -> bool;

    /// The text of the file at a path.
    fn text(&self, path: &str) -> Result<String, String>;

    /// Notes something at a line of a file that plays, but that its author cannot have meant.
    fn doubt(&self, _path: &str, _line: usize, _cause: String) {}

    /// The picture at a path.
    fn picture(&self, path: &str) -> Result<Arc<Picture>, String>;

    /// All of the file at a path, if it is one of Aseprite's.
    fn artwork(&self, path: &str) -> Result<Option<Arc<Artwork>>, String>;

    /// The TTF or OTF font at a path.
    fn font(&self, path: &str) -> Result<Arc<OutlineFont>, String>;

    /// The recording at a path.
    fn clip(&self, path: &str) -> Result<Arc<Clip>, String>;

    /// The name by which the host will find the level at a path when the game goes there.
    fn level(&self, path: &str) -> Result<Name, String>;

    /// The names of the files of sprites in a folder, without their ending.
    fn pictures_in(&self, folder: &str) -> Vec<Name>;
}
