//! The state as flat named fields, to tell which of them two runs disagree on.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::{
    actor::{ActorId, Traits},
    base::Name,
    map::TileMap,
    physics::Body,
    report::ActorReport,
    sim::Sim,
    tree::{Tree, shortest},
    world::World,
};

/// The value of one field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Field {
    /// There is no such field now.
    #[default]
    Absent,
    /// A position, a speed or a size, by its bits.
    Measure(u32),
    /// Anything else, as JSON.
    Other(Name),
}

impl std::fmt::Display for Field {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Absent => out.write_str("absent"),
            Self::Measure(bits) => write!(out, "{}", f32::from_bits(*bits)),
            Self::Other(json) => out.write_str(json),
        }
    }
}

/// Follows a game from tick to tick and tells which fields changed. Its cost is mostly theirs.
#[derive(Clone, Default)]
pub struct FieldWatcher {
    actors: Vec<Option<SeenActor>>,
    parts: BTreeMap<&'static str, SeenPart>,
}

#[derive(Clone)]
struct SeenActor {
    id: ActorId,
    motion: [(Name, Field); 5],
    /// Its body with no position or velocity, and its traits.
    rest: (Body, Arc<Traits>),
    details: Leaves,
}

#[derive(Clone, Default)]
struct SeenPart {
    bytes: Vec<u8>,
    leaves: Leaves,
}

type Leaves = BTreeMap<Name, Field>;
type Emit<'a> = &'a mut dyn FnMut(&Name, &Field);

impl FieldWatcher {
    /// Calls `emit` for each field that differs from the last call; the first time, for all.
    pub fn changes(&mut self, sim: &Sim, emit: Emit) {
        let (world, state) = (&sim.world, &sim.world.state);
        self.actor_changes(world, emit);
        let log = (world.log().count(), world.log().next_back());
        let seen = state.camera.visible();
        self.part("vars", &state.vars, emit);
        self.part("outcome", &state.outcome, emit);
        self.part("level", &state.level, emit);
        self.part("player", &state.player, emit);
        self.part("screen", &state.screen, emit);
        self.part("music", &state.music, emit);
        self.part("random", &state.random, emit);
        self.part("log.length", &log.0, emit);
        self.part("log.last", &log.1, emit);
        self.part("camera.x", &seen.min.x, emit);
        self.part("camera.y", &seen.min.y, emit);
        self.part("camera.zoom", &state.camera.zoom(), emit);
        self.part("map", &world.map.as_ref().map(TileMap::edits), emit);
        self.part("game", &sim.game.to_tree().ok(), emit);
    }

    fn part(&mut self, name: &'static str, value: &impl Serialize, emit: Emit) {
        let (seen, bytes) =
            (self.parts.entry(name).or_default(), rmp_serde::to_vec(value).unwrap_or_default());
        if bytes != seen.bytes {
            seen.bytes = bytes;
            replace(&mut seen.leaves, leaves_of(name, value), emit);
        }
    }

    fn actor_changes(&mut self, world: &World, emit: Emit) {
        // Departures go first, since after a change of level a newcomer may have the same name.
        for place in &mut self.actors {
            if let Some(mut gone) = place.take_if(|seen| !world.exists(seen.id)) {
                gone.motion.iter().for_each(|(path, _)| emit(path, &Field::Absent));
                replace(&mut gone.details, Leaves::new(), emit);
            }
        }
        for id in world.actors() {
            let (Some(report), Some(body), Some(traits)) =
                (ActorReport::of(world, id), world.body(id), world.state.actors.traits(id))
            else {
                continue;
            };
            let prefix = || format!("actors.{}", world.name(id).unwrap_or_default());
            let body = Body { position: Default::default(), velocity: Default::default(), ..body };
            self.actors.resize(self.actors.len().max(id.slot() as usize + 1), None);
            let seen = self.actors[id.slot() as usize].get_or_insert_with(|| SeenActor {
                id,
                motion: ["x", "y", "vx", "vy", "on_ground"]
                    .map(|field| (format!("{}.{field}", prefix()).into(), Field::Absent)),
                rest: (body, traits.clone()),
                details: Leaves::new(),
            });
            let [x, y, vx, vy] = [report.x, report.y, report.vx, report.vy]
                .map(|number| Field::Measure(number.to_bits()));
            let on_ground =
                Field::Other(Name::new_static(if report.on_ground { "true" } else { "false" }));
            for ((path, old), new) in seen.motion.iter_mut().zip([x, y, vx, vy, on_ground]) {
                if *old != new {
                    emit(path, &new);
                    *old = new;
                }
            }
            if seen.details.is_empty() || seen.rest.0 != body || !Arc::ptr_eq(&seen.rest.1, traits)
            {
                seen.rest = (body, traits.clone());
                let mut details = leaves_of(&prefix(), &details_of(&body));
                details.append(&mut leaves_of(&prefix(), traits));
                replace(&mut seen.details, details, emit);
            }
        }
    }
}

fn details_of(body: &Body) -> Json {
    let [width, height, mass, elasticity, friction, gravity_scale] =
        [body.size.x, body.size.y, body.mass, body.elasticity, body.friction, body.gravity_scale]
            .map(shortest);
    serde_json::json!({
        "width": width, "height": height, "mass": mass, "elasticity": elasticity, "friction": friction,
        "gravity_scale": gravity_scale, "physics": body.physics, "layers": body.layers, "mask": body.mask,
        "one_way": body.one_way, "active": body.active,
    })
}

fn leaves_of(path: &str, value: &impl Serialize) -> Leaves {
    fn flatten(path: &str, value: &Json, leaves: &mut Leaves) {
        match value {
            Json::Object(table) => table
                .iter()
                .for_each(|(key, value)| flatten(&format!("{path}.{key}"), value, leaves)),
            Json::Array(items) => (0..).zip(items).for_each(|(index, item): (u32, _)| {
                flatten(&format!("{path}.{index}"), item, leaves)
            }),
            leaf => _ = leaves.insert(path.into(), Field::Other(leaf.to_string().into())),
        }
    }
    let mut leaves = Leaves::new();
    flatten(path, &Tree::of(value).map(|tree| tree.to_json()).unwrap_or_default(), &mut leaves);
    leaves
}

fn replace(old: &mut Leaves, new: Leaves, emit: Emit) {
    old.keys().filter(|path| !new.contains_key(*path)).for_each(|path| emit(path, &Field::Absent));
    new.iter()
        .filter(|(path, value)| old.get(*path) != Some(value))
        .for_each(|(path, value)| emit(path, value));
    *old = new;
}
