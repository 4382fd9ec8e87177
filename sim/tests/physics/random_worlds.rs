//! What must hold in any world.

use cuelight_sim::internal::{
    base::{Random, Rect, Vec2, limits, vec2},
    control::Control,
    physics::{Body, Obstacle, Physics},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::rig::*;

/// A number whose logarithm is evenly spread.
pub fn spread(random: &mut Random, least: f32, most: f32) -> f32 {
    libm::expf(random.range(libm::logf(least)..=libm::logf(most)))
}

pub fn point(random: &mut Random, area: Vec2) -> Vec2 {
    let point = vec2(random.range(0.0..area.x), random.range(0.0..area.y));
    // Round numbers make the exact ties that random ones never would.
    if random.chance(0.5) { (point / 8.0).round() * 8.0 } else { point }
}

pub fn body(random: &mut Random, area: Vec2, top_speed: f32) -> Body {
    let mut side = || if random.chance(0.5) { 16.0 } else { spread(random, 0.5, 50.0) };
    let size = vec2(side(), side());
    let mut speed = || spread(random, 1.0, top_speed) * random.range(-1..=1) as f32;
    Body {
        size,
        velocity: vec2(speed(), speed()),
        position: point(random, area),
        physics: *random
            .pick(&[
                Physics::None,
                Physics::Static,
                Physics::Dynamic,
                Physics::Dynamic,
                Physics::Dynamic,
            ])
            .unwrap(),
        mass: spread(random, 0.01, 100.0),
        elasticity: *random.pick(&[0.0, 0.0, 0.5, 1.0]).unwrap(),
        friction: *random.pick(&[0.0, 0.5]).unwrap(),
        one_way: random.chance(0.2),
        ..Body::default()
    }
}

pub fn world(random: &mut Random, top_speed: f32) -> Rig {
    let mut rig = Rig::new(*random.pick(&[0.0, GRAVITY, GRAVITY]).unwrap());
    if random.chance(0.7) {
        let mut tile =
            || if random.chance(0.1) { *random.pick(b"###-/\\abo").unwrap() } else { b' ' };
        rig.tiles = Some(Tiles((0..30).map(|_| (0..40).map(|_| tile()).collect()).collect()));
    }
    for _ in 0..random.range(1..120) {
        rig.add(body(random, rig.area, top_speed));
    }
    rig
}

/// A world in which no dynamic body starts inside anything.
pub fn tidy_world(random: &mut Random, top_speed: f32) -> Rig {
    let mut rig = world(random, top_speed);
    rig.run(1);
    for slot in Vec::from_iter(rig.dynamic_slots()) {
        let mut crowd = 0;
        rig.bodies.overlapping(rig.bodies.rect(slot), |other| {
            crowd += u32::from(rig.bodies.get(other).physics == Physics::Dynamic)
        });
        if crowd > 1 {
            rig.bodies.remove(slot);
        }
    }
    rig
}

/// A world with lifts and a player.
pub fn busy_world(random: &mut Random) -> Rig {
    let mut rig = world(random, limits::SPEED);
    for _ in 0..random.range(0..6) {
        let (lift, to) = (body(random, rig.area, 2.0), point(random, rig.area));
        rig.add_patrol(Body { physics: Physics::Static, ..lift }, to, spread(random, 10.0, 3000.0));
    }
    rig.add_player(Control::Platformer, dynamic(320.0, 240.0));
    rig
}

/// Does what game code might.
fn meddle(rig: &mut Rig, random: &mut Random) {
    let slot = random.range(0..rig.slots);
    match random.range(0..30) {
        0 => rig.bodies.remove(slot),
        1 => rig.bodies.insert(slot, body(random, rig.area, 1000.0)),
        2 => rig.bodies.set_position(slot, point(random, rig.area)),
        3 => rig.bodies.set_velocity(slot, point(random, rig.area)),
        4 => rig
            .bodies
            .set(slot, Body { active: random.chance(0.5), ..body(random, rig.area, 100.0) }),
        _ => {}
    }
}

pub fn buttons(random: &mut Random) -> [&'static str; 2] {
    [
        *random.pick(&["left", "right", "right", "down"]).unwrap(),
        *random.pick(&["jump", "up", "up"]).unwrap(),
    ]
}

fn present(rig: &Rig) -> impl Iterator<Item = u32> {
    (0..rig.slots).filter(|&slot| rig.bodies.contains(slot) && rig.bodies.is_active(slot))
}

/// Each tick of a rig audits the bodies.
fn audit_busy_world(seed: u64) {
    let mut random = Random::new(seed);
    let mut rig = busy_world(&mut random);
    for _ in 0..300 {
        meddle(&mut rig, &mut random);
        rig.tick(&buttons(&mut random));
    }
}

#[test]
fn a_climber_that_loses_its_headroom_stays_out_of_the_slope() {
    [1346, 1758].into_iter().for_each(audit_busy_world);
}

fn watch_energy(seed: u64, top_speed: f32) {
    let mut rig = tidy_world(&mut Random::new(seed), top_speed);
    let mut least = rig.energy();
    for tick in 0..200 {
        rig.run(1);
        assert!(rig.energy() <= least * (1.0 + 1e-5), "tick {tick}: {least} to {}", rig.energy());
        least = least.min(rig.energy());
    }
}

/// In these worlds one that is held back lifts another, two bounce with the same rounding each time,
/// a ball bounces off a body that all but rests against a wall, and friction pulls on what stands.
#[test]
fn no_lift_rounding_or_creep_gives_energy() {
    [68, 158, 197, 283, 410, 476, 778, 807, 1613, 1871]
        .into_iter()
        .for_each(|seed| watch_energy(seed, 100_000.0));
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(32, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nothing_ends_in_a_wall_outside_the_area_or_as_nan(seed: u64) {
        audit_busy_world(seed);
    }

    #[test]
    fn energy_never_grows(seed: u64, top_speed in prop::sample::select(vec![100.0, 1000.0, 100_000.0])) {
        watch_energy(seed, top_speed);
    }

    #[test]
    fn bodies_do_not_enter_each_other(seed: u64, top_speed in prop::sample::select(vec![100.0, 1000.0, 3000.0])) {
        let mut rig = tidy_world(&mut Random::new(seed), top_speed);
        for tick in 0..200 {
            rig.run(1);
            prop_assert!(rig.deepest_overlap() < 0.01, "tick {tick}: {}", rig.deepest_overlap());
        }
    }

    #[test]
    fn a_save_or_a_clone_resumes_to_the_same_bits(seed: u64) {
        let mut random = Random::new(seed);
        let mut rigs = [(); 3].map(|()| busy_world(&mut random.clone()));
        for tick in 0..150 {
            let (dice, held) = (Random::new(random.range(0..u64::MAX)), buttons(&mut random));
            rigs.iter_mut().for_each(|rig| meddle(rig, &mut dice.clone()));
            if random.chance(0.1) {
                rigs[1] = rigs[1].reloaded();
                rigs[2].bodies = rigs[0].bodies.clone();
            }
            let [original, reloaded, copy] = rigs.each_mut().map(|rig| {
                let before = rig.bodies.contacts(&rig.surroundings());
                rig.tick(&held);
                (before, rig.saved())
            });
            prop_assert!(original == reloaded && original == copy, "tick {tick}");
        }
    }

    #[test]
    fn an_area_query_finds_what_a_scan_finds(seed: u64) {
        let mut random = Random::new(seed);
        let mut rig = busy_world(&mut random);
        for _ in 0..100 {
            rig.tick(&buttons(&mut random));
            meddle(&mut rig, &mut random);
            let regions = present(&rig).map(|slot| rig.bodies.rect(slot));
            for region in regions.chain([Rect::new(point(&mut random, rig.area), point(&mut random, rig.area))]) {
                let mut found = Vec::new();
                rig.bodies.overlapping(region, |slot| found.push(slot));
                found.sort_unstable();
                prop_assert_eq!(found, Vec::from_iter(present(&rig).filter(|&slot| rig.bodies.rect(slot).overlaps(&region))));
            }
        }
    }

    #[test]
    fn a_ray_passes_through_nothing_solid(seed: u64) {
        let mut random = Random::new(seed);
        let mut rig = world(&mut random, 100.0);
        rig.run(random.range(0..60));
        let is_solid = |slot: &u32| matches!(rig.bodies.get(*slot), Body { physics: Physics::Dynamic, .. } | Body { physics: Physics::Static, one_way: false, .. });
        for _ in 0..20 {
            let (from, to) = (point(&mut random, rig.area), point(&mut random, rig.area));
            let hit = rig.bodies.ray_cast(from, to, u32::MAX, &rig.surroundings(), |_| false);
            let end = hit.map_or(to, |hit| hit.point);
            if let Some(Obstacle::Body(slot)) = hit.map(|hit| hit.obstacle) {
                prop_assert!(rig.bodies.rect(slot).grown(Vec2::splat(0.01)).contains(end));
            }
            for passed in (0..100).map(|step| from.lerp(end, step as f32 / 100.0)).filter(|_| end != from) {
                let is_inside = |slot| rig.bodies.rect(slot).grown(Vec2::splat(-0.01)).contains(passed);
                prop_assert!(!present(&rig).filter(is_solid).any(is_inside));
            }
        }
    }
}
