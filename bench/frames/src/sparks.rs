//! The baseline's particles, which are moved in a `Vec`.

use cuelight::prelude::*;

use crate::games::spark_origin;

pub const SIZE: u32 = 2;
pub const SPEED: f32 = 60.0;
pub const LIFE_TICKS: u32 = 60;

struct Spark {
    place: Vec2,
    velocity: Vec2,
    age: u32,
}

#[derive(Default)]
pub struct Sparks {
    all: Vec<Spark>,
    random: Random,
}

impl Sparks {
    pub fn new(count: u32) -> Self {
        let mut random = Random::new(1);
        let all = (0..count).map(|index| Spark::new(index * LIFE_TICKS / count, &mut random));
        Self { all: all.collect(), random }
    }

    /// Moves each, and gives its top left corner and its colour, which fades.
    pub fn advance(&mut self) -> impl Iterator<Item = (Vec2, [u8; 4])> {
        self.all.iter_mut().map(|spark| {
            (spark.place, spark.age) = (spark.place + spark.velocity * TICK, spark.age + 1);
            if spark.age == LIFE_TICKS {
                *spark = Spark::new(0, &mut self.random);
            }
            (spark.place, [255, 160, 32, (255 - 191 * spark.age / LIFE_TICKS) as u8])
        })
    }
}

impl Spark {
    fn new(age: u32, random: &mut Random) -> Self {
        let heading = Vec2::from_angle(random.range(0.0..std::f32::consts::TAU));
        let velocity = heading * random.range(SPEED / 4.0..SPEED);
        Self { place: spark_origin(random), velocity, age }
    }
}
