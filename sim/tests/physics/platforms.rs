//! One-way platforms, patrols and their riders.

use cuelight_sim::internal::{
    base::{Point, Vec2, vec2},
    control::{Control, Patrol},
    physics::{Body, Physics},
};

use crate::rig::*;

#[test]
fn one_way_platforms_are_jumped_through_stood_on_and_dropped_through() {
    let mut with_actor = Rig::with_tiles(GRAVITY, &["", "", "", "", "", "", "#####"]);
    with_actor.add(Body { one_way: true, ..block(40.0, 72.0, 80.0, 16.0) });
    for mut rig in [with_actor, Rig::with_tiles(GRAVITY, &["", "", "", "", "-----", "", "#####"])] {
        let player = rig.add_player(Control::Platformer, dynamic(40.0, 88.0));
        rig.hold(60, &["jump"]);
        rig.hold(60, &["down"]);
        assert_eq!(rig.at(player).y, 56.0);
        rig.hold(60, &["down", "jump"]);
        assert_eq!(rig.at(player).y, 88.0);
    }
}

#[test]
fn a_stack_rides_a_platform_any_way_at_any_speed() {
    for one_way in [false, true] {
        for to in [vec2(500.0, 400.0), vec2(100.0, 90.0), vec2(430.0, 111.0)] {
            for speed in [7.0, 130.0, 2500.0] {
                let mut rig = Rig::new(GRAVITY);
                let lift =
                    rig.add_patrol(Body { one_way, ..block(100.0, 400.0, 64.0, 8.0) }, to, speed);
                let riders = [388.0, 372.0, 356.0]
                    .map(|y| (rig.add(dynamic(110.0, y)), vec2(10.0, y - 400.0)));
                for tick in 0..400 {
                    rig.run(1);
                    for (rider, offset) in riders {
                        assert!(
                            (rig.at(rider) - rig.at(lift)).abs_diff_eq(offset, 1e-3),
                            "{to} {speed} {tick}"
                        );
                        assert!(rig.bodies.on_ground(rider));
                    }
                }
            }
        }
    }
}

#[test]
fn a_lift_picks_up_a_sleeper_and_catches_a_faller() {
    let mut rig = Rig::new(GRAVITY);
    rig.add(block(100.0, 216.0, 10.0, 16.0));
    let sleeper = rig.add(dynamic(100.0, 200.0));
    let faller = rig.add(Body { elasticity: 0.4, ..dynamic(130.0, 20.0) });
    rig.add_patrol(block(110.0, 408.0, 100.0, 16.0), vec2(110.0, 58.0), 60.0);
    rig.run(350);
    assert_eq!([rig.at(sleeper), rig.at(faller)], [vec2(100.0, 42.0), vec2(130.0, 42.0)]);
}

#[test]
fn a_body_that_starts_in_a_lift_is_put_on_it() {
    let mut rig = Rig::new(GRAVITY);
    rig.add_patrol(block(100.0, 408.0, 100.0, 16.0), vec2(100.0, 58.0), 60.0);
    let rider = rig.add(dynamic(100.0, 395.0));
    rig.run(100);
    assert_eq!(rig.at(rider), vec2(100.0, 292.0));
}

#[test]
fn a_moving_wall_pushes_a_row_at_any_speed() {
    for speed in [60.0, 6000.0] {
        let mut rig = Rig::new(0.0);
        rig.add_patrol(block(100.0, 100.0, 2.0, 64.0), vec2(400.0, 100.0), speed);
        let row = [120.0, 140.0].map(|x| rig.add(dynamic(x, 100.0)));
        rig.run(400);
        assert!(rig.at(row[0]).x >= 409.0 && rig.at(row[1]).x >= 425.0, "{speed}");
        assert!(rig.deepest_overlap() < 0.01);
    }
}

#[test]
fn a_crushed_body_stays_out_of_the_floor_and_is_told() {
    let mut rig = Rig::with_tiles(GRAVITY, &["", "", "", "", "", "", "#####"]);
    let victim = rig.add(dynamic(40.0, 88.0));
    rig.add_patrol(block(40.0, 20.0, 64.0, 32.0), vec2(40.0, 80.0), 60.0);
    let crushed = (0..120).filter(|_| {
        rig.run(1);
        assert_eq!(rig.at(victim), vec2(40.0, 88.0));
        rig.bodies.is_crushed(victim)
    });
    assert_eq!(crushed.count(), 31);
}

#[test]
fn a_rider_is_scraped_off_by_a_wall() {
    let mut rig = Rig::new(GRAVITY);
    rig.add(block(200.0, 150.0, 16.0, 100.0));
    rig.add_patrol(block(100.0, 208.0, 64.0, 16.0), vec2(500.0, 208.0), 120.0);
    let rider = rig.add(dynamic(100.0, 192.0));
    rig.run(150);
    assert_eq!(rig.at(rider), vec2(184.0, 472.0));
}

#[test]
fn a_patrol_goes_round_its_points_at_its_speed() {
    for physics in [Physics::None, Physics::Static, Physics::Dynamic] {
        let mut rig = Rig::new(0.0);
        let guard = rig.add(Body { physics, ..dynamic(100.0, 100.0) });
        let points = [(160.0, 100.0), (160.0, 100.0), (160.0, 180.0)].map(|(x, y)| Point { x, y });
        rig.patrols.push((guard, Patrol::new(rig.at(guard), &points, 120.0)));
        for _ in 0..50 {
            for (ticks, point) in
                [(30, vec2(160.0, 100.0)), (40, vec2(160.0, 180.0)), (50, vec2(100.0, 100.0))]
            {
                rig.run(ticks);
                assert!(rig.at(guard).abs_diff_eq(point, 1e-3), "{physics:?} {}", rig.at(guard));
            }
        }
    }
}

#[test]
fn a_patrol_of_no_length_or_great_speed_is_harmless() {
    let mut rig = Rig::new(0.0);
    let still = rig.add_patrol(block(50.0, 50.0, 8.0, 8.0), Vec2::splat(50.0), 100.0);
    let blur = rig.add_patrol(block(90.0, 50.0, 8.0, 8.0), vec2(90.5, 50.0), 1e6);
    rig.run(10);
    assert_eq!(rig.at(still), Vec2::splat(50.0));
    assert_near(rig.at(blur).x, 90.25, 0.25);
}

#[test]
fn a_dynamic_patrol_walks_on_the_ground_despite_friction() {
    let mut rig = Rig::new(GRAVITY);
    let guard =
        rig.add_patrol(Body { friction: 1.0, ..dynamic(100.0, 400.0) }, vec2(200.0, 400.0), 60.0);
    rig.run(150);
    assert_eq!(rig.at(guard), vec2(150.0, 472.0));
}

#[test]
fn a_one_way_lift_is_dropped_through_whichever_way_it_goes() {
    for to in [vec2(300.0, 400.0), vec2(300.0, 20.0), vec2(600.0, 390.0)] {
        for speed in [10.0, 60.0, 200.0] {
            let mut rig = Rig::new(GRAVITY);
            rig.add_patrol(Body { one_way: true, ..block(300.0, 200.0, 64.0, 8.0) }, to, speed);
            let player = rig.add_player(Control::Platformer, dynamic(300.0, 188.0));
            rig.run(10);
            rig.tick(&["down", "jump"]);
            rig.run(70);
            assert_eq!(rig.at(player).y, 472.0, "{to} {speed}");
        }
    }
}

#[test]
fn patrols_in_each_others_way_all_come_home_again() {
    let corridor = [vec2(200.0, 472.0), vec2(400.0, 472.0)];
    let star = [vec2(200.0, 240.0), vec2(400.0, 240.0), vec2(300.0, 140.0), vec2(300.0, 340.0)];
    for (gravity, homes, goal) in [
        (GRAVITY, &corridor[..], vec2(300.0, 472.0)),
        (0.0, &star[..], vec2(300.0, 240.0)),
        (0.0, &star[..3], vec2(300.0, 260.0)),
    ] {
        let mut rig = Rig::new(gravity);
        homes.iter().for_each(|home| _ = rig.add_patrol(dynamic(home.x, home.y), goal, 120.0));
        rig.run(600);
        let mut has_been_home = vec![false; homes.len()];
        for _ in 0..300 {
            rig.run(1);
            for (slot, home) in homes.iter().enumerate() {
                has_been_home[slot] |= rig.at(slot as u32).distance(*home) < 0.1;
            }
        }
        assert!(!has_been_home.contains(&false), "{homes:?}");
    }
}

#[test]
fn a_patrol_waits_at_a_wall_until_it_goes() {
    let mut rig = Rig::new(0.0);
    let door = rig.add(block(200.0, 100.0, 16.0, 64.0));
    let guard = rig.add_patrol(dynamic(100.0, 100.0), vec2(300.0, 100.0), 60.0);
    rig.run(300);
    rig.bodies.remove(door);
    rig.run(60);
    assert_near(rig.at(guard).x, 244.0, 0.01);
}
