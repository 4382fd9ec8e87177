//! The platformer's moves that are off unless asked for.

use cuelight::prelude::*;
use serde_json::json;

use crate::support::level;

/// A player on the floor of a shaft, at x 56 and y 152.
fn shaft(keys: &str) -> Harness {
    level(&format!(
        "world: {{ gravity: 900 }}
player: {{ control: platformer, {keys} }}
map:
  legend: {{ '#': {{ solid: true }}, H: {{ ladder: true }}, p: {{ actor: player }} }}
  rows: ['#', '#', '#', '#', '#    #H#', '#     H', '#     H', '#     H', '#   # H', '#  p  H', '#########']"
    ))
}

fn height(game: &Harness) -> f32 {
    152.0 - game.world().position(game.world().player()).unwrap().y
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    for (keys, jumps) in [("", 1.0), ("air_jumps: 2", 3.0)] {
        let mut game = shaft(&format!("jump_height: 20, {keys}"));
        for _ in 0..2 {
            let mut leap = || height(game.wait(1).reload().hold(["jump"], 13));
            let highest = [leap(), leap(), leap(), leap()].into_iter().fold(0.0, f32::max);
            assert!((highest - 20.0 * jumps).abs() < 1.0, "{keys}: {highest}");
            game.wait(60).expect("actors.player.on_ground", true);
        }
    }
}

#[test]
fn a_wall_slows_a_fall_only_while_it_is_pressed_against() {
    let mut game = shaft("x: 24, y: 20, wall_slide: 30");
    let before = height(game.hold(["left"], 10));
    assert!((before - height(game.hold(["left"], 60)) - 30.0).abs() < 1e-3);
    game.expect("actors.player.vy", 30).wait(4).expect("actors.player.vy", 90);
    shaft("x: 24, y: 20")
        .hold(["left"], 10)
        .expect("actors.player.vy", json!({ "near": 150, "within": 0.01 }));
}

#[test]
fn a_wall_jump_rises_and_throws_the_player_off_the_wall() {
    for (keys, leaves) in [("", false), ("wall_jump: 300", true)] {
        let mut game = shaft(&format!("x: 24, y: 60, {keys}"));
        let before = height(game.hold(["left"], 5));
        game.hold(["left", "jump"], 6);
        assert_eq!(height(&game) > before + 20.0, leaves);
        assert_eq!(game.get("actors.player.x").as_f64() > Some(32.0), leaves);
    }
}

#[test]
fn a_corner_that_the_head_would_clip_is_gone_round() {
    for (keys, x) in [("", 59), ("corner_correction: 2", 59), ("corner_correction: 4", 56)] {
        let mut game = shaft(&format!("x: 59, {keys}"));
        game.hold(["jump"], 10).expect("actors.player.x", x);
        assert_eq!(height(&game) > 20.0, x == 56);
    }
}

#[test]
fn a_ladder_is_climbed_held_on_to_walked_over_and_jumped_off() {
    let mut game = shaft("x: 104, climb_speed: 60");
    game.hold(["up"], 20)
        .wait(30)
        .reload()
        .wait(5)
        .expect("actors.player.y", 132)
        .expect("actors.player.vy", 0);
    game.hold(["up"], 200).expect("actors.player.y", 56);
    game.hold(["left"], 8).expect("actors.player.on_ground", true);
    game.hold(["right"], 8).wait(20).expect("actors.player.y", 56);
    game.hold(["jump"], 10).expect("actors.player.y", json!({ "max": 30 }));
    game.wait(60).expect("actors.player.y", json!({ "near": 56, "within": 0.01 }));
    game.hold(["down"], 200).expect("actors.player.y", 152).expect("actors.player.on_ground", true);
    shaft("x: 104, climb_speed: 0").hold(["up"], 20).expect("actors.player.y", 152);
}

#[test]
fn an_actor_is_a_ladder_also_down_through_a_one_way_floor() {
    let mut game = level(
        "world: { gravity: 900 }
player: { x: 100, y: 92, control: platformer, climb_speed: 60 }
actors:
  - { x: 100, y: 108, width: 64, physics: static, one_way: true }
  - { x: 100, y: 150, height: 100, components: [{ type: ladder }] }",
    );
    game.wait(5).hold(["down"], 30).wait(9).expect("actors.player.y", 122);
    game.hold(["down"], 200).expect("actors.player.y", 472);
}
