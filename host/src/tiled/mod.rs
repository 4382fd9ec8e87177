//! Reading maps saved by Tiled.

use std::path::Path;

use cuelight_sim::level::{Imported, LevelSpec};

use crate::{
    error::{Error, Result},
    files::Files,
};

pub(crate) fn import(_: &Files, path: &Path, _: &str) -> Result<(LevelSpec, Imported)> {
    Err(Error::in_file(path, "is a Tiled map, which cannot be read yet"))
}
