//! Times frames and start-up in both frontends. It needs a display of at least 1280×720:
//!
//! ```sh
//! xvfb-run -a -s '-screen 0 1280x720x24' cargo run --release [LOAD…]
//! ```
//!
//! The loads are `strings`, `sprites`, `one_picture`, `one_picture_100k`, `particles`, `map` and `start`.

mod games;
mod idiomatic;
mod loads;
mod meter;
mod race;
mod sparks;

use std::{
    env,
    process::{Command, ExitCode},
    time::Instant,
};

use cuelight::{App, window::Frontend};

use crate::{loads::Load, meter::median};

const FRONTENDS: [&str; 2] = ["sdl", "macroquad"];
/// macroquad opens one window in a process, so each is in a child, which this tells what to do.
const JOB: &str = "FRAMES_JOB";
/// With this set, Cuelight draws through the driver even if that only emulates a graphics card.
const ON_GPU: &str = "FRAMES_ON_GPU";
const STARTS: usize = 9;

fn main() -> ExitCode {
    if let Ok(job) = env::var(JOB) {
        return do_job(&job);
    }
    let asked = Vec::from_iter(env::args().skip(1));
    let is_wanted = |name: &str| asked.is_empty() || asked.iter().any(|asked| asked == name);
    println!("{}", race::HEADING);
    for load in Load::NAMES.into_iter().filter(|name| is_wanted(name)) {
        FRONTENDS.into_iter().for_each(|frontend| _ = run_job(&format!("{frontend} {load}"), &[]));
    }
    if is_wanted("start") {
        time_starts();
    }
    ExitCode::SUCCESS
}

/// Runs a child to its end, and gives the milliseconds that it took by the wall clock.
fn run_job(job: &str, arguments: &[&str]) -> f64 {
    let began = Instant::now();
    let status = Command::new(env::current_exe().unwrap()).env(JOB, job).args(arguments).status();
    assert!(status.unwrap().success(), "`{job}` failed");
    began.elapsed().as_secs_f64() * 1000.0
}

fn do_job(job: &str) -> ExitCode {
    match job.split_once(' ').unwrap() {
        ("sdl", "play") => return cuelight_sdl::run(App::plain()),
        (_, "play") => return cuelight_macroquad::run(App::plain()),
        ("sdl", "empty") => {
            cuelight_sdl::with_window(&race::window(), |sdl| sdl.present()).unwrap()
        }
        (_, "empty") => cuelight_macroquad::with_window(&race::window(), |_| false).unwrap(),
        ("sdl", load) => race::in_sdl(load),
        (_, load) => race::in_macroquad(load),
    }
    ExitCode::SUCCESS
}

/// From the start of a process, through its first frame, to its exit.
fn time_starts() {
    println!("\n| first frame, ms | an empty window | vault | isles |\n|---|---|---|---|");
    for frontend in FRONTENDS {
        let play = |demo| {
            let level = format!("{}/../../fixtures/{demo}/level.yaml", env!("CARGO_MANIFEST_DIR"));
            run_job(&format!("{frontend} play"), &[&level, "--ticks", "0"])
        };
        let round = || [run_job(&format!("{frontend} empty"), &[]), play("vault"), play("isles")];
        let rounds = [(); STARTS].map(|()| round());
        let [empty, vault, isles] = [0, 1, 2].map(|way| median(rounds.map(|it| it[way]).into()));
        println!("| {frontend} | {empty:.0} | {vault:.0} | {isles:.0} |");
    }
}
