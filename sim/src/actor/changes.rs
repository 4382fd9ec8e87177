//! All that play has done to a level's actors, as a save or a remembered room holds it.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{
    deviation::Stirred, edits::BodyEdits, slots::ActorId, store::Actors, ties::Tie, traits::Traits,
};
use crate::{
    base::{Name, Vec2, is_default, order},
    control::Patrol,
    physics::{Body, LastTick, Passing},
    tree::Patch,
};

/// Its ids and slots are those of the cast as it was, and `known` leads to those of an edited one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// The stamp of the actors that the level placed.
    pub entry: u32,
    pub age: u32,
    /// The cast's size and fingerprint.
    pub cast: (u32, u64),
    /// The identity of each placed actor that is mentioned here or in the game's state, by slot.
    pub known: BTreeMap<u32, u64>,
    pub removed: Vec<u32>,
    pub actors: Vec<Change>,
    pub traits: Vec<Patch>,
    /// The prefabs in use, in case the author renames or deletes one.
    pub prefabs: BTreeMap<Name, (BodyEdits, Arc<Traits>)>,
    /// For every slot in order, as runs.
    pub passing: Vec<(u32, Passing)>,
    pub last_tick: LastTick,
}

/// An actor, by what it has that it did not begin with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Change {
    pub id: ActorId,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub prefab: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub position: Option<DVec2>,
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    pub body: BodyEdits,
    /// An index into the patches.
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub animated_since: u32,
    /// Its patrol, and whether that starts where the level placed it.
    #[serde(skip_serializing_if = "is_default")]
    pub patrol: Option<(Patrol, bool)>,
    /// What holds it, unless the level says so.
    #[serde(skip_serializing_if = "is_default")]
    pub tie: Option<Tie>,
    #[serde(skip_serializing_if = "is_default")]
    pub lived: u32,
}

/// Makes the patches of traits. Neighbours are mostly alike, so the latest few are used again.
#[derive(Default)]
pub(crate) struct Patcher<'a> {
    pub patches: Vec<Patch>,
    pairs: Vec<[&'a Arc<Traits>; 2]>,
}

impl<'a> Patcher<'a> {
    const COMPARED: usize = 16;

    /// The index of the patch from one to the other, unless they are the same.
    pub fn between(&mut self, old: &'a Arc<Traits>, new: &'a Arc<Traits>) -> Option<u32> {
        let same = |one: &Arc<Traits>, other: &Arc<Traits>| Arc::ptr_eq(one, other) || one == other;
        if same(old, new) {
            return None;
        }
        let fits =
            |index: &usize| same(self.pairs[*index][0], old) && same(self.pairs[*index][1], new);
        let known = (0..self.pairs.len()).rev().take(Self::COMPARED).find(fits);
        if known.is_none() {
            self.pairs.push([old, new]);
            self.patches.push(Patch::of(old, new));
        }
        Some(known.unwrap_or(self.pairs.len() - 1) as u32)
    }
}

impl Changes {
    /// Sets what the last tick left in each slot.
    pub fn set_passing(&mut self, slots: impl Iterator<Item = Passing>) {
        for passing in slots {
            match self.passing.last_mut() {
                Some((count, last)) if *last == passing => *count += 1,
                _ => self.passing.push((1, passing)),
            }
        }
    }
}

impl Actors {
    /// What play has done. `mentioned` are the ids that are kept elsewhere.
    pub fn changes(&self, mentioned: impl IntoIterator<Item = ActorId>) -> Changes {
        let mut changes = Changes {
            entry: self.entry,
            age: self.age,
            cast: (self.cast.len(), self.cast.fingerprint),
            last_tick: self.bodies.last_tick(),
            ..Changes::default()
        };
        let (mut patcher, mut mentioned) = (Patcher::default(), Vec::from_iter(mentioned));
        self.each_stirred(|Stirred { id, .. }| match self.change(id, &mut patcher) {
            None => {
                changes.removed.push(id.slot());
                mentioned.push(id);
            }
            Some(change) if change == (Change { id, ..Change::default() }) => {}
            Some(change) => {
                mentioned.extend(change.tie.map(|tie| tie.holder));
                changes.actors.push(change);
                mentioned.push(id);
            }
        });
        changes.traits = patcher.patches;
        changes.known =
            order::gather(mentioned.iter().filter_map(|id| Some((id.slot(), self.identity(*id)?))));
        for name in changes.actors.iter().filter_map(|change| change.prefab.as_ref()) {
            changes.prefabs.entry(name.clone()).or_insert_with(|| {
                let prefab = &self.cast.prefabs[name];
                (BodyEdits::between(&Body::default(), &prefab.body), prefab.traits.clone())
            });
        }
        changes.set_passing((0..self.slots.len() as u32).map(|slot| self.bodies.left_in(slot)));
        changes
    }

    fn change<'a>(&'a self, id: ActorId, patcher: &mut Patcher<'a>) -> Option<Change> {
        let slot = self.slot(id)?;
        let ((old, traits), new) = (self.original(id, slot), self.bodies.get(id.slot()));
        let (position, is_placed) =
            (self.bodies.exact_position(id.slot()), id.stamp() == self.entry);
        let patrol = self.patrols.get(&id);
        Some(Change {
            id,
            name: self.rosters.name(id).cloned(),
            prefab: self.prefab_name(slot).cloned(),
            position: (!is_placed || position != old.position.as_dvec2()).then_some(position),
            velocity: (new.velocity != old.velocity).then_some(new.velocity),
            body: BodyEdits::between(&old, &new),
            traits: patcher.between(traits, &slot.traits),
            animated_since: slot.animated_since,
            patrol: patrol.map(|it| (it.clone(), is_placed && it.start() == Some(old.position))),
            tie: self.ties.of(id).filter(|tie| Some(*tie) != self.placed_tie(id)),
            lived: self.lives.get(&id).copied().unwrap_or(0),
        })
    }
}
