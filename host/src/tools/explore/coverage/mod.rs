//! Where plays have been, and what they have reached there.

mod atlas;
mod page;
mod picture;

use std::sync::Arc;

use cuelight_sim::internal::{
    base::{Name, Vec2},
    inspect::Stay,
    level::Level,
    map::TileMap,
    world::World,
};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

pub use self::atlas::Atlas;
use crate::{
    app::Opened,
    engine::{Engine, catch_panic},
};

/// What some plays of one game have covered.
pub struct Coverage {
    start: Engine,
    /// By their ids.
    rooms: IndexMap<u64, Room>,
    /// The ids of landmarks.
    sights: FxHashSet<u64>,
}

/// A level that was entered.
struct Room {
    /// The path that led there; `None` for the game's first.
    path: Option<Name>,
    level: Arc<Level>,
    /// As it was found, since game code may have made it.
    map: Option<TileMap>,
    footprints: picture::Footprints,
}

/// What a few plays have to add to a coverage.
#[derive(Default)]
pub(super) struct Visits {
    rooms: Vec<(u64, Room)>,
    sights: Vec<u64>,
    footprints: Vec<(u64, Vec2)>,
}

impl Coverage {
    pub(super) fn new(start: &Engine) -> Self {
        let (mut visits, stay) = (Visits::default(), start.world().stay(None));
        visits.enter(start, stay.room);
        visits.see(start, [stay; 2]);
        let mut coverage =
            Self { start: start.clone(), rooms: IndexMap::new(), sights: FxHashSet::default() };
        coverage.absorb(visits);
        coverage
    }

    /// That of a scenario, as far as it can be played.
    pub fn of(mut opened: Opened) -> Self {
        let (mut coverage, mut stay) =
            (Self::new(&opened.engine), opened.engine.world().stay(None));
        while opened.stop(None) > Some(opened.engine.tick())
            && matches!(catch_panic(|| opened.step()), Ok(Ok(())))
        {
            let (world, mut visits) = (opened.engine.world(), Visits::default());
            let before = stay;
            stay = world.stay(Some(before));
            visits.see(&opened.engine, [before, stay]);
            visits.tread(stay.room, world);
            coverage.absorb(visits);
        }
        coverage
    }

    pub(super) fn absorb(&mut self, Visits { rooms, sights, footprints }: Visits) {
        rooms.into_iter().for_each(|(id, room)| _ = self.rooms.entry(id).or_insert(room));
        self.sights.extend(sights);
        for (room, place) in footprints {
            self.rooms.entry(room).and_modify(|room| room.footprints.add(place, room.level.area()));
        }
    }
}

impl Visits {
    /// Takes note of a tick that began and ended in these stays.
    pub fn see(&mut self, engine: &Engine, stays @ [before, now]: [Stay; 2]) {
        if before.room != now.room {
            self.enter(engine, now.room);
        }
        engine.world().sights(stays, |id| {
            if !self.sights.iter().rev().take(4).any(|known| *known == id) {
                self.sights.push(id);
            }
        });
    }

    /// Takes note of where the players stand.
    pub fn tread(&mut self, room: u64, world: &World) {
        self.footprints
            .extend(world.players().filter_map(|player| Some((room, world.position(player)?))));
    }

    pub fn absorb(&mut self, other: Self) {
        self.rooms.extend(other.rooms);
        self.sights.extend(other.sights);
        self.footprints.extend(other.footprints);
    }

    fn enter(&mut self, engine: &Engine, id: u64) {
        let (sim, footprints) = (engine.sim(), Default::default());
        let (path, level, map) =
            (sim.level_path().map(Name::from), sim.level().clone(), sim.world().map().cloned());
        if self.rooms.iter().all(|(known, _)| *known != id) {
            self.rooms.push((id, Room { path, level, map, footprints }));
        }
    }
}
