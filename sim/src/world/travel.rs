//! Going from level to level, and remembering those that are to be found again as they were left.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, Request, Room, World};
use crate::{
    actor::{ActorId, Renumbering},
    base::{Name, Vec2, mix, ticks_in, unknown},
    game::ForShow,
    level::Level,
};

/// A persistent level that has been left. Only its digest is hashed, so it costs a hash one number.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Remembered {
    digest: u64,
    pub room: ForShow<Room>,
}

/// A world that has just been entered.
pub(crate) struct Arrival {
    pub world: World,
    /// If it was remembered, how its ids have changed since.
    pub returned: Option<Renumbering>,
    /// Where the player faced as it left.
    pub facing: Option<f32>,
}

impl World {
    /// Goes to another level when this tick ends, keeping the vars, the log and the game's state.
    /// The path counts from the folder of the game's first level.
    pub fn goto(&mut self, level: &str) {
        self.travel(Request::Goto { level: level.into(), at: None });
    }

    /// The same, and the player arrives on the centre of that level's actor of a name, facing as
    /// before. A trigger that it arrives in runs only once it has left and come back.
    pub fn goto_at(&mut self, level: &str, actor: &str) {
        self.travel(Request::Goto { level: level.into(), at: Some(actor.into()) });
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
        next.go_on_from(self);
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
        let returned = known.map(|known| next.furnish(&known.room, stamps)).transpose()?;

        let (old, new) = (&mut self.state, &mut next.state);
        (new.clock, new.began, new.events) =
            (old.clock, old.began, std::mem::take(&mut old.events));
        (new.play.level, new.play.rooms, new.play.random) =
            (Some(path), rooms, old.play.random.take());
        (new.view.log, new.view.music) = (old.view.log.clone(), old.view.music.take());
        new.inherited = old.play.vars.first_values();
        new.play.vars = old.play.vars.resting_on([&new.inherited, &next.level.vars]);
        next.go_on_from(self);
        if returned.is_some() {
            next.come_back();
        }
        Ok(Arrival {
            world: next,
            returned,
            facing: self.player_settings().map(|player| player.pilot.facing),
        })
    }

    /// Takes from the world before all that goes on whatever happens: the tick, the buttons, the
    /// slots and the profile, and what was asked for and played in its last tick.
    pub(crate) fn go_on_from(&mut self, old: &mut Self) {
        self.state.view.log.shift(self.state.tick, old.state.tick);
        (self.state.tick, self.state.seat.controls) =
            (old.state.tick, old.state.seat.controls.clone());
        self.state.view.fade = ticks_in(self.level.fade);
        (self.requests, self.cues) =
            (std::mem::take(&mut old.requests), std::mem::take(&mut old.cues));
        (self.acquainted, self.wants_options) = (old.acquaintances_on_leaving(), old.wants_options);
        self.language = old.language.take();
        self.keep(old.kept.clone());
    }

    /// Puts the player on the actor of a name.
    pub(crate) fn arrive_at(&mut self, name: &str, facing: Option<f32>) -> Result<(), String> {
        let place = self.find(name).and_then(|actor| self.position(actor));
        let place = place
            .ok_or_else(|| unknown("actor to arrive at", name, self.level.cast.sorted_names()))?;
        self.put_player(place);
        self.edit_player(|player| player.pilot.facing = facing.unwrap_or(player.pilot.facing));
        self.overlap_silently();
        Ok(())
    }

    /// What an actor of a remembered level is known by, if the game's state mentioned it then.
    pub(crate) fn remembered_identity(&self, id: ActorId) -> Option<u64> {
        let mut casts = self.state.play.rooms.values().map(|known| &known.room.actors);
        casts.find(|actors| actors.entry == id.stamp())?.known.get(&id.slot()).copied()
    }

    fn remembered(&self, mentioned: Vec<ActorId>) -> Remembered {
        let (mut room, player) = (self.room(mentioned), self.player());
        room.overlaps.retain(|(watcher, _)| *watcher != player);
        let tiles = self.map.as_ref().and_then(|map| map.digest()).unwrap_or(0);
        let digest = mix([self.state.actors.digest(), tiles, self.player_changes().digest()]);
        Remembered { digest, room: ForShow(room) }
    }

    fn come_back(&mut self) {
        if let Some(placed) = self.level.clone().cast.player.as_ref() {
            self.put_player(self.level.cast.motion(placed.id.slot()).0);
            self.edit_player(|player| player.pilot = placed.pilot);
        }
        self.state.view.music = self.level.first_music().or(self.state.view.music.take());
        self.state.events.push(Event::Returned);
    }

    fn put_player(&mut self, place: Vec2) {
        self.teleport(self.player(), place);
        self.set_velocity(self.player(), Vec2::ZERO);
    }

    /// What a level is remembered under, however its path is spelt.
    fn key_of(&self, path: &str, level: &Arc<Level>) -> Name {
        if Arc::ptr_eq(level, &self.first_level) {
            return Name::default();
        }
        let mut steps = Vec::new();
        for step in path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
            if step != ".." || steps.pop_if(|last| *last != "..").is_none() {
                steps.push(step);
            }
        }
        steps.join("/").into()
    }
}
