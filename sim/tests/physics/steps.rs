//! Keeping one's feet: on lips, steps and peaks, and from the first tick.

use cuelight_sim::internal::{
    base::{Vec2, vec2},
    control::Control,
    physics::Body,
};

use crate::rig::*;

/// A floor at y 400, and from `middle` on towards `way` another that is `rise` higher.
fn two_floors(middle: f32, way: f32, rise: f32, upper: Body) -> Rig {
    let mut rig = Rig { area: vec2(middle + 320.0, 480.0), ..Rig::new(GRAVITY) };
    rig.add(block(middle, 440.0, 600.0, 80.0));
    let size = vec2(300.0, rise);
    rig.add(Body { position: vec2(middle + 150.0 * way, 400.0 - rise / 2.0), size, ..upper });
    rig
}

fn button(way: f32) -> &'static str {
    if way < 0.0 { "left" } else { "right" }
}

#[test]
fn a_lip_or_a_step_is_walked_up_and_down_at_full_speed() {
    let wall = block(0.0, 0.0, 1.0, 1.0);
    for upper in [wall, Body { one_way: true, ..wall }, dynamic(0.0, 0.0)] {
        for (rise, step_height) in [(0.02, 0.0), (0.9, 0.0), (1.0, 1.0), (6.0, 6.0), (20.0, 24.0)] {
            for (middle, way, speed) in
                [(320.0, 1.0, 120.0), (320.0, -1.0, 600.0), (1e6, 1.0, 30.0)]
            {
                let mut rig = two_floors(middle, way, rise, upper);
                let start = vec2(middle - 15.0 * way, 392.0);
                let player = rig.add_player(Control::Platformer, dynamic(start.x, start.y));
                rig.bodies.set_step_height(player, step_height);
                rig.steering.speed = speed;
                rig.run(1);
                for (way, end) in [(way, start + vec2(way * speed / 3.0, -rise)), (-way, start)] {
                    for _ in 0..20 {
                        rig.tick(&[button(way)]);
                        assert!(rig.bodies.on_ground(player), "{upper:?} {rise} {speed} {way}");
                    }
                    assert!(
                        rig.at(player).abs_diff_eq(end, 0.01),
                        "{upper:?} {rise} {speed}: {}",
                        rig.at(player)
                    );
                }
            }
        }
    }
}

#[test]
fn a_step_that_is_too_high_or_has_no_headroom_is_a_wall() {
    for (rise, step_height, ceiling) in [(1.0, 0.0, 100.0), (6.1, 6.0, 100.0), (4.0, 6.0, 382.0)] {
        let mut rig = two_floors(320.0, 1.0, rise, block(0.0, 0.0, 1.0, 1.0));
        rig.add(block(320.0, ceiling - 8.0, 600.0, 16.0));
        let player = rig.add_player(Control::Platformer, dynamic(300.0, 392.0));
        rig.bodies.set_step_height(player, step_height);
        rig.hold(30, &["right"]);
        assert_eq!(rig.at(player), vec2(312.0, 392.0));
    }
}

#[test]
fn a_crate_slides_or_is_pushed_over_a_lip() {
    for speed in [0.0, 200.0] {
        let mut rig = two_floors(320.0, 1.0, 0.25, block(0.0, 0.0, 1.0, 1.0));
        let crate_ = rig.add(Body { friction: 0.1, ..moving(300.0, 392.0, speed, 0.0) });
        rig.add_player(Control::Platformer, dynamic(270.0, 392.0));
        rig.hold(60, &["right"]);
        assert!(rig.at(crate_).x > 360.0 && rig.at(crate_).y == 391.75, "{}", rig.at(crate_));
    }
}

#[test]
fn a_runner_of_any_width_and_speed_stays_on_a_peak() {
    let rows = ["", "", "", "            /\\", "           /##\\   /\\", &"#".repeat(40)];
    for width in [1.0, 8.0, 16.0, 30.0] {
        for (speed, way) in [90.0, 500.0, 720.0, 1500.0, 3000.0]
            .into_iter()
            .flat_map(|speed| [(speed, 1.0), (speed, -1.0)])
        {
            let mut rig = Rig::with_tiles(GRAVITY, &rows);
            let runner = Body { size: vec2(width, 16.0), ..dynamic(260.0 - 131.0 * way, 72.0) };
            let player = rig.add_player(Control::Platformer, runner);
            rig.steering.speed = speed;
            rig.run(1);
            for _ in 0..(15_000.0 / speed) as u32 {
                rig.tick(&[button(way)]);
                assert!(rig.bodies.on_ground(player), "{width} {speed} {way} {}", rig.at(player));
            }
        }
    }
}

#[test]
fn what_is_placed_on_something_is_on_the_ground_as_after_a_tick() {
    let mut rig = Rig::with_tiles(GRAVITY, &["", "", "#  -  /"]);
    let placed = [
        (dynamic(300.0, 440.0), true),
        (dynamic(300.0, 456.0), true),
        (dynamic(300.0, 472.0), true),
        (dynamic(8.0, 24.0), true),
        (dynamic(56.0, 24.0), true),
        (dynamic(96.0, 32.0), true),
        (dynamic(400.0, 100.0), false),
        (dynamic(400.0, 116.0), false),
        (dynamic(500.0, 471.0), false),
        (moving(600.0, 472.0, 0.0, -100.0), false),
    ];
    let slots = placed.map(|(body, _)| rig.add(body));
    let tiles = rig.clone();
    rig.bodies.find_footing(&tiles.surroundings());
    for _ in 0..2 {
        assert_eq!(slots.map(|slot| rig.bodies.on_ground(slot)), placed.map(|(_, held)| held));
        rig.run(1);
    }
    assert_eq!(rig.velocity(slots[0]), Vec2::ZERO);
}
