//! Actions: named lists of effects. They cover keys, doors and coins; the rest is for game code.

mod effect;
mod spec;
mod table;

pub use effect::Outcome;
pub(crate) use effect::{Effect, Target};
pub(crate) use spec::Setting;
pub use spec::{ConditionSpec, EffectSpec, Effects, MoveSpec, ShakeSpec, SpawnSpec};
pub(crate) use table::{Actions, PICKUP, RESTART};
