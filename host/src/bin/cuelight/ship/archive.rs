use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::Path,
};

use cuelight::{
    error::{Error, Result},
    internal::{files::write_whole, outputs::ARCHIVE_COMMENT},
};
use zip::{ZipWriter, write::SimpleFileOptions};

/// The files that a player gets, by path, each with its Unix permissions.
#[derive(Default)]
pub struct Archive(BTreeMap<String, (Vec<u8>, u32)>);

impl Archive {
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), (bytes.into(), 0o644));
    }

    pub fn add_runnable(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), (bytes.into(), 0o755));
    }

    /// Adds a program or a library under its own name. `folder` is empty or ends in a slash.
    pub fn add_binary(&mut self, folder: &str, file: &Path) -> Result<()> {
        let name = file.file_name().unwrap_or_default().display();
        read(file).map(|bytes| self.add_runnable(&format!("{folder}{name}"), bytes))
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(|(bytes, _)| &bytes[..])
    }

    /// Writes it as a zip file, and says so.
    pub fn write(&self, path: &Path) -> Result<String> {
        write_whole(path, |out| {
            let mut zip = ZipWriter::new(out);
            for (path, (bytes, permissions)) in &self.0 {
                zip.start_file(path, SimpleFileOptions::default().unix_permissions(*permissions))?;
                zip.write_all(bytes)?;
            }
            zip.set_comment(ARCHIVE_COMMENT)?;
            zip.finish().map(drop).map_err(io::Error::from)
        })?;
        let kilobytes = path.metadata().map_or(0, |file| file.len().div_ceil(1000));
        Ok(format!("wrote {}: {} files, {kilobytes} kB", path.display(), self.0.len()))
    }
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).map_err(|cause| Error::in_file(file, format_args!("cannot be read: {cause}")))
}
