//! Contacts, rays and drawing positions.

use cuelight_sim::internal::{
    base::{Cell, Vec2, vec2},
    physics::{Bodies, Body, Contact, Obstacle, Physics},
};

use crate::rig::*;

#[test]
fn a_contact_begins_once_and_lasts_through_sleep() {
    let mut rig = Rig::with_tiles(GRAVITY, &["", "", "", "#"]);
    let [lower, upper] = [30.0, 8.0].map(|y| rig.add(dynamic(9.0, y)));
    let mut began = Vec::new();
    for _ in 0..90 {
        rig.run(1);
        began.extend(
            rig.bodies.contacts(&rig.surroundings()).into_iter().filter(|contact| contact.began),
        );
    }
    let floor = Contact {
        body: lower,
        other: Obstacle::Tile(Cell::new(0, 3)),
        normal: Vec2::NEG_Y,
        began: true,
    };
    let stacked = Contact { other: Obstacle::Body(upper), normal: Vec2::Y, ..floor };
    assert_eq!(began, [floor, stacked]);
    assert!(rig.bodies.is_asleep(upper));
    assert_eq!(
        rig.bodies.contacts(&rig.surroundings()),
        [stacked, floor].map(|contact| Contact { began: false, ..contact })
    );
    let seen_from_above =
        Contact { body: upper, other: Obstacle::Body(lower), began: false, ..floor };
    assert_eq!(rig.bodies.contacts_of(upper, &rig.surroundings()), [seen_from_above]);
}

#[test]
fn a_glancing_blow_is_a_contact() {
    let mut rig = Rig::new(0.0);
    let shot = rig.add(moving(20.0, 20.0, 12_000.0, 12_000.0));
    let post = rig.add(block(104.0, 100.0, 8.0, 8.0));
    rig.run(1);
    let hit = Contact { body: shot, other: Obstacle::Body(post), normal: Vec2::NEG_X, began: true };
    assert_eq!(rig.bodies.contacts(&rig.surroundings()), [hit]);
}

#[test]
fn a_ray_stops_at_the_first_solid_thing() {
    let mut rig = Rig::with_tiles(0.0, &["", "      #", "      #", "  /  --"]);
    rig.add(Body { physics: Physics::None, ..dynamic(20.0, 24.0) });
    let barrel = rig.add(Body { layers: 2, ..dynamic(60.0, 24.0) });
    let cast = |from, to, mask| {
        let hit = rig.bodies.ray_cast(from, to, mask, &rig.surroundings(), |_| false);
        hit.map(|hit| (hit.obstacle, hit.point, hit.normal))
    };
    let tile = |column, row| Obstacle::Tile(Cell::new(column, row));
    let (from, to) = (vec2(0.0, 24.0), vec2(600.0, 24.0));
    assert_eq!(cast(from, to, 2), Some((Obstacle::Body(barrel), vec2(52.0, 24.0), Vec2::NEG_X)));
    assert_eq!(cast(from, to, 1), Some((tile(6, 1), vec2(96.0, 24.0), Vec2::NEG_X)));
    assert_eq!(cast(from, vec2(51.0, 24.0), 3), None);
    assert_eq!(
        cast(vec2(600.0, 32.0), vec2(0.0, 32.0), 1),
        Some((tile(6, 2), vec2(112.0, 32.0), Vec2::X))
    );
    assert_eq!(
        cast(vec2(36.0, 0.0), vec2(36.0, 99.0), 1),
        Some((tile(2, 3), vec2(36.0, 60.0), Vec2::NEG_ONE.normalize()))
    );
    assert_eq!(
        cast(vec2(88.0, 0.0), vec2(88.0, 99.0), 1),
        Some((tile(5, 3), vec2(88.0, 48.0), Vec2::NEG_Y))
    );
    assert_eq!(cast(vec2(88.0, 99.0), vec2(88.0, 0.0), 1), None);
    assert_eq!(
        rig.bodies.ray_cast(from, vec2(80.0, 24.0), 2, &rig.surroundings(), |slot| slot == barrel),
        None
    );
}

#[test]
fn drawing_blends_a_move_but_not_a_teleport() {
    let mut rig = Rig::new(0.0);
    let body = rig.add(moving(100.0, 100.0, 240.0, 0.0));
    rig.run(1);
    assert_eq!(rig.bodies.drawn_position(body, 0.25), vec2(101.0, 100.0));
    rig.bodies.set_position(body, vec2(300.0, 300.0));
    assert_eq!(rig.bodies.drawn_position(body, 0.25), vec2(300.0, 300.0));
}

#[test]
fn a_saved_body_out_of_range_is_brought_within_the_limits() {
    let mut bodies = Bodies::default();
    bodies.resume(1, dynamic(0.0, 0.0), [1e30, 0.0].into(), Default::default());
    assert!((1e3..1e8).contains(&bodies.position(1).x), "{}", bodies.position(1));
}

#[test]
fn drawing_blends_a_short_move_by_game_code_for_one_tick() {
    for body in [dynamic(100.0, 100.0), block(100.0, 100.0, 16.0, 16.0)] {
        let mut rig = Rig::new(0.0);
        let slot = rig.add(body);
        for (to, drawn) in [(108.0, 102.0), (108.0, 108.0), (300.0, 300.0), (296.0, 299.0)] {
            rig.bodies.set_position(slot, vec2(to, 100.0));
            rig.run(1);
            assert_eq!(rig.bodies.drawn_position(slot, 0.25).x, drawn);
        }
    }
}
