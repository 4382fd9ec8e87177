//! Making, finding, changing and removing actors. An id whose actor is gone is harmless everywhere.

use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

use serde::de::DeserializeOwned;

use super::{Event, World};
use crate::{
    actor::{ActorId, Traits, check_body},
    base::{Cell, Checker, Name, Rect, Vec2, unknown},
    physics::Body,
};

impl World {
    /// Makes an actor from one of the level's prefabs.
    pub fn spawn(&mut self, prefab: &str, position: Vec2) -> ActorId {
        self.spawn_prefab(prefab, None, position)
    }

    /// Makes an actor from a prefab, with a name that no other actor has.
    pub fn spawn_named(&mut self, prefab: &str, name: &str, position: Vec2) -> ActorId {
        self.spawn_prefab(prefab, Some(name), position)
    }

    /// Makes an actor from its parts. Actors given the same `Arc` share their traits.
    pub fn spawn_with(&mut self, body: Body, traits: impl Into<Arc<Traits>>) -> ActorId {
        let traits = traits.into();
        if self.accepts_traits(&traits) {
            self.add_actor(None, None, body, traits)
        } else {
            ActorId::NONE
        }
    }

    /// Removes an actor, and all that is attached to it.
    pub fn remove(&mut self, actor: ActorId) {
        let (mut next, mut held) = (Some(actor).filter(|it| self.exists(*it)), Vec::new());
        while let Some(actor) = next {
            self.remove_alone(actor);
            held.extend(self.state.actors.held_by(actor));
            next = held.pop();
        }
    }

    fn remove_alone(&mut self, actor: ActorId) {
        if let Some(names) = &mut self.acquainted
            && let Some(name) =
                self.state.actors.spawned_name(actor).filter(|it| !names.contains(*it))
        {
            Arc::make_mut(names).insert(name.clone());
        }
        if self.state.actors.remove(actor) {
            self.state.events.push(Event::Removed(actor));
        }
    }

    /// Whether an actor is still there.
    pub fn exists(&self, actor: ActorId) -> bool {
        self.state.actors.live(actor).is_some()
    }

    /// Whether an actor is there, and is moved, hit and drawn.
    pub fn is_active(&self, actor: ActorId) -> bool {
        self.state.actors.live(actor).is_some_and(|slot| self.state.actors.bodies.is_active(slot))
    }

    /// The actor of a name.
    pub fn find(&self, name: &str) -> Option<ActorId> {
        self.state.actors.find(name)
    }

    /// The actors with a tag, oldest first.
    pub fn tagged(&self, tag: &str) -> Vec<ActorId> {
        self.state.actors.tagged(tag).collect()
    }

    /// Whether an actor has a tag.
    pub fn has_tag(&self, actor: ActorId, tag: &str) -> bool {
        self.traits(actor).is_some_and(|traits| traits.has_tag(tag))
    }

    /// All the actors, in an order that a replay repeats.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.state.actors.iter().map(|(id, _)| id)
    }

    /// How many actors there are.
    pub fn actor_count(&self) -> usize {
        self.state.actors.len()
    }

    /// The active actors whose boxes overlap an area, oldest first.
    pub fn actors_in(&self, area: Rect) -> Vec<ActorId> {
        let (actors, mut found) = (&self.state.actors, Vec::new());
        actors
            .bodies
            .overlapping(area, |slot| found.extend(actors.in_slot(slot).map(|(id, _)| id)));
        found.sort_unstable();
        found
    }

    /// An actor's name.
    pub fn name(&self, actor: ActorId) -> Option<Cow<'_, str>> {
        self.state.actors.name(actor)
    }

    /// The centre of an actor's box.
    pub fn position(&self, actor: ActorId) -> Option<Vec2> {
        self.state.actors.live(actor).map(|slot| self.state.actors.bodies.position(slot))
    }

    /// Puts an actor somewhere, without passing what is between.
    pub fn set_position(&mut self, actor: ActorId, position: Vec2) {
        if self.is_sound(|check| _ = check.position(position.x, position.y)) {
            self.state.actors.disturb(actor, |bodies, slot| bodies.set_position(slot, position));
        }
    }

    /// The cell of the map that an actor's centre is in.
    pub fn cell_of(&self, actor: ActorId) -> Option<Cell> {
        self.map.as_ref()?.cell_at(self.position(actor)?)
    }

    /// Puts an actor in the middle of a cell of the map.
    pub fn set_cell(&mut self, actor: ActorId, cell: Cell) {
        let centre = self.map.as_ref().map(|map| map.centre_of(cell));
        if let Some(centre) = self.accept(centre.ok_or_else(|| "the level has no map".into())) {
            self.set_position(actor, centre);
        }
    }

    /// An actor's velocity in pixels a second.
    pub fn velocity(&self, actor: ActorId) -> Option<Vec2> {
        self.state.actors.live(actor).map(|slot| self.state.actors.bodies.velocity(slot))
    }

    /// Whether an actor ended the last tick supported from below.
    pub fn on_ground(&self, actor: ActorId) -> bool {
        self.state.actors.live(actor).is_some_and(|slot| self.state.actors.bodies.on_ground(slot))
    }

    /// An actor's box and all else that physics knows of it.
    pub fn body(&self, actor: ActorId) -> Option<Body> {
        self.state.actors.live(actor).map(|slot| self.state.actors.bodies.get(slot))
    }

    /// Changes an actor's body.
    pub fn edit_body(&mut self, actor: ActorId, edit: impl FnOnce(&mut Body)) {
        let Some(mut body) = self.body(actor) else { return };
        edit(&mut body);
        if self.is_sound(|check| check_body(&body, check)) {
            if self.velocity(actor) != Some(body.velocity) {
                self.overrule_pilot(actor, body.velocity);
            }
            self.state.actors.disturb(actor, |bodies, slot| bodies.set(slot, body));
        }
    }

    /// An actor's looks, components, tags and properties.
    pub fn traits(&self, actor: ActorId) -> Option<&Traits> {
        self.state.actors.traits(actor).map(|traits| &**traits)
    }

    /// Changes an actor's traits. A new sprite plays from its first frame.
    pub fn edit_traits(&mut self, actor: ActorId, edit: impl FnOnce(&mut Traits)) {
        let Some(old) = self.traits(actor) else { return };
        let mut new = old.clone();
        edit(&mut new);
        if new != *old && self.accepts_traits(&new) {
            self.state.actors.set_traits(actor, new);
        }
    }

    /// One of an actor's `properties`, if it is there and is a `T`.
    pub fn property<T: DeserializeOwned>(&self, actor: ActorId, name: &str) -> Option<T> {
        T::deserialize(self.traits(actor)?.properties.get(name)?).ok()
    }

    /// One of a prefab's `properties`, if it is there and is a `T`.
    pub fn prefab_property<T: DeserializeOwned>(&self, prefab: &str, name: &str) -> Option<T> {
        T::deserialize(self.level.cast.prefabs.get(prefab)?.traits.properties.get(name)?).ok()
    }

    /// Shows a sprite, playing it from its first frame unless it is already showing.
    pub fn set_sprite(&mut self, actor: ActorId, sprite: &str) {
        if self.traits(actor).is_some_and(|traits| traits.sprite.as_deref() != Some(sprite)) {
            self.edit_traits(actor, |traits| traits.sprite = Some(sprite.into()));
        }
    }

    /// Whether an actor's sprite does not loop and has played through.
    pub fn animation_finished(&self, actor: ActorId) -> bool {
        let sprite =
            self.traits(actor).and_then(|traits| self.level.sprites.get(traits.sprite.as_ref()?));
        sprite.is_some_and(|sprite| sprite.is_finished(self.state.actors.animation_age(actor)))
    }

    pub(super) fn spawn_prefab(
        &mut self,
        prefab: &str,
        name: Option<&str>,
        position: Vec2,
    ) -> ActorId {
        let prefabs = &self.level.cast.prefabs;
        let found =
            prefabs.get_index_of(prefab).ok_or_else(|| unknown("prefab", prefab, prefabs.keys()));
        let Some(index) = self.accept(found) else { return ActorId::NONE };
        let (body, traits) =
            (Body { position, ..prefabs[index].body }, prefabs[index].traits.clone());
        self.add_actor(name.map(Into::into), Some(index as u32), body, traits)
    }

    /// Whether a name is, was or can be an actor's, as far as the level and the run so far tell.
    pub(crate) fn has_heard_of(&self, name: &str) -> bool {
        self.state.actors.knows(name)
            || self.level.spawned_names.contains(name)
            || self.acquainted.as_ref().is_some_and(|names| names.contains(name))
    }

    /// The names to remember once these actors are gone, if any are being remembered.
    pub(crate) fn acquaintances_on_leaving(&self) -> Option<Arc<BTreeSet<Name>>> {
        let mut names = self.acquainted.clone()?;
        for name in self.level.cast.names().chain(self.state.actors.spawned_names()) {
            if !names.contains(name) {
                Arc::make_mut(&mut names).insert(name.clone());
            }
        }
        Some(names)
    }

    fn add_actor(
        &mut self,
        name: Option<Name>,
        prefab: Option<u32>,
        body: Body,
        traits: Arc<Traits>,
    ) -> ActorId {
        let spawned = Checker::first_fault(|check| check_body(&body, check))
            .and_then(|()| self.state.actors.spawn(name, prefab, body, traits));
        if self.state.actors.has_ties() {
            self.find_holders();
        }
        self.accept(spawned).unwrap_or_default()
    }

    fn accepts_traits(&self, traits: &Traits) -> bool {
        self.is_sound(|check| self.level.check_traits(traits, check))
    }

    /// Whether `check` finds no fault; one that it finds is a mistake.
    pub(crate) fn is_sound(&self, check: impl FnOnce(&mut Checker)) -> bool {
        self.accept(Checker::first_fault(check)).is_some()
    }
}
