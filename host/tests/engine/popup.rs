use cuelight::{
    prelude::*,
    sim::{base::Draw, interact::Cone},
};
use serde_json::json;

use crate::support::{bounds_of, level};

const OFFER: &str = "components: [{ type: interactable_radius, radius: 64, action: pickup, display_text: Pick me up }]";

#[test]
fn it_shows_while_the_actor_is_faced_and_interact_runs_once() {
    let mut game = level(&format!(
        "player: {{ x: 100, y: 100 }}\nactors: [{{ x: 170, y: 100, sprite: barrel, {OFFER} }}, {{ x: 172, y: 100, {OFFER} }}]"
    ));
    game.expect("popup", ()).hold(["right"], 10);
    game.expect(
        "popup",
        json!({ "actor": "#0", "text": "Pick me up", "font": null, "action": "pickup" }),
    );
    game.hold(["left"], 1).expect("popup", ()).hold(["right"], 1);
    game.hold(["interact"], 20)
        .expect("vars", json!({ "barrel": 1 }))
        .expect("actors.#0", ())
        .expect("popup.actor", "#1");
}

#[test]
fn a_tie_goes_to_the_earlier_and_inactive_actors_offer_nothing() {
    let actors = format!(
        "[{{ x: 120, y: 100, active: false, {OFFER} }}, {{ x: 130, y: 110, physics: dynamic, {OFFER} }}, {{ x: 130, y: 90, {OFFER} }}]"
    );
    level(&format!("player: {{ x: 100, y: 100 }}\nactors: {actors}")).expect("popup.actor", "#1");
}

#[test]
fn it_is_yellow_and_wholly_inside_the_view_wherever_its_actor_is() {
    let is_yellow = |Color([red, green, blue, _]): Color| red > 200 && green > 200 && blue < 60;
    for (x, y) in [(4, 4), (156, 4), (4, 116), (156, 116), (-20, 60)] {
        let words = "A popup that is a good deal wider than the view";
        let offer = OFFER.replace("Pick me up", words);
        let player = format!("{{ x: {}, y: {y}, fov: 360, visible: false }}", x.max(8));
        let game = level(&format!(
            "view: {{ width: 160, height: 120 }}\nplayer: {player}\nactors: [{{ x: {x}, y: {y}, {offer} }}]"
        ));
        let glyphs =
            game.snapshot().draws.into_iter().filter(|draw| matches!(draw, Draw::Glyph(_))).count();
        assert_eq!(glyphs, words.replace(' ', "").len());
        let ink = bounds_of(&game.picture(), is_yellow).unwrap();
        assert!(ink.min.min_element() > 0.0 && ink.max.x < 160.0 && ink.max.y < 120.0, "{ink:?}");
    }
}

#[test]
fn the_index_stays_right_as_actors_come_move_and_go() {
    let mut game = level(&format!(
        "world: {{ width: 400, height: 400 }}\nprefabs: {{ thing: {{ {OFFER} }} }}"
    ));
    let mut random = Random::new(3);
    for round in 0..1500 {
        let world = game.world_mut();
        let others: Vec<_> = world.actors().filter(|actor| *actor != world.player()).collect();
        let (actor, place) = (
            random.pick(&others).copied().unwrap_or_default(),
            vec2(random.range(0.0..400.0), random.range(0.0..400.0)),
        );
        match random.range(0..8) {
            0 => world.remove(actor),
            1 => world.set_position(actor, place),
            2 => world.edit_body(actor, |body| body.active ^= true),
            3 => world.edit_body(actor, |body| {
                (body.physics, body.velocity) = (Physics::Dynamic, place - 200.0)
            }),
            4 => world.edit_traits(actor, |traits| traits.components.clear()),
            _ => _ = world.spawn("thing", place),
        }
        game.wait(round % 2);
        let (world, cone) = (game.world(), Cone::new(round as f32, 70.0));
        let offering =
            world.actors().filter(|actor| !world.traits(*actor).unwrap().components.is_empty());
        let offsets = offering.filter_map(|actor| {
            Some((world.body(actor).filter(|body| body.active)?.position - place, actor))
        });
        let seen = offsets
            .filter(|(offset, _)| offset.length_squared() < 64.0 * 64.0 && cone.contains(*offset));
        let nearest =
            seen.min_by_key(|(offset, actor)| (offset.length_squared().to_bits(), *actor));
        assert_eq!(
            world.offered_from(place, &cone),
            nearest.map(|(_, actor)| actor),
            "round {round}"
        );
    }
}
