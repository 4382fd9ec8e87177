//! The interaction geometry against a plain oracle of `atan2` and a square root.

use approx::abs_diff_eq;
use cuelight_sim::internal::{
    base::{Vec2, vec2},
    interact::{Cone, Reach, ReachIndex},
};
use proptest::{prelude::*, test_runner::RngSeed};

#[derive(Clone, Copy, Debug)]
struct Look {
    eye: Vec2,
    facing: f32,
    half_angle: f64,
}

impl Look {
    fn cone(self) -> Cone {
        Cone::new(self.facing, self.half_angle)
    }

    fn offers(self, centre: Vec2, radius: f32) -> bool {
        ReachIndex::new([Reach { centre, radius, item: () }])
            .nearest(self.eye, &self.cone(), |()| true)
            .is_some()
    }

    /// The rule as the manual words it; `None` so near an edge that rounding may decide.
    fn oracle(self, centre: Vec2, radius: f32, slack: f64) -> Option<bool> {
        let (x, y) = (
            f64::from(centre.x) - f64::from(self.eye.x),
            f64::from(centre.y) - f64::from(self.eye.y),
        );
        let distance = (x * x + y * y).sqrt();
        let angle = ((y.atan2(x).to_degrees() - f64::from(self.facing) + 180.0).rem_euclid(360.0)
            - 180.0)
            .abs();
        let is_on_edge = abs_diff_eq!(distance, f64::from(radius), epsilon = slack)
            || abs_diff_eq!(angle, self.half_angle, epsilon = (slack / distance).to_degrees());
        (!is_on_edge).then_some(
            distance < f64::from(radius) && (angle < self.half_angle || self.half_angle >= 180.0),
        )
    }
}

fn point(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

fn look() -> impl Strategy<Value = Look> {
    (point(1000.0), -2000.0_f32..2000.0, 0.0..200.0).prop_map(|(eye, facing, half_angle)| Look {
        eye,
        facing,
        half_angle,
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn agrees_with_the_oracle(look in look(), offset in point(100.0), radius in 0.0_f32..150.0) {
        if let Some(expected) = look.oracle(look.eye + offset, radius, 1e-3) {
            prop_assert_eq!(look.offers(look.eye + offset, radius), expected);
        }
    }

    #[test]
    fn turning_and_shifting_change_nothing(
        look in look(), offset in point(100.0), radius in 0.0_f32..150.0, turn in -720.0_f32..720.0, shift in point(5000.0),
    ) {
        prop_assume!(look.oracle(look.eye + offset, radius, 0.02).is_some());
        let moved = Look { eye: look.eye + shift, facing: look.facing + turn, ..look };
        let turned = Vec2::from_angle(turn.to_radians()).rotate(offset);
        prop_assert_eq!(moved.offers(moved.eye + turned, radius), look.offers(look.eye + offset, radius));
    }

    #[test]
    fn more_radius_or_cone_never_hides(
        look in look(), offset in point(60.0), radius in 0.0_f32..150.0, further in 0.0_f32..50.0, wider in 0.0..90.0,
    ) {
        let centre = look.eye + offset;
        if look.offers(centre, radius) {
            let wide = Look { half_angle: look.half_angle + wider, ..look };
            prop_assert!(look.offers(centre, radius + further) && wide.offers(centre, radius));
        }
    }

    #[test]
    fn the_index_finds_what_a_linear_scan_finds(
        look in look(),
        discs in prop::collection::vec((point(1.0), prop_oneof![0.0_f32..80.0, 0.0_f32..3000.0]), 0..120),
        spread in prop::sample::select(vec![30.0_f32, 300.0, 1e6]),
    ) {
        let discs = (0..).zip(discs).map(|(item, (offset, radius)): (u32, _)| {
            // Whole pixels, so that ties are common, and a few far off, so that cells share buckets.
            let reach = if item % 3 == 0 { spread } else { 30.0 };
            Reach { centre: (look.eye + offset * reach).round(), radius, item }
        });
        let (discs, eye, accept): (Vec<_>, _, _) = (discs.collect(), look.eye.round(), |item| item % 7 != 0);
        let mut scanned = None;
        discs.iter().for_each(|disc| disc.compete(eye, &look.cone(), accept, &mut scanned));
        prop_assert_eq!(ReachIndex::new(discs).nearest(eye, &look.cone(), accept), scanned);
    }
}

#[test]
fn edges_are_outside_and_no_distance_is_inside() {
    let look = |facing, half_angle| Look { eye: Vec2::ZERO, facing, half_angle };
    for quarter in -8_i8..8 {
        let facing = f32::from(quarter) * 90.0;
        let ahead = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][quarter.rem_euclid(4) as usize] * 10.0;
        assert!(look(facing, 180.0).offers(-ahead, 99.0), "a full cone has no edge");
        for (half_angle, offset) in
            [(0.0, ahead), (45.0, ahead + ahead.perp()), (90.0, ahead.perp())]
        {
            assert!(!look(facing, half_angle).offers(offset, 99.0), "{facing} {half_angle}");
            assert!(look(facing, half_angle + 0.01).offers(offset, 99.0), "{facing} {half_angle}");
        }
        assert!(look(facing, 0.0).offers(Vec2::ZERO, 1.0));
    }
    assert!(!look(0.0, 90.0).offers(vec2(3.0, 4.0), 5.0));
    assert!(!look(0.0, 90.0).offers(Vec2::ZERO, 0.0));
}
