use cuelight_sim::internal::base::{Snapshot, vec2};
use serde_json::json;

use super::fake::{Folder, Player, key};
use crate::{app::App, window::Event};

/// The player walks a pixel a tick from x = 100, and each press of `interact` is counted.
pub const LEVEL: &str = "
world: { width: 9000 }
player: { x: 100, y: 100, speed: 60 }
actions: { count: [{ add: { presses: 1 } }] }
actors:
  - { x: 101, y: 100, components: [{ type: interactable_radius, radius: 9, action: count }] }
";

fn playing(words: &str) -> (Folder, Player) {
    let folder = Folder::with(LEVEL);
    let player = folder.play(&App::plain(), words);
    (folder, player)
}

/// The characters that the game itself shows.
fn shown(player: &Player) -> String {
    let mut snapshot = Snapshot::default();
    player.session.game().unwrap().draw(false, true, true, &mut snapshot);
    let characters = snapshot.draws.iter().filter_map(|draw| match draw {
        cuelight_sim::internal::base::Draw::Glyph(glyph) if !glyph.spread => Some(glyph.character),
        _ => None,
    });
    characters.collect()
}

#[test]
fn taps_between_ticks_each_count_and_lost_focus_releases() {
    let (_folder, mut player) = playing("level.yaml");
    player.hold("e", 0).hold("e", 0).hold("enter", 0).wait(10);
    assert_eq!(player.get("vars.presses"), json!(3));
    player.send(key("pad_right", true)).wait(5).send(Event::Lost).wait(5);
    assert_eq!(player.place(), (20, 105.0));
}

#[test]
fn the_language_stays_through_a_rewind_and_a_quick_load() {
    let folder = Folder::with("languages: { fr: fr.po }\ntexts: [{ text: Open }]");
    folder.write("fr.po", "msgid \"Open\"\nmsgstr \"Ouvrir\"");
    let mut player = folder.play(&App::plain(), "level.yaml --language fr");
    player.wait(40).tap("f5").wait(40).hold("backspace", 9).wait(1).tap("f9");
    assert!(shown(&player).starts_with("Ouvrir"), "{}", shown(&player));
}

#[test]
fn the_pointer_is_in_view_pixels_and_the_wheel_zooms() {
    let folder = Folder::with(
        "map: { rows: ['...', '...'], legend: { '.': {} } }\nview: { width: 48, height: 32 }",
    );
    let mut player = folder.play(&App::plain(), "level.yaml --scale 2");
    player.send(Event::Pointer(Some(vec2(65.0, 31.0)))).wait(1);
    assert_eq!(player.get("hover"), json!({ "column": 2, "row": 0 }));
    player.window.size = [296, 64];
    assert_eq!(player.wait(1).get("hover"), json!(null));
    assert_eq!(player.send(Event::Wheel(3.0)).wait(9).get("camera.zoom"), json!(1.6));
}

#[test]
fn play_ends_at_the_stop_or_when_the_window_is_closed() {
    let (folder, mut player) = playing("level.yaml --ticks 7");
    assert_eq!((player.wait(20).is_open, player.place().0), (false, 7));
    assert!(!folder.play(&App::plain(), "level.yaml").send(Event::Close).wait(1).is_open);
}

#[test]
fn time_freezes_steps_and_changes_speed() {
    let (_folder, mut player) = playing("level.yaml");
    assert_eq!(player.wait(10).tap("f6").wait(10).place().0, 10);
    assert_eq!(player.send(key("right", true)).tap("f7 f7").wait(5).place(), (12, 102.0));
    assert_eq!(player.tap("backspace").wait(5).place(), (11, 101.0));
    assert_eq!(player.send(key("right", false)).tap("f7").place(), (12, 102.0));
    assert_eq!(player.tap("right_bracket right_bracket f6").wait(9).place().0, 52);
    assert_eq!(player.tap("f6 left_bracket left_bracket left_bracket f6").wait(9).place().0, 57);
}

#[test]
fn a_rewind_goes_back_through_what_was_played_and_stops_at_the_start() {
    let (_folder, mut player) = playing("level.yaml");
    player.hold("right", 500).send(key("backspace", true));
    let mut last = 500;
    while last > 0 {
        let (tick, x) = player.wait(30).place();
        assert!(tick < last && x == 100.0 + tick as f64, "tick {tick} after {last}, at {x}");
        last = tick;
    }
    assert_eq!(player.wait(9).send(key("backspace", false)).wait(3).place(), (3, 100.0));
}

#[test]
fn a_replay_can_be_scrubbed_and_taken_over() {
    let (folder, _) = playing("level.yaml");
    folder.write("walk.yaml", "level: level.yaml\nsteps: [{ ticks: 100, hold: [right] }]");
    let mut player = folder.play(&App::plain(), "walk.yaml");
    player.wait(5).tap("f6").send(Event::Pointer(Some(vec2(320.0, 470.0)))).hold("mouse_left", 1);
    assert_eq!(player.place(), (50, 150.0));
    assert_eq!(player.tap("f6").wait(9).place(), (60, 160.0));
    assert_eq!(player.hold("left", 10).wait(80).place(), (150, 150.0));
}

#[test]
fn saves_are_confirmed_and_failures_shown_while_play_goes_on() {
    let (folder, mut player) = playing("level.yaml");
    assert!(shown(player.tap("f9")).contains("Notloaded:nothinghasbeensavedyet"));
    assert!(shown(player.hold("right", 19).tap("f5")).contains("Saved."));
    assert!(shown(player.hold("right", 20).tap("f9")).contains("Loaded."));
    assert_eq!((player.place(), player.get("log")), ((21, 119.0), json!([])));
    folder.write("quick.save", "damaged");
    assert!(shown(player.tap("f9")).contains("Notloaded:quick.save"));
    assert_eq!(player.place(), (22, 119.0));
}

#[test]
fn a_rebound_key_is_kept_for_the_next_time() {
    let (folder, mut player) = playing("level.yaml");
    player.tap("f1 down enter l escape");
    assert_eq!(player.hold("l", 4).hold("d", 4).place(), (9, 104.0));
    let mut player = folder.play(&App::plain(), "level.yaml");
    assert_eq!(player.hold("l", 4).wait(1).hold("pad_right", 4).place().1, 108.0);
    assert_eq!(player.tap("f1 down delete f1").hold("l", 4).hold("d", 1).place().1, 109.0);
}

#[test]
fn an_edit_shows_at_the_same_tick_and_a_broken_one_loses_nothing() {
    let (folder, mut player) = playing("level.yaml --watch");
    let problem =
        |player: &Player| player.session.game().unwrap().problem().map(ToString::to_string);
    player.hold("right", 40).tap("f6");
    folder.write("level.yaml", &LEVEL.replace("speed: 60", "sped: 120"));
    assert!(problem(player.wait(10)).unwrap().contains("level.yaml:3: "));
    assert_eq!(player.place(), (40, 140.0));
    folder.write("level.yaml", &LEVEL.replace("speed: 60", "speed:   120"));
    assert_eq!((problem(player.wait(10)), player.place()), (None, (40, 180.0)));
}

#[test]
fn a_rewind_crosses_levels_and_outlives_one_that_has_gone() {
    let folder = Folder::with(&LEVEL.replace("{ add: { presses: 1 } }", "{ goto: next.yaml }"));
    folder.write("next.yaml", "player: { x: 300, y: 100 }\nbuttons: { right: [l] }");
    let mut player = folder.play(&App::plain(), "level.yaml");
    assert_eq!(player.wait(3).tap("e").wait(1).hold("l", 2).place(), (7, 304.0));
    assert_eq!(player.tap("f6 backspace backspace backspace backspace").place(), (3, 100.0));
    player.tap("f7 f7 f7");
    std::fs::remove_file(folder.path("next.yaml")).unwrap();
    player.tap("backspace backspace backspace");
    assert!(player.is_open && player.place().1 == 100.0);
}

#[test]
fn the_menu_starts_a_demo_and_comes_back() {
    let (first, second) = (Folder::with("{}"), Folder::with(LEVEL));
    let demo = |name, folder: &Folder| App::new::<()>(name).on_disk(folder.path("level.yaml"));
    let mut player =
        first.play(&App::plain().with_demos(vec![demo("a", &first), demo("b", &second)]), "");
    player.wait(1).tap("down").hold("enter", 5);
    assert_eq!((player.engine().game_name(), player.get("vars.presses")), (Some("b"), json!(0)));
    assert_eq!(player.window.size, [640, 480]);
    assert!(player.tap("f11 f10").session.game().is_none() && player.window.is_full_screen);
    assert!(!player.tap("escape").is_open);

    let mut player = first.play(&App::plain().with_demos(vec![demo("a", &first)]), "--ticks 5");
    assert!(player.wait(4).is_open && !player.wait(1).is_open);
}

#[test]
fn a_lost_game_leaves_the_save_alone() {
    let level = "actions: { die: [{ end: lost }] }\nplayer: { x: 100, y: 9 }\n\
        actors: [{ x: 130, y: 9, components: [{ type: trigger, action: die }] }]";
    let folder = Folder::with(level);
    let mut player = folder.play(&App::plain(), "level.yaml");
    player.tap("f5").hold("right", 30).tap("f5");
    assert_eq!(player.get("outcome"), "lost");
    assert!(player.tap("f9").get("outcome").is_null());
}
