//! A player who mashes buttons.

use cuelight::{
    Engine,
    error::Result,
    sim::base::{Input, Pad, Random, ViewPoint, button, vec2},
};

/// Plays this many ticks with random buttons, sticks and pointers, calling `watch` after each.
pub fn play(
    engine: &mut Engine,
    random: &mut Random,
    ticks: u64,
    mut watch: impl FnMut(&Engine),
) -> Result<()> {
    let mut input = Input::default();
    for _ in 0..ticks {
        if random.chance(0.1) {
            let level = engine.world().level();
            let buttons = level.button_names();
            input =
                Input::holding(buttons.filter(|name| {
                    random.chance(if *name == button::PAUSE { 0.02 } else { 0.25 })
                }));
            for seat in 0..level.seats() {
                let mut tilt = || {
                    vec2(random.range(-1.0..1.0), random.range(-1.0..1.0))
                        * f32::from(random.chance(0.3))
                };
                let (stick, aim) = (tilt().into(), tilt().into());
                input.set_pad(seat, Pad { stick, aim, ..input.pad(0) });
            }
            let place = vec2(random.range(-0.1..1.1), random.range(-0.1..1.1)) * level.view();
            input.pointer = random.chance(0.7).then_some(ViewPoint(place.floor()));
        }
        engine.step(&input)?;
        watch(engine);
    }
    Ok(())
}

/// How much of something a test does: `usual`, unless the environment variable asks for more.
pub fn effort(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |count| count.parse().expect("a whole number"))
}
