use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    path::Path,
};

use crate::{
    error::Result,
    files::{scratch_for, unwritable, write_whole},
};

/// [`write_whole`] for content that takes a whole run to make, and has errors of its own.
/// It is made in a file with no name, so that a run which is killed leaves nothing.
pub(super) fn write_whole_from<T>(
    path: &Path,
    make: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<T> {
    let scratch = scratch_for(path).map_err(|cause| unwritable(path, cause))?;
    let mut draft = BufWriter::new(&scratch);
    let made = make(&mut draft)?;
    write_whole(path, |out| {
        draft.flush()?;
        draft.rewind()?;
        io::copy(&mut &scratch, out).map(drop)
    })?;
    Ok(made)
}
