//! Writing a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Component, Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// The names of files that are still being written begin so.
const DRAFT: &str = ".cuelight-draft-";
/// As many as Linux follows.
const MOST_LINKS: u32 = 40;

/// Writes a file whole or not at all: a failure or a kill leaves what was there before.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    if cfg!(target_family = "wasm") {
        return Err(Error::in_file(path, "cannot be written in a browser"));
    }
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let attempt = || {
        // A link is written through, and a device or pipe written to: neither may be replaced.
        if path.exists() && !path.is_file() {
            return fill(&File::create(path)?);
        }
        let target = resolve(path)?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        remove_dead_drafts(folder);
        let draft = new_draft(folder)?;
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(io::Error::from)
    };
    attempt().map_err(|cause| unwritable(path, cause))
}

pub(crate) fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::in_file(path, format_args!("cannot be written: {cause}"))
}

/// A file with no name, which not even a kill leaves behind, on the disk where `path` will be.
pub(crate) fn scratch_for(path: &Path) -> io::Result<File> {
    if path.exists() && !path.is_file() {
        return tempfile::tempfile();
    }
    let target = resolve(path)?;
    tempfile::tempfile_in(target.ancestors().skip(1).find(|it| it.exists()).unwrap_or(&target))
}

/// Where a write to `path` lands: every link and `..` is followed, also where nothing is there yet.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let (mut place, mut links) = (PathBuf::new(), 0);
    follow(&std::path::absolute(path)?, &mut place, &mut links).map(|()| place)
}

fn follow(path: &Path, place: &mut PathBuf, links: &mut u32) -> io::Result<()> {
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = place.pop(),
            Component::Prefix(_) | Component::RootDir => place.push(part),
            Component::Normal(name) => match place.join(name).read_link() {
                Err(_) => place.push(name),
                Ok(_) if *links == MOST_LINKS => return Err(io::Error::other("its links loop")),
                Ok(target) => {
                    *links += 1;
                    follow(&target, place, links)?;
                }
            },
        }
    }
    Ok(())
}

/// A draft is locked for as long as its writer lives.
fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let draft = tempfile::Builder::new()
            .prefix(DRAFT)
            .make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, no draft is taken for dead either.
        draft.as_file().lock().ok();
        // Another writer may have taken it for dead just before the lock.
        if draft.path().exists() {
            return Ok(draft);
        }
    }
}

fn remove_dead_drafts(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for draft in entries.filter(|it| it.file_name().to_string_lossy().starts_with(DRAFT)) {
        if let Ok(file) = File::open(draft.path())
            && file.try_lock().is_ok()
        {
            fs::remove_file(draft.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_removes_the_drafts_of_killed_writers_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let dead = new_draft(folder.path()).unwrap().into_temp_path();
        let living = new_draft(folder.path()).unwrap();
        write_whole(&folder.path().join("a"), |out| out.write_all(b"a")).unwrap();
        assert_eq!((dead.exists(), living.path().exists()), (false, true));
    }
}
