//! Kinds of particles, as a level describes them.

use std::sync::Arc;

use serde::Deserialize;

use super::ticks;
use crate::{
    assets::Scope,
    base::{Blend, Checker, Color, Name, OneOrMore, Sprite, TICK, Vec2, limits},
};

/// In how many steps colour and size change over a particle's life.
pub(super) const STAGES: usize = 64;

/// An entry of a level's `particles`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ParticlesSpec {
    /// How many there are in a burst; by default 12.
    pub count: u32,
    /// How many an actor emits each second; by default 30.
    pub rate: f32,
    /// The speed of the fastest, in pixels a second; by default 60.
    pub speed: f32,
    /// The speed of the slowest; by default a quarter of `speed`.
    pub min_speed: Option<f32>,
    /// The life of the longest lived, in milliseconds; by default 500.
    pub ms: f32,
    /// The life of the shortest lived; by default `ms`.
    pub min_ms: Option<f32>,
    /// Their width in pixels, or a list of widths over their life; by default the sprite's, else 2.
    pub size: Option<OneOrMore<f32>>,
    /// Their colour or tint, or a list of colours over their life; by default white.
    pub color: Option<OneOrMore<Color>>,
    /// What they show in place of a square. It plays from their birth.
    pub sprite: Option<Name>,
    /// The way that they fly, in degrees clockwise from the right.
    pub direction: f32,
    /// The width of their fan, in degrees; by default 360.
    pub spread: f32,
    /// How far from the centre they may be born, in pixels.
    pub radius: f32,
    /// Their downward acceleration, in pixels a second squared.
    pub gravity: f32,
    /// How quickly they lose the speed that they began with: at 1, two thirds of it in a second.
    pub drag: f32,
    /// How fast they may turn either way, in degrees a second.
    pub spin: f32,
    /// How they are mixed with what is under them.
    pub blend: Blend,
    /// Whether darkness dims them, as it does by default.
    pub lit: bool,
    /// Their place among the actors' priorities; by default over all.
    pub priority: Option<i32>,
}

impl Default for ParticlesSpec {
    fn default() -> Self {
        Self {
            count: 12,
            rate: 30.0,
            speed: 60.0,
            min_speed: None,
            ms: 500.0,
            min_ms: None,
            size: None,
            color: None,
            sprite: None,
            direction: 0.0,
            spread: 360.0,
            radius: 0.0,
            gravity: 0.0,
            drag: 0.0,
            spin: 0.0,
            blend: Blend::Normal,
            lit: true,
            priority: None,
        }
    }
}

/// How one burst differs from its kind.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "particles: { blood: { spread: 40 } }");
/// # let world = game.world_mut();
/// let upward = Spray { direction: Some(-90.0), count: Some(30), ..Spray::default() };
/// world.burst_with("blood", vec2(40.0, 40.0), upward);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spray {
    /// How many particles it has.
    pub count: Option<u32>,
    /// The way that they fly, in degrees clockwise from the right.
    pub direction: Option<f32>,
    /// Multiplies their colour.
    pub tint: Option<Color>,
}

impl Spray {
    pub(crate) fn check(&self, check: &mut Checker) {
        self.count.map(|count| check.range("count", count, 0..=limits::PARTICLES));
        self.direction.map(|direction| check.range("direction", direction, -1e9..=1e9));
    }
}

/// A kind of particles, in ticks, pixels and degrees.
pub(crate) struct Particles {
    pub count: u32,
    pub rate: f64,
    pub speed: f32,
    pub min_speed: f32,
    pub life: f32,
    pub min_life: f32,
    pub direction: f32,
    pub spread: f32,
    pub radius: f32,
    pub gravity: f32,
    pub drag: f32,
    pub spin: f32,
    /// The colour and the width at each stage of life.
    pub stages: [(Color, f32); STAGES],
    /// How far from its centre the largest is drawn.
    pub girth: f32,
    pub sprite: Option<Arc<Sprite>>,
    pub blend: Blend,
    pub is_lit: bool,
    pub priority: i32,
}

impl Particles {
    /// No particle shows further than this from where it was let go.
    pub fn reach(&self) -> f32 {
        let fall = self.gravity.abs() * self.life * self.life / 2.0;
        self.radius + self.speed * self.life + fall + self.girth
    }
}

impl ParticlesSpec {
    pub(crate) fn build(&self, check: &mut Checker, scope: &mut Scope) -> Particles {
        let sprite = self.sprite.as_ref().and_then(|name| check.ok("sprite", scope.sprite(name)));
        let own = sprite.as_ref().map_or(Vec2::splat(2.0), |sprite| sprite.size());
        let (width, white) = ([own.x], [Color::WHITE]);
        let sizes = self.size.as_ref().map_or(&width[..], |sizes| &sizes.0);
        let colors = self.color.as_ref().map_or(&white[..], |colors| &colors.0);
        self.check(check);
        let stages = std::array::from_fn(|stage| {
            let size = between(sizes, stage, |from, to, part| from + (to - from) * part);
            (between(colors, stage, Color::mixed), size)
        });
        Particles {
            count: self.count,
            rate: f64::from(self.rate) / f64::from(ticks(1000.0)),
            speed: self.speed * TICK,
            min_speed: self.min_speed.unwrap_or(self.speed / 4.0) * TICK,
            life: ticks(self.ms),
            min_life: ticks(self.min_ms.unwrap_or(self.ms)),
            direction: self.direction,
            spread: self.spread,
            radius: self.radius,
            gravity: self.gravity * TICK * TICK,
            drag: self.drag * TICK,
            spin: self.spin * TICK,
            stages,
            girth: sizes.iter().copied().fold(0.0, f32::max) * own.length() / own.x / 2.0,
            sprite,
            blend: self.blend,
            is_lit: self.lit,
            priority: self.priority.unwrap_or(i32::MAX),
        }
    }

    fn check(&self, check: &mut Checker) {
        let either_way = -limits::SPEED..=limits::SPEED;
        Spray { count: Some(self.count), direction: Some(self.direction), tint: None }.check(check);
        check.range("rate", self.rate, 0.0..=limits::PARTICLES as f32);
        if check.range("speed", self.speed, 0.0..=limits::SPEED) {
            self.min_speed.map(|speed| check.range("min_speed", speed, 0.0..=self.speed));
        }
        if check.range("ms", self.ms, limits::MILLISECONDS) {
            self.min_ms.map(|ms| check.range("min_ms", ms, 0.0..=self.ms));
        }
        for &size in self.size.iter().flat_map(|sizes| &sizes.0) {
            check.range("size", size, 0.0..=limits::VIEW_SIDE as f32);
        }
        check.range("spread", self.spread, 0.0..=360.0);
        check.range("radius", self.radius, 0.0..=limits::WORLD_SIDE);
        check.range("gravity", self.gravity, either_way.clone());
        check.range("drag", self.drag, 0.0..=1000.0);
        check.range("spin", self.spin, either_way);
    }
}

/// The value at a stage of life, among some that are spaced evenly over it.
fn between<T: Copy>(values: &[T], stage: usize, mix: fn(T, T, f32) -> T) -> T {
    let last = values.len() - 1;
    let place = (stage * last) as f32 / (STAGES - 1) as f32;
    mix(values[place as usize], values[last.min(place as usize + 1)], place.fract())
}
