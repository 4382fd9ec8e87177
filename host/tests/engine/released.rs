//! Files of format version 1, as the release that had it wrote them.

use serde_json::json;

use crate::support::{Folder, assert_has};

fn first_version() -> Folder {
    let folder = Folder::with(&[]);
    folder.write("level.yaml", include_bytes!("version-1/level.yaml"));
    folder.write("play.yaml", include_bytes!("version-1/play.yaml"));
    folder.write("play.trace", include_bytes!("version-1/play.trace"));
    folder.write("end.save", include_bytes!("version-1/end.save"));
    folder
}

#[test]
fn a_recording_needs_only_new_hashes_and_its_trace_still_names_a_difference() {
    let folder = first_version();
    assert_has(
        &folder.run("test play.yaml", 1).err,
        &["hash: expected", "play is as recorded", "--update"],
    );
    folder.edit("level.yaml", "speed: 30", "speed: 60");
    assert_has(
        &folder.run("test play.yaml", 1).err,
        &["tick 1:", "actors.bat.x was 50.5, is now 51"],
    );
    folder.edit("level.yaml", "speed: 60", "speed: 30");
    assert_eq!(folder.run("test play.yaml --update", 0).out.matches("expected").count(), 1);
    folder.run("test play.yaml --strict", 0);
}

#[test]
fn a_save_opens_to_the_very_state_that_its_play_gives_now() {
    let folder = first_version();
    let played = folder.run("run play.yaml --ticks 200 --json", 0).reports();
    assert_eq!(folder.run("run play.yaml --load end.save --ticks 200 --json", 0).reports(), played);
}

#[test]
fn a_save_meets_the_edits_that_were_made_since() {
    let folder = first_version();
    let before = &folder.run("run play.yaml --json", 0).reports()[0]["actors"];
    folder.edit("level.yaml", "actors:\n", "actors:\n  - { x: 9, y: 9, sprite: tree }\n");
    folder.edit("level.yaml", "x: 400", "x: 440");
    folder.edit("level.yaml", "take", "grab");
    let mut game = folder.open("level.yaml").engine().load(&folder.path("end.save")).unwrap();
    let get = |path: &str| game.sim().probe(&format!("actors.{path}")).unwrap();
    assert_eq!([get("#0.x"), get("#1"), get("wall.x")], [json!(9.0), json!(null), json!(440.0)]);
    assert_eq!(
        [&get("#2"), &get("bat"), &get("stump")],
        [&before["#1"], &before["bat"], &before["stump"]]
    );

    let (world, place) = (game.sim_mut().world_mut(), cuelight::prelude::vec2(300.0, 300.0));
    world.set_position(world.player(), place);
    game.step(&Default::default()).unwrap();
    assert_eq!(game.sim().probe("vars.coins"), Ok(json!(2)));
}
