//! A world is its level plus what play changed: making one from both, and telling them apart again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Kept, World,
    overlaps::Overlap,
    state::{Play, Seat, State, View},
    viewing,
};
use crate::{
    actor::{ActorId, Actors, Changes, Component, Player, Renumbering, Traits},
    base::{Checker, Controls, limits},
    hud::Log,
    level::Level,
    map::{TileEdits, TileMap},
    tree::Patch,
    vars::Vars,
};

/// What play has changed in one level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Room {
    pub actors: Changes,
    /// By seat.
    pub players: Vec<Patch>,
    pub overlaps: Vec<Overlap>,
    pub tiles: TileEdits,
}

impl World {
    /// A game at tick 0 of its first level, before that level's `start` effects.
    pub(crate) fn new(level: Arc<Level>, kept: Kept) -> Self {
        let mut world = Self::fresh(level.clone(), level, 0);
        world.keep(kept);
        world
    }

    /// What play has changed here. `mentioned` are the ids that the game's state holds.
    pub(crate) fn room(&self, mentioned: Vec<ActorId>) -> Room {
        let State { actors, overlaps, seats, .. } = &self.state;
        let overlapping = overlaps.iter().flat_map(|&(one, other)| [one, other]);
        let players = placed_players(&self.level, actors).zip(seats);
        Room {
            actors: actors.changes(mentioned.into_iter().chain(overlapping)),
            players: players.map(|(placed, seat)| Patch::of(&placed, &seat.player)).collect(),
            overlaps: overlaps.clone(),
            tiles: self.map.as_ref().map(TileMap::edits).unwrap_or_default(),
        }
    }

    /// The world that a save holds, in a level that may have been edited since.
    pub(crate) fn restored(
        &self,
        level: Arc<Level>,
        mut state: State,
        room: &Room,
        stamps: u32,
        kept: Kept,
    ) -> Result<(Self, Renumbering), String> {
        Checker::first_fault(|check| {
            check.range("tick", state.tick, 0..=u64::MAX >> 8);
            check.range("began", state.began, 0..=state.clock);
            check.range("screens", state.play.screens.len(), 0..=limits::NESTING);
            check.range("clock", state.clock, 0..=u64::MAX >> 8);
            if !state.view.camera.is_sound() {
                check.fault_here("its camera is out of range");
            }
        })?;
        // A game's first level declared its vars before any other, so its word counts most.
        let first_values = [&self.first_level.vars, &state.inherited, &level.vars];
        state.play.vars = state.play.vars.resting_on(first_values);
        let mut world = Self::of(level, self.first_level.clone(), state);
        world.acquainted = self.acquaintances_on_leaving();
        world.language = self.language.clone();
        let renumbering = world.furnish(room, stamps)?;
        world.keep(kept);
        world.reopen_screens();
        world.follow_ties();
        world.meet_edits(room.actors.cast.1 != world.level.cast.fingerprint);
        Ok((world, renumbering))
    }

    /// Gives the world the actors and tiles of its level, as play left them.
    pub(super) fn furnish(&mut self, room: &Room, stamps: u32) -> Result<Renumbering, String> {
        let (level, state) = (&self.level, &mut self.state);
        let fits = |traits: &Traits| {
            Checker::first_fault(|check| level.check_traits(traits, check)).is_ok()
                && traits
                    .components
                    .iter()
                    .filter_map(Component::action)
                    .all(|it| level.has_action(it))
        };
        let (actors, ids) = Actors::restored(&level.cast, &room.actors, stamps, &fits)?;
        state.seats.resize_with(level.seats(), Seat::default);
        let patches = room.players.iter().map(Some).chain(std::iter::repeat(None));
        for ((seat, placed), patch) in
            state.seats.iter_mut().zip(placed_players(level, &actors)).zip(patches)
        {
            seat.player = placed.map(|placed| {
                let is_sound = |player: &Player| {
                    player.id == placed.id
                        && Checker::first_fault(|check| player.check(check)).is_ok()
                };
                patch.map_or(placed.clone(), |patch| patch.over(&placed, is_sound))
            });
        }
        state.overlaps =
            room.overlaps.iter().map(|&(one, other)| (ids.of(one), ids.of(other))).collect();
        state.overlaps.sort_unstable();
        state.actors = actors;
        self.map.iter_mut().for_each(|map| map.apply_edits(&room.tiles));
        self.settle();
        Ok(ids)
    }

    /// Brings a saved view in line with the level as it now is.
    fn meet_edits(&mut self, has_other_cast: bool) {
        let fresh = viewing::first_camera(&self.level, &self.state.actors, &self.state.seats);
        let (view, level) = (&mut self.state.view, &self.level);
        let is_reframed = (fresh.viewport(), fresh.bounds(), fresh.zoom())
            != (view.camera.viewport(), view.camera.bounds(), view.first_zoom);
        if is_reframed {
            let chosen = Some(view.camera.zoom()).filter(|zoom| *zoom != view.first_zoom);
            (view.first_zoom, view.camera) = (fresh.zoom(), fresh);
            chosen.inspect(|zoom| view.camera.set_zoom((*zoom).into()));
        }
        if view.music.as_ref().is_some_and(|music| !level.sounds.contains_key(music)) {
            view.music = level.first_music();
        }
        if has_other_cast {
            self.reset_camera();
        }
    }

    pub(super) fn fresh(level: Arc<Level>, first_level: Arc<Level>, stamps: u32) -> Self {
        let actors = Actors::new(level.cast.clone(), stamps);
        let seat = |player| Seat { controls: Controls::default(), player };
        let seats = Vec::from_iter(placed_players(&level, &actors).map(seat));
        let camera = viewing::first_camera(&level, &actors, &seats);
        let state = State {
            tick: 0,
            clock: 0,
            began: 0,
            play: Play { vars: Vars::default().resting_on([&level.vars]), ..Play::default() },
            view: View {
                first_zoom: camera.zoom(),
                camera,
                log: Log::default(),
                music: None,
                crossfade: 0,
                loops: Default::default(),
                looks: Default::default(),
                poses: Default::default(),
                span: None,
                devices: Default::default(),
                online: Default::default(),
            },
            seats,
            inherited: Vars::default(),
            events: Vec::new(),
            actors,
            overlaps: Vec::new(),
        };
        let mut world = Self::of(level, first_level, state);
        world.settle();
        world
    }

    fn of(level: Arc<Level>, first_level: Arc<Level>, state: State) -> Self {
        let (requests, mistake, acquainted, cues, delivered, scratch) = Default::default();
        let map = level.map.clone();
        Self {
            level,
            first_level,
            state,
            map,
            requests,
            wants_options: false,
            kept: Kept::default(),
            mistake,
            acquainted,
            language: None,
            who: ActorId::NONE,
            cues,
            delivered,
            scratch,
        }
    }
}

/// The player of each seat, as the level places it among these actors.
pub(crate) fn placed_players(
    level: &Level,
    actors: &Actors,
) -> impl Iterator<Item = Option<Player>> {
    (0..level.seats()).map(|seat| {
        let player = level.cast.players.get(seat)?.clone()?;
        Some(Player { id: actors.placed(player.id.slot()), ..player })
    })
}
