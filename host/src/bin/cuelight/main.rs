//! The `cuelight` command: the headless commands for plain levels, and those that start and ship a game.

mod new;
mod ship;

use std::{io::Write, process::ExitCode};

use clap::Parser;
use cuelight::{
    App,
    error::Result,
    internal::tools::cli::{Command, Status},
};

/// Plays, tests and searches Cuelight levels with no window.
#[derive(Parser)]
#[command(name = "cuelight", version)]
enum Tool {
    #[command(flatten)]
    Headless(Box<Command>),
    /// Make a small game in Rust, with a level and a passing test
    New(new::New),
    /// Build a game or a level into an archive for itch.io: for this system, the web or Windows
    Ship(ship::Ship),
}

fn main() -> ExitCode {
    match Tool::parse() {
        Tool::Headless(command) => command.execute(&App::plain()),
        Tool::New(new) => finish(new.execute()),
        Tool::Ship(ship) => finish(ship.execute()),
    }
}

fn finish(result: Result<String>) -> ExitCode {
    Status::exit(result.map(|message| {
        writeln!(std::io::stdout(), "{message}").ok();
        Status::Success
    }))
}
