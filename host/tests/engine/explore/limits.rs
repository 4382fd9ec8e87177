//! Game code that ends the process or takes its time.

use std::{env, process, time::Duration};

use clap::{FromArgMatches, Subcommand};
use cuelight::internal::tools::cli::Command;

use super::*;

const ARGUMENTS: &str = "CUELIGHT_TEST_ARGUMENTS";

/// Exits in the west of the level, or with the var `slow` takes long over each tick.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Rude;

impl Game for Rude {
    fn update(&mut self, world: &mut World) {
        if world.number("slow") > 0.0 {
            std::thread::sleep(Duration::from_millis(50));
        } else if world.position(world.player()).is_some_and(|place| place.x < 200.0) {
            process::exit(0);
        }
    }
}

#[test]
#[ignore = "it is the game's binary, which the others run"]
fn rude() {
    if let Ok(arguments) = env::var(ARGUMENTS) {
        let matches = Command::augment_subcommands(clap::Command::new("rude"))
            .get_matches_from(arguments.split(' '));
        let status =
            Command::from_arg_matches(&matches).unwrap().execute(&App::new::<Rude>("rude"));
        assert_eq!(status, process::ExitCode::SUCCESS);
    }
}

fn run(folder: &Folder, arguments: &str, status: i32) -> String {
    let mut command = process::Command::new(env::current_exe().unwrap());
    command
        .args(["--ignored", "--exact", "explore::limits::rude"])
        .env(ARGUMENTS, format!("rude {arguments}"));
    let output = command.current_dir(folder.path("")).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{said}");
    said
}

#[test]
#[cfg(unix)]
fn game_code_that_exits_is_a_failure_with_a_scenario_that_fails_too() {
    let folder = Folder::with(&[("level.yaml", "{}")]);
    let said = run(&folder, "explore level.yaml --steps 500000 --out exit.yaml", 1);
    assert_has(&said, &["game code ended the process", "wrote exit.yaml"]);
    assert_has(&run(&folder, "test exit.yaml", 1), &["game code ended the process"]);
}

#[test]
fn the_time_ends_a_search_in_the_middle_of_a_round() {
    let folder = Folder::with(&[("level.yaml", "vars: { slow: 1 }")]);
    let said = run(&folder, "explore level.yaml --seconds 0.2", 0);
    let ticks =
        said.split_once("(searched ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    assert!(ticks.is_some_and(|ticks: u32| ticks < 500), "a round has over a thousand: {said}");
}
