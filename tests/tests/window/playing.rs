//! Real keys and a real pointer. The level shows its state in colours, which the tests wait for.

use std::fs;

use cuelight_tests::desktop::{Desktop, Running, wait_for};
use serde_json::{Value as Json, json};

in_both!(
    real_keys_make_a_recording_that_passes_until_the_level_is_altered,
    a_recording_survives_ctrl_c_and_a_destroyed_window,
    a_resized_window_has_bars_and_an_exact_pointer,
    every_key_has_its_name,
    a_screenshot_never_replaces_another,
    keys_go_by_place_on_any_layout,
    a_click_that_ends_outside_the_window_is_released,
    a_window_is_no_larger_than_the_desktop,
    a_key_held_when_focus_goes_is_released,
    saves_rewinds_and_edits_show_in_the_window
);

const PLAYER: u32 = 0xff00ff;
const GROUND: u32 = 0x204060;
const LAMP: u32 = 0x00ff00;
const HOVER: u32 = 0x00ffff;
const ERROR: u32 = 0x8c1c24;

/// The player can walk right as far as a wall. Three presses of `interact` put out the lamp.
const LEVEL: &str = r##"
view: { width: 160, height: 96 }
player: { x: 24, y: 24, color: "#ff00ff", fov: 360 }
map:
  rows: ["..........", "..........", "..........", "..........", "..........", ".........."]
  legend: { ".": { color: "#204060" } }
  hover: { color: "#00ffff" }
actions:
  count: [{ add: { presses: 1 } }, { if: { var: presses, at_least: 3 }, then: [{ remove: lamp }] }]
actors:
  - { name: wall, x: 88, y: 24, physics: static }
  - { name: lamp, x: 152, y: 8, color: "#00ff00" }
  - { x: 80, y: 90, components: [{ type: interactable_radius, radius: 200, action: count }] }
"##;

fn open(frontend: &str, flags: &str) -> (Desktop, Running) {
    let desktop = Desktop::start();
    desktop.write("level.yaml", LEVEL);
    let game = desktop.open(desktop.command(frontend, &format!("level.yaml {flags}")), PLAYER);
    (desktop, game)
}

/// Holds a key until the player's left edge is at a column of the screen.
#[track_caller]
fn hold_until(desktop: &Desktop, key: &str, left: usize) {
    desktop.act(&format!("keydown {key}"));
    desktop.see(PLAYER, |found| found.is_some_and(|[x, ..]| x == left));
    desktop.act(&format!("keyup {key}"));
}

fn report(desktop: &Desktop, frontend: &str) -> Json {
    desktop.succeed(frontend, "test run.yaml");
    serde_json::from_str(&desktop.succeed(frontend, "run run.yaml --json")).unwrap()
}

fn real_keys_make_a_recording_that_passes_until_the_level_is_altered(frontend: &str) {
    let (desktop, game) = open(frontend, "--scale 1 --record run.yaml");
    desktop.act("key e e Return");
    hold_until(&desktop, "Right", 64);
    desktop.see(LAMP, |found| found.is_none());
    assert_eq!(game.stop("TERM").0, Some(0));
    let report = report(&desktop, frontend);
    assert_eq!(
        (&report["vars"]["presses"], &report["actors"]["player"]["x"]),
        (&json!(3), &json!(72.0))
    );

    desktop.write("level.yaml", LEVEL.replace("fov: 360", "fov: 360, speed: 100"));
    let failed = desktop.command(frontend, "test run.yaml").output().unwrap();
    let said = String::from_utf8([failed.stdout, failed.stderr].concat()).unwrap();
    assert!(failed.status.code() == Some(1) && said.contains("at tick"), "{said}");
}

fn a_recording_survives_ctrl_c_and_a_destroyed_window(frontend: &str) {
    for is_destroyed in [false, true] {
        let (desktop, game) = open(frontend, "--scale 1 --record run.yaml");
        hold_until(&desktop, "d", 64);
        if is_destroyed {
            desktop.act(&format!("windowkill {}", game.window));
            game.end();
        } else {
            assert_eq!(game.stop("INT").0, Some(0));
        }
        assert_eq!(report(&desktop, frontend)["actors"]["player"]["x"], json!(72.0));
    }
}

fn a_resized_window_has_bars_and_an_exact_pointer(frontend: &str) {
    let (desktop, game) = open(frontend, "--scale 2 --record run.yaml");
    desktop.see(GROUND, |found| found == Some([0, 0, 320, 192]));
    desktop.act(&format!("windowsize {} 600 300", game.window));
    desktop.see(GROUND, |found| found == Some([60, 6, 480, 288]));
    desktop.act("mousemove 251 150");
    desktop.see(HOVER, |found| found == Some([204, 150, 48, 48]));
    desktop.act("mousemove 59 150");
    desktop.see(HOVER, |found| found.is_none());
    desktop.act("click --repeat 5 --delay 0 4");
    desktop.see(PLAYER, |found| found.is_some_and(|[_, _, width, _]| width == 96));
    game.stop("TERM");
    assert_eq!(report(&desktop, frontend)["camera"]["zoom"], json!(2.0));
}

fn saves_rewinds_and_edits_show_in_the_window(frontend: &str) {
    let (desktop, game) = open(frontend, "--scale 3 --watch --data data --record run.yaml");
    hold_until(&desktop, "Right", 64 * 3);
    hold_until(&desktop, "BackSpace", 16 * 3);
    hold_until(&desktop, "Right", 64 * 3);
    desktop.act("key F5");
    wait_for("the save", || fs::metadata(desktop.path("data/quick.save")).ok());
    hold_until(&desktop, "Left", 0);
    desktop.act("key F9");
    desktop.see(PLAYER, |found| found.is_some_and(|[x, ..]| x == 64 * 3));

    desktop.write("level.yaml", LEVEL.replace("physics", "fysics"));
    desktop.see(ERROR, |found| found.is_some());
    desktop.write("level.yaml", LEVEL.replace("x: 88", "x: 72"));
    desktop.see(ERROR, |found| found.is_none());
    desktop.see(PLAYER, |found| found.is_some_and(|[x, ..]| x == 48 * 3));
    game.stop("TERM");
    assert_eq!(report(&desktop, frontend)["actors"]["player"]["x"], json!(56.0));
}

fn a_key_held_when_focus_goes_is_released(frontend: &str) {
    let (desktop, game) = open(frontend, "--scale 1");
    desktop.act("keydown Left");
    desktop.see(PLAYER, |found| found.is_some_and(|[x, ..]| x == 0));
    let background = desktop.act("getmouselocation");
    desktop.act(&format!("windowfocus {}", background.trim().rsplit(':').next().unwrap()));
    desktop.act(&format!("keyup Left windowfocus --sync {}", game.window));
    hold_until(&desktop, "Right", 64);
}

fn a_screenshot_never_replaces_another(frontend: &str) {
    let (desktop, _game) = open(frontend, "--scale 1 --data data");
    desktop.act("key F6 F12 F12 F12");
    let is_picture = |entry: &fs::DirEntry| entry.path().extension() == Some("png".as_ref());
    wait_for("three screenshots of one tick", || {
        (fs::read_dir(desktop.path("data")).ok()?.flatten().filter(is_picture).count() == 3)
            .then_some(())
    });
}

fn keys_go_by_place_on_any_layout(frontend: &str) {
    // The codes of the places of A, D and E.
    let (left, right, interact) = ("38", "40", "26");
    for layout in ["ru", "fr", "us -variant dvorak"] {
        let desktop = Desktop::start();
        desktop.succeed("setxkbmap", layout);
        // The server gives its keyboard a new layout only once a key has been pressed.
        desktop.act("key 50");
        desktop.succeed("setxkbmap", layout);
        desktop.write("level.yaml", LEVEL);
        let _game = desktop.open(desktop.command(frontend, "level.yaml --scale 1"), PLAYER);
        hold_until(&desktop, right, 64);
        // Another key goes down and up meanwhile.
        desktop.act(&format!("keydown {left} key {interact} {interact} {interact}"));
        hold_until(&desktop, left, 0);
        desktop.see(LAMP, |found| found.is_none());
        hold_until(&desktop, right, 64);
    }
}

fn a_click_that_ends_outside_the_window_is_released(frontend: &str) {
    let desktop = Desktop::start();
    desktop.write("level.yaml", format!("{LEVEL}buttons: {{ left: [mouse_left] }}"));
    let _game = desktop.open(desktop.command(frontend, "level.yaml --scale 1"), PLAYER);
    desktop.act("mousemove 100 60 mousedown 1");
    desktop.see(PLAYER, |found| found.is_some_and(|[x, ..]| x == 0));
    desktop.act("mousemove 600 600 mouseup 1");
    hold_until(&desktop, "Right", 64);
}

fn a_window_is_no_larger_than_the_desktop(frontend: &str) {
    let (desktop, _game) = open(frontend, "--scale 20");
    desktop.see(GROUND, |found| found == Some([0, 0, 960, 576]));
}

/// X's name or code for each key that it does not name as we do.
const KEYSYMS: &str = "enter=Return backspace=BackSpace page_up=Prior page_down=Next equals=equal \
    left_bracket=bracketleft right_bracket=bracketright left_shift=50 right_shift=62 \
    left_control=37 right_control=105 left_alt=64 right_alt=108 keypad_0=90 keypad_1=87 keypad_2=88 \
    keypad_3=89 keypad_4=83 keypad_5=84 keypad_6=85 keypad_7=79 keypad_8=80 keypad_9=81 \
    keypad_plus=86 keypad_minus=82 keypad_multiply=63 keypad_divide=106 keypad_period=91 \
    keypad_enter=104 f1=67 f2=68 f3=69 f4=70 f5=71 f6=72 f7=73 f8=74 f9=75 f10=76 f11=95 f12=96 \
    left=Left right=Right up=Up down=Down escape=Escape tab=Tab insert=Insert delete=Delete \
    home=Home end=End pause=Pause";

fn every_key_has_its_name(frontend: &str) {
    // `plus` has no key of its own on the server's US layout.
    let is_elsewhere = |name: &str| {
        ["pad_", "stick_", "aim_", "mouse_", "wheel_", "plus"].iter().any(|it| name.starts_with(it))
    };
    let mut keys =
        Vec::from_iter(cuelight::internal::keys::key_names().filter(|name| !is_elsewhere(name)));
    let buttons = String::from_iter(keys.iter().map(|key| format!("  on_{key}: ['{key}']\n")));
    let desktop = Desktop::start();
    desktop.write("level.yaml", format!("{LEVEL}buttons:\n{buttons}  interact: [mouse_right]"));
    let game =
        desktop.open(desktop.command(frontend, "level.yaml --scale 1 --record run.yaml"), PLAYER);

    let keysym = |key: &&'static str| {
        let mut pairs = KEYSYMS.split(' ').filter_map(|pair| pair.split_once('='));
        pairs.find(|(ours, _)| ours == key).map_or(*key, |(_, keysym)| keysym)
    };
    desktop.act(&format!("key {}", Vec::from_iter(keys.iter().map(keysym)).join(" ")));
    desktop.act("mousemove 5 5 click --repeat 3 3");
    desktop.see(LAMP, |found| found.is_none());
    game.stop("TERM");
    let recorded = fs::read_to_string(desktop.path("run.yaml")).unwrap();
    let words = recorded.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let mut pressed = Vec::from_iter(words.filter_map(|word| word.strip_prefix("on_")));
    // Keys that share a tick are written in alphabetical order.
    pressed.sort_unstable();
    keys.sort_unstable();
    pressed.dedup();
    assert_eq!(pressed, keys);
}
