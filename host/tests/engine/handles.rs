//! What game code reaches for beside actors: the camera, the player, the pointer and animations.

use cuelight::prelude::*;

use crate::support::{Folder, level};

const FIELD: &str = "view: { width: 200, height: 100 }\nworld: { width: 1000, height: 1000 }\nplayer: { x: 500, y: 500 }";

#[test]
fn a_zoom_is_about_the_middle_lasts_and_is_bounded() {
    let mut game = level(FIELD);
    game.world_mut().camera_mut().set_zoom(2.0);
    game.wait(5)
        .reload()
        .expect("camera.zoom", 2)
        .expect("camera.x", 450)
        .expect("camera.height", 50);
    for (asked, given) in [(1e9, 64.0), (-1.0, 0.05), (f64::NAN, 0.05)] {
        game.world_mut().camera_mut().set_zoom(asked);
        assert_eq!(game.wait(1).world().camera().zoom(), given);
    }
}

#[test]
fn a_camera_that_was_pointed_elsewhere_comes_back_when_the_player_moves() {
    let mut game = level(FIELD);
    let far = game.world().project(vec2(200.0, 300.0));
    game.world_mut().camera_mut().centre_on(far);
    game.wait(5).expect("camera.x", 100).expect("camera.y", 250);
    game.hold(["right"], 1).expect("camera.x", 402).expect("camera.y", 450);
}

#[test]
fn an_edit_of_the_player_is_played_and_saved() {
    let mut game = level(FIELD);
    game.world_mut().edit_player(|player| player.steering.speed = 60.0);
    game.reload().hold(["right"], 10).expect("actors.player.x", 510);
}

#[test]
#[should_panic = "fov"]
fn an_impossible_edit_of_the_player_is_a_mistake() {
    let mut game = level(FIELD);
    game.world_mut().edit_player(|player| player.fov = -1.0);
    game.wait(1);
}

#[test]
fn the_pointer_is_on_the_ground_through_the_camera_and_the_projection() {
    let mut game = level(FIELD);
    assert_eq!(game.world().pointer_on_ground(), None);
    game.world_mut().camera_mut().set_zoom(2.0);
    assert_eq!(
        game.point_at(120.0, 40.0).wait(1).world().pointer_on_ground(),
        Some(vec2(510.0, 495.0))
    );
    assert_eq!(game.point_at(-1.0, 40.0).wait(1).world().pointer_on_ground(), None);

    let mut game = level(
        r##"view: { width: 64, height: 32 }
player: null
map: { projection: isometric, tile_width: 32, tile_height: 16, rows: [.., ..], legend: { .: { color: "#808080" } } }"##,
    );
    // The middle of the diamond of column 1, row 0.
    assert_eq!(
        game.point_at(48.0, 16.0).wait(1).world().pointer_on_ground(),
        Some(vec2(24.0, 8.0))
    );
}

#[test]
fn only_an_animation_that_does_not_loop_finishes() {
    let folder = Folder::with(&[(
        "level.yaml",
        "sprites:
  swing: { path: sheet.png, frames: 2, fps: 10, looping: false }
  walk: { path: sheet.png, frames: 2, fps: 10 }
player: { sprite: walk }",
    )]);
    folder.picture("sheet.png", 32, 16, |_, _| Color::WHITE);
    let mut game = folder.open("level.yaml");
    let player = game.world().player();
    assert!(!game.wait(30).world().animation_finished(player));
    game.world_mut().set_sprite(player, "swing");
    assert!(!game.wait(11).world().animation_finished(player));
    assert!(game.reload().wait(1).world().animation_finished(player));
}

#[test]
fn an_animation_starts_with_its_pose_and_a_save_keeps_its_place() {
    let folder = Folder::with(&[(
        "level.yaml",
        "sprites: { walk: { path: sheet.png, frames: 2, fps: 10 } }
player: { x: 100, y: 100, speed: 6, sprite: coin, poses: { walk: walk } }",
    )]);
    let frames = [Color([255, 0, 0, 255]), Color([0, 0, 255, 255])];
    folder.picture("sheet.png", 32, 16, |x, _| frames[x as usize / 16]);
    let mut game = folder.open("level.yaml");
    for idle in [1, 6, 7] {
        assert_eq!(game.wait(idle).hold(["right"], 5).picture().pixel(102, 100), frames[0]);
        assert_eq!(game.reload().hold(["right"], 3).picture().pixel(102, 100), frames[1]);
    }
}
