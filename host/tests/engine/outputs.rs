//! No command loses a file of the user's.

use std::fs;

use cuelight::prelude::*;

use crate::support::{Folder, assert_has};

/// Each flag that writes a file, in a command that lacks only the file's name.
const WRITERS: [&str; 7] = [
    "run level.yaml --ticks 2 --save",
    "run level.yaml --ticks 2 --screenshot",
    "run level.yaml --ticks 2 --gif",
    "run level.yaml --ticks 2 --wav",
    "test walk.yaml --junit",
    "explore level.yaml --until tick=1 --out",
    "explore level.yaml --until tick=1 --picture",
];

fn game() -> Folder {
    Folder::with(&[
        (
            "level.yaml",
            "view: { width: 32, height: 32 }\nactions: { on: [{ goto: far/two.yaml }] }",
        ),
        ("far/two.yaml", "actions: { on: [{ goto: three.yaml }] }"),
        ("far/three.yaml", "title: Three"),
        ("walk.yaml", "level: level.yaml\nsteps:\n  - { ticks: 1 }\n"),
        ("notes.txt", "CUELIGHT is an engine"),
    ])
}

/// Runs a command that must be refused before it plays, and must leave a file as it was.
#[track_caller]
fn assert_spares(folder: &Folder, command: &str, file: &str) -> String {
    let before = fs::read(folder.path(file)).unwrap();
    let ran = folder.run(command, 2);
    assert_eq!((fs::read(folder.path(file)).unwrap(), ran.out.as_str()), (before, ""), "{command}");
    ran.err
}

#[test]
fn an_output_replaces_its_own_kind_and_nothing_else() {
    let folder = game();
    for (index, writer) in WRITERS.iter().enumerate() {
        folder.write(&format!("out{index}"), "");
        (0..2).for_each(|_| _ = folder.run(&format!("{writer} out{index}"), 0));
    }
    for (index, writer) in WRITERS[..6].iter().enumerate() {
        let other = format!("out{}", (index + 1) % 6);
        for file in ["far/three.yaml", "walk.yaml", "notes.txt", "out5.trace", &other] {
            assert_has(&assert_spares(&folder, &format!("{writer} {file}"), file), &[file]);
        }
        folder.run(&format!("{writer} far"), 2);
    }
}

#[test]
fn a_picture_or_sound_is_the_users_once_it_is_edited_or_in_the_game() {
    let folder = game();
    folder.run("run level.yaml --ticks 2 --screenshot far/a.png --wav far/a.wav", 0);
    let (png, wav) = (fs::read(folder.path("far/a.png")).unwrap(), folder.path("far/a.wav"));
    folder.write("art.png", [&png[..png.len() - 24], &png[png.len() - 12..]].concat());
    folder.write("art.yaml", "background: { image: art.png }");
    folder.run("check art.yaml", 0);
    assert_spares(&folder, "run level.yaml --screenshot art.png", "art.png");
    let mut reader = hound::WavReader::open(wav).unwrap();
    let mut copy = hound::WavWriter::create(folder.path("art.wav"), reader.spec()).unwrap();
    reader.samples::<i16>().for_each(|sample| copy.write_sample(sample.unwrap()).unwrap());
    copy.finalize().unwrap();
    assert_spares(&folder, "run level.yaml --wav art.wav", "art.wav");

    folder.write(
        "far/three.yaml",
        "{ background: { image: a.png }, sounds: { a: { file: a.wav } } }",
    );
    assert_spares(&folder, "run level.yaml --screenshot far/a.png", "far/a.png");
    assert_spares(&folder, "run level.yaml --wav far/a.wav", "far/a.wav");
}

#[test]
#[cfg(unix)]
fn no_spelling_of_a_path_gets_past() {
    let folder = game();
    for (link, target) in
        [("soft", "notes.txt"), ("here", "."), ("dangling", "new"), ("loop", "loop")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    fs::hard_link(folder.path("notes.txt"), folder.path("hard")).unwrap();
    for path in ["soft", "hard", "here/notes.txt", "missing/../notes.txt", "far/../here/soft"] {
        assert_spares(&folder, &format!("run level.yaml --save {path}"), "notes.txt");
    }
    for path in ["./new", "dangling", "here/new", "missing/../new"] {
        assert_has(
            &folder.run(&format!("run level.yaml --save new --wav {path}"), 2).err,
            &["two outputs"],
        );
    }
    for path in ["loop", "notes.txt/a"] {
        assert_spares(&folder, &format!("run level.yaml --save {path}"), "notes.txt");
    }
}

#[test]
fn a_recordings_side_files_are_outputs_too() {
    let (folder, search) = (game(), "explore level.yaml --until tick=1");
    for flags in
        ["--out a.yaml --picture a.trace", "--out a.yaml --picture a.fault.yaml", "--out a.start"]
    {
        assert_has(&folder.run(&format!("{search} {flags}"), 2).err, &["two outputs"]);
    }
    folder.write("mine.trace", "a stack trace");
    assert_spares(&folder, &format!("{search} --out mine.yaml"), "mine.trace");
    (0..2).for_each(|_| _ = folder.run(&format!("{search} --out b.json"), 0));
    folder.run("test b.json", 0);
    assert_has(&assert_spares(&folder, &format!("{search} --out b.yaml"), "b.trace"), &["b.json"]);
}

#[test]
fn an_unmarked_recording_is_known_by_its_trace_until_a_person_writes_in_it() {
    let (folder, command) = (game(), "explore level.yaml --until tick=1 --out walk.yaml");
    let recorded = folder.read("walk.yaml");
    folder.write("walk.trace", "CUELIGHT TRACE 1\n");
    folder.write("walk.yaml", format!("# The first step.\n{recorded}"));
    assert_spares(&folder, command, "walk.yaml");
    folder.write("walk.yaml", recorded);
    folder.run(command, 0);
}

#[test]
fn an_empty_file_is_an_error() {
    for (name, text) in [
        ("a.yaml", ""),
        ("a.yaml", "\u{feff} \r\n\t\n"),
        ("a.yaml", "# To do.\n---\n  # Later.\n"),
        ("a.json", "// To do.\n"),
        ("a.tmx", ""),
    ] {
        let folder = Folder::with(&[(name, text), ("b.yaml", &format!("include: [{name}]"))]);
        for command in [format!("run {name}"), "check b.yaml".into()] {
            assert_has(&folder.run(&command, 2).err, &[&format!("{name}:1: is empty")]);
        }
    }
}

#[test]
fn check_fails_each_level_that_leads_to_a_fault_and_tells_the_fault_once() {
    let folder = game();
    folder.write("far/three.yaml", "titel: Three");
    folder.write("other.yaml", "actions: { on: [{ goto: level.yaml }] }");
    let ran = folder.run("check level.yaml far/two.yaml other.yaml", 2);
    assert_eq!((ran.out.as_str(), ran.err.matches("titel").count()), ("", 1));
    assert_has(&ran.err, &["two.yaml: leads to", "other.yaml: leads to"]);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Traveller;

impl Game for Traveller {
    fn update(&mut self, world: &mut World) {
        if world.tick() == 1000 {
            world.goto("secret/room.yaml");
        }
    }
}

#[test]
fn the_levels_that_only_code_goes_to_are_checked_and_spared() {
    use clap::Parser;

    #[derive(Parser)]
    struct Line {
        #[command(subcommand)]
        command: cuelight::internal::tools::cli::Command,
    }

    let folder = Folder::with(&[
        ("level.yaml", "{ include: [part.yaml], prefabs: { bat: {} } }"),
        ("part.yaml", "actors: [{ x: 1, y: 1, prefab: bat }]"),
        ("dialogue.json", r#"{ "hello": "Hello!" }"#),
        ("secret/room.yaml", "background: { image: ../a.png }"),
    ]);
    folder.picture("a.png", 1, 1, |_, _| Color::WHITE);
    let app = App::new::<Traveller>("traveller").on_disk(folder.path("level.yaml"));
    let passes = |words: &[&str]| {
        let line = Line::parse_from(["game"].iter().chain(words));
        line.command.execute(&app) == std::process::ExitCode::SUCCESS
    };
    assert!(passes(&["check"]));
    assert!(!passes(&["run", "--screenshot", folder.path("a.png").to_str().unwrap()]));
    folder.edit("secret/room.yaml", "a.png", "b.png");
    assert!(!passes(&["check"]));
}
