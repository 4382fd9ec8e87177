use cuelight::prelude::*;

use crate::support::{Folder, assert_has};

const LEVEL: &str = r##"title: Yard
world: { gravity: 600, seed: 5 }
player: { x: 30, y: 40, control: platformer }
map: { legend: { "#": { solid: true, color: "#808080" } }, rows: ["          ", "          ", "          ", '##########'] }
actors:
  - { name: coin, x: 50, y: 40, sprite: coin, components: [{ type: trigger, action: pickup }] }
  - { x: 80, y: 10, physics: dynamic, friction: 0.4 }
  - { x: 84, y: 30, physics: dynamic, elasticity: 0.6, mass: 3 }
  - { x: 130, y: 30, height: 4, physics: static, components: [{ type: patrol, speed: 20, points: [{ x: 110, y: 20 }] }] }
"##;
const PLAY: &str = "level: level.yaml\nsteps: [{ ticks: 50, hold: [right] }, { ticks: 20, hold: [right, jump] }, { ticks: 130 }]";

fn game() -> Folder {
    Folder::with(&[("level.yaml", LEVEL), ("play.yaml", PLAY)])
}

#[test]
fn a_save_resumes_in_a_new_process_to_the_same_report_on_every_later_tick() {
    let folder = game();
    let whole = folder.run("run play.yaml --json --every 1", 0).reports();
    for tick in [0, 12, 31, 55, 150] {
        folder.run(&format!("run play.yaml --ticks {tick} --save a.save"), 0);
        assert_eq!(
            folder.run("run play.yaml --load a.save --json --every 1", 0).reports(),
            whole[tick..]
        );
    }
}

#[test]
fn a_damaged_save_or_another_games_is_refused_by_name() {
    let folder = game();
    folder.run("run play.yaml --save good.save", 0);
    let good = std::fs::read(folder.path("good.save")).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a Cuelight save"),
        (good[..10].into(), "damaged"),
        (good[..good.len() - 1].into(), "damaged"),
        (changed(good.len() / 2), "damaged"),
        (changed(9), "version 514"),
    ] {
        folder.write("bad.save", bytes);
        assert_has(&folder.run("run level.yaml --load bad.save", 2).err, &["bad.save", cause]);
    }
    folder.write("other/level.yaml", "title: Moon");
    assert_has(
        &folder.run("run other/level.yaml --load good.save", 2).err,
        &["another game", "Yard", "Moon"],
    );
}

#[test]
fn tiles_and_vars_that_play_changed_are_kept_over_an_edited_level() {
    let folder = game();
    folder.edit("level.yaml", "actors:\n", "vars: { speed: 1 }\nactors:\n");
    let mut before = folder.open("play.yaml");
    before.world_mut().set_tile(Cell::new(0, 0), "#");
    before.engine().save(&folder.path("a.save")).unwrap();
    folder.edit("level.yaml", "speed: 1 }", "speed: 2, lives: 3, coin: 9 }");
    folder.edit("level.yaml", "legend: { ", "legend: { \"~\": { color: \"#0000ff\" }, ");
    folder.edit("level.yaml", "rows: [\"  ", "rows: [\"~~");

    let after = folder.open("level.yaml").engine().load(&folder.path("a.save")).unwrap();
    let get = |path| after.sim().probe(path).unwrap();
    assert_eq!(get("actors"), before.get("actors"));
    assert_eq!(get("vars"), serde_json::json!({ "coin": 1, "lives": 3, "speed": 2 }));
    let keys = [0, 1]
        .map(|column| after.world().map().unwrap().tile(Cell::new(column, 0)).unwrap().key.clone());
    assert_eq!(keys, ["#", "~"]);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let folder = Folder::with(&[("saves/a.save", "old")]);
    let error = cuelight::internal::files::write_whole(&folder.path("saves/a.save"), |out| {
        std::io::Write::write_all(out, &[0; 100_000])?;
        Err(std::io::ErrorKind::StorageFull.into())
    });
    assert_has(&error.unwrap_err().to_string(), &["a.save", "cannot be written"]);
    assert_eq!(
        (folder.read("saves/a.save"), std::fs::read_dir(folder.path("saves")).unwrap().count()),
        ("old".into(), 1)
    );
}
