//! Where the world meets physics.

use super::World;
use crate::{
    actor::ActorId,
    base::{Cell, Vec2},
    level::Level,
    map::TileMap,
    physics::{self, Obstacle, Physics, Surroundings},
};

/// Something that a body or a ray met.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "player: { x: 100, y: 50 }");
/// # let world = game.world_mut();
/// let hit = world.ray_cast(vec2(0.0, 50.0), vec2(200.0, 50.0), u32::MAX, ActorId::NONE).unwrap();
/// assert_eq!(hit.what, Touched::Actor(world.player()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touched {
    /// An actor.
    Actor(ActorId),
    /// A cell of the map.
    Tile(Cell),
    /// The edge of the play area.
    Edge,
}

/// A dynamic actor touching something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The dynamic actor.
    pub actor: ActorId,
    /// What it touches.
    pub other: Touched,
    /// The unit vector from `other` towards `actor`: (0, -1) for a floor.
    pub normal: Vec2,
    /// Whether they met in the last tick.
    pub began: bool,
}

/// Where a ray first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it meets.
    pub what: Touched,
    /// Where.
    pub point: Vec2,
    /// The unit vector out of the surface; zero if the ray starts inside.
    pub normal: Vec2,
    /// How far from the ray's start.
    pub distance: f32,
}

impl World {
    /// All that dynamic actors touched in the last tick, in an order that a replay repeats.
    pub fn contacts(&self) -> Vec<Contact> {
        self.of_actors(self.state.actors.bodies.contacts(&self.surroundings()))
    }

    /// What one dynamic actor touched in the last tick.
    pub fn contacts_of(&self, actor: ActorId) -> Vec<Contact> {
        let (actors, surroundings) = (&self.state.actors, self.surroundings());
        let contacts =
            actors.live(actor).map(|slot| actors.bodies.contacts_of(slot, &surroundings));
        self.of_actors(contacts.unwrap_or_default())
    }

    /// Whether a dynamic actor has been at rest for so long that ticks pass it by.
    pub fn is_asleep(&self, actor: ActorId) -> bool {
        self.state.actors.live(actor).is_some_and(|slot| self.state.actors.bodies.is_asleep(slot))
    }

    /// Whether a moving static actor has pinned this one against a wall and is passing over it.
    pub fn is_crushed(&self, actor: ActorId) -> bool {
        self.state.actors.live(actor).is_some_and(|slot| self.state.actors.bodies.is_crushed(slot))
    }

    /// Lets a dynamic actor fall through the one-way platforms that it stands on.
    pub fn drop_through(&mut self, actor: ActorId) {
        if let Some(slot) = self.state.actors.live(actor) {
            self.state.actors.bodies.drop_through(slot);
        }
    }

    /// The first tile, or solid actor on one of the layers in `mask`, on a line. `ignore` is passed through.
    pub fn ray_cast(&self, from: Vec2, to: Vec2, mask: u32, ignore: ActorId) -> Option<Hit> {
        let (actors, ignored) = (&self.state.actors, self.state.actors.live(ignore));
        let hit = actors
            .bodies
            .ray_cast(from, to, mask, &self.surroundings(), |slot| Some(slot) == ignored)?;
        Some(Hit {
            what: self.touched(hit.obstacle)?,
            point: hit.point,
            normal: hit.normal,
            distance: hit.distance,
        })
    }

    /// A body that has no finite place, or is inside a wall or outside the area, and which of those.
    #[doc(hidden)]
    pub fn audit(&self) -> Option<(ActorId, &'static str)> {
        let (slot, fault) = self.state.actors.bodies.audit(&self.surroundings())?;
        Some((self.state.actors.in_slot(slot)?.0, fault))
    }

    /// Whether no wall stands between a point and an actor's centre.
    pub(super) fn is_in_sight(&self, eye: Vec2, actor: ActorId) -> bool {
        let bodies = &self.state.actors.bodies;
        let is_no_wall = |slot| {
            slot == actor.slot()
                || self.seated().any(|player| player.slot() == slot)
                || bodies.get(slot).physics != Physics::Static
        };
        let centre = bodies.position(actor.slot());
        // A lever set into a wall is not hidden by the tile that it is in.
        let own_tile = self.map.as_ref().and_then(|map| map.cell_at(centre)).map(Obstacle::Tile);
        let hit = bodies.ray_cast(eye, centre, u32::MAX, &self.surroundings(), is_no_wall);
        hit.is_none_or(|hit| Some(hit.obstacle) == own_tile)
    }

    /// Builds the indexes of a world that was just made or loaded.
    pub(super) fn settle(&mut self) {
        self.state.actors.bodies.settle(&surroundings(&self.level, &self.map));
    }

    /// Works out `on_ground` for the actors that have been placed since the last tick's move.
    pub(crate) fn find_footing(&mut self) {
        self.state.actors.bodies.find_footing(&surroundings(&self.level, &self.map));
    }

    pub(super) fn move_actors(&mut self) {
        let players = self.seated();
        let (actors, surroundings) = (&mut self.state.actors, surroundings(&self.level, &self.map));
        actors.advance_chasers(players, &surroundings);
        actors.advance_patrols(&surroundings);
        if actors.has_ties() {
            actors.lead_ties();
        }
        actors.bodies.step(&surroundings);
        self.settle_players();
        self.follow_ties();
    }

    /// Takes the speed out of every actor, once the game has ended.
    pub(super) fn halt_actors(&mut self) {
        let moving: Vec<_> =
            self.actors().filter(|actor| self.velocity(*actor) != Some(Vec2::ZERO)).collect();
        moving.into_iter().for_each(|actor| self.halt(actor));
    }

    fn surroundings(&self) -> Surroundings<'_, TileMap> {
        surroundings(&self.level, &self.map)
    }

    fn of_actors(&self, contacts: Vec<physics::Contact>) -> Vec<Contact> {
        let contacts = contacts.into_iter().filter_map(|contact| {
            let (actor, other) =
                (self.state.actors.in_slot(contact.body)?.0, self.touched(contact.other)?);
            Some(Contact { actor, other, normal: contact.normal, began: contact.began })
        });
        contacts.collect()
    }

    fn touched(&self, obstacle: Obstacle) -> Option<Touched> {
        Some(match obstacle {
            Obstacle::Body(slot) => Touched::Actor(self.state.actors.in_slot(slot)?.0),
            Obstacle::Tile(cell) => Touched::Tile(cell),
            Obstacle::Edge => Touched::Edge,
        })
    }
}

pub(super) fn surroundings<'a>(
    level: &Level,
    map: &'a Option<TileMap>,
) -> Surroundings<'a, TileMap> {
    Surroundings {
        area: level.area,
        gravity: level.gravity,
        sleeping: level.sleeping,
        terrain: map.as_ref(),
    }
}
