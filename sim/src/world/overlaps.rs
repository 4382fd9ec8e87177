//! What the player and sensors overlap, and the triggers that the player sets off.

use super::{Event, World};
use crate::{
    actor::{ActorId, Actors, Component, Traits},
    base::{Rect, Vec2},
    physics::Physics,
};

/// The player or a sensor, and what it overlaps.
pub(super) type Overlap = (ActorId, ActorId);

impl World {
    pub(super) fn find_overlaps(&mut self) {
        let (player, actors) = (self.player(), &self.state.actors);
        let mut now = std::mem::take(&mut self.scratch);
        for watcher in actors.sensors().filter(|sensor| *sensor != player).chain([player]) {
            collect(actors, watcher, &mut now);
        }
        now.sort_unstable();
        let mut before = std::mem::take(&mut self.state.overlaps);
        for (actor, other) in only_in(&before, &now) {
            self.state.events.push(Event::OverlapEnded { actor, other });
        }
        for (actor, other) in only_in(&now, &before) {
            self.state.events.push(Event::OverlapBegan { actor, other });
            if actor == player {
                self.set_off(other);
            }
        }
        before.clear();
        (self.state.overlaps, self.scratch) = (now, before);
    }

    fn set_off(&mut self, actor: ActorId) {
        // An earlier trigger of this tick may have removed it, switched it off or ended the game.
        let Some(traits) = self.state.actors.traits(actor).cloned() else { return };
        if !self.state.actors.bodies.is_active(actor.slot()) {
            return;
        }
        for component in &traits.components {
            if let Component::Trigger(action) = component
                && self.state.outcome.is_none()
            {
                self.run_known(action, actor);
            }
        }
    }
}

/// The overlaps of one sorted list that another lacks.
fn only_in(one: &[Overlap], other: &[Overlap]) -> impl Iterator<Item = Overlap> {
    one.iter().filter(|pair| other.binary_search(pair).is_err()).copied()
}

/// Adds all that a watcher overlaps, or passed through on its way here.
fn collect(actors: &Actors, watcher: ActorId, found: &mut Vec<Overlap>) {
    let bodies = &actors.bodies;
    let Some(own) = actors.live(watcher).filter(|slot| bodies.is_active(*slot)) else { return };
    let here = bodies.rect(own);
    let way_back = bodies.drawn_position(own, 0.0) - bodies.position(own);
    let started = Rect { min: here.min + way_back, max: here.max + way_back };
    // Solid bodies rest within rounding of each other, and rounding grows with the coordinates.
    let touch = Vec2::splat(0.02 + here.max.abs().max_element() * f32::EPSILON);
    bodies.overlapping(here.union(&started).grown(touch), |slot| {
        let Some((other, traits)) = actors.in_slot(slot).filter(|_| slot != own) else { return };
        let there = bodies.rect(slot);
        let touches =
            || [Vec2::X, Vec2::Y].iter().any(|axis| here.grown(touch * axis).overlaps(&there));
        let is_met = here.overlaps(&there)
            || (!started.overlaps(&there) && passes_through(started, -way_back, there))
            || (is_trigger(traits) && bodies.get(slot).physics != Physics::None && touches());
        if is_met {
            found.push((watcher, other));
        }
    });
}

fn is_trigger(traits: &Traits) -> bool {
    traits.components.iter().any(|component| matches!(component, Component::Trigger(_)))
}

/// Whether a box that moves by `way` goes right through another, entering and leaving in one tick.
fn passes_through(moving: Rect, way: Vec2, fixed: Rect) -> bool {
    let (mut enters, mut leaves) = (f32::MIN, f32::MAX);
    for axis in 0..2 {
        let (near, far) = (fixed.min[axis] - moving.max[axis], fixed.max[axis] - moving.min[axis]);
        if way[axis] != 0.0 {
            let (one, other) = (near / way[axis], far / way[axis]);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if near >= 0.0 || far <= 0.0 {
            return false;
        }
    }
    0.0 <= enters && enters < leaves && leaves <= 1.0
}
