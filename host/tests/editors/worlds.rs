//! Walking from level to level of a world.

use cuelight::prelude::*;
use serde_json::{Value, json};

use crate::{
    Folder, csv,
    ldtk::{entities, entity, layer, level, project},
    tmx,
};

fn values(cells: &[u32]) -> Value {
    layer("IntGrid", json!({ "intGridCsv": cells }))
}

/// A player at (12, 12) of `A`, and beside that `B`, with these layers.
fn pair(place: [i32; 2], layers: Value) -> String {
    let first =
        entities(json!([entity("Player", "p", [12, 16], &[]), entity("Coin", "c", [20, 16], &[])]));
    project(json!([level("A", [0, 0], json!([first])), level("B", place, layers)]))
}

const COIN: &str = "prefabs: { coin: { components: [{ type: trigger, action: pickup }] } }";

#[test]
fn an_edge_leads_to_the_matching_place_and_back_to_the_level_as_it_was_left() {
    let rest = format!("{COIN}\nplayer: {{ speed: 60 }}\nactors: [{{ name: rock, x: 1, y: 1 }}]");
    let folder = Folder::new();
    let mut game = folder.play(&pair([32, -8], json!([values(&[])])), &rest);
    game.hold(["right"], 16).expect("level", "level.yaml#B").expect("actors.player.vx", 60);
    game.expect("actors.player.x", 4).expect("actors.player.y", 20).reload();
    let world = game.world();
    assert_eq!(
        (world.body(world.player()).unwrap().size, world.find("rock")),
        (vec2(8.0, 8.0), None)
    );
    game.hold(["left"], 1)
        .expect("actors.player.x", 28)
        .expect("actors.player.y", 12)
        .expect("actors.rock.x", 1);
    assert_eq!(game.world().find("Coin"), None);
}

#[test]
fn a_fall_and_a_grid_step_go_on_over_the_edge() {
    let (folder, map) = (Folder::new(), pair([0, 32], json!([])));
    let mut game = folder.play(&map, "world: { gravity: 600 }");
    game.wait(15)
        .expect("level", "level.yaml#B")
        .expect("actors.player.vy", json!({ "near": 150, "within": 0.1 }));
    let map = pair([-32, 0], json!([values(&[])]));
    let mut game = folder.play(&map, "player: { control: grid, x: 8 }");
    game.tap("left").expect("level", "level.yaml#B").expect("actors.player.x", 24);
}

#[test]
fn a_wall_or_no_level_beyond_the_edge_stops_the_player() {
    for map in [
        pair([32, 0], json!([values(&[0, 0, 0, 0, 1])])),
        pair([32, 20], json!([])),
        pair([40, 0], json!([])),
    ] {
        let folder = Folder::new();
        let mut game = folder.play(&map, COIN);
        game.hold(["right"], 30).expect("level", Value::Null).expect("actors.player.x", 28);
    }
}

#[test]
fn a_reference_into_another_level_is_a_door() {
    let door = |iid, x, entity_iid: &str, level: &str| {
        let target = json!({ "entityIid": entity_iid, "levelIid": level });
        entity("Door", iid, [x, 16], &[("destination", "EntityRef", target)])
    };
    let first = entities(json!([entity("Player", "p", [4, 16], &[]), door("a", 20, "b", "B")]));
    let second = entities(json!([entity("Door", "other", [4, 8], &[]), door("b", 12, "a", "A")]));
    let map =
        project(json!([level("A", [0, 0], json!([first])), level("B", [500, 0], json!([second]))]));
    let folder = Folder::new();
    let mut game = folder.play(&map, "player: { speed: 60 }");
    game.hold(["right"], 9).wait(5).expect("level", "level.yaml#B").expect("actors.player.x", 12);
    game.hold(["right"], 10)
        .hold(["left"], 3)
        .expect("level", "level.yaml#A")
        .expect("actors.player.x", 20);
}

#[test]
fn effects_go_to_a_level_by_name_and_may_name_the_actors_of_any() {
    let (folder, map) = (Folder::new(), pair([500, 0], json!([])));
    let rest = "buttons: { go: [g] }\nactions: { go: [{ remove: Coin }, { goto: '#B' }] }";
    let mut game = folder.play(&map, rest);
    game.world_mut().run("go", ActorId::NONE);
    game.wait(1).expect("level", "level.yaml#B");
    let misspelt = App::plain().open(Some(&folder.level(&map, &rest.replace("#B", "#C")))).unwrap();
    assert!(misspelt.engine.check_exits().unwrap_err().to_string().contains("unknown level `C`"));
}

#[test]
fn the_maps_of_a_tiled_world_are_listed_or_found_by_a_pattern() {
    let listed = json!({ "maps": [{ "fileName": "m0_0.tmx" }, { "fileName": "m1_0.tmx", "x": 16, "y": 4, "width": 16, "height": 16 }] });
    let pattern = json!({ "patterns": [{ "regexp": r"m(\d+)_(\d+)\.tmx", "multiplierX": 16, "multiplierY": 16 }] });
    for (world, y) in [(listed, 4), (pattern, 8)] {
        let folder = Folder::new();
        for name in ["m0_0.tmx", "m1_0.tmx"] {
            folder.write(name, &tmx(r#"width="2" height="2""#, "", &csv("", "1,1,1,1")));
        }
        folder.write("all.world", &world.to_string());
        let level =
            folder.write("level.yaml", "map: { file: all.world }\nplayer: { width: 4, height: 4 }");
        let mut game = Harness::from_file(&App::plain(), level);
        game.hold(["right"], 30).expect("level", "level.yaml#m1_0").expect("actors.player.y", y);
    }
}

#[test]
fn a_level_that_is_only_text_is_a_world_too_and_a_minified_project_names_alike() {
    let doors = Vec::from_iter((0..8).map(|x| entity("Door", &format!("d{x}"), [x, 32], &[])));
    let minified =
        pair([32, 0], json!([entities(doors.into())])).parse::<Value>().unwrap().to_string();
    let folder = Folder::new();
    let text = format!("map: {{ file: '{}' }}", folder.write("map.ldtk", &minified).display());
    let mut game = Harness::from_text(&App::plain(), &text);
    game.hold(["right"], 12).reload().expect("actors.Door.x", 0).expect("actors.Door#6.x", 5);
}
