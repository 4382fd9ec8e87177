//! The popup. It is worked out from the state when asked for, so nothing can leave it stale.

use super::{Event, World};
use crate::{
    actor::{ActorId, Component, Interactable, Offer},
    base::{Vec2, button},
    interact::Cone,
};

/// What a player is offered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Popup<'a> {
    /// The actor that offers it.
    pub actor: ActorId,
    /// Its words, font and action.
    pub offer: &'a Interactable,
}

impl World {
    /// The nearest interactable that the first player is in reach of and is facing.
    pub fn popup(&self) -> Option<Popup<'_>> {
        self.popup_of(self.player())
    }

    /// The same for any player.
    pub fn popup_of(&self, player: ActorId) -> Option<Popup<'_>> {
        let cone = self
            .settings_of(player)
            .filter(|_| self.is_playing() && self.is_active(player))?
            .cone();
        let offer = self.nearest_offer(player, self.position(player)?, &cone)?;
        let actor = offer.actor();
        match self.traits(actor)?.components.get(offer.place())? {
            Component::Interactable(offer) => Some(Popup { actor, offer }),
            _ => None,
        }
    }

    /// The actor that would be offered to a player who stood at `eye` and saw `cone`.
    #[inline]
    pub fn offered_from(&self, eye: Vec2, cone: &Cone) -> Option<ActorId> {
        self.nearest_offer(self.player(), eye, cone).map(|offer| offer.actor())
    }

    #[inline]
    fn nearest_offer(&self, player: ActorId, eye: Vec2, cone: &Cone) -> Option<Offer> {
        let accept = |offer: Offer| {
            offer.actor() != player
                && (!offer.needs_sight() || self.is_in_sight(eye, offer.actor()))
        };
        self.state.actors.nearest_offer(eye, cone, accept)
    }

    /// Runs the popup that each player was shown, before anything moves this tick.
    pub(super) fn interact(&mut self) {
        for seat in 0..self.state.seats.len() {
            if self.state.seats[seat].controls.pressed(button::INTERACT)
                && let player = self.player_in(seat)
                && let Some(Popup { actor, offer }) = self.popup_of(player)
                && let Some(action) = offer.action.clone()
            {
                self.who = player;
                self.state.events.push(Event::Interacted { player, actor });
                self.run_known(&action, actor);
            }
        }
    }
}
