//! Keeping the index of interactables in step with actors that come, go and move.

use std::{collections::BTreeSet, sync::Arc};

use super::{slots::ActorId, traits::Traits};
use crate::{
    base::{Vec2, limits},
    interact::{Reach, ReachIndex},
};

/// One interactable, in eight bytes so that many fit the cache. From the top: its actor's stamp and
/// slot, its place among the components, and whether walls hide it. So they sort as ties are broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Offer(u64);

const PLACE_BITS: u32 = 10;
const _: () =
    assert!(limits::COMPONENTS <= 1 << PLACE_BITS && limits::ACTORS <= 1 << (31 - PLACE_BITS));

impl Offer {
    fn new(actor: ActorId, place: u32, needs_sight: bool) -> Self {
        let low = (actor.slot() << PLACE_BITS | place) << 1 | u32::from(needs_sight);
        Self(u64::from(actor.stamp()) << 32 | u64::from(low))
    }

    #[inline]
    pub fn actor(self) -> ActorId {
        ActorId::new(self.0 as u32 >> (PLACE_BITS + 1), (self.0 >> 32) as u32)
    }

    pub fn place(self) -> usize {
        (self.0 as usize >> 1) % (1 << PLACE_BITS)
    }

    #[inline]
    pub fn needs_sight(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Interactables that stand still are in an index that clones share. Those that move, or changed
/// since it was built, are *loose*: they are found through the bodies' own index instead.
#[derive(Clone, Debug, Default)]
pub(super) struct Interactables {
    pub index: Arc<ReachIndex<Offer>>,
    /// The actors whose entries in the index, if any, no longer hold.
    pub outdated: Arc<BTreeSet<ActorId>>,
    /// The largest radius of any loose one.
    pub loose_reach: f32,
}

impl Interactables {
    /// Indexes each actor, given with its centre and whether it can move by itself.
    pub fn new<'a>(actors: impl Iterator<Item = (ActorId, &'a Traits, Vec2, bool)>) -> Self {
        let (mut fixed, mut loose_reach) = (Vec::new(), 0.0_f32);
        for (id, traits, centre, moves) in actors {
            if moves {
                loose_reach = reaches(id, traits, centre)
                    .fold(loose_reach, |most, disc| most.max(disc.radius));
            } else {
                fixed.extend(reaches(id, traits, centre));
            }
        }
        Self { index: Arc::new(ReachIndex::new(fixed)), outdated: Arc::default(), loose_reach }
    }

    /// Notes that an actor's interactables are not where the index has them.
    pub fn outdate(&mut self, id: ActorId, traits: &Traits) {
        if traits.interactables().next().is_some() && !self.outdated.contains(&id) {
            Arc::make_mut(&mut self.outdated).insert(id);
        }
    }

    /// Notes that an actor's interactables are to be found where it is now.
    pub fn loosen(&mut self, id: ActorId, traits: &Traits) {
        self.outdate(id, traits);
        self.loose_reach = traits
            .interactables()
            .fold(self.loose_reach, |most, (_, offer)| most.max(offer.radius));
    }

    /// Whether enough has changed, among this many actors, to pay for a new index.
    pub fn is_worn(&self, actors: usize) -> bool {
        self.outdated.len() > 32 + actors / 8
    }
}

/// The discs inside which an actor offers something.
pub(super) fn reaches(
    id: ActorId,
    traits: &Traits,
    centre: Vec2,
) -> impl Iterator<Item = Reach<Offer>> {
    traits.interactables().map(move |(place, offer)| {
        let item = Offer::new(id, place, offer.line_of_sight);
        Reach { centre, radius: offer.radius, item }
    })
}
