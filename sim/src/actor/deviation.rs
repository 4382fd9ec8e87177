//! How the actors deviate from their level's cast in what matters to play. It costs only as much
//! as has changed, and an actor that is still as it was placed never shows in it.

use std::sync::Arc;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    component::Component,
    edits::BodyEdits,
    slots::{ActorId, Slot},
    store::Actors,
    traits::{Properties, Traits},
};
use crate::{
    base::{Name, is_default, mix},
    physics::{Body, Part},
    tree::{Patch, Tree},
};

/// An actor that may not be as its level placed it.
#[derive(Clone, Copy)]
pub(crate) struct Stirred {
    pub id: ActorId,
    pub identity: u64,
    pub is_removed: bool,
    /// Whether it was made in play, or has another place or speed than it began with.
    pub has_moved: bool,
}

/// What play has made of an actor, apart from its place and its speed.
#[derive(Default, PartialEq, Serialize)]
pub(crate) struct Particulars<'a> {
    #[serde(skip_serializing_if = "is_default")]
    name: Option<&'a Name>,
    #[serde(skip_serializing_if = "is_default")]
    prefab: Option<&'a Name>,
    #[serde(skip_serializing_if = "is_default")]
    body: BodyEdits,
    #[serde(skip_serializing_if = "is_default")]
    traits: Tree,
}

/// The traits that play depends on. All others only show.
#[derive(PartialEq, Serialize)]
struct Rules<'a> {
    components: &'a [Component],
    tags: &'a [Name],
    properties: &'a Properties,
    parts: &'a [Part],
    step_height: &'a f32,
}

impl<'a> Rules<'a> {
    fn of(Traits { components, tags, properties, parts, step_height, .. }: &'a Traits) -> Self {
        Self { components, tags, properties, parts, step_height }
    }
}

/// What an actor is known by when the level that placed it is not at hand, or none did.
pub(crate) fn identity_by_stamp(id: ActorId) -> u64 {
    mix([id.stamp().into()])
}

impl Actors {
    /// What an actor that this level placed is known by, even after it is removed.
    #[inline]
    pub fn identity(&self, id: ActorId) -> Option<u64> {
        let is_placed = id.stamp() == self.entry && id.slot() < self.cast.len();
        is_placed.then(|| self.cast.identity(id.slot()))
    }

    /// Visits each actor that may have changed, in order of slot.
    #[inline]
    pub fn each_stirred(&self, mut visit: impl FnMut(Stirred)) {
        let mut slots = self.touched.clone();
        self.bodies.lately_awake().for_each(|slot| slots.insert(slot));
        for slot in slots.into_iter() {
            let occupant = self.in_slot(slot).map(|(id, _)| id);
            if slot < self.cast.len() {
                let id = self.placed(slot);
                let is_own = !self.cast.has_ties || !self.follows_holder(id);
                let is_removed = is_own && occupant != Some(id);
                let has_moved = is_own && !is_removed && self.has_moved(slot);
                visit(Stirred { id, identity: self.cast.identity(slot), is_removed, has_moved });
            }
            if let Some(id) = occupant.filter(|id| id.stamp() != self.entry) {
                let identity = identity_by_stamp(id);
                visit(Stirred { id, identity, is_removed: false, has_moved: true });
            }
        }
    }

    /// Whether the actor that the level placed in a slot has another place or speed now.
    #[inline]
    pub fn has_moved(&self, slot: u32) -> bool {
        let (position, velocity) = self.cast.motion(slot);
        self.bodies.exact_position(slot) != position.as_dvec2()
            || self.bodies.velocity(slot) != velocity
    }

    /// Whether it has a name of its own.
    #[inline]
    pub fn is_named(&self, id: ActorId) -> bool {
        self.given_name(id).is_some()
    }

    /// `None` if it has none, or is gone.
    pub fn particulars(&self, id: ActorId) -> Option<Particulars<'_>> {
        let slot = self.slot(id)?;
        let (body, traits) = self.original(id, slot);
        let (old, new) = (Rules::of(traits), Rules::of(&slot.traits));
        let patch =
            (!Arc::ptr_eq(traits, &slot.traits) && old != new).then(|| Patch::of_play(&old, &new));
        let particulars = Particulars {
            name: self.rosters.name(id),
            prefab: self.prefab_name(slot),
            body: BodyEdits::between(&body, &self.bodies.get(id.slot())),
            traits: patch
                .filter(|patch| !patch.is_empty())
                .map_or(Tree::Null, |patch| patch.to_table()),
        };
        (!is_default(&particulars)).then_some(particulars)
    }

    /// A hash of all that play has changed. It is a sum, so the order of the file does not show.
    pub fn digest(&self) -> u64 {
        let (mut sum, mut bytes) = (0_u64, Vec::new());
        self.each_stirred(|Stirred { id, identity, is_removed, has_moved }| {
            let mut add = |term: u64| sum = sum.wrapping_add(term);
            if is_removed {
                return add(mix([identity]));
            }
            if has_moved {
                // Adding zero turns -0 into 0.
                let [x, y] =
                    (self.bodies.exact_position(id.slot()) + 0.0).to_array().map(f64::to_bits);
                let [vx, vy] = (self.bodies.velocity(id.slot()) + 0.0).to_array().map(f32::to_bits);
                add(mix([identity, x, y, u64::from(vx) << 32 | u64::from(vy)]));
            }
            if let Some(particulars) = self.particulars(id) {
                bytes.clear();
                crate::tree::write(&mut bytes, &particulars);
                add(mix([identity, xxh3_64(&bytes)]));
            }
        });
        sum
    }

    /// What an actor began as: by its level, by its prefab, or else plain.
    #[inline]
    pub(super) fn original(&self, id: ActorId, slot: &Slot) -> (Body, &Arc<Traits>) {
        match slot.prefab {
            _ if id.stamp() == self.entry => self.cast.actor(id.slot()),
            Some(prefab) => {
                let blueprint = &self.cast.prefabs[prefab as usize];
                (blueprint.body, &blueprint.traits)
            }
            None => (Body::default(), &self.cast.plain),
        }
    }

    pub(super) fn prefab_name(&self, slot: &Slot) -> Option<&Name> {
        Some(self.cast.prefabs.get_index(slot.prefab? as usize)?.0)
    }
}
