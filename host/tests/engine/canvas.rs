//! What game code draws.

use cuelight::{prelude::*, sim::base::Picture};

use crate::{looks::inked, support::rect};

const RED: Color = Color::rgb(0xff0000);
const BLUE: Color = Color::rgb(0x0000ff);

/// The picture of a game that does nothing but draw, on a black view of 100×100.
macro_rules! drawn {
    ($level:expr, |$world:pat_param, $canvas:ident| $body:expr) => {{
        #[derive(Clone, Default, Serialize, Deserialize)]
        struct Sketch;

        impl Game for Sketch {
            fn update(&mut self, _: &mut World) {}

            fn draw(&self, $world: &World, $canvas: &mut Canvas) {
                $body;
            }
        }
        let stage = "view: { width: 100, height: 100 }\nbackground: '#000000'\nplayer: null\n";
        Harness::from_text(&App::new::<Sketch>("sketch"), &format!("{stage}{}", $level)).picture()
    }};
}

#[track_caller]
fn assert_shape(picture: &Picture, is_inside: impl Fn(Vec2) -> bool) {
    for (x, y) in (0..100).flat_map(|x| (0..100).map(move |y| (x, y))) {
        let expected = if is_inside(vec2(x as f32, y as f32) + 0.5) { 128 } else { 0 };
        assert_eq!(picture.pixel(x, y).0[0], expected, "at {x}, {y}");
    }
}

#[test]
fn a_shape_covers_once_each_pixel_whose_centre_is_inside_it() {
    const INK: Color = Color([255, 0, 0, 128]);
    const CENTRE: Vec2 = vec2(80.3, 40.0);
    let circle = drawn!("", |_, canvas| canvas.circle(CENTRE, 30.0, INK));
    assert_shape(&circle, |at| at.distance(CENTRE) < 30.0);
    let ring = drawn!("", |_, canvas| canvas.ring(CENTRE, 30.0, 4.0, INK));
    assert_shape(&ring, |at| (26.0..30.0).contains(&at.distance(CENTRE)));
    let line =
        drawn!("", |_, canvas| canvas.thick_line(vec2(-1e5, -1e5), vec2(1e5, 1e5), 5.0, INK));
    assert_shape(&line, |at| (at.x - at.y).abs() < 3.5);
    let arrow = drawn!("", |_, canvas| {
        canvas
            .polygon(&[vec2(10.0, 10.0), vec2(90.0, 50.0), vec2(10.0, 90.0), vec2(30.0, 50.0)], INK)
    });
    assert_shape(&arrow, |at| {
        let off = (at.y - 50.0).abs();
        (30.0 - off / 2.0..90.0 - 2.0 * off).contains(&at.x)
    });
}

#[test]
fn senseless_shapes_draw_nothing() {
    let picture = drawn!("", |_, canvas| {
        canvas.circle(Vec2::NAN, 5.0, RED);
        canvas.circle(Vec2::splat(50.0), -5.0, RED);
        canvas.ring(Vec2::splat(50.0), 9.0, 0.0, RED);
        canvas.polygon(&[], RED);
        canvas.polygon(&[Vec2::ONE, Vec2::splat(90.0)], RED);
        canvas.thick_line(Vec2::ONE, Vec2::ONE, 9.0, RED);
        canvas.sprite_with(
            "crate",
            Vec2::ONE,
            &SpriteStyle { rotation: f32::NAN, ..Default::default() },
        )
    });
    assert_eq!(inked(&picture), None);
}

#[test]
fn a_sprite_is_scaled_and_turned_about_its_pivot() {
    let picture = drawn!("", |_, canvas| {
        let (scale, pivot) = (vec2(2.0, 0.5), vec2(-8.0, 0.0));
        let style = SpriteStyle { scale, pivot, rotation: 90.0, flash: RED, ..Default::default() };
        canvas.sprite_with("crate", vec2(50.0, 50.0), &style)
    });
    assert_eq!((inked(&picture), picture.pixel(50, 60)), (rect(46.0, 50.0, 8.0, 32.0), RED));
}

#[test]
fn drawing_takes_its_depth_among_the_actors_with_a_map_or_without() {
    let actors = "actors:
  - { name: first, x: 10, y: 50, width: 20, height: 100, color: '#ff0000' }
  - { name: second, x: 30, y: 50, width: 20, height: 100, color: '#ff0000' }
  - { x: 50, y: 50, width: 20, height: 100, color: '#ff0000', priority: 1 }\n";
    let map = "map: { rows: ['.'], tile_width: 100, tile_height: 100, legend: { '.': { color: '#004000' } } }";
    for level in [actors.to_owned(), actors.to_owned() + map] {
        let picture = drawn!(level, |world, canvas| {
            let [first, second] = ["first", "second"].map(|name| world.find(name).unwrap());
            let depths = [
                Depth::Priority(-1),
                Depth::Under(first),
                Depth::Over(first),
                Depth::Under(second),
                Depth::Priority(0),
                Depth::Unlit,
            ];
            for (row, depth) in (0_u8..).zip(depths) {
                let stripe = Rect::new(vec2(0.0, row.into()), vec2(100.0, 1.0));
                canvas.at_depth(depth, |canvas| canvas.fill(stripe, BLUE));
            }
        });
        let covered = |row| [10, 30, 50].iter().filter(|x| picture.pixel(**x, row) == BLUE).count();
        assert_eq!([0, 1, 2, 3, 4, 5].map(covered), [0, 0, 1, 1, 2, 3]);
        assert_eq!(picture.pixel(90, 1), BLUE);
    }
}

#[test]
fn drawing_is_lit_unless_it_asks_not_to_be_and_can_add_and_shine() {
    let picture = drawn!("ambient: '#404040'", |_, canvas| {
        canvas.fill(canvas.view(), RED);
        canvas.light(vec2(80.0, 80.0), &Light::new(15.0, Color::WHITE));
        canvas.blended(Blend::Add, |canvas| {
            canvas.at_depth(Depth::Unlit, |canvas| canvas.circle(vec2(20.0, 20.0), 5.0, BLUE))
        })
    });
    let seen = [50, 80, 20].map(|at| picture.pixel(at, at));
    assert_eq!(seen, [0x400000, 0xff0000, 0x4000ff].map(Color::rgb));
}
