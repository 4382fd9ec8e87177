//! `cuelight ship`.

mod archive;
mod cargo;
mod game;
mod icon;
mod level;
mod licences;
mod linux;
mod macos;
mod reorder;
mod serve;
mod web;
mod windows;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use clap::{Args, ValueEnum};
use cuelight::{
    error::{Error, Result},
    internal::{
        outputs::{Kind, Outputs},
        sim::text::LICENSES,
        tools::pack::Contents,
    },
};

use self::{archive::Archive, cargo::Cargo, game::Game};

/// The arguments of `ship`.
#[derive(Args)]
pub struct Ship {
    /// A game's folder, with its Cargo.toml, or a level
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Where it is to run; by default on systems like this one
    #[arg(long, value_enum)]
    target: Option<Target>,
    /// The archive to write; by default NAME-SYSTEM.zip in the game's folder, or beside the level
    #[arg(long, value_name = "OUT.zip")]
    out: Option<PathBuf>,
    /// Keep the author's tools in it: rewinding, the debug view and the headless commands
    #[arg(long)]
    tools: bool,
    /// Leave it unoptimised: much quicker to build, but large and slow
    #[arg(long)]
    quick: bool,
    /// Build for the web and serve that to this machine alone, in place of writing an archive
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8000")]
    #[arg(conflicts_with = "out")]
    serve: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    Web,
    Windows,
}

/// What each system's `pack` works on: it finishes the command, runs it and fills the archive.
struct Job<'a> {
    ship: &'a Ship,
    game: &'a Game,
    contents: Contents,
    cargo: Cargo,
    release: Command,
    archive: Archive,
}

impl Target {
    fn name(self) -> &'static str {
        match self {
            Self::Web => "web",
            Self::Windows => "windows",
        }
    }
}

impl Ship {
    pub fn execute(self) -> Result<String> {
        let target = match (self.target, self.serve) {
            (Some(Target::Windows), Some(_)) => {
                return Err(Error::new("`--serve` is for `--target web`, not `windows`"));
            }
            (_, Some(_)) => Some(Target::Web),
            (target, None) => target.or(cfg!(windows).then_some(Target::Windows)),
        };
        self.out.as_deref().map_or(Ok(()), check_output)?;
        let game = if self.path.is_dir() { Game::in_folder } else { level::game }(&self.path)?;
        let system = target.map_or(std::env::consts::OS, Target::name);
        let out = self
            .out
            .clone()
            .unwrap_or_else(|| game.home.join(format!("{}-{system}.zip", game.name)));
        self.serve.map_or_else(|| check_output(&out), |_| Ok(()))?;

        let archive = self.build(&game, target)?;
        drop(game);
        match self.serve {
            Some(port) => serve::serve(&archive, port),
            None => archive.write(&out),
        }
    }

    fn build(&self, game: &Game, target: Option<Target>) -> Result<Archive> {
        let cargo = Cargo::for_target(target)?;
        if let Some(target) = target.filter(|&it| it == Target::Web || !cfg!(windows)) {
            game.ensure_portable(target.name())?;
        }
        let contents = game.contents()?;
        let mut release = game.release(&cargo, self.tools, contents.is_shaped);
        if self.quick {
            release.args(["--config", "profile.release.opt-level=0"]);
        }
        let mut job =
            Job { ship: self, game, contents, cargo, release, archive: Archive::default() };
        let built = match target {
            Some(Target::Web) => web::pack(&mut job),
            Some(Target::Windows) => windows::pack(&mut job),
            None if cfg!(target_os = "macos") => macos::pack(&mut job),
            None => linux::pack(&mut job),
        }?;
        let mut archive = job.archive;
        archive.add("FONT-LICENSES.txt", LICENSES);
        archive.add("LICENSES.txt", licences::of_crates(game.linked(&built)));
        Ok(archive)
    }
}

fn check_output(out: &Path) -> Result<()> {
    Outputs::default().with(Kind::Archive, Some(out)).check()?;
    match out.extension() {
        Some(ending) if ending.eq_ignore_ascii_case("zip") => Ok(()),
        _ => Err(Error::in_file(out, "must end in .zip")),
    }
}
