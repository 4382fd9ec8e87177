//! The state of a world. Each piece is declared here once, and which part it stands in says
//! whether it is hashed and traced. All is saved, but for what [`Room`](super::Room) tells from
//! the level.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Event, overlaps::Overlap, screens::OpenScreen, travel::Remembered};
use crate::{
    action::Outcome,
    actor::{Actors, Player},
    base::{Controls, Name, Random},
    camera::Camera,
    hud::Log,
    looks::Looks,
    vars::Vars,
};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub tick: u64,
    pub clock: u64,
    /// The clock when the game began or last restarted.
    pub began: u64,
    pub play: Play,
    pub view: View,
    /// One at least.
    pub seats: Vec<Seat>,
    /// The first values of the vars that earlier levels declared.
    pub inherited: Vars,
    /// Those that the game has not been given yet.
    pub events: Vec<Event>,
    #[serde(skip)]
    pub actors: Actors,
    #[serde(skip)]
    pub overlaps: Vec<Overlap>,
}

/// With the actors, the tiles and a Rust game's own state, this is what the hash covers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Play {
    /// The path that led here; `None` in the game's first level.
    pub level: Option<Name>,
    pub vars: Vars,
    /// `None` until the first number is drawn.
    pub random: Option<Random>,
    pub outcome: Option<Outcome>,
    /// From the bottom up.
    pub screens: Vec<OpenScreen>,
    /// The persistent levels that have been left.
    pub rooms: Arc<BTreeMap<Name, Arc<Remembered>>>,
    pub quit: bool,
    /// Each player who has joined (true) or left, by name.
    pub presence: BTreeMap<Name, bool>,
    /// While a hit-stop or slow motion lasts.
    pub pace: Option<super::pace::Pace>,
}

/// What only shows or sounds. It is as deterministic as play, but no part of the hash.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct View {
    pub camera: Camera,
    /// The zoom that the level began with, to tell whether play has changed it.
    pub first_zoom: f32,
    pub log: Log,
    pub music: Option<Name>,
    /// Over how many ticks that music took the place of the one before.
    #[serde(default)]
    pub crossfade: u32,
    #[serde(default)]
    pub loops: super::sounds::Loops,
    #[serde(default)]
    pub looks: Looks,
    #[serde(default)]
    pub poses: super::poses::PoseTimes,
    /// How much of the last move the frames of this tick span, if not all.
    pub span: Option<[f32; 2]>,
    pub devices: super::devices::Devices,
    pub online: super::online::Online,
}

/// One player's part in the game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub controls: Controls,
    #[serde(skip)]
    pub player: Option<Player>,
}
