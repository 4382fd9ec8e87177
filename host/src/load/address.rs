//! The path of a level: its file, and after a `#` which level of that file's world.

use std::path::{Path, PathBuf};

use cuelight_sim::internal::base::Name;
use path_clean::PathClean;

use crate::files::{Files, beside};

pub(crate) struct Address {
    pub file: PathBuf,
    pub level: Option<Name>,
}

impl Address {
    /// A file whose own name has a `#` is taken as that file.
    pub fn of(files: &Files, path: &Path) -> Self {
        match path.file_name().and_then(|name| name.to_str()?.rsplit_once('#')) {
            Some((file, level)) if !files.exists(path) => {
                Self { file: path.with_file_name(file), level: Some(level.into()) }
            }
            _ => Self { file: path.into(), level: None },
        }
    }

    /// As game code and saves have it.
    pub fn seen_from(&self, first_level: &Path) -> Name {
        let (target, folder) = (self.file.clean(), beside(first_level, "").clean());
        let path = pathdiff::diff_paths(&target, folder).unwrap_or(target).clean();
        let level = self.level.as_ref().map_or(String::new(), |level| format!("#{level}"));
        (path.to_string_lossy().replace('\\', "/") + &level).into()
    }
}
