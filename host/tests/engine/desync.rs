use std::{collections::HashSet, time::SystemTime};

use cuelight::{prelude::*, scenario::Recording, tools::trial::Trial};

use crate::support::{Folder, assert_has};

const LEVEL: &str = "player: { x: 20, y: 100 }\nactors:\n  - { name: coin, x: 601, y: 100, components: [{ type: trigger, action: take }] }\nactions: { take: [{ add: { score: 5 } }] }";

/// Records a walk to the right after a wait.
fn record(folder: &Folder, start: cuelight::Engine) {
    let mut recording = Recording::new(start);
    (0..700).for_each(|_| recording.push(&Input::default()));
    (0..300).for_each(|_| recording.push(&Input::holding(["right"])));
    recording.write(&folder.path("plays/walk.yaml"), &[]).unwrap();
}

#[test]
fn a_recording_passes_until_the_level_changes_and_then_names_the_tick_and_field() {
    let folder = Folder::with(&[("level.yaml", LEVEL)]);
    record(&folder, folder.open("level.yaml").engine().clone());
    assert_has(
        &folder.read("plays/walk.yaml"),
        &["level: ../level.yaml", "{ ticks: 300, hold: [right] }", "vars.score: 5"],
    );
    folder.run("test plays", 0);

    folder.edit("level.yaml", "score: 5", "score: 6");
    assert_has(
        &folder.run("test plays", 1).err,
        &["first differs at tick 983", "vars.score was 5.0, is now 6.0"],
    );
    folder.run("test plays --update", 0);
    folder.edit("level.yaml", "x: 601", "mass: 2, x: 601");
    assert_has(
        &folder.run("test plays", 1).err,
        &["first differs at tick 0", "actors.coin.mass was 1.0, is now 2.0"],
    );

    folder.edit("level.yaml", "mass: 2, ", "");
    folder.edit("level.yaml", "x: 20,", "speed: 60, x: 20,");
    let parts = [
        "tick 0:",
        "speed was 120.0, is now 60.0",
        "would notice first differs at tick 701",
        "actors.player.x was 22, is now 21",
    ];
    assert_has(&folder.run("test plays", 1).err, &parts);

    folder.edit("level.yaml", "speed: 60, ", "");
    folder.edit("level.yaml", "score: 6", "score: 7");
    std::fs::remove_file(folder.path("plays/walk.trace")).unwrap();
    assert_has(&folder.run("test plays", 1).err, &["between tick 601 and tick 1000"]);
}

#[test]
fn a_recording_from_a_save_replays_and_a_resumed_save_is_held_against_it() {
    let folder = Folder::with(&[("level.yaml", LEVEL)]);
    record(&folder, folder.open("level.yaml").hold(["down"], 3).reload().engine().clone());
    folder.run("run plays/walk.yaml --ticks 800 --save late.save", 0);
    folder.run("test plays --load late.save", 0);
    folder.edit("level.yaml", "score: 5", "score: 6");
    assert_has(
        &folder.run("test plays --load late.save", 1).err,
        &["first differs at tick 986", "vars.score"],
    );
}

/// A game with the flaw that its level's var `flaw` names, from tick 10 on.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Broken {
    result: u64,
    #[serde(skip)]
    forgotten: u64,
}

impl Game for Broken {
    fn update(&mut self, world: &mut World) {
        self.forgotten += 1;
        self.result = match world.vars().get("flaw").to_string().as_str() {
            _ if world.tick() < 10 => 0,
            "clock" => SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs(),
            "hash_map" => HashSet::<u64>::from_iter(0..64)
                .iter()
                .fold(0, |sum: u64, item| sum.wrapping_mul(31).wrapping_add(*item)),
            "skipped_field" => self.forgotten,
            "panic" => panic!("the hero fell off"),
            _ => world.random().range(0..100),
        };
    }
}

fn strict_verdict(flaw: &str) -> Result<(), String> {
    let text = format!("level: {{ vars: {{ flaw: {flaw} }} }}\nsteps: [{{ ticks: 30 }}]");
    let opened = App::new::<Broken>("broken").open_text(&text).unwrap();
    let trial = Trial { scenario: opened.scenario.as_ref().unwrap(), start: &opened.engine };
    trial.run_strictly().unwrap().map_err(|failure| failure.to_string())
}

#[test]
fn the_strict_check_catches_games_that_are_broken_on_purpose() {
    assert_eq!(strict_verdict("none"), Ok(()));
    for flaw in ["clock", "hash_map", "skipped_field"] {
        assert_has(
            &strict_verdict(flaw).unwrap_err(),
            &["not deterministic", "at tick 10", "game.result"],
        );
    }
    assert_has(&strict_verdict("panic").unwrap_err(), &[":2:", "at tick 10", "the hero fell off"]);
}
