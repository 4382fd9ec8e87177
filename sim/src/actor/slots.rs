//! Where each actor's seldom-changing data is kept, and the id that finds it.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::traits::Traits;

/// Stands for one actor for good: once that is removed, or its level left, the id finds nothing.
///
/// Ids sort in the order that their actors were made, and serialise as one number, so game code can
/// keep its own data for each actor in a `BTreeMap<ActorId, _>`. An id in the game's state still
/// means the same actor, to saves and to recordings, after the level's file has been edited.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "prefabs: { bat: {} }");
/// # let world = game.world_mut();
/// let bat: ActorId = world.spawn("bat", vec2(40.0, 40.0));
/// world.remove(bat);
/// assert_eq!(world.position(bat), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename = "CuelightActorId")]
pub struct ActorId(pub(crate) u64);

impl ActorId {
    /// An id that finds nothing.
    pub const NONE: Self = Self(u64::MAX);

    #[inline]
    pub(crate) fn new(slot: u32, stamp: u32) -> Self {
        Self(u64::from(stamp) << 32 | u64::from(slot))
    }

    /// Its place among the bodies, which a later actor may reuse. A level's own start at 0.
    pub(crate) fn slot(self) -> u32 {
        self.0 as u32
    }

    /// How many times the game had made actors before. All that a level places share one stamp,
    /// so adding to a level changes no later one.
    pub(crate) fn stamp(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl Default for ActorId {
    fn default() -> Self {
        Self::NONE
    }
}

impl Serialize for ActorId {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_newtype_struct(crate::tree::ACTOR, &self.0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub stamp: u32,
    /// The level's age when its animation began.
    pub animated_since: u32,
    /// For an actor made in play, the index of its prefab.
    pub prefab: Option<u32>,
    pub traits: Arc<Traits>,
}

impl Slot {
    pub fn new(stamp: u32, prefab: Option<u32>, traits: Arc<Traits>, animated_since: u32) -> Self {
        Self { stamp, animated_since, prefab, traits }
    }
}
