use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use clap::Args;

use super::{console::Console, junit};
use crate::{
    app::App,
    error::{Error, Result},
    files::Files,
    load::Source,
    outputs::{Kind, Outputs},
    status::{Status, complain, note},
    tools::{
        parallel,
        trial::{Failure, Trial, scenarios_in},
    },
};

/// The arguments of `test`.
#[derive(Args)]
pub struct Test {
    /// Scenarios; a folder means every scenario below it
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Accept what is found as what is expected, and show each change
    #[arg(long)]
    update: bool,
    /// Also save, reload and replay each tick, to catch game code that is not deterministic
    #[arg(long, conflicts_with = "update")]
    strict: bool,
    /// Start each scenario from a save's tick
    #[arg(long, value_name = "SAVE", conflicts_with = "update")]
    load: Option<PathBuf>,
    /// Show the game in one of its `languages`
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    /// Write a page of what the scenarios reach and do not, in every level
    #[cfg(feature = "explore")]
    #[arg(long, value_name = "OUT.html")]
    coverage: Option<PathBuf>,
}

pub(super) enum Verdict {
    /// With a line for each value that `--update` rewrote.
    Passed(Vec<String>),
    Failed(Failure),
    Invalid(Error),
    /// Found in a folder, and for a game that this binary does not have.
    Skipped(String),
}

pub(super) struct Case {
    pub path: PathBuf,
    pub verdict: Verdict,
    pub time: Duration,
}

impl Test {
    pub(super) fn execute(self, app: &App) -> Result<Status> {
        let outputs = Outputs::default().with(Kind::JUnit, self.junit.as_deref());
        #[cfg(feature = "explore")]
        let outputs = outputs.with(Kind::Coverage, self.coverage.as_deref());
        outputs.check()?;
        let mut files = indexmap::IndexMap::new();
        for path in &self.paths {
            let found = if path.is_dir() { scenarios_in(path)? } else { vec![path.clone()] };
            if found.is_empty() {
                return Err(Error::in_file(path, "has no scenario below it"));
            }
            files.extend(found.into_iter().map(|file| (file, path.is_dir())));
        }
        let cases = parallel::map(files, |(path, may_skip)| {
            let (began, files) = (Instant::now(), Files::disk());
            let verdict = self.judge(app, &files, &path, may_skip).unwrap_or_else(Verdict::Invalid);
            Case { path, verdict, time: began.elapsed() }
        });
        let status = print(&cases)?;
        self.junit.as_ref().map_or(Ok(()), |path| junit::write(path, &cases))?;
        #[cfg(feature = "explore")]
        self.coverage.as_ref().map_or(Ok(()), |path| self.cover(app, &cases, path))?;
        Ok(status)
    }

    /// Plays the scenarios once more, to see what they reach.
    #[cfg(feature = "explore")]
    fn cover(&self, app: &App, cases: &[Case], path: &Path) -> Result<()> {
        use crate::tools::explore::{Atlas, Coverage};

        let mut atlas = Atlas::default();
        for Case { path, verdict, .. } in cases {
            if matches!(verdict, Verdict::Passed(_) | Verdict::Failed(_)) {
                atlas.add(
                    app,
                    &Coverage::of(
                        app.open_in(&Files::disk(), path)?.loading(self.load.as_deref())?,
                    ),
                );
            }
        }
        atlas.write(path)?;
        Console::new().line(format_args!("covered {}\nwrote {}", atlas.summary(), path.display()))
    }

    fn judge(&self, app: &App, files: &Files, path: &Path, may_skip: bool) -> Result<Verdict> {
        let source = Source::read(files, path)?;
        let shape = source.shape()?;
        if let Some(Err(cause)) = shape.game().filter(|_| may_skip).map(|game| app.game(game)) {
            return Ok(Verdict::Skipped(cause));
        }
        let opened = app.open_source(files, source)?.loading(self.load.as_deref())?;
        let opened = opened.in_language(self.language.as_deref())?;
        let scenario = opened
            .scenario
            .as_ref()
            .ok_or_else(|| Error::at(path, 1, "is not a scenario: it has no `steps`"))?;
        let trial = Trial { scenario, start: &opened.engine };
        let result = match (self.update, self.strict) {
            (true, _) => trial.update()?,
            (_, true) => trial.run_strictly()?.map(|()| Vec::new()),
            _ => trial.run()?.map(|()| Vec::new()),
        };
        Ok(result.map_or_else(Verdict::Failed, Verdict::Passed))
    }
}

fn print(cases: &[Case]) -> Result<Status> {
    let (mut console, mut status) = (Console::new(), Status::Success);
    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    for Case { path, verdict, .. } in cases {
        let path = path.display();
        match verdict {
            Verdict::Passed(changes) => {
                passed += 1;
                console.line(format_args!(
                    "{} {path}",
                    if changes.is_empty() { "ok     " } else { "updated" }
                ))?;
                changes.iter().try_for_each(|change| console.line(format_args!("  {change}")))?;
            }
            Verdict::Failed(failure) => {
                (failed, status) = (failed + 1, status.max(Status::Failure));
                console.line(format_args!("FAILED  {path}"))?;
                note(failure);
            }
            Verdict::Invalid(error) => {
                (failed, status) = (failed + 1, Status::BadInput);
                console.line(format_args!("INVALID {path}"))?;
                complain(error);
            }
            Verdict::Skipped(cause) => {
                skipped += 1;
                console.line(format_args!("skipped {path}: {cause}"))?;
            }
        }
    }
    let skips = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
    console.line(format_args!("{passed} passed, {failed} failed{skips}"))?;
    if passed + failed == 0 {
        Err(Error::new("no scenario here is for this binary"))
    } else {
        Ok(status)
    }
}
