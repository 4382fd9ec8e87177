use std::{
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use clap::Args;

use super::console::Console;
use crate::{
    app::App,
    error::{Error, Result},
    files::{Files, write_whole},
    load::{Survey, has_ending},
    outputs::{Kind, Outputs},
    status::Status,
    tools::words::Pot,
};

/// The arguments of `strings`.
#[derive(Args)]
pub struct Strings {
    /// First levels, Rust files and folders of them, or a game's folder; by default this game
    paths: Vec<PathBuf>,
    /// Write the template here, in place of printing it
    #[arg(long, value_name = "OUT.pot")]
    out: Option<PathBuf>,
}

impl Strings {
    pub(super) fn execute(self, app: &App) -> Result<Status> {
        if let Some(folder) = self.other_game(app) {
            return self.ask_game_in(folder);
        }
        Outputs::default().with(Kind::Template, self.out.as_deref()).check()?;
        let mut pot = Pot::default();
        if self.paths.is_empty() {
            add_levels(&mut pot, app, None)?;
            app.source().map_or(Ok(()), |folder| add_code(&mut pot, &folder.join("src")))?;
        }
        for path in &self.paths {
            match path.is_dir() || has_ending(path, &["rs"]) {
                true => add_code(&mut pot, path)?,
                false => add_levels(&mut pot, app, Some(path))?,
            }
        }
        let mut console = Console::new();
        match &self.out {
            Some(path) => write_whole(path, |out| write!(out, "{pot}"))?,
            None => console.write(|out| write!(out, "{pot}"))?,
        }
        console.flush().map(|()| Status::Success)
    }

    /// The folder of the Rust game that is meant, if this program is not that game.
    fn other_game(&self, app: &App) -> Option<&Path> {
        let folder = match &self.paths[..] {
            [] => Path::new("."),
            [path] => path,
            _ => return None,
        };
        let is_game = folder.join("Cargo.toml").is_file() && folder.join("assets").is_dir();
        (is_game && app.name().is_none()).then_some(folder)
    }

    /// Only a game's own program can load its levels, which may use the actions of its code.
    fn ask_game_in(&self, folder: &Path) -> Result<Status> {
        let mut cargo = Command::new("cargo");
        cargo.args(["run", "--quiet", "--", "strings"]).current_dir(folder);
        if let Some(out) = &self.out {
            cargo.arg("--out").arg(std::path::absolute(out).map_err(Error::new)?);
        }
        let ended = cargo.status();
        let ended = ended.map_err(|cause| Error::new(format_args!("cannot run cargo: {cause}")))?;
        Ok(if ended.success() { Status::Success } else { Status::BadInput })
    }
}

fn add_levels(pot: &mut Pot, app: &App, file: Option<&Path>) -> Result<()> {
    let game = app.open(file)?.engine;
    Survey::each_level(&game, app.is_whole(&game), |path, level| pot.add_level(path, level))
}

fn add_code(pot: &mut Pot, path: &Path) -> Result<()> {
    let files = Files::disk();
    let mut code = if path.is_dir() { files.below(path) } else { vec![path.into()] };
    code.retain(|path| has_ending(path, &["rs"]));
    if code.is_empty() {
        return Err(Error::in_file(path, "has no Rust code below it; for levels, name the first"));
    }
    code.iter().try_for_each(|path| pot.add_code(&files, path))
}
