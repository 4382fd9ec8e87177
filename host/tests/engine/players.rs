//! Sticks, and up to four players.

use cuelight::prelude::*;
use serde_json::json;

use crate::support::{Folder, assert_has, level, refusal};

fn by(seat: usize, buttons: &[&str]) -> Input {
    let mut input = Input::default();
    input.set_pad(seat, Pad { held: buttons.iter().copied().collect(), ..Pad::default() });
    input
}

#[test]
fn a_stick_walks_whatever_is_held_and_holds_a_button_past_half_way() {
    let mut game = level("player: { x: 100, y: 100 }");
    let input = Input { stick: vec2(0.0, 0.5).into(), ..Input::holding(["left"]) };
    game.play(&input, 10).expect("actors.player.x", 100).expect("actors.player.y", 110);
    assert!(!game.expect("actors.player.facing", 90).world().held("down"));
    assert!(game.tilt(vec2(0.0, 0.501), Vec2::NEG_ONE, 1).world().pressed("down"));
    game.expect("actors.player.facing", 225).wait(1).expect("actors.player.facing", 225);
}

#[test]
fn bad_sticks_and_absent_players_are_refused() {
    for (step, says) in [
        ("{ ticks: 1, stick: [0, 1.5] }", ["stick", "1.5"]),
        ("{ ticks: 1, player2: { aim: [-2, 0] } }", ["aim", "-2"]),
        ("{ ticks: 1, player2: { hold: [jupm] } }", ["jupm", "jump"]),
        ("{ ticks: 1, player3: { hold: [up] } }", ["no `player3`", ":2:"]),
        ("{ aim: [1, 0] }", ["needs `ticks`", ":2:"]),
    ] {
        assert_has(&refusal(&format!("level: {{ player2: {{}} }}\nsteps: [{step}]")), &says);
    }
    assert_has(&refusal("player2: {}\nactors: [{ name: player2, x: 1, y: 1 }]"), &["duplicate"]);
    assert_has(&refusal("start: [{ join: player5 }]"), &["unknown player `player5`"]);
}

const SHOP: &str = "
world: { width: 4000, height: 4000 }
player: { x: 1000, y: 1000 }
player2: { x: 1000, y: 1100 }
player4: { x: 1400, y: 1040, facing: 180 }
actors:
  - { x: 1020, y: 1100, components: [{ type: interactable_radius, radius: 30, action: buy, display_text: Buy }] }
actions: { buy: [{ deactivate: who }] }";

#[test]
fn each_player_has_a_popup_and_the_camera_frames_those_in_play() {
    let mut game = level(SHOP);
    game.expect("popup", json!(null))
        .expect("popup2.text", "Buy")
        .expect("popup4.text", json!(null));
    game.expect("camera.x", 1200 - 320).expect("camera.y", 1050 - 240);
    game.play(&by(0, &["interact"]), 1).expect("actors.player2.active", true);
    game.play(&by(1, &["interact"]), 1).expect("actors.player2.active", false);
    game.expect("actors.player.active", true).expect("camera.y", 1020 - 240);
    let world = game.reload().world();
    assert_eq!(Vec::from_iter(world.players()), [world.player(), world.player_in(3)]);
}

#[test]
fn the_camera_zooms_out_at_once_to_fit_and_in_again_gently() {
    let mut game = level(&format!("{SHOP}\ncamera: {{ fit: 200, min_zoom: 0.5 }}"));
    game.expect("camera.zoom", json!({ "near": 0.8, "within": 1e-6 }));
    game.play(&by(3, &["right"]), 100)
        .expect("camera.width", json!({ "near": 1000, "within": 0.01 }));
    game.play(&by(3, &["right"]), 500).reload().expect("camera.zoom", 0.5);
    let far = game.world().player_in(3);
    game.world_mut().leave(far);
    game.wait(1).expect("camera.zoom", json!({ "min": 0.51, "max": 0.52 }));
    game.wait(400).expect("camera.zoom", json!({ "near": 0.96, "within": 1e-6 }));
}

#[test]
fn a_player_drops_in_goes_along_through_doors_and_leaves_by_a_menu() {
    let common = "
player2: { drop_in: true, x: 500, y: 400 }
screens: { pause: { choices: [{ text: Leave, action: leave }] } }
actions: { leave: [{ leave: who }], door: [{ goto: { level: next.yaml, at: mat } }] }";
    let first = "
include: [common.yaml]
player: { x: 100, y: 100 }
actors: [{ x: 100, y: 200, components: [{ type: trigger, action: door }] }]";
    let next = "include: [common.yaml]\nactors: [{ name: mat, x: 50, y: 60 }]";
    let folder =
        Folder::with(&[("common.yaml", common), ("level.yaml", first), ("next.yaml", next)]);
    let mut game = folder.open("level.yaml");
    game.wait(5).expect("actors.player2.active", false);
    game.play(&by(1, &["down"]), 3)
        .expect("actors.player2.x", json!({ "near": 100, "within": 16 }));
    while game.get("level").is_null() {
        game.play(&by(1, &["down"]), 1).expect("tick", json!({ "max": 99 }));
    }
    game.reload().expect("actors.player2.active", true);
    game.expect("actors.player2.x", 50).expect("actors.player.x", 50);
    game.play(&by(1, &["pause"]), 1).play(&by(1, &["interact"]), 9).expect("screen", json!(null));
    game.expect("actors.player2.active", false).expect("actors.player.active", true);
    game.play(&by(1, &["jump"]), 1).expect("actors.player2.active", true);
}

#[test]
fn a_legend_places_any_player_and_an_actor_keeps_the_name_who() {
    let mut game = level(
        "player2: {}
actors: [{ name: who, x: 9, y: 9 }]
start: [{ remove: who }, { remove: who }]
map: { rows: ['1 2'], legend: { 1: { actor: player }, 2: { actor: player2 } } }",
    );
    game.expect("actors.player.x", 8)
        .expect("actors.player2.x", 40)
        .expect("actors.who", json!(null));
}

#[test]
fn a_further_player_counts_in_the_hash_once_it_has_done_anything() {
    let hash = |text, input: &Input| level(text).play(input, 1).get("hash");
    let (alone, pair, mut aims) =
        ("player: { x: 9, y: 9 }", "player: { x: 9, y: 9 }\nplayer2: {}", Input::default());
    assert_eq!(hash(alone, &aims), hash(pair, &aims));
    aims.set_pad(1, Pad { aim: Vec2::Y.into(), ..Pad::default() });
    assert_ne!(hash(alone, &aims), hash(pair, &aims));
}
