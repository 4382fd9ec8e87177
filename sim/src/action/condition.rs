use serde::{Deserialize, Serialize};

use crate::{
    base::{Checker, Name, is_default},
    vars::{Value, Vars},
};

/// A test of a var or of a save slot, which holds if all that it gives does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// The var's name.
    pub var: Option<Name>,
    /// The least that it may be.
    pub at_least: Option<f64>,
    /// The most that it may be.
    pub at_most: Option<f64>,
    /// The number or string that it must be.
    pub equals: Option<Value>,
    /// The slot that must hold a save.
    pub slot: Option<Name>,
    /// Whether it holds only when the rest does not.
    #[serde(skip_serializing_if = "is_default")]
    pub not: bool,
}

impl Condition {
    pub(crate) fn check(&self, check: &mut Checker) {
        let compares = self.at_least.is_some() || self.at_most.is_some() || self.equals.is_some();
        if self.var.is_some() && !compares {
            check.fault_here("an `if` needs `at_least`, `at_most` or `equals`");
        } else if compares || self.slot.is_none() {
            check.required("var", self.var.as_ref());
        }
    }

    pub(crate) fn holds(&self, vars: &Vars, has_slot: impl FnOnce(&str) -> bool) -> bool {
        let value = vars.get(self.var.as_deref().unwrap_or_default());
        let holds = self.at_least.is_none_or(|least| value.number() >= least)
            && self.at_most.is_none_or(|most| value.number() <= most)
            && self.equals.as_ref().is_none_or(|wanted| value == wanted)
            && self.slot.as_deref().is_none_or(has_slot);
        holds != self.not
    }
}
