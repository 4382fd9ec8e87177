use std::{
    fs::File,
    io::{self, BufWriter},
    path::Path,
};

use crate::{
    error::{Error, Result},
    files::write_whole,
};

/// [`write_whole`] for content whose making has a result, and errors of its own.
pub(super) fn write_whole_from<T>(
    path: &Path,
    make: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<T> {
    let mut made = None;
    let written = write_whole(path, |out| match made.insert(make(out)) {
        Ok(_) => Ok(()),
        Err(_) => Err(io::ErrorKind::Other.into()),
    });
    match made {
        Some(Err(error)) => Err(error),
        made => written.and_then(|()| made.expect("a written file was made")),
    }
}

pub(super) fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::in_file(path, format_args!("cannot be written: {cause}"))
}
