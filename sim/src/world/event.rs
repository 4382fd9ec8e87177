//! What a world tells its game, and what it asks of its host.

use serde::{Deserialize, Serialize};

use crate::{
    actor::ActorId,
    base::{Cell, Name},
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
