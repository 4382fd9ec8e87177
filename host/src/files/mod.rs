//! The one seam that bytes come through, and the one way that they leave.

mod write;

use std::{
    any::{Any, TypeId},
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use cuelight_sim::internal::base::{limits, order};
use path_clean::PathClean;
pub use write::write_whole;
pub(crate) use write::{resolve, scratch_for, unwritable};

use crate::error::{Error, Result};

/// Where a game's files are: on disk, or built into the binary.
#[derive(Clone, Debug, Default)]
pub struct Files {
    built_in: Option<&'static include_dir::Dir<'static>>,
    notes: Arc<Mutex<Notes>>,
    made: Arc<Mutex<Made>>,
}

/// What has been made of files, by its type.
type Made = BTreeMap<(PathBuf, TypeId), Arc<dyn Any + Send + Sync>>;

#[derive(Debug, Default)]
struct Notes {
    opened: BTreeSet<PathBuf>,
    /// Each with its file and line.
    doubts: BTreeSet<(PathBuf, Option<usize>, String)>,
}

impl Files {
    /// The files on disk.
    pub fn disk() -> Self {
        Self::default()
    }

    /// A folder built into the binary.
    pub fn built_in(folder: &'static include_dir::Dir<'static>) -> Self {
        Self { built_in: Some(folder), ..Self::default() }
    }

    /// The same files, of which none has been read yet.
    pub(crate) fn unread(&self) -> Self {
        Self { notes: Arc::default(), ..self.clone() }
    }

    /// What `make` gives for a file the first time. A world's levels would else each read it all.
    pub(crate) fn once<T: Any + Send + Sync>(
        &self,
        path: &Path,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let made = || self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (path.clean(), TypeId::of::<T>());
        let known = made().get(&key).and_then(|known| known.clone().downcast().ok());
        let value = known.map_or_else(|| make().map(Arc::new), Ok)?;
        self.notes().opened.insert(path.into());
        made().insert(key, value.clone());
        Ok(value)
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
        order::sort_by(&mut paths, PathBuf::cmp);
        paths
    }

    /// The files in and below a folder, sorted, but for hidden folders, `target` and linked folders.
    pub(crate) fn below(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = folder.clean();
        let (mut found, folders): (_, Vec<PathBuf>) = match self.built_in {
            Some(root) => {
                let entries = root.get_dir(&folder).unwrap_or(root).entries().iter();
                entries.map(|entry| entry.path().into()).partition(|it: &PathBuf| self.exists(it))
            }
            None => self.list(&folder).into_iter().partition(|path| path.is_file()),
        };
        let is_passed_over = |folder: &Path| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with('.') || name == "target" || (self.is_disk() && folder.is_symlink())
        };
        found.extend(folders.iter().filter(|it| !is_passed_over(it)).flat_map(|it| self.below(it)));
        order::sort_by(&mut found, PathBuf::cmp);
        found
    }

    /// Whether these are the files on disk.
    pub fn is_disk(&self) -> bool {
        self.built_in.is_none()
    }

    /// The bytes of a file.
    pub fn read(&self, path: &Path) -> Result<Cow<'static, [u8]>> {
        self.notes().opened.insert(path.into());
        let bytes = match self.built_in {
            Some(folder) => (folder.get_file(path.clean()).map(|file| file.contents().into()))
                .ok_or_else(|| io::Error::other("no such file is built into this game")),
            None => read_within_limit(path).map(Cow::Owned),
        };
        bytes.map_err(|cause| Error::in_file(path, format_args!("cannot be read: {cause}")))
    }

    /// The text of a file: UTF-8, or UTF-16 with a byte order mark.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        text_of(path, &self.read(path)?)
    }

    /// Every path on disk that was asked for so far, found or not.
    pub fn opened(&self) -> Vec<PathBuf> {
        if self.is_disk() { self.asked_for() } else { Vec::new() }
    }

    /// The same, also for a folder that is built in.
    pub(crate) fn asked_for(&self) -> Vec<PathBuf> {
        self.notes().opened.iter().cloned().collect()
    }

    /// Refuses an output path that is one of the files read so far.
    pub fn ensure_not_input(&self, output: &Path) -> Result<()> {
        self.opened().iter().try_for_each(|input| refuse_overwrite(input, output))
    }

    /// Notes what is likely a mistake in a file, but does not keep it from being played.
    pub(crate) fn doubt(&self, file: &Path, line: impl Into<Option<usize>>, cause: String) {
        self.notes().doubts.insert((file.into(), line.into(), cause));
    }

    /// All that was doubted in the files read so far, as an error.
    pub(crate) fn doubts(&self) -> Result<()> {
        Error::all(
            self.notes().doubts.iter().map(|(file, line, cause)| Error::at(file, *line, cause)),
        )
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Refuses an output path that is, by whatever name, the file `input`.
pub fn refuse_overwrite(input: &Path, output: &Path) -> Result<()> {
    let is_input = |output: PathBuf| {
        output.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
    };
    if input.is_file() && resolve(output).is_ok_and(is_input) {
        return Err(Error::in_file(
            output,
            "is an input of this game or run; choose another output",
        ));
    }
    Ok(())
}

/// The text in a file's bytes.
pub(crate) fn text_of(path: &Path, bytes: &[u8]) -> Result<String> {
    decoded(bytes).map_err(|sound| {
        let line = sound.matches('\n').count() + 1;
        Error::at(path, line, "this is not UTF-8 text; save the file as UTF-8")
    })
}

/// A text, or as an error the part of it before its first fault. A library for encodings would
/// bring the tables of them all into a game for the web.
fn decoded(bytes: &[u8]) -> Result<String, String> {
    let utf_16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let characters = || char::decode_utf16(pairs.iter().copied().map(unit));
        let text = characters().map_while(Result::ok).collect();
        (text, odd.is_empty() && characters().all(|it| it.is_ok()))
    };
    let (text, is_whole) = match bytes {
        [0xff, 0xfe, rest @ ..] => utf_16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf_16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => (text.into(), true),
            Err(fault) => (String::from_utf8_lossy(&rest[..fault.valid_up_to()]).into(), false),
        },
    };
    if is_whole { Ok(text) } else { Err(text) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_utf_8_or_marked_utf_16_up_to_its_first_fault() {
        let spellings: [&[u8]; 4] =
            [b"\xc3\xa9", b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"];
        assert_eq!(spellings.map(decoded), [(); 4].map(|()| Ok("é".into())));
        let faulty: [&[u8]; 3] = [b"a\xe9b", b"\xff\xfea\0\0\xdcb\0", b"\xff\xfea\0b"];
        assert_eq!(faulty.map(decoded), [(); 3].map(|()| Err("a".into())));
    }
}
