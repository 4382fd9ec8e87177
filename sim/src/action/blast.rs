//! The effect on all that is in a circle.

use serde::Deserialize;

use super::{effect::Effect, spec::Setting};
use crate::{
    assets::Kind,
    base::{Checker, Name, limits},
};

/// What happens to the other actors around the one that ran the action.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BlastSpec {
    /// It reaches the boxes that are nearer than this.
    pub radius: f32,
    /// It reaches only the actors with this tag.
    pub tag: Option<Name>,
    /// The speed that it adds to each dynamic one, outwards; below 0 it pulls.
    #[serde(default)]
    pub speed: f32,
    /// The action that it runs with each as `self`.
    pub run: Option<Name>,
}

impl BlastSpec {
    pub(super) fn build(&self, check: &mut Checker, setting: &Setting) -> Effect {
        check.range("radius", self.radius, limits::RADIUS);
        check.range("speed", self.speed, -limits::SPEED..=limits::SPEED);
        setting.scope.refer(check, "run", Kind::Action, self.run.as_ref());
        Effect::Blast(self.clone())
    }
}
