//! The long forms of `goto` and `save`.

use serde::Deserialize;

use super::{effect::Effect, spec::Setting};
use crate::{
    base::{Checker, Name, TextOr},
    vars::Template,
    world::Kept,
};

/// Where to go.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GotoSpec {
    /// The level's file.
    pub level: Name,
    /// The actor of that level on whose centre the player arrives.
    pub at: Option<Name>,
}

/// Where to save, and under what caption.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SaveSpec {
    /// The slot's name.
    pub slot: Name,
    /// A template that a menu shows for it; by default the level's title.
    pub caption: Option<Name>,
}

impl GotoSpec {
    pub(crate) fn of(either: &TextOr<Self>) -> Self {
        either.clone().or_short(|level| Self { level, at: None })
    }

    pub(super) fn build(self, check: &mut Checker, setting: &Setting) -> Option<Effect> {
        let level = setting.assets.level(&self.level).map_err(|cause| check.fault_here(cause));
        let level = level.ok()?;
        if let Some(at) = self.at.clone() {
            (setting.landing)(level.clone(), at, check.under("at", |check| check.place()));
        }
        Some(Effect::Goto { level, at: self.at })
    }
}

impl SaveSpec {
    pub(super) fn of(either: &TextOr<Self>) -> Self {
        either.clone().or_short(|slot| Self { slot, caption: None })
    }

    pub(super) fn build(self, check: &mut Checker) -> Effect {
        check.ok("slot", Kept::check_name(&self.slot));
        if let Some(caption) = self.caption.as_ref().filter(|it| check.text("caption", it)) {
            check.ok("caption", Template::braces(caption));
        }
        Effect::Save { slot: self.slot, caption: self.caption }
    }
}
