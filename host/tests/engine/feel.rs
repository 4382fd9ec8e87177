//! Pushes, hit-stop, slow motion, attachments and lifetimes.

use cuelight::prelude::*;
use serde_json::json;

use crate::support::{Folder, assert_has, level, refusal};

const WALKER: &str = "player: { x: 300, y: 100 }";
const JUMPER: &str = "world: { gravity: 900 }\nplayer: { x: 300, y: 472, control: platformer }";

fn place(game: &Harness) -> Vec2 {
    game.world().position(game.world().player()).unwrap()
}

fn push(game: &mut Harness, velocity: Vec2) {
    let player = game.world().player();
    game.world_mut().push(player, velocity);
}

fn set_velocity(game: &mut Harness, change: impl FnOnce(Vec2) -> Vec2) {
    let (player, world) = (game.world().player(), game.world_mut());
    world.set_velocity(player, change(world.velocity(player).unwrap()));
}

#[test]
fn a_push_adds_to_any_walk_and_dies_away_also_through_a_save() {
    for keys in ["", "acceleration: 50", "control: turn", "control: platformer", "physics: none"] {
        let mut walker = level(&format!("player: {{ x: 300, y: 100, {keys} }}"));
        let mut pushed = walker.hold(["right"], 5).clone();
        push(&mut pushed, vec2(-600.0, 0.0));
        let mut lag = |ticks| {
            place(pushed.hold(["right"], ticks).reload()) - place(walker.hold(["right"], ticks))
        };
        assert!((lag(1).x + 10.0).abs() < 1e-3, "{keys}");
        let (after_a_while, later) = (lag(30), lag(30));
        assert!(
            after_a_while.x < -100.0 && after_a_while.distance(later) < 1e-2,
            "{keys}: {later}"
        );
    }
}

#[test]
fn a_wall_takes_a_push_so_that_the_player_walks_off_at_once() {
    let mut game = level("player: { x: 10, y: 100 }");
    push(&mut game, vec2(-900.0, 0.0));
    game.wait(2).hold(["right"], 5).expect("actors.player.x", 18);
}

#[test]
fn a_push_away_throws_whoever_touched_it_and_an_unsteered_player_flies_on() {
    let mut game = level(
        "player: { x: 100, y: 100, vx: 60, control: none }
actors: [{ x: 130, y: 100, components: [{ type: trigger, action: sting }] }]
actions: { sting: [{ push: { actor: who, away: 90, vy: 6 } }] }",
    );
    game.hold(["up"], 90).expect("actors.player.vx", -30).expect("actors.player.vy", 6);
}

#[test]
fn a_set_velocity_holds_for_a_tick_and_never_throws_a_walker_back() {
    let mut game = level(WALKER);
    for _ in 0..10 {
        set_velocity(&mut game, |_| vec2(420.0, -60.0));
        game.hold(["left"], 1);
    }
    assert_eq!(place(&game), vec2(370.0, 90.0));
    let rest = place(game.wait(30));
    assert!(rest.x > 420.0 && place(game.wait(9)) == rest, "{rest}");
    set_velocity(game.hold(["right"], 1), |_| Vec2::ZERO);
    assert_eq!(place(game.hold(["right"], 1).wait(9)), rest + vec2(2.0, 0.0));
}

#[test]
fn capping_a_fall_leaves_a_platformers_walk_alone() {
    let mut game = level(JUMPER);
    for held in ["right", "right", "up", "left", "right", "up", "up"] {
        set_velocity(&mut game, |velocity| velocity.with_y(velocity.y.min(200.0)));
        game.hold([held], 1);
    }
    game.wait(30).expect("actors.player.x", 304);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Counter {
    updates: u32,
    heard: String,
}

impl Game for Counter {
    fn update(&mut self, world: &mut World) {
        self.updates += 1;
        self.heard.extend(world.pressed("interact").then_some('+'));
        self.heard.extend(world.controls().released("interact").then_some('-'));
        self.heard += world.typed();
    }
}

#[test]
fn a_hit_stop_keeps_presses_and_text_for_the_first_tick_after() {
    let mut game = Harness::from_text(&App::new::<Counter>("counter"), JUMPER);
    game.world_mut().freeze(200.0);
    game.tap("interact").tap("jump").type_text("a").reload().type_text("b").wait(6);
    game.expect("game.updates", 0).expect("actors.player.y", 472).expect("tick", 12);
    game.wait(1).expect("actors.player.vy", json!({ "max": -200 }));
    game.wait(3).expect("game", json!({ "updates": 4, "heard": "+-ab" }));
}

#[test]
fn a_hit_stop_does_not_use_up_the_jump_buffer_nor_answer_a_menu() {
    let text =
        JUMPER.replace("y: 472", "y: 471") + "\nscreens: { pause: { choices: [{ text: Go }] } }";
    let mut game = level(&text);
    game.hold(["jump"], 1).world_mut().freeze(500.0);
    game.hold(["jump"], 30)
        .expect("actors.player.vy", json!({ "near": 15, "within": 0.01 }))
        .hold(["jump"], 5);
    game.expect("actors.player.vy", json!({ "max": -200 })).world_mut().freeze(500.0);
    game.tap("interact").tap("pause").wait(40).expect("screen.name", "pause");
}

#[test]
fn slow_motion_plays_the_same_ticks_and_its_frames_move_evenly() {
    let text = "player: null\nactors: [{ name: ball, x: 20, y: 20, color: '#ffffff', physics: dynamic, vx: 240 }]";
    let (mut usual, mut slow) =
        (level(text), level(&format!("{text}\nstart: [{{ slow: {{ rate: 0.25, ms: 1000 }} }}]")));
    for tick in 1..=60 {
        let picture = slow.wait(1).picture();
        let left = (0..640).find(|x| picture.pixel(*x, 20) == Color::WHITE);
        assert_eq!(left, Some(12 + tick));
    }
    assert_eq!(slow.reload().wait(5).get("hash"), usual.wait(20).get("hash"));
}

const ARMED: &str = "
player: { x: 100, y: 100 }
prefabs: { halo: { components: [{ type: attach, to: gem }] } }
actors:
  - { name: gem, x: 115, y: 90, components: [{ type: attach, to: sword }] }
  - { name: sword, x: 112, y: 96, components: [{ type: attach, to: player }] }
  - { x: 160, y: 100, components: [{ type: trigger, action: warp }] }
actions: { warp: [{ move: { actor: who, x: 400, y: 300 } }] }
start: [{ spawn: { prefab: halo, name: halo, x: 115, y: 80 } }]";

#[test]
fn what_is_attached_ends_every_tick_at_its_offset_and_goes_with_its_holder() {
    let mut game = level(ARMED);
    for _ in 0..30 {
        let at = place(game.hold(["right"], 1).reload());
        game.expect("actors.gem.x", at.x + 15.0).expect("actors.halo.y", at.y - 20.0);
    }
    assert!(place(&game).x > 400.0);
    let world = game.world_mut();
    let [sword, gem] = ["sword", "gem"].map(|name| world.find(name).unwrap());
    world.detach(sword);
    world.attach(world.player(), gem);
    let held_at = place(&game);
    assert_eq!(place(game.reload().hold(["up"], 5)), held_at);
    game.world_mut().remove(sword);
    assert_eq!(game.world().actor_count(), 1);
}

#[test]
fn a_wall_that_is_attached_to_a_lift_carries_as_the_lift_does() {
    let mut game = level(
        "world: { gravity: 900 }
player: { x: 200, y: 184, control: platformer }
actors:
  - { name: lift, x: 100, y: 200, components: [{ type: patrol, speed: 60, points: [{ x: 400, y: 200 }] }] }
  - { x: 200, y: 200, physics: static, components: [{ type: attach, to: lift }] }",
    );
    game.wait(60).expect("actors.player.x", 260).expect("actors.player.y", 184);
}

#[test]
fn an_attached_ornament_changes_no_hash_and_meets_an_old_save() {
    let bare = "player: { x: 100, y: 100 }
actors:
  - { name: bat, x: 130, y: 100, components: [{ type: trigger, action: pickup }] }";
    let worn = |holder| {
        format!(
            "\n  - {{ name: {holder}_hat, x: 100, y: 9, components: [{{ type: attach, to: {holder} }}] }}"
        )
    };
    let dressed = [bare, &worn("player"), &worn("bat")].concat();
    assert_eq!(
        level(bare).hold(["right"], 20).get("hash"),
        level(&dressed).hold(["right"], 20).get("hash")
    );

    let folder = Folder::with(&[
        ("level.yaml", bare),
        ("walk.yaml", "level: level.yaml\nsteps: [{ ticks: 20, hold: [right] }]"),
    ]);
    folder.run("run walk.yaml --save a.save", 0);
    folder.write("level.yaml", dressed);
    let actors = &folder.run("run level.yaml --load a.save --json", 0).reports()[0]["actors"];
    assert_eq!((&actors["player_hat"]["x"], &actors["bat_hat"]), (&json!(140.0), &json!(null)));
}

#[test]
fn an_attachment_to_nothing_or_to_itself_is_refused() {
    let actor = |name, to| {
        format!("{{ name: {name}, x: 1, y: 1, components: [{{ type: attach, to: {to} }}] }}")
    };
    assert_has(&refusal(&format!("actors: [{}]", actor("a", "playr"))), &["playr", "player"]);
    assert_has(
        &refusal(&format!("actors: [{}, {}]", actor("a", "b"), actor("b", "a"))),
        &["itself"],
    );
}

#[test]
fn a_lifetime_counts_active_ticks_of_play_and_ends_with_its_action() {
    let mut game = level(
        "prefabs: { shot: { components: [{ type: lifetime, ms: 100, action: pop }] } }
actors: [{ name: spare, prefab: shot, x: 1, y: 1, active: false }]
actions: { pop: [{ add: { pops: 1 } }, { activate: spare }] }
start: [{ spawn: { prefab: shot, name: shot } }, { freeze: { ms: 50 } }]",
    );
    game.wait(8)
        .reload()
        .expect("actors.shot.active", true)
        .wait(1)
        .expect("actors.shot", json!(null));
    game.wait(5).reload().expect("vars.pops", 1).wait(1).expect("vars.pops", 2);
}
