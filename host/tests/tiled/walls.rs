use cuelight::sim::base::{Cell, Rect, Terrain, TileShape, vec2};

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
        game.hold(["right"], 30)
            .expect("actors.player.x", serde_json::json!({"near": stop, "within": 0.05}));
    }
}
