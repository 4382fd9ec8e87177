//! Particles in flight. None is stored: each follows from its burst's seed and age.

use glam::vec2;
use serde::{Deserialize, Serialize};

use super::{Particles, Queue, particles::STAGES};
use crate::base::{Color, PicturePoint, Vec2, limits, mix, whole};

/// Particles that were let go together.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub(crate) struct Burst {
    pub born: f64,
    pub origin: PicturePoint,
    /// The way that their emitter has just come. They are strewn along it, so a trail has no gaps.
    pub trail: Vec2,
    pub count: u32,
    pub seed: u32,
    /// In degrees.
    pub direction: f32,
    pub tint: Color,
}

/// A save may hold many thousands, so it does not name their fields.
type Stored = (f64, PicturePoint, Vec2, u32, u32, f32, [u8; 4]);

impl From<Stored> for Burst {
    fn from((born, origin, trail, count, seed, direction, tint): Stored) -> Self {
        let (count, tint) = (count.min(limits::PARTICLES), Color(tint));
        Self { born, origin, trail, count, seed, direction, tint }
    }
}

impl From<Burst> for Stored {
    fn from(Burst { born, origin, trail, count, seed, direction, tint }: Burst) -> Self {
        (born, origin, trail, count, seed, direction, tint.0)
    }
}

/// The bursts of one kind, oldest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Flock {
    bursts: Queue<Burst>,
    count: u32,
}

impl Flock {
    pub fn bursts(&self) -> impl Iterator<Item = &Burst> {
        self.bursts.iter()
    }

    /// The particles of all its bursts.
    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn add(&mut self, burst: Burst) {
        self.count += burst.count;
        self.bursts.push(burst);
    }

    /// Forgets those that were born by a time, and says whether any are left.
    pub fn outlive(&mut self, born: f64) -> bool {
        while let Some(burst) = self.bursts.pop_if(|burst| burst.born <= born) {
            self.count = self.count.saturating_sub(burst.count);
        }
        self.bursts.len() > 0
    }
}

/// A burst at one moment.
pub(crate) struct Flight<'a> {
    kind: &'a Particles,
    burst: &'a Burst,
    seed: u64,
    /// In ticks.
    pub age: f32,
    /// How far a particle has come for each pixel a tick that it began with.
    travel: f32,
    fall: Vec2,
}

/// One particle at one moment.
pub(crate) struct Particle {
    /// From its burst's origin.
    pub offset: Vec2,
    pub color: Color,
    pub width: f32,
    /// The way that its right side points, if its kind spins.
    pub turn: Option<Vec2>,
}

impl<'a> Flight<'a> {
    /// `None` once all its particles are gone.
    pub fn of(burst: &'a Burst, kind: &'a Particles, time: f64) -> Option<Self> {
        let age = Some((time - burst.born).max(0.0) as f32).filter(|age| *age < kind.life)?;
        let travel =
            if kind.drag > 0.0 { -libm::expm1f(-kind.drag * age) / kind.drag } else { age };
        let fall = Vec2::Y * (kind.gravity * age * age / 2.0);
        Some(Self { kind, burst, seed: mix([burst.seed.into()]), age, travel, fall })
    }

    /// No particle shows further than this from the origin along an axis.
    pub fn reach(&self) -> f32 {
        let Particles { radius, speed, girth, .. } = *self.kind;
        let trail = self.burst.trail.abs().max_element();
        radius + speed * self.travel + self.fall.y.abs() + girth + trail
    }

    /// The particle of an index, while it lives.
    #[inline]
    pub fn particle(&self, index: u32) -> Option<Particle> {
        let (kind, burst) = (self.kind, self.burst);
        let [heading, pace, luck, along] = dice(self.seed, 2 * index);
        let life = kind.min_life + (kind.life - kind.min_life) * luck;
        let &(color, width) = kind.stages.get((self.age / life * STAGES as f32) as usize)?;
        let heading = unit(burst.direction + kind.spread * (heading - 0.5));
        let speed = kind.min_speed + (kind.speed - kind.min_speed) * pace;
        let offset = heading * (speed * self.travel) + self.fall - burst.trail * along;
        let color = if burst.tint == Color::WHITE { color } else { color.tinted(burst.tint) };
        if kind.radius == 0.0 && kind.spin == 0.0 {
            return Some(Particle { offset, color, width, turn: None });
        }
        let [bearing, distance, angle, spin] = dice(self.seed, 2 * index + 1);
        let offset = offset + unit(360.0 * bearing) * (kind.radius * distance.sqrt());
        let angle = 360.0 * angle + kind.spin * (2.0 * spin - 1.0) * self.age;
        Some(Particle { offset, color, width, turn: (kind.spin != 0.0).then(|| unit(angle)) })
    }
}

/// Four numbers from 0 up to 1: the throw of an index, in the SplitMix64 stream of a seed.
#[inline]
fn dice(seed: u64, throw: u32) -> [f32; 4] {
    let bits = seed.wrapping_add(u64::from(throw).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    let bits = bits ^ bits >> 31;
    [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65536.0)
}

/// The unit vector of an angle in degrees, to a thousandth, at a fraction of a sine's cost.
#[inline]
fn unit(degrees: f32) -> Vec2 {
    let turns = Vec2::splat(degrees * (1.0 / 360.0)) + vec2(0.25, 0.0);
    let part = turns - whole(turns);
    let parabola = part * (8.0 - 16.0 * part.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interact::direction_of;

    #[test]
    fn the_quick_sine_is_close() {
        for degrees in (-7200..7200).map(|tenths| tenths as f32 / 10.0) {
            assert!(unit(degrees).abs_diff_eq(direction_of(degrees), 0.0012), "{degrees}");
        }
    }
}
