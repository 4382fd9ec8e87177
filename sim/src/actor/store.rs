//! All the actors of a world.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    component::Component,
    interactables::{Interactables, Offer, reaches},
    rosters::{Names, Rosters},
    slots::{ActorId, Slot, Slots},
    traits::Traits,
};
use crate::{
    base::{Checker, Rect, Terrain, Vec2, limits},
    control::Patrol,
    interact::Cone,
    physics::{Bodies, Body, Physics, Surroundings},
};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Actors {
    slots: Slots,
    /// Changes of place, kind or activity go through `Actors`, which keeps its indexes right.
    pub bodies: Bodies,
    patrols: BTreeMap<ActorId, Patrol>,
    /// The stamp of this level's actor `#0`.
    first_stamp: u32,
    next_stamp: u32,
    #[serde(skip)]
    rosters: Rosters,
    #[serde(skip)]
    interactables: Interactables,
}

impl Actors {
    /// No actors yet, in a game that has made this many, whose ids must not come back.
    pub fn after(made: u32) -> Self {
        Self { first_stamp: made, next_stamp: made, ..Self::default() }
    }

    /// How many actors the game has made, in all its levels.
    pub fn made(&self) -> u32 {
        self.next_stamp
    }

    /// The names that have been given so far.
    pub fn names(&self) -> Names {
        self.rosters.names.clone()
    }

    pub fn len(&self) -> usize {
        self.slots.0.len() - self.rosters.free.len()
    }

    pub fn spawn(
        &mut self,
        name: Option<&str>,
        body: Body,
        traits: Arc<Traits>,
        clock: u64,
    ) -> Result<ActorId, String> {
        let id = self.place(name, body, traits.clone(), clock)?;
        self.interactables.loosen(id, &traits);
        Ok(id)
    }

    /// Spawns without telling the index of interactables, for a caller who will rebuild it.
    pub fn place(
        &mut self,
        name: Option<&str>,
        body: Body,
        traits: Arc<Traits>,
        clock: u64,
    ) -> Result<ActorId, String> {
        if self.len() >= limits::ACTORS {
            return Err(format!("there are more actors than the limit of {}", limits::ACTORS));
        }
        match name {
            Some("") => return Err("an actor's name cannot be empty".into()),
            Some(name) if number_in(name).is_some() => {
                return Err(format!("`{name}` is the form of name that unnamed actors get"));
            }
            Some(name) if self.find(name).is_some() => {
                return Err(format!("duplicate name `{name}`"));
            }
            _ => {}
        }
        let reused = self.rosters.free.first().copied();
        let id = ActorId::new(reused.unwrap_or(self.slots.0.len() as u32), self.next_stamp);
        self.next_stamp = self.next_stamp.wrapping_add(1);
        self.bodies.insert(id.slot(), body);
        self.start_patrol(id, &traits);
        let slot = Slot {
            stamp: id.stamp(),
            animated_since: clock as u32,
            name: name.map(Into::into),
            traits,
        };
        self.enrol(id, &slot);
        match self.slots.0.get_mut(id.slot() as usize) {
            Some(empty) => {
                *empty = Some(slot);
                Arc::make_mut(&mut self.rosters.free).pop_first();
            }
            None => self.slots.0.push(Some(slot)),
        }
        Ok(id)
    }

    /// Whether there was such an actor.
    pub fn remove(&mut self, id: ActorId) -> bool {
        let Some(slot) = self.slot_mut(id).and_then(Option::take) else { return false };
        self.bodies.remove(id.slot());
        self.patrols.remove(&id);
        self.rosters.strike(id, &slot.traits);
        self.interactables.outdate(id, &slot.traits);
        Arc::make_mut(&mut self.rosters.free).insert(id.slot());
        true
    }

    /// The body's slot, if the actor is still there.
    #[inline]
    pub fn live(&self, id: ActorId) -> Option<u32> {
        self.slot(id).map(|_| id.slot())
    }

    /// The actor that has a body's slot.
    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<(ActorId, &Traits)> {
        let found = self.slots.0.get(slot as usize)?.as_ref()?;
        Some((ActorId::new(slot, found.stamp), &found.traits))
    }

    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Traits)> {
        (0..self.slots.0.len() as u32).filter_map(|slot| self.in_slot(slot))
    }

    #[inline]
    pub fn traits(&self, id: ActorId) -> Option<&Arc<Traits>> {
        self.slot(id).map(|slot| &slot.traits)
    }

    /// For how many ticks the actor has had its sprite.
    pub fn animation_age(&self, id: ActorId, clock: u64) -> u64 {
        self.slot(id).map_or(0, |slot| (clock as u32).wrapping_sub(slot.animated_since).into())
    }

    pub fn name(&self, id: ActorId) -> Option<Cow<'_, str>> {
        let number = || format!("#{}", id.stamp().wrapping_sub(self.first_stamp)).into();
        Some(self.slot(id)?.name.as_deref().map_or_else(number, Cow::Borrowed))
    }

    pub fn find(&self, name: &str) -> Option<ActorId> {
        let Some(number) = number_in(name) else {
            return self.rosters.names.get(name).copied().filter(|id| self.slot(*id).is_some());
        };
        // An actor from the file is in the slot of its number; a later one may be in any.
        let stamp = self.first_stamp.wrapping_add(number);
        let slots = std::iter::once(number).chain(0..self.slots.0.len() as u32);
        slots
            .map(|slot| ActorId::new(slot, stamp))
            .find(|id| self.slot(*id).is_some_and(|slot| slot.name.is_none()))
    }

    /// Whether any actor has had this name since the level or the save was loaded.
    pub fn ever_had(&self, name: &str) -> bool {
        let made = self.next_stamp.wrapping_sub(self.first_stamp);
        number_in(name)
            .map_or_else(|| self.rosters.names.contains_key(name), |number| number < made)
    }

    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = ActorId> + use<'_> {
        self.rosters.tags.get(tag).into_iter().flat_map(|roster| roster.iter().copied())
    }

    pub fn sensors(&self) -> impl Iterator<Item = ActorId> {
        self.rosters.sensors.iter().copied()
    }

    /// The actors whose picture may be far from their box, so that culling by box would lose them.
    pub fn unboxed(&self) -> impl Iterator<Item = ActorId> {
        self.rosters.unboxed.iter().copied()
    }

    /// No actor's `picture` reaches further from its centre.
    pub fn picture_reach(&self) -> f32 {
        self.rosters.picture_reach
    }

    /// Changes an actor's body in a way that may move it or switch it on or off.
    pub fn disturb(&mut self, id: ActorId, change: impl FnOnce(&mut Bodies, u32)) {
        if let Some(Some(slot)) = self.slots.0.get(id.slot() as usize)
            && slot.stamp == id.stamp()
        {
            change(&mut self.bodies, id.slot());
            self.interactables.loosen(id, &slot.traits);
        }
    }

    pub fn set_traits(&mut self, id: ActorId, traits: Traits, clock: u64) {
        let Some(Some(slot)) = self.slot_mut(id) else { return };
        let new = Arc::new(traits);
        let old = std::mem::replace(&mut slot.traits, new.clone());
        if old.sprite != new.sprite {
            slot.animated_since = clock as u32;
        }
        new.apply(&mut self.bodies, id.slot());
        if old.parts != new.parts {
            self.bodies.wake(self.bodies.rect(id.slot()));
        }
        if old.tags != new.tags
            || old.picture != new.picture
            || old.components != new.components
            || old.is_unboxed() != new.is_unboxed()
        {
            self.rosters.strike(id, &old);
            self.rosters.enrol(id, &new);
        }
        if old.components != new.components {
            self.interactables.outdate(id, &old);
            self.interactables.loosen(id, &new);
        }
        if old.patrol() != new.patrol() {
            self.patrols.remove(&id);
            self.start_patrol(id, &new);
        }
    }

    pub fn advance_patrols(&mut self, surroundings: &Surroundings<impl Terrain>) {
        for (id, patrol) in &mut self.patrols {
            if self.bodies.is_active(id.slot()) {
                patrol.advance(id.slot(), &mut self.bodies, surroundings);
            }
        }
    }

    /// The nearest interactable in reach and in the cone that `accept` lets through.
    #[inline]
    pub fn nearest_offer(
        &self,
        eye: Vec2,
        cone: &Cone,
        accept: impl Fn(Offer) -> bool,
    ) -> Option<Offer> {
        let Interactables { index, outdated, loose_reach } = &self.interactables;
        let mut best =
            index.nearest(eye, cone, |offer| !outdated.contains(&offer.actor()) && accept(offer));
        if *loose_reach > 0.0 {
            self.bodies.overlapping(
                Rect::centred(eye, Vec2::splat(2.0 * (loose_reach + 1.0))),
                |slot| {
                    let Some((id, traits)) = self.in_slot(slot) else { return };
                    for disc in reaches(id, traits, self.bodies.position(slot)) {
                        disc.compete(eye, cone, &accept, &mut best);
                    }
                },
            );
        }
        best.map(|(_, offer)| offer)
    }

    pub fn reindex_if_worn(&mut self) {
        if self.interactables.is_worn(self.slots.0.len()) {
            self.reindex();
        }
    }

    pub fn reindex(&mut self) {
        let offering = self.iter().filter(|(_, traits)| traits.interactables().next().is_some());
        let placed = offering.filter_map(|(id, traits)| {
            let body = self.bodies.get(id.slot());
            let moves = body.physics == Physics::Dynamic || self.patrols.contains_key(&id);
            body.active.then_some((id, traits, body.position, moves))
        });
        self.interactables = Interactables::new(placed);
    }

    /// Checks actors that were read from a save, and rebuilds what it leaves out.
    pub fn restore(&mut self, check: &mut Checker) {
        let slots = self.slots.0.clone();
        if slots.len() > limits::ACTORS || self.patrols.keys().any(|id| self.slot(*id).is_none()) {
            return check.fault_here("its list of actors is not sound");
        }
        for (index, slot) in (0..).zip(slots.iter()) {
            match slot {
                _ if slot.is_some() != self.bodies.contains(index) => {
                    return check.fault_here("its actors and their bodies do not match");
                }
                Some(slot) => {
                    slot.traits.check(check);
                    self.enrol(ActorId::new(index, slot.stamp), slot);
                }
                None => _ = Arc::make_mut(&mut self.rosters.free).insert(index),
            }
        }
        self.reindex();
    }

    #[inline]
    fn slot(&self, id: ActorId) -> Option<&Slot> {
        self.slots.0.get(id.slot() as usize)?.as_ref().filter(|slot| slot.stamp == id.stamp())
    }

    fn slot_mut(&mut self, id: ActorId) -> Option<&mut Option<Slot>> {
        self.slot(id)?;
        self.slots.0.get_mut(id.slot() as usize)
    }

    fn enrol(&mut self, id: ActorId, slot: &Slot) {
        self.rosters.enrol(id, &slot.traits);
        slot.traits.apply(&mut self.bodies, id.slot());
        if let Some(name) = &slot.name {
            Arc::make_mut(&mut self.rosters.names).insert(name.clone(), id);
        }
    }

    fn start_patrol(&mut self, id: ActorId, traits: &Traits) {
        if let Some(Component::Patrol { points, speed }) = traits.patrol() {
            self.patrols.insert(id, Patrol::new(self.bodies.position(id.slot()), points, *speed));
        }
    }
}

/// The `N` of a name of the form `#N`.
fn number_in(name: &str) -> Option<u32> {
    let digits = name.strip_prefix('#')?;
    digits.parse().ok().filter(|number: &u32| number.to_string() == digits)
}
