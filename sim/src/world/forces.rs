//! Giving actors speed from outside, and attaching them to each other.

use super::World;
use crate::{
    actor::{ActorId, Component},
    base::Vec2,
};

impl World {
    /// Sets the velocity, which only a dynamic actor or a steered player moves by.
    ///
    /// A steered player has just that velocity in its next move. What of it goes beyond its walking
    /// then dies away, as after a [push](Self::push).
    pub fn set_velocity(&mut self, actor: ActorId, velocity: Vec2) {
        match self.state.actors.live(actor) {
            Some(slot) if velocity.is_finite() => {
                self.overrule_pilot(actor, velocity);
                self.state.actors.set_velocity(slot, velocity);
            }
            Some(_) => self.note_mistake(format!("{velocity} is not a velocity")),
            None => {}
        }
    }

    /// Adds to an actor's velocity. On a steered player it adds to the walking, and what steering
    /// would have cancelled dies away in half a second.
    pub fn push(&mut self, actor: ActorId, velocity: Vec2) {
        let Some(body) = self.body(actor) else { return };
        if !velocity.is_finite() {
            return self.note_mistake(format!("{velocity} is not a velocity"));
        }
        self.state.actors.set_velocity(actor.slot(), body.velocity + velocity);
        let (added, gravity) =
            (self.state.actors.bodies.velocity(actor.slot()) - body.velocity, self.level.gravity);
        if let Some(player) = self.player_mut(actor) {
            player.pilot.push(&player.steering, &body, gravity, added);
        }
    }

    /// Has an actor end each tick at its present offset from another, and be removed with it.
    pub fn attach(&mut self, actor: ActorId, to: ActorId) {
        if self.exists(actor) && self.exists(to) {
            self.detach(actor);
            let attached = self.state.actors.attach(actor, to);
            self.accept(attached);
        }
    }

    /// Lets an attached actor go, where it is.
    pub fn detach(&mut self, actor: ActorId) {
        self.edit_traits(actor, |it| {
            it.components.retain(|it| !matches!(it, Component::Attach(_)))
        });
        self.state.actors.detach(actor);
    }

    /// Takes all speed out of an actor.
    pub(super) fn halt(&mut self, actor: ActorId) {
        self.set_velocity(actor, Vec2::ZERO);
        self.player_mut(actor).into_iter().for_each(|player| player.pilot.rest());
    }

    /// Tells a player's pilot of a velocity that its body is about to be given.
    #[inline]
    pub(super) fn overrule_pilot(&mut self, actor: ActorId, velocity: Vec2) {
        if let Some(seat) = self.seat_of(actor)
            && let Some(body) = self.body(actor)
            && let Some(player) = &mut self.state.seats[seat].player
        {
            player.pilot.overrule(&player.steering, &body, self.level.gravity, velocity);
        }
    }

    /// Brings each attached actor to its holder.
    pub(crate) fn follow_ties(&mut self) {
        if self.state.actors.has_ties() {
            self.find_holders();
            self.state.actors.follow_ties();
        }
    }

    pub(super) fn find_holders(&mut self) {
        let found = self.state.actors.find_holders();
        self.accept(found);
    }

    /// Removes the actors whose lifetime is over, each after its action.
    pub(super) fn end_lives(&mut self) {
        for actor in self.state.actors.grow_older() {
            let action = self.traits(actor).and_then(|traits| traits.lifetime()?.1.cloned());
            action
                .filter(|_| self.outcome().is_none())
                .inspect(|action| self.run_known(action, actor));
            self.remove(actor);
        }
    }
}
