use cuelight::{
    internal::sim::base::{Terrain, TileShape},
    sim::base::{Cell, Rect, vec2},
};
use serde_json::json;

use crate::{Folder, csv, properties, tmx};

const ROW: &str = r#"width="4" height="1""#;

fn shaped(id: u32, shape: &str) -> String {
    format!(r#"<tile id="{id}"><objectgroup>{shape}</objectgroup></tile>"#)
}

fn assert_shapes(map: &str, wanted: [TileShape; 4]) {
    let game = Folder::new().play(map, "player: null");
    assert_eq!(
        [0, 1, 2, 3].map(|column| game.world().map().unwrap().shape(Cell::new(column, 0))),
        wanted
    );
}

fn part(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect { min: vec2(left, top), max: vec2(right, bottom) }
}

#[test]
fn properties_of_tiles_and_of_hidden_layers_make_walls() {
    let tile = |id, property| format!(r#"<tile id="{id}">{}</tile>"#, properties(&[property]));
    let tiles = tile(0, ["Solid", "string", "True"]) + &tile(1, ["one_way", "bool", "true"]);
    let hidden = format!(
        r#"<group visible="0">{}{}</group>"#,
        properties(&[["solid", "bool", "true"]]),
        csv("", "0,0,0,3")
    );
    let map = tmx(ROW, &tiles, &(csv("", "1,2,3,0") + &hidden));
    assert_shapes(&map, [TileShape::Solid, TileShape::OneWay, TileShape::Empty, TileShape::Solid]);
}

#[test]
fn collision_shapes_turn_with_their_tile() {
    let tiles = shaped(0, r#"<object width="2" height="8"/>"#)
        + &shaped(1, r#"<object y="8"><polygon points="0,0 8,-4 8,0"/></object>"#);
    let cells = format!("{},{},2,{}", 1_u32 << 31 | 1, 1 << 29 | 1, 1_u32 << 31 | 2);
    let (right, top) = ([part(6.0, 0.0, 8.0, 8.0)], [part(0.0, 0.0, 8.0, 2.0)]);
    let (rising, falling) =
        (TileShape::Slope { left: 0.0, right: 0.5 }, TileShape::Slope { left: 0.5, right: 0.0 });
    assert_shapes(
        &tmx(ROW, &tiles, &csv("", &cells)),
        [TileShape::Boxes(&right), TileShape::Boxes(&top), rising, falling],
    );
}

#[test]
fn shapes_reach_into_neighbours_and_add_up_across_layers() {
    let tiles = shaped(0, r#"<object width="10" height="8"/>"#)
        + &shaped(1, r#"<object x="5" width="1" height="1"/>"#);
    let both = [part(0.0, 0.0, 2.0, 8.0), part(5.0, 0.0, 6.0, 1.0)];
    let map = tmx(
        ROW,
        &tiles,
        &(csv("", "1,0,0,0") + &csv("", "0,2,0,0") + &csv(r#"parallaxx="0.5""#, "0,0,1,0")),
    );
    assert_shapes(
        &map,
        [TileShape::Solid, TileShape::Boxes(&both), TileShape::Empty, TileShape::Empty],
    );
}

#[test]
fn a_player_is_stopped_on_an_isometric_map_and_not_on_a_hexagonal_one() {
    let tiles = shaped(0, r#"<object width="8" height="8"/>"#);
    for (orientation, stop) in [("isometric", 22), ("hexagonal", 30)] {
        let map =
            tmx(&format!(r#"{ROW} orientation="{orientation}""#), &tiles, &csv("", "2,2,2,1"));
        let mut game = Folder::new().play(&map, "player: { x: 4, y: 4, width: 4, height: 4 }");
        game.hold(["right"], 30).expect("actors.player.x", json!({"near": stop, "within": 0.05}));
    }
}

const ONE_WAY: [&str; 3] = ["one_way", "bool", "true"];

fn one_way(attributes: &str, inside: &str) -> String {
    format!("<object {attributes}>{}{inside}</object>", properties(&[ONE_WAY]))
}

/// Where the feet of a small player that is dropped at each x come to rest.
fn landings<const N: usize>(map: &str, xs: [f32; N]) -> [f32; N] {
    xs.map(|x| {
        let player = format!("x: {x}, y: 1, width: 1, height: 1, control: platformer");
        let level = format!("world: {{ gravity: 900 }}\nplayer: {{ {player} }}");
        let mut game = Folder::new().play(map, &level);
        game.hold([""; 0], 40);
        game.world().position(game.world().player()).unwrap().y + 0.5
    })
}

#[test]
fn one_way_shapes_keep_their_place_beside_solid_ones() {
    let plank = one_way(r#"y="2" width="4" height="2""#, "");
    let tiles = shaped(0, &(plank + r#"<object x="6" y="5" width="2" height="3"/>"#));
    let cells = format!("0,0,0,1,{},{},0,0,0", 1_u32 << 31 | 1, 1 << 30 | 1);
    let map = tmx(r#"width="3" height="3""#, &tiles, &csv("", &cells));
    assert_eq!(landings(&map, [2.0, 5.0, 7.0]), [10.0, 24.0, 13.0]);
    assert_eq!(landings(&map, [9.0, 14.0, 18.0, 23.0]), [13.0, 10.0, 12.0, 8.0]);
}

#[test]
fn a_one_way_tile_goes_with_its_shapes_and_its_layer() {
    let shape = r#"<objectgroup><object y="3" width="8" height="12"/></objectgroup>"#;
    let tiles =
        format!(r#"<tile id="0">{0}{shape}</tile><tile id="1">{0}</tile>"#, properties(&[ONE_WAY]));
    let map = tmx(r#"width="2" height="4""#, &tiles, &csv(r#"offsety="3""#, "0,0,1,2,0,0,0,0"));
    assert_eq!(landings(&map, [4.0, 12.0]), [14.0, 11.0]);
}

#[test]
fn a_one_way_ramp_is_walked_up_and_passed_from_behind() {
    let tiles = shaped(0, &one_way(r#"y="8""#, r#"<polygon points="0,0 16,-16 16,0"/>"#));
    let map =
        tmx(r#"width="6" height="3""#, &tiles, &csv("", &format!("{}1,0,0,0", "0,".repeat(14))));
    for (x, button, y) in [(6, "right", 10.0), (42, "left", 22.0)] {
        let player = format!("x: {x}, y: 22, width: 4, height: 4, control: platformer, speed: 60");
        let mut game =
            Folder::new().play(&map, &format!("world: {{ gravity: 900 }}\nplayer: {{ {player} }}"));
        game.hold([button], 20).expect("actors.player.y", json!({"near": y, "within": 0.01}));
    }
}

/// A map with one tile object of 32×32, whose top left is at (16, 16).
fn with_object(shapes: &str, attributes: &str, list: &[[&str; 3]]) -> String {
    let object = format!(r#"<object name="it" width="32" height="32" {attributes}>"#);
    let layer = format!("<objectgroup>{object}{}</object></objectgroup>", properties(list));
    tmx(r#"width="8" height="8""#, &shaped(0, shapes), &layer)
}

const SOLID: [&str; 3] = ["solid", "bool", "true"];

#[test]
fn a_tile_objects_shape_is_scaled_flipped_and_turned_and_its_picture_stays() {
    let shape = r#"<object x="1" y="5" width="2" height="3"/>"#;
    for (attributes, wanted) in [
        (r#"gid="1" x="16" y="48""#, part(20.0, 36.0, 28.0, 48.0)),
        (r#"gid="2147483649" x="16" y="48""#, part(36.0, 36.0, 44.0, 48.0)),
        (r#"gid="1073741825" x="16" y="48""#, part(20.0, 16.0, 28.0, 28.0)),
        (r#"gid="1" x="16" y="16" rotation="90""#, part(16.0, 20.0, 28.0, 28.0)),
    ] {
        let (folder, map) = (Folder::new(), with_object(shape, attributes, &[SOLID]));
        let game = folder.play(&map, "player: null");
        let body = game.world().body(game.world().find("it").unwrap()).unwrap();
        assert_eq!(Rect::centred(body.position, body.size), wanted, "{attributes}");
        assert!(folder.picture(&map) == folder.picture(&with_object(shape, attributes, &[])));
    }
}

#[test]
fn a_tile_object_blocks_with_each_of_its_shapes_until_it_is_removed() {
    let posts = r#"<object y="2" width="2" height="6"/><object x="6" y="4" width="2" height="4"/>"#;
    let map = with_object(posts, r#"gid="1" x="16" y="48""#, &[SOLID]);
    assert_eq!(landings(&map, [20.0, 32.0, 44.0]), [24.0, 64.0, 32.0]);
    let level = "start: [remove: it]\nplayer: { x: 4, y: 40, width: 4, height: 4 }";
    Folder::new().play(&map, level).hold(["right"], 25).expect("actors.player.x", 54);
}

#[test]
fn a_tile_objects_trigger_is_its_shape() {
    let shape = r#"<object x="6" width="2" height="8"/>"#;
    let map = with_object(shape, r#"gid="1" x="16" y="48""#, &[["trigger", "string", "hit"]]);
    let level =
        "actions: { hit: [add: { hits: 1 }] }\nplayer: { x: 4, y: 40, width: 4, height: 4 }";
    let mut game = Folder::new().play(&map, level);
    game.hold(["right"], 16).expect("vars.hits", 0).hold(["right"], 2).expect("vars.hits", 1);
}
