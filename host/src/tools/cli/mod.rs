//! The headless commands, which the `cuelight` command and every game's own binary share.

mod check;
mod console;
mod exits;
#[cfg(feature = "explore")]
mod explore;
mod junit;
mod online;
mod run;
#[cfg(feature = "schema")]
mod schema;
mod strings;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
#[cfg(feature = "schema")]
pub use schema::FileKind;

pub use crate::status::Status;
use crate::{app::App, error::Result};

/// Plays, tests and searches a game with no window.
#[derive(Parser)]
#[command(version)]
struct Headless {
    #[command(subcommand)]
    command: Command,
}

/// A command that needs no window.
#[derive(Subcommand)]
pub enum Command {
    /// Play with no window and print the last report
    Run(run::Run),
    /// Check scenarios against their expectations
    Test(test::Test),
    /// Validate levels, scenarios and maps without playing them
    Check(check::Check),
    /// Gather the words of levels and Rust code as a template for translators
    Strings(strings::Strings),
    /// Search for inputs that reach a goal, or a state that must not happen
    #[cfg(feature = "explore")]
    Explore(explore::Explore),
    /// Print the JSON Schema of levels or of scenarios
    #[cfg(feature = "schema")]
    Schema {
        /// Which kind of file
        kind: FileKind,
    },
    /// For `cuelight ship`: check the game with only the files in a folder, and say what it needs
    #[command(hide = true)]
    Pack {
        /// The folder that a release build has built in
        assets: std::path::PathBuf,
    },
}

impl Command {
    /// Carries it out, and prints any error.
    pub fn execute(self, app: &App) -> ExitCode {
        Status::exit(exits::forbidden_during(|| self.dispatch(app)))
    }

    fn dispatch(self, app: &App) -> Result<Status> {
        match self {
            Self::Run(run) => run.execute(app),
            Self::Test(test) => test.execute(app),
            Self::Check(check) => check.execute(app),
            Self::Strings(strings) => strings.execute(app),
            Self::Pack { assets } => {
                let contents = serde_json::json!(super::pack::Contents::of(app, &assets)?);
                console::Console::new().line(contents).map(|()| Status::Success)
            }
            #[cfg(feature = "explore")]
            Self::Explore(explore) => explore.execute(app),
            #[cfg(feature = "schema")]
            Self::Schema { kind } => {
                console::Console::new().line(kind.schema()).map(|()| Status::Success)
            }
        }
    }
}

/// The whole `main` of a binary that has the headless commands and no window.
pub fn main(app: &App) -> ExitCode {
    let matches =
        Headless::command().name(app.name().unwrap_or("cuelight").to_owned()).get_matches();
    Headless::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command.execute(app)
}
