//! Look-ups over the actors, shared between clones until they change.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{component::Component, slots::ActorId, traits::Traits};
use crate::base::Name;

type Roster = Arc<BTreeSet<ActorId>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Rosters {
    /// The names of living actors that were made in play, both ways.
    names: Arc<(BTreeMap<Name, ActorId>, BTreeMap<ActorId, Name>)>,
    pub tags: Arc<BTreeMap<Name, Roster>>,
    pub sensors: Roster,
    /// No round sensor has a larger radius.
    pub sensor_reach: f32,
    /// By the name of what they go after.
    pub chasers: Arc<BTreeMap<Option<Name>, Roster>>,
    pub unboxed: Roster,
    pub posed: Roster,
    pub ladders: Roster,
    pub emitters: Roster,
    pub lights: Roster,
    /// No actor's light reaches further.
    pub light_reach: f32,
    /// No actor's `picture` reaches further from its centre.
    pub picture_reach: f32,
    /// The empty slots. The lowest is filled first, so that a save need not list them.
    pub free: Arc<BTreeSet<u32>>,
}

impl Rosters {
    pub fn enrol(&mut self, id: ActorId, traits: &Traits) {
        self.picture_reach = self.picture_reach.max(traits.picture_reach());
        self.sensor_reach = self.sensor_reach.max(traits.sensor_radius().unwrap_or(0.0));
        self.light_reach = self.light_reach.max(traits.light.map_or(0.0, |light| light.radius));
        self.update(traits, |roster| roster.insert(id));
    }

    pub fn strike(&mut self, id: ActorId, traits: &Traits) {
        self.update(traits, |roster| roster.remove(&id));
    }

    pub fn christen(&mut self, id: ActorId, name: Name) {
        let (ids, names) = Arc::make_mut(&mut self.names);
        ids.insert(name.clone(), id);
        names.insert(id, name);
    }

    #[inline]
    pub fn name(&self, id: ActorId) -> Option<&Name> {
        self.names.1.get(&id)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.names.0.keys()
    }

    pub fn find(&self, name: &str) -> Option<ActorId> {
        self.names.0.get(name).copied()
    }

    /// Frees an actor's slot and its name.
    pub fn vacate(&mut self, id: ActorId) {
        Arc::make_mut(&mut self.free).insert(id.slot());
        if let Some(name) = self.name(id).cloned() {
            let (ids, names) = Arc::make_mut(&mut self.names);
            ids.remove(&name);
            names.remove(&id);
        }
    }

    pub fn take_free(&mut self) -> Option<u32> {
        self.free.first()?;
        Arc::make_mut(&mut self.free).pop_first()
    }

    fn update(&mut self, traits: &Traits, change: impl Fn(&mut BTreeSet<ActorId>) -> bool) {
        for tag in &traits.tags {
            change(Arc::make_mut(Arc::make_mut(&mut self.tags).entry(tag.clone()).or_default()));
        }
        if traits.poses.is_some() {
            change(Arc::make_mut(&mut self.posed));
        }
        if traits.components.contains(&Component::Ladder) {
            change(Arc::make_mut(&mut self.ladders));
        }
        if traits.is_emitter() {
            change(Arc::make_mut(&mut self.emitters));
        }
        if traits.light.is_some() {
            change(Arc::make_mut(&mut self.lights));
        }
        if traits.is_unboxed() {
            change(Arc::make_mut(&mut self.unboxed));
        }
        if let Some(chase) = traits.chase() {
            let packs = Arc::make_mut(&mut self.chasers);
            change(Arc::make_mut(packs.entry(chase.to.clone()).or_default()));
            if packs[&chase.to].is_empty() {
                packs.remove(&chase.to);
            }
        }
        if traits.is_sensor() {
            change(Arc::make_mut(&mut self.sensors));
        }
    }
}
