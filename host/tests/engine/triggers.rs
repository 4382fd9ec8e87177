//! Triggers, sensors and teleports.

use cuelight::{
    Harness,
    sim::{
        base::{Random, Rect, vec2},
        world::Event,
    },
};

use crate::support::{Folder, level};

const COUNT: &str = "actions: { hit: [add: { hits: 1 }] }";
const TRIGGER: &str = "{ type: trigger, action: hit }";

#[test]
fn a_trigger_of_any_kind_that_flies_through_the_player_fires_once() {
    let patrol = "{ type: patrol, speed: 6000, points: [{ x: 630, y: 240 }] }";
    for bolt in [
        format!("components: [{TRIGGER}, {patrol}]"),
        format!("physics: static, components: [{TRIGGER}, {patrol}]"),
        format!("physics: dynamic, vx: 6000, components: [{TRIGGER}]"),
    ] {
        let bolt = format!("actors: [{{ x: 40, y: 240, width: 2, height: 2, {bolt} }}]");
        level(&format!("player: {{ x: 300, y: 240, physics: none }}\n{bolt}\n{COUNT}"))
            .hold(["left"], 5)
            .expect("vars.hits", 1);
    }
}

#[test]
fn a_trigger_that_keeps_its_distance_never_fires() {
    let chaser =
        format!("{{ x: 20, y: 240, physics: dynamic, vx: 6000, components: [{TRIGGER}] }}");
    level(&format!("player: {{ x: 60, y: 240, speed: 6000 }}\nactors: [{chaser}]\n{COUNT}"))
        .hold(["right"], 4)
        .expect("vars.hits", 0);
}

#[test]
fn the_first_trigger_on_the_way_may_take_the_player_from_the_rest() {
    for effect in ["move: { actor: player, x: 40, y: 40 }", "goto: next.yaml", "remove: player"] {
        let text = format!(
            "player: {{ x: 20, y: 240, speed: 12000 }}
actors:
  - {{ x: 150, y: 240, components: [{TRIGGER}] }}
  - {{ x: 100, y: 240, components: [{{ type: trigger, action: away }}, {TRIGGER}] }}
actions: {{ hit: [add: {{ hits: 1 }}], away: [add: {{ trips: 1 }}, {effect}] }}"
        );
        Folder::with(&[("level.yaml", &text), ("next.yaml", "title: Next")])
            .open("level.yaml")
            .hold(["right"], 1)
            .expect("vars.trips", 1)
            .expect("vars.hits", 0);
    }
}

#[test]
fn the_camera_cuts_to_a_teleport_and_glides_after_a_short_move() {
    let start = || -> Harness {
        level(
            "world: { width: 3000, height: 480 }\ncamera: { smoothing: 0.5 }\nplayer: { x: 1000 }",
        )
    };
    for (by, is_teleport, cuts) in [(500.0, false, true), (20.0, true, true), (20.0, false, false)]
    {
        let mut game = start();
        let (world, to) = (game.world_mut(), vec2(1000.0 + by, 240.0));
        match is_teleport {
            true => world.teleport(world.player(), to),
            false => world.set_position(world.player(), to),
        }
        let camera = game.hold([""; 0], 1).world().camera();
        assert_eq!(camera.visible().centre() == to, cuts);
        assert_eq!(camera.target(0.0).unwrap().0 == to, cuts);
    }
}

#[test]
fn sensors_that_stand_still_miss_nothing_that_happens_around_them() {
    let sensor = |index| {
        let (x, y) = (20 + index % 12 * 30, 20 + index / 12 * 30);
        format!("{{ x: {x}, y: {y}, width: 32, components: [{{ type: sensor }}] }}")
    };
    let sensors = Vec::from_iter((0..120).map(sensor)).join(", ");
    let ball = "{ x: 5, y: 5, physics: dynamic, elasticity: 1, vx: 170, vy: 90 }";
    let mut game = level(&format!("player: null\nactors: [{sensors}, {ball}]"));
    let (actors, mut random) = (Vec::from_iter(game.world().actors()), Random::new(1));
    let mut told = std::collections::BTreeSet::new();
    for _ in 0..200 {
        let (world, actor) = (game.world_mut(), *random.pick(&actors[..120]).unwrap());
        match random.range(0..8) {
            0 => world.remove(actor),
            1 => {
                world.set_position(actor, vec2(random.range(0.0..400.0), random.range(0.0..300.0)))
            }
            2 => world.edit_body(actor, |body| body.active = !body.active),
            3 => world.edit_traits(actor, |traits| traits.components.clear()),
            _ => {}
        }
        let world = game.hold([""; 0], 1).world();
        for event in world.recent_events() {
            match *event {
                Event::OverlapBegan { actor, other } => _ = told.insert((actor, other)),
                Event::OverlapEnded { actor, other } => _ = told.remove(&(actor, other)),
                _ => {}
            }
        }
        for &actor in &actors[..120] {
            let is_on = world.traits(actor).is_some_and(|traits| !traits.components.is_empty());
            let body = world.body(actor).filter(|body| is_on && body.active);
            let mut inside = body
                .map_or(vec![], |body| world.actors_in(Rect::centred(body.position, body.size)));
            inside.retain(|other| *other != actor);
            let known = told.iter().filter(|pair| pair.0 == actor).map(|pair| pair.1);
            // The ball may have cut a corner within the tick.
            assert_eq!(
                Vec::from_iter(
                    known.filter(|other| *other != actors[120] || inside.contains(other))
                ),
                inside
            );
        }
    }
}
