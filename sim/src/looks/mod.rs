//! What only shows: particles, lights, flashes and fades. None of it is hashed, and none of it draws
//! on the game's random numbers.
//!
//! The state holds only what began and when. How a thing looks now is worked out as it is drawn, so
//! a run that nobody watches pays nothing for it, and a checkpoint copies next to nothing.

mod burst;
mod fade;
mod float;
mod jolt;
mod light;
mod particles;
mod queue;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use burst::{Burst, Flight, Flock};
pub(crate) use fade::Fade;
pub(crate) use float::Float;
pub use float::FloatStyle;
pub(crate) use jolt::{Jolt, SCALE};
pub use light::Light;
pub(crate) use particles::Particles;
pub use particles::{ParticlesSpec, Spray};
pub(crate) use queue::Queue;
use serde::{Deserialize, Serialize};

use crate::{
    actor::ActorId,
    base::{Color, Name, TICKS_PER_SECOND, Vec2, limits},
};

/// A level's kinds of particles, by name.
pub(crate) type ParticleKinds = BTreeMap<Name, Particles>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Looks {
    /// In ticks. It stands still under a screen, and goes on through a hit-stop.
    pub now: f64,
    /// How much the last tick added to it.
    pub stride: f64,
    /// How many seeds have been handed out.
    seeds: u32,
    pub flocks: BTreeMap<Name, Flock>,
    pub floats: Queue<Float>,
    pub flashes: Arc<BTreeMap<ActorId, Jolt<Color>>>,
    pub squashes: Arc<BTreeMap<ActorId, Jolt<Vec2>>>,
    /// Takes the place of the level's.
    pub ambient: Option<Fade>,
    /// Covers all but the open screen.
    pub veil: Fade,
}

impl Looks {
    /// Lets some ticks pass, and forgets what is over.
    pub fn advance(&mut self, stride: f64, kinds: &ParticleKinds) {
        (self.now, self.stride) = (self.now + stride, stride);
        // A frame may still show any time since the tick before.
        let shown = self.now - stride;
        self.veil.advance();
        self.ambient.iter_mut().for_each(Fade::advance);
        self.flocks.retain(|name, flock| {
            kinds.get(name).is_some_and(|kind| flock.outlive(shown - f64::from(kind.life)))
        });
        while self.floats.pop_if(|float| float.progress(shown).is_none()).is_some() {}
        jolt::forget_ended(&mut self.flashes, shown);
        jolt::forget_ended(&mut self.squashes, shown);
    }

    /// The time of a frame that is `blend` of the way from the last tick to this one.
    pub fn time(&self, blend: f32) -> f64 {
        self.now - self.stride * f64::from(1.0 - blend)
    }

    /// A number for whatever is to look or sound random, other than the last.
    pub fn seed(&mut self) -> u32 {
        self.seeds = self.seeds.wrapping_add(1);
        self.seeds
    }

    /// How many particles may be in flight.
    pub fn particle_count(&self) -> u32 {
        self.flocks.values().fold(0, |sum, flock| sum.saturating_add(flock.count()))
    }

    /// Adds as much of a burst as the limit leaves room for.
    pub fn add_burst(&mut self, kind: &Name, burst: Burst) {
        let count = burst.count.min(limits::PARTICLES.saturating_sub(self.particle_count()));
        if count > 0 {
            self.flocks.entry(kind.clone()).or_default().add(Burst { count, ..burst });
        }
    }

    pub fn add_float(&mut self, float: Float) {
        let is_full = self.floats.len() >= limits::FLOATS;
        self.floats.pop_if(|_| is_full);
        self.floats.push(float);
    }
}

/// A time in ticks, which need not be whole.
fn ticks(milliseconds: f32) -> f32 {
    milliseconds * TICKS_PER_SECOND as f32 / 1000.0
}

/// How far along something is that began at one time and lasts so long; `None` once it is over.
fn progress(began: f64, milliseconds: f32, time: f64) -> Option<f32> {
    let (age, length) = ((time - began).max(0.0) as f32, ticks(milliseconds));
    (age < length).then(|| age / length)
}
