//! The one rule for all that a command writes: an output replaces only an earlier output of its own
//! kind, never a file of the game's, and no two outputs share a path.

mod kind;

use std::path::{Path, PathBuf};

#[cfg(feature = "explore")]
pub(crate) use kind::COVERAGE_MARK;
pub use kind::{ARCHIVE_COMMENT, Kind};
#[cfg(feature = "test")]
pub(crate) use kind::{GIF_END, TEMPLATE_MARK, WAV_END};
pub(crate) use kind::{PNG_CHUNK, RECORDED};

use crate::{
    engine::Engine,
    error::{Error, Result},
    files::{refuse_overwrite, resolve, scratch_for, unwritable},
    load::Survey,
    scenario::trace,
};

/// The files that a command is going to write, to be checked before it starts.
#[derive(Default)]
pub struct Outputs(Vec<Output>);

struct Output {
    kind: Kind,
    path: PathBuf,
    /// The recording that it is a side file of.
    beside: Option<PathBuf>,
}

impl Outputs {
    /// These and another, if its flag was given.
    pub fn with(mut self, kind: Kind, path: Option<&Path>) -> Self {
        let Some(path) = path else { return self };
        self.0.push(Output { kind, path: path.into(), beside: None });
        if kind == Kind::Recording {
            let sides = [
                (Kind::Trace, trace::path_beside(path)),
                (Kind::Save, path.with_extension("start")),
            ];
            self.0.extend(sides.map(|(kind, side)| Output {
                kind,
                path: side,
                beside: Some(path.into()),
            }));
        }
        self
    }

    /// Refuses an output that cannot be written, that shares a path with another, or whose path
    /// has anything but an earlier output of its kind.
    pub fn check(&self) -> Result<()> {
        let mut taken = Vec::new();
        for output @ Output { path, .. } in &self.0 {
            // A device or a pipe holds nothing to lose.
            if path.exists() && !path.is_file() && !path.is_dir() {
                continue;
            }
            let place = resolve(path).map_err(|cause| unwritable(path, cause))?;
            if taken.iter().any(|other: &PathBuf| is_same_place(other, &place)) {
                return Err(Error::in_file(path, "is given for two outputs"));
            }
            output.check_at(&place)?;
            taken.push(place);
        }
        Ok(())
    }

    /// As [`Self::check`], and refuses the files of a game, the `inputs` of its run among them.
    pub(crate) fn check_for(&self, game: &Engine, inputs: &[&Path]) -> Result<()> {
        self.spare(&game.files().opened())?;
        for Output { path, .. } in self.0.iter().filter(|output| output.beside.is_none()) {
            inputs.iter().try_for_each(|input| refuse_overwrite(input, path))?;
        }
        self.check()?;
        // An earlier screenshot may since have become a backdrop of a level that is far from this one.
        let is_at_risk = |it: &Output| {
            it.kind.can_be_an_asset() && resolve(&it.path).is_ok_and(|it| it.is_file())
        };
        if self.0.iter().any(is_at_risk) {
            self.spare(&Survey::files_of(game))?;
        }
        Ok(())
    }

    /// Refuses an output that is one of these files.
    pub(crate) fn spare(&self, files: &[PathBuf]) -> Result<()> {
        self.0
            .iter()
            .try_for_each(|it| files.iter().try_for_each(|file| refuse_overwrite(file, &it.path)))
    }
}

impl Output {
    fn check_at(&self, place: &Path) -> Result<()> {
        let Self { kind, path, .. } = self;
        let unwritable = |cause| unwritable(path, cause);
        match place.metadata() {
            Ok(found) if found.is_dir() => return Err(Error::in_file(path, "is a folder")),
            Ok(found) if found.permissions().readonly() => {
                return Err(Error::in_file(path, "is read-only"));
            }
            // An empty file holds nothing to lose, and is what `mktemp` gives.
            Ok(found) if found.len() > 0 && !kind.is_at(place).map_err(unwritable)? => {
                return Err(Error::in_file(
                    path,
                    format_args!(
                        "exists, and is not {} that Cuelight wrote; choose another output, or remove it first",
                        kind.noun()
                    ),
                ));
            }
            Ok(_) => self.spare_namesakes()?,
            Err(_) => {}
        }
        scratch_for(place).map(drop).map_err(unwritable)
    }

    /// `run.yaml` and `run.json` would have the same side files.
    fn spare_namesakes(&self) -> Result<()> {
        let Some(recording) = &self.beside else { return Ok(()) };
        let namesakes = ["yaml", "yml", "json"].map(|ending| recording.with_extension(ending));
        let owns_it = |other: &&PathBuf| {
            !is_same_place(other, recording) && Kind::Recording.is_at(other).unwrap_or(false)
        };
        namesakes.iter().find(owns_it).map_or(Ok(()), |other| {
            let cause = format_args!("belongs to {}; choose another output", other.display());
            Err(Error::in_file(&self.path, cause))
        })
    }
}

fn is_same_place(one: &Path, other: &Path) -> bool {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    one == other
        || (ignores_case && one.as_os_str().eq_ignore_ascii_case(other))
        || (one.is_file()
            && other.is_file()
            && same_file::is_same_file(one, other).unwrap_or(false))
}

/// `path` if nothing is there, else the first free one of `NAME-2.ENDING`, `NAME-3.ENDING` and so on.
pub(crate) fn unused(path: &Path) -> PathBuf {
    let [name, ending] =
        [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().display());
    let numbered = (2..).map(|number| path.with_file_name(format!("{name}-{number}.{ending}")));
    let mut paths = std::iter::once(path.to_path_buf()).chain(numbered);
    paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers never end")
}
