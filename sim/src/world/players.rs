//! The players: their seats, their input, and their joining and leaving.

use super::{Event, Seat, World};
use crate::{
    actor::{ActorId, Player},
    base::{Controls, PLAYERS, Vec2, button},
};

impl World {
    /// The first player's id; one that finds nothing if the level has no `player`.
    pub fn player(&self) -> ActorId {
        self.player_in(0)
    }

    /// The id of a seat's player, in play or not, where `player` is 0 and `player4` is 3.
    pub fn player_in(&self, seat: usize) -> ActorId {
        let player = self.state.seats.get(seat).and_then(|seat| seat.player.as_ref());
        player.map_or(ActorId::NONE, |player| player.id)
    }

    /// The players who are in play: there, and active.
    ///
    /// ```
    /// # use cuelight::prelude::*;
    /// # let mut game = Harness::from_text(&App::plain(), "player2: { x: 40, y: 40 }");
    /// # let world = game.world_mut();
    /// for player in world.players() {
    ///     if world.controls_of(player).is_some_and(|controls| controls.pressed(button::JUMP)) {
    ///         world.push(player, vec2(0.0, -200.0));
    ///     }
    /// }
    /// ```
    pub fn players(&self) -> impl Iterator<Item = ActorId> + Clone + use<> {
        let in_play = |seat| Some(self.player_in(seat)).filter(|id| self.is_active(*id));
        std::array::from_fn::<_, { PLAYERS.len() }, _>(in_play).into_iter().flatten()
    }

    /// The seat of an actor that is a player.
    #[inline]
    pub fn seat_of(&self, actor: ActorId) -> Option<usize> {
        self.state
            .seats
            .iter()
            .position(|seat| seat.player.as_ref().is_some_and(|it| it.id == actor))
    }

    /// The first player's input in this tick, beside that of the last.
    pub fn controls(&self) -> &Controls {
        &self.state.seats[0].controls
    }

    /// The same for any player.
    pub fn controls_of(&self, player: ActorId) -> Option<&Controls> {
        self.seat_of(player).map(|seat| &self.state.seats[seat].controls)
    }

    /// The first player's facing, cone and control, while it is there.
    pub fn player_settings(&self) -> Option<&Player> {
        self.settings_of(self.player())
    }

    /// The same for any player.
    pub fn settings_of(&self, player: ActorId) -> Option<&Player> {
        self.state.seats[self.seat_of(player)?].player.as_ref().filter(|_| self.exists(player))
    }

    /// Changes the first player's facing, cone or control.
    pub fn edit_player(&mut self, edit: impl FnOnce(&mut Player)) {
        self.edit_settings(self.player(), edit);
    }

    /// The same for any player.
    pub fn edit_settings(&mut self, player: ActorId, edit: impl FnOnce(&mut Player)) {
        let Some(mut settings) = self.player_mut(player).cloned() else { return };
        edit(&mut settings);
        if self.is_sound(|check| settings.check(check)) {
            self.player_mut(player)
                .into_iter()
                .for_each(|old| *old = Player { id: player, ..settings.clone() });
        }
    }

    /// Whether a player takes part in the game, even if it is inactive or removed for now.
    pub fn has_joined(&self, player: ActorId) -> bool {
        self.seat_of(player).is_some_and(|seat| {
            let drops_in = self.state.seats[seat].player.as_ref().is_some_and(|it| it.drop_in);
            self.state.play.presence.get(PLAYERS[seat]).copied().unwrap_or(!drops_in)
        })
    }

    /// Brings a player into the game, beside the first who is in play, for this level and later ones.
    pub fn join(&mut self, player: ActorId) {
        if self.set_presence(player, true) {
            let place = self.players().next().and_then(|host| self.position(host));
            self.edit_body(player, |body| body.active = true);
            place.into_iter().for_each(|place| self.put_at_rest(player, place));
            self.overlap_silently(player);
            self.state.events.push(Event::Joined(player));
        }
    }

    /// Takes a player out of the game. One with `drop_in` joins again at its next press.
    pub fn leave(&mut self, player: ActorId) {
        if self.set_presence(player, false) {
            self.edit_body(player, |body| body.active = false);
            self.state.events.push(Event::Left(player));
        }
    }

    /// The player who has last set something off in this tick, else the first in play.
    pub(crate) fn who(&self) -> ActorId {
        let first = || self.players().next().unwrap_or(self.player());
        if self.who == ActorId::NONE { first() } else { self.who }
    }

    /// The players of all seats, in play or not.
    pub(crate) fn seated(&self) -> impl Iterator<Item = ActorId> + Clone + use<> {
        let all = std::array::from_fn::<_, { PLAYERS.len() }, _>(|seat| self.player_in(seat));
        all.into_iter().filter(|player| *player != ActorId::NONE)
    }

    pub(super) fn player_mut(&mut self, player: ActorId) -> Option<&mut Player> {
        self.seat_of(player).and_then(|seat| self.state.seats[seat].player.as_mut())
    }

    /// Puts an actor somewhere, with no speed and nothing left of any push.
    pub(super) fn put_at_rest(&mut self, actor: ActorId, place: Vec2) {
        self.teleport(actor, place);
        self.halt(actor);
    }

    /// Has each player with `drop_in` join who has pressed a button. That press does nothing else.
    pub(super) fn welcome_players(&mut self) {
        for seat in 0..self.state.seats.len() {
            let Seat { player: Some(Player { id, drop_in: true, .. }), controls } =
                &self.state.seats[seat]
            else {
                continue;
            };
            let id = *id;
            if !self.has_joined(id) && controls.presses().any(|name| name != button::CLICK) {
                self.state.seats[seat].controls.spend();
                self.join(id);
            }
        }
    }

    /// Has the players of a level that was just entered take part, or not, as they did before.
    pub(super) fn seat_as_before(&mut self) {
        for (name, has_joined) in self.state.play.presence.clone() {
            let player =
                self.find(&name).filter(|id| self.seat_of(*id).is_some()).unwrap_or_default();
            if self.is_active(player) != has_joined {
                self.edit_body(player, |body| body.active = has_joined);
            }
        }
    }

    /// Whether that is a change.
    fn set_presence(&mut self, player: ActorId, has_joined: bool) -> bool {
        let seat = self.seat_of(player).filter(|_| self.has_joined(player) != has_joined);
        seat.inspect(|seat| _ = self.state.play.presence.insert(PLAYERS[*seat].into(), has_joined))
            .is_some()
    }
}
