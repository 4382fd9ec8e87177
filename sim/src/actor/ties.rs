//! Actors that are attached to others.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{slots::ActorId, store::Actors, traits::Traits};
use crate::{base::limits, physics::Physics};

/// What holds an actor, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tie {
    /// `NONE` while no actor has the name that it waits for.
    pub holder: ActorId,
    pub offset: DVec2,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ties {
    by_held: Arc<BTreeMap<ActorId, Tie>>,
    /// Each holder, with each that it holds.
    pairs: Arc<BTreeSet<(ActorId, ActorId)>>,
}

impl Ties {
    pub fn of(&self, id: ActorId) -> Option<Tie> {
        self.by_held.get(&id).copied()
    }

    pub fn set(&mut self, id: ActorId, tie: Option<Tie>) {
        if self.of(id) != tie {
            let (ties, pairs) = (Arc::make_mut(&mut self.by_held), Arc::make_mut(&mut self.pairs));
            ties.remove(&id).inspect(|old| _ = pairs.remove(&(old.holder, id)));
            ties.extend(tie.map(|tie| (id, tie)));
            pairs.extend(tie.map(|tie| (tie.holder, id)));
        }
    }

    /// From an actor's own tie up to that of the last holder which has one.
    fn chain(&self, id: ActorId) -> impl Iterator<Item = Tie> {
        let ties = std::iter::successors(self.of(id), |tie| self.of(tie.holder));
        ties.take_while(|tie| tie.holder != ActorId::NONE).take(limits::NESTING)
    }
}

impl Actors {
    pub fn has_ties(&self) -> bool {
        !self.ties.by_held.is_empty()
    }

    #[inline]
    pub fn is_attached(&self, id: ActorId) -> bool {
        self.ties.of(id).is_some()
    }

    /// The actors that are attached to this one itself.
    pub fn held_by(&self, holder: ActorId) -> impl Iterator<Item = ActorId> {
        self.ties.pairs.range((holder, ActorId(0))..=(holder, ActorId::NONE)).map(|(_, held)| *held)
    }

    /// Attaches one living actor to another, where they are now.
    pub fn attach(&mut self, id: ActorId, holder: ActorId) -> Result<(), String> {
        let holders = Vec::from_iter(self.ties.chain(holder).map(|tie| tie.holder));
        if id == holder || holders.contains(&id) || holders.len() + 1 >= limits::NESTING {
            let name = self.name(id).unwrap_or_default();
            return Err(format!(
                "`{name}` would be attached to itself, or more than {} deep",
                limits::NESTING - 1
            ));
        }
        let [own, other] = [id, holder].map(|actor| self.bodies.exact_position(actor.slot()));
        self.ties.set(id, Some(Tie { holder, offset: own - other }));
        self.disturb(id, |_, _| {});
        Ok(())
    }

    pub fn detach(&mut self, id: ActorId) {
        self.ties.set(id, None);
    }

    /// Attaches each actor that waits for a name which an actor now has.
    pub fn find_holders(&mut self) -> Result<(), String> {
        for id in Vec::from_iter(self.held_by(ActorId::NONE)) {
            let name = self.traits(id).and_then(|traits| traits.holder());
            if let Some(holder) = name.and_then(|name| self.find(name)) {
                self.attach(id, holder).inspect_err(|_| self.detach(id))?;
            }
        }
        Ok(())
    }

    /// Has each static actor whose holder has already made its move make the same, so that it
    /// pushes and carries as a platform does.
    pub fn lead_ties(&mut self) {
        for &id in self.ties.by_held.clone().keys() {
            if let Some((root, place)) = self.place_held(id)
                && self.bodies.get(id.slot()).physics == Physics::Static
                && self.bodies.is_active(id.slot())
                && self.bodies.get(root).physics != Physics::Dynamic
            {
                self.bodies.glide(id.slot(), place - self.bodies.exact_position(id.slot()));
            }
        }
    }

    /// Puts each attached actor at its offset.
    pub fn follow_ties(&mut self) {
        for &id in self.ties.by_held.clone().keys() {
            if let Some((root, place)) = self.place_held(id) {
                self.bodies.trail(id.slot(), place, root);
            }
        }
    }

    /// The tie that an actor with these traits begins with.
    pub(super) fn first_tie(&self, id: ActorId, traits: &Traits) -> Option<Tie> {
        traits.holder().map(|_| {
            self.placed_tie(id).filter(|_| self.is_as_placed(id, traits)).unwrap_or_default()
        })
    }

    /// The tie between two actors that the level placed.
    pub(super) fn placed_tie(&self, id: ActorId) -> Option<Tie> {
        self.identity(id)?;
        let holder = self.cast.holder_of(id.slot())?;
        let [own, other] = [id.slot(), holder].map(|slot| self.cast.motion(slot).0.as_dvec2());
        Some(Tie { holder: self.placed(holder), offset: own - other })
    }

    /// Whether a placed actor's place, or its absence, follows from those of its holder.
    pub(super) fn follows_holder(&self, id: ActorId) -> bool {
        self.placed_tie(id).is_some_and(|tie| match self.live(id) {
            Some(_) => self.ties.of(id) == Some(tie),
            None => self.live(tie.holder).is_none(),
        })
    }

    fn is_as_placed(&self, id: ActorId, traits: &Traits) -> bool {
        self.cast.actor(id.slot()).1.holder() == traits.holder()
    }

    /// The slot of the holder that nothing holds, and where that puts an actor.
    fn place_held(&self, id: ActorId) -> Option<(u32, DVec2)> {
        let add = |(_, sum): (_, DVec2), tie: Tie| (tie.holder, sum + tie.offset);
        let (root, offset) = self.ties.chain(id).fold((ActorId::NONE, DVec2::ZERO), add);
        self.live(root).map(|root| (root, self.bodies.exact_position(root) + offset))
    }
}
