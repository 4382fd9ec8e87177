//! Two processes on loopback, with and without windows.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
};

use cuelight::prelude::Random;
use cuelight_tests::{
    desktop::Desktop,
    relay::{Relay, free_address},
};
use serde_json::{Value as Json, json};

use crate::{MACROQUAD, SDL};

const FIRST: &str = "
world: { gravity: 900 }
profile: { best: 0 }
player: { x: 300, y: 472, control: platformer }
player2: { x: 340, y: 472, control: platformer, air_jumps: 1 }
prefabs: { crate: { physics: dynamic, components: [{ type: lifetime, ms: 900 }] } }
actors: [{ x: 320, y: 440, components: [{ type: trigger, action: knock }] }]
actions:
  knock:
    - { spawn: { prefab: crate, dy: -60 } }
    - { add: { best: 1 } }
    - { save: knocked }
    - { if: { var: best, equals: 2 }, then: [{ show: note }] }
    - { if: { var: best, equals: 3 }, then: [{ goto: next.yaml }] }
screens: { note: { text: Who is there? } }";
const NEXT: &str = "include: [level.yaml]\nworld: { width: 500 }";

/// Writes a scenario of random play for each side, and one of both.
fn script(desktop: &Desktop, opening: &Json) {
    let mut random = Random::new(3);
    let mut pad = || {
        let hold =
            Vec::from_iter(["left", "right", "jump"].into_iter().filter(|_| random.chance(0.45)));
        json!({ "hold": hold, "aim": [random.range(-9..=9) as f64 / 10.0, 0.5] })
    };
    let steps = Vec::from_iter((0..70).map(|_| (pad(), pad())));
    for (name, has_first, has_second) in
        [("host", true, false), ("guest", false, true), ("both", true, true)]
    {
        let step = |(first, second): &(Json, Json)| {
            let mut step = if has_first { first.clone() } else { json!({}) };
            (step["ticks"], step["player2"]) =
                (7.into(), if has_second { second.clone() } else { json!({}) });
            step
        };
        let mut scenario = opening.clone();
        scenario["steps"] = steps.iter().map(step).collect();
        desktop.write(&format!("{name}.json"), scenario.to_string());
    }
}

fn platformer() -> Desktop {
    let desktop = Desktop::start();
    desktop.write("level.yaml", FIRST);
    desktop.write("next.yaml", NEXT);
    script(&desktop, &json!({ "level": "level.yaml" }));
    desktop
}

fn spawn(desktop: &Desktop, program: &str, arguments: &str) -> Child {
    desktop
        .command(program, arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Its last report, and what it complained of.
#[track_caller]
fn end(child: Child, status: i32) -> (Json, String) {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(status), "{err}");
    (out.lines().last().map_or(Json::Null, |line| line.parse().unwrap()), err)
}

/// Plays the two sides' scenarios through a relay, and gives the report that all agree on.
fn play_through_a_relay(desktop: &Desktop, flags: [&str; 2]) -> Json {
    let (address, run) =
        (free_address(), |words: String| spawn(desktop, SDL, &format!("run --json {words}")));
    let relay = Relay::to(address);
    let host = run(format!("host.json --host {address} {}", flags[0]));
    let guest = run(format!("guest.json --join {} {}", relay.address, flags[1]));
    let [mut offline, mut guest, mut host] =
        [run("both.json".into()), guest, host].map(|side| end(side, 0));
    // Online, each side's camera may keep to its own player.
    [&mut offline, &mut guest, &mut host].into_iter().for_each(|side| _ = side.0["camera"].take());
    assert_eq!((&guest, &host), (&offline, &offline));
    offline.0
}

#[test]
fn siege_plays_over_a_bad_network_as_it_does_offline() {
    let desktop = Desktop::start();
    script(&desktop, &json!({ "game": "siege" }));
    let report = play_through_a_relay(&desktop, [""; 2]);
    assert!(
        report["actors"]["player2"]["active"] == true && report["vars"]["wave"] == 1,
        "{report}"
    );
}

#[test]
fn a_platformer_does_across_screens_and_rooms_and_only_the_host_keeps_slots() {
    let desktop = platformer();
    let report =
        play_through_a_relay(&desktop, ["--data at-host", "--data at-guest --record play.yaml"]);
    assert_eq!(report["level"], "next.yaml");
    assert!(desktop.path("at-host/slot-knocked.save").exists());
    assert_eq!(fs::read_dir(desktop.path("at-guest")).into_iter().flatten().count(), 0);
    assert!(
        fs::read_to_string(desktop.path("play.yaml"))
            .unwrap()
            .contains(report["hash"].as_str().unwrap())
    );
    desktop.succeed(SDL, "test play.yaml --strict");
}

#[test]
fn two_frontends_play_together_from_the_hosts_save() {
    let (desktop, address) = (platformer(), free_address());
    desktop.succeed(SDL, "run both.json --ticks 400 --save late.save");
    let host = spawn(
        &desktop,
        SDL,
        &format!("host.json --load late.save --host {address} --record a.yaml"),
    );
    let guest = spawn(&desktop, MACROQUAD, &format!("guest.json --join {address} --record b.yaml"));
    [guest, host].into_iter().for_each(|side| _ = end(side, 0));
    let hash = |file| end(spawn(&desktop, SDL, &format!("run {file} --json")), 0).0["hash"].take();
    assert_eq!([hash("a.yaml"), hash("b.yaml")], [hash("both.json"), hash("both.json")]);
}

#[test]
fn a_file_that_differs_is_refused_by_name_but_not_for_its_line_ends() {
    let [here, there] = [platformer(), platformer()];
    for (next, status) in [(NEXT.replace('\n', "\r\n"), 0), (NEXT.replace("500", "501"), 2)] {
        there.write("next.yaml", next);
        let address = free_address();
        let host = spawn(&here, SDL, &format!("run host.json --json --host {address}"));
        let guest = spawn(&there, SDL, &format!("run guest.json --json --join {address}"));
        for (_, words) in [guest, host].map(|side| end(side, status)) {
            assert_eq!(words.contains("`next.yaml` differs"), status == 2, "{words}");
        }
    }
}

#[test]
fn a_side_that_is_killed_is_lost_and_the_game_is_told() {
    let (desktop, address) = (Desktop::start(), free_address());
    desktop.write("level.yaml", "player2: {}\nactions: { disconnected: [{ end: lost }] }");
    let run = |flags| spawn(&desktop, SDL, &format!("run level.yaml --ticks 30000 --json {flags}"));
    let (host, mut guest) =
        (run(format!("--host {address}")), run(format!("--join {address} --every 1")));
    // Once its output is no longer read it stands still, far from the end.
    let mut reports = BufReader::new(guest.stdout.take().unwrap()).lines();
    reports.nth(50).unwrap().unwrap();
    guest.kill().and_then(|()| guest.wait()).unwrap();
    let (report, words) = end(host, 0);
    assert!(
        words.contains("is lost") && report["outcome"] == "lost" && report["tick"] == 30000,
        "{words}"
    );
}
