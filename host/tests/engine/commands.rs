use std::{io::Read, process::Stdio};

use crate::support::{Folder, assert_has};

const WALK: &str = "level: ../level.yaml\nsteps:\n  - { ticks: 5, hold: [right] }\n  - expect: { actors.player.x: 110.1 }  # by hand\n";
const LEVEL: &str = "player: { x: 100.1, y: 100 }";

fn game() -> Folder {
    Folder::with(&[("level.yaml", LEVEL), ("tests/walk.yaml", WALK)])
}

#[test]
fn run_stops_where_it_is_told_and_prints_each_report_once() {
    let folder = game();
    let ticks = |arguments| -> Vec<_> {
        folder
            .run(arguments, 0)
            .reports()
            .iter()
            .map(|report| report["tick"].as_u64().unwrap())
            .collect()
    };
    assert_eq!(ticks("run level.yaml --json"), [0]);
    assert_eq!(ticks("run tests/walk.yaml --json --every 2"), [0, 2, 4, 5]);
    assert_eq!(ticks("run tests/walk.yaml --json --every 2 --ticks 4"), [0, 2, 4]);
    assert_has(
        &folder.run("run tests/walk.yaml --json --ticks 60", 0).out,
        &[r#""player":{"x":110.1,"y":100.0,"vx":0.0"#],
    );
    folder.run("run level.yaml --every 0", 2);
}

#[test]
fn a_failure_shows_the_line_the_tick_and_both_values() {
    let folder = game();
    assert_has(&folder.run("test .", 0).out, &["walk.yaml", "1 passed, 0 failed"]);
    folder.edit(
        "tests/walk.yaml",
        "hold: [right]",
        "hold: [right], always: { actors.player.x: { max: 105 } }",
    );
    assert_has(
        &folder.run("test tests --junit out.xml", 1).err,
        &["walk.yaml:3:", "tick 3", "max: 105", "found 106.1"],
    );
    assert_has(&folder.read("out.xml"), &["failures=\"1\"", "found 106.1"]);
    folder.run("run tests/walk.yaml", 0);
}

#[test]
fn a_misspelt_path_never_passes() {
    for expectation in [
        "actors.playr: null",
        "actors.player.z: null",
        "popup.txt: null",
        "hovr: null",
        "texts.no: null",
        "log.x: null",
        "tick.x: null",
    ] {
        let folder = Folder::with(&[(
            "a.yaml",
            &format!("level: {{}}\nsteps: [{{ expect: {{ {expectation} }} }}]"),
        )]);
        assert_has(&folder.run("test a.yaml", 1).err, &["no such path"]);
    }
}

#[test]
fn test_refuses_to_pass_with_nothing_tested() {
    let folder =
        Folder::with(&[("levels/level.yaml", LEVEL), ("broken/a.yaml", "level: {}\nsteps: [")]);
    for path in ["levels", "levels/level.yaml", "broken", "missing"] {
        folder.run(&format!("test {path}"), 2);
    }
}

#[test]
fn update_rewrites_the_values_and_nothing_else() {
    let folder = game();
    folder.edit(
        "tests/walk.yaml",
        "110.1 }",
        "110.1, outcome: , actors.player.y: { near: 100, within: 1 } }",
    );
    folder.edit("level.yaml", LEVEL, "# é\nplayer: { x: 50, y: 70 }\nstart: [{ end: won }]");
    folder.edit("tests/walk.yaml", "level:", "# é\nlevel:");
    let expected = folder
        .read("tests/walk.yaml")
        .replace("110.1", "50.0")
        .replace("near: 100", "near: 70.0")
        .replace("outcome: ", "outcome: \"won\"");
    assert_has(&folder.run("test tests --update", 0).out, &["expected 110.1, found 50.0"]);
    assert_eq!(folder.read("tests/walk.yaml").replace(" ,", ","), expected);
    folder.run("test tests", 0);
}

#[test]
fn no_output_may_be_an_input() {
    let folder = game();
    folder.run("run level.yaml --save a.save", 0);
    for arguments in [
        "run tests/walk.yaml --save tests/../level.yaml",
        "run tests/walk.yaml --wav tests/walk.yaml",
        "run level.yaml --load a.save --wav a.save",
        "run level.yaml --wav out --save out",
        "test tests --junit level.yaml",
        "explore level.yaml --until tick=1 --out ./level.yaml",
    ] {
        folder.run(arguments, 2);
    }
    assert_eq!(
        (folder.read("level.yaml"), folder.read("tests/walk.yaml")),
        (LEVEL.into(), WALK.into())
    );
}

#[test]
fn a_closed_pipe_ends_the_output_quietly_and_the_save_is_still_written() {
    let folder = game();
    let mut command = folder.command("run level.yaml --ticks 5000 --every 1 --save end.save");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(folder.run("run level.yaml --load end.save --json", 0).reports()[0]["tick"], 5000);
}

#[test]
fn the_wav_is_as_long_as_the_run_and_silent_until_the_beep() {
    let level = "player: { x: 100, y: 9 }\nactors: [{ x: 175, y: 9, components: [{ type: trigger, action: a }] }]\nactions: { a: [{ beep: { hz: 441, ms: 100, volume: 0.5 } }] }";
    let folder = Folder::with(&[
        ("level.yaml", level),
        ("a.yaml", "level: level.yaml\nsteps: [{ ticks: 60, hold: [right] }]"),
    ]);
    folder.run("run a.yaml --wav out.wav", 0);
    let mut wav = hound::WavReader::open(folder.path("out.wav")).unwrap();
    let spec = wav.spec();
    assert_eq!((wav.duration(), spec.bits_per_sample), (spec.sample_rate, 16));
    let left: Vec<i16> = wav.samples().step_by(spec.channels.into()).map(Result::unwrap).collect();
    let seconds = |index: Option<usize>| index.unwrap() as f32 / spec.sample_rate as f32;
    let (first, last) = (
        seconds(left.iter().position(|sample| *sample != 0)),
        seconds(left.iter().rposition(|sample| *sample != 0)),
    );
    assert!((first - 0.5).abs() < 0.002 && (last - 0.6).abs() < 0.002, "{first} to {last}");
}
