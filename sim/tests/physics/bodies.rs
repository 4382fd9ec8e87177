//! Dynamic bodies against each other.

use cuelight_sim::internal::{
    base::{Random, Vec2, vec2},
    control::Control,
    physics::Body,
};

use crate::rig::*;

#[test]
fn a_collision_keeps_momentum_and_the_larger_elasticity() {
    for (mass, elasticity) in [(1.0, 1.0), (3.0, 0.5), (0.01, 0.0), (1000.0, 1.0)] {
        let mut rig = Rig { area: Vec2::splat(5000.0), ..Rig::new(0.0) };
        let a = rig.add(Body { mass, elasticity, ..moving(2000.0, 100.0, 90.0, 0.0) });
        let b = rig.add(moving(2061.0, 105.0, -30.0, 0.0));
        rig.run(60);
        let [a, b] = [a, b].map(|slot| rig.velocity(slot).x);
        assert_near((mass * a + b) / (mass + 1.0), (mass * 90.0 - 30.0) / (mass + 1.0), 1e-3);
        assert_near(b - a, 120.0 * elasticity, 1e-3);
    }
}

#[test]
fn fast_bodies_meet_head_on_across_and_on_a_slant() {
    let ways = [
        (Vec2::X, Vec2::NEG_X),
        (Vec2::Y, Vec2::NEG_Y),
        (Vec2::X, Vec2::Y),
        (Vec2::ONE, Vec2::NEG_ONE),
        (vec2(1.0, 0.6), Vec2::ZERO),
        (vec2(-0.4, 1.0), Vec2::ZERO),
        (Vec2::ONE, Vec2::splat(0.5)),
    ];
    for speed in [700.0, 9000.0, 100_000.0] {
        for (first, second) in ways {
            let mut rig = Rig { area: Vec2::splat(40_000.0), ..Rig::new(0.0) };
            let [a, b] = [first, second].map(|way| {
                let (velocity, position) =
                    (way * speed, Vec2::splat(20_000.0) - way * speed * 0.041);
                rig.add(Body {
                    position,
                    velocity,
                    size: Vec2::splat(4.0),
                    elasticity: 1.0,
                    ..dynamic(0.0, 0.0)
                })
            });
            rig.run(5);
            assert_ne!(rig.velocity(a), first * speed, "{speed} {first} {second}");
            assert!((rig.velocity(a) + rig.velocity(b)).abs_diff_eq((first + second) * speed, 0.1));
        }
    }
}

#[test]
fn a_wall_shields_a_body_from_a_fast_one() {
    for slant in [0.0, 1.0] {
        let mut rig = Rig::new(0.0);
        rig.add(moving(50.0, 50.0, 50_000.0, 50_000.0 * slant));
        rig.add(block(200.0, 240.0, 2.0, 480.0));
        let behind = rig.add(dynamic(209.0, 50.0 + 159.0 * slant));
        rig.run(3);
        assert_eq!((rig.at(behind).x, rig.velocity(behind)), (209.0, Vec2::ZERO));
    }
}

#[test]
fn a_blow_passes_down_a_row() {
    let mut rig = Rig::new(0.0);
    let row = Vec::from_iter((0..9).map(|index| {
        rig.add(Body { elasticity: 1.0, ..dynamic(200.0 + 16.0 * index as f32, 99.0) })
    }));
    rig.add(moving(400.0, 99.0, -100.0, 0.0));
    rig.run(60);
    let speeds = Vec::from_iter(row.iter().map(|&slot| rig.velocity(slot).x));
    assert_eq!(speeds, [-100.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn momentum_passes_through_a_feather_between_anvils() {
    let mut rig = Rig::new(0.0);
    let row = [(1e6, 100.0, 60.0), (1e-3, 130.0, 0.0), (1e6, 146.0, 0.0)];
    let row = row.map(|(mass, x, vx)| rig.add(Body { mass, ..moving(x, 99.0, vx, 0.0) }));
    rig.run(20);
    row.into_iter().for_each(|slot| assert_near(rig.velocity(slot).x, 30.0, 1e-3));
    assert!(rig.deepest_overlap() < 0.01);
}

#[test]
fn a_heavy_body_ploughs_through_light_ones_without_pausing() {
    let mut rig = Rig { area: vec2(5000.0, 480.0), ..Rig::new(0.0) };
    let plough =
        rig.add(Body { mass: 1e6, size: vec2(40.0, 400.0), ..moving(30.0, 240.0, 300.0, 0.0) });
    for index in 0..30 {
        rig.add(Body {
            size: Vec2::splat(8.0),
            ..dynamic(70.0 + 7.3 * index as f32, 50.0 + 12.0 * index as f32)
        });
    }
    rig.run(60);
    assert_near(rig.at(plough).x, 330.0, 0.1);
}

#[test]
fn stacks_stand_exactly_whatever_the_masses() {
    for (growth, elasticity) in [(1.0, 0.0), (4.0, 0.0), (0.3, 0.0), (4.0, 0.5), (1.0, 0.7)] {
        let mut rig = Rig { sleeping: false, ..Rig::new(GRAVITY) };
        let stack = Vec::from_iter((0..12).map(|level| {
            let (x, y) = (100.0 + (level % 3) as f32, 470.0 - 19.0 * level as f32);
            rig.add(Body { mass: f32::powi(growth, level), elasticity, ..dynamic(x, y) })
        }));
        rig.run(600);
        for (level, &slot) in stack.iter().enumerate() {
            assert_near(rig.at(slot).y, 472.0 - 16.0 * level as f32, 0.01);
            assert_eq!(rig.velocity(slot), Vec2::ZERO);
            assert!(rig.bodies.on_ground(slot));
        }
    }
}

#[test]
fn a_ball_bounces_off_a_resting_crate_as_off_the_floor() {
    let mut rig = Rig::new(GRAVITY);
    rig.add(dynamic(100.0, 472.0));
    let ball = rig.add(Body { elasticity: 0.5, ..dynamic(100.0, 256.0) });
    rig.run(60);
    assert_near(rig.at(ball).y, 406.0, 0.05);
}

#[test]
fn nothing_is_squeezed_into_a_wall_or_a_neighbour() {
    let mut rig = Rig::new(GRAVITY);
    let player = rig.add_player(Control::Platformer, Body { mass: 1e9, ..dynamic(500.0, 472.0) });
    let row = [540.0, 570.0, 600.0].map(|x| rig.add(Body { mass: 1e-6, ..dynamic(x, 472.0) }));
    rig.hold(120, &["right"]);
    assert_eq!(row.map(|slot| rig.at(slot).x), [600.0, 616.0, 632.0]);
    assert_eq!((rig.at(player).x, rig.velocity(player).x), (584.0, 0.0));
}

#[test]
fn friction_stops_a_slide_in_the_textbook_distance() {
    for (own, floor) in [(0.5, 0.0), (0.0, 0.5)] {
        let mut rig = Rig::new(GRAVITY);
        rig.add(Body { friction: floor, ..block(320.0, 216.0, 640.0, 16.0) });
        let slider = rig.add(Body { friction: own, ..moving(50.0, 200.0, 300.0, 0.0) });
        rig.run(90);
        assert_near(rig.at(slider).x, 150.0, 2.6);
        assert_eq!(rig.velocity(slider), Vec2::ZERO);
    }
}

#[test]
fn a_heavy_body_stops_on_a_light_one_and_a_stack_slides_as_one() {
    let mut rig = Rig::new(GRAVITY);
    let plank = rig.add(Body { friction: 0.5, size: vec2(300.0, 16.0), ..dynamic(160.0, 472.0) });
    let anvil = rig.add(Body { mass: 1000.0, friction: 0.5, ..moving(50.0, 456.0, 300.0, 0.0) });
    let stack = [472.0, 456.0, 440.0]
        .map(|y| rig.add(Body { friction: 0.5, ..moving(400.0, y, 300.0, 0.0) }));
    rig.run(90);
    assert_eq!(rig.at(plank).x, 160.0);
    assert_near(rig.at(anvil).x, 150.0, 2.6);
    stack.into_iter().for_each(|slot| assert_near(rig.at(slot).x, 500.0, 3.0));
}

#[test]
fn sleepers_wake_when_touched_or_when_their_support_goes() {
    let mut rig = Rig::new(GRAVITY);
    let shelf = rig.add(block(100.0, 216.0, 64.0, 16.0));
    let stack = [200.0, 184.0, 168.0].map(|y| rig.add(dynamic(100.0, y)));
    let target = rig.add(dynamic(400.0, 472.0));
    rig.run(40);
    assert!(stack.iter().all(|&slot| rig.bodies.is_asleep(slot)));
    rig.run(1);
    assert_eq!(rig.bodies.awake_count(), 0);
    rig.bodies.remove(shelf);
    rig.add(Body { elasticity: 1.0, ..moving(300.0, 472.0, 120.0, 0.0) });
    rig.run(60);
    assert_eq!(stack.map(|slot| rig.at(slot).y), [472.0, 456.0, 440.0]);
    assert_eq!(rig.velocity(target).x, 120.0);
    rig.gravity = -GRAVITY;
    rig.run(90);
    assert_eq!(rig.at(stack[2]).y, 8.0);
}

#[test]
fn masks_and_gravity_scales_apply() {
    let mut rig = Rig::new(GRAVITY);
    rig.add(Body { layers: 2, ..block(320.0, 216.0, 640.0, 16.0) });
    let lands = rig.add(dynamic(100.0, 100.0));
    let passes = rig.add(Body { layers: 4, mask: 4, ..dynamic(100.0, 50.0) });
    let floats = rig.add(Body { gravity_scale: 0.0, ..dynamic(200.0, 100.0) });
    let rises = rig.add(Body { gravity_scale: -0.5, ..dynamic(300.0, 400.0) });
    rig.run(90);
    assert_eq!(
        [lands, passes, floats, rises].map(|slot| rig.at(slot).y),
        [200.0, 472.0, 100.0, 232.0]
    );
}

#[test]
fn bodies_put_inside_each_other_part_gently() {
    for gravity in [0.0, GRAVITY] {
        let (mut rig, mut random) = (Rig::new(gravity), Random::new(1));
        for _ in 0..40 {
            rig.add(Body { mass: random.range(0.01..100.0), ..dynamic(320.0, 470.0) });
        }
        rig.run(240);
        assert!(rig.deepest_overlap() < 0.01, "{}", rig.deepest_overlap());
        assert!(rig.dynamic_slots().all(|slot| rig.velocity(slot) == Vec2::ZERO));
    }
}

#[test]
fn thousands_on_one_point_spread_out() {
    let mut rig = Rig::new(0.0);
    for _ in 0..5000 {
        rig.add(Body { size: Vec2::splat(2.0), ..dynamic(320.0, 240.0) });
    }
    rig.run(10);
    let mut on_the_point = 0;
    rig.bodies.overlapping(rig.bodies.rect(0), |_| on_the_point += 1);
    assert!(on_the_point < 2500, "{on_the_point}");
}

#[test]
fn any_finite_values_are_brought_within_the_limits() {
    let mut rig = Rig::new(GRAVITY);
    for value in [f32::MAX, f32::MIN, 0.0, f32::MIN_POSITIVE, -1.0] {
        let both = Vec2::splat(value);
        rig.add(Body {
            position: both,
            size: both,
            velocity: both,
            mass: value,
            elasticity: value,
            friction: value,
            gravity_scale: value,
            ..dynamic(0.0, 0.0)
        });
    }
    rig.run(20);
    assert!(rig.dynamic_slots().all(|slot| rig.at(slot).cmple(rig.area).all()));
}

#[test]
fn a_blow_passes_down_a_row_of_any_length_in_one_tick() {
    let mut rig = Rig { area: vec2(5000.0, 480.0), ..Rig::new(0.0) };
    let ball = |index| Body { elasticity: 1.0, ..dynamic(100.0 + 16.0 * index as f32, 99.0) };
    let row = Vec::from_iter((0..200).map(|index| rig.add(ball(index))));
    rig.add(moving(83.0, 99.0, 100.0, 0.0));
    rig.run(1);
    assert_eq!(Vec::from_iter(row.iter().filter(|&&slot| rig.velocity(slot).x != 0.0)), [&199]);
}

#[test]
fn bodies_inside_each_other_part_the_way_that_is_open() {
    for (turn, gravity) in [(false, 0.0), (false, GRAVITY), (true, 0.0)] {
        for (gap, count) in [(16.0, 2), (20.0, 2), (30.0, 2), (20.0, 5)] {
            let turned = |point: Vec2| if turn { vec2(point.y, point.x) } else { point };
            let mut rig = Rig::new(gravity);
            for y in [200.0 - gap / 2.0 - 8.0, 200.0 + gap / 2.0 + 8.0] {
                let wall = block(200.0, y, 380.0, 16.0);
                rig.add(Body { position: turned(wall.position), size: turned(wall.size), ..wall });
            }
            for index in 0..count {
                let aside = (gap - 16.0) * ((index % 2) as f32 - 0.5);
                rig.add(Body {
                    position: turned(vec2(200.0 + index as f32 * 0.1, 200.0 + aside)),
                    ..dynamic(0.0, 0.0)
                });
            }
            rig.run(90);
            assert!(rig.deepest_overlap() < 0.01, "{turn} {gravity} {gap} {count}");
            assert!(rig.dynamic_slots().all(|slot| rig.velocity(slot) == Vec2::ZERO));
        }
    }
}

#[test]
fn walls_on_one_spot_block_until_the_last_has_gone() {
    let mut rig = Rig::new(GRAVITY);
    let walls = [(); 40].map(|()| rig.add(block(100.0, 216.0, 16.0, 16.0)));
    let rider = rig.add(dynamic(100.0, 200.0));
    for (gone, wall) in walls.into_iter().enumerate() {
        rig.run(2);
        assert_eq!(rig.at(rider).y, 200.0);
        assert_eq!(rig.bodies.contacts_of(rider, &rig.surroundings()).len(), 40 - gone);
        match gone % 2 {
            0 => rig.bodies.remove(wall),
            _ => rig.bodies.set_position(wall, vec2(300.0, 100.0)),
        }
    }
    rig.run(2);
    assert!(rig.at(rider).y > 200.0);
}
