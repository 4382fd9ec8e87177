use cuelight::{internal::scenario::Recording, prelude::*};
use serde_json::json;

use crate::support::{Folder, assert_has, level, refusal};

const INN: &str = "title: Inn
profile: { best: 0 }
player: { x: 100, y: 100 }
buttons: { rest: [r], wake: [l] }
actors:
  - { x: 130, y: 100, components: [{ type: trigger, action: rest }] }
  - { x: 70, y: 100, components: [{ type: trigger, action: wake }] }
actions:
  rest: [{ add: { best: 1, day: 1 } }, { save: { slot: ../A bed, caption: 'Day {day}' } }]
  wake: [{ load: ../A bed }]
";

fn inn() -> Folder {
    Folder::with(&[
        ("inn.yaml", INN),
        ("rest.yaml", "level: inn.yaml\nsteps: [{ ticks: 20, hold: [right] }]"),
        ("wake.yaml", "level: inn.yaml\nsteps: [{ ticks: 8, hold: [left] }]"),
    ])
}

#[test]
fn run_keeps_slots_and_the_profile_in_memory_unless_it_is_given_a_folder() {
    let folder = inn();
    let last = |command: &str| folder.run(&format!("run {command} --json"), 0).reports().remove(0);
    assert_eq!(last("rest.yaml")["slots"], json!(["../A bed"]));
    assert_eq!(last("wake.yaml")["slots"], json!([]));

    last("rest.yaml --data data");
    last("rest.yaml --data data");
    let woken = last("wake.yaml --data data");
    assert_eq!(
        (&woken["vars"], &woken["actors"]["player"]["x"]),
        (&json!({ "best": 2, "day": 1 }), &json!(116.0))
    );
    let files = std::fs::read_dir(folder.path("data")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(files.count(), 2);
}

#[test]
fn a_recording_carries_the_slots_and_the_profile_that_it_began_with() {
    let folder = inn();
    let mut game = folder.open("rest.yaml");
    game.world_mut().set_profile(&vec![1, 2]);
    let mut recording = Recording::new(game.relaunch().engine().clone());
    (0..9).for_each(|_| recording.push(&Input::holding(["left"])));
    let end = recording.write(&folder.path("play.yaml"), &[]).unwrap().unwrap();
    assert_eq!(end.sim().probe("vars"), Ok(json!({ "best": 1, "day": 1 })));
    folder.run("test play.yaml --strict", 0);
    folder.run("run play.yaml --data data", 0);
    assert!(!folder.path("data").exists());
}

#[test]
fn a_scenario_starts_from_given_slots_and_a_whole_run_resumes_with_its_own() {
    let folder = inn();
    folder.run("run rest.yaml --save rested.save", 0);
    let resumed = folder.run("run inn.yaml --load rested.save --json", 0).reports();
    assert_eq!(resumed, folder.run("run rest.yaml --json", 0).reports());
    let steps =
        "steps: [{ ticks: 8, hold: [left] }, { expect: { actors.player.x: 140, vars.best: 7 } }]";
    folder.write(
        "given.yaml",
        format!(
            "level: inn.yaml\nslots: {{ ../A bed: rested.save }}\nprofile: {{ best: 7 }}\n{steps}"
        ),
    );
    folder.run("test given.yaml", 0);
}

#[test]
fn damaged_files_in_the_data_folder_are_named_and_not_lost() {
    let folder = inn();
    folder.write("data/slot-old.save", "junk");
    folder.write("data/profile.json", "{ junk");
    assert_has(&folder.run("run rest.yaml --data data", 0).err, &["slot-old.save", "profile.json"]);
    assert_eq!(
        [folder.read("data/slot-old.save"), folder.read("data/profile-damaged.json")],
        ["junk", "{ junk"]
    );
    assert_has(&folder.run("run rest.yaml --data inn.yaml/data", 2).err, &["cannot be written"]);
}

#[test]
fn slots_have_a_caption_a_time_and_an_order_and_can_be_deleted() {
    let mut game = level(INN);
    game.hold(["right"], 60).world_mut().save("later", "{not a var}");
    let world = game.wait(1).world();
    let labels = world
        .slots()
        .map(|(name, slot)| format!("{name} {} {}", slot.caption(), slot.time_played()));
    assert_eq!(Vec::from_iter(labels), ["../A bed Day 1 0:00", "later {not a var} 0:01"]);
    assert_eq!(world.latest_slot(), Some("later"));
    game.world_mut().delete_slot("later");
    game.world_mut().restart();
    game.wait(1).expect("slots", json!(["../A bed"])).expect("vars", json!({ "best": 1 }));
    assert_has(&refusal("start: [{ save: '' }]"), &["from 1 to 64 bytes"]);
    level("start: [{ save: 1 }]").expect("slots.0", "1");
}

#[test]
fn a_game_that_saves_and_quits_in_one_tick_plays_on_when_it_is_loaded() {
    let mut game = level("actions: { leave: [{ quit: true }, { save: a }] }");
    game.world_mut().run("leave", ActorId::NONE);
    game.wait(1).expect("quit", true).relaunch().world_mut().load("a");
    game.wait(1).expect("quit", false).hold(["right"], 1).expect("actors.player.x", 322);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Witness(Vec<String>);

impl Game for Witness {
    fn start(&mut self, world: &mut World) {
        world.set_profile(&(world.profile::<u32>() + 1));
    }

    fn update(&mut self, world: &mut World) {
        self.0.extend(world.events().iter().map(|event| format!("{event:?}")));
    }
}

#[test]
fn a_game_hears_of_a_failed_write_and_its_profile_outlives_the_process() {
    let scenario = "level: { start: [{ save: a }] }\nsteps: [{ expect: { slots: [a] } }, { ticks: 2, unsaved: a }]";
    let mut game = Harness::from_text(&App::new::<Witness>("witness"), scenario);
    game.expect("slots", json!([])).expect("game", json!([r#"SaveFailed { slot: Some("a") }"#]));
    assert_eq!(game.relaunch().relaunch().world().profile::<u32>(), 3);
}

#[test]
fn an_autosave_is_written_on_arrival_and_a_slot_of_another_game_only_fails_to_load() {
    let folder = Folder::with(&[
        ("a.yaml", "title: A"),
        ("b.yaml", "autosave: auto"),
        ("c.yaml", "actors: [{ name: stranger, x: 9, y: 9 }]"),
    ]);
    let mut game = folder.open("a.yaml");
    game.world_mut().goto("b.yaml");
    game.wait(1).relaunch().expect("level", ()).world_mut().load("auto");
    game.wait(1).expect("level", "b.yaml");

    folder.run("run a.yaml --save a.save", 0);
    folder.write("play.yaml", "level: c.yaml\nslots: { a: a.save }\nsteps: []");
    let mut game = folder.open("play.yaml");
    game.world_mut().load("a");
    assert_has(game.wait(1).get("log.last").as_str().unwrap(), &["Not loaded", "another game"]);
}

#[test]
fn the_time_played_starts_again_with_the_game() {
    let mut game = crate::support::level("{}");
    assert_eq!(game.wait(5).reload().world().ticks_played(), 5);
    game.world_mut().restart();
    assert_eq!(game.wait(3).world().ticks_played(), 2);
}
