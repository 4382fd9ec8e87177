use cuelight::prelude::*;
use serde_json::json;

use crate::support::{Folder, assert_has, level, refusal};

/// A player who is one tick to the right from a trigger named `pad`, which runs these effects.
fn stepping_on(effects: &str, rest: &str) -> Harness {
    let pad = "{ name: pad, x: 117, y: 100, components: [{ type: trigger, action: go }] }";
    let mut game = level(&format!(
        "player: {{ x: 100, y: 100 }}\nactors: [{pad}, {{ name: door, x: 300, y: 9 }}]\nactions: {{ go: {effects} }}\n{rest}"
    ));
    game.hold(["right"], 1);
    game
}

#[test]
fn a_trigger_runs_once_each_time_the_overlap_begins() {
    let mut game = stepping_on("[{ add: { n: 1 } }]", "");
    game.expect("vars.n", 1)
        .wait(10)
        .hold(["right"], 40)
        .expect("vars.n", 1)
        .hold(["left"], 40)
        .expect("vars.n", 2);
}

#[test]
fn a_trigger_catches_a_player_who_is_too_fast_for_it_or_is_blocked_by_it() {
    for (player, pad) in [("speed: 6000", "width: 1"), ("speed: 120", "physics: static")] {
        let pad =
            format!("{{ x: 150, y: 100, {pad}, components: [{{ type: trigger, action: go }}] }}");
        let mut game = level(&format!(
            "player: {{ x: 100, y: 100, {player} }}\nactors: [{pad}]\nactions: {{ go: [{{ add: {{ n: 1 }} }}] }}"
        ));
        game.hold(["right"], 60).expect("vars.n", 1);
    }
}

#[test]
fn conditions_see_what_earlier_effects_set() {
    let test = |condition| {
        format!("{{ if: {{ var: n, {condition} }}, then: [{{ say: y }}], else: [{{ say: n }}] }}")
    };
    let tests = ["at_least: 3", "at_least: 3.5", "at_most: 3", "equals: 3", "equals: three"]
        .map(test)
        .join(", ");
    stepping_on(&format!("[{{ set: {{ n: 1 }} }}, {{ add: {{ n: 2 }} }}, {tests}]"), "")
        .expect("log", json!(["y", "n", "y", "y", "n"]));
}

#[test]
fn effects_remove_move_switch_and_spawn_actors() {
    let effects = "[{ remove: self }, { remove: self }, { deactivate: door }, { move: { actor: player, x: 30, y: 40 } }, { spawn: { prefab: key, name: key, dy: 5 } }, { spawn: { prefab: key, x: 1, y: 2 } }]";
    let mut game = stepping_on(effects, "prefabs: { key: { sprite: key } }");
    game.expect("actors.pad", ()).expect("actors.door.active", false).expect("actors.player.x", 30);
    game.expect("actors.key.x", 117).expect("actors.key.y", 105).expect("actors.#4.y", 2);
}

#[test]
fn after_the_end_actors_stand_still_and_ticks_go_on() {
    let mut game = stepping_on("[{ end: lost }, { end: won }]", "world: { gravity: 500 }");
    let place = game.get("actors.player");
    game.hold(["right"], 20)
        .expect("outcome", "lost")
        .expect("tick", 21)
        .expect("actors.player", place)
        .expect("actors.player.vx", 0);
}

#[test]
fn sounds_last_a_tick_and_music_stays() {
    let mut game = stepping_on(
        "[{ play: zap }, { beep: { hz: 440, ms: 10, volume: 1 } }, { music: descend }]",
        "",
    );
    assert_eq!(game.world().cues().len(), 2);
    assert!(
        game.wait(1).world().cues().is_empty() && game.reload().world().backing().music.is_some()
    );
}

#[test]
fn actions_that_would_never_end_are_refused() {
    assert_has(
        &refusal(
            "actions:\n  a: [{ run: b }]\n  b: [{ if: { var: x, at_least: 0 }, then: [{ run: a }] }]",
        ),
        &[":2:", "for ever"],
    );
    let doubling: String =
        (0..40).map(|n| format!("  a{n}: [{{ run: a{0} }}, {{ run: a{0} }}]\n", n + 1)).collect();
    assert_has(&refusal(&format!("actions:\n{doubling}  a40: []")), &["limit of 100000 effects"]);
    let folder = Folder::with(&[("a.yaml", "start: [{ goto: a.yaml }]")]);
    assert_has(&folder.run("run a.yaml", 2).err, &["a.yaml", "for ever"]);
}

#[test]
fn a_change_of_level_carries_vars_and_shares_a_game_file() {
    let exit = |level| {
        format!(
            "actors: [{{ x: 100, y: 100, components: [{{ type: trigger, action: exit }}] }}]\nactions: {{ exit: [{{ add: {{ score: 5 }} }}, {level}] }}"
        )
    };
    let folder = Folder::with(&[
        (
            "game.yaml",
            "vars: { score: 1 }\nplayer: { speed: 60, y: 100 }\ntexts: [{ name: score, var: score }]",
        ),
        (
            "one.yaml",
            &format!(
                "include: [game.yaml]\nplayer: {{ x: 80 }}\n{}",
                exit("{ goto: caves/two.yaml }")
            ),
        ),
        (
            "caves/two.yaml",
            &format!(
                "include: [../game.yaml]\nvars: {{ bats: 3 }}\nplayer: {{ x: 60 }}\n{}",
                exit("{ run: restart }")
            ),
        ),
    ]);
    let mut game = folder.open("one.yaml");
    let first_player = game.world().player();
    game.hold(["right"], 5)
        .expect("level", "caves/two.yaml")
        .expect("actors.player.x", 60)
        .expect("tick", 5);
    game.expect("vars", json!({ "bats": 3, "score": 6 })).expect("texts.score", "6");
    assert!(!game.world().exists(first_player), "an id of the last level finds nothing");

    let resumed = folder
        .open("one.yaml")
        .engine()
        .resumed(&game.engine().to_save().unwrap(), "save".as_ref())
        .unwrap();
    assert_eq!(resumed.sim().hash(), game.engine().sim().hash());
    game.hold(["right"], 25).expect("level", ()).expect("vars", json!({ "score": 1 }));
}

#[test]
fn a_scenario_may_press_a_later_levels_button_but_no_unknown_one() {
    let play = "level: one.yaml\nsteps:\n  - { ticks: 1, hold: [interact] }\n  - { ticks: 1, hold: [dig] }";
    let one = "actors: [{ x: 330, y: 240, components: [{ type: interactable_radius, radius: 20, action: go }] }]\nactions: { go: [{ goto: two.yaml }] }";
    let folder = Folder::with(&[
        ("one.yaml", one),
        ("two.yaml", "buttons: { dig: [x] }"),
        ("play.yaml", play),
    ]);
    folder.run("test play.yaml", 0);
    folder.edit("play.yaml", "dig", "dog");
    assert_has(&folder.run("test play.yaml", 2).err, &["play.yaml:4:", "did you mean `dig`"]);
}

#[test]
fn the_levels_that_were_left_longest_ago_are_freed() {
    let folder = Folder::with(&[("first.yaml", "{}")]);
    folder.picture("one.png", 4, 4, |_, _| Color::WHITE);
    let mut game = folder.open("first.yaml");
    let pictures = Vec::from_iter((0..70).map(|room| {
        folder.write(&format!("{room}.yaml"), "background: { image: one.png }\nplayer: null");
        game.world_mut().goto(&format!("{room}.yaml"));
        std::sync::Arc::downgrade(&game.wait(1).snapshot().pictures[0])
    }));
    assert_eq!([0, 68].map(|room| pictures[room].upgrade().is_some()), [false, true]);
}

#[test]
fn an_included_legend_serves_the_levels_map() {
    let level = |include| {
        format!(
            "include: [{include}]\nplayer: {{ x: 8, y: 8 }}\nmap: {{ rows: ['.~#.'], legend: {{ '~': }} }}"
        )
    };
    let tiles = "map:\n  legend:\n    '.':\n    '~': { solid: true }\n    '#': { solid: true }\n";
    let folder = Folder::with(&[
        ("tiles.yaml", tiles),
        ("shared.yaml", &level("tiles.yaml")),
        ("bad_tiles.yaml", &format!("{tiles}    'x': {{ sprite: nope }}")),
        ("bad.yaml", &level("bad_tiles.yaml")),
        ("whole_map.yaml", &format!("{tiles}  rows: ['#']")),
        ("replaced.yaml", &level("whole_map.yaml")),
    ]);
    folder.open("shared.yaml").hold(["right"], 30).expect("actors.player.x", 24);
    assert!(folder.run("check bad.yaml", 2).err.contains("bad_tiles.yaml:6:"));
    assert!(folder.run("check replaced.yaml", 2).err.contains("is not in the legend"));
}
