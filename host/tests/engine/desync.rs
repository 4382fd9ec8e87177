use std::{collections::HashSet, time::SystemTime};

use cuelight::{
    internal::{scenario::Recording, tools::trial::Trial},
    prelude::*,
};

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
    folder.edit("level.yaml", "x: 20,", "speed: 60, x: 20,");
    assert_has(
        &folder.run("test plays", 1).err,
        &["at tick 701:", "actors.player.x was 22, is now 21"],
    );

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
            "drawn" => 0,
            "panic" => panic!("the hero fell off"),
            _ => world.random().range(0..100),
        };
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        match world.vars().get("flaw").to_string().as_str() {
            "drawn" if world.tick() == 30 => panic!("no brush"),
            "misdrawn" => canvas.sprite("nothing", Vec2::ZERO, Color::WHITE),
            _ => {}
        }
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
    assert_has(&strict_verdict("drawn").unwrap_err(), &["at tick 30", "drawn", "no brush"]);
    assert_has(&strict_verdict("misdrawn").unwrap_err(), &["drawn", "unknown sprite `nothing`"]);
}

#[test]
fn a_mistake_in_drawing_changes_no_result() {
    let app = App::new::<Broken>("broken");
    let mut engine = app.open_text("vars: { flaw: misdrawn }").unwrap().engine;
    let mistake = engine.sim().snapshot(&Default::default(), &mut Default::default());
    assert_has(&mistake.unwrap(), &["unknown sprite"]);
    assert_eq!(engine.step(&Input::default()), Ok(()));
}

#[test]
fn one_body_that_strays_in_a_crowd_is_named_and_the_trace_stays_small() {
    let body = |n: u32| {
        format!(
            "  - {{ x: {}, y: {}, width: 4, height: 4, vx: 7, physics: dynamic }}\n",
            n % 50 * 10 + 5,
            n / 50 * 10 + 5
        )
    };
    let level = format!("player: null\nactors:\n{}", String::from_iter((0..2000).map(body)));
    let folder = Folder::with(&[("level.yaml", &level)]);
    let mut recording = Recording::new(folder.open("level.yaml").engine().clone());
    (0..100).for_each(|_| recording.push(&Input::default()));
    recording.write(&folder.path("play.yaml"), &[]).unwrap();
    assert!(folder.path("play.trace").metadata().unwrap().len() < 30_000);

    folder.edit(
        "level.yaml",
        "x: 495, y: 305, width: 4, height: 4, vx: 7",
        "x: 495, y: 305, width: 4, height: 4, vx: 8",
    );
    assert_has(
        &folder.run("test play.yaml", 1).err,
        &["at tick 1:", "actors.#1549.vx was 7, is now 8"],
    );
}

#[test]
fn play_that_strays_and_comes_back_between_two_hashes_fails_unless_the_trace_is_of_other_inputs() {
    let level =
        "world: { gravity: 900 }\nplayer: { x: 50, y: 472, control: platformer, jump_height: 40 }";
    let folder = Folder::with(&[("level.yaml", level)]);
    let mut recording = Recording::new(folder.open("level.yaml").engine().clone());
    (0..100).for_each(|tick| recording.push(&Input::holding((tick > 4).then_some("jump"))));
    recording.write(&folder.path("hop.yaml"), &[]).unwrap();
    folder.edit("level.yaml", "40", "50");
    assert_has(&folder.run("test hop.yaml", 1).err, &["hop.yaml:", "at tick 6", "actors.player.y"]);
    assert_has(&folder.run("test hop.yaml --update", 0).out, &["updated"]);
    folder.run("test hop.yaml", 0);
    folder.edit("hop.yaml", "ticks: 5 ", "ticks: 9 ");
    folder.run("test hop.yaml", 0);
}
