use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use crate::{
    app::App,
    error::Result,
    status::{Status, complain},
};

/// The arguments of `check`.
#[derive(Args)]
pub struct Check {
    /// Levels, scenarios or Tiled maps
    files: Vec<PathBuf>,
}

impl Check {
    pub(super) fn execute(self, app: &App) -> Result<Status> {
        let (mut console, mut status) = (Console::new(), Status::Success);
        let own_level = self.files.is_empty().then_some(None);
        for file in self.files.iter().map(|file| Some(file.as_path())).chain(own_level) {
            match check(app, file) {
                Ok(path) => console.line(format_args!("ok {}", path.display()))?,
                Err(error) => {
                    complain(&error);
                    status = Status::BadInput;
                }
            }
        }
        Ok(status)
    }
}

fn check(app: &App, file: Option<&Path>) -> Result<PathBuf> {
    let opened = app.open(file)?;
    opened.engine.check_exits()?;
    opened.scenario.as_ref().map_or(Ok(()), |scenario| scenario.check_paths(&opened.engine))?;
    Ok(file.unwrap_or(opened.engine.first_level()).into())
}
