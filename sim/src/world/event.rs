//! What a world tells its game, and what it asks of its host.

use serde::{Deserialize, Serialize};

use crate::{
    actor::ActorId,
    base::{Cell, Name},
    language::Words,
    vars::Value,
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
    /// A player or a sensor began to overlap another actor.
    OverlapBegan {
        /// The player or the sensor.
        actor: ActorId,
        /// What it met.
        other: ActorId,
    },
    /// A player or a sensor no longer overlaps another actor.
    OverlapEnded {
        /// The player or the sensor.
        actor: ActorId,
        /// What it left.
        other: ActorId,
    },
    /// A player pressed `interact` at a popup. Its [`Event::Action`] follows.
    Interacted {
        /// The player.
        player: ActorId,
        /// The actor that offered it.
        actor: ActorId,
    },
    /// A player has joined the game.
    Joined(ActorId),
    /// A player has left the game.
    Left(ActorId),
    /// Play with another machine has begun.
    Connected,
    /// The other machine has left or is lost, or none was to be had. The game goes on alone.
    Disconnected,
    /// An actor was removed.
    Removed(ActorId),
    /// A cell of the map was clicked.
    Clicked(Cell),
    /// A choice that has a `value` was picked. Its [`Event::Action`] follows.
    Chose {
        /// The choice's action.
        action: Name,
        /// What the choice stands for.
        value: Value,
    },
    /// The player is back in a persistent level, where `Game::start` does not run again.
    Returned,
    /// The game has gone back to the save in a slot.
    Loaded {
        /// The slot's name.
        slot: Name,
    },
    /// A slot holds a save that does not load. The game goes on as it was.
    LoadFailed {
        /// The slot's name.
        slot: Name,
    },
    /// A slot could not be written, and holds what it did before.
    SaveFailed {
        /// The slot's name; `None` for the profile.
        slot: Option<Name>,
    },
}

/// What is done between ticks, by the host where it means reading files.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Go to another level.
    Goto {
        /// Its path, counted from the folder of the game's first level.
        level: Name,
        /// Where to arrive.
        at: Option<Entry>,
    },
    /// Start again from the first level.
    Restart,
    /// Go back to the game in this slot.
    Load(Name),
    /// Write the game to a slot.
    Save {
        /// Its name.
        slot: Name,
        /// What a menu shows for it.
        caption: Words,
    },
    /// Empty this slot.
    Delete(Name),
    /// Stop for good.
    Quit,
}

/// Where the players arrive in a level.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// On the actor of this name, or of this id in its editor.
    On(Name),
    /// Over its edge.
    Across(super::edges::Crossing),
}

impl Request {
    /// Whether it leaves the present world.
    pub(crate) fn is_travel(&self) -> bool {
        matches!(self, Self::Goto { .. } | Self::Restart | Self::Load(_))
    }
}
