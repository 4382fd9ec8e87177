//! Look-ups over the actors. All are derived, and shared between clones until they change.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::{component::Component, slots::ActorId, traits::Traits};
use crate::base::Name;

pub(crate) type Names = Arc<FxHashMap<Arc<str>, ActorId>>;
type Roster = Arc<BTreeSet<ActorId>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Rosters {
    /// The last actor that had each name, which may be gone by now.
    pub names: Names,
    pub tags: Arc<BTreeMap<Name, Roster>>,
    pub sensors: Roster,
    pub unboxed: Roster,
    /// No actor's `picture` reaches further from its centre.
    pub picture_reach: f32,
    /// The empty slots. The lowest is filled first, so that a save need not list them.
    pub free: Arc<BTreeSet<u32>>,
}

impl Rosters {
    pub fn enrol(&mut self, id: ActorId, traits: &Traits) {
        self.picture_reach = self.picture_reach.max(traits.picture_reach());
        self.update(traits, |roster| roster.insert(id));
    }

    pub fn strike(&mut self, id: ActorId, traits: &Traits) {
        self.update(traits, |roster| roster.remove(&id));
    }

    fn update(&mut self, traits: &Traits, change: impl Fn(&mut BTreeSet<ActorId>) -> bool) {
        for tag in &traits.tags {
            change(Arc::make_mut(Arc::make_mut(&mut self.tags).entry(tag.clone()).or_default()));
        }
        if traits.is_unboxed() {
            change(Arc::make_mut(&mut self.unboxed));
        }
        if traits.components.contains(&Component::Sensor) {
            change(Arc::make_mut(&mut self.sensors));
        }
    }
}
