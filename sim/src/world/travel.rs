//! Going from level to level, and remembering those that are to be found again as they were left.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Event, Request, Room, World};
use crate::{
    actor::{ActorId, Renumbering},
    base::{Color, Name, PLAYERS, mix, unknown},
    game::ForShow,
    level::Level,
    looks::Fade,
};

/// A persistent level that has been left. Only its digest is hashed, so it costs a hash one number.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Remembered {
    pub digest: u64,
    pub room: ForShow<Room>,
    /// The light that play had given it.
    #[serde(default)]
    ambient: ForShow<Option<Color>>,
}

/// A world that has just been entered.
pub(crate) struct Arrival {
    pub world: World,
    /// If it was remembered, how its ids have changed since.
    pub returned: Option<Renumbering>,
    pub facing: Facings,
}

/// Where each seat's player faced as it left a level.
pub(crate) type Facings = [Option<f32>; PLAYERS.len()];

impl World {
    /// Goes to another level when this tick ends, keeping the vars, the log and the game's state.
    /// The path counts from the folder of the game's first level.
    pub fn goto(&mut self, level: &str) {
        self.travel(Request::Goto { level: level.into(), at: None });
    }

    /// The same, and the players arrive on the centre of that level's actor of a name, facing as
    /// before. A trigger that it arrives in runs only once it has left and come back.
    pub fn goto_at(&mut self, level: &str, actor: &str) {
        self.travel(Request::Goto { level: level.into(), at: Some(Entry::On(actor.into())) });
    }

    /// Starts again from the first level when this tick ends, with fresh vars and game state.
    pub fn restart(&mut self) {
        self.travel(Request::Restart);
    }

    /// Asks to leave, in place of any earlier such request of this tick.
    pub(super) fn travel(&mut self, request: Request) {
        self.requests.retain(|earlier| !earlier.is_travel());
        self.requests.push(request);
    }

    /// The world at the start of the first level, with only what outlives a game.
    pub(crate) fn restarted(&mut self) -> Self {
        let mut next = Self::fresh(
            self.first_level.clone(),
            self.first_level.clone(),
            self.state.actors.stamps(),
        );
        (next.state.clock, next.state.began) = (self.state.clock, self.state.clock);
        next.state.play.random = self.state.play.random.take();
        next.state.play.presence = std::mem::take(&mut self.state.play.presence);
        next.go_on_from(self);
        next.seat_as_before();
        next
    }

    /// The world in the level at a path. `mentioned` are the ids that the game's state holds.
    pub(crate) fn arrival(
        &mut self,
        path: Name,
        level: Arc<Level>,
        mentioned: Vec<ActorId>,
    ) -> Result<Arrival, String> {
        let mut rooms = self.state.play.rooms.clone();
        if self.level.is_persistent {
            let key =
                self.key_of(self.state.play.level.as_deref().unwrap_or_default(), &self.level);
            Arc::make_mut(&mut rooms).insert(key, Arc::new(self.remembered(mentioned)));
        }
        let key = self.key_of(&path, &level);
        let known =
            rooms.contains_key(&key).then(|| Arc::make_mut(&mut rooms).remove(&key)).flatten();
        let (known, stamps) = (known.filter(|_| level.is_persistent), self.state.actors.stamps());
        let mut next = Self::fresh(level, self.first_level.clone(), stamps);
        let ambient = known.as_ref().and_then(|known| *known.ambient);
        next.state.view.looks.ambient = ambient.map(|color| Fade::new(color, color, 0.0));
        let returned = known.map(|known| next.furnish(&known.room, stamps)).transpose()?;

        let (old, new) = (&mut self.state, &mut next.state);
        (new.clock, new.began, new.events) =
            (old.clock, old.began, std::mem::take(&mut old.events));
        (new.play.level, new.play.rooms, new.play.random) =
            (Some(path), rooms, old.play.random.take());
        (new.view.log, new.view.music) = (old.view.log.clone(), old.view.music.take());
        new.view.crossfade = old.view.crossfade;
        new.inherited = old.play.vars.first_values();
        new.play.vars = old.play.vars.resting_on([&new.inherited, &next.level.vars]);
        new.play.presence = std::mem::take(&mut old.play.presence);
        next.go_on_from(self);
        next.seat_as_before();
        if returned.is_some() {
            next.come_back();
        }
        Ok(Arrival {
            world: next,
            returned,
            facing: std::array::from_fn(|seat| {
                Some(self.settings_of(self.player_in(seat))?.pilot.facing)
            }),
        })
    }

    /// Takes from the world before all that goes on whatever happens: the tick, the buttons, the
    /// slots and the profile, and what was asked for and played in its last tick.
    pub(crate) fn go_on_from(&mut self, old: &mut Self) {
        self.state.view.log.shift(self.state.tick, old.state.tick);
        self.state.tick = old.state.tick;
        for (seat, old) in self.state.seats.iter_mut().zip(&old.state.seats) {
            seat.controls = old.controls.clone();
        }
        let (online, was) = (&mut self.state.view.online, &mut old.state.view.online);
        (online.is_on, online.wish) = (was.is_on, was.wish.take());
        self.state.view.devices.rumbles = std::mem::take(&mut old.state.view.devices.rumbles);
        self.fade_from(old);
        (self.requests, self.cues) =
            (std::mem::take(&mut old.requests), std::mem::take(&mut old.cues));
        (self.acquainted, self.wants_options) = (old.acquaintances_on_leaving(), old.wants_options);
        self.language = old.language.take();
        self.keep(old.kept.clone());
    }

    /// Puts the players on the actor of a name.
    pub(crate) fn arrive_at(&mut self, name: &Name, facings: Facings) -> Result<(), String> {
        let cast = &self.level.cast;
        let drawn = || Some(cast.motion(cast.slot_drawn_as(name)?).0);
        let place = self.find(name).and_then(|actor| self.position(actor)).or_else(drawn);
        let place = place
            .ok_or_else(|| unknown("actor to arrive at", name, self.level.cast.sorted_names()))?;
        for (seat, facing) in facings.into_iter().enumerate() {
            let player = self.player_in(seat);
            self.put_at_rest(player, place);
            self.edit_settings(player, |it| it.pilot.facing = facing.unwrap_or(it.pilot.facing));
        }
        self.seated().for_each(|player| self.overlap_silently(player));
        Ok(())
    }

    /// What an actor of a remembered level is known by, if the game's state mentioned it then.
    pub(crate) fn remembered_identity(&self, id: ActorId) -> Option<u64> {
        let mut casts = self.state.play.rooms.values().map(|known| &known.room.actors);
        casts.find(|actors| actors.entry == id.stamp())?.known.get(&id.slot()).copied()
    }

    fn remembered(&self, mentioned: Vec<ActorId>) -> Remembered {
        let mut room = self.room(mentioned);
        room.overlaps.retain(|(watcher, _)| self.seat_of(*watcher).is_none());
        let tiles = self.map.as_ref().and_then(|map| map.digest()).unwrap_or(0);
        let digest = mix([self.state.actors.digest(), tiles, self.player_changes().digest()]);
        let ambient = ForShow(self.state.view.looks.ambient.map(|ambient| ambient.to));
        Remembered { digest, room: ForShow(room), ambient }
    }

    fn come_back(&mut self) {
        for placed in self.level.clone().cast.players.iter().flatten() {
            let player = self.state.actors.placed(placed.id.slot());
            self.put_at_rest(player, self.level.cast.motion(player.slot()).0);
            self.edit_settings(player, |player| player.pilot = placed.pilot);
        }
        self.state.view.music = self.level.first_music().or(self.state.view.music.take());
        self.state.events.push(Event::Returned);
    }

    /// What a level is remembered under, however its path is spelt.
    pub(crate) fn key_of(&self, path: &str, level: &Arc<Level>) -> Name {
        if Arc::ptr_eq(level, &self.first_level) {
            return Name::default();
        }
        let site = level.site_name().map_or(String::new(), |name| format!("#{name}"));
        let (path, mut steps) = (path.strip_suffix(&site).unwrap_or(path), Vec::new());
        for step in path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
            if step != ".." || steps.pop_if(|last| *last != "..").is_none() {
                steps.push(step);
            }
        }
        (steps.join("/") + &site).into()
    }
}
