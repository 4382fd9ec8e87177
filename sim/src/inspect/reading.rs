//! A whole state as a key, and as facts.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::{
    Digester, Key, Role, Roles,
    digest::{blend, text},
};
use crate::{
    actor::{ActorId, Stirred},
    base::Vec2,
    sim::Sim,
    vars::Value,
    world::{Source, World},
};

/// The value of the fact about an actor that has been removed.
const GONE: u64 = 0;
/// Edited tiles are facts one by one while they lie in no more blocks than this.
const MOST_BLOCKS: usize = 4;

/// One thing that is so in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact {
    /// A hash of what it is about.
    pub name: u64,
    /// A hash of what that is.
    pub value: u64,
    /// A number's value, for a var less its first value; else 0.
    pub amount: f32,
    /// How much it counts.
    pub role: Role,
}

/// Whether places, speeds, fractions and screens are read, or only what lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// All of play is read.
    Seen,
    /// Only vars, tiles, which actors there are, and a game's flags, words and whole numbers.
    Unseen,
}

struct Reading<'a> {
    world: &'a World,
    root: Digester<'a>,
    key: Key,
}

impl Sim {
    /// The key of this state. Its facts are added to `facts`, but for the engine's that are as the
    /// level has them.
    pub fn read<'a>(
        &'a self,
        roles: &'a Roles,
        motion: Motion,
        facts: Option<&'a mut Vec<Fact>>,
    ) -> Key {
        let root = Digester { roles, name: 0, role: Role::Major, motion, facts };
        let mut reading = Reading { world: &self.world, root, key: Key::default() };
        let (step, room) = (text("game"), self.world.room_id());
        if let Some(game) = reading.root.part(step, roles.part(step)) {
            reading.key.add(step, self.game.inspected().digest(game), Role::Major);
        }
        reading.vars();
        reading.actors(room);
        reading.tiles(room);
        match motion {
            Motion::Seen => reading.moment(room),
            Motion::Unseen => reading.rooms_left(),
        }
        reading.key
    }

    /// The key of a game's own state alone.
    pub fn game_key(&self, roles: &Roles) -> Key {
        let roles = roles.part(text("game"));
        let digester =
            Digester { roles, name: 0, role: Role::Major, motion: Motion::Seen, facts: None };
        self.game.inspected().digest(digester)
    }
}

impl Fact {
    /// The name of the fact about a var or a field, by its path.
    pub fn name_of(path: &str) -> u64 {
        path.split('.').map(text).fold(0, blend)
    }
}

impl Reading<'_> {
    fn note(&mut self, name: u64, value: u64, role: Role) {
        self.key.add(name, Key::of(value), role);
        self.tell(name, value, role);
    }

    fn tell(&mut self, name: u64, value: u64, role: Role) {
        if let Some(facts) = &mut self.root.facts {
            facts.push(Fact { name, value, amount: 0.0, role });
        }
    }

    fn vars(&mut self) {
        let (vars, roles) = (self.world.vars(), self.root.roles.part(text("vars")));
        if vars.changed().next().is_none() {
            return;
        }
        let (first, all) = (vars.first_values(), Fact::name_of("vars"));
        for (name, value) in vars.changed().map(|name| (name, vars.get(name))) {
            let (first, role) = (first.get(name), roles.part(text(name)).own);
            if value == first || role == Role::Ignored {
                continue;
            }
            let digest = match value {
                Value::Number(number) => number.to_bits(),
                Value::Text(words) => text(words),
            };
            let (name, amount) = (blend(all, text(name)), (value.number() - first.number()) as f32);
            self.key.add(name, Key::of(digest), role);
            self.root
                .facts
                .iter_mut()
                .for_each(|it| it.push(Fact { name, value: digest, amount, role }));
        }
    }

    fn actors(&mut self, room: u64) {
        let (world, roles) = (self.world, self.root.roles.part(text("actors")));
        let (actors, motion) = (&world.state.actors, self.root.motion);
        let mut made = 0;
        actors.each_stirred(|Stirred { id, identity, is_removed, has_moved }| {
            let role = (roles.has_parts())
                .then(|| actors.name(id))
                .flatten()
                .map_or(Role::Major, |name| roles.part(text(&name)).own);
            let is_placed = actors.identity(id).is_some();
            match motion {
                _ if role == Role::Ignored => {}
                _ if is_removed => self.note(blend(room, identity), GONE, role),
                Motion::Seen => self.actor(room, id, has_moved, role),
                Motion::Unseen if is_placed => {
                    let change = actors.particulars(id).map(|it| digest_of(&it));
                    change.into_iter().for_each(|it| self.note(blend(room, identity), it, role));
                }
                Motion::Unseen => made += 1,
            }
        });
        self.made(room, made);
    }

    fn made(&mut self, room: u64, count: usize) {
        if count > 0 {
            self.note(blend(room, text("made")), count as u64, Role::Major);
        }
    }

    /// Loosely, actors of one kind can stand in for one another.
    fn actor(&mut self, room: u64, id: ActorId, has_moved: bool, role: Role) {
        let (actors, slot) = (&self.world.state.actors, id.slot());
        let Some(traits) = actors.traits(id) else { return };
        let seat = self.world.seat_of(id);
        let kind =
            blend(room, FxBuildHasher.hash_one((seat, &traits.tags, traits.components.len())));
        let particulars = actors.particulars(id).map_or(0, |it| digest_of(&it));
        let pose =
            |(place, speed), particulars| blend(blend(bits(place), bits(speed)), particulars);
        let now = pose((actors.bodies.position(slot), actors.bodies.velocity(slot)), particulars);
        if !has_moved && particulars == 0 {
            return;
        }
        self.key.add(slot.into(), Key::of(now), Role::Minor);
        if role == Role::Major {
            let first = actors
                .identity(id)
                .map(|_| blend(kind, pose(self.world.level.cast.motion(slot), 0)));
            let change = blend(kind, now).wrapping_sub(first.unwrap_or(0));
            self.key.loose = self.key.loose.wrapping_add(change);
        }
        self.tell(kind, now, role);
    }

    fn tiles(&mut self, room: u64) {
        let Some((map, digest)) = self.world.map().and_then(|map| Some((map, map.digest()?)))
        else {
            return;
        };
        self.key.add(blend(room, text("tiles")), Key::of(digest), Role::Major);
        if self.root.facts.is_none() {
            return;
        }
        if map.edited_blocks().count() > MOST_BLOCKS {
            return self.tell(blend(room, text("tiles")), digest, Role::Major);
        }
        map.each_edit(|layer, cell, tile| {
            self.tell(blend(room, FxBuildHasher.hash_one((layer, cell))), tile.into(), Role::Major);
        });
    }

    /// All else that the next tick depends on.
    fn moment(&mut self, room: u64) {
        let (world, play) = (self.world, &self.world.state.play);
        self.note(text("level"), room, Role::Major);
        for (depth, open) in play.screens.iter().enumerate() {
            let place = match &open.source {
                Source::Talk { place, .. } => &place[..],
                _ => &[],
            };
            let actions = open.screen.choices.iter().map(|it| FxBuildHasher.hash_one(&it.action));
            let screen = actions.fold(FxBuildHasher.hash_one((&open.name, place)), blend);
            self.note(blend(text("screen"), depth as u64), screen, Role::Major);
            let cursor = blend(open.cursor.selected as u64, open.cursor.is_typing.into());
            self.note(blend(text("cursor"), depth as u64), cursor, Role::Minor);
        }
        let rooms = play.rooms.iter().map(|(name, room)| blend(text(name), room.digest));
        let rare =
            (play.outcome.map(|it| it as u8), play.quit, play.pace.is_some(), &play.presence);
        let lasting = rooms.fold(FxBuildHasher.hash_one(rare), blend);
        self.key.add(text("play"), Key::of(lasting), Role::Major);

        let mut slight = world.slots().map(|(name, _)| text(name)).fold(0, blend);
        for player in world.seated().filter_map(|player| world.settings_of(player)) {
            slight = blend(slight, player.pilot.facing.to_bits().into());
        }
        if let Some(random) = &play.random {
            slight = blend(slight, random.clone().range(0..u64::MAX));
        }
        // With no player the buttons move the camera, and so decide what can be clicked.
        let is_all_in_view =
            world.camera().bounds().size().cmple(world.level.viewport().size()).all();
        if world.level.cast.players.is_empty() && !is_all_in_view {
            slight = blend(slight, bits(world.camera().visible().min));
        }
        self.key.add(text("slight"), Key::of(slight), Role::Minor);
    }

    /// What lasts of the persistent levels that were left, as it would be read in them.
    fn rooms_left(&mut self) {
        let world = self.world;
        for (name, remembered) in world.state.play.rooms.iter() {
            let (room, changes) = (text(name), &remembered.room.actors);
            for identity in changes.removed.iter().filter_map(|slot| changes.known.get(slot)) {
                self.note(blend(room, *identity), GONE, Role::Major);
            }
            self.made(
                room,
                changes.actors.iter().filter(|it| it.id.stamp() != changes.entry).count(),
            );
        }
        for (player, has_joined) in &world.state.play.presence {
            self.note(text(player), (*has_joined).into(), Role::Major);
        }
    }
}

fn digest_of(value: &impl Serialize) -> u64 {
    let (roles, role) = (&Roles::default(), Role::Major);
    let digester = Digester { roles, name: 0, role, motion: Motion::Seen, facts: None };
    value.serialize(digester).unwrap_or_default().0.exact
}

fn bits(pair: Vec2) -> u64 {
    // Adding zero turns -0 into 0.
    let [x, y] = (pair + 0.0).to_array().map(f32::to_bits);
    u64::from(x) << 32 | u64::from(y)
}
