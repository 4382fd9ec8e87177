//! Where each actor's seldom-changing data is kept, and the id that finds it.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::traits::Traits;
use crate::base::Chunked;

/// Stands for one actor for good: once that is removed, or its level left, the id finds nothing.
///
/// Ids sort in the order that their actors were made, and serialise as one number, so game code can
/// keep its own data for each actor in a `BTreeMap<ActorId, _>`.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "prefabs: { bat: {} }");
/// # let world = game.world_mut();
/// let bat: ActorId = world.spawn("bat", vec2(40.0, 40.0));
/// world.remove(bat);
/// assert_eq!(world.position(bat), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(u64);

impl ActorId {
    /// An id that finds nothing.
    pub const NONE: Self = Self(u64::MAX);

    #[inline]
    pub(super) fn new(slot: u32, stamp: u32) -> Self {
        Self(u64::from(stamp) << 32 | u64::from(slot))
    }

    /// Its place among the bodies, which a later actor may reuse.
    pub(crate) fn slot(self) -> u32 {
        self.0 as u32
    }

    /// How many actors the game made before this one.
    pub(super) fn stamp(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl Default for ActorId {
    fn default() -> Self {
        Self::NONE
    }
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub stamp: u32,
    /// The world's clock when its sprite was last set, from which the animation runs.
    pub animated_since: u32,
    pub name: Option<Arc<str>>,
    pub traits: Arc<Traits>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Slots(pub Chunked<Option<Slot>>);

/// A slot as it is saved. Traits equal to those of the last full slot are left out.
type Stored<Text, Shared> = Option<(u32, u32, Option<Text>, Option<Shared>)>;

impl Serialize for Slots {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut last: Option<&Arc<Traits>> = None;
        serializer.collect_seq((0..self.0.len()).map(|index| -> Stored<&str, &Traits> {
            let slot = self.0[index].as_ref()?;
            let before = last.replace(&slot.traits);
            let same = before
                .is_some_and(|before| Arc::ptr_eq(before, &slot.traits) || *before == slot.traits);
            Some((
                slot.stamp,
                slot.animated_since,
                slot.name.as_deref(),
                (!same).then_some(&*slot.traits),
            ))
        }))
    }
}

impl<'de> Deserialize<'de> for Slots {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut last = None;
        let restore = |stored: Stored<Arc<str>, Arc<Traits>>| {
            let Some((stamp, animated_since, name, traits)) = stored else { return Ok(None) };
            last = traits.or(last.take());
            let traits = last.clone().ok_or_else(|| de::Error::custom("an actor has no traits"))?;
            Ok(Some(Slot { stamp, animated_since, name, traits }))
        };
        Vec::deserialize(deserializer)?.into_iter().map(restore).collect::<Result<_, _>>().map(Self)
    }
}
