//! The effects of action games, as a file describes them.

use serde::Deserialize;

use super::{Effect, Setting};
use crate::base::{Checker, Name, limits, vec2};

/// A blow.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PushSpec {
    /// The name of the actor, or `self` or `who`.
    pub actor: Name,
    /// The speed to add to the right.
    #[serde(default)]
    pub vx: f32,
    /// The speed to add downward.
    #[serde(default)]
    pub vy: f32,
    /// The speed to add straight away from `self`, or from `who` if that is the one pushed.
    #[serde(default)]
    pub away: f32,
}

/// A hit-stop.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FreezeSpec {
    /// For how long.
    pub ms: f32,
}

/// Slow motion.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SlowSpec {
    /// How fast play runs, from 0.01 to 1.
    pub rate: f32,
    /// For how long, by the clock on the wall.
    pub ms: f32,
}

/// A shake of gamepads.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RumbleSpec {
    /// The name of the player, or `who`; by default all of them.
    pub player: Option<Name>,
    /// From 0 to 1.
    pub strength: f32,
    /// For how long.
    pub ms: f32,
}

impl Default for RumbleSpec {
    fn default() -> Self {
        Self { player: None, strength: 0.5, ms: 200.0 }
    }
}

impl PushSpec {
    pub(super) fn build(&self, check: &mut Checker, setting: &Setting) -> Effect {
        for (key, speed) in [("vx", self.vx), ("vy", self.vy), ("away", self.away)] {
            check.range(key, speed, -limits::SPEED..=limits::SPEED);
        }
        let target = setting.target(check, "actor", &self.actor);
        Effect::Push { target, velocity: vec2(self.vx, self.vy), away: self.away }
    }
}

impl FreezeSpec {
    pub(super) fn build(&self, check: &mut Checker) -> Effect {
        check.range("ms", self.ms, limits::MILLISECONDS);
        Effect::Freeze(self.ms)
    }
}

impl SlowSpec {
    pub(crate) fn check(&self, check: &mut Checker) {
        check.range("rate", self.rate, 0.01..=1.0);
        check.range("ms", self.ms, limits::MILLISECONDS);
    }
}

impl RumbleSpec {
    pub(crate) fn check(&self, check: &mut Checker) {
        check.range("strength", self.strength, 0.0..=1.0);
        check.range("ms", self.ms, 0.0..=60_000.0);
    }

    pub(super) fn build(&self, check: &mut Checker, setting: &Setting) -> Effect {
        self.check(check);
        let player = self.player.as_ref().map(|name| setting.player(check, "player", name));
        Effect::Rumble { player, strength: self.strength, milliseconds: self.ms }
    }
}
