//! Each thing that a user waits for, through the library and the command, at growing sizes.

use std::{
    hint::black_box,
    path::Path,
    process::{Command, ExitCode, Stdio},
};

use cpu_time::ProcessTime;
use cuelight::{
    Engine,
    internal::{
        scenario::Recording,
        tools::{
            explore::{Budget, Quest, Search},
            trial::Trial,
        },
    },
    prelude::*,
    sim::base::Snapshot,
};
use cuelight_bench::{figure, median, print_table};
use serde_json::json;

const SIZES: [usize; 3] = [1_000, 10_000, 100_000];
const TICKS: u64 = 600;
const AN_HOUR: u64 = 60 * 60 * 60;

fn main() -> ExitCode {
    // Given arguments, this program is the `cuelight` command, built as a user would build it.
    if std::env::args_os().len() > 1 {
        let status = cuelight::cli::main(&App::plain());
        eprint!("\n{}", ProcessTime::now().as_duration().as_secs_f64());
        return status;
    }
    let columns = SIZES.map(measure);
    let rows = (0..columns[0].len()).map(|row| {
        let times = columns.iter().map(|column| figure(column[row].1 * 1e3));
        [columns[0][row].0.to_owned()].into_iter().chain(times).collect()
    });
    print_table(&["ms", "1,000 actors", "10,000 actors", "100,000 actors"], rows);
    replay_an_hour();
    ExitCode::SUCCESS
}

/// The median of several runs' seconds, of which there are fewer the longer one takes.
fn typical(mut run: impl FnMut() -> f64) -> f64 {
    let mut times = Vec::new();
    while times.len() < 200 && times.iter().sum::<f64>() < 0.25 {
        times.push(run());
    }
    median(times)
}

/// The processor time that some work takes, on all threads.
fn time(mut work: impl FnMut()) -> f64 {
    typical(|| {
        let start = ProcessTime::now();
        work();
        start.elapsed().as_secs_f64()
    })
}

/// The same for the `cuelight` command.
fn time_command(folder: &Path, arguments: &str) -> f64 {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(arguments.split(' ')).current_dir(folder).stdout(Stdio::null());
    typical(|| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{arguments}");
        String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse().unwrap()
    })
}

/// A top-down level with ten tiles for each actor. A tenth of the actors bounce about, and the rest
/// are crates, coins and barrels to search.
fn level(actors: usize) -> serde_json::Value {
    let (mut random, side) = (Random::new(9), (actors as f32 * 10.0).sqrt() as usize);
    let is_wall = |column, row| column % 7 == 3 && row % 7 == 3;
    let rows: Vec<String> = (0..side)
        .map(|row| (0..side).map(|column| if is_wall(column, row) { '#' } else { '.' }).collect())
        .collect();
    let mut cells: Vec<_> = (side..side * side)
        .map(|cell| (cell % side, cell / side))
        .filter(|(column, row)| !is_wall(*column, *row))
        .collect();
    random.shuffle(&mut cells);
    let actors = cells.into_iter().take(actors).enumerate().map(|(index, (column, row))| {
        let mut actor = match index % 10 {
            0 => json!({ "sprite": "slime", "physics": "dynamic", "elasticity": 1, "vx": random.range(-60..60), "vy": 30 }),
            1..=3 => json!({ "sprite": "crate", "physics": "static" }),
            4..=6 => json!({ "sprite": "coin", "components": [{ "type": "trigger", "action": "pickup" }] }),
            _ => json!({ "sprite": "barrel", "components": [{ "type": "interactable_radius", "radius": 32, "action": "pickup" }] }),
        };
        (actor["x"], actor["y"]) = (json!(column * 16 + 8), json!(row * 16 + 8));
        actor
    });
    let legend = json!({ "#": { "sprite": "wall", "solid": true }, ".": { "sprite": "floor" } });
    json!({ "player": { "x": 8, "y": 8 }, "map": { "legend": legend, "rows": rows }, "actors": actors.collect::<Vec<_>>() })
}

/// A player who keeps moving, and changes what it holds a few times a second.
fn wander(start: &Engine, ticks: u64, buttons: &[&str]) -> Recording {
    let (mut recording, mut random, mut input) =
        (Recording::new(start.clone()), Random::new(2), Input::default());
    for _ in 0..ticks {
        if random.chance(0.07) {
            input = Input::holding(buttons.iter().copied().filter(|_| random.chance(0.4)));
        }
        recording.push(&input);
    }
    recording
}

fn measure(actors: usize) -> Vec<(&'static str, f64)> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for name in ["level.yaml", "level.json"] {
        std::fs::write(path(name), level(actors).to_string()).unwrap();
    }
    let open = |name| App::plain().open(Some(&path(name))).unwrap();
    let start = open("level.json").engine;
    let recording = wander(&start, TICKS, &["left", "right", "up", "down", "interact"]);
    let (mut engine, mut snapshot) = (start.clone(), Snapshot::default());
    let run = |arguments| time_command(folder.path(), arguments);
    let test = || {
        let opened = open("play.yaml");
        Trial { scenario: opened.scenario.as_ref().unwrap(), start: &opened.engine }
            .run()
            .unwrap()
            .unwrap();
    };
    let explore = || {
        let (quest, budget) = (Quest::default(), Budget::new(Some(1000), Budget::MEBIBYTES));
        Search::new(start.clone(), &quest, &budget).run();
        budget.progress().steps
    };
    vec![
        ("load YAML", time(|| drop(open("level.yaml")))),
        ("load JSON", time(|| drop(open("level.json")))),
        ("step", time(|| engine.step(&Input::holding(["right"])).unwrap())),
        ("snapshot", time(|| drop(engine.sim().snapshot(&Default::default(), &mut snapshot)))),
        ("hash", time(|| _ = black_box(engine.sim().hash()))),
        ("report", time(|| drop(serde_json::to_vec(&engine.sim().report().unwrap())))),
        ("checkpoint, as for rewinding", time(|| drop(black_box(engine.clone())))),
        ("save to disk", time(|| engine.save(&path("a.save")).unwrap())),
        ("load a save", time(|| drop(start.load(&path("a.save")).unwrap()))),
        (
            "write a recording of 600 ticks",
            time(|| drop(recording.write(&path("play.yaml"), &[]).unwrap())),
        ),
        ("test that recording", time(test)),
        ("explore, a tick", time(|| _ = explore()) / explore() as f64),
        ("`check level.json`", run("check level.json")),
        ("`run level.json --ticks 600 --json`", run("run level.json --ticks 600 --json")),
        ("`run level.json --save`", run("run level.json --json --save b.save")),
        ("`run level.json --load`", run("run level.json --json --load b.save")),
        ("`test play.yaml`", run("test play.yaml")),
        ("`explore level.json --steps 1`, one round", run("explore level.json --steps 1")),
    ]
}

fn replay_an_hour() {
    let (folder, arcade) = (
        tempfile::tempdir().unwrap(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/arcade/level.yaml"),
    );
    let start = App::plain().open(Some(&arcade)).unwrap().engine;
    let (recording, mut end) =
        (wander(&start, AN_HOUR, &["left", "right", "right", "jump", "interact"]), None);
    let written = time(|| end = recording.write(&folder.path().join("hour.yaml"), &[]).unwrap());
    let size = |name| std::fs::metadata(folder.path().join(name)).unwrap().len() / 1024;
    println!(
        "\nAn hour of arcade ({} ticks, {} of them with the world moving): `test` takes {} s. It was written in {} s, as {} KiB and a trace of {} KiB.",
        AN_HOUR,
        end.unwrap().world().clock(),
        figure(time_command(folder.path(), "test hour.yaml")),
        figure(written),
        size("hour.yaml"),
        size("hour.trace"),
    );
}
