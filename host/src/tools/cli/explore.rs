use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use clap::Args;

use super::console::Console;
use crate::{
    app::App,
    error::{Error, Result},
    media::write_png,
    outputs::{Kind, Outputs},
    status::{Status, note},
    tools::explore::{Condition, Discovery, Finding, Progress, Search},
};

const DEFAULT_SECONDS: f32 = 10.0;
/// The time between two notes of progress doubles up to this.
const MOST_SILENCE: Duration = Duration::from_secs(16);

/// The arguments of `explore`.
#[derive(Args)]
pub struct Explore {
    /// A level, an editor's map, or a scenario whose level is searched
    file: Option<PathBuf>,
    /// The goal, such as outcome=won or 'vars.coins={min: 3}'; if given again, all must hold
    #[arg(long, value_name = "PATH=VALUE")]
    until: Vec<Condition>,
    /// A state that must not happen; finding it is a failure
    #[arg(long, value_name = "PATH=VALUE")]
    never: Vec<Condition>,
    /// Write the inputs that lead to what is found
    #[arg(long, value_name = "SCENARIO")]
    out: Option<PathBuf>,
    /// Give up after this long; by default 10, unless --steps is given
    #[arg(long, value_name = "S")]
    seconds: Option<f32>,
    /// Give up after this many ticks, which gives the same answer on any machine
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// The seed of the search's own randomness
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start from a save
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Write a picture of where the search went
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
}

impl Explore {
    pub(super) fn execute(self, app: &App) -> Result<Status> {
        let opened = app.open(self.file.as_deref())?.loading(self.load.as_deref())?;
        let outputs = Outputs::default()
            .with(Kind::Recording, self.out.as_deref())
            .with(Kind::Recording, self.out.as_deref().map(fault_beside).as_deref())
            .with(Kind::Png, self.picture.as_deref());
        opened.check_flags(None, self.load.as_deref(), &outputs)?;
        for condition in self.until.iter().chain(&self.never) {
            let path = condition.path();
            opened
                .engine
                .check_path(path)
                .map_err(|cause| Error::new(format_args!("`{path}`: {cause}")))?;
        }
        let seconds = self.seconds.or(self.steps.is_none().then_some(DEFAULT_SECONDS));
        let time = seconds.map(|seconds| {
            Duration::try_from_secs_f32(seconds)
                .map_err(|_| Error::new(format_args!("`--seconds {seconds}` is no length of time")))
        });

        // A panic that the search finds is played again many times over, and reported once.
        std::panic::set_hook(Box::new(|_| {}));
        let mut search =
            Search::new(opened.engine, self.until.clone(), self.never.clone(), self.seed);
        let status = self.search(&mut search, time.transpose()?);
        drop(std::panic::take_hook());
        self.picture
            .as_ref()
            .map_or(Ok(()), |path| write_png(path, &search.coverage().picture()))?;
        status
    }

    fn search(&self, search: &mut Search, time: Option<Duration>) -> Result<Status> {
        let began = Instant::now();
        let describe = |Progress { steps, states }| {
            format!("{steps} ticks, {states} states, {:.1} s", began.elapsed().as_secs_f32())
        };
        let mut next_note = Duration::from_secs(1);
        loop {
            if let Some(finding) = search.advance()
                && let Some(status) = self.report(&finding, &describe(search.progress()))?
            {
                return Ok(status);
            }
            if began.elapsed() > next_note {
                note(format_args!("searching: {}", describe(search.progress())));
                next_note += next_note.min(MOST_SILENCE);
            }
            if time.is_some_and(|time| began.elapsed() >= time)
                || self.steps.is_some_and(|steps| search.progress().steps >= steps)
            {
                return self.give_up(search, &describe(search.progress()));
            }
        }
    }

    /// Tells of a finding and writes its scenario. `None` means that the search should go on.
    fn report(&self, finding: &Finding, effort: &str) -> Result<Option<Status>> {
        let (what, conditions, status) = match &finding.discovery {
            Discovery::Goal => {
                (format!("reached {}", list(&self.until)), &self.until[..], Some(Status::Success))
            }
            Discovery::Forbidden(index) => {
                let condition = &self.never[*index..=*index];
                (
                    format!("found {}, which must never happen,", list(condition)),
                    condition,
                    Some(Status::Failure),
                )
            }
            Discovery::Crash(message) => {
                (format!("found a crash ({message})"), &[][..], Some(Status::Failure))
            }
            Discovery::Unsound(fault) => (
                format!("found that {fault}"),
                &[][..],
                self.until.is_empty().then_some(Status::Failure),
            ),
        };
        let mut console = Console::new();
        console
            .line(format_args!("{what} at tick {} (searched {effort})", finding.recording.end()))?;
        if let Some(out) = &self.out {
            let path = if status.is_some() { out.clone() } else { fault_beside(out) };
            finding
                .recording
                .write(&path, &conditions.iter().map(Condition::path).collect::<Vec<_>>())?;
            console.line(format_args!("wrote {}", path.display()))?;
        }
        Ok(status)
    }

    fn give_up(&self, search: &Search, effort: &str) -> Result<Status> {
        const LISTED: usize = 50;
        let sought = match (&self.until[..], &self.never[..]) {
            ([], []) => "a panic, a NaN or a body inside a wall".into(),
            ([], conditions) | (conditions, _) => list(conditions),
        };
        let (mut console, unreached) = (Console::new(), search.coverage().unreached());
        console.line(format_args!("found nothing: no way to {sought} turned up (searched {effort}). There may still be one."))?;
        if !unreached.is_empty() {
            console.line("never reached:")?;
            unreached
                .iter()
                .take(LISTED)
                .try_for_each(|line| console.line(format_args!("  {line}")))?;
        }
        if unreached.len() > LISTED {
            console.line(format_args!("  and {} more", unreached.len() - LISTED))?;
        }
        Ok(if self.until.is_empty() { Status::Success } else { Status::Failure })
    }
}

fn list(conditions: &[Condition]) -> String {
    conditions.iter().map(Condition::to_string).collect::<Vec<_>>().join(" and ")
}

/// Where the scenario of a fault goes when the search goes on to its goal.
fn fault_beside(out: &Path) -> PathBuf {
    out.with_extension("fault.yaml")
}
