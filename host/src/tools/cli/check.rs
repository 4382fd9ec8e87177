use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use clap::Args;

use super::console::Console;
use crate::{
    app::App,
    error::Result,
    load::Survey,
    status::{Status, complain},
    tools::words::proofread,
};

/// The arguments of `check`.
#[derive(Args)]
pub struct Check {
    /// Levels, scenarios or editors' maps
    files: Vec<PathBuf>,
}

impl Check {
    pub(super) fn execute(self, app: &App) -> Result<Status> {
        let (mut console, mut status) = (Console::new(), Status::Success);
        let (mut survey, mut sound_words) = (Survey::default(), HashSet::new());
        let own_level = self.files.is_empty().then_some(None);
        for file in self.files.iter().map(|file| Some(file.as_path())).chain(own_level) {
            match check(app, file, &mut survey, &mut sound_words) {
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

/// `sound_words` has the first levels of the games whose translations have passed.
fn check(
    app: &App,
    file: Option<&Path>,
    survey: &mut Survey,
    sound_words: &mut HashSet<PathBuf>,
) -> Result<PathBuf> {
    let opened = app.open(file)?;
    let game = &opened.engine;
    game.files().doubts()?;
    survey.follow_exits(game)?;
    if app.is_whole(game) {
        survey.follow_code(game)?;
    }
    let is_translated = survey.has_languages || game.world().languages().next().is_some();
    if is_translated && !sound_words.contains(game.first_level()) {
        proofread(game, app.is_whole(game))?;
        sound_words.insert(game.first_level().into());
    }
    opened.scenario.as_ref().map_or(Ok(()), |scenario| scenario.check_paths(game))?;
    Ok(file.unwrap_or(game.first_level()).into())
}
