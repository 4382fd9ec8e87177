//! A game's values in a browser's storage, which holds only text.

use base64::{Engine as _, prelude::BASE64_STANDARD};
use serde_json::Value as Json;

use super::Store;
use crate::{
    engine::Engine,
    error::{Error, Result},
    page,
};

pub(crate) struct Browser {
    /// What the game's names begin with, since one page may have several games.
    prefix: String,
}

impl Browser {
    pub fn of(engine: &Engine) -> Self {
        Self { prefix: format!("{}/", engine.game_name().unwrap_or_default()) }
    }

    fn ask(&self, service: &str, name: &str, value: Option<String>) -> Result<Json> {
        page::ask(service, [format!("{}{name}", self.prefix).into(), value.into()])
            .map_err(|_| Error::new("the browser's storage is full or blocked"))
    }
}

impl Store for Browser {
    fn list(&self) -> Result<Vec<String>> {
        let names = self.ask("list", "", None)?;
        Ok(names
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Json::as_str)
            .map(Into::into)
            .collect())
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let bytes = self.ask("read", name, None)?.as_str().map(|text| BASE64_STANDARD.decode(text));
        bytes.transpose().map_err(|_| Error::in_file(&self.path(name), "is damaged"))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.ask("write", name, Some(BASE64_STANDARD.encode(bytes))).map(drop)
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.ask("remove", name, None).map(drop)
    }
}
