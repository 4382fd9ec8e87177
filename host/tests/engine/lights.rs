//! Ambient light, lights, shadows and blending.

use cuelight::prelude::*;

use crate::{
    looks::stage,
    support::{Folder, level},
};

/// A white floor in the dark.
fn night(rest: &str) -> Harness {
    let setting = "view: { width: 200, height: 200 }\nbackground: '#ffffff'\nplayer: null";
    level(&format!("{setting}\nambient: '#202020'\n{rest}"))
}

#[test]
fn the_world_is_multiplied_by_ambient_plus_each_light_and_the_hud_is_not() {
    let picture = night(
        "panels: [{ name: foot, side: bottom, size: 10, color: '#ffffff' }]
world: { width: 200, height: 190 }
actors:
  - { x: 60, y: 60, light: { radius: 40, color: '#800000' } }
  - { x: 60, y: 60, light: { radius: 40, color: '#40ff00' } }
  - { x: 150, y: 150, color: '#ff8000' }
  - { x: 150, y: 20, color: '#ff8000', lit: false }
  - { x: 20, y: 150, light: {}, active: false }",
    )
    .picture();
    assert_eq!(picture.pixel(60, 60), Color::rgb(0xe0ff20));
    // Half way out, (1 − d²)² is 0.56.
    assert!(picture.pixel(80, 60).0[0].abs_diff(0x20 + 105) <= 3);
    assert!((60..100).all(|x| picture.pixel(x + 1, 60).0[0] <= picture.pixel(x, 60).0[0]));
    let seen =
        [(100, 60), (20, 150), (150, 150), (150, 20), (5, 195)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(seen, [0x202020, 0x202020, 0x201000, 0xff8000, 0xffffff].map(Color::rgb));
}

#[test]
fn a_light_reaches_the_view_from_outside_it_and_zooms_with_the_world() {
    let lamps = |count| {
        "  - { x: -30, y: 100, light: { radius: 50 } }\n".to_owned()
            + &"  - { x: 9000, y: 100, light: {} }\n".repeat(count)
    };
    for count in [0, 2100] {
        let picture = night(&format!("actors:\n{}", lamps(count))).picture();
        assert!(picture.pixel(0, 100).0[0] > 0x60 && picture.pixel(20, 100).0[0] == 0x20);
    }
    let zoomed = night("camera: { zoom: 2 }\nactors: [{ x: 100, y: 100, light: { radius: 30 } }]");
    assert!(
        zoomed.picture().pixel(150, 100).0[0] > 0x28
            && zoomed.picture().pixel(160, 100).0[0] == 0x20
    );
}

#[test]
fn what_a_light_shows_past_walls_is_what_a_ray_from_it_reaches() {
    let random = &mut Random::new(3);
    for _ in 0..6 {
        let row =
            |_| String::from_iter((0..20).map(|_| if random.chance(0.06) { '#' } else { ' ' }));
        let mut rows = Vec::from_iter((0..20).map(row));
        rows[10].replace_range(10..11, " ");
        let lamp = vec2(random.range(101..110) as f32, random.range(101..110) as f32);
        let game = night(&format!(
            "map: {{ tile_width: 10, tile_height: 10, rows: {rows:?}, legend: {{ '#': {{ solid: true, color: '#ff0000' }} }} }}
actors:
  - {{ x: {}, y: {}, light: {{ radius: 900, shadows: true }} }}
  - {{ x: 60, y: 130, width: 8, height: 30, physics: static, color: '#ff0000' }}",
            lamp.x, lamp.y
        ));
        let (picture, mut counts) = (game.picture(), [0; 2]);
        for (x, y) in (2..198).step_by(3).flat_map(|x| (2..198).step_by(3).map(move |y| (x, y))) {
            let around = Rect::new(vec2(x as f32, y as f32), Vec2::ONE).corners();
            let clear =
                around.map(|to| game.world().ray_cast(lamp, to, u32::MAX, ActorId::NONE).is_none());
            let Color([_, green, ..]) = picture.pixel(x, y);
            if green > 0 && clear == [clear[0]; 4] {
                counts[usize::from((green > 0x20) == clear[0])] += 1;
            }
        }
        // A shaft of light can be thinner than a pixel.
        assert!(counts[0] < 5 && counts[1] > 3000, "{counts:?}");
    }
}

#[test]
fn a_wall_is_itself_lit_and_shadows_only_a_light_that_asks() {
    for (shadows, behind) in [(true, 0x20), (false, 0xff)] {
        let picture = night(&format!(
            "actors:
  - {{ x: 50, y: 100, physics: static, light: {{ radius: 900, shadows: {shadows} }} }}
  - {{ x: 100, y: 100, physics: static }}"
        ))
        .picture();
        assert_eq!([107, 108].map(|x| picture.pixel(x, 100).0[0]), [0xff, behind]);
    }
}

#[test]
fn a_persistent_room_keeps_the_light_that_it_was_given() {
    let hall = "background: '#ffffff'\nambient: '#101010'\nworld: { persistent: true }
start: [{ ambient: { color: '#909090', ms: 1000 } }]";
    let folder = Folder::with(&[("hall.yaml", hall), ("yard.yaml", "background: '#ffffff'")]);
    let mut game = folder.open("hall.yaml");
    assert_eq!(game.wait(30).picture().pixel(0, 0), Color::rgb(0x505050));
    for (next, color) in [("yard.yaml", 0xffffff), ("hall.yaml", 0x909090)] {
        game.world_mut().goto(next);
        assert_eq!(game.wait(1).reload().picture().pixel(0, 0), Color::rgb(color));
    }
}

#[test]
fn adding_and_multiplying_count_as_far_as_a_colour_is_opaque() {
    let over_grey = |keys: &str| {
        let grey = "{ x: 50, y: 50, width: 40, height: 40, color: '#808080' }";
        stage(&format!("actors: [{grey}, {{ x: 50, y: 50, {keys} }}]")).picture()
    };
    for (keys, color) in [
        ("blend: add, color: '#ff2000'", 0xffa080),
        ("blend: add, color: '#40200080'", 0xa09080),
        ("blend: multiply, color: '#ff8000'", 0x804000),
        ("blend: multiply, color: '#ff000080'", 0x804040),
    ] {
        assert_eq!(over_grey(keys).pixel(50, 50), Color::rgb(color), "{keys}");
    }
    let coin = over_grey("blend: multiply, sprite: coin");
    assert!(coin.pixel(42, 42) == Color::rgb(0x808080) && coin.pixel(50, 50).0[2] < 0x70);
}
