//! The longest frames of a window, and what recording, hashing and chasing cost.
//!
//! The window is the real one, but for a frontend that draws nothing and presses keys by the clock.

use std::{
    hint::black_box,
    path::Path,
    process::{Command, ExitCode},
    time::Instant,
};

use cuelight::{
    prelude::*,
    sim::base::Face,
    window::{
        self, AudioFeed, DeviceError, Frontend, Graphics, Ink, Key, Pass, PixelRect, Surface,
    },
};
use cuelight_bench::{figure, interleaved, median, print_table, seconds};
use serde_json::{Value, json};

const ACTORS: usize = 10_000;
/// Has this program be a window, in which the key that it names is pressed now and then.
const PRESS: &str = "CUELIGHT_BENCH_PRESS";
/// How many seconds a window is open for, and how many of those pass before the first press.
const OPEN: f32 = 6.0;
const CALM: f32 = 3.0;

fn main() -> ExitCode {
    if let Ok(key) = std::env::var(PRESS) {
        return be_a_window(Key::named(&key));
    }
    let folder = tempfile::tempdir().expect("a temporary folder");
    let write = |name: &str, effect: Value, keys: Value| {
        let mut level = level(ACTORS, ACTORS);
        level["actions"] = json!({ "act": [effect] });
        level["world"]["persistent"] = keys["persistent"].clone();
        level["autosave"] = keys["autosave"].clone();
        std::fs::write(folder.path().join(name), level.to_string()).expect("room for a level");
    };
    for [here, there] in [["a", "b"], ["b", "a"]] {
        write(&format!("{here}.json"), json!({ "goto": format!("{there}.json") }), json!({}));
        let kept = json!({ "persistent": true, "autosave": "auto" });
        write(&format!("kept-{here}.json"), json!({ "goto": format!("kept-{there}.json") }), kept);
    }
    write("save.json", json!({ "save": "auto" }), json!({}));

    let run = |key, arguments| run_window(folder.path(), key, arguments);
    let longest = [
        ("play", "", "a.json"),
        ("play with `--record`", "", "a.json --record a.yaml"),
        ("a `goto`", "e", "a.json"),
        ("a `save`", "e", "save.json"),
        ("a `goto` between persistent rooms that autosave", "e", "kept-a.json"),
        ("a rewind", "backspace", "a.json"),
    ]
    .map(|(name, key, arguments)| (format!("The longest frame of {name}"), run(key, arguments)));
    let mut rows =
        Vec::from_iter(longest.iter().map(|(name, it)| (name.as_str(), it.longest_frame)));
    rows.push(("Quitting with `--record`, in wall time", longest[1].1.closing));

    let [start, plain, recorded] = [
        "a.json --screenshot a.png",
        "a.json --screenshot a.png --ticks 600",
        "a.json --screenshot a.png --ticks 600 --record a.yaml",
    ];
    let rounds = [(); 5].map(|()| [start, plain, recorded].map(|it| run("", it).whole));
    let tick = |which: usize| median(rounds.iter().map(|it| (it[which] - it[0]) / 600.0));
    rows.extend([("A tick, unpaced", tick(1)), ("The same with `--record`", tick(2))]);

    let [few, all] = time_hashes();
    rows.push(("The hash of 100,000 actors, of which 100 move", few));
    rows.push(("The same, where all move", all));
    let [tick, steering] = time_chasers();
    rows.push(("A tick of 9,375 chasers on 200×200 tiles", tick));
    rows.push(("`steer_towards` on those", steering));
    print_table(
        &["Work", "ms"],
        rows.iter().map(|(name, time)| vec![(*name).into(), figure(time * 1e3)]),
    );
    ExitCode::SUCCESS
}

/// Boxes over a tenth of the area, of which so many bounce about, and a player who can run `act`.
fn level(actors: usize, moving: usize) -> Value {
    let (mut random, columns) = (Random::new(1), actors.isqrt() + 1);
    let actors = (0..actors).map(|index| {
        let [x, y] = [index % columns, index / columns].map(|cell| 25 * cell + 12);
        let [vx, vy] = [(); 2].map(|()| random.range(-120.0..120.0_f32));
        match index < moving {
            true => json!({ "prefab": "ball", "x": x, "y": y, "vx": vx, "vy": vy }),
            false => json!({ "prefab": "ball", "x": x, "y": y, "physics": "static" }),
        }
    });
    let offer = json!({ "type": "interactable_radius", "radius": 32, "action": "act" });
    let lever = json!({ "x": 320, "y": 240, "components": [offer] });
    let ball = json!({ "width": 8, "height": 8, "color": "#c08040", "physics": "dynamic", "elasticity": 1 });
    json!({
        "world": { "width": 25 * columns, "height": 25 * columns },
        "player": { "x": 320, "y": 240, "physics": "none" },
        "prefabs": { "ball": ball },
        "actors": Vec::from_iter(actors.chain([lever])),
        "actions": { "act": [] },
    })
}

/// A tick of chasers among pillars as a player walks, and steering them to a goal of their own.
fn time_chasers() -> [f64; 2] {
    const SIDE: usize = 200;
    let cell = |x: usize, y: usize| match (x % 8 < 2 && y % 8 < 2, (x + 2 * y) % 4) {
        (true, _) => '#',
        (_, 0) => 'z',
        _ => ' ',
    };
    let rows = Vec::from_iter((0..SIDE).map(|y| String::from_iter((0..SIDE).map(|x| cell(x, y)))));
    let chase = json!([{ "type": "chase", "speed": 60 }]);
    let zombie = json!({ "width": 10, "height": 10, "physics": "dynamic", "tags": ["z"], "components": chase });
    let legend = json!({ "#": { "color": "#808080", "solid": true }, "z": { "actor": "zombie" } });
    let level = json!({
        "player": { "x": 1000, "y": 1600, "physics": "none" },
        "prefabs": { "zombie": zombie },
        "map": { "rows": rows, "legend": legend },
    });
    let mut engine = App::plain().open_text(&level.to_string()).expect("a sound level").engine;
    let (mut times, input) = ([0.0; 2], Input::holding(["right"]));
    for _ in 0..600 {
        let world = engine.sim_mut().world_mut();
        let goals = Vec::from_iter(world.position(world.player()).map(|at| at + vec2(0.0, 64.0)));
        times[1] += seconds(|| world.steer_towards("z", &goals, |_, way| way.velocity(60.0)));
        times[0] += seconds(|| engine.step(&input).expect("nothing can fail"));
    }
    times.map(|time| time / 600.0)
}

fn time_hashes() -> [f64; 2] {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let [few, all] = [100, 100_000].map(|moving| {
        let path = folder.path().join("level.json");
        std::fs::write(&path, level(100_000, moving).to_string()).expect("room for a level");
        let mut engine = App::plain().open(Some(&path)).expect("a sound level").engine;
        (0..30).for_each(|_| engine.step(&Input::default()).expect("nothing can fail"));
        engine
    });
    interleaved(21, [&mut || _ = black_box(few.hash()), &mut || _ = black_box(all.hash())])
}

/// In seconds of the main thread's processor time, but for closing.
#[derive(Default, Serialize, Deserialize)]
struct Times {
    longest_frame: f64,
    closing: f64,
    whole: f64,
}

fn run_window(folder: &Path, key: &str, arguments: &str) -> Times {
    let data = tempfile::tempdir().expect("a temporary folder");
    let mut command = Command::new(std::env::current_exe().expect("this program's path"));
    command.args(arguments.split(' ')).arg("--data").arg(data.path());
    let output = command.env(PRESS, key).current_dir(folder).output().expect("this program starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("a window prints its times")
}

fn be_a_window(key: Option<Key>) -> ExitCode {
    let (mut times, mut status, mut closed) = (Times::default(), ExitCode::FAILURE, Instant::now());
    times.whole = seconds(|| {
        status = window::main(App::plain(), |_, mut each_frame| {
            let (mut blind, mut goes_on) =
                (Blind { key, opened: Instant::now(), view: [0; 2] }, true);
            while goes_on {
                let is_warm = blind.opened.elapsed().as_secs_f32() > 1.0;
                closed = Instant::now();
                let frame = seconds(|| goes_on = each_frame(&mut blind));
                times.longest_frame = times.longest_frame.max(if is_warm { frame } else { 0.0 });
            }
            Ok(())
        });
    });
    times.closing = closed.elapsed().as_secs_f64();
    println!("{}", json!(times));
    status
}

struct Blind {
    key: Option<Key>,
    opened: Instant,
    view: [u32; 2],
}

impl Frontend for Blind {
    fn events(&mut self) -> Vec<window::Event> {
        let age = self.opened.elapsed().as_secs_f32();
        let press = |key| window::Event::Key(key, age > CALM && age % 0.75 < 0.5);
        self.key
            .map(press)
            .into_iter()
            .chain((age > OPEN).then_some(window::Event::Close))
            .collect()
    }

    fn size(&self) -> [u32; 2] {
        [1280, 720]
    }

    fn set_size(&mut self, _: [u32; 2]) {}

    fn set_full_screen(&mut self, _: bool) {}

    fn open_audio(&mut self, _: AudioFeed) -> Result<(), DeviceError> {
        Ok(())
    }
}

impl Graphics for Blind {
    fn set_pages(&mut self, _: usize, _: u32) -> Result<(), DeviceError> {
        Ok(())
    }

    fn upload(&mut self, _: usize, _: PixelRect, _: Vec<u8>) -> Result<(), DeviceError> {
        Ok(())
    }

    fn rasterise(&mut self, _: &Face, characters: &[char]) -> Result<Vec<Ink>, DeviceError> {
        Ok(vec![Ink::default(); characters.len()])
    }

    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError> {
        if let Surface::View(size) = pass.surface {
            self.view = size;
        }
        Ok(())
    }

    fn write_view(&mut self, size: [u32; 2], _: &[u8]) -> Result<(), DeviceError> {
        self.view = size;
        Ok(())
    }

    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError> {
        Ok(vec![255; (4 * self.view[0] * self.view[1]) as usize])
    }

    fn show_view(&mut self, _: Rect) -> Result<(), DeviceError> {
        Ok(())
    }
}
