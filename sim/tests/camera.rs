//! The camera: bounds, zoom, panning, following, shake and steadiness.

use cuelight_sim::internal::{
    base::{Controls, Input, PicturePoint, Rect, Vec2, ViewPoint, vec2},
    camera::{Camera, CameraSpec, DeadZone, Framing},
};
use proptest::{prelude::*, test_runner::RngSeed};

struct Rig {
    spec: CameraSpec,
    framing: Framing,
    controls: Controls,
    camera: Camera,
}

impl Rig {
    fn new(spec: CameraSpec, view: Vec2, world: Vec2, target: Option<Vec2>) -> Self {
        let framing = Framing {
            spread: Vec2::ZERO,
            viewport: Rect::new(Vec2::ZERO, view),
            bounds: Rect::new(Vec2::ZERO, world),
            target: target.map(PicturePoint),
            grip: Vec2::ZERO,
            steered: target.is_none(),
            pointer_taken: false,
        };
        Self { camera: Camera::new(&spec, &framing), spec, framing, controls: Controls::default() }
    }

    fn roomy(spec: CameraSpec, target: Option<Vec2>) -> Self {
        Self::new(spec, vec2(640.0, 480.0), Vec2::splat(4000.0), target)
    }

    fn tick(&mut self, held: &[&str], pointer: Option<Vec2>) {
        self.controls.advance(
            &Input { pointer: pointer.map(ViewPoint), ..Input::holding(held.iter().copied()) },
            0,
        );
        self.camera.update(&self.spec, &self.framing, &self.controls);
    }

    fn tap(&mut self, button: &str, pointer: Option<Vec2>) {
        self.tick(&[button], pointer);
        self.tick(&[], pointer);
    }

    fn walk(&mut self, step: Vec2) {
        self.framing.target.iter_mut().for_each(|target| target.0 += step);
        self.tick(&[], None);
    }

    fn centre(&self) -> Vec2 {
        self.camera.visible().centre()
    }

    fn drawn(&self, point: Vec2, blend: f32) -> Vec2 {
        self.camera.lens(blend).to_view(PicturePoint(point)).0
    }
}

const MIDDLE: Vec2 = Vec2::splat(2000.0);

#[test]
fn zoom_steps_are_exact_and_stop_at_the_limits() {
    let mut rig = Rig::roomy(CameraSpec::default(), None);
    let mut taps = |button, count| -> Vec<f32> {
        (0..count)
            .map(|_| {
                rig.tap(button, None);
                rig.camera.zoom()
            })
            .collect()
    };
    for _ in 0..50 {
        assert_eq!(taps("zoom_in", 8), [1.2, 1.4, 1.6, 1.8, 2.0, 2.2, 2.4, 2.4]);
        assert_eq!(taps("zoom_out", 10), [2.2, 2.0, 1.8, 1.6, 1.4, 1.2, 1.0, 0.8, 0.6, 0.6]);
        assert_eq!(taps("zoom_in", 2), [0.8, 1.0]);
    }
}

#[test]
fn a_held_zoom_button_steps_once() {
    let mut rig = Rig::roomy(CameraSpec::default(), None);
    (0..30).for_each(|_| rig.tick(&["zoom_in"], None));
    assert_eq!(rig.camera.zoom(), 1.2);
}

#[test]
fn zoom_keeps_the_point_under_the_pointer() {
    let (mut rig, pointer) = (Rig::roomy(CameraSpec::default(), None), vec2(100.0, 400.0));
    let under = rig.camera.to_picture(ViewPoint(pointer));
    for button in ["zoom_in", "zoom_in", "zoom_out", "zoom_out", "zoom_out"] {
        rig.tap(button, Some(pointer));
        assert_eq!(rig.camera.to_picture(ViewPoint(pointer)), under);
    }
}

#[test]
fn zoom_keeps_the_followed_actor_rather_than_the_pointer() {
    let dead_zone = DeadZone { width: 200.0, height: 200.0 };
    let mut rig = Rig::roomy(CameraSpec { dead_zone, ..CameraSpec::default() }, Some(MIDDLE));
    rig.walk(vec2(60.0, -30.0));
    rig.tap("zoom_in", Some(Vec2::ZERO));
    assert_eq!(rig.drawn(MIDDLE + vec2(60.0, -30.0), 1.0), vec2(380.0, 210.0));
}

#[test]
fn keys_pan_only_without_a_player() {
    for (target, moved) in [(None, 480.0), (Some(MIDDLE), 0.0)] {
        let mut rig = Rig::roomy(CameraSpec::default(), target);
        (0..60).for_each(|_| rig.tick(&["right"], None));
        assert!(rig.centre().abs_diff_eq(MIDDLE + vec2(moved, 0.0), 0.01));
    }
}

#[test]
fn a_drag_carries_the_picture_unless_it_began_elsewhere() {
    for (start, moved) in
        [(vec2(300.0, 200.0), vec2(-20.0, 10.0)), (vec2(300.0, 490.0), Vec2::ZERO)]
    {
        let mut rig = Rig::roomy(CameraSpec { zoom: Some(2.0), ..CameraSpec::default() }, None);
        rig.tick(&[], Some(Vec2::ZERO));
        rig.tick(&["click"], Some(start));
        rig.tick(&["click"], Some(start + vec2(40.0, -20.0)));
        rig.tick(&[], Some(Vec2::ZERO));
        assert_eq!(rig.centre(), MIDDLE + moved);
    }
}

#[test]
fn a_cut_away_lasts_until_the_actor_moves() {
    let mut rig = Rig::roomy(CameraSpec::default(), Some(MIDDLE));
    rig.camera.centre_on(PicturePoint(Vec2::splat(900.0)));
    rig.walk(Vec2::ZERO);
    assert_eq!(rig.centre(), Vec2::splat(900.0));
    rig.walk(Vec2::X);
    assert_eq!(rig.centre(), MIDDLE + Vec2::X);
}

#[test]
fn smoothing_lags_then_arrives_and_look_ahead_leads() {
    let mut rig = Rig::roomy(CameraSpec { smoothing: 0.2, ..CameraSpec::default() }, Some(MIDDLE));
    rig.walk(vec2(100.0, 0.0));
    assert!(rig.centre().x < 2010.0);
    (0..200).for_each(|_| rig.walk(Vec2::ZERO));
    assert_eq!(rig.centre(), MIDDLE + vec2(100.0, 0.0));

    let mut rig =
        Rig::roomy(CameraSpec { look_ahead: 50.0, ..CameraSpec::default() }, Some(MIDDLE));
    (0..300).for_each(|_| rig.walk(-Vec2::X));
    assert!(rig.centre().abs_diff_eq(MIDDLE - vec2(350.0, 0.0), 0.01));
}

#[test]
fn a_shake_in_a_corner_is_felt_shows_nothing_outside_and_dies() {
    let mut rig = Rig::roomy(CameraSpec::default(), Some(Vec2::ZERO));
    let reported = rig.camera.visible();
    rig.camera.shake(12.0, 500.0);
    let jolts: Vec<_> = (0..40)
        .map(|_| {
            rig.walk(Vec2::ZERO);
            -rig.drawn(Vec2::ZERO, 1.0)
        })
        .collect();
    assert!(jolts.iter().all(|jolt| jolt.min_element() >= 0.0 && jolt.max_element() <= 12.0));
    assert!(jolts[..5].iter().all(|jolt| jolt.min_element() >= 5.0));
    assert!(jolts[22..].iter().all(|jolt| jolt.max_element() <= 3.0));
    assert!(jolts[30..].iter().all(|jolt| *jolt == Vec2::ZERO));
    assert_eq!(rig.camera.visible(), reported);
}

fn zooms() -> impl Strategy<Value = f64> {
    (3..=12).prop_map(|steps| f64::from(steps) / 5.0)
}

fn sizes(most: u32) -> impl Strategy<Value = Vec2> {
    (50..most, 50..most).prop_map(|(width, height)| vec2(width as f32, height as f32))
}

/// Whether a series never turns back.
fn is_monotone(series: &[Vec2]) -> bool {
    (0..2).all(|axis| {
        series.is_sorted_by(|a, b| a[axis] <= b[axis])
            || series.is_sorted_by(|a, b| a[axis] >= b[axis])
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_stays_inside_a_larger_world_and_centres_on_a_smaller(
        view in sizes(700), world in sizes(2000), zoom in zooms(), follows: bool,
        moves in prop::collection::vec((0..8_usize, -300.0..300.0_f32, -300.0..300.0_f32), 1..40),
    ) {
        let spec = CameraSpec { zoom: Some(zoom), smoothing: 0.05, look_ahead: 30.0, drag: Some(true), ..CameraSpec::default() };
        let mut rig = Rig::new(spec, view, world, follows.then_some(world * 0.5));
        for (button, x, y) in moves {
            rig.framing.target.iter_mut().for_each(|target| target.0 += vec2(x, y));
            rig.camera.shake(20.0, 100.0);
            let buttons = ["left", "right", "up", "down", "zoom_in", "zoom_out", "click", "click"];
            rig.tick(&buttons[button..=button], Some(vec2(x, y) + 200.0));
            let seen = rig.camera.visible();
            for axis in 0..2 {
                if seen.size()[axis] < world[axis] - 1.0 {
                    prop_assert!(seen.min[axis] >= -1e-3 && seen.max[axis] <= world[axis] + 1e-3);
                    for blend in [0.0, 0.4, 1.0] {
                        prop_assert!(rig.drawn(Vec2::ZERO, blend)[axis] <= 0.0 && rig.drawn(world, blend)[axis] >= view[axis]);
                    }
                } else if seen.size()[axis] > world[axis] {
                    prop_assert!((seen.centre()[axis] - world[axis] / 2.0).abs() < 1e-3);
                }
            }
        }
    }

    #[test]
    fn a_followed_actor_stands_still_in_the_view_and_the_scenery_never_turns_back(
        view in sizes(700), zoom in zooms(), start in 5_000.0..1_000_000.0_f32,
        speed in (-4.0..4.0_f32, -4.0..4.0_f32),
    ) {
        let start = Vec2::splat(start);
        let mut rig = Rig::new(CameraSpec { zoom: Some(zoom), ..CameraSpec::default() }, view, Vec2::splat(1_048_576.0), Some(start));
        let (place, mut scenery) = (rig.drawn(start, 1.0), Vec::new());
        for _ in 0..60 {
            rig.walk(speed.into());
            for blend in [0.0, 0.3, 0.7, 1.0] {
                prop_assert_eq!(rig.drawn(rig.camera.target(blend).unwrap().0, blend), place);
                scenery.push(rig.drawn(start, blend));
            }
        }
        prop_assert!(is_monotone(&scenery));
    }

    #[test]
    fn with_a_dead_zone_or_smoothing_neither_actor_nor_scenery_turns_back(
        zoom in zooms(), zone in 0..60_u8, smoothing in prop::sample::select(&[0.0, 0.05, 0.3][..]),
        speed in (-4.0..4.0_f32, -4.0..4.0_f32),
    ) {
        let dead_zone = DeadZone { width: zone.into(), height: zone.into() };
        let mut rig = Rig::roomy(CameraSpec { zoom: Some(zoom), dead_zone, smoothing, ..CameraSpec::default() }, Some(MIDDLE));
        let mut scenery = Vec::new();
        for step in [speed.into(), Vec2::ZERO] {
            let mut actor = Vec::new();
            for _ in 0..120 {
                rig.walk(step);
                for blend in [0.0, 0.3, 0.7, 1.0] {
                    actor.push(rig.drawn(rig.camera.target(blend).unwrap().0, blend));
                    scenery.push(rig.drawn(MIDDLE, blend));
                }
            }
            prop_assert!(is_monotone(&actor), "{actor:?}");
        }
        prop_assert!(is_monotone(&scenery));
    }
}
