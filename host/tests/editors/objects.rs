use cuelight::{
    Harness,
    sim::{base::Color, physics::Physics},
};
use serde_json::{Value, json};

use crate::{Folder, TILESET, csv, properties, texel, tmx};

const ROOM: &str = r#"width="40" height="10""#;

fn room(objects: &str) -> String {
    tmx(ROOM, "", &format!("<objectgroup>{objects}</objectgroup>"))
}

fn object(attributes: &str, list: &[[&str; 3]]) -> String {
    format!("<object {attributes}>{}</object>", properties(list))
}

fn kept(game: &Harness, name: &str) -> Value {
    json!(game.world().traits(game.world().find(name).unwrap()).unwrap().properties)
}

#[test]
fn objects_are_centred_on_their_shapes_and_named_uniquely() {
    let objects = r#"<object name="a" x="10" y="20" width="8" height="4"/>
        <object name="a" gid="1" x="10" y="20" width="16" height="8"/>
        <object name="a" gid="1" x="10" y="20" rotation="90"/>
        <object name="b" x="30" y="30"><polygon points="0,0 10,0 10,-20"/></object>"#;
    let mut game = Folder::new().play(&room(objects), "actors: [{ name: b, x: 1, y: 1 }]");
    for (name, x, y) in
        [("a", 14, 22), ("a#2", 18, 16), ("a#3", 14, 24), ("b", 1, 1), ("b#2", 35, 20)]
    {
        game.expect(&format!("actors.{name}.x"), x).expect(&format!("actors.{name}.y"), y);
    }
}

#[test]
fn properties_become_keys_and_the_rest_are_kept() {
    let list = [
        ["physics", "string", "STATIC"],
        ["elasticity", "string", "0.5"],
        ["color", "color", "#80ff0000"],
        ["speed", "int", "3"],
        ["layer", "string", "foreground"],
        ["sprite", "file", "art/goblin.png"],
        ["mass", "float", "0"],
        ["trigger", "string", "cutscene_12"],
        ["target", "object", "7"],
    ];
    let game = Folder::new()
        .play(&room(&(object(r#"name="a" class="enemy""#, &list) + r#"<object id="7"/>"#)), "");
    let (world, actor) = (game.world(), game.world().find("a").unwrap());
    let (body, traits) = (world.body(actor).unwrap(), world.traits(actor).unwrap());
    assert_eq!(
        (body.physics, body.elasticity, traits.color),
        (Physics::Static, 0.5, Some(Color([255, 0, 0, 128])))
    );
    assert!(traits.has_tag("enemy"));
    let foreign = json!({"speed": 3, "layer": "foreground", "sprite": "art/goblin.png", "mass": 0, "trigger": "cutscene_12", "target": "object"});
    assert_eq!(kept(&game, "a"), foreign);
}

#[test]
fn a_component_can_be_written_in_each_way() {
    let members = properties(&[["radius", "float", "50"], ["action", "string", "pickup"]]);
    for written in [
        properties(&[[
            "components",
            "string",
            "[{type: interactable_radius, radius: 50, action: pickup}]",
        ]]),
        properties(&[["interactable_radius", "int", "50"], ["action", "string", "pickup"]]),
        properties(&[
            ["interactable_radius.radius", "string", "50"],
            ["interactable_radius.action", "string", "pickup"],
        ]),
        format!(
            r#"<properties><property name="interactable_radius" type="class">{members}</property></properties>"#
        ),
        members,
    ] {
        let objects = format!(
            r#"<object name="Player" x="20" y="40"/><object name="chest" x="60" y="40">{written}</object>"#
        );
        Folder::new()
            .play(&room(&objects), "")
            .expect("popup.actor", "chest")
            .tap("interact")
            .expect("vars.items", 1);
    }
}

#[test]
fn triggers_patrols_prefabs_and_the_player_play() {
    let objects = [
        object(r#"type="player" x="20" y="40""#, &[["speed", "int", "60"]]),
        object(r#"type="coin" x="40" y="36" width="8" height="8""#, &[]),
        object(r#"x="60" y="0" width="8" height="80""#, &[["trigger", "string", "score"]]),
        object(r#"x="100" y="0" width="8" height="80""#, &[["solid", "bool", "true"]]),
        object(
            r#"name="lift" x="200" y="10""#,
            &[["patrol", "object", "9"], ["speed", "float", "10"]],
        ),
        r#"<object id="9" x="200" y="10"><polyline points="0,0 0,60"/></object>"#.into(),
    ];
    let level = "actions: { score: [add: { score: 1 }] }\nprefabs: { coin: { components: [{ type: trigger, action: score }] } }";
    let mut game = Folder::new().play(&room(&objects.concat()), level);
    let near = |value| json!({"near": value, "within": 0.05});
    game.hold(["right"], 30).expect("actors.player.x", near(50));
    game.hold(["right"], 90)
        .expect("actors.player.x", near(92))
        .expect("vars.score", 2)
        .expect("actors.lift.y", near(30));
}

#[test]
fn a_template_has_its_own_tilesets_and_gives_way_to_its_instance() {
    let folder = Folder::new();
    folder.write("other.tsx", &format!("<tileset {TILESET}</tileset>"));
    let list = json!([{"name": "hp", "type": "int", "value": 3}, {"name": "loot", "value": "gem"}]);
    let tileset = json!({"firstgid": 50, "source": "../other.tsx"});
    let template = json!({"type": "template", "tileset": tileset, "object": {"name": "orc", "gid": 1_u32 << 31 | 52, "properties": list}});
    folder.write("kinds/orc.tj", &template.to_string());
    let map = room(&object(r#"template="kinds/orc.tj" x="8" y="16""#, &[["hp", "int", "9"]]));
    assert_eq!(kept(&folder.play(&map, ""), "orc"), json!({"hp": 9, "loot": "gem"}));
    assert_eq!(folder.picture(&map).pixel(8, 8), texel(23, 0));
}

#[test]
fn objects_keep_their_place_among_the_layers() {
    let objects = r#"<objectgroup><object gid="2" y="8" width="24" height="8"/><object gid="4" y="8" visible="0"/></objectgroup>"#;
    let map = tmx(r#"width="3" height="1""#, "", &(csv("", "1,1,1") + objects + &csv("", "0,3,0")));
    let picture = Folder::new().picture(&map);
    assert_eq!([0, 8, 23].map(|x| picture.pixel(x, 0)), [texel(8, 0), texel(16, 0), texel(15, 0)]);
}

#[test]
fn the_json_of_early_versions_is_read() {
    let tileset = json!({"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png",
        "tiles": {"1": {"type": "rock"}}, "tileproperties": {"1": {"weight": 5}}});
    let layers = json!([{"type": "objectgroup", "objects": [{"name": "a", "gid": 2, "properties": {"hp": "2"}}]}]);
    let map = json!({"width": 4, "height": 4, "tilewidth": 8, "tileheight": 8, "tilesets": [tileset], "layers": layers});
    let game = Folder::new().play(&map.to_string(), "");
    assert_eq!(kept(&game, "a"), json!({"weight": 5, "hp": "2"}));
    assert_eq!(game.world().map().unwrap().tiles()[1].name, "rock");
}

#[test]
fn a_tile_object_sorts_by_its_feet_in_a_view_from_above() {
    let tree = r#"<object gid="1" x="16" y="32" width="16" height="24"/>"#;
    for (order, world, y, is_hidden) in [
        ("topdown", "", 20, true),
        ("topdown", "", 30, false),
        ("index", "", 20, false),
        ("topdown", "world: { gravity: 900 }", 20, false),
    ] {
        let layer = format!(r#"<objectgroup draworder="{order}">{tree}</objectgroup>"#);
        let player = format!("player: {{ x: 24, y: {y}, width: 8, height: 8, color: '#ff0000' }}");
        let level = format!("view: {{ width: 320, height: 80 }}\n{player}\n{world}");
        let seen = Folder::new().play(&tmx(ROOM, "", &layer), &level).picture().pixel(24, y);
        assert_eq!(seen != Color([255, 0, 0, 255]), is_hidden, "{order} {world} {y}");
    }
}

#[test]
fn an_object_fades_by_its_own_opacity_and_its_layers() {
    let red = properties(&[["color", "color", "#ffff0000"]]);
    let layers = format!(
        r#"<objectgroup><object gid="1" x="0" y="8" opacity="0.5"/></objectgroup>
        <objectgroup opacity="0.5"><object x="8" width="8" height="8" opacity="0.5">{red}</object>
        <object x="16" width="8" height="8"/></objectgroup>"#
    );
    let picture = Folder::new().picture(&tmx(r#"width="3" height="1""#, "", &layers));
    let seen = [0, 8, 16].map(|x| picture.pixel(x, 0).0);
    assert_eq!(seen, [[0, 0, 128, 255], [64, 0, 0, 255], [0, 0, 0, 255]]);
}

#[test]
fn a_bare_id_in_a_patrol_class_is_a_reference() {
    let patrol =
        json!({ "name": "patrol", "type": "class", "value": { "points": 7, "speed": 60 } });
    let objects = json!([
        { "id": 1, "name": "bat", "x": 8, "y": 4, "properties": [patrol] },
        { "id": 7, "x": 8, "y": 4, "polyline": [{ "x": 0, "y": 0 }, { "x": 0, "y": 30 }] },
    ]);
    let layers = json!([{ "type": "objectgroup", "objects": objects }]);
    let map = json!({ "width": 9, "height": 9, "tilewidth": 8, "tileheight": 8, "layers": layers });
    let mut game = Folder::new().play(&map.to_string(), "");
    game.wait(10).expect("actors.bat.y", 14);
}

#[test]
fn properties_that_only_share_a_name_with_looks_stay_the_games() {
    let given = [
        ("sound", json!("creak.wav")),
        ("emit", json!("gas")),
        ("scale", json!(-2)),
        ("light", json!(3)),
    ];
    let properties = given.clone().map(|(name, value)| json!({ "name": name, "value": value }));
    let objects = json!([{ "id": 1, "name": "door", "x": 8, "y": 4, "properties": properties }]);
    let layers = json!([{ "type": "objectgroup", "objects": objects }]);
    let map = json!({ "width": 9, "height": 9, "tilewidth": 8, "tileheight": 8, "layers": layers });
    let game = Folder::new().play(&map.to_string(), "");
    let door = game.world().find("door").unwrap();
    for (name, value) in given {
        assert_eq!(game.world().property(door, name), Some(value));
    }
}
