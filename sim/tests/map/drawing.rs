use std::collections::BTreeSet;

use cuelight_sim::internal::{
    base::{Cell, Color, Draw, PicturePoint, Rect, Snapshot, Vec2, vec2},
    camera::Lens,
    map::{DrawOrder, Figure, Layout, Projection, Stagger, TileMap},
};
use proptest::prelude::*;
use serde_json::json;

use crate::{map, seeded};

const VIEW: Vec2 = vec2(200.0, 120.0);
const ACTOR: Color = Color::rgb(0xff0000);

/// The corners and the colour of each quad, in order.
fn drawn(map: &TileMap, lens: &Lens, figures: &[Figure<()>]) -> Vec<([Vec2; 4], Color)> {
    let mut snapshot = Snapshot::default();
    snapshot.reset(VIEW.x as u32, VIEW.y as u32, Color::BLACK);
    map.draw(&mut snapshot, lens, 0, figures, |snapshot, ()| snapshot.fill(snapshot.view(), ACTOR));
    let quad = |draw: &Draw| {
        if let Draw::Quad(quad) = draw { Some((quad.corners, quad.color)) } else { None }
    };
    snapshot.draws.iter().filter_map(quad).collect()
}

fn lens(corner: Vec2, zoom: f64) -> Lens {
    Lens::new(Rect::new(Vec2::ZERO, VIEW), PicturePoint(corner), zoom)
}

fn layouts() -> impl Strategy<Value = Layout> {
    use Projection::{Hexagonal, Isometric, Orthogonal, Staggered};
    let projections = prop::sample::select(&[Orthogonal, Isometric, Staggered, Hexagonal][..]);
    (projections, 1..14_u32, 1..14_u32, 4..70_u8, 4..70_u8, 0..30_u32, any::<[bool; 4]>()).prop_map(
        |(projection, columns, rows, width, height, side, [by_column, even, leftward, upward])| {
            Layout {
                projection,
                columns,
                rows,
                tile: vec2(width.into(), height.into()),
                stagger: Stagger { columns: by_column, even, side },
                order: DrawOrder { leftward, upward },
            }
        },
    )
}

/// How far inside a cell's outline a point is; negative outside.
fn inset(layout: &Layout, cell: Cell, point: Vec2) -> f32 {
    let point = point - layout.corner_of(cell);
    let in_quad = |quad: [Vec2; 4]| {
        let edges = (0..4).filter_map(|index| {
            Some((quad[index], (quad[(index + 1) % 4] - quad[index]).try_normalize()?))
        });
        let sides: Vec<_> = edges.map(|(start, along)| along.perp_dot(point - start)).collect();
        let least = |sign: f32| sides.iter().map(|side| side * sign).fold(f32::MAX, f32::min);
        least(1.0).max(least(-1.0))
    };
    layout.outline().into_iter().map(in_quad).fold(f32::MIN, f32::max)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn picking_finds_the_outline_that_holds_the_point(
        layout in layouts(),
        shares in prop::collection::vec((-0.1..1.1_f32, -0.1..1.1_f32), 30),
    ) {
        for share in shares {
            let point = Vec2::from(share) * layout.picture_size();
            match layout.pick(PicturePoint(point)) {
                Some(cell) => prop_assert!(inset(&layout, cell, point) > -1e-3),
                None => prop_assert!(layout.cells().cells().all(|cell| inset(&layout, cell, point) < 1e-3)),
            }
        }
        for cell in layout.cells().cells() {
            prop_assert_eq!(layout.pick(layout.project(layout.centre_of(cell))), Some(cell));
        }
    }

    #[test]
    fn culling_visits_each_cell_in_range_once_and_no_far_one(
        layout in layouts(), corner in (-200.0..600.0_f32, -200.0..600.0_f32), size in (0.0..400.0_f32, 0.0..400.0_f32),
    ) {
        let (range, mut visited) = (Rect::new(corner.into(), size.into()), BTreeSet::new());
        layout.for_each_cell(range, |cell| assert!(layout.cells().contains(cell) && visited.insert(cell)));
        let slack = if layout.collides() { Vec2::splat(1e-3) } else { layout.tile };
        for cell in layout.cells().cells() {
            let corner = layout.corner_of(cell);
            prop_assert!(visited.contains(&cell) || !range.contains(corner));
            prop_assert!(!visited.contains(&cell) || range.grown(slack).contains(corner));
        }
    }

    #[test]
    fn a_tile_is_drawn_exactly_while_its_picture_is_in_view(
        projection in prop::sample::select(&["orthogonal", "isometric", "staggered", "hexagonal"][..]),
        tile in (4..40_u32, 4..40_u32), sprite in (1..90_u32, 1..200_u32), offset in (-40..40, -40..40),
        corner in (-300.0..400.0_f32, -300.0..400.0_f32), steps in 3..=12,
    ) {
        let legend = json!({"t": {"sprite": format!("{}x{}", sprite.0, sprite.1)}});
        let layers = json!([{"rows": vec!["t".repeat(13); 11], "offset": {"x": offset.0, "y": offset.1}}]);
        let map = map(json!({"projection": projection, "tile_width": tile.0, "tile_height": tile.1, "legend": legend, "layers": layers}));
        let (lens, place) = (lens(corner.into(), f64::from(steps) / 5.0), map.tiles()[0].look.place);
        let on_screen = |cell| {
            let corner = map.layout().corner_of(cell) + map.layers()[0].offset;
            lens.scenery(Rect::new(corner + place.min, place.size())).overlaps(&lens.viewport())
        };
        prop_assert_eq!(drawn(&map, &lens, &[]).len(), map.layout().cells().cells().filter(|&cell| on_screen(cell)).count());
    }
}

#[test]
fn isometric_corners_follow_the_formula() {
    let map = map(
        json!({"projection": "isometric", "tile_width": 50, "tile_height": 30, "size": {"columns": 7, "rows": 4}}),
    );
    assert_eq!(
        map.project(vec2(5.0, 2.0) * 30.0).0,
        vec2((5.0 - 2.0 + 4.0) * 25.0, (5.0 + 2.0) * 15.0)
    );
    assert_eq!((map.area(), map.picture_bounds().max), (vec2(210.0, 120.0), vec2(275.0, 165.0)));
}

#[test]
fn an_actor_is_over_the_floor_and_between_the_tall_tiles() {
    let (far, near) = (Color::rgb(0x000001), Color::rgb(0x000002));
    for projection in ["orthogonal", "isometric"] {
        let legend = json!({".": {"sprite": "16x16"}, "f": {"sprite": "16x40", "color": far}, "n": {"sprite": "16x40", "color": near}});
        let map = map(
            json!({"projection": projection, "legend": legend, "rows": ["f..", "...", "..n", "..."]}),
        );
        let order = |priority| {
            let depth = map.depth_of(Rect::centred(vec2(24.0, 24.0), Vec2::splat(8.0)));
            let quads =
                drawn(&map, &lens(Vec2::ZERO, 1.0), &[Figure { priority, depth, item: () }]);
            quads[10..].iter().map(|(_, color)| *color).collect::<Vec<_>>()
        };
        assert_eq!(
            [order(-1), order(0), order(1)],
            [[ACTOR, far, near], [far, ACTOR, near], [far, near, ACTOR]]
        );
    }
}

#[test]
fn a_floor_of_blocks_is_walked_on_and_a_block_above_it_is_not() {
    let block = Color::rgb(0x000001);
    let legend = json!({".": {"sprite": "32x32"}, "#": {"sprite": "32x32", "color": block}});
    let layers = json!([{"rows": ["", " #"], "offset": {"x": 0, "y": -16}}]);
    let map = map(
        json!({"projection": "isometric", "tile_width": 32, "legend": legend, "rows": ["..", ".."], "layers": layers}),
    );
    let figure =
        Figure { priority: 0, depth: map.depth_of(Rect::new(Vec2::ZERO, Vec2::ONE)), item: () };
    let colors: Vec<_> =
        drawn(&map, &lens(Vec2::ZERO, 1.0), &[figure]).iter().map(|quad| quad.1).collect();
    assert_eq!(colors[4..], [ACTOR, block]);
}

#[test]
fn a_layer_with_a_priority_covers_lower_actors() {
    let roof = Color::rgb(0x123456);
    let map = map(
        json!({"legend": {"r": {"color": roof}}, "layers": [{"rows": ["rrr"], "priority": 1}]}),
    );
    let figures = [0, 1].map(|priority| Figure { priority, depth: 0.0, item: () });
    let colors: Vec<_> =
        drawn(&map, &lens(Vec2::ZERO, 1.0), &figures).iter().map(|quad| quad.1).collect();
    assert_eq!(colors, [ACTOR, roof, ACTOR]);
}

#[test]
fn a_parallax_layer_scrolls_at_its_own_pace() {
    let map = map(
        json!({"legend": {"t": {"sprite": "16x16"}}, "layers": [{"rows": ["     t"], "parallax": [0.25, 0]}]}),
    );
    assert_eq!(drawn(&map, &lens(vec2(40.0, 40.0), 2.0), &[])[0].0[0], vec2(140.0, 0.0));
}
