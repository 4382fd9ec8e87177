//! LDtk's layers, tiles and entities.

use cuelight::{prelude::*, sim::base::Picture};
use serde_json::{Value, json};

use crate::{Folder, texel};

/// `base` with the keys of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// A layer of 8×8 cells, four across.
pub fn layer(kind: &str, more: Value) -> Value {
    let base = json!({
        "__identifier": kind, "__type": kind, "__cWid": 4, "__gridSize": 8, "__opacity": 1,
        "layerDefUid": 1,
    });
    with(base, more)
}

fn tiles(tiles: Value) -> Value {
    layer("Tiles", json!({ "__tilesetDefUid": 1, "gridTiles": tiles }))
}

fn tile(id: u32, x: i32, y: i32) -> Value {
    json!({ "t": id, "src": [id * 8, 0], "px": [x, y] })
}

pub fn entities(entities: Value) -> Value {
    layer("Entities", json!({ "entityInstances": entities }))
}

/// An entity of 8×8 that stands on a point, with the name, type and value of each field.
pub fn entity(identifier: &str, iid: &str, px: [i32; 2], fields: &[(&str, &str, Value)]) -> Value {
    let field = |(name, kind, value): &(_, _, _)| json!({ "__identifier": name, "__type": kind, "__value": value });
    json!({
        "__identifier": identifier, "iid": iid, "px": px, "__pivot": [0.5, 1], "width": 8, "height": 8,
        "defUid": 1, "fieldInstances": Vec::from_iter(fields.iter().map(field)),
    })
}

/// A level of 32×32 pixels, whose layers are listed from the top down.
pub fn level(name: &str, [x, y]: [i32; 2], layers: Value) -> Value {
    json!({
        "identifier": name, "iid": name, "worldX": x, "worldY": y, "pxWid": 32, "pxHei": 32,
        "layerInstances": layers,
    })
}

pub fn project(levels: Value) -> String {
    let values = ["walls", "One_way", "ladder", "dirt", "stone"].into_iter().zip(1..).map(|(name, value)| {
        json!({ "identifier": name, "value": value, "color": "#102030", "groupUid": value })
    });
    let layers = json!([
        { "uid": 1, "intGridValues": Vec::from_iter(values), "intGridValuesGroups": [{ "uid": 5, "identifier": "Solids" }] },
        { "uid": 2, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true },
    ]);
    let tags = json!([{ "enumValueId": "Solid", "tileIds": [3] }, { "enumValueId": "Ice", "tileIds": [2] }]);
    let tilesets = json!([
        { "uid": 1, "identifier": "T", "relPath": "tiles.png", "tileGridSize": 8, "enumTags": tags },
        { "uid": 2, "identifier": "Internal_Icons", "relPath": null, "tileGridSize": 16 },
    ]);
    let defs = json!({ "layers": layers, "tilesets": tilesets, "entities": [{ "uid": 1, "tileRenderMode": "FitInside" }] });
    format!(
        "{:#}",
        json!({ "jsonVersion": "1.5.3", "worldLayout": "Free", "defs": defs, "levels": levels })
    )
}

fn lone(layers: Value) -> String {
    project(json!([level("A", [0, 0], layers)]))
}

#[test]
fn tiles_that_stack_and_lie_off_the_grid_are_drawn_in_their_order() {
    let mut random = Random::new(7);
    let mut place = || [(); 2].map(|()| random.range(-6..30));
    let strewn = Vec::from_iter((0..60).map(|number| (number % 4, number % 3, place())));
    let listed =
        strewn.iter().map(|&(id, flips, [x, y])| with(tile(id, x, y), json!({ "f": flips })));
    let picture = Folder::new().picture(&lone(json!([tiles(listed.collect())])));
    let expected = Picture::from_fn(32, 32, |x, y| {
        let mut from_the_top = strewn.iter().rev().filter_map(|&(id, flips, [left, top])| {
            let [x, y] = [(x, left), (y, top)]
                .map(|(at, from)| at.checked_add_signed(-from).filter(|it| *it < 8));
            Some(texel(id * 8 + (x? ^ ((flips & 1) * 7)), y? ^ ((flips >> 1) * 7)))
        });
        from_the_top.next().unwrap_or(Color::BLACK)
    });
    assert_eq!(picture, expected);
}

#[test]
fn a_layer_is_faded_shifted_hidden_and_scaled() {
    let shown = |more| {
        let faded = with(tile(1, 0, 0), json!({ "a": 0.5 }));
        Folder::new().picture(&lone(json!([with(tiles(json!([faded, tile(0, 8, 8)])), more)])))
    };
    let faint = shown(json!({ "__opacity": 0.5, "__pxTotalOffsetX": 3 }));
    assert_eq!([(2, 0), (3, 0), (11, 8)].map(|(x, y)| faint.pixel(x, y).0[2]), [0, 64, 128]);
    assert_eq!(shown(json!({ "visible": false })).pixel(8, 8), Color::BLACK);
    let far = shown(json!({ "layerDefUid": 2 }));
    assert_eq!([7, 8, 12, 15, 16].map(|at| far.pixel(at, at).0[2]), [0, 128, 255, 255, 0]);
}

#[test]
fn a_background_is_cropped_and_scaled_or_repeats_from_its_pivot() {
    let shown = |more| {
        let more = with(more, json!({ "bgRelPath": "tiles.png", "bgPivotX": 0, "bgPivotY": 0.5 }));
        Folder::new().picture(&project(json!([with(level("A", [0, 0], json!([])), more)])))
    };
    let placing = json!({ "topLeftPx": [0, 0], "scale": [4, 4], "cropRect": [11.5, 0, 8, 8] });
    let cover = shown(json!({ "bgPos": "Cover", "__bgPos": placing }));
    assert_eq!([1, 2, 31].map(|x| cover.pixel(x, 5)), [texel(11, 1), texel(12, 1), texel(19, 1)]);
    assert_eq!(shown(json!({ "bgPos": "Repeat" })).pixel(3, 0), texel(3, 4));
}

#[test]
fn values_and_tags_block_by_their_names_or_as_the_legend_says() {
    let values = layer("IntGrid", json!({ "intGridCsv": [1, 2, 3, 4, 5] }));
    let map = lone(json!([values, tiles(json!([tile(3, 0, 24), tile(2, 8, 24)]))]));
    let walls = |legend: &str| {
        let folder = Folder::new();
        folder.write("map.ldtk", &map);
        let level =
            folder.write("level.yaml", &format!("map: {{ file: map.ldtk, legend: {legend} }}"));
        let game = Harness::from_file(&App::plain(), level);
        [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (0, 3), (1, 3)].map(|(column, row)| {
            let tile = game.world().map().unwrap().tile(Cell::new(column, row)).unwrap();
            if tile.ladder { "Ladder".into() } else { format!("{:?}", tile.wall) }
        })
    };
    assert_eq!(walls("{}"), ["Solid", "OneWay", "Ladder", "None", "Solid", "Solid", "None"]);
    let legend =
        "{ DIRT: { solid: true }, 1: {}, solids: { ladder: true }, ice: { one_way: true } }";
    assert_eq!(walls(legend), ["None", "OneWay", "Ladder", "Solid", "Ladder", "Solid", "OneWay"]);
}

#[test]
fn a_coarser_grid_fills_the_cells_of_the_finest() {
    let coarse =
        layer("IntGrid", json!({ "__gridSize": 16, "__cWid": 2, "intGridCsv": [0, 0, 0, 1] }));
    let game = Folder::new().play(&lone(json!([coarse, tiles(json!([]))])), "player: null");
    let is_blocked = |at| game.world().map().unwrap().is_blocked(Cell::new(at, at));
    assert_eq!([0, 1, 2, 3].map(is_blocked), [false, false, true, true]);
}

#[test]
fn entities_are_actors_with_their_fields() {
    let tile = json!({ "tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8 });
    let fields = [
        ("opens", "Array<EntityRef>", json!([{ "entityIid": "d2", "levelIid": "A" }])),
        ("home", "Point", json!({ "cx": 1, "cy": 2 })),
        ("icon", "Tile", tile.clone()),
        ("loot", "Array<LocalEnum.Item>", json!(["Key"])),
        ("unset", "Int", Value::Null),
        ("Mass", "Float", json!(2.5)),
    ];
    let placed = json!([
        with(
            entity("Lever", "l", [12, 16], &fields),
            json!({ "__tile": tile, "width": 16, "__tags": ["iron"] })
        ),
        entity("Door", "d1", [4, 32], &[]),
        with(
            entity("Door", "d2", [28, 32], &[]),
            json!({ "__tile": { "tilesetUid": 2, "w": 16, "h": 16 } })
        ),
    ]);
    let (folder, map) = (Folder::new(), lone(json!([entities(placed)])));
    let mut game = folder.play(&map, "");
    game.expect("actors.Lever.x", 12).expect("actors.Lever.y", 12).expect("actors.Door#2.x", 28);
    let (world, lever) = (game.world(), game.world().find("Lever").unwrap());
    let traits = world.traits(lever).unwrap();
    let kept = json!({ "opens": ["Door#2"], "home": { "x": 12.0, "y": 20.0 }, "icon": "T:8,0,8,8", "loot": ["Key"] });
    assert_eq!((json!(traits.properties), json!(traits.tags)), (kept, json!(["Lever", "iron"])));
    assert_eq!(world.body(lever).unwrap().mass, 2.5);
    let picture = folder.picture(&map);
    assert_eq!(
        [7, 8, 15, 16].map(|x| picture.pixel(x, 8)),
        [Color::BLACK, texel(8, 0), texel(15, 0), Color::BLACK]
    );
}

#[test]
fn a_patrol_keeps_its_footing_and_its_prefabs_trigger() {
    let patrol = [("patrol", "Array<Point>", json!([{ "cx": 0, "cy": 3 }]))];
    let mob = with(entity("Mob", "m", [28, 32], &patrol), json!({ "height": 12 }));
    let map = lone(json!([entities(json!([mob, entity("Player", "p", [4, 32], &[])]))]));
    let rest = "prefabs: { mob: { components: [{ type: trigger, action: bite }] } }\nactions: { bite: [{ add: { bites: 1 } }] }";
    Folder::new().play(&map, rest).wait(20).expect("actors.Mob.y", 26).expect("vars.bites", 1);
}

#[test]
fn a_save_knows_an_entity_by_its_iid() {
    let map = |coins: Value| lone(json!([entities(coins)]));
    let [taken, left] = [("a", 16), ("b", 4)].map(|(iid, x)| entity("Coin", iid, [x, 20], &[]));
    let (folder, rest) = (
        Folder::new(),
        "player: { width: 4 }\nprefabs: { coin: { components: [{ type: trigger, action: pickup }] } }",
    );
    let open = |map: &str| App::plain().open(Some(&folder.level(map, rest))).unwrap();
    let mut played = open(&map(json!([taken, left])));
    played.step().unwrap();
    let edited = open(&map(json!([left, with(taken, json!({ "px": [28, 8] }))]))).engine;
    let resumed = edited.resumed(&played.engine.to_save().unwrap(), "save".as_ref()).unwrap();
    let world = resumed.world();
    let coins = world.actors().filter(|actor| *actor != world.player());
    assert_eq!(Vec::from_iter(coins.map(|coin| world.position(coin).unwrap().x)), [4.0]);
}

#[test]
fn a_level_in_its_own_file_and_in_a_second_world_is_found() {
    let (folder, own) = (
        Folder::new(),
        level("B", [0, 0], json!([entities(json!([entity("Tree", "t", [8, 8], &[])]))])),
    );
    folder.write("levels/b.ldtkl", &format!("\u{feff}{own}"));
    let listed = with(own, json!({ "layerInstances": null, "externalRelPath": "levels/b.ldtkl" }));
    let worlds = json!([{ "identifier": "One", "levels": [level("A", [0, 0], json!([]))] }, { "identifier": "Two", "levels": [listed] }]);
    folder.write(
        "map.ldtk",
        &with(project(json!([])).parse().unwrap(), json!({ "worlds": worlds })).to_string(),
    );
    let level = folder.write("level.yaml", "map: { file: map.ldtk, level: B }");
    Harness::from_file(&App::plain(), level).expect("actors.Tree.x", 8);
}

#[test]
fn a_fault_is_told_with_its_file_and_line() {
    let sound = lone(json!([
        tiles(json!([tile(0, 0, 0)])),
        entities(json!([entity("Rock", "r", [8, 8], &[])]))
    ]));
    let line_of = |part: &str| sound.lines().position(|line| line.contains(part)).unwrap() + 1;
    for (old, new, at, cause) in [
        ("1.5.3", "0.7.2", "jsonVersion", "is from LDtk 0.7.2"),
        ("tiles.png", "gone.png", "tiles.png", "`gone.png` cannot be read"),
        ("\"pxWid\": 32", "\"pxWid\": 999999", "\"A\"", "over the limit"),
        ("\"width\": 8", "\"width\": \"wide\"", "\"width\"", "invalid type"),
        ("\"width\": 8", "\"width\": 1e9", "\"Rock\"", "`width`"),
        (
            "\"__gridSize\": 8",
            "\"__gridSize\": 0",
            "\"__identifier\": \"Entities\"",
            "out of range",
        ),
    ] {
        let error = Folder::new().refusal(&sound.replace(old, new), "");
        assert!(
            error.starts_with(&format!("map.ldtk:{}:", line_of(at))) && error.contains(cause),
            "{error}"
        );
    }
    let folder = Folder::new();
    folder.write("map.ldtk", &sound);
    for (keys, cause) in
        [("level: B", "unknown level `B`"), ("legend: { dirtt: {} }", "did you mean `dirt`")]
    {
        let level =
            folder.write("level.yaml", &format!("title: a\nmap: {{ file: map.ldtk, {keys} }}"));
        let error = App::plain().open(Some(&level)).err().unwrap().to_string();
        assert!(error.contains("level.yaml:2") && error.contains(cause), "{error}");
    }
}
