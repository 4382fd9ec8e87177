//! The actors as a level places them, each known by something that outlives edits of its file.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use super::{
    component::Component, edits::BodyEdits, player::Player, spec::Blueprint, traits::Traits,
};
use crate::{
    base::{Name, Vec2, limits, mix, order},
    physics::{Body, Physics},
};

/// All copies of a world share it, and what play has changed is told from it.
#[derive(Debug, Default)]
pub(crate) struct Cast {
    /// By slot.
    places: Vec<Place>,
    moulds: Vec<(Body, Arc<Traits>)>,
    slots: FxHashMap<Name, u32>,
    names: FxHashMap<u32, Name>,
    pub prefabs: IndexMap<Name, Blueprint>,
    /// The traits that an actor made from no prefab is told from.
    pub plain: Arc<Traits>,
    /// By seat, up to the last that has one. Each id has the player's slot, and no stamp yet.
    pub players: Vec<Option<Player>>,
    /// Whether any of its actors is attached to another.
    pub has_ties: bool,
    /// Changes with any edit that adds, removes, moves or reshapes an actor.
    pub fingerprint: u64,
}

/// What differs most from one actor to the next. The rest is in its mould.
#[derive(Debug)]
struct Place {
    identity: u64,
    position: Vec2,
    velocity: Vec2,
    size: Vec2,
    mass: f32,
    mould: u32,
}

/// What an actor is known by: the first of these that it has, else only where it was placed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Label<'a> {
    pub editor_id: Option<&'a Name>,
    pub name: Option<&'a Name>,
    /// This counts together with where it was placed.
    pub prefab: Option<&'a Name>,
}

impl Label<'_> {
    fn identity(self, position: Vec2) -> u64 {
        let Self { editor_id, name, prefab } = self;
        let hash = |kind, text: &Name| xxh3_64_with_seed(text.as_bytes(), kind);
        editor_id.map(|id| hash(1, id)).or(name.map(|name| hash(2, name))).unwrap_or_else(|| {
            let [x, y] = (position + 0.0).to_array().map(f32::to_bits);
            mix([prefab.map_or(0, |prefab| hash(3, prefab)), x.into(), y.into()])
        })
    }
}

impl Cast {
    /// How many of the latest moulds a new actor is compared with.
    const COMPARED: usize = 16;

    pub fn reserve(&mut self, actors: usize) {
        self.places.reserve_exact(actors);
    }

    /// Adds an actor, and gives its slot.
    pub fn add(&mut self, label: Label, body: Body, traits: Arc<Traits>) -> Result<u32, String> {
        check_newcomer(self.len() as usize, label.name, |name| self.slots.contains_key(name))?;
        let (slot, Body { position, velocity, size, mass, .. }) = (self.len(), body);
        let rest =
            Body { position: Vec2::ZERO, velocity: Vec2::ZERO, size: Vec2::ONE, mass: 1.0, ..body };
        let fits = |mould: &usize| {
            self.moulds[*mould].0 == rest && Arc::ptr_eq(&self.moulds[*mould].1, &traits)
        };
        let known = (0..self.moulds.len()).rev().take(Self::COMPARED).find(fits);
        let mould = known.unwrap_or(self.moulds.len()) as u32;
        self.moulds.extend(known.is_none().then_some((rest, traits)));
        let identity = label.identity(position);
        self.places.push(Place { identity, position, velocity, size, mass, mould });
        if let Some(name) = label.name {
            self.slots.insert(name.clone(), slot);
            self.names.insert(slot, name.clone());
        }
        Ok(slot)
    }

    /// Tells apart the actors that are known by the same thing, once all are added.
    pub fn finish(&mut self) {
        // Decoration comes last, so that a shadow put under a coin does not take the coin's place.
        let rank = |slot: u32| (self.identity(slot), self.is_decoration(slot), slot);
        let mut ranked = Vec::from_iter((0..self.len()).map(rank));
        ranked.sort_unstable();
        for twins in ranked.chunk_by(|one, other| one.0 == other.0) {
            for (number, &(identity, _, slot)) in (0..).zip(twins).skip(1) {
                self.places[slot as usize].identity = mix([identity, number]);
            }
        }
        self.has_ties = self.moulds.iter().any(|(_, traits)| traits.holder().is_some());
        let mut hasher = Xxh3Default::new();
        for (body, _) in &self.moulds {
            hasher.update(&BodyEdits::between(&Body::default(), body).digest().to_le_bytes());
        }
        for Place { identity, position, velocity, size, mass, mould } in &self.places {
            let numbers = [position.x, position.y, velocity.x, velocity.y, size.x, size.y, *mass];
            hasher.update(numbers.map(f32::to_le_bytes).as_flattened());
            hasher.update(&(identity ^ u64::from(*mould)).to_le_bytes());
        }
        self.fingerprint = hasher.digest();
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.places.len() as u32
    }

    #[inline]
    pub fn identity(&self, slot: u32) -> u64 {
        self.places[slot as usize].identity
    }

    /// The slot of the actor that its editor knows by an id.
    pub fn slot_drawn_as(&self, id: &Name) -> Option<u32> {
        let identity = Label { editor_id: Some(id), ..Label::default() }.identity(Vec2::ZERO);
        (0..self.len()).find(|slot| self.identity(*slot) == identity)
    }

    /// Where an actor starts, and how fast.
    #[inline]
    pub fn motion(&self, slot: u32) -> (Vec2, Vec2) {
        let place = &self.places[slot as usize];
        (place.position, place.velocity)
    }

    #[inline]
    pub fn actor(&self, slot: u32) -> (Body, &Arc<Traits>) {
        let Place { position, velocity, size, mass, mould, .. } = self.places[slot as usize];
        let (body, traits) = &self.moulds[mould as usize];
        (Body { position, velocity, size, mass, ..*body }, traits)
    }

    #[inline]
    pub fn name(&self, slot: u32) -> Option<&Name> {
        self.names.get(&slot)
    }

    /// Its name in the report.
    pub fn called(&self, slot: u32) -> Name {
        self.name(slot).cloned().unwrap_or_else(|| smol_str::format_smolstr!("#{slot}"))
    }

    pub fn slot_of(&self, name: &str) -> Option<u32> {
        self.slots.get(name).copied()
    }

    /// The slot of the actor that this one is attached to, if the level places that too.
    pub fn holder_of(&self, slot: u32) -> Option<u32> {
        let name = self.actor(slot).1.holder()?;
        self.slot_of(name).or(number_in(name).filter(|slot| *slot < self.len()))
    }

    /// The traits of its actors and prefabs. Some come twice.
    pub fn all_traits(&self) -> impl Iterator<Item = &Arc<Traits>> {
        let prefabs = self.prefabs.values().map(|prefab| &prefab.traits);
        self.moulds.iter().map(|(_, traits)| traits).chain(prefabs)
    }

    /// In no order.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.slots.keys()
    }

    pub fn sorted_names(&self) -> Vec<&Name> {
        order::sorted(self.names())
    }

    /// Whether an actor has a name, which may be of the form `#N`.
    pub fn has(&self, name: &str) -> bool {
        number_in(name).map_or_else(|| self.slots.contains_key(name), |slot| slot < self.len())
    }

    /// Whether it does nothing but show.
    pub fn is_decoration(&self, slot: u32) -> bool {
        let (body, traits) = self.actor(slot);
        body.physics == Physics::None
            && traits.components.iter().all(|it| matches!(it, Component::Attach(_)))
            && traits.tags.is_empty()
    }
}

/// Refuses one more actor among so many, of a name that it cannot have.
pub(super) fn check_newcomer(
    actors: usize,
    name: Option<&Name>,
    is_taken: impl FnOnce(&str) -> bool,
) -> Result<(), String> {
    match name.map(Name::as_str) {
        _ if actors >= limits::ACTORS => {
            Err(format!("there are more actors than the limit of {}", limits::ACTORS))
        }
        Some("") => Err("an actor's name cannot be empty".into()),
        Some(name) if number_in(name).is_some() => {
            Err(format!("`{name}` is the form of name that unnamed actors get"))
        }
        Some(name) if is_taken(name) => Err(format!("duplicate name `{name}`")),
        _ => Ok(()),
    }
}

/// The `N` of a name of the form `#N`.
pub(super) fn number_in(name: &str) -> Option<u32> {
    let digits = name.strip_prefix('#')?;
    digits.parse().ok().filter(|number: &u32| number.to_string() == digits)
}
