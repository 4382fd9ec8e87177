use cuelight_sim::internal::base::{Cell, Color, Rect, Terrain, TileShape, vec2};
use proptest::prelude::*;
use serde_json::json;

use crate::{map, seeded, try_map};

#[test]
fn rows_give_tiles_walls_and_actors() {
    let map = map(json!({
        "rows": ["#=/ é", "@c"],
        "legend": {
            "#": {"solid": true, "name": "wall"}, "=": {"one_way": true}, "/": {"slope": {"right": 1}},
            "é": null, "@": {"actor": "player", "on": "é"}, "c": {"actor": "coin"},
        },
    }));
    let shapes = [-1, 0, 1, 2, 3, 5].map(|column| map.shape(Cell::new(column, 0)));
    let ramp = TileShape::Slope { left: 0.0, right: 1.0 };
    assert_eq!(
        shapes,
        [
            TileShape::Empty,
            TileShape::Solid,
            TileShape::OneWay,
            ramp,
            TileShape::Empty,
            TileShape::Empty
        ]
    );
    assert_eq!(map.area(), vec2(80.0, 32.0));
    assert_eq!(map.start(), Some(Cell::new(0, 1)));
    assert_eq!(map.tile(Cell::new(0, 1)).unwrap().key, "é");
    assert_eq!(map.tile(Cell::new(3, 0)), None);
    assert_eq!((map.placements().len(), map.placements()[0].cell), (1, Cell::new(1, 1)));
}

#[test]
fn faults_name_their_key_and_quote_the_value() {
    for (spec, fault) in [
        (json!({"rows": [" ", " ?"]}), "rows[1]: `?` at column 1 of row 1 is not in the legend"),
        (json!({"rows": ["a"], "legend": {"a": {}, "ab": {}}}), "legend.ab: the legend's key `ab`"),
        (
            json!({"rows": ["a"], "legend": {"a": {"sprite": "b"}}}),
            "legend.a.sprite: no such sprite",
        ),
        (
            json!({"rows": ["@@"], "legend": {"@": {"actor": "player"}}}),
            "legend.@: `@` places the player more",
        ),
        (json!({"rows": [" "], "tile_width": 0}), "tile_width: `tile_width` is 0"),
        (json!({"rows": [" "], "island": {}}), "island: `island` and `rows` both"),
        (
            json!({"size": {"columns": 4_000_000_000_u32, "rows": 9}}),
            ": the map is 4000000000×9 tiles",
        ),
        (json!({"dungeon": {"min_room": 9, "max_room": 3}}), "dungeon.max_room: `max_room` is 3"),
    ] {
        let faults = try_map(spec).unwrap_err();
        assert!(faults[0].starts_with(fault), "{faults:?}");
    }
}

#[test]
fn a_shifted_layer_takes_its_walls_along() {
    let mut map = map(
        json!({"legend": {"#": {"solid": true}}, "layers": [{"rows": ["# "], "offset": {"x": 4, "y": 0}}]}),
    );
    let part = |left, right| [Rect { min: vec2(left, 0.0), max: vec2(right, 16.0) }];
    assert_eq!(map.shape(Cell::new(0, 0)), TileShape::Boxes(&part(4.0, 16.0)));
    assert_eq!(map.shape(Cell::new(1, 0)), TileShape::Boxes(&part(0.0, 4.0)));
    map.set_tile(0, Cell::new(0, 0), " ").unwrap();
    assert_eq!(map.shape(Cell::new(1, 0)), TileShape::Empty);
}

#[test]
fn edits_outlive_changes_to_the_level() {
    let mut played = map(
        json!({"rows": ["...."], "legend": {".": {}, "#": {"name": "wall"}, "x": {}, "g": {}}}),
    );
    for (column, tile) in [(0, "wall"), (1, "x"), (2, "g"), (3, "x")] {
        played.set_tile(0, Cell::new(column, 0), tile).unwrap();
    }
    let legend =
        json!({"#": {"name": "hedge"}, "x": {"name": "cross"}, "W": {"name": "wall"}, ".": {}});
    let mut edited = map(json!({"rows": ["...", "..."], "legend": legend}));
    edited.apply_edits(&played.edits());
    assert_eq!(
        [0, 1, 2].map(|column| edited.tile(Cell::new(column, 0)).unwrap().key.as_str()),
        ["W", "x", "."]
    );
}

#[test]
fn a_bad_edit_says_why() {
    let mut map = map(json!({"rows": ["#"], "legend": {"#": {"name": "wall"}}}));
    assert_eq!(
        map.set_tile(0, Cell::new(0, 0), "wal").unwrap_err(),
        "unknown tile `wal`; did you mean `wall`?"
    );
    assert!(map.set_tile(0, Cell::new(1, 0), "#").unwrap_err().contains("off the map"));
    assert!(map.set_tile(1, Cell::new(0, 0), "#").unwrap_err().contains("no layer 1"));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn an_edited_map_is_the_map_of_its_rows(
        writes in prop::collection::vec((0..2_usize, 0..40_usize, 0..20_usize, 0..4_usize), 0..200),
        projection in prop::sample::select(&["orthogonal", "isometric", "hexagonal"][..]),
    ) {
        let build = |layers: &[Vec<Vec<&str>>; 2]| {
            let [ground, upper] = layers.each_ref().map(|rows| rows.iter().map(|row| row.concat()).collect::<Vec<_>>());
            let legend = json!({".": {"color": "#008000"}, "#": {"solid": true, "color": "#80808080"}, "=": {"one_way": true}});
            map(json!({"rows": ground, "layers": [{"rows": upper}], "legend": legend, "projection": projection}))
        };
        let mut layers = [vec![vec!["."; 40]; 20], vec![vec![" "; 40]; 20]];
        let level = build(&layers);
        let (mut played, untouched) = (level.clone(), level.minimap(90, 50));
        for (layer, column, row, tile) in writes {
            layers[layer][row][column] = [" ", ".", "#", "="][tile];
            played.set_tile(layer, Cell::new(column as i32, row as i32), layers[layer][row][column]).unwrap();
        }
        let (typed, mut loaded) = (build(&layers), level.clone());
        loaded.apply_edits(&rmp_serde::from_slice(&rmp_serde::to_vec_named(&played.edits()).unwrap()).unwrap());
        for cell in typed.layout().cells().cells() {
            prop_assert_eq!((played.tile(cell), played.shape(cell)), (typed.tile(cell), typed.shape(cell)));
            prop_assert_eq!((loaded.tile(cell), loaded.shape(cell)), (typed.tile(cell), typed.shape(cell)));
        }
        prop_assert_eq!(loaded.edits(), played.edits());
        prop_assert_eq!(played.minimap(90, 50), typed.minimap(90, 50));
        prop_assert_eq!(level.edits(), Default::default());
        prop_assert_eq!(untouched.pixel(45, 25), Color::rgb(0x008000));
        prop_assert_eq!(level.minimap(90, 50), untouched);
    }
}
