//! Chasers, flow fields, steering by tag, round sensors and blasts.

use cuelight::prelude::*;

use crate::support::{assert_has, level, refusal};

const CHASE: &str = "components: [{ type: chase, speed: 60 }]";
const WALLS: &str = "'#': { color: '#888888', solid: true }";

/// A level of these rows, where `p` is the player and each `z` is the prefab with these keys.
fn maze(rows: &[&str], zombie: &str) -> Harness {
    level(&format!(
        "player: {{ physics: none }}
prefabs: {{ zombie: {{ tags: [zombie], {zombie} }} }}
map: {{ rows: {rows:?}, legend: {{ {WALLS}, z: {{ actor: zombie }}, p: {{ actor: player }} }} }}"
    ))
}

/// How far the furthest of the zombies is from the player.
fn furthest(game: &Harness) -> f32 {
    let player = game.world().position(game.world().player()).unwrap();
    game.world().crowd("zombie").map(|it| it.position.distance(player)).reduce(f32::max).unwrap()
}

#[test]
fn a_chaser_of_any_kind_and_size_gets_through_a_maze_at_its_speed() {
    let rows = ["z#     #p", " # ### # ", " #   # # ", " ### # # ", "     #   "];
    for keys in ["physics: dynamic", "physics: dynamic, width: 5, height: 9", "physics: static"] {
        // The way is 28 tiles long, which is 448 ticks with no corner cut.
        let mut game = maze(&rows, &format!("{keys}, {CHASE}"));
        assert!(furthest(game.wait(300)) > 16.0, "{keys}");
        assert!(furthest(game.wait(160)) < 0.01, "{keys}");
    }
}

#[test]
fn chasers_from_anywhere_get_past_any_pillars() {
    for seed in 0..24 {
        let random = &mut Random::new(seed);
        let mut pillar = |x: i32, y: i32| x % 3 != 0 && y % 3 == 1 && random.chance(0.6);
        let mut row = |y| String::from_iter((0..22).map(|x| if pillar(x, y) { '#' } else { ' ' }));
        let rows = Vec::from_iter((0..22).map(&mut row));
        let side = [4.0, 9.5, 16.0][seed as usize % 3];
        let keys = format!("physics: dynamic, mask: [], width: {side}, height: {side}, {CHASE}");
        let mut game = maze(&Vec::from_iter(rows.iter().map(String::as_str)), &keys);
        let mut place = || vec2(random.range(8.0..344.0), random.range(8.0..344.0));
        let world = game.world_mut();
        (0..30).for_each(|_| _ = world.spawn("zombie", place()));
        world.set_position(world.player(), place().with_y(48.0 * (seed % 6 + 1) as f32));
        assert!(furthest(game.wait(720)) < 0.01, "seed {seed}: {}", furthest(&game));
    }
}

#[test]
fn a_large_chaser_takes_the_gap_that_it_fits() {
    let rows =
        ["    #    ", " z     p ", "    #    ", "    #    ", "         ", "         ", "    #    "];
    let mut game = maze(&rows, &format!("physics: dynamic, width: 28, height: 28, {CHASE}"));
    assert!(furthest(game.wait(240)) < 0.01);
}

#[test]
fn in_the_open_the_way_is_straight() {
    let mut game = maze(&["z               ", "", "", "               p", "", "#"], CHASE);
    let world = game.world_mut();
    let way = world.way(world.tagged("zombie")[0], &[vec2(248.0, 56.0)]).unwrap();
    assert_eq!(way.direction(), vec2(240.0, 48.0).normalize());
    assert_eq!(way.distance, vec2(240.0, 48.0).length());
}

#[test]
fn the_nearest_goal_is_the_nearest_on_foot_as_the_walls_now_stand() {
    let mut game = maze(&["p#z     ", " #      ", " #      ", "        "], "");
    let (world, goals) = (game.world_mut(), [vec2(8.0, 8.0), vec2(120.0, 8.0)]);
    let zombie = world.tagged("zombie")[0];
    let nearest = |world: &mut World| world.way(zombie, &goals).unwrap().goal;
    assert_eq!(nearest(world), 1);
    world.set_tile(Cell::new(1, 0), " ");
    assert_eq!(nearest(world), 0);
    let door = Body { position: vec2(24.0, 8.0), physics: Physics::Static, ..Body::default() };
    let door = world.spawn_with(door, Traits::default());
    assert_eq!(nearest(world), 1);
    world.edit_body(door, |door| door.mask = 2);
    assert_eq!(nearest(world), 0);
    world.edit_body(door, |door| door.mask = 1);
    assert_eq!(nearest(world), 1);
    world.remove(door);
    assert_eq!((nearest(world), world.way(zombie, &[])), (0, None));
}

#[test]
fn a_chaser_goes_round_a_static_actor_to_the_one_that_it_names() {
    let mut game = level(
        "actors:
  - { name: dog, x: 40, y: 100, physics: dynamic, components: [{ type: chase, speed: 120, to: bone }] }
  - { x: 101, y: 100, width: 5, height: 130, physics: static }
  - { name: bone, x: 160, y: 100 }",
    );
    game.wait(150).expect("actors.dog.x", 160).expect("actors.dog.y", 100);
}

#[test]
fn a_chaser_keeps_to_its_radius_and_acceleration_and_falls() {
    let start = |world: &str, keys: &str| {
        level(&format!(
            "world: {{ height: 108, {world} }}\nplayer: {{ x: 200, y: 50, physics: none }}
actors: [{{ name: z, x: 100, y: 100, physics: dynamic, components: [{{ type: chase, speed: 60, {keys} }}] }}]"
        ))
    };
    start("", "radius: 111").wait(10).expect("actors.z.x", 100);
    assert!(start("", "radius: 112").wait(10).get("actors.z.x").as_f64() > Some(108.0));
    let mut game = start("gravity: 900", "acceleration: 120");
    game.wait(10).expect("actors.z.vx", 20).wait(40).expect("actors.z.vx", 60);
    game.expect("actors.z.y", 100);
    let world = game.world_mut();
    world.remove(world.player());
    game.wait(30).expect("actors.z.vx", 0);
}

#[test]
fn what_was_searched_before_never_changes_a_result() {
    let rows = ["zz z  #      zz", " z ## #  ##    ", "z  #  p   #  z ", "zz ####  ## z  ", "", ""];
    for physics in ["dynamic", "none"] {
        let start = || maze(&rows, &format!("physics: {physics}, width: 10, height: 10, {CHASE}"));
        let (mut unbroken, mut reloaded) = (start(), start());
        for (turn, button) in ["right", "down", "left", "up"].repeat(4).into_iter().enumerate() {
            for game in [&mut unbroken, &mut reloaded] {
                game.hold([button], 13).world_mut().set_tile(Cell::new(turn as i32 % 15, 4), "#");
            }
            reloaded.reload();
            assert_eq!(unbroken.engine().hash().unwrap(), reloaded.engine().hash().unwrap());
        }
    }
}

#[test]
fn steering_reaches_the_active_actors_with_a_tag_oldest_first() {
    let mut game = maze(&["z z z p"], "physics: dynamic");
    let world = game.world_mut();
    let (all, mut seen) = (world.tagged("zombie"), Vec::new());
    world.edit_body(all[1], |body| body.active = false);
    world.steer_towards("zombie", &[vec2(40.0, 8.0)], |zombie, way| {
        seen.push(zombie.id);
        way.velocity(30.0)
    });
    world.steer("zombie", |zombie| zombie.velocity * 2.0);
    assert_eq!(seen, [all[0], all[2]]);
    assert_eq!(Vec::from_iter(world.crowd("zombie").map(|it| it.velocity.x)), [60.0, -60.0]);

    let mut engine = game.engine().clone();
    engine.sim_mut().world_mut().steer("zombie", |_| Vec2::NAN);
    assert_has(&engine.step(&Input::default()).unwrap_err().to_string(), &["not a velocity"]);
}

#[test]
fn a_round_sensor_meets_what_is_in_its_circle_or_flies_through_it() {
    let mut game = level(
        "player: null
actors:
  - { name: mine, x: 100, y: 100, width: 2, height: 2, components: [{ type: sensor, radius: 50 }] }
  - { name: inside, x: 143, y: 143 }
  - { name: corner, x: 144, y: 144 }
  - { name: bolt, x: 10, y: 43, physics: dynamic, vx: 12000, mask: [] }
  - { name: miss, x: 10, y: 41, physics: dynamic, vx: 12000, mask: [] }",
    );
    let mut met = Vec::new();
    for _ in 0..2 {
        let world = game.wait(1).world();
        met.extend(world.recent_events().filter_map(|event| match event {
            Event::OverlapBegan { other, .. } => world.name(*other).map(String::from),
            _ => None,
        }));
    }
    met.sort();
    met.dedup();
    assert_eq!(met, ["bolt", "inside"]);
}

#[test]
fn a_round_trigger_sets_off_a_blast_on_those_in_its_circle() {
    let mut game = level(
        "player: { x: 20, y: 100 }
actors:
  - { x: 100, y: 100, components: [{ type: sensor, radius: 41 }, { type: trigger, action: boom }] }
  - { name: near, x: 100, y: 157, physics: dynamic, tags: [foe] }
  - { name: far, x: 145, y: 145, physics: dynamic, tags: [foe] }
  - { name: friend, x: 100, y: 70, physics: dynamic }
actions:
  boom: [blast: { radius: 50, tag: foe, speed: 90, run: hurt }]
  hurt: [add: { hurt: 1 }]",
    );
    game.hold(["right"], 15).expect("vars.hurt", 0).hold(["right"], 5).expect("vars.hurt", 1);
    game.expect("actors.near.vy", 90).expect("actors.far.vy", 0).expect("actors.friend.vy", 0);
}

#[test]
fn faults_in_chases_and_blasts_are_named() {
    let actor = |components: &str| {
        refusal(&format!("actors: [{{ name: bone, x: 1, y: 1, components: [{components}] }}]"))
    };
    assert_has(&actor("{ type: chase }"), &["speed"]);
    assert_has(&actor("{ type: chase, speed: 1, to: boen }"), &["`boen`", "`bone`"]);
    assert_has(&actor("{ type: sensor, radius: -1 }"), &["radius"]);
    let both = "{ type: chase, speed: 1 }, { type: patrol, speed: 1, points: [] }";
    assert_has(&actor(both), &["nothing else that moves it"]);
    let chain =
        "actions: { a: [blast: { radius: 9, run: b }], b: [blast: { radius: 9, run: pickup }] }";
    assert_has(&refusal(chain), &["a `blast` runs `b`"]);
}
