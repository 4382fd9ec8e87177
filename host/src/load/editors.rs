//! Choosing the reader for a file that an editor saved.

use std::sync::Arc;

use cuelight_sim::internal::base::Optional;

use super::{Source, has_ending};
use crate::{error::Result, files::Files, import::World, ldtk::Project, tiled::TiledWorld};

/// The endings of the files that hold or list several levels.
pub(super) const WORLDS: [&str; 2] = ["ldtk", "world"];

/// The levels of a file, if it is one that has several.
pub(super) fn world(files: &Files, source: &Source) -> Result<Option<Arc<dyn World>>> {
    Ok(if Optional::Ldtk.is_kept() && source.shape()?.is_ldtk() {
        Some(files.once(&source.path, || Project::read(source))?)
    } else if Optional::TiledWorlds.is_kept() && has_ending(&source.path, &["world"]) {
        Some(files.once(&source.path, || TiledWorld::read(files, source))?)
    } else {
        None
    })
}
