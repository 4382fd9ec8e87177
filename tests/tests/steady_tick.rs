//! Once its buffers have grown, a tick allocates nothing.

use cuelight::prelude::*;

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut game = Harness::from_text(&App::plain(), "player: { x: 20, y: 20, physics: none }");
    let mut random = Random::new(1);
    for index in 0..400 {
        let position = vec2(100.0 + (index % 20) as f32 * 20.0, 60.0 + (index / 20) as f32 * 20.0);
        let velocity = vec2(random.range(-120.0..120.0), random.range(-120.0..120.0));
        let body = Body {
            position,
            velocity,
            size: Vec2::splat(8.0),
            physics: Physics::Dynamic,
            elasticity: 1.0,
            ..Body::default()
        };
        game.world_mut().spawn_with(body, Traits::default());
    }
    let (mut engine, input) = (game.engine().clone(), Input::holding(["right"]));
    let mut play = |ticks| (0..ticks).for_each(|_| engine.step(&input).unwrap());
    play(3000);
    assert_eq!(allocation_counter::measure(|| play(120)).count_total, 0);
}
