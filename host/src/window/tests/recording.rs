use std::fs;

use cuelight_sim::internal::{base::button, game::Game, world::World};
use serde::{Deserialize, Serialize};

use super::{
    fake::{Fake, Folder, Player, key},
    playing::LEVEL,
};
use crate::{
    app::App,
    engine::catch_panic,
    window::launch::{self, Ending},
};

/// Ends play, checks that the recording replays to the same state, and gives its text.
pub fn finish(folder: &Folder, player: &mut Player) -> String {
    let hash = player.engine().sim().hash();
    player.session.finish().unwrap();
    let mut replay = App::plain().open(Some(&folder.path("run.yaml"))).unwrap();
    while Some(replay.engine.tick()) < replay.stop(None) {
        replay.step().unwrap();
    }
    assert_eq!(replay.engine.sim().hash(), hash);
    fs::read_to_string(folder.path("run.yaml")).unwrap()
}

#[test]
fn a_recording_holds_what_stood_after_rewinds_loads_and_edits() {
    let folder = Folder::with(LEVEL);
    let mut player = folder.play(&App::plain(), "level.yaml --watch --record run.yaml");
    player.tap("e").hold("right", 70).tap("f5").hold("down", 50).tap("f9");
    player.hold("up", 60).hold("backspace", 40).hold("left", 5);
    folder.write("level.yaml", &LEVEL.replace("speed: 60", "speed: 180"));
    player.wait(10).tap("f6 backspace backspace");
    let text = finish(&folder, &mut player);
    assert!(text.contains("{ ticks: 70, hold: [right] }"), "{text}");
    assert!(!text.contains("down") && !text.contains("save"), "{text}");
}

#[test]
fn a_recording_goes_on_from_a_save_of_another_time() {
    let folder = Folder::with(LEVEL);
    folder.play(&App::plain(), "level.yaml").hold("right", 30).tap("f5");
    let mut player = folder.play(&App::plain(), "level.yaml --record run.yaml");
    player.hold("up", 50).tap("f9").hold("down", 5).tap("f5");
    assert_eq!(player.place(), (37, 130.0));
    assert!(finish(&folder, &mut player).contains("save: "));
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Brittle;

impl Game for Brittle {
    fn update(&mut self, world: &mut World) {
        assert!(!world.pressed(button::JUMP), "it cannot jump");
    }
}

#[test]
fn a_panic_in_game_code_leaves_a_replay_that_reproduces_it() {
    let (folder, app) = (Folder::with(LEVEL), App::new::<Brittle>("brittle"));
    let ending =
        launch::play(&app, folder.flags("level.yaml --record run.yaml"), |_, mut frame| {
            let mut window = Fake { events: vec![key("space", true)], ..Fake::default() };
            while frame(&mut window) {}
            Ok(())
        });
    assert_eq!(ending, Ok(Ending::Panicked));
    let mut replay = app.open(Some(&folder.path("run.yaml"))).unwrap();
    assert_eq!(catch_panic(|| replay.step()), Err("it cannot jump".into()));
    let mut crash = app.open(Some(&folder.path("crash.yaml"))).unwrap();
    assert_eq!(catch_panic(|| crash.step()), Err("it cannot jump".into()));
}

#[test]
fn a_report_is_one_file_that_replays_also_after_a_load() {
    let folder = Folder::with(LEVEL);
    folder.play(&App::plain(), "level.yaml").hold("right", 5).tap("f5");
    let mut player = folder.play(&App::plain(), "level.yaml");
    player.tap("f9").hold("down", 7).tap("f8");
    let mut replay = App::plain().open(Some(&folder.path("report.yaml"))).unwrap();
    assert!(replay.engine.is_resumed());
    let end = replay.stop(None).unwrap();
    (replay.engine.tick()..end).for_each(|_| replay.step().unwrap());
    let pinned = format!("{:016x}", replay.engine.hash().unwrap());
    assert!(std::fs::read_to_string(folder.path("report.yaml")).unwrap().contains(&pinned));
    assert_eq!(
        replay.engine.sim().probe("actors.player.y").unwrap(),
        player.get("actors.player.y")
    );
}

#[test]
fn while_watching_a_panic_waits_on_the_tick_before() {
    let folder = Folder::with(LEVEL);
    let mut player = folder.play(&App::new::<Brittle>("brittle"), "level.yaml --watch");
    assert_eq!(player.hold("right", 5).tap("space").wait(5).place(), (5, 105.0));
    assert!(player.session.game().unwrap().problem().unwrap().to_string().contains("cannot jump"));
    assert_eq!(player.tap("f6").hold("right", 5).place(), (11, 110.0));
}

#[test]
fn a_recording_is_refused_before_play_and_never_written_without_it() {
    let folder = Folder::with(LEVEL);
    let fail = |words| launch::play(&App::plain(), folder.flags(words), |_, _| Err("no".into()));
    let error = |words| fail(words).unwrap_err().to_string();
    assert!(error("level.yaml --record level.yaml").contains("is an input"));
    assert!(error("level.yaml --record level.yaml/run.yaml").contains("cannot be written"));
    assert!(error("level.yaml --record run.yaml").contains("cannot open a window: no"));
    assert!(!folder.path("run.yaml").exists());
}
