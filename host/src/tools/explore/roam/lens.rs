//! What makes one state new beside another: where the players are, and what has changed for good.

use std::sync::Arc;

use cuelight_sim::internal::{
    actor::ActorId,
    base::{Rect, Vec2},
    control::Control,
    inspect::{self, Motion, Role, Roles, blend},
    physics::Physics,
    world::World,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{engine::Engine, tools::explore::hash};

/// Coming to a level is worth as much as this many other achievements.
const ROOM_SCORE: usize = 100;
/// Bounds on the lists of one state.
const MOST_AMOUNTS: usize = 32;
const MOST_LOSSES: usize = 16;

/// A named thing and its value, both hashed.
pub(super) type Fact = (u64, u64);

/// What lasts of a state, and what the play that led to it has gained and lost.
#[derive(Clone, Default)]
pub(in super::super) struct Facts {
    /// Those that were not so at the start, and that are no mere counter, in order.
    pub(super) changed: Vec<Fact>,
    /// A hash of `changed`.
    pub key: u64,
    /// How far each number is from its first value, counters included.
    pub(super) amounts: Vec<(u64, f32)>,
    /// The names of the numbers that fell in the last change.
    pub(super) fallen: Vec<u64>,
    /// The levels that the play has been in, and all that it has ever raised or changed, in order.
    achieved: Arc<Vec<u64>>,
    pub(super) score: usize,
    room: u64,
    /// A hash of the last change, and whether anything was lost in that.
    pub change: (u64, bool),
    /// The changes in which the play has lost anything, in order.
    pub losses: Arc<Vec<u64>>,
}

/// Tells states apart. It changes only between rounds.
pub(super) struct Lens {
    /// The value and the amount of each fact at the start.
    initial: FxHashMap<u64, (u64, f32)>,
    /// The names of facts that take so many values that they would make every state new.
    pub noisy: FxHashSet<u64>,
    /// How many times the search has stalled and so looks closer.
    pub detail: u32,
}

impl Facts {
    pub(super) fn amount(&self, name: u64) -> f32 {
        self.amounts.iter().find(|it| it.0 == name).map_or(0.0, |it| it.1)
    }

    pub(super) fn bytes(&self) -> usize {
        192 + 16 * (self.changed.len() + self.amounts.len()) + 4 * self.achieved.len()
    }

    /// Works out what has been gained and lost since the facts before.
    fn follow(&mut self, before: &Self) {
        (self.achieved, self.losses, self.score) =
            (before.achieved.clone(), before.losses.clone(), before.score);
        let (mut change, mut is_loss) = (0_u64, false);
        if self.room != before.room || before.achieved.is_empty() {
            change = blend(before.room, self.room);
            self.score += ROOM_SCORE * usize::from(insert(&mut self.achieved, self.room));
        }
        let has = |facts: &Self, fact| facts.changed.binary_search(fact).is_ok();
        let is_named = |name| self.changed.binary_search_by_key(&name, |fact| fact.0).is_ok();
        let ended =
            before.changed.iter().filter(|fact| !is_named(fact.0)).map(|fact| (fact.0, None));
        let begun = self
            .changed
            .iter()
            .filter(|fact| !has(before, fact))
            .map(|fact| (fact.0, Some(fact.1)));
        for (name, value) in Vec::from_iter(ended.chain(begun)) {
            let rise = self.amount(name) - before.amount(name);
            change = change.wrapping_add(if rise == 0.0 {
                hash((name, value))
            } else {
                hash((name, rise > 0.0))
            });
            is_loss |= rise < 0.0 || (rise == 0.0 && value.is_none());
            if value.is_some() && self.amount(name) >= 0.0 {
                self.score += usize::from(insert(&mut self.achieved, name));
            }
        }
        self.change = if change == 0 { before.change } else { (change, is_loss) };
        if is_loss && self.losses.len() < MOST_LOSSES {
            insert(&mut self.losses, change);
        }
        let names = before.amounts.iter().chain(&self.amounts).map(|(name, _)| *name);
        self.fallen = names.filter(|name| self.amount(*name) < before.amount(*name)).collect();
    }
}

/// Tells whether it is new.
fn insert(set: &mut Arc<Vec<u64>>, item: u64) -> bool {
    set.binary_search(&item).map_err(|place| Arc::make_mut(set).insert(place, item)).is_err()
}

impl Lens {
    pub const MOST_DETAIL: u32 = 3;

    pub fn new(start: &Engine, roles: &Roles) -> Self {
        let mut facts = Vec::new();
        start.sim().read(roles, Motion::Unseen, Some(&mut facts));
        let initial = facts.iter().map(|fact| (fact.name, (fact.value, fact.amount))).collect();
        Self { initial, noisy: FxHashSet::default(), detail: 0 }
    }

    /// The facts of a state that follows one with the facts `before`.
    pub fn facts(
        &self,
        engine: &Engine,
        roles: &Roles,
        room: u64,
        before: &Arc<Facts>,
    ) -> Arc<Facts> {
        let (mut all, mut facts) = (Vec::new(), Facts { room, ..Facts::default() });
        engine.sim().read(roles, Motion::Unseen, Some(&mut all));
        for inspect::Fact { name, value, amount, role } in all {
            let first = self.initial.get(&name);
            if first.is_some_and(|first| first.0 == value) {
                continue;
            }
            let amount = amount - first.map_or(0.0, |first| first.1);
            if amount != 0.0 && facts.amounts.len() < MOST_AMOUNTS {
                facts.amounts.push((name, amount));
            }
            if role == Role::Major && !self.noisy.contains(&name) {
                facts.changed.push((name, value));
                facts.key = facts.key.wrapping_add(blend(name, value));
            }
        }
        let is_same =
            (facts.key, room, &facts.amounts) == (before.key, before.room, &before.amounts);
        if is_same && !before.achieved.is_empty() {
            return before.clone();
        }
        facts.changed.sort_unstable();
        facts.follow(before);
        Arc::new(facts)
    }

    /// A hash of where the player of a seat is and what it is doing there, and roughly of the others.
    pub fn place(&self, world: &World, room: u64, seat: usize) -> u64 {
        if let Some((screen, selected)) = world.screen() {
            let words = (!screen.live).then_some((&screen.title, &screen.text, &screen.template));
            return hash((self.detail, room, world.screen_name(), words, selected));
        }
        let id = world.player_in(seat);
        let Some((player, body)) = world.settings_of(id).zip(world.body(id)) else {
            let (seen, is_close) = (world.camera().visible(), self.detail > 0);
            let company = is_close.then(|| self.company(world, seen, 64.0 / self.detail as f32));
            return hash((self.detail, room, (seen.min / 16.0).as_ivec2(), company));
        };
        let size = body.size.max_element();
        let grain =
            (body.size.min_element() * 0.75).max(4.0) / (1 << self.detail.div_ceil(2)) as f32;
        let cell = (body.position / grain).floor().as_ivec2();
        let pose = match player.steering.control {
            Control::Platformer if world.on_ground(id) => 0,
            Control::Platformer if player.pilot.is_climbing() => 3,
            Control::Platformer => 1 + i32::from(body.velocity.y > 0.0),
            Control::Turn => (player.pilot.facing.rem_euclid(360.0) / 45.0) as i32,
            Control::TopDown | Control::Grid | Control::None => 0,
        };
        let near = Rect::centred(body.position, Vec2::splat(size * 8.0));
        let company = (self.detail >= 2).then(|| self.company(world, near, size));
        let others =
            world.players().filter(|other| *other != id).map(|other| partner(world, other, grain));
        let popup = world
            .popup_of(id)
            .and_then(|popup| world.position(popup.actor))
            .map(|it| it.as_ivec2());
        hash((self.detail, room, seat, cell, pose, popup, company, others.fold(0, blend)))
    }

    /// A hash of where the things are that move in an area: lifts, crates and enemies.
    fn company(&self, world: &World, area: Rect, grain: f32) -> u64 {
        let near =
            world.actors_in(area).into_iter().filter(|actor| world.seat_of(*actor).is_none());
        let is_all = self.detail > 2 || !world.exists(world.player());
        let solid = near
            .filter_map(|actor| world.body(actor))
            .filter(|body| body.physics != Physics::None || is_all);
        solid.fold(0, |sum: u64, body| {
            sum.wrapping_add(hash((body.position / grain).floor().as_ivec2()))
        })
    }
}

/// A hash of the region that another player is in, and of what it stands on.
fn partner(world: &World, player: ActorId, grain: f32) -> u64 {
    let Some(body) = world.body(player) else { return 0 };
    let under = world.actors_in(Rect::centred(body.position, body.size)).into_iter();
    let under = under.filter(|actor| world.seat_of(*actor).is_none()).count();
    let tile =
        world.map().and_then(|map| map.tile(map.cell_at(body.position)?)).map(|tile| &tile.key);
    hash(((body.position / (8.0 * grain)).floor().as_ivec2(), under, tile))
}
