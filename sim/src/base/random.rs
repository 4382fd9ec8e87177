use rand::{
    RngExt, SeedableRng,
    distr::uniform::{SampleRange, SampleUniform},
    seq::{IndexedRandom, SliceRandom},
};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// A seeded stream of random numbers, held as data and the same on every machine.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// let dice: &mut Random = world.random();
/// let damage = if dice.chance(0.1) { 12 } else { dice.range(1..=6) };
/// world.add("health", -damage);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Default for Random {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Random {
    /// The stream of a seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A number in a range such as `1..=6` or `0.0..1.0`.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn range<T: SampleUniform>(&mut self, range: impl SampleRange<T>) -> T {
        self.0.random_range(range)
    }

    /// True with a probability from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    /// One of the items, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.choose(&mut self.0)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}
