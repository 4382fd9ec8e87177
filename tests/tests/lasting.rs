//! The demos' recordings outlive edits that only show, and no others.

use std::{fs, path::Path};

use cuelight::App;

/// The hash at the end of a demo's scenario, with each of the demo's YAML files edited.
fn hash_after(demo: &str, scenario: &str, edit: impl Fn(&str, &str) -> String) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(demo);
    let copy = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(&source).min_depth(1) {
        let entry = entry.unwrap();
        let name = entry.path().strip_prefix(&source).unwrap();
        let target = copy.path().join(name);
        if entry.file_type().is_dir() {
            fs::create_dir(target).unwrap();
        } else if name.extension().is_some_and(|extension| extension == "yaml") {
            let text = fs::read_to_string(entry.path()).unwrap();
            fs::write(target, edit(name.to_str().unwrap(), &text)).unwrap();
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
    let app = App::plain().with_demos(cuelight_demos::all());
    let opened = app.open(Some(&copy.path().join(scenario))).unwrap();
    let (mut engine, script) = (opened.engine, opened.scenario.unwrap());
    while engine.tick() < script.end() {
        engine.step(script.input_after(engine.tick())).unwrap();
    }
    format!("{:?}", engine.hash().unwrap())
}

fn unedited(_: &str, text: &str) -> String {
    // A scenario that names only its game would play the level that is built in.
    let names_no_level = text.contains("\nsteps:") && !text.contains("level: level.yaml");
    format!("{}{text}", if names_no_level { "level: level.yaml\n" } else { "" })
}

fn redecorated(name: &str, text: &str) -> String {
    let text = unedited(name, text).replace("\"#0", "\"#8").replace("\"#1", "\"#9");
    let text = text.replace(" say: The ", " say: That ").replace(" title: ", " title: New ");
    if name != "level.yaml" {
        return text;
    }
    let tree = "{ sprite: tree, x: 30, y: 30 }";
    match (text.contains("\nactors:\n"), text.contains("\nactors: [")) {
        (true, _) => text.replace("\nactors:\n", &format!("\nactors:\n  - {tree}\n")),
        (_, true) => text.replace("\nactors: [", &format!("\nactors: [{tree}, ")),
        _ => format!("{text}actors: [{tree}]\n"),
    }
}

#[test]
fn each_demo_can_be_recoloured_reworded_and_planted_with_trees() {
    for (demo, scenario) in [
        ("arcade", "win.yaml"),
        ("crypt", "win.yaml"),
        ("hollow", "win.yaml"),
        ("isles", "tour.yaml"),
        ("meadow", "ring-the-bell.yaml"),
        ("siege", "two-waves.yaml"),
        ("vault", "win.yaml"),
    ] {
        let before = hash_after(demo, scenario, unedited);
        assert_eq!(hash_after(demo, scenario, redecorated), before, "{demo}");
    }
}

#[test]
fn a_quicker_enemy_changes_the_hash() {
    let quicker = |_: &str, text: &str| text.replace("patrol, speed: 28", "patrol, speed: 29");
    assert_ne!(
        hash_after("arcade", "win.yaml", quicker),
        hash_after("arcade", "win.yaml", unedited)
    );
}
