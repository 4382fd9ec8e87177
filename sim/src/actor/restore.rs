//! Laying what play did over a cast that may have been edited since.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    cast::{Cast, check_newcomer},
    changes::{Change, Changes},
    component::Component,
    edits::BodyEdits,
    slots::{ActorId, Slot},
    spec::check_body,
    store::Actors,
    ties::Tie,
    traits::Traits,
};
use crate::{
    base::{Checker, Name, Rect, Vec2, limits, order},
    physics::{Body, Passing},
};

/// The ids that an edit of the level has changed. An actor that is no longer in the file is removed.
#[derive(Default)]
pub(crate) struct Renumbering(FxHashMap<ActorId, ActorId>);

impl Renumbering {
    pub fn of(&self, id: ActorId) -> ActorId {
        self.0.get(&id).copied().unwrap_or(id)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

struct Restorer<'a> {
    actors: Actors,
    cast: &'a Cast,
    changes: &'a Changes,
    /// Whether traits name only what the level has.
    fits: &'a dyn Fn(&Traits) -> bool,
    /// By the address of what was patched, and the patch's index.
    patched: FxHashMap<(*const Traits, u32), Arc<Traits>>,
}

impl Actors {
    /// The actors of a cast after some changes, in a game that has used this many stamps.
    pub fn restored(
        cast: &Arc<Cast>,
        changes: &Changes,
        stamps: u32,
        fits: &dyn Fn(&Traits) -> bool,
    ) -> Result<(Self, Renumbering), String> {
        let is_edited = changes.cast != (cast.len(), cast.fingerprint);
        let mut actors = Self::empty(cast.clone(), changes.entry, stamps);
        actors.age = changes.age;
        let mut restorer = Restorer { actors, cast, changes, fits, patched: FxHashMap::default() };
        let renumbering = if is_edited { restorer.renumber() } else { Renumbering::default() };

        let (placed, mut fates) = (|slot| ActorId::new(slot, changes.entry), Vec::new());
        let removed = changes.removed.iter().map(|slot| (placed(*slot), None));
        for (old, change) in removed.chain(changes.actors.iter().map(|it| (it.id, Some(it)))) {
            let new = renumbering.of(old);
            let is_placed = old.stamp() == changes.entry;
            if new.slot() as usize >= limits::ACTORS {
                return Err(format!("it has more than {} actors", limits::ACTORS));
            } else if !is_placed || (new.stamp() == changes.entry && new.slot() < cast.len()) {
                fates.push((new.slot(), change));
            }
        }

        let runs =
            changes.passing.iter().map(|(count, run)| std::iter::repeat_n(*run, *count as usize));
        let passing = Vec::from_iter(runs.flatten().take(limits::ACTORS));
        let passing = |slot: u32| passing.get(slot as usize).copied();
        let fates: BTreeMap<_, _> = order::gather(fates);
        let mut coming = fates.iter().peekable();
        for slot in 0..fates.last_key_value().map_or(0, |(last, _)| last + 1).max(cast.len()) {
            match coming.next_if(|(next, _)| **next == slot) {
                Some((_, Some(change))) => {
                    restorer.revive(slot, change, passing(change.id.slot()))?
                }
                None if slot < cast.len() => {
                    restorer.place(slot, passing(slot).filter(|_| !is_edited))
                }
                _ => restorer.leave_empty(slot),
            }
        }
        let mut actors = restorer.actors;
        fates.keys().for_each(|slot| actors.touched.insert(*slot));
        for change in fates.values().flatten() {
            let id = renumbering.of(change.id);
            if let Some(tie) = change.tie.filter(|_| actors.live(id).is_some()) {
                actors.ties.set(id, Some(Tie { holder: renumbering.of(tie.holder), ..tie }));
            }
            actors.lives.entry(id).and_modify(|lived| *lived = change.lived);
        }
        // What an edit has attached to an actor that play removed goes with it.
        for slot in &changes.removed {
            let mut held = Vec::from_iter(actors.held_by(renumbering.of(placed(*slot))));
            while let Some(id) = held.pop() {
                actors.remove(id);
                held.extend(actors.held_by(id));
            }
        }
        let mut last_tick = changes.last_tick.clone();
        last_tick.impacts.retain(|_| !is_edited);
        actors.bodies.resume_after(last_tick);
        if is_edited {
            actors.bodies.wake(Rect { min: Vec2::MIN, max: Vec2::MAX });
        }
        actors.reindex();
        Ok((actors, renumbering))
    }
}

impl Restorer<'_> {
    fn renumber(&mut self) -> Renumbering {
        let Self { cast, changes, .. } = *self;
        let slots = FxHashMap::from_iter((0..cast.len()).map(|slot| (cast.identity(slot), slot)));
        let slot_of = |old: u32| slots.get(changes.known.get(&old)?).copied();
        let mut ids = FxHashMap::default();
        for &old in changes.known.keys() {
            let new = slot_of(old).map(|slot| self.actors.placed(slot)).unwrap_or_else(|| {
                // An id that no actor has, and that is still unlike every other.
                self.actors.next_stamp = self.actors.next_stamp.wrapping_add(1);
                ActorId::new(0, self.actors.next_stamp.wrapping_sub(1))
            });
            ids.insert(self.actors.placed(old), new);
        }
        // Slots decide ties, so one that was made in play keeps its order among the others.
        let shifted = |old: u32| Some(old.checked_sub(changes.cast.0)?.saturating_add(cast.len()));
        let spawned =
            || changes.actors.iter().map(|it| it.id).filter(|id| id.stamp() != changes.entry);
        let last = spawned().filter_map(|id| shifted(id.slot())).max();
        let mut spare = last.map_or(cast.len(), |last| last.saturating_add(1))..u32::MAX;
        for id in spawned() {
            let slot = shifted(id.slot()).or_else(|| slot_of(id.slot())).or_else(|| spare.next());
            ids.insert(id, ActorId::new(slot.unwrap_or(u32::MAX), id.stamp()));
        }
        ids.retain(|old, new| old != new);
        Renumbering(ids)
    }

    fn place(&mut self, slot: u32, passing: Option<Passing>) {
        let (body, traits) = self.cast.actor(slot);
        match passing {
            Some(passing) => {
                self.actors.bodies.resume(slot, body, body.position.as_dvec2(), passing)
            }
            None => self.actors.bodies.insert(slot, body),
        }
        self.actors.occupy(slot, Slot::new(self.changes.entry, None, traits.clone(), 0), None);
    }

    fn leave_empty(&mut self, slot: u32) {
        self.actors.slots.push(None);
        self.actors.rosters.vacate(ActorId::new(slot, u32::MAX));
    }

    fn revive(
        &mut self,
        slot: u32,
        change: &Change,
        passing: Option<Passing>,
    ) -> Result<(), String> {
        let (cast, stamp) = (self.cast, change.id.stamp());
        let is_placed = stamp == self.changes.entry;
        let prefab =
            change.prefab.as_ref().filter(|_| !is_placed).and_then(|name| self.prefab(name));
        let lost_prefab = change.prefab.as_ref().and_then(|name| self.changes.prefabs.get(name));
        let (original, traits) = match (prefab, lost_prefab) {
            _ if is_placed => cast.actor(slot),
            (Some(index), _) => (cast.prefabs[index].body, &cast.prefabs[index].traits),
            (None, Some((body, traits))) => {
                Checker::first_fault(|check| traits.check(check))?;
                (body.over(Body::default()), traits)
            }
            (None, None) => (Body::default(), &cast.plain),
        };
        let position = change.position.unwrap_or(original.position.as_dvec2());
        let velocity = change.velocity.unwrap_or(original.velocity);
        let body = Body { position: position.as_vec2(), velocity, ..change.body.over(original) };
        Checker::first_fault(|check| check_body(&body, check))?;
        let traits = self.patched(traits, change.traits);

        // The author may have given its name to an actor of the level.
        let is_taken = |name: &str| self.actors.find(name).is_some();
        let name = change.name.clone().filter(|name| {
            !is_placed
                && cast.slot_of(name).is_none_or(|owner| self.is_removed(owner))
                && check_newcomer(0, Some(name), is_taken).is_ok()
        });
        self.actors.bodies.resume(slot, body, position, passing.unwrap_or_default());
        let prefab = prefab.map(|index| index as u32);
        let id = self.actors.occupy(
            slot,
            Slot::new(stamp, prefab, traits.clone(), change.animated_since),
            name,
        );
        if let (Some((patrol, starts_as_placed)), Some(Component::Patrol { points, speed })) =
            (&change.patrol, traits.patrol())
        {
            let start = patrol.start().filter(|_| !starts_as_placed).unwrap_or(original.position);
            self.actors.patrols.insert(id, patrol.rerouted(start, points, *speed));
        }
        Ok(())
    }

    /// Whether play removed the actor that the cast has in a slot.
    fn is_removed(&self, slot: u32) -> bool {
        let identity = |old| self.changes.known.get(old).copied();
        self.changes.removed.iter().any(|old| identity(old) == Some(self.cast.identity(slot)))
    }

    /// The index of the prefab of a name, or of the one that it was renamed to.
    fn prefab(&self, name: &Name) -> Option<usize> {
        self.cast.prefabs.get_index_of(name).or_else(|| {
            let (body, traits) = self.changes.prefabs.get(name)?;
            self.cast.prefabs.values().position(|prefab| {
                prefab.traits == *traits
                    && BodyEdits::between(&Body::default(), &prefab.body) == *body
            })
        })
    }

    fn patched(&mut self, traits: &Arc<Traits>, index: Option<u32>) -> Arc<Traits> {
        let patch = index.and_then(|index| self.changes.traits.get(index as usize));
        let Some((index, patch)) = index.zip(patch) else { return traits.clone() };
        let known = self.patched.entry((Arc::as_ptr(traits), index));
        known.or_insert_with(|| Arc::new(patch.over(&**traits, self.fits))).clone()
    }
}
