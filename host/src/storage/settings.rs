//! What belongs to the person and not to the game, and so is in no save.

use cuelight_sim::internal::base::Name;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Store, Writer};
use crate::{error::Result, files::text_of, load::Source};

const FILE: &str = "settings.json";

/// Volumes are in percent.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub volume: u8,
    pub music: u8,
    pub effects: u8,
    pub fullscreen: bool,
    pub language: Option<Name>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 100, music: 100, effects: 100, fullscreen: false, language: None }
    }
}

impl Settings {
    pub fn read(store: &dyn Store) -> Result<Self> {
        let read: Self = read_json(store, FILE)?;
        let [volume, music, effects] =
            [read.volume, read.music, read.effects].map(|it| it.min(100));
        Ok(Self { volume, music, effects, ..read })
    }

    pub fn write(&self, writer: &mut Writer) {
        let text = format!("{:#}\n", serde_json::json!(self));
        writer.add(FILE, move |store| store.write(FILE, text.as_bytes()));
    }
}

/// A value of a store as the text of a file, which the player may have edited.
pub(crate) fn read_source(store: &dyn Store, name: &str) -> Result<Option<Source>> {
    let path = store.path(name);
    store.read(name)?.map(|bytes| Source::of_file(&path, text_of(&path, &bytes)?)).transpose()
}

pub(super) fn read_json<T: Default + DeserializeOwned>(store: &dyn Store, name: &str) -> Result<T> {
    read_source(store, name)?.map_or(Ok(T::default()), |source| source.parse())
}
