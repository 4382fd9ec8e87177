//! All the actors of a world.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use super::{
    cast::{Cast, check_newcomer, number_in},
    component::Component,
    interactables::{Interactables, Offer, reaches},
    rosters::Rosters,
    slots::{ActorId, Slot},
    ties::Ties,
    traits::Traits,
};
use crate::{
    base::{Bits, Chunked, Name, Rect, Terrain, Vec2},
    control::Patrol,
    flow::Flows,
    interact::Cone,
    physics::{Bodies, Body, MOST_NUDGE, Physics, Surroundings},
};

#[derive(Clone, Default)]
pub(crate) struct Actors {
    pub(super) cast: Arc<Cast>,
    pub(super) slots: Chunked<Option<Slot>>,
    /// Changes to a body go through `Actors`, which keeps its indexes right.
    pub bodies: Bodies,
    pub(super) patrols: BTreeMap<ActorId, Patrol>,
    pub(super) ties: Ties,
    /// For how many ticks each that has a lifetime has lived.
    pub(super) lives: BTreeMap<ActorId, u32>,
    /// The stamp of the actors that the level placed.
    pub(super) entry: u32,
    pub(super) next_stamp: u32,
    /// The ticks that have been played in this level.
    pub age: u32,
    /// With the awake bodies, these are all the slots that may differ from the cast.
    pub(super) touched: Bits,
    pub(super) rosters: Rosters,
    interactables: Interactables,
    pub(super) flows: Flows,
    /// Working memory for the chasers.
    pub(super) goals: Vec<Vec2>,
}

impl Actors {
    /// The actors as a level places them, in a game that has used this many stamps.
    pub fn new(cast: Arc<Cast>, stamps: u32) -> Self {
        let mut actors = Self::empty(cast.clone(), stamps, stamps.wrapping_add(1));
        for slot in 0..cast.len() {
            let (body, traits) = cast.actor(slot);
            actors.bodies.insert(slot, body);
            actors.occupy(slot, Slot::new(stamps, None, traits.clone(), 0), None);
        }
        actors.reindex();
        actors
    }

    pub(super) fn empty(cast: Arc<Cast>, entry: u32, next_stamp: u32) -> Self {
        let mut actors = Self { entry, next_stamp, ..Self::default() };
        actors.bodies.start_loading(cast.len() as usize);
        // A pilot moves its player's body directly.
        cast.players.iter().flatten().for_each(|player| actors.touched.insert(player.id.slot()));
        Self { cast, ..actors }
    }

    /// How many stamps the game has used, in all its levels.
    pub fn stamps(&self) -> u32 {
        self.next_stamp
    }

    /// The id of the actor that the level placed in a slot.
    pub fn placed(&self, slot: u32) -> ActorId {
        ActorId::new(slot, self.entry)
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.rosters.free.len()
    }

    /// Makes an actor, from the prefab of an index or from none.
    pub fn spawn(
        &mut self,
        name: Option<Name>,
        prefab: Option<u32>,
        body: Body,
        traits: Arc<Traits>,
    ) -> Result<ActorId, String> {
        check_newcomer(self.len(), name.as_ref(), |name| self.find(name).is_some())?;
        let place = self.rosters.take_free().unwrap_or(self.slots.len() as u32);
        let slot = Slot::new(self.next_stamp, prefab, traits.clone(), self.age);
        self.next_stamp = self.next_stamp.wrapping_add(1);
        self.bodies.insert(place, body);
        self.touched.insert(place);
        let id = self.occupy(place, slot, name);
        self.interactables.loosen(id, &traits);
        Ok(id)
    }

    /// Fills a slot whose body is in place: an empty one, or the one after the last.
    pub(super) fn occupy(&mut self, place: u32, slot: Slot, name: Option<Name>) -> ActorId {
        let id = ActorId::new(place, slot.stamp);
        self.start_patrol(id, &slot.traits);
        self.start_life(id, &slot.traits);
        self.start_tie(id, &slot.traits);
        self.rosters.enrol(id, &slot.traits);
        if slot.traits.chase().is_some() {
            self.touched.insert(place);
        }
        slot.traits.apply(&mut self.bodies, place);
        name.into_iter().for_each(|name| self.rosters.christen(id, name));
        match self.slots.get_mut(place as usize) {
            Some(empty) => *empty = Some(slot),
            None => self.slots.push(Some(slot)),
        }
        id
    }

    /// Whether there was such an actor.
    pub fn remove(&mut self, id: ActorId) -> bool {
        let Some(slot) = self.slot_mut(id).and_then(Option::take) else { return false };
        self.bodies.remove(id.slot());
        self.patrols.remove(&id);
        self.lives.remove(&id);
        self.ties.set(id, None);
        self.rosters.strike(id, &slot.traits);
        self.rosters.vacate(id);
        self.interactables.outdate(id, &slot.traits);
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
        let found = self.slots.get(slot as usize)?.as_ref()?;
        Some((ActorId::new(slot, found.stamp), &found.traits))
    }

    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Traits)> {
        (0..self.slots.len() as u32).filter_map(|slot| self.in_slot(slot))
    }

    #[inline]
    pub fn traits(&self, id: ActorId) -> Option<&Arc<Traits>> {
        self.slot(id).map(|slot| &slot.traits)
    }

    /// For how many ticks the actor has had its sprite, or been active.
    pub fn animation_age(&self, id: ActorId) -> u64 {
        self.slot(id).map_or(0, |slot| self.age.wrapping_sub(slot.animated_since).into())
    }

    /// The name that an actor was given, if any.
    #[inline]
    pub(super) fn given_name(&self, id: ActorId) -> Option<&Name> {
        if id.stamp() == self.entry { self.cast.name(id.slot()) } else { self.rosters.name(id) }
    }

    /// The name of an actor that play has made.
    pub fn spawned_name(&self, id: ActorId) -> Option<&Name> {
        self.rosters.name(id)
    }

    pub fn spawned_names(&self) -> impl Iterator<Item = &Name> {
        self.rosters.names()
    }

    pub fn name(&self, id: ActorId) -> Option<Cow<'_, str>> {
        self.slot(id)?;
        let number = || match id.stamp().wrapping_sub(self.entry) {
            0 => id.slot(),
            later => self.cast.len().wrapping_add(later - 1),
        };
        let name = self.given_name(id).map(|name| name.as_str().into());
        Some(name.unwrap_or_else(|| format!("#{}", number()).into()))
    }

    pub fn find(&self, name: &str) -> Option<ActorId> {
        let placed = |slot| Some(self.placed(slot)).filter(|id| self.slot(*id).is_some());
        let Some(number) = number_in(name) else {
            return self.cast.slot_of(name).and_then(placed).or_else(|| self.rosters.find(name));
        };
        let found = match number.checked_sub(self.cast.len()) {
            None => placed(number),
            Some(later) => {
                let stamp = self.entry.wrapping_add(later).wrapping_add(1);
                self.iter().map(|(id, _)| id).find(|id| id.stamp() == stamp)
            }
        };
        found.filter(|id| self.given_name(*id).is_none())
    }

    /// Whether an actor has this name, or the level placed one of it, or it is the number of one.
    pub fn knows(&self, name: &str) -> bool {
        let spawned = self.next_stamp.wrapping_sub(self.entry).wrapping_sub(1);
        let is_number =
            number_in(name).is_some_and(|n| n < self.cast.len().saturating_add(spawned));
        is_number || self.cast.has(name) || self.rosters.find(name).is_some()
    }

    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = ActorId> + use<'_> {
        self.rosters.tags.get(tag).into_iter().flat_map(|roster| roster.iter().copied())
    }

    pub fn sensors(&self) -> impl Iterator<Item = ActorId> {
        self.rosters.sensors.iter().copied()
    }

    /// No round sensor has a larger radius.
    pub fn sensor_reach(&self) -> f32 {
        self.rosters.sensor_reach
    }

    /// The actors whose picture may be far from their box, so that culling by box would lose them.
    pub fn unboxed(&self) -> impl Iterator<Item = ActorId> {
        self.rosters.unboxed.iter().copied()
    }

    pub fn has_ladders(&self) -> bool {
        !self.rosters.ladders.is_empty()
    }

    /// The actors that particles or a sound come from.
    pub fn emitters(&self) -> impl Iterator<Item = (ActorId, &Traits)> {
        self.rosters.emitters.iter().filter_map(|id| self.in_slot(id.slot()))
    }

    /// At least the active actors whose light reaches an area, oldest first.
    pub fn lights_near(&self, area: Rect) -> impl Iterator<Item = (ActorId, &Traits)> {
        /// Up to so many, looking at them all beats a search among every actor.
        const FEW: usize = 2048;
        let mut near = Vec::new();
        if self.rosters.lights.len() <= FEW {
            near.extend(self.rosters.lights.iter().filter(|id| self.bodies.is_active(id.slot())));
        } else {
            let area = area.grown(Vec2::splat(self.rosters.light_reach + MOST_NUDGE));
            self.bodies.overlapping(area, |slot| {
                near.extend(self.in_slot(slot).and_then(|(id, traits)| traits.light.and(Some(id))))
            });
            near.sort_unstable();
        }
        near.into_iter().filter_map(|id: ActorId| self.in_slot(id.slot()))
    }

    /// The actors that have poses.
    pub fn posed(&self) -> impl Iterator<Item = ActorId> {
        self.rosters.posed.iter().copied()
    }

    /// Whether an actor is alive and has poses.
    pub fn is_posed(&self, id: ActorId) -> bool {
        self.rosters.posed.contains(&id)
    }

    /// No actor's `picture` reaches further from its centre.
    pub fn picture_reach(&self) -> f32 {
        self.rosters.picture_reach
    }

    /// Changes an actor's body in a way that may move it or switch it on or off.
    pub fn disturb(&mut self, id: ActorId, change: impl FnOnce(&mut Bodies, u32)) {
        if let Some(Some(slot)) = self.slots.get(id.slot() as usize)
            && slot.stamp == id.stamp()
        {
            let was_active = self.bodies.is_active(id.slot());
            change(&mut self.bodies, id.slot());
            self.touched.insert(id.slot());
            self.interactables.loosen(id, &slot.traits);
            if self.bodies.is_active(id.slot()) && !was_active {
                self.restart_animation(id);
            }
        }
    }

    /// Sets the velocity of the body in a slot.
    #[inline]
    pub fn set_velocity(&mut self, slot: u32, velocity: Vec2) {
        self.bodies.set_velocity(slot, velocity);
        self.touched.insert(slot);
    }

    pub fn set_traits(&mut self, id: ActorId, traits: Traits) {
        let Some(Some(slot)) = self.slot_mut(id) else { return };
        let new = Arc::new(traits);
        let old = std::mem::replace(&mut slot.traits, new.clone());
        if old.sprite != new.sprite {
            self.restart_animation(id);
        }
        new.apply(&mut self.bodies, id.slot());
        if old.parts != new.parts {
            self.bodies.wake(self.bodies.rect(id.slot()));
        }
        if old.tags != new.tags
            || old.picture != new.picture
            || old.components != new.components
            || old.light != new.light
            || old.is_emitter() != new.is_emitter()
            || old.is_unboxed() != new.is_unboxed()
            || old.poses.is_some() != new.poses.is_some()
        {
            self.rosters.strike(id, &old);
            self.rosters.enrol(id, &new);
        }
        if old.components != new.components {
            self.interactables.outdate(id, &old);
            self.interactables.loosen(id, &new);
        }
        if old.is_roaming() != new.is_roaming()
            && self.bodies.get(id.slot()).physics == Physics::Static
        {
            self.flows = Flows::default();
        }
        if old.patrol() != new.patrol() {
            self.patrols.remove(&id);
            self.start_patrol(id, &new);
        }
        if old.lifetime() != new.lifetime() {
            self.lives.remove(&id);
            self.start_life(id, &new);
        }
        if old.holder() != new.holder() {
            self.ties.set(id, new.holder().map(|_| Default::default()));
        }
    }

    pub fn advance_patrols(&mut self, surroundings: &Surroundings<impl Terrain>) {
        for (id, patrol) in &mut self.patrols {
            if self.bodies.is_active(id.slot()) {
                patrol.advance(id.slot(), &mut self.bodies, surroundings);
            }
        }
    }

    /// Keeps track of the bodies that a tick has put to sleep somewhere new.
    pub fn note_sleepers(&mut self) {
        for slot in self.bodies.just_asleep().filter(|slot| *slot < self.cast.len()) {
            if self.has_moved(slot) {
                self.touched.insert(slot);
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
        if self.interactables.is_worn(self.slots.len()) {
            self.reindex();
        }
    }

    pub(super) fn reindex(&mut self) {
        let offering = self.iter().filter(|(_, traits)| traits.interactables().next().is_some());
        let placed = offering.filter_map(|(id, traits)| {
            let body = self.bodies.get(id.slot());
            let moves =
                body.physics == Physics::Dynamic || traits.is_roaming() || self.is_attached(id);
            body.active.then_some((id, traits, body.position, moves))
        });
        self.interactables = Interactables::new(placed);
    }

    #[inline]
    pub(super) fn slot(&self, id: ActorId) -> Option<&Slot> {
        self.slots.get(id.slot() as usize)?.as_ref().filter(|slot| slot.stamp == id.stamp())
    }

    fn slot_mut(&mut self, id: ActorId) -> Option<&mut Option<Slot>> {
        self.slot(id)?;
        self.touched.insert(id.slot());
        self.slots.get_mut(id.slot() as usize)
    }

    fn restart_animation(&mut self, id: ActorId) {
        let age = self.age;
        self.slot_mut(id).into_iter().flatten().for_each(|slot| slot.animated_since = age);
    }

    fn start_life(&mut self, id: ActorId, traits: &Traits) {
        if traits.lifetime().is_some() {
            self.lives.insert(id, 0);
            self.touched.insert(id.slot());
        }
    }

    fn start_tie(&mut self, id: ActorId, traits: &Traits) {
        if let Some(tie) = self.first_tie(id, traits) {
            self.ties.set(id, Some(tie));
            self.touched.insert(id.slot());
        }
    }

    fn start_patrol(&mut self, id: ActorId, traits: &Traits) {
        if let Some(Component::Patrol { points, speed }) = traits.patrol() {
            self.patrols.insert(id, Patrol::new(self.bodies.position(id.slot()), points, *speed));
            self.touched.insert(id.slot());
        }
    }
}
