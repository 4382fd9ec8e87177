//! Maps and the camera as a player sees them: whole frames, the pointer and the minimap.

use std::fs;

use cuelight::{
    App, Harness,
    internal::{Rasteriser, media::write_png, sim::draw::DrawOptions},
    sim::base::{Cell, Color, Picture, Snapshot, vec2},
};
use serde_json::{Value, json};
use tempfile::TempDir;

const RED: Color = Color::rgb(0xff0000);
const GREEN: Color = Color::rgb(0x00ff00);
const BLUE: Color = Color::rgb(0x0000ff);

/// Plays a level that has `picture` beside it as `art.png`.
fn play_with(picture: &Picture, level: Value) -> Harness {
    let folder = TempDir::new().unwrap();
    write_png(&folder.path().join("art.png"), picture).unwrap();
    fs::write(folder.path().join("level.json"), level.to_string()).unwrap();
    Harness::from_file(&App::plain(), folder.path().join("level.json"))
}

fn play(level: Value) -> Harness {
    Harness::from_text(&App::plain(), &level.to_string())
}

fn pixels_of(picture: &Picture, color: Color) -> Vec<(u32, u32)> {
    let all = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    all.filter(|&(x, y)| picture.pixel(x, y) == color).collect()
}

#[test]
fn tiles_leave_no_seam_and_take_nothing_from_their_sheet_at_any_zoom() {
    for projection in ["orthogonal", "isometric", "staggered"] {
        // A green box or diamond of 16×8, in the middle of a red sheet.
        let sheet = Picture::from_fn(20, 12, |x, y| {
            let off_centre = (vec2(x as f32, y as f32) - vec2(9.5, 5.5)).abs() / vec2(8.0, 4.0);
            match off_centre.max_element() < 1.0 {
                true if projection == "orthogonal" || off_centre.element_sum() < 1.0 => GREEN,
                true => Color::CLEAR,
                false => RED,
            }
        });
        let zooms = (3..=12).map(|steps| f64::from(steps) / 5.0).chain([0.75, 1.5, 1.37]);
        for (zoom, tile) in zooms
            .flat_map(|zoom| [(zoom, json!({"sprite": "tile"})), (zoom, json!({"color": GREEN}))])
        {
            let mut game = play_with(
                &sheet,
                json!({
                    "view": {"width": 91, "height": 64}, "player": null, "camera": {"zoom": zoom, "pan_speed": 77},
                    "sprites": {"tile": {"path": "art.png", "x": 2, "y": 2, "width": 16, "height": 8}},
                    "map": {"projection": projection, "tile_width": 16, "tile_height": 8, "legend": {".": tile}, "rows": vec![".".repeat(60); 60]},
                }),
            );
            for _ in 0..3 {
                let picture = game.hold(["right", "up"], 1).picture();
                assert_eq!(
                    pixels_of(&picture, GREEN).len(),
                    91 * 64,
                    "{projection} {tile} at {zoom}"
                );
            }
        }
    }
}

#[test]
fn a_followed_player_keeps_its_pixels_on_and_between_ticks() {
    for (projection, zoom) in
        [("orthogonal", 1.0), ("orthogonal", 1.4), ("isometric", 0.6), ("isometric", 2.2)]
    {
        let mut game = play(json!({
            "view": {"width": 61, "height": 50}, "camera": {"zoom": zoom},
            "player": {"width": 7, "height": 10, "speed": 83, "color": RED},
            "map": {"projection": projection, "tile_width": 26, "size": {"columns": 900, "rows": 900}},
        }));
        let (first, mut snapshot) = (pixels_of(&game.picture(), RED), Snapshot::default());
        assert!(first.len() > 10);
        for blend in [0.0, 0.37, 0.5, 0.81, 1.0].repeat(12) {
            game.hold(["right", "up"], 1)
                .engine()
                .sim()
                .snapshot(&DrawOptions { blend, ..Default::default() }, &mut snapshot);
            assert_eq!(
                pixels_of(&Rasteriser::default().draw(&snapshot), RED),
                first,
                "{projection} at {zoom}"
            );
        }
    }
}

#[test]
fn a_body_of_odd_size_is_drawn_on_its_box() {
    let actor =
        json!({"x": 10.5, "y": 20.5, "width": 5, "height": 3, "physics": "dynamic", "color": RED});
    let red = pixels_of(&play(json!({"player": null, "actors": [actor]})).picture(), RED);
    assert_eq!((red[0], red.len()), ((8, 19), 15));
}

fn field() -> Harness {
    play(json!({
        "view": {"width": 200, "height": 100}, "player": null,
        "panels": [{"name": "side", "side": "left", "size": 100}],
        "minimap": {"panel": "side", "x": 0, "y": 0, "width": 100, "height": 100, "tint": "#00000080"},
        "actions": {"dig": [{"add": {"dug": 1}}]},
        "map": {
            "tile_width": 10, "tile_height": 10, "rows": vec![".".repeat(100); 50],
            "legend": {".": {"name": "grass", "color": GREEN, "on_click": "dig"}, "~": {"color": BLUE}},
            "hover": {"color": RED, "name_var": "under", "column_var": "column"},
        },
    }))
}

#[test]
fn the_hovered_cell_is_named_highlighted_and_clicked_but_not_through_a_panel() {
    let mut game = field();
    game.expect("vars.column", -1).point_at(125.0, 5.0).tap("click");
    game.expect("hover.column", 47)
        .expect("hover.row", 20)
        .expect("vars.under", "grass")
        .expect("vars.dug", 1);
    let red = pixels_of(&game.picture(), RED);
    assert_eq!((red[0], red.len()), ((120, 0), 100));
    for (x, y) in [(99.0, 5.0), (200.0, 5.0), (150.0, -1.0)] {
        game.point_at(x, y)
            .tap("click")
            .expect("hover", Value::Null)
            .expect("vars.under", "")
            .expect("vars.dug", 1);
    }
}

#[test]
fn the_minimap_tints_what_is_out_of_view_follows_edits_and_moves_the_camera() {
    let mut game = field();
    let picture = game.picture();
    assert_eq!([picture.pixel(50, 50), picture.pixel(20, 50)], [GREEN, Color::rgb(0x007f00)]);
    game.world_mut().set_tile(Cell::new(20, 10), "~");
    game.point_at(20.0, 35.0).tap("click").expect("camera.x", 155).expect("camera.y", 55);
    assert_eq!(game.picture().pixel(20, 35), BLUE);
    assert!(game.snapshot().draws.len() < 40);
}

#[test]
fn the_background_is_under_the_map_and_a_backdrop_scrolls_at_its_own_pace() {
    let stripes = Picture::from_fn(40, 10, |x, _| if x == 30 { RED } else { BLUE });
    let level = |key: &str, value| {
        json!({
            "view": {"width": 40, "height": 10}, "world": {"width": 400}, "player": null, "camera": {"x": 40},
            "sprites": {"sky": "art.png"}, "map": {"tile_height": 10, "rows": [" ."], "legend": {".": {"color": GREEN}}},
            key: value,
        })
    };
    let plain = play_with(&stripes, level("background", json!({"image": "art.png"}))).picture();
    assert_eq!([plain.pixel(10, 0), plain.pixel(12, 0)], [GREEN, BLUE]);
    let slow = play_with(
        &stripes,
        level("backdrops", json!([{"sprite": "sky", "parallax": [0.25, 0], "repeat_x": true}])),
    )
    .picture();
    assert_eq!([slow.pixel(25, 0), slow.pixel(39, 0)], [RED, BLUE]);
}
