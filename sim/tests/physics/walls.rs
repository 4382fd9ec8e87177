//! Bodies against tiles, static bodies and the edge of the area.

use cuelight_sim::internal::{
    base::{Rect, Vec2, limits, vec2},
    control::Control,
    physics::Body,
};

use crate::rig::*;

#[test]
fn no_speed_gets_through_a_thin_wall() {
    for speed in [700.0, 6000.0, 100_000.0, limits::SPEED] {
        for slant in [0.0, 0.01, 0.3, -0.3] {
            let mut rig = Rig::new(0.0);
            let shot =
                rig.add(Body { size: Vec2::ONE, ..moving(20.0, 240.0, speed, speed * slant) });
            rig.add(block(300.0, 240.0, 0.1, 480.0));
            rig.run(40);
            assert_near(rig.at(shot).x, 299.45, 1e-4);
            assert_eq!(rig.velocity(shot).x, 0.0);
        }
    }
}

#[test]
fn a_fast_slanted_shot_hits_what_is_on_its_line_and_nothing_else() {
    let mut rig = Rig::new(0.0);
    let shot = rig.add(moving(20.0, 20.0, 24_000.0, 24_000.0));
    rig.add(block(420.0, 20.0, 40.0, 40.0));
    rig.add(block(20.0, 420.0, 40.0, 40.0));
    let mut barred = rig.clone();
    rig.run(1);
    assert_eq!(rig.at(shot), vec2(420.0, 420.0));
    barred.add(block(200.0, 204.0, 8.0, 8.0));
    barred.run(1);
    assert_eq!(barred.at(shot).y, 192.0);
    assert_eq!(barred.velocity(shot), vec2(24_000.0, 0.0));
}

#[test]
fn tiles_that_meet_at_a_corner_let_nothing_through() {
    for speed in [60.0, 600.0, 60_000.0] {
        let mut rig = Rig::with_tiles(0.0, &["   #", "  #", " #", "#"]);
        let shot = rig.add(Body { size: Vec2::splat(2.0), ..moving(8.0, 8.0, speed, speed) });
        rig.run(60);
        assert!(rig.at(shot).element_sum() < 64.0, "{speed}: {}", rig.at(shot));
    }
}

#[test]
fn joins_and_touching_corners_do_not_snag() {
    let mut rig = Rig::with_tiles(GRAVITY, &["########", "", "########"]);
    let in_tunnel = rig.add(moving(8.0, 24.0, 60.0, 0.0));
    for index in 0..8 {
        rig.add(block(5.05 + 10.1 * index as f32, 216.1, 10.1, 16.0));
    }
    let on_blocks = rig.add(moving(8.0, 200.1, 60.0, 0.0));
    rig.run(60);
    assert_eq!(rig.at(in_tunnel), vec2(68.0, 24.0));
    assert_near(rig.at(on_blocks).x, 68.0, 1e-4);
    assert!(rig.bodies.on_ground(in_tunnel) && rig.bodies.on_ground(on_blocks));
}

#[test]
fn a_body_falls_down_a_shaft_of_its_own_width_while_pressing_on_its_side() {
    let mut rig = Rig::with_tiles(GRAVITY, &["# #"; 29]);
    let player = rig.add_player(Control::Platformer, dynamic(24.0, 8.0));
    rig.hold(30, &["right"]);
    assert_near(rig.at(player).y, 8.0 + GRAVITY / 8.0, 1e-3);
}

#[test]
fn a_body_that_starts_in_a_wall_leaves_by_the_shortest_way() {
    let mut rig = Rig::with_tiles(0.0, &["######", "#", "#", "######", "######"]);
    let in_floor = rig.add(dynamic(60.0, 45.0));
    let in_corner = rig.add(dynamic(20.0, 20.0));
    rig.add(block(300.0, 300.0, 100.0, 100.0));
    let in_block = rig.add(dynamic(330.0, 300.0));
    let outside = rig.add(dynamic(-500.0, 900.0));
    rig.run(1);
    let expected = [vec2(60.0, 40.0), vec2(24.0, 24.0), vec2(358.0, 300.0), vec2(8.0, 472.0)];
    assert_eq!([in_floor, in_corner, in_block, outside].map(|slot| rig.at(slot)), expected);
    assert_eq!(rig.velocity(in_block), Vec2::ZERO);
}

#[test]
fn a_body_with_no_way_out_stays_and_is_reported() {
    let mut rig = Rig::new(GRAVITY);
    rig.add(block(320.0, 240.0, 640.0, 480.0));
    let buried = rig.add(dynamic(100.0, 472.0));
    rig.tick_unchecked(&[]);
    assert_eq!(rig.bodies.audit(&rig.surroundings()), Some((buried, "is inside a wall")));
}

#[test]
fn a_body_wider_than_the_area_is_centred() {
    let mut rig = Rig::new(GRAVITY);
    let wide = rig.add(Body { size: vec2(1000.0, 16.0), ..moving(0.0, 100.0, 50.0, 0.0) });
    rig.run(90);
    assert_eq!(rig.at(wide), vec2(320.0, 472.0));
}

#[test]
fn editing_tiles_wakes_and_frees_sleepers() {
    let mut rig = Rig::with_tiles(GRAVITY, &["     ", "     ", "#####"]);
    let [dropped, built_on] = [8.0, 72.0].map(|x| rig.add(dynamic(x, 24.0)));
    rig.run(60);
    assert!(rig.bodies.is_asleep(dropped) && rig.bodies.is_asleep(built_on));
    let rows = &mut rig.tiles.as_mut().unwrap().0;
    (rows[2][0], rows[1][4]) = (b' ', b'#');
    rig.bodies.wake(Rect::new(vec2(0.0, 32.0), Vec2::splat(16.0)));
    rig.bodies.wake(Rect::new(vec2(64.0, 16.0), Vec2::splat(16.0)));
    rig.run(90);
    assert_eq!([rig.at(dropped), rig.at(built_on)], [vec2(8.0, 472.0), vec2(72.0, 8.0)]);
}

#[test]
fn a_save_fits_itself_to_a_map_that_was_edited_since() {
    let mut rig = Rig::with_tiles(GRAVITY, &["     ", "     ", "#####"]);
    let [dropped, built_on] = [8.0, 72.0].map(|x| rig.add(dynamic(x, 24.0)));
    rig.run(60);
    rig.tiles = Rig::with_tiles(GRAVITY, &["     ", "    #", " ####"]).tiles;
    let mut rig = rig.reloaded();
    rig.run(90);
    assert_eq!([rig.at(dropped), rig.at(built_on)], [vec2(8.0, 472.0), vec2(72.0, 8.0)]);
}

#[test]
fn a_bounce_keeps_its_share_of_height_and_ends_in_rest() {
    for elasticity in [0.3, 0.8, 0.95, 1.0] {
        let mut rig = Rig::new(GRAVITY);
        let ball = rig.add(Body { elasticity, ..dynamic(100.0, 272.0) });
        rig.run(42);
        let highest = (0..60).map(|_| (rig.run(1), rig.at(ball).y).1).fold(f32::MAX, f32::min);
        assert_near(472.0 - highest, 200.0 * elasticity * elasticity, 0.05);
        if elasticity < 1.0 {
            rig.run(1800);
            assert_eq!((rig.at(ball).y, rig.velocity(ball).y), (472.0, 0.0));
            assert!(rig.bodies.on_ground(ball) && rig.bodies.is_asleep(ball));
        }
    }
}

#[test]
fn walking_and_resting_are_right_in_the_far_corner() {
    let side = limits::WORLD_SIDE;
    let mut rig = Rig { area: Vec2::splat(side), ..Rig::new(GRAVITY) };
    rig.steering.speed = 1.0;
    rig.add(block(side - 100.0, side - 50.0, 200.0, 10.3));
    let player = rig.add_player(Control::Platformer, dynamic(side - 100.0, side - 70.0));
    rig.hold(600, &["right"]);
    assert_eq!(rig.at(player), vec2(side - 90.0, side - 63.15));
    assert!(rig.bodies.on_ground(player));
}

#[test]
fn slopes_are_walked_at_full_speed_and_on_the_ground() {
    let rows = ["", "", "     /##\\", "  ab#####\\ /\\", "################"];
    for (speed, width) in [(30.0, 16.0), (120.0, 16.0), (137.0, 7.0), (600.0, 12.0)] {
        let mut rig = Rig::with_tiles(GRAVITY, &rows);
        rig.steering.speed = speed;
        let player = rig.add_player(
            Control::Platformer,
            Body { size: vec2(width, 16.0), ..dynamic(10.0, 56.0) },
        );
        let ticks = (230.0 * 60.0 / speed) as u32;
        for (button, sign) in [("right", 1.0), ("left", -1.0)] {
            let mut highest = f32::MAX;
            for _ in 0..ticks {
                let before = rig.at(player);
                rig.tick(&[button]);
                assert_near(rig.at(player).x - before.x, sign * speed / 60.0, 1e-3);
                assert!(rig.bodies.on_ground(player), "{speed} {button} at {}", rig.at(player));
                highest = highest.min(rig.at(player).y);
            }
            assert_eq!((highest, rig.at(player).y), (24.0, 56.0));
        }
    }
}

#[test]
fn a_body_rests_on_a_slope_and_cannot_climb_into_a_ceiling() {
    let mut rig = Rig::with_tiles(GRAVITY, &["", "   ##", "    /", "   /#   /", "#########"]);
    let resting = rig.add(dynamic(128.0, 10.0));
    let player = rig.add_player(Control::Platformer, dynamic(10.0, 56.0));
    rig.hold(90, &["right"]);
    assert_eq!(rig.at(resting), vec2(128.0, 48.0));
    assert_near(rig.at(player).x, 56.0, 0.01);
    assert_near(rig.at(player).y, 40.0, 0.01);
}

#[test]
fn a_crate_goes_up_a_slope_as_far_as_its_speed_or_a_push_takes_it() {
    let mut rig = Rig::with_tiles(GRAVITY, &["", "      ab######", "##############"]);
    let mut pushed = rig.clone();
    let slider = rig.add(moving(20.0, 24.0, 120.0, 0.0));
    rig.run(200);
    assert_near(rig.at(slider).y, 16.0, 0.05);
    let load = pushed.add(Body { friction: 0.5, ..dynamic(88.0, 24.0) });
    pushed.add_player(Control::Platformer, dynamic(60.0, 24.0));
    pushed.hold(70, &["right"]);
    assert_eq!(pushed.at(load).y, 8.0);
}

#[test]
fn a_tile_of_boxes_blocks_only_with_them() {
    let mut rig = Rig::with_tiles(GRAVITY, &["", "   o", "######"]);
    let slider = rig.add(moving(8.0, 24.0, 200.0, 0.0));
    let lander = rig.add(Body { size: Vec2::splat(2.0), ..dynamic(56.0, 2.0) });
    rig.run(30);
    assert_eq!([rig.at(slider), rig.at(lander)], [vec2(46.0, 24.0), vec2(56.0, 19.0)]);
}
