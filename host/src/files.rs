//! The one seam that bytes come through, and the one way that they leave.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fs,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use cuelight_sim::base::limits;
use path_clean::PathClean;

use crate::error::{Error, Result};

/// Where a game's files are: on disk, or built into the binary.
#[derive(Clone, Debug, Default)]
pub struct Files {
    built_in: Option<&'static include_dir::Dir<'static>>,
    opened: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Files {
    /// The files on disk.
    pub fn disk() -> Self {
        Self::default()
    }

    /// A folder built into the binary.
    pub fn built_in(folder: &'static include_dir::Dir<'static>) -> Self {
        Self { built_in: Some(folder), opened: Arc::default() }
    }

    /// Whether there is a file at `path`.
    pub fn exists(&self, path: &Path) -> bool {
        match self.built_in {
            Some(folder) => folder.get_file(path.clean()).is_some(),
            None => path.is_file(),
        }
    }

    /// The files directly in a folder, sorted; none if there is no such folder.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<_> = match self.built_in {
            Some(root) => (root.get_dir(folder.clean()).into_iter())
                .flat_map(|folder| folder.files().map(|file| file.path().into()))
                .collect(),
            None => fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .collect(),
        };
        paths.sort();
        paths
    }

    /// Whether these are the files on disk.
    pub fn is_disk(&self) -> bool {
        self.built_in.is_none()
    }

    /// The bytes of a file.
    pub fn read(&self, path: &Path) -> Result<Cow<'static, [u8]>> {
        let bytes = match self.built_in {
            Some(folder) => (folder.get_file(path.clean()).map(|file| file.contents().into()))
                .ok_or_else(|| io::Error::other("no such file is built into this game")),
            None => {
                self.opened_set().insert(path.into());
                read_within_limit(path).map(Cow::Owned)
            }
        };
        bytes.map_err(|cause| Error::in_file(path, format_args!("cannot be read: {cause}")))
    }

    /// The text of a file: UTF-8, or UTF-16 with a byte order mark.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        let bytes = self.read(path)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
            let cause = "this is not UTF-8 text; save the file as UTF-8";
            return Err(Error::at(path, line.map(|index| index + 1), cause));
        }
        Ok(text.into_owned())
    }

    /// Every path on disk that was asked for so far, found or not.
    pub fn opened(&self) -> Vec<PathBuf> {
        self.opened_set().iter().cloned().collect()
    }

    /// Refuses an output path that is one of the files read so far.
    pub fn ensure_not_input(&self, output: &Path) -> Result<()> {
        self.opened_set().iter().try_for_each(|input| refuse_overwrite(input, output))
    }

    fn opened_set(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Refuses an output path that is, by whatever name, the file `input`.
pub fn refuse_overwrite(input: &Path, output: &Path) -> Result<()> {
    if input.is_file()
        && output.is_file()
        && same_file::is_same_file(input, output).unwrap_or(false)
    {
        return Err(Error::in_file(output, "is an input of this run; choose another output"));
    }
    Ok(())
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is over {} MiB", limits::FILE_BYTES >> 20));
    let file = fs::File::open(path)?;
    let stated = file.metadata()?.len();
    if stated > limits::FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(stated as usize);
    // A pipe states no length, so the limit is applied to what arrives as well.
    let length = file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if length as u64 > limits::FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// The path that `file` means by `reference`, with either kind of slash.
pub fn beside(file: &Path, reference: &str) -> PathBuf {
    let joined = file.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"));
    joined.components().collect()
}

/// Writes a file whole or not at all: a failure or a kill leaves what was there before.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&fs::File>) -> io::Result<()>,
) -> Result<()> {
    let fill = |file: &fs::File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let attempt = || {
        // A link is written through, and a device or pipe written to: neither may be replaced.
        if path.exists() && !path.is_file() {
            return fill(&fs::File::create(path)?);
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(io::Error::from)
    };
    attempt().map_err(|cause| Error::in_file(path, format_args!("cannot be written: {cause}")))
}
