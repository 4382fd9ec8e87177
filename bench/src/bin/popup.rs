//! The nearest interactable in radius and cone, beside kiddo, at constant density.

use std::{hint::black_box, sync::Arc};

use cuelight::{
    prelude::*,
    sim::interact::{Cone, direction_of},
};
use cuelight_bench::{figure, interleaved, print_table};
use kiddo::{ImmutableKdTree, SquaredEuclidean};

const QUERIES: usize = 200_000;
/// The default player's: half of 60 degrees, and 0.2 rad of slack.
const HALF_ANGLE: f64 = 41.459;

struct Query {
    eye: Vec2,
    facing: f32,
    /// Each side is given the facing in the form that it works with.
    cone: Cone,
    ahead: Vec2,
}

fn main() {
    let rows = [(100.0, 64.0), (40.0, 48.0)].into_iter().flat_map(|(spacing, radius)| {
        [1_000, 100_000].map(|count| measure(count, spacing, radius))
    });
    let header = [
        "interactables",
        "mean spacing, px",
        "radius, px",
        "Cuelight, ns",
        "kiddo, ns",
        "ratio",
        "answers unlike the atan2 rule",
    ];
    print_table(&header, rows);
}

fn measure(count: usize, spacing: f32, radius: f32) -> Vec<String> {
    let (mut random, side) = (Random::new(count as u64), (count as f32).sqrt() * spacing);
    let mut place = || vec2(random.range(0.0..side), random.range(0.0..side));
    let centres: Vec<_> = (0..count).map(|_| place()).collect();
    let queries = (0..QUERIES).map(|_| (place(), place().x / side * 360.0));
    let queries: Vec<_> = queries
        .map(|(eye, facing)| Query {
            eye,
            facing,
            cone: Cone::new(facing, HALF_ANGLE),
            ahead: direction_of(facing),
        })
        .collect();

    let mut game = Harness::from_text(
        &App::plain(),
        &format!("player: null\nworld: {{ width: {side}, height: {side} }}"),
    );
    let components =
        vec![Component::Interactable(Interactable { radius, ..Interactable::default() })];
    let traits = Arc::new(Traits { components, ..Traits::default() });
    let spawn = |position: &Vec2| {
        game.world_mut().spawn_with(Body { position: *position, ..Body::default() }, traits.clone())
    };
    let actors: Vec<_> = centres.iter().map(spawn).collect();
    let world = game.wait(1).world();

    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(
        &centres.iter().map(Vec2::to_array).collect::<Vec<_>>(),
    )
    .unwrap();
    let cosine_squared = HALF_ANGLE.to_radians().cos().powi(2) as f32;
    let by_kiddo = |Query { eye, ahead, .. }: &Query| {
        let mut best = (f32::MAX, u32::MAX);
        tree.query(&eye.to_array())
            .within::<SquaredEuclidean<f32>>(radius * radius)
            .unsorted()
            .visit(|found| {
                let along = (centres[found.item as usize] - *eye).dot(*ahead);
                if found.distance < best.0
                    && along > 0.0
                    && along * along > cosine_squared * found.distance
                {
                    best = (found.distance, found.item);
                }
            });
        best.1
    };
    let [ours, theirs] = interleaved(
        15,
        [
            &mut || {
                queries
                    .iter()
                    .for_each(|query| _ = black_box(world.offered_from(query.eye, &query.cone)))
            },
            &mut || queries.iter().for_each(|query| _ = black_box(by_kiddo(query))),
        ],
    );

    let checked = &queries[..2000];
    let by_rule = |query| by_the_rule(query, &centres, radius).map(|index| actors[index]);
    let wrong = checked
        .iter()
        .filter(|query| world.offered_from(query.eye, &query.cone) != by_rule(query))
        .count();
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e9 / QUERIES as f64);
    let ratio = format!("{:.1}×", theirs / ours);
    vec![
        count.to_string(),
        spacing.to_string(),
        radius.to_string(),
        figure(ours),
        figure(theirs),
        ratio,
        format!("{wrong} of {}", checked.len()),
    ]
}

fn by_the_rule(query: &Query, centres: &[Vec2], radius: f32) -> Option<usize> {
    let offsets = centres.iter().map(|centre| (*centre - query.eye).as_dvec2()).enumerate();
    let offered = offsets.filter(|(_, offset)| {
        let angle = || {
            ((offset.y.atan2(offset.x).to_degrees() - f64::from(query.facing) + 180.0)
                .rem_euclid(360.0)
                - 180.0)
                .abs()
        };
        offset.length() < f64::from(radius) && angle() < HALF_ANGLE
    });
    offered
        .min_by(|(_, one), (_, other)| one.length().total_cmp(&other.length()))
        .map(|(index, _)| index)
}
