//! Actions: named lists of effects. They cover keys, doors and coins; the rest is for game code.

mod blast;
mod condition;
mod display;
mod effect;
mod feel;
mod journey;
mod meeting;
mod spec;
mod table;

pub use blast::BlastSpec;
pub use condition::Condition;
pub(crate) use display::Display;
pub use effect::Outcome;
pub(crate) use effect::{Effect, Target};
pub(crate) use feel::{RumbleSpec, SlowSpec};
pub(crate) use journey::GotoSpec;
pub(crate) use spec::Setting;
pub use spec::{EffectSpec, Effects, MoveSpec, ShakeSpec, SpawnSpec};
pub(crate) use table::{Actions, PICKUP, RESTART};
