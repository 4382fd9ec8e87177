use std::collections::{BTreeMap, VecDeque};

use cuelight_sim::internal::{
    base::Cell,
    map::{Moves, TileMap},
};
use proptest::prelude::*;
use serde_json::json;

use crate::{map, seeded};

fn maze(rows: &[impl AsRef<str>]) -> TileMap {
    let rows: Vec<_> = rows.iter().map(AsRef::as_ref).collect();
    map(
        json!({"rows": rows, "legend": {"#": {"solid": true}, "~": {"solid": true, "opaque": false}}}),
    )
}

fn mazes() -> impl Strategy<Value = TileMap> {
    let row = prop::collection::vec(prop::sample::select(&[" ", " ", " ", "#"][..]), 12);
    prop::collection::vec(row.prop_map(|row| row.concat()), 10).prop_map(|rows| maze(&rows))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_path_is_as_short_as_a_flood_finds(map in mazes()) {
        let from = Cell::new(5, 5);
        let (mut distances, mut queue) = (BTreeMap::from([(from, 0)]), VecDeque::from([from]));
        while let Some(cell) = queue.pop_front() {
            for next in [cell.offset(1, 0), cell.offset(-1, 0), cell.offset(0, 1), cell.offset(0, -1)] {
                if !map.is_blocked(next) && !distances.contains_key(&next) {
                    distances.insert(next, distances[&cell] + 1);
                    queue.push_back(next);
                }
            }
        }
        for to in map.layout().cells().cells() {
            let path = map.find_path(from, to, Moves::Straight);
            prop_assert_eq!(path.as_ref().map(Vec::len), distances.get(&to).copied());
            prop_assert!(path.iter().flatten().all(|&cell| !map.is_blocked(cell)));
        }
    }

    #[test]
    fn sight_is_symmetric(map in mazes(), radius in 0..15_u32) {
        let open = map.layout().cells().cells().filter(|&cell| !map.is_opaque(cell));
        let views: BTreeMap<_, _> = open.map(|cell| (cell, map.field_of_view(cell, radius))).collect();
        for (viewer, seen) in &views {
            prop_assert!(seen.iter().filter_map(|cell| views.get(cell)).all(|back| back.contains(viewer)));
        }
    }
}

#[test]
fn a_diagonal_step_never_cuts_a_corner() {
    let path = maze(&[" # ", "   ", "   "])
        .find_path(Cell::new(0, 0), Cell::new(2, 2), Moves::Diagonal)
        .unwrap();
    assert_eq!((path.len(), path[0]), (3, Cell::new(0, 1)));
    assert_eq!(
        maze(&[" #", "# "]).find_path(Cell::new(0, 0), Cell::new(1, 1), Moves::Diagonal),
        None
    );
}

#[test]
fn a_room_is_seen_whole_across_water_and_nothing_behind_its_walls() {
    let map = maze(&["####### ", "#  ~  # ", "#  ~  # ", "#  ~  # ", "####### "]);
    let seen = map.field_of_view(Cell::new(1, 1), 20);
    assert_eq!(seen.len(), 7 * 5);
    assert!(seen.iter().all(|cell| cell.column < 7));
}
