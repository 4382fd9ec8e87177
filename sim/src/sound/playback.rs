//! How a sound is played each time.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::spec::VOLUME;
use crate::{
    actor::ActorId,
    base::{Checker, Vec2, limits},
};

/// How many times its own rate a sound may be played.
pub(super) const PITCH: RangeInclusive<f32> = 0.01..=16.0;

/// How one play of a sound differs from the sound.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// world.play_with("hit", Playback { pitch: 0.8, vary: 0.1, ..Playback::at(vec2(40.0, 40.0)) });
/// world.start_loop("zap", Playback { volume: 0.3, ..Playback::on(world.player()) });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playback {
    /// Multiplies its rate: at 2 it is an octave higher, and half as long.
    pub pitch: f32,
    /// Multiplies its volume, from 0 to 1.
    pub volume: f32,
    /// From −1, left only, to 1, right only.
    pub pan: f32,
    /// By what part of itself the pitch may stray at random, from 0 to 1.
    pub vary: f32,
    /// Where in the world it comes from, which pans it and makes it quieter with distance.
    pub place: Place,
    /// At what distance it can no longer be heard; by default the width of what is in view.
    pub range: Option<f32>,
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// Nowhere: it sounds the same wherever the players are.
    #[default]
    Nowhere,
    /// A point of the ground plane.
    Point(Vec2),
    /// An actor. A loop follows it, and ends with it.
    Actor(ActorId),
}

impl Default for Playback {
    fn default() -> Self {
        Self { pitch: 1.0, volume: 1.0, pan: 0.0, vary: 0.0, place: Place::Nowhere, range: None }
    }
}

impl Playback {
    /// From a point of the ground plane.
    pub fn at(position: Vec2) -> Self {
        Self { place: Place::Point(position), ..Self::default() }
    }

    /// From an actor.
    pub fn on(actor: ActorId) -> Self {
        Self { place: Place::Actor(actor), ..Self::default() }
    }

    pub(crate) fn check(&self, check: &mut Checker) {
        check.range("pitch", self.pitch, PITCH);
        check.range("volume", self.volume, VOLUME);
        check.range("pan", self.pan, -1.0..=1.0);
        check.range("vary", self.vary, 0.0..=1.0);
        self.range.map(|range| check.range("range", range, limits::EXTENT));
        if let Place::Point(point) = self.place {
            check.position(point.x, point.y);
        }
    }
}
