//! What two sides must have alike to play the same game.

use std::{collections::BTreeMap, path::Path};

use cuelight_sim::internal::{base::Name, save::Save};
use path_clean::PathClean;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    app::Opened,
    engine::Engine,
    files::{Files, beside, text_of},
    load::{Source, Survey},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    version: String,
    game: Option<Name>,
    /// A hash of what the first level says, whatever file it stands in.
    level: u64,
    /// A hash of each other file, by its path from the first level's folder.
    files: BTreeMap<String, u64>,
}

impl Manifest {
    pub fn of(Opened { engine, scenario }: &Opened) -> Self {
        let (files, first) = (engine.files().unread(), engine.first_level());
        let is_apart = |path: &Path| {
            [Some(first), scenario.as_ref().map(|it| it.path())]
                .into_iter()
                .flatten()
                .any(|it| it.clean() == path.clean())
        };
        let entry = |path: &Path| {
            let folder = beside(first, "");
            let name = pathdiff::diff_paths(path, folder).unwrap_or(path.into()).clean();
            Some((name.to_string_lossy().replace('\\', "/"), digest(&files, path)?))
        };
        let paths = Survey::all_files_of(engine).into_iter().filter(|path| !is_apart(path));
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            game: engine.identity().game.clone(),
            level: level_digest(&files, first).or_else(|| digest(&files, first)).unwrap_or(0),
            files: paths.filter_map(|path| entry(&path)).collect(),
        }
    }

    /// The first thing in which a guest's differs from a host's, in words that suit both.
    pub fn difference(&self, host: &Self, guest: &Engine) -> Option<String> {
        let game =
            |it: &Self| it.game.as_ref().map_or("a plain level".into(), |it| format!("`{it}`"));
        if host.version != self.version {
            return Some(format!(
                "the host has Cuelight {}, and the guest {}",
                host.version, self.version
            ));
        }
        if host.game != self.game {
            return Some(format!("the host plays {}, and the guest {}", game(host), game(self)));
        }
        if host.level != self.level {
            let file = guest.first_level().file_name().unwrap_or_default().display();
            return Some(format!("the guest's level, in `{file}`, differs from the host's"));
        }
        let mut names = self.files.keys().chain(host.files.keys());
        names.find_map(|name| match (host.files.get(name), self.files.get(name)) {
            (None, _) => Some(format!("the host has no `{name}`")),
            (_, None) => Some(format!("the guest has no `{name}`")),
            (theirs, ours) => {
                (theirs != ours).then(|| format!("the guest's `{name}` differs from the host's"))
            }
        })
    }
}

/// A text counts as it reads, however it is encoded and its lines end. A save does not count.
fn digest(files: &Files, path: &Path) -> Option<u64> {
    let bytes = files.read(path).ok().filter(|bytes| Save::read(bytes).is_err())?;
    let text = text_of(path, &bytes).map(|text| text.replace('\r', ""));
    Some(xxh3_64(text.as_ref().map_or(&bytes, |text| text.as_bytes())))
}

fn level_digest(files: &Files, path: &Path) -> Option<u64> {
    let source = Source::read(files, path).ok()?;
    let (shape, all) =
        (source.shape().ok().filter(|it| !it.is_drawn())?, source.parse::<Json>().ok()?);
    Some(xxh3_64(if shape.is_scenario() { &all["level"] } else { &all }.to_string().as_bytes()))
}
