//! Replays every scenario in `fixtures/`, each as a test of its own.

use std::path::Path;

use cuelight::{
    App,
    internal::tools::trial::{Trial, scenarios_in},
};
use libtest_mimic::{Arguments, Failed};

fn main() -> std::process::ExitCode {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures");
    let tests = scenarios_in(&fixtures).unwrap().into_iter().map(|path| {
        let name = path.strip_prefix(&fixtures).unwrap().with_extension("").display().to_string();
        libtest_mimic::Trial::test(name, move || replay(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), tests.collect()).exit_code()
}

fn replay(path: &Path) -> Result<(), Failed> {
    let opened = App::plain().with_demos(cuelight_demos::all()).open(Some(path))?;
    let trial = Trial {
        scenario: opened.scenario.as_ref().ok_or("not a scenario")?,
        start: &opened.engine,
    };
    // A demo's win passes through most of the engine, so it is also saved and reloaded on each tick.
    let is_win = path.file_stem().is_some_and(|name| name == "win");
    Ok(if is_win { trial.run_strictly() } else { trial.run() }??)
}
