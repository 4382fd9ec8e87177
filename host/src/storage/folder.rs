//! Finding a game's own folder in the user's data folder.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use cuelight_sim::internal::save::{Identity, Save};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Store;
use crate::{
    engine::Engine,
    error::{Error, Result},
    files::{Files, write_whole},
};

const SIGN: &str = "level.json";

/// Where one game's saves and settings are. It need not exist yet.
#[derive(Clone)]
pub(crate) struct Folder {
    path: PathBuf,
    sign: Option<Sign>,
}

/// Says which plain level a folder is for. Two levels may well share a name, so each is known by
/// where it is, and once it is no longer there, by what it is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Sign {
    level: String,
    identity: Identity,
}

impl Folder {
    pub const QUICK_SAVE: &str = "quick.save";

    pub fn at(path: PathBuf) -> Self {
        Self { path, sign: None }
    }

    /// The folder of a game, in the user's data folder.
    pub fn of(engine: &Engine) -> Result<Self> {
        let folders = directories::BaseDirs::new()
            .ok_or_else(|| Error::new("there is no home folder to save in"))?;
        Ok(Self::within(&folders.data_dir().join("cuelight"), engine))
    }

    /// Leaves word of whose folder this is, once there is anything in it.
    fn sign(&self) {
        let is_due =
            |sign: &&Sign| self.path.is_dir() && sign_in(&self.path).as_ref() != Some(sign);
        if let Some(sign) = self.sign.as_ref().filter(is_due) {
            // Without it the folder is still found for as long as the level stays where it is.
            write_whole(&self.path(SIGN), |out| writeln!(out, "{:#}", serde_json::json!(sign)))
                .ok();
        }
    }

    fn within(root: &Path, engine: &Engine) -> Self {
        let identity = engine.identity();
        let name = engine.game_name().or(identity.title.as_deref()).unwrap_or(&identity.file);
        let name = String::from_iter(
            name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }),
        );
        if engine.game_name().is_some() {
            return Self::at(root.join(name));
        }
        let place = fs::canonicalize(engine.first_level()).unwrap_or_default();
        let sign = Sign { level: place.to_string_lossy().into(), identity: identity.clone() };
        let mut name =
            format!("{name}-{:08x}", xxh3_64(place.as_os_str().as_encoded_bytes()) as u32);
        while sign_in(&root.join(&name)).is_some_and(|other| other.level != sign.level) {
            name.push('+');
        }
        let folder = Self { path: sign.folder(root, root.join(name)), sign: Some(sign) };
        folder.sign();
        folder
    }
}

impl Store for Folder {
    fn list(&self) -> Result<Vec<String>> {
        let files = Files::disk().list(&self.path);
        Ok(files.iter().filter_map(|file| Some(file.file_name()?.to_str()?.into())).collect())
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path(name);
        path.is_file().then(|| Files::disk().read(&path).map(Into::into)).transpose()
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_whole(&self.path(name), |out| out.write_all(bytes)).map(|()| self.sign())
    }

    fn remove(&self, name: &str) -> Result<()> {
        let path = self.path(name);
        let removed = path.exists().then(|| fs::remove_file(&path)).transpose();
        removed
            .map(drop)
            .map_err(|cause| Error::in_file(&path, format_args!("cannot be removed: {cause}")))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

impl Sign {
    /// The folder that this level has had so far, else `usual`.
    fn folder(&self, root: &Path, usual: PathBuf) -> PathBuf {
        if usual.is_dir() {
            return usual;
        }
        let paths = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
        let signed = Vec::from_iter(paths.map(|path| (sign_in(&path), path)));
        if let Some((_, own)) =
            signed.iter().find(|(sign, _)| sign.iter().any(|it| it.level == self.level))
        {
            return own.clone();
        }
        let orphans = signed.into_iter().filter_map(|(sign, path)| {
            let (is_signed, theirs) = match sign {
                Some(sign) => (true, (!Path::new(&sign.level).exists()).then_some(sign.identity)?),
                None => (
                    false,
                    Save::read(&fs::read(path.join(Folder::QUICK_SAVE)).ok()?).ok()?.identity,
                ),
            };
            let is_surely_ours = theirs.fingerprint == self.identity.fingerprint
                || (theirs.title.is_some() && theirs.title == self.identity.title);
            let age = path.metadata().and_then(|facts| facts.modified()).ok();
            theirs.matches(&self.identity).then_some((is_surely_ours, age, is_signed, path))
        });
        match orphans.max() {
            Some((true, _, true, path)) => return path,
            // It may be another level's still, so that one keeps it too.
            Some((.., path)) => _ = copy_files(&path, &usual),
            None => {}
        }
        usual
    }
}

fn sign_in(folder: &Path) -> Option<Sign> {
    serde_json::from_slice(&fs::read(folder.join(SIGN)).ok()?).ok()
}

fn copy_files(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)?.flatten().filter(|entry| entry.path().is_file()) {
        fs::copy(entry.path(), to.join(entry.file_name()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::App;

    struct Desk(tempfile::TempDir);

    impl Desk {
        fn write(&self, name: &str, text: &str) {
            write_whole(&self.0.path().join(name), |out| out.write_all(text.as_bytes())).unwrap();
        }

        fn rename(&self, old: &str, new: &str) {
            fs::rename(self.0.path().join(old), self.0.path().join(new)).unwrap();
        }

        fn open(&self, name: &str) -> (Engine, Folder) {
            let engine = App::plain().open(Some(&self.0.path().join(name))).unwrap().engine;
            let folder = Folder::within(&self.0.path().join("data"), &engine);
            (engine, folder)
        }

        /// Saves a level after some ticks, and leaves its folder unsigned as an earlier Cuelight did.
        fn save(&self, name: &str, ticks: u64) -> Folder {
            let (mut engine, folder) = self.open(name);
            (0..ticks).for_each(|_| engine.step(&Default::default()).unwrap());
            engine.save(&folder.path(Folder::QUICK_SAVE)).unwrap();
            folder
        }

        fn saved_tick(&self, name: &str) -> Option<u64> {
            let (engine, folder) = self.open(name);
            engine.load(&folder.path(Folder::QUICK_SAVE)).ok().map(|saved| saved.tick())
        }
    }

    #[test]
    fn a_quick_save_follows_its_level_and_no_other() {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.write("a/level.yaml", "player: { x: 1, y: 1 }");
        desk.write("b/level.yaml", "player: { x: 2, y: 2 }");
        desk.save("a/level.yaml", 5).sign();
        assert_eq!(desk.saved_tick("b/level.yaml"), None);

        desk.rename("a/level.yaml", "b/cave.yaml");
        assert_eq!(desk.saved_tick("b/cave.yaml"), Some(5));
        desk.save("b/cave.yaml", 9).sign();
        desk.write("a/level.yaml", "player: { x: 3, y: 3 }");
        desk.save("a/level.yaml", 2).sign();
        desk.rename("b", "c");
        assert_eq!(
            [desk.saved_tick("c/cave.yaml"), desk.saved_tick("a/level.yaml")],
            [Some(9), Some(2)]
        );
    }

    #[test]
    fn so_does_one_in_a_folder_with_no_sign() {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.write("old.yaml", "title: Moon");
        desk.save("old.yaml", 7);
        desk.write("moved/new.yaml", "{ title: Moon, actors: [{ x: 1, y: 1 }] }");
        assert_eq!([desk.saved_tick("moved/new.yaml"), desk.saved_tick("old.yaml")], [Some(7); 2]);
    }
}
