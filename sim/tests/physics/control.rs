//! The four ways of steering the player.

use cuelight_sim::internal::{
    base::{Vec2, vec2},
    control::Control,
    physics::{Body, Physics},
};

use crate::rig::*;

fn platformer() -> (Rig, u32) {
    let mut rig = Rig::new(GRAVITY);
    rig.add(block(100.0, 316.0, 200.0, 16.0));
    let player = rig.add_player(Control::Platformer, dynamic(100.0, 300.0));
    (rig, player)
}

/// How far above its start the player gets with `jump` held for so many ticks.
fn rise(rig: &mut Rig, player: u32, held_ticks: u32) -> f32 {
    let start = rig.at(player).y;
    let heights = (0..200).map(|tick| {
        rig.tick(if tick < held_ticks { &["jump"] } else { &[] });
        start - rig.at(player).y
    });
    heights.fold(0.0, f32::max)
}

#[test]
fn top_down_walks_at_full_speed_every_way_and_keeps_its_facing() {
    for physics in [Physics::Dynamic, Physics::None] {
        let mut rig = Rig::new(0.0);
        let player = rig.add_player(Control::TopDown, Body { physics, ..dynamic(300.0, 200.0) });
        rig.hold(30, &["right"]);
        assert_eq!((rig.at(player), rig.velocity(player)), (vec2(360.0, 200.0), vec2(120.0, 0.0)));
        rig.hold(30, &["left", "down"]);
        rig.run(30);
        assert_near(rig.at(player).distance(vec2(360.0, 200.0)), 60.0, 1e-3);
        assert_eq!((rig.pilot.facing, rig.velocity(player)), (135.0, Vec2::ZERO));
        rig.hold(300, &["up"]);
        assert_eq!(rig.at(player).y, 8.0);
    }
}

#[test]
fn turn_turns_and_walks_along_the_facing() {
    let mut rig = Rig::new(0.0);
    let player = rig.add_player(Control::Turn, dynamic(300.0, 200.0));
    rig.hold(30, &["left"]);
    rig.hold(30, &["up"]);
    rig.hold(10, &["down"]);
    assert_eq!((rig.pilot.facing, rig.at(player)), (270.0, vec2(300.0, 160.0)));
}

#[test]
fn grid_moves_a_tile_a_press_and_not_into_things() {
    let mut rig = Rig::with_tiles(0.0, &["   #"]);
    rig.add(dynamic(40.0, 24.0));
    let player =
        rig.add_player(Control::Grid, Body { size: Vec2::splat(10.0), ..dynamic(8.0, 8.0) });
    for (button, x) in
        [("left", 8.0), ("right", 24.0), ("right", 40.0), ("right", 40.0), ("down", 40.0)]
    {
        rig.hold(5, &[button]);
        rig.run(1);
        assert_eq!(rig.at(player), vec2(x, 8.0));
    }
    assert_eq!(rig.pilot.facing, 90.0);
}

#[test]
fn a_held_jump_rises_its_height_once_and_a_tap_less() {
    for (gravity, height) in [(900.0, 48.0), (300.0, 100.0), (5000.0, 33.3), (980.0, 1.0)] {
        let (mut rig, player) = platformer();
        (rig.gravity, rig.steering.jump_height) = (gravity, height);
        assert_near(rise(&mut rig, player, 200), height, 1e-3);
        assert_eq!(rig.at(player).y, 300.0);
        rig.run(1);
        assert!(rise(&mut rig, player, 1) < height * 0.7);
    }
}

#[test]
fn a_jump_works_just_after_leaving_a_ledge_but_not_twice() {
    for (late, works) in [(1, true), (5, true), (9, false)] {
        let (mut rig, player) = platformer();
        rig.hold(53 + late, &["right"]);
        assert!(!rig.bodies.on_ground(player));
        rig.tick(&["jump"]);
        assert_eq!(rig.velocity(player).y < 0.0, works, "{late}");
        rig.run(1);
        let before = rig.velocity(player).y;
        rig.tick(&["jump"]);
        assert!(rig.velocity(player).y > before);
    }
}

#[test]
fn a_press_just_before_landing_is_kept() {
    for (early, works) in [(1, true), (5, true), (9, false)] {
        let (mut rig, player) = platformer();
        rig.bodies.set_position(player, vec2(100.0, 250.0));
        rig.run(20 - early);
        rig.hold(early + 3, &["jump"]);
        assert_eq!(rig.velocity(player).y < 0.0, works, "{early}");
    }
}

#[test]
fn acceleration_ramps_the_speed_up_and_down() {
    let (mut rig, player) = platformer();
    rig.steering.acceleration = Some(600.0);
    rig.hold(6, &["left"]);
    assert_near(rig.velocity(player).x, -60.0, 1e-3);
    rig.hold(12, &["left"]);
    assert_eq!(rig.velocity(player).x, -120.0);
    rig.run(13);
    assert_eq!((rig.velocity(player).x, rig.pilot.facing), (0.0, 180.0));
}

#[test]
fn friction_neither_slows_the_player_nor_holds_it_to_a_wall() {
    let mut rig = Rig::new(GRAVITY);
    let player =
        rig.add_player(Control::Platformer, Body { friction: 5.0, ..dynamic(632.0, 360.0) });
    rig.hold(30, &["right"]);
    rig.hold(30, &["left"]);
    assert_eq!(rig.at(player), vec2(572.0, 472.0));
}

#[test]
fn the_player_stands_on_a_sliding_crate_and_jumps_off_it() {
    let mut rig = Rig::new(GRAVITY);
    rig.add(moving(100.0, 472.0, 60.0, 0.0));
    let player = rig.add_player(Control::Platformer, dynamic(100.0, 456.0));
    rig.run(60);
    assert_eq!(rig.at(player), vec2(160.0, 456.0));
    assert_near(rise(&mut rig, player, 200), 48.0, 1e-3);
}
