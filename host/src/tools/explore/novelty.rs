//! What makes one state new beside another: where the player is, and what has changed for good.

use std::{hash::BuildHasher, hash::Hash, sync::Arc};

use cuelight_sim::internal::{
    actor::ActorId,
    base::{Name, Rect, Vec2},
    control::Control,
    physics::Physics,
};
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde_json::Value as Json;
use xxhash_rust::xxh3::xxh3_64;

use crate::engine::Engine;

/// A named thing and its value, both hashed.
pub(super) type Fact = (u64, u64);

/// The facts of a state, such as which vars are set and which actors are gone.
#[derive(Clone, Default)]
pub(super) struct Facts {
    /// Those that were not so at the start, and that are no mere counter.
    pub changed: Vec<Fact>,
    /// A hash of `changed`.
    pub key: u64,
    /// How much has been achieved: the number of changes, with each new level worth very many.
    pub score: usize,
    stage: Arc<Stage>,
}

/// The level that a state is in.
#[derive(Default)]
struct Stage {
    path: Option<Name>,
    /// The actors that it began with, and whether each was active.
    cast: Vec<(ActorId, bool)>,
    /// The levels that led here.
    earlier: Vec<Option<Name>>,
}

/// Tells states apart. It changes only between rounds.
pub(super) struct Lens {
    initial: FxHashSet<Fact>,
    /// The names of facts that take so many values that they would make every state new.
    pub noisy: FxHashSet<u64>,
    /// How many times the search has stalled and so looks closer.
    pub detail: u32,
}

/// The hash of a value, mixed well enough for sums of them to be keys.
pub(super) fn hash(value: impl Hash) -> u64 {
    xxh3_64(&FxBuildHasher.hash_one(value).to_le_bytes())
}

impl Lens {
    pub const MOST_DETAIL: u32 = 3;

    pub fn new(start: &Engine) -> Self {
        let mut lens =
            Self { initial: FxHashSet::default(), noisy: FxHashSet::default(), detail: 0 };
        lens.initial = lens.facts(start, None).changed.into_iter().collect();
        lens
    }

    /// The facts of a state that follows one with the facts `before`.
    pub fn facts(&self, engine: &Engine, before: Option<&Facts>) -> Facts {
        const LEVEL_SCORE: usize = 10_000;
        let (world, path) = (engine.world(), engine.sim().level_path());
        let is_active = |actor| world.body(actor).map(|body| body.active);
        let stage = match before.map(|facts| &facts.stage) {
            Some(stage) if stage.path.as_deref() == path && stage.is_still_played(engine) => {
                stage.clone()
            }
            other => {
                let mut earlier: Vec<_> = other
                    .iter()
                    .flat_map(|stage| stage.earlier.iter().chain([&stage.path]))
                    .cloned()
                    .collect();
                earlier.truncate(
                    earlier.iter().position(|level| level.as_deref() == path).unwrap_or(usize::MAX),
                );
                let cast =
                    world.actors().map(|actor| (actor, is_active(actor) == Some(true))).collect();
                Arc::new(Stage { path: path.map(Into::into), cast, earlier })
            }
        };

        let mut changed =
            vec![(hash("level"), hash(path)), (hash("actors"), world.actor_count() as u64)];
        changed.extend(
            world
                .vars()
                .iter()
                .map(|(name, value)| (hash(("vars", name)), hash(value.to_string()))),
        );
        let differing = stage
            .cast
            .iter()
            .enumerate()
            .filter(|(_, (actor, active))| is_active(*actor) != Some(*active));
        changed.extend(
            differing.map(|(index, (actor, _))| (hash((path, index)), world.exists(*actor).into())),
        );
        if engine.has_code() {
            leaves(hash("game"), &engine.sim().probe("game").unwrap_or_default(), &mut changed);
        }
        changed.retain(|fact| !self.initial.contains(fact) && !self.noisy.contains(&fact.0));
        let key = changed.iter().fold(0, |key: u64, fact| key.wrapping_add(hash(fact)));
        Facts { key, score: changed.len() + LEVEL_SCORE * stage.earlier.len(), changed, stage }
    }

    /// A hash of where the player is and what it is doing there.
    pub fn place(&self, engine: &Engine, popup: Option<ActorId>) -> u64 {
        let world = engine.world();
        let screen =
            world.screen().map(|(screen, selected)| (&screen.title, &screen.text, selected));
        let Some((player, body)) = world.player_settings().zip(world.body(world.player())) else {
            return hash((self.detail, screen, (world.camera().visible().min / 16.0).as_ivec2()));
        };
        let grain =
            (body.size.min_element() * 0.75).max(4.0) / (1 << self.detail.div_ceil(2)) as f32;
        let cell = (body.position / grain).floor().as_ivec2();
        let pose = match player.steering.control {
            Control::Platformer if world.on_ground(world.player()) => 0,
            Control::Platformer => 1 + i32::from(body.velocity.y > 0.0),
            Control::Turn => (player.pilot.facing.rem_euclid(360.0) / 45.0) as i32,
            Control::TopDown | Control::Grid | Control::None => 0,
        };
        let company = if self.detail >= 2 {
            self.company(engine, body.position, body.size.max_element())
        } else {
            0
        };
        hash((self.detail, engine.sim().level_path(), cell, pose, popup, screen, company))
    }

    /// A hash of where the things that move near the player are: lifts, crates and enemies.
    fn company(&self, engine: &Engine, centre: Vec2, size: f32) -> u64 {
        let world = engine.world();
        let near = world.actors_in(Rect::centred(centre, Vec2::splat(size * 8.0))).into_iter();
        let bodies =
            near.filter(|actor| *actor != world.player()).filter_map(|actor| world.body(actor));
        let solid = bodies.filter(|body| body.physics != Physics::None || self.detail > 2);
        solid.fold(0, |sum: u64, body| {
            sum.wrapping_add(hash((body.position / size).floor().as_ivec2()))
        })
    }
}

impl Stage {
    /// False once the level has been entered afresh, which gives all its actors new ids.
    fn is_still_played(&self, engine: &Engine) -> bool {
        let oldest = engine.world().actors().min();
        oldest
            .zip(self.cast.iter().map(|(actor, _)| *actor).max())
            .is_none_or(|(oldest, newest)| oldest <= newest)
    }
}

/// Adds a fact for each flag, word and whole number in a game's state. Fractions are motion.
fn leaves(name: u64, value: &Json, facts: &mut Vec<Fact>) {
    const LONGEST_LIST: usize = 64;
    match value {
        Json::Object(table) => {
            table.iter().for_each(|(key, value)| leaves(hash((name, key)), value, facts))
        }
        Json::Array(items) if items.len() > LONGEST_LIST => facts.push((name, items.len() as u64)),
        Json::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| leaves(hash((name, index)), item, facts)),
        Json::Number(number) if number.is_f64() => {}
        leaf => facts.push((name, hash(leaf))),
    }
}
