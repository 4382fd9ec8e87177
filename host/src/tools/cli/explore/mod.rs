mod clock;
mod words;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;

use self::clock::Clock;
use super::{console::Console, exits};
use crate::{
    app::{App, Opened},
    engine::Engine,
    error::{Error, Result},
    files::write_whole,
    media::write_png,
    outputs::{Kind, Outputs},
    scenario::Recording,
    status::{Status, complain},
    tools::explore::{
        Atlas, Budget, Condition, Discovery, Ending, Finding, Quest, Search, Verdict, own_trail,
    },
};

const DEFAULT_SECONDS: f32 = 10.0;
const SECONDS_FOR_DEAD_ENDS: f32 = 60.0;

/// The arguments of `explore`.
#[derive(Args)]
#[command(group = clap::ArgGroup::new("goal").args(["until", "heal"]).multiple(true))]
pub struct Explore {
    /// A level, an editor's map, or a scenario, whose play the search sets out from
    file: Option<PathBuf>,
    /// The goal, such as outcome=won or 'vars.coins={min: 3}'; if given again, all must hold
    #[arg(long, value_name = "PATH=VALUE")]
    until: Vec<Condition>,
    /// A state that must not happen; finding it is a failure
    #[arg(long, value_name = "PATH=VALUE")]
    never: Vec<Condition>,
    /// Also search for a state from which the goal is out of reach; finding one is a failure
    #[arg(long, requires = "goal")]
    dead_ends: bool,
    /// Take what the scenario FILE expects at its end as the goal
    #[arg(long, requires = "file")]
    heal: bool,
    /// A var, an actor or a field of the game that tells no states apart, such as game.history
    #[arg(long, value_name = "PATH")]
    ignore: Vec<String>,
    /// One that does, though it looks like a counter or a history
    #[arg(long, value_name = "PATH")]
    heed: Vec<String>,
    /// A number that is better the higher it is, such as vars.gold
    #[arg(long, value_name = "PATH")]
    maximize: Vec<String>,
    /// Write the inputs that lead to what is found
    #[arg(long, value_name = "SCENARIO")]
    out: Option<PathBuf>,
    /// Give up after this long; by default 10, or 60 for dead ends, unless --steps is given
    #[arg(long, value_name = "S")]
    seconds: Option<f32>,
    /// Give up after this many ticks, which gives the same answer on any machine
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// The memory that the search may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Budget::MEBIBYTES as u32, value_parser = clap::value_parser!(u32).range(32..))]
    memory: u32,
    /// The seed of the search's own randomness
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start from a save
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Write a picture of where the search went in the level that it starts in
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
    /// Write a page of what it reached and did not, in every level
    #[arg(long, value_name = "OUT.html")]
    coverage: Option<PathBuf>,
}

/// A search under way, and the telling of what it finds.
struct Expedition<'a> {
    app: &'a App,
    quest: &'a Quest,
    out: Option<&'a Path>,
    clock: &'a Clock<'a>,
    search: Search<'a>,
}

impl Explore {
    pub(super) fn execute(self, app: &App) -> Result<Status> {
        let opened = app.open(self.file.as_deref())?.loading(self.load.as_deref())?;
        let outputs = Outputs::default()
            .with(Kind::Recording, self.out.as_deref())
            .with(Kind::Recording, self.out.as_deref().map(fault_beside).as_deref())
            .with(Kind::Png, self.picture.as_deref())
            .with(Kind::Coverage, self.coverage.as_deref());
        opened.check_flags(None, self.load.as_deref(), &outputs)?;
        let (quest, start) = (self.quest(&opened)?, opened.engine);
        let budget = Budget::new(self.steps, self.memory as usize);
        let clock = Clock::start(&budget, self.time()?);

        // A panic that the search finds is played again many times over, and reported once.
        std::panic::set_hook(Box::new(|_| {}));
        let (game, out) = (start.clone(), self.out.clone());
        exits::before_failing(move || {
            own_trail(&game).into_iter().for_each(|it| leave(&it, out.as_deref(), "exits"))
        });
        let on_hang = |recording| {
            leave(&recording, self.out.as_deref(), "does not return");
            exits::fail()
        };
        let (status, search) = clock.keep(&start, on_hang, || {
            let search = Search::new(start.clone(), &quest, &budget);
            let mut expedition =
                Expedition { app, quest: &quest, out: self.out.as_deref(), clock: &clock, search };
            (expedition.lead(), expedition.search)
        });
        drop(std::panic::take_hook());
        if self.picture.is_some() || self.coverage.is_some() {
            self.chart(&atlas(app, &search))?;
        }
        // To free millions of states one by one would only keep the user waiting.
        std::mem::forget(search);
        status
    }

    fn quest(&self, Opened { engine, scenario }: &Opened) -> Result<Quest> {
        let mut until = self.until.clone();
        if let Some(file) = self.file.as_ref().filter(|_| self.heal) {
            let scenario = scenario
                .as_ref()
                .ok_or_else(|| Error::at(file, 1, "is not a scenario: it has no `steps`"))?;
            until.extend(Condition::ending_of(scenario));
            if until.is_empty() {
                return Err(Error::in_file(
                    file,
                    "expects nothing at its end that could be a goal: give `--until`",
                ));
            }
        }
        let (ignore, heed, maximize) =
            (self.ignore.clone(), self.heed.clone(), self.maximize.clone());
        let (never, guide) =
            (self.never.clone(), scenario.clone().filter(|it| it.end() > engine.tick()));
        let quest = Quest {
            until,
            never,
            ignore,
            heed,
            maximize,
            guide,
            dead_ends: self.dead_ends,
            seed: self.seed,
        };
        check_paths(&quest, engine).map(|()| quest)
    }

    fn time(&self) -> Result<Option<Duration>> {
        let usual = if self.dead_ends { SECONDS_FOR_DEAD_ENDS } else { DEFAULT_SECONDS };
        let time = self.seconds.or(self.steps.is_none().then_some(usual)).map(|seconds| {
            Duration::try_from_secs_f32(seconds)
                .map_err(|_| Error::new(format_args!("`--seconds {seconds}` is no length of time")))
        });
        time.transpose()
    }

    fn chart(&self, atlas: &Atlas) -> Result<()> {
        if let Some((path, picture)) =
            self.picture.as_ref().and_then(|it| Some((it, atlas.first_picture()?)))
        {
            write_png(path, &picture)?;
        }
        let Some(path) = &self.coverage else { return Ok(()) };
        atlas.write(path)?;
        say(format_args!("covered {}\nwrote {}", atlas.summary(), path.display()))
    }
}

impl Expedition<'_> {
    fn lead(&mut self) -> Result<Status> {
        loop {
            let ending = self.search.run();
            let Ending::Found(finding) = ending else { return self.give_up(&ending) };
            match (self.tell(&finding)?, self.quest.dead_ends) {
                (Some(Status::Success), true) => return self.seek_dead_ends(),
                (Some(status), _) => return Ok(status),
                (None, _) => {}
            }
        }
    }

    fn seek_dead_ends(&mut self) -> Result<Status> {
        loop {
            let verdict = self.search.dead_ends();
            if let Verdict::Fault(finding) = &verdict {
                let Some(status) = self.tell(finding)? else { continue };
                return Ok(status);
            }
            say(words::verdict(&verdict, self.quest, &self.clock.effort()))?;
            let Verdict::Stuck(recording, _) = verdict else { return Ok(Status::Success) };
            return write(&recording, self.out, &[]).map(|()| Status::Failure);
        }
    }

    /// Tells of a finding and writes its scenario. `None` means that the search should go on.
    fn tell(&self, Finding { discovery, recording }: &Finding) -> Result<Option<Status>> {
        let Quest { until, never, .. } = self.quest;
        let (pinned, status) = match discovery {
            Discovery::Goal => (&until[..], Some(Status::Success)),
            Discovery::Forbidden(index) => (&never[*index..=*index], Some(Status::Failure)),
            Discovery::Unsound(_) if !until.is_empty() => (&[][..], None),
            _ => (&[][..], Some(Status::Failure)),
        };
        let what = words::discovery(discovery, self.quest);
        say(format_args!("{what} at tick {} (searched {})", recording.end(), self.clock.effort()))?;
        let beside = self.out.filter(|_| status.is_none()).map(fault_beside);
        write(recording, beside.as_deref().or(self.out), pinned).map(|()| status)
    }

    fn give_up(&self, ending: &Ending) -> Result<Status> {
        const LISTED: usize = 50;
        let proof = if let Ending::Exhausted(proof) = ending { Some(proof) } else { None };
        say(words::nothing(proof, self.quest, &self.clock.effort()))?;
        let unreached = atlas(self.app, &self.search).unreached();
        if !unreached.is_empty() {
            say("never reached:")?;
            unreached.iter().take(LISTED).try_for_each(|line| say(format_args!("  {line}")))?;
        }
        if unreached.len() > LISTED {
            say(format_args!("  and {} more", unreached.len() - LISTED))?;
        }
        Ok(if self.quest.until.is_empty() { Status::Success } else { Status::Failure })
    }
}

/// Refuses a path that could never have a value, or that is no part of a state.
fn check_paths(quest: &Quest, engine: &Engine) -> Result<()> {
    let refuse = |path: &str, cause: &str| Error::new(format_args!("`{path}`: {cause}"));
    let (hints, sought) =
        (engine.sim().hints(), quest.until.iter().chain(&quest.never).map(Condition::path));
    let parts = Vec::from_iter(
        quest
            .ignore
            .iter()
            .chain(&quest.heed)
            .map(String::as_str)
            .chain(hints.ignore.iter().copied()),
    );
    for path in &parts {
        match path.split('.').take(2).collect::<Vec<_>>()[..] {
            ["game", field] if field != "*" => {
                drop(engine.sim().probe(&format!("game.{field}")).map_err(|it| refuse(path, &it))?)
            }
            ["vars" | "actors" | "game", _] => {}
            _ => return Err(refuse(path, "write `vars.NAME`, `actors.NAME` or `game.FIELD`")),
        }
    }
    let numbers = quest.maximize.iter().map(String::as_str).chain(hints.maximize.iter().copied());
    let mut all = sought.chain(numbers).chain(parts.into_iter().filter(|path| !path.contains('*')));
    all.try_for_each(|path| engine.check_path(path).map_err(|cause| refuse(path, &cause)))
}

fn atlas(app: &App, search: &Search) -> Atlas {
    let mut atlas = Atlas::default();
    atlas.add(app, search.coverage());
    atlas
}

fn say(line: impl std::fmt::Display) -> Result<()> {
    Console::new().line(line)
}

fn write(recording: &Recording, path: Option<&Path>, pinned: &[Condition]) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    recording.write(path, &Vec::from_iter(pinned.iter().map(Condition::path)))?;
    say(format_args!("wrote {}", path.display()))
}

/// Tells of a play that never comes back from game code, and writes it without playing it again.
fn leave(recording: &Recording, path: Option<&Path>, does: &str) {
    let tell = || {
        say(format_args!("found that game code {does} at tick {}", recording.end()))?;
        let Some(path) = path else { return Ok(()) };
        let text = recording.text(None)?;
        write_whole(path, |out| std::io::Write::write_all(out, text.as_bytes()))?;
        say(format_args!("wrote {}", path.display()))
    };
    // A thread that is exiting has lost its thread-locals.
    std::thread::scope(|scope| {
        drop(scope.spawn(|| tell().unwrap_or_else(|error| complain(&error))))
    });
}

/// Where the scenario of a fault goes when the search goes on to its goal.
fn fault_beside(out: &Path) -> PathBuf {
    out.with_extension("fault.yaml")
}
