//! Checks every scenario of `fixtures/`, built in, so that it can be done where there is no disk.

use std::{path::Path, process::ExitCode};

use cuelight::{
    App,
    error::{Error, Result},
    include_dir::{self, Dir, include_dir},
    internal::{
        files::Files,
        tools::{cli::Status, trial::Trial},
    },
};

static FIXTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../fixtures");

fn main() -> ExitCode {
    let app = App::plain().with_demos(cuelight_demos::all());
    let scenarios = scenarios_in(&FIXTURES);
    assert!(!scenarios.is_empty());
    let faults = scenarios.iter().filter_map(|path| check(&app, path).err());
    Status::exit(Error::all(faults).map(|()| Status::Success))
}

fn scenarios_in<'a>(folder: &'a Dir) -> Vec<&'a Path> {
    let has_steps = |text: &str| text.lines().any(|line| line.starts_with("steps:"));
    let here = folder.files().filter(|file| file.contents_utf8().is_some_and(has_steps));
    here.map(|file| file.path()).chain(folder.dirs().flat_map(scenarios_in)).collect()
}

fn check(app: &App, path: &Path) -> Result<()> {
    let opened = app.open_in(&Files::built_in(&FIXTURES), path)?;
    let scenario =
        opened.scenario.as_ref().ok_or_else(|| Error::in_file(path, "is no scenario"))?;
    Trial { scenario, start: &opened.engine }.run()?.map_err(Error::new)
}
