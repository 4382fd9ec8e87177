//! What must make no difference: a mirror, the order of the bodies, and bodies that nothing meets.

use cuelight_sim::internal::{
    base::{Random, Vec2, vec2},
    control::Control,
    physics::{Body, Physics},
};
use proptest::prelude::*;

use crate::{random_worlds::*, rig::*};

const AREA: Vec2 = vec2(640.0, 480.0);

/// The axes that a mirror turns round, and the gravity of the scene.
const MIRRORS: [(Vec2, f32); 3] =
    [(vec2(-1.0, 1.0), GRAVITY), (vec2(-1.0, 1.0), 0.0), (vec2(1.0, -1.0), 0.0)];

/// A body, and where it patrols to.
type Entry = (Body, Option<Vec2>);

fn rig_of(entries: &[Entry], gravity: f32, tiles: Option<Tiles>) -> Rig {
    let mut rig = Rig { tiles, ..Rig::new(gravity) };
    for &(body, to) in entries {
        match to {
            Some(to) => rig.add_patrol(body, to, 90.0),
            None => rig.add(body),
        };
    }
    rig
}

/// Bodies that start apart, on round numbers so that many meet in the same instant.
fn crowd(random: &mut Random, columns: u32) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (column, row) in (0..columns).flat_map(|column| (0..8).map(move |row| (column, row))) {
        let position = vec2(300.0 - 24.0 * column as f32, 468.0 - 24.0 * row as f32);
        let size = Vec2::ZERO.map(|_| *random.pick(&[12.0, 16.0, 22.0, 24.0]).unwrap());
        let velocity =
            Vec2::ZERO.map(|_| *random.pick(&[0.0, 0.0, 67.0, -67.0, 131.0, -307.0]).unwrap());
        let body = Body { position, size, velocity, one_way: false, ..body(random, AREA, 2.0) };
        if random.chance(0.7) {
            entries.push((body, None));
        }
    }
    entries
}

fn mirrored((body, to): Entry, axes: Vec2) -> Entry {
    let place = |point: Vec2| (point - AREA / 2.0) * axes + AREA / 2.0;
    (Body { position: place(body.position), velocity: body.velocity * axes, ..body }, to.map(place))
}

#[track_caller]
fn assert_mirrored(one: Body, other: Body, axes: Vec2, tick: u32) {
    let (image, _) = mirrored((other, None), axes);
    let is_same = one.position.abs_diff_eq(image.position, 0.01)
        && one.velocity.abs_diff_eq(image.velocity, 0.05);
    assert!(is_same, "tick {tick}: {one:?} against {image:?}");
}

fn bits(rig: &Rig, slot: u32) -> ([u32; 4], bool) {
    let (at, velocity) = (rig.at(slot), rig.velocity(slot));
    ([at.x, at.y, velocity.x, velocity.y].map(f32::to_bits), rig.bodies.on_ground(slot))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mirrored_scene_gives_the_mirrored_result(seed: u64, (axes, gravity) in prop::sample::select(MIRRORS.to_vec())) {
        let entries = crowd(&mut Random::new(seed), 8);
        let images = Vec::from_iter(entries.iter().map(|&entry| mirrored(entry, axes)));
        let mut rigs = [rig_of(&entries, gravity, None), rig_of(&images, gravity, None)];
        for tick in 0..90 {
            rigs.iter_mut().for_each(|rig| rig.run(1));
            for slot in 0..rigs[0].slots {
                assert_mirrored(rigs[0].bodies.get(slot), rigs[1].bodies.get(slot), axes, tick);
            }
        }
    }

    #[test]
    fn a_scene_that_is_its_own_mirror_image_stays_so_in_any_order(seed: u64, falls: bool) {
        let (mut random, axes) = (Random::new(seed), vec2(-1.0, 1.0));
        let half = crowd(&mut random, 4);
        let mut halves = Vec::from_iter(half.iter().enumerate().flat_map(|(index, &entry)| [(index, entry), (index, mirrored(entry, axes))]));
        let middle = (0..8).map(|row| (Body { friction: 0.5, ..dynamic(320.0, 468.0 - 24.0 * row as f32) }, None));
        halves.extend((half.len()..).zip(middle));
        random.shuffle(&mut halves);
        let (twins, entries): (Vec<_>, Vec<_>) = halves.into_iter().unzip();
        let mut rig = rig_of(&entries, if falls { GRAVITY } else { 0.0 }, None);
        for tick in 0..90 {
            rig.run(1);
            for (slot, twin) in (0..).zip(&twins) {
                let other = twins.iter().rposition(|other| other == twin).unwrap() as u32;
                let is_alone = twins.iter().filter(|other| *other == twin).count() == 1;
                if other != slot || is_alone {
                    assert_mirrored(rig.bodies.get(slot), rig.bodies.get(other), axes, tick);
                }
            }
        }
    }

    #[test]
    fn bodies_that_nothing_meets_change_no_bit(seed: u64, top_speed in prop::sample::select(vec![100.0, 3000.0]), packed: bool) {
        let mut random = Random::new(seed);
        let Rig { gravity, tiles, .. } = world(&mut random, 2.0);
        let entry = |random: &mut Random| {
            let room = if packed { AREA / 4.0 } else { AREA };
            (body(random, room, top_speed), random.chance(0.05).then(|| point(random, room)))
        };
        let mut entries = Vec::from_iter((0..random.range(2..120)).map(|_| entry(&mut random)));
        entries.push((block(5000.0, 240.0, 4000.0, 5000.0), None));
        // The strangers live behind that wall, or touch nothing.
        let mut all = Vec::from_iter(entries.iter().map(|&entry| (entry, true)));
        for _ in 0..random.range(1..60) {
            let (stranger, to) = entry(&mut random);
            let away = vec2(if stranger.physics == Physics::None { 0.0 } else { 9000.0 }, 0.0);
            let stranger = (Body { position: stranger.position + away, ..stranger }, to.map(|to| to + away));
            all.insert(random.range(0..=all.len()), (stranger, false));
        }
        let slots = Vec::from_iter((0..).zip(&all).filter(|(_, (_, is_own))| *is_own).map(|(slot, _)| slot));
        let all = Vec::from_iter(all.into_iter().map(|(entry, _)| entry));
        let mut rigs = [entries, all].map(|entries| {
            let mut rig = Rig { area: vec2(10_000.0, 480.0), ..rig_of(&entries, gravity, tiles.clone()) };
            rig.add_player(Control::Platformer, dynamic(80.0, 60.0));
            rig
        });
        for tick in 0..150 {
            let held = buttons(&mut random);
            rigs.iter_mut().for_each(|rig| rig.tick_unchecked(&held));
            for (alone, &slot) in (0..).zip(&slots) {
                prop_assert_eq!(bits(&rigs[0], alone), bits(&rigs[1], slot), "tick {} slot {}", tick, alone);
            }
        }
    }

    #[test]
    fn what_is_placed_at_rest_stays_just_there(seed: u64, sleeping: bool) {
        let mut random = Random::new(seed);
        let mut rig = Rig { sleeping, area: Vec2::splat(9000.0), ..Rig::new(spread(&mut random, 1.0, 1e5)) };
        let mut bodies = Vec::new();
        for column in 1..8 {
            let (x, mut top) = (column as f32 * 1000.1, f64::from(random.range(10_000..89_000)) / 10.0);
            for level in 0..random.range(2..25) {
                let height = f64::from(random.range(10..300)) / 10.0;
                let physics = if level == 0 { Physics::Static } else { Physics::Dynamic };
                let position = vec2(x + random.range(-3.0..3.0), (top - height / 2.0) as f32);
                let size = vec2(16.0, height as f32);
                bodies.push(Body { position, size, physics, velocity: Vec2::ZERO, ..body(&mut random, AREA, 2.0) });
                top -= height;
            }
        }
        random.shuffle(&mut bodies);
        bodies.iter().for_each(|&body| _ = rig.add(body));
        for _ in 0..40 {
            rig.run(1);
            for (slot, body) in (0..).zip(&bodies) {
                prop_assert_eq!((rig.at(slot), rig.velocity(slot)), (body.position, Vec2::ZERO));
                prop_assert_eq!(rig.bodies.moved(slot), Vec2::ZERO);
            }
        }
    }
}
