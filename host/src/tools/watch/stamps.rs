use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// When a file was last written, and its length; `None` while there is no such file.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let facts = path.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

/// Notices when files are saved.
#[derive(Default)]
pub struct Stamps(BTreeMap<PathBuf, Stamp>);

impl Stamps {
    /// Whether any has changed since the last call. From now on, `more` are among them.
    pub fn have_changed(&mut self, more: impl IntoIterator<Item = PathBuf>) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.0 {
            let now = stamp(path);
            has_changed |= std::mem::replace(known, now) != now;
        }
        for path in more {
            self.0.entry(path).or_insert_with_key(|path| stamp(path));
        }
        has_changed
    }
}
