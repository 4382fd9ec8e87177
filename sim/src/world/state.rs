//! The part of a world that a save holds, and how a world is made from it or from a level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{World, overlaps::Overlap, screens::OpenScreen, viewing};
use crate::{
    action::Outcome,
    actor::{ActorId, Actors, Player},
    base::{Cell, Checker, Controls, Name, Random},
    camera::Camera,
    hud::Log,
    level::{Level, Stage},
    map::TileEdits,
    vars::Vars,
};

/// Something that happened, for game code to read in its next update.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// for event in world.events() {
///     match event {
///         Event::OverlapBegan { other, .. } if world.has_tag(other, "lava") => world.end(Outcome::Lost),
///         Event::Clicked(cell) => world.set_tile(cell, "road"),
///         _ => {}
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// An action ran, whether the level defines it or the game does.
    Action {
        /// The action's name.
        name: Name,
        /// The actor whose component ran it; [`ActorId::NONE`] for a screen's choice.
        actor: ActorId,
    },
    /// The player or a sensor began to overlap another actor.
    OverlapBegan {
        /// The player or the sensor.
        actor: ActorId,
        /// What it met.
        other: ActorId,
    },
    /// The player or a sensor no longer overlaps another actor.
    OverlapEnded {
        /// The player or the sensor.
        actor: ActorId,
        /// What it left.
        other: ActorId,
    },
    /// An actor was removed.
    Removed(ActorId),
    /// A cell of the map was clicked.
    Clicked(Cell),
}

/// A change of level, which the host carries out because it means reading files.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Go to the level at this path, counted from the folder of the game's first level.
    Goto(Name),
    /// Start again from the first level.
    Restart,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub tick: u64,
    pub clock: u64,
    /// The path that led here; `None` in the game's first level.
    pub level: Option<Name>,
    pub controls: Controls,
    pub actors: Actors,
    pub player: Option<Player>,
    pub camera: Camera,
    pub vars: Vars,
    pub log: Log,
    pub random: Random,
    pub outcome: Option<Outcome>,
    pub(crate) screen: Option<OpenScreen>,
    pub music: Option<Name>,
    pub(super) overlaps: Vec<Overlap>,
    /// Those that the game has not been given yet.
    pub events: Vec<Event>,
}

impl World {
    /// A level at tick 0, before its `start` effects.
    pub(crate) fn new(Stage { level, actors, player }: Stage) -> Self {
        let state = State {
            tick: 0,
            clock: 0,
            level: None,
            controls: Controls::default(),
            camera: viewing::first_camera(
                &level,
                &actors,
                player.as_ref().map_or(ActorId::NONE, |player| player.id),
            ),
            actors,
            player,
            vars: level.vars.clone(),
            log: Log::default(),
            random: Random::new(level.seed),
            outcome: None,
            screen: None,
            music: None,
            overlaps: Vec::new(),
            events: Vec::new(),
        };
        let mut world = Self::of(level, state);
        world.settle();
        world
    }

    /// The world that a request leads to, in the level of `stage`.
    pub(crate) fn followed_by(&self, request: &Request, stage: Stage) -> Self {
        let mut next = Self::new(stage);
        let (old, new) = (&self.state, &mut next.state);
        (new.tick, new.clock) = (old.tick, old.clock);
        (new.controls, new.random) = (old.controls.clone(), old.random.clone());
        if let Request::Goto(path) = request {
            (new.level, new.log, new.music) =
                (Some(path.clone()), old.log.clone(), old.music.clone());
            new.vars = old.vars.clone();
            new.vars.fill_from(&next.level.vars);
        }
        next.cues.clone_from(&self.cues);
        next
    }

    /// The world that a save holds, in a level that may have been edited since.
    pub(crate) fn restored(
        level: Arc<Level>,
        mut state: State,
        edits: Option<TileEdits>,
    ) -> Result<Self, String> {
        Checker::first_fault(|check| {
            check.range("tick", state.tick, 0..=u64::MAX >> 8);
            check.range("clock", state.clock, 0..=state.tick);
            state.actors.restore(check);
            if !state.camera.is_sound() {
                check.fault_here("its camera is out of range");
            }
            state.player.iter().for_each(|player| player.check(check));
        })?;
        state.vars.fill_from(&level.vars);
        let mut world = Self::of(level, state);
        world.map.as_mut().zip(edits).into_iter().for_each(|(map, edits)| map.apply_edits(edits));
        world.settle();
        Ok(world)
    }

    fn of(level: Arc<Level>, state: State) -> Self {
        let (request, mistake, cues, delivered, scratch) = Default::default();
        Self { map: level.map.clone(), level, state, request, mistake, cues, delivered, scratch }
    }
}
