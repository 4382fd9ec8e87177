//! Where a `goto` lands. No level can check that alone, so the host does once it has both.

use std::{collections::BTreeSet, sync::Arc};

use super::Level;
use crate::{
    actor::Cast,
    base::{KeyPath, Name, order, unknown},
};

/// A `goto` that names an actor of another level.
#[derive(Clone, Debug)]
pub struct Landing {
    /// The path of that level.
    pub level: Name,
    /// That actor's name.
    pub at: Name,
    /// Where that name is written. The first step is the index of a part.
    pub key: KeyPath,
}

/// The actors of a level that a `goto` can land on.
pub struct Destinations {
    cast: Arc<Cast>,
    spawned: BTreeSet<Name>,
}

impl Level {
    /// Each `goto` of its effects that has an `at`.
    #[doc(hidden)]
    pub fn landings(&self) -> &[Landing] {
        &self.landings
    }

    /// As much of it as it takes to check the landings of other levels.
    #[doc(hidden)]
    pub fn destinations(&self) -> Destinations {
        Destinations { cast: self.cast.clone(), spawned: self.spawned_names.clone() }
    }
}

impl Destinations {
    /// Refuses a name that none of them has.
    pub fn check(&self, name: &Name) -> Result<(), String> {
        let Self { cast, spawned } = self;
        let exists = cast.has(name) || spawned.contains(name) || cast.slot_drawn_as(name).is_some();
        let known = || order::sorted(cast.names().chain(spawned));
        exists.then_some(()).ok_or_else(|| unknown("actor to arrive at", name, known()))
    }
}
