//! Finding the actors of a version 1 save in their level. That format knew them only by index, so
//! where the file has been edited since, this goes by their names, then places, then order.

use std::{collections::VecDeque, sync::Arc};

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::{
    actor::{ActorId, Cast, Traits},
    base::{Name, Vec2},
    control::Patrol,
    physics::Body,
};

/// An actor that the save has.
pub(super) struct Survivor {
    pub id: ActorId,
    pub name: Option<Name>,
    pub position: DVec2,
    pub body: Body,
    pub traits: Arc<Traits>,
    pub animated_since: u32,
    pub patrol: Option<Patrol>,
}

/// The slot in `cast` of each actor that the level then placed, where `None` is one since removed.
pub(super) fn pair(old: &[Option<&Survivor>], cast: &Cast) -> Vec<Option<u32>> {
    let is_in_place = |(slot, old): (u32, &Option<&Survivor>)| {
        old.is_none_or(|old| old.name.as_ref() == cast.name(slot))
    };
    if old.len() == cast.len() as usize && (0..).zip(old).all(is_in_place) {
        return (0..cast.len()).map(Some).collect();
    }
    let mut pairs = anchors(old, cast);
    let mut is_free = vec![true; cast.len() as usize];
    pairs.iter().flatten().for_each(|slot| is_free[*slot as usize] = false);
    let (mut first, mut next_slot) = (0, 0);
    for index in 0..=old.len() {
        let Some(anchor) = pairs.get(index).copied().unwrap_or(Some(cast.len())) else { continue };
        let free = (next_slot..anchor).filter(|slot| is_free[*slot as usize]).collect();
        pair_gap(&old[first..index], free, cast, &mut pairs[first..index]);
        (first, next_slot) = (index + 1, next_slot.max(anchor + 1));
    }
    pairs
}

/// Those that have a name, or are still where the level places one.
fn anchors(old: &[Option<&Survivor>], cast: &Cast) -> Vec<Option<u32>> {
    let key = |position: Vec2| position.to_array().map(f32::to_bits);
    let mut unnamed = FxHashMap::<_, VecDeque<u32>>::default();
    for slot in (0..cast.len()).filter(|slot| cast.name(*slot).is_none()) {
        unnamed.entry(key(cast.motion(slot).0)).or_default().push_back(slot);
    }
    let mut anchor = |old: &Survivor| match &old.name {
        Some(name) => cast.slot_of(name),
        None => {
            let start = old.patrol.as_ref().and_then(Patrol::start).unwrap_or(old.body.position);
            unnamed.get_mut(&key(start))?.pop_front()
        }
    };
    old.iter().map(|old| old.and_then(&mut anchor)).collect()
}

/// Pairs those between two anchors with the free slots between theirs, keeping their order.
fn pair_gap(old: &[Option<&Survivor>], free: Vec<u32>, cast: &Cast, pairs: &mut [Option<u32>]) {
    /// How many actors in a row may have been added.
    const LOOK_AHEAD: usize = 1000;
    let (is_even, mut rest) = (old.len() == free.len(), &free[..]);
    for (old, pair) in old.iter().zip(pairs) {
        let is_alike = |slot: &u32| match (old, cast.actor(*slot)) {
            _ if is_even => true,
            (Some(old), (body, traits)) => {
                (old.body.physics, old.traits.components.len())
                    == (body.physics, traits.components.len())
                    && old.name.as_ref() == cast.name(*slot)
            }
            (None, _) => !cast.is_decoration(*slot) || cast.name(*slot).is_some(),
        };
        if let Some(found) = rest.iter().take(LOOK_AHEAD).position(is_alike) {
            (*pair, rest) = (Some(rest[found]), &rest[found + 1..]);
        }
    }
}
