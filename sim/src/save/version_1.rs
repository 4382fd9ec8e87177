//! Saves of format version 1, which held every actor whole and not what play had changed.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use serde::Deserialize;

use super::pairing::{self, Survivor};
use crate::{
    action::Outcome,
    actor::{ActorId, BodyEdits, Change, Changes, Patcher, Player, Traits},
    base::{Controls, Name, Random, SaveError, Vec2, limits},
    camera::Camera,
    control::Patrol,
    hud::Log,
    level::Level,
    map::TileEdits,
    menu::{Cursor, Screen},
    physics::{Body, LastTick, Passing, Physics},
    tree::Patch,
    vars::Vars,
    world::{self, Event, OpenScreen, Play, Room, Seat, Source, View},
};

#[derive(Deserialize)]
pub(super) struct Stored(State, Option<TileEdits>);

#[derive(Deserialize)]
struct State {
    tick: u64,
    clock: u64,
    level: Option<Name>,
    controls: Controls,
    actors: Actors,
    player: Option<Player>,
    camera: Camera,
    vars: Vars,
    log: Log,
    random: Random,
    outcome: Option<Outcome>,
    screen: Option<Shown>,
    music: Option<Name>,
    overlaps: Vec<(ActorId, ActorId)>,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Shown {
    name: Option<Name>,
    screen: Arc<Screen>,
    selected: usize,
}

#[derive(Deserialize)]
struct Actors {
    slots: Vec<Option<Slot>>,
    bodies: Bodies,
    patrols: BTreeMap<ActorId, Patrol>,
    first_stamp: u32,
    next_stamp: u32,
}

/// A stamp, the start of an animation, a name, and traits unless they are those of the slot before.
#[derive(Deserialize)]
struct Slot(u32, u32, Option<Name>, Option<Arc<Traits>>);

#[derive(Deserialize)]
struct Bodies {
    slots: Vec<Option<Record>>,
    #[serde(flatten)]
    last_tick: LastTick,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Record {
    x: f64,
    y: f64,
    size: Vec2,
    physics: Physics,
    velocity: Vec2,
    moved: Vec2,
    flags: u16,
    still: u8,
    mass: Option<f32>,
    elasticity: f32,
    friction: f32,
    gravity_scale: Option<f32>,
    layers: Option<u32>,
    mask: Option<u32>,
    one_way: bool,
    inactive: bool,
}

/// In version 1 each actor of a level had a stamp of its own; now they share the first.
#[derive(Clone, Copy)]
pub(super) struct Restamp {
    first: u32,
    placed: u32,
}

impl Restamp {
    pub fn of(self, id: ActorId) -> ActorId {
        match id.stamp().checked_sub(self.first) {
            Some(number) if id != ActorId::NONE => ActorId::new(id.slot(), self.stamp(number)),
            _ => id,
        }
    }

    fn stamp(self, number: u32) -> u32 {
        self.first.wrapping_add(number.saturating_add(1).saturating_sub(self.placed))
    }
}

impl Stored {
    pub fn level_path(&self) -> Option<&str> {
        self.0.level.as_deref()
    }

    /// The same in the current form, but for the ids in its events and in the game's own state.
    pub fn migrate(
        self,
        level: &Level,
        first_level: &Level,
        has_code: bool,
    ) -> Result<(super::Stored<world::State>, Restamp), SaveError> {
        let Self(old, tiles) = self;
        let made = old.actors.next_stamp.wrapping_sub(old.actors.first_stamp);
        // The player was placed last.
        let placed =
            old.player.as_ref().map_or(level.cast.len(), |it| it.id.slot().saturating_add(1));
        let placed = placed.min(made).min(limits::ACTORS as u32);
        let restamp = Restamp { first: old.actors.first_stamp, placed };
        let mut actors = old.actors.changes(level, restamp, has_code)?;
        actors.age = old.clock as u32;

        let player =
            old.player.zip(level.cast.players.iter().flatten().next()).map(|(saved, placed)| {
                let Player { pilot, .. } = saved;
                let played = if has_code { saved } else { Player { pilot, ..placed.clone() } };
                Patch::of(placed, &Player { id: placed.id, ..played })
            });
        let overlaps =
            old.overlaps.iter().map(|&(one, other)| (restamp.of(one), restamp.of(other)));
        let (players, tiles) = (Vec::from_iter(player), tiles.unwrap_or_default());
        let room = Room { actors, players, overlaps: overlaps.collect(), tiles };

        let play = Play {
            level: old.level,
            vars: old.vars,
            random: Some(old.random).filter(|random| *random != Random::new(first_level.seed)),
            outcome: old.outcome,
            screens: Vec::from_iter(old.screen.map(|Shown { name, screen, selected }| {
                let source = if name.is_some() { Source::Level } else { Source::Code };
                OpenScreen { cursor: Cursor::on(selected), ..OpenScreen::new(name, source, screen) }
            })),
            ..Play::default()
        };
        let first_zoom = level.camera.first_zoom() as f32;
        let state = world::State {
            tick: old.tick,
            clock: old.clock,
            began: 0,
            play,
            view: View {
                camera: old.camera,
                first_zoom,
                log: old.log,
                music: old.music,
                crossfade: 0,
                loops: Default::default(),
                looks: Default::default(),
                poses: Default::default(),
                span: None,
                devices: Default::default(),
                online: Default::default(),
            },
            seats: vec![Seat { controls: old.controls, player: None }],
            inherited: Vars::default(),
            events: old.events,
            actors: Default::default(),
            overlaps: Vec::new(),
        };
        Ok((
            super::Stored { state, room, stamps: restamp.stamp(made), level: 0, kept: None },
            restamp,
        ))
    }
}

impl Actors {
    fn changes(
        &self,
        level: &Level,
        restamp: Restamp,
        has_code: bool,
    ) -> Result<Changes, SaveError> {
        let survivors = self.survivors(restamp)?;
        let (cast, entry) = (&level.cast, restamp.first);
        let mut placed = vec![None; restamp.placed as usize];
        for survivor in survivors.iter().filter(|survivor| survivor.id.stamp() == entry) {
            placed
                .get_mut(survivor.id.slot() as usize)
                .into_iter()
                .for_each(|it| *it = Some(survivor));
        }
        let pairs = pairing::pair(&placed, cast);
        let is_same_cast = (0..cast.len()).map(Some).eq(pairs.iter().copied());

        let mut patcher = Patcher::default();
        let mut changes = Changes {
            entry,
            cast: (restamp.placed, if is_same_cast { cast.fingerprint } else { 0 }),
            known: (0..)
                .zip(&pairs)
                .map(|(old, new)| (old, new.map_or(0, |it| cast.identity(it))))
                .collect(),
            removed: (0..)
                .zip(&placed)
                .filter(|(_, it)| it.is_none())
                .map(|(slot, _)| slot)
                .collect(),
            last_tick: self.bodies.last_tick.clone(),
            ..Changes::default()
        };
        for survivor in &survivors {
            let Survivor { id, body, traits, patrol, position, .. } = survivor;
            let mut change =
                Change { id: *id, animated_since: survivor.animated_since, ..Change::default() };
            let (original, original_traits) = if id.stamp() == entry {
                let Some(&Some(slot)) = pairs.get(id.slot() as usize) else { continue };
                cast.actor(slot)
            } else {
                let prefab = cast.prefabs.iter().find(|(_, prefab)| prefab.traits == *traits);
                (change.name, change.prefab) =
                    (survivor.name.clone(), prefab.map(|(name, _)| name.clone()));
                prefab.map_or((Body::default(), &cast.plain), |(_, prefab)| {
                    (prefab.body, &prefab.traits)
                })
            };
            // What no effect can change is the author's doing, unless the game has code.
            let may_be_anything = has_code || id.stamp() != entry;
            let may_have_moved = may_be_anything
                || body.physics == Physics::Dynamic
                || patrol.is_some()
                || survivor.name.as_deref() == Some("player")
                || level.can_move(survivor.name.as_ref(), traits);
            if may_have_moved {
                (change.position, change.velocity) = (Some(*position), Some(body.velocity));
            }
            change.body = BodyEdits::between(&original, body);
            if may_be_anything {
                change.traits = patcher.between(original_traits, traits);
            } else {
                change.body = BodyEdits { active: change.body.active, ..BodyEdits::default() };
            }
            change.patrol = patrol.clone().map(|patrol| (patrol, !may_be_anything));
            changes.actors.push(change);
        }
        changes.traits = patcher.patches;
        let passing = |record: &Record| Passing(record.flags, record.still, record.moved);
        changes.set_passing(
            self.bodies.slots.iter().map(|it| it.as_ref().map(passing).unwrap_or_default()),
        );
        Ok(changes)
    }

    fn survivors(&self, restamp: Restamp) -> Result<Vec<Survivor>, SaveError> {
        let mut last_traits = None;
        let slots =
            (0..).zip(&self.slots).filter_map(|(place, slot)| Some((place, slot.as_ref()?)));
        let survivor = |(place, Slot(stamp, animated_since, name, traits)): (u32, &Slot)| {
            last_traits = traits.clone().or(last_traits.take());
            let (id, record) =
                (ActorId::new(place, *stamp), self.bodies.slots.get(place as usize)?.as_ref()?);
            Some(Survivor {
                id: restamp.of(id),
                name: name.clone(),
                position: DVec2::new(record.x, record.y),
                body: record.body(),
                traits: last_traits.clone()?,
                animated_since: *animated_since,
                patrol: self.patrols.get(&id).cloned(),
            })
        };
        let survivors = slots.map(survivor).collect::<Option<_>>();
        survivors.ok_or_else(|| SaveError::damaged("an actor has no body or no traits"))
    }
}

impl Record {
    fn body(&self) -> Body {
        let Self { size, velocity, physics, elasticity, friction, one_way, .. } = *self;
        let usual = Body::default();
        Body {
            position: DVec2::new(self.x, self.y).as_vec2(),
            size,
            velocity,
            physics,
            mass: self.mass.unwrap_or(usual.mass),
            elasticity,
            friction,
            gravity_scale: self.gravity_scale.unwrap_or(usual.gravity_scale),
            layers: self.layers.unwrap_or(usual.layers),
            mask: self.mask.unwrap_or(usual.mask),
            one_way,
            active: !self.inactive,
        }
    }
}
