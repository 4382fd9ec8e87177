use cuelight_sim::internal::{
    base::Cell,
    map::{Biome, CellRange, DungeonSpec, IslandSpec, Moves, find_path},
};
use proptest::prelude::*;
use serde_json::json;

use crate::{map, seeded};

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_dungeon_is_walled_in_and_all_its_rooms_are_joined(
        seed: u64, columns in 0..70_u32, rows in 0..50_u32, min_room in 0..9_u32, max_room in 0..16_u32,
    ) {
        let spec = DungeonSpec { columns, rows, min_room, max_room, seed: None };
        let dungeon = spec.generate(seed);
        prop_assert_eq!(&dungeon, &spec.generate(seed));
        let all = CellRange::new(Cell::default(), dungeon.columns as i32, dungeon.rows as i32);
        prop_assert!(all.cells().all(|cell| !dungeon.is_floor(cell) || all.grown(-1).contains(cell)));
        for (index, room) in dungeon.rooms.iter().enumerate() {
            prop_assert!(room.cells().all(|cell| dungeon.is_floor(cell)));
            prop_assert!(dungeon.rooms[..index].iter().all(|other| other.within(&room.grown(1)).cells().count() == 0));
            let open = |cell| dungeon.is_floor(cell).then_some(1);
            prop_assert!(find_path(dungeon.start, room.centre(), Moves::Straight, open).is_some());
        }
    }

    #[test]
    fn an_island_has_sea_all_round_and_grass_to_start_on(seed: u64, columns in 0..220_u32, rows in 0..220_u32) {
        let island = IslandSpec { columns, rows, ..IslandSpec::default() }.generate(seed);
        let all = CellRange::new(Cell::default(), island.columns as i32, island.rows as i32);
        prop_assert_eq!(island.biomes.len(), all.cells().count());
        prop_assert!(all.cells().all(|cell| island.biome(cell) == Biome::Sea || all.grown(-1).contains(cell)));
        prop_assert_eq!(island.biome(island.start), Biome::Grass);
        let land = island.biomes.iter().filter(|biome| !biome.is_water()).count() * 100 / island.biomes.len();
        prop_assert!(columns.min(rows) < 30 || (10..60).contains(&land), "{land}% is land");
    }
}

/// Saves hold only edits, so a seed must give the same map in every build and version.
#[test]
fn a_seed_is_pinned_to_its_map() {
    let layers = json!([{"scatter": [{"tile": "t", "chance": 0.1, "on": ["grass"]}]}]);
    let hashes = ["island", "dungeon"].map(|generator| {
        let legend = json!({"t": {}, "g": {"name": "grass"}});
        let map = map(
            json!({generator: {"columns": 200, "rows": 150}, "legend": legend, "layers": layers}),
        );
        let keys: String =
            map.layout().cells().cells().map(|cell| &*map.tile(cell).unwrap().key).collect();
        xxhash_rust::xxh3::xxh3_64(keys.as_bytes())
    });
    assert_eq!(hashes, [2041005202027560066, 3782261083006191788]);
}

#[test]
fn seeds_differ() {
    assert_ne!(IslandSpec::default().generate(1), IslandSpec::default().generate(2));
    assert_ne!(DungeonSpec::default().generate(1), DungeonSpec::default().generate(2));
}

#[test]
fn a_generator_uses_the_legend_by_name_and_plain_tiles_for_the_rest() {
    let map = map(
        json!({"dungeon": {"seed": 3}, "legend": {".": {"name": "floor"}, ">": {"name": "exit"}}}),
    );
    let dungeon = DungeonSpec::default().generate(3);
    let keys = [Cell::default(), dungeon.start, dungeon.exit]
        .map(|cell| map.tile(cell).unwrap().key.as_str());
    assert_eq!(keys, ["wall", ".", ">"]);
    assert_eq!(map.start(), Some(dungeon.start));
    assert!(map.is_blocked(Cell::default()));
}

#[test]
fn scatter_strews_its_share_on_the_tiles_that_it_may() {
    let scatter = json!([{"tile": "t", "chance": 0.25, "on": ["g"]}, {"tile": "w", "chance": 1}, {"tile": "g", "chance": 0}]);
    let legend = json!({"g": {}, "w": {}, "t": {}});
    let map = map(
        json!({"rows": vec!["gw".repeat(50); 100], "legend": legend, "layers": [{"scatter": scatter}]}),
    );
    let trees: Vec<_> = map
        .layout()
        .cells()
        .cells()
        .filter(|&cell| map.tile_on(1, cell).unwrap().key == "t")
        .collect();
    assert!((1150..1350).contains(&trees.len()), "{}", trees.len());
    assert!(trees.iter().all(|cell| cell.column % 2 == 0));
}
