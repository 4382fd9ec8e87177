//! Particles, flashes, squashes, floating words and fades.

use cuelight::{prelude::*, sim::base::Picture};

use crate::support::{Folder, assert_has, bounds_of, level, rect, refusal};

const STAGE: &str = "view: { width: 200, height: 200 }\nbackground: '#000000'\n";
const RED: Color = Color::rgb(0xff0000);

/// A black view of 200×200, with no player.
pub fn stage(rest: &str) -> Harness {
    level(&format!("{STAGE}player: null\n{rest}"))
}

pub fn inked(picture: &Picture) -> Option<Rect> {
    bounds_of(picture, |color| color != Color::BLACK)
}

#[test]
fn a_burst_flies_from_self_at_up_to_its_speed_and_is_gone_after_its_time() {
    let mut game = stage(
        "particles: { dust: { count: 3000, speed: 60, ms: 1000, size: 2, color: '#ff0000' } }
actors: [{ name: pot, x: 70, y: 120 }]
actions: { smash: [{ remove: self }, { burst: dust }] }",
    );
    let pot = game.world().find("pot").unwrap();
    game.world_mut().run("smash", pot);
    assert_eq!(inked(&game.picture()), rect(69.0, 119.0, 2.0, 2.0));
    assert_eq!(bounds_of(&game.wait(30).picture(), |it| it == RED), rect(39.0, 89.0, 62.0, 62.0));
    assert!(inked(&game.wait(29).picture()).is_some());
    assert_eq!(inked(&game.wait(1).picture()), None);
    assert_eq!(game.wait(1).world().particle_count(), 0);
}

#[test]
fn a_particle_falls_slows_and_changes_colour_and_size_over_its_life() {
    let one = |keys: &str, ticks| {
        let kind = format!("{{ count: 1, spread: 0, speed: 60, min_speed: 60, ms: 1000, {keys} }}");
        stage(&format!("particles: {{ it: {kind} }}\nstart: [{{ burst: it }}]"))
            .wait(ticks)
            .picture()
    };
    assert_eq!(inked(&one("gravity: 80", 30)), rect(129.0, 109.0, 2.0, 2.0));
    // 60 × (1 − e^−1) / 2 is 19.
    assert_eq!(inked(&one("drag: 2, direction: 90", 30)), rect(99.0, 118.0, 2.0, 2.0));
    let grown = one("size: [0, 20], color: ['#ff0000', '#00ff00', '#0000ff']", 30);
    assert_eq!(inked(&grown), rect(125.0, 95.0, 10.0, 10.0));
    assert!(grown.pixel(130, 100).0[1] > 245);
    assert_eq!(inked(&one("sprite: crate, size: 32", 30)), rect(114.0, 84.0, 32.0, 32.0));
}

#[test]
fn an_emitter_keeps_its_rate_leaves_a_trail_and_rests_far_from_view() {
    let emitting = |x| {
        stage(&format!(
            "world: {{ width: 9000 }}\ncamera: {{ x: 100 }}
particles: {{ smoke: {{ rate: 90, ms: 1000, speed: 0 }} }}
actors: [{{ x: {x}, y: 100, physics: dynamic, vx: 60, emit: smoke }}]"
        ))
    };
    let mut near = emitting(20);
    assert_eq!(near.wait(120).world().particle_count(), 90);
    let trail = inked(&near.picture()).unwrap();
    assert!((trail.min.x - 79.0).abs() <= 1.0 && (trail.max.x - 140.0).abs() <= 1.0, "{trail:?}");
    assert_eq!(emitting(5000).wait(60).world().particle_count(), 0);
}

#[test]
fn particles_take_their_place_among_the_actors() {
    for (priority, shown) in [("", Color::WHITE), ("priority: -1", RED)] {
        let game = stage(&format!(
            "particles: {{ it: {{ {priority} }} }}\nstart: [{{ burst: it }}]
actors: [{{ x: 100, y: 100, color: '#ff0000' }}]"
        ));
        assert_eq!(game.picture().pixel(100, 100), shown);
    }
}

#[test]
fn a_flash_whitens_a_sprites_shape_and_wears_off() {
    let coin = "actors: [{ name: it, x: 50, y: 50, sprite: coin }]\n";
    let (plain, mut game) =
        (stage(coin).picture(), stage(&format!("{coin}start: [{{ flash: it }}]")));
    let flashed = game.picture();
    for (x, y) in (40..60).flat_map(|x| (40..60).map(move |y| (x, y))) {
        let expected = if plain.pixel(x, y) == Color::BLACK { Color::BLACK } else { Color::WHITE };
        assert_eq!(flashed.pixel(x, y), expected);
    }
    assert!(![&plain, &flashed].contains(&&game.wait(6).picture()));
    assert_eq!(game.wait(2).picture(), plain);
}

#[test]
fn scale_and_squash_change_the_picture_from_the_middle_or_the_feet() {
    let seen = |rest: &str| inked(&stage(rest).picture());
    let actor = |keys| format!("actors: [{{ name: it, x: 50, y: 50, sprite: crate, {keys} }}]\n");
    assert_eq!(seen(&actor("scale: 2")), rect(34.0, 34.0, 32.0, 32.0));
    let with_gravity = actor("scale: [1, 0.5]") + "world: { gravity: 9 }";
    assert_eq!(seen(&with_gravity), rect(42.0, 50.0, 16.0, 8.0));
    let far_off = "actors: [{ x: -100, y: 50, color: '#ff0000', scale: [15, 1] }]";
    assert_eq!(seen(far_off), rect(0.0, 42.0, 20.0, 16.0));
    let mut game =
        stage(&(actor("") + "start: [{ squash: { actor: it, x: 2, y: 0.5, ms: 200 } }]"));
    assert_eq!(inked(&game.picture()), rect(34.0, 46.0, 32.0, 8.0));
    assert_eq!(inked(&game.wait(12).picture()), rect(42.0, 42.0, 16.0, 16.0));
}

#[test]
fn floating_words_keep_the_value_that_they_began_with_rise_and_go() {
    let floating = |effects| stage(&format!("vars: {{ n: 12 }}\nstart: [{effects}]"));
    let mut game = floating("{ float: { text: '+{n}', rise: 40, ms: 500 } }, { set: { n: 3 } }");
    assert_eq!(game.picture(), floating("{ float: '+12' }").picture());
    let first = inked(&game.picture()).unwrap();
    assert_eq!(inked(&game.wait(15).picture()).unwrap().min, first.min - vec2(0.0, 35.0));
    assert_eq!(inked(&game.wait(15).picture()), None);
}

#[test]
fn a_fade_goes_out_stays_and_comes_back_in_the_next_level() {
    let hall = "background: '#ff0000'\nstart: [{ fade: { to: '#000000', ms: 1000 } }]";
    let folder = Folder::with(&[("hall.yaml", hall), ("yard.yaml", "background: '#00ff00'")]);
    let mut game = folder.open("hall.yaml");
    let corner = |game: &mut Harness, ticks| game.wait(ticks).picture().pixel(0, 0).0;
    assert_eq!([30, 30, 99].map(|ticks| corner(&mut game, ticks)[0]), [127, 0, 0]);
    game.world_mut().goto("yard.yaml");
    assert_eq!([1, 30, 30].map(|ticks| corner(&mut game, ticks)[1]), [0, 127, 255]);
}

const DRESSED: &str = "
ambient: '#303050'
player: { x: 50, y: 50, light: { radius: 80, shadows: true, flicker: 0.5 }, emit: smoke, scale: 1.5 }
particles: { smoke: { rate: 200, spin: 90, radius: 4, min_ms: 100 }, sparks: { count: 500, blend: add } }
sounds: { ping: { vary: 0.3, notes: [{ hz: 500 }] } }
start: [{ burst: sparks }, { flash: { ms: 900 } }, { squash: { ms: 900 } }, { float: hello },
  { fade: { to: '#0000ff80', ms: 900 } }, { ambient: { color: '#505030', ms: 900 } }, { play: ping }, { loop: ping }]";

#[test]
fn looks_and_sounds_change_no_hash_and_take_no_random_number() {
    let [plain, dressed] = ["player: { x: 50, y: 50 }", DRESSED].map(|text| {
        let mut game = level(text);
        game.hold(["right"], 20);
        (game.world_mut().random().range(..=u32::MAX), game.wait(1).get("hash"))
    });
    assert_eq!(plain, dressed);
}

#[test]
fn looks_go_on_from_a_save_as_they_would_have_and_stand_still_in_a_pause() {
    let [mut straight, mut reloaded] = [(); 2].map(|()| level(DRESSED));
    straight.hold(["right"], 10);
    reloaded.hold(["right"], 10).reload();
    assert_eq!(straight.wait(5).picture(), reloaded.wait(5).picture());
    let paused = straight.wait(60).tap("pause").picture();
    assert_eq!(straight.wait(9).picture(), paused);
}

#[test]
fn particles_fly_on_through_a_hit_stop_and_slow_down_in_slow_motion() {
    let after = |effect, ticks| {
        let text = format!("particles: {{ it: {{}} }}\nstart: [{{ burst: it }}, {effect}]");
        stage(&text).wait(ticks).picture()
    };
    let usual = after("{ play: hit }", 10);
    assert_eq!(after("{ freeze: { ms: 900 } }", 10), usual);
    assert_eq!(after("{ slow: { rate: 0.5, ms: 900 } }", 20), usual);
}

#[test]
fn a_save_does_not_grow_with_its_particles_and_their_count_has_a_limit() {
    let mut game = stage("particles: { dust: { count: 400000 } }");
    game.world_mut().save("few", "");
    (0..3).for_each(|_| game.world_mut().burst("dust", vec2(9.0, 9.0)));
    game.wait(1);
    assert_eq!(game.world().particle_count(), 1_000_000);
    assert!(game.world().slot("few").unwrap().bytes().len() < 2000);
}

#[test]
fn bad_looks_are_refused_with_their_cause() {
    for (text, cause) in [
        ("particles: { dust: {} }\nstart: [{ burst: dusk }]", "did you mean `dust`?"),
        ("player: { emit: fog }", "unknown particles `fog`"),
        ("particles: { a: { speed: 5, min_speed: 9 } }", "`min_speed` is 9"),
        ("particles: { a: { color: [] } }", "a list of one or more"),
        ("particles: { a: { color: red } }", "`red` is not a colour"),
        ("particles: { a: { size: [1, -1] } }", "`size` is -1"),
        ("particles: { a: { count: 2000000 } }", "`count` is 2000000"),
        ("player: { light: { radius: -3 } }", "`radius` is -3"),
        ("player: { scale: [1, 2, 3] }", "one number, or a list of two"),
        ("player: { blend: screen }", "screen"),
        ("start: [{ fade: away }]", "write `in`, `out` or a table"),
        ("start: [{ flash: nobody }]", "unknown actor `nobody`"),
        ("start: [{ float: '{oops' }]", "{oops"),
        ("start: [{ play: { sound: hit, pan: 2 } }]", "`pan` is 2"),
        ("start: [{ play: { sound: hit, pitch: 0 } }]", "`pitch` is 0"),
        ("start: [{ loop: hiss }]", "unknown sound `hiss`"),
    ] {
        assert_has(&refusal(text), &[cause, &format!(":{}:", text.lines().count())]);
    }
}
