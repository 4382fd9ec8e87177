//! Finding the scenarios below a folder.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{
    error::{Error, Result},
    files::Files,
    load::{Source, has_ending},
};

/// Every scenario below a folder, sorted. Hidden folders, `target`, and levels are passed over; a
/// file that might be a scenario but cannot be read is listed, so that its error is not missed.
pub fn scenarios_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_ours = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || (name == "target" && entry.file_type().is_dir()))
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_ours) {
        let path = entry.map_err(|cause| Error::in_file(folder, cause))?.into_path();
        let shape = || Source::read(&Files::disk(), &path)?.shape();
        if has_ending(&path, &["yaml", "yml", "json"])
            && path.is_file()
            && shape().ok().is_none_or(|shape| shape.is_scenario())
        {
            found.push(path);
        }
    }
    Ok(found)
}
