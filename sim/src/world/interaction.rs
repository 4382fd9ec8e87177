//! The popup. It is worked out from the state when asked for, so nothing can leave it stale.

use super::World;
use crate::{
    actor::{ActorId, Component, Interactable, Offer},
    base::{Vec2, button},
    interact::Cone,
};

/// What the player is offered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Popup<'a> {
    /// The actor that offers it.
    pub actor: ActorId,
    /// Its words, font and action.
    pub offer: &'a Interactable,
}

impl World {
    /// The nearest interactable that the player is in reach of and is facing.
    pub fn popup(&self) -> Option<Popup<'_>> {
        let (player, bodies) = (self.player_settings()?, &self.state.actors.bodies);
        if !self.is_playing() || !bodies.is_active(player.id.slot()) {
            return None;
        }
        let offer = self.nearest_offer(bodies.position(player.id.slot()), &player.cone())?;
        let actor = offer.actor();
        match self.traits(actor)?.components.get(offer.place())? {
            Component::Interactable(offer) => Some(Popup { actor, offer }),
            _ => None,
        }
    }

    /// The actor that would be offered to a player who stood at `eye` and saw `cone`.
    #[inline]
    pub fn offered_from(&self, eye: Vec2, cone: &Cone) -> Option<ActorId> {
        self.nearest_offer(eye, cone).map(|offer| offer.actor())
    }

    #[inline]
    fn nearest_offer(&self, eye: Vec2, cone: &Cone) -> Option<Offer> {
        let player = self.player();
        let accept = |offer: Offer| {
            offer.actor() != player
                && (!offer.needs_sight() || self.is_in_sight(eye, offer.actor()))
        };
        self.state.actors.nearest_offer(eye, cone, accept)
    }

    /// Runs the popup that the player was shown, before anything moves this tick.
    pub(super) fn interact(&mut self) {
        if self.state.seat.controls.pressed(button::INTERACT)
            && let Some(Popup { actor, offer }) = self.popup()
            && let Some(action) = offer.action.clone()
        {
            self.run_known(&action, actor);
        }
    }
}
