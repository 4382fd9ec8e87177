//! The loads as Rust games, which make in code what a level would list.

use cuelight::prelude::*;

use crate::loads::{BURSTS_A_TICK, VIEW};

/// The centres of so many sprites.
pub fn scattered(count: usize) -> impl Iterator<Item = Vec2> {
    let mut random = Random::new(1);
    (0..count).map(move |_| VIEW.map(|side| random.range(8..side - 8) as f32).into())
}

/// Spawns an actor for each sprite.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spawner;

impl Game for Spawner {
    fn start(&mut self, world: &mut World) {
        scattered(world.number("count") as usize).for_each(|at| _ = world.spawn("disc", at));
    }

    fn update(&mut self, _: &mut World) {}
}

/// Keeps the places itself, and draws a sprite at each.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sketcher(Vec<Vec2>);

impl Game for Sketcher {
    fn start(&mut self, world: &mut World) {
        self.0.extend(scattered(world.number("count") as usize));
    }

    fn update(&mut self, _: &mut World) {}

    fn draw(&self, _: &World, canvas: &mut Canvas) {
        self.0.iter().for_each(|at| canvas.sprite("s0", *at, Color::WHITE));
    }
}

/// Sets off bursts all over the view.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fireworks;

impl Game for Fireworks {
    fn update(&mut self, world: &mut World) {
        for _ in 0..BURSTS_A_TICK {
            let place = spark_origin(world.random());
            world.burst("sparks", place);
        }
    }
}

/// A place from which no spark can leave the view.
pub fn spark_origin(random: &mut Random) -> Vec2 {
    VIEW.map(|side| random.range(64.0..side as f32 - 64.0)).into()
}
