//! Hit-stop and slow motion. Both pass ticks over, so a tick that is played is always the same.

use serde::{Deserialize, Serialize};

use super::World;
use crate::{
    action::SlowSpec,
    base::{limits, ticks_in},
};

/// A whole move, in the units of `rate` and `shown`.
const WHOLE: u32 = 10_000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pace {
    frozen_ticks: u32,
    slow_ticks: u32,
    /// How much of a move each slow tick shows.
    rate: u32,
    /// How much of the last move has been shown.
    shown: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { frozen_ticks: 0, slow_ticks: 0, rate: WHOLE, shown: WHOLE }
    }
}

impl Pace {
    /// Whether a tick is played, and the part of the last move that its frames show.
    fn advance(&mut self) -> (bool, [u32; 2]) {
        if let Some(left) = self.frozen_ticks.checked_sub(1) {
            self.frozen_ticks = left;
            return (false, [self.shown; 2]);
        }
        self.slow_ticks = self.slow_ticks.saturating_sub(1);
        let (is_played, from) = (self.shown >= WHOLE, self.shown % WHOLE);
        self.shown = from.saturating_add(self.rate);
        (is_played, [from, self.shown])
    }
}

impl World {
    /// Has all stand still for a time from the next tick on: a hit-stop. Actors keep their
    /// velocities, `update` waits, and what is pressed meanwhile counts in the first tick after.
    pub fn freeze(&mut self, milliseconds: f32) {
        let is_sound =
            self.is_sound(|check| _ = check.range("ms", milliseconds, limits::MILLISECONDS));
        if is_sound && ticks_in(milliseconds) > 0 {
            let pace = self.state.play.pace.get_or_insert_default();
            pace.frozen_ticks = pace.frozen_ticks.max(ticks_in(milliseconds));
        }
    }

    /// Plays only a share of the ticks for a time, from 0.01 to 1, in place of any earlier slow
    /// motion. Frames blend between them. `update` runs in those alone, so it needs no change.
    pub fn slow(&mut self, rate: f32, milliseconds: f32) {
        if self.is_sound(|check| SlowSpec { rate, ms: milliseconds }.check(check)) {
            let pace = self.state.play.pace.get_or_insert_default();
            (pace.rate, pace.slow_ticks) =
                ((rate * WHOLE as f32).round() as u32, ticks_in(milliseconds));
            self.state.play.pace.take_if(|pace| pace.frozen_ticks == 0 && pace.slow_ticks == 0);
        }
    }

    /// Whether the next tick is part of a hit-stop.
    pub fn is_frozen(&self) -> bool {
        self.state.play.pace.is_some_and(|pace| pace.frozen_ticks > 0)
    }

    /// The share of the ticks that is played, leaving a hit-stop aside.
    pub(super) fn tempo(&self) -> f64 {
        let slow = self.state.play.pace.filter(|pace| pace.slow_ticks > 0 && self.is_playing());
        slow.map_or(1.0, |pace| f64::from(pace.rate.min(WHOLE)) / f64::from(WHOLE))
    }

    /// How far from the last move's start to its end a frame is, given how far it is through its tick.
    pub(crate) fn blend(&self, frame: f32) -> f32 {
        match self.state.view.span {
            // Nothing moved in a tick that was not played, so there is nothing to blend from.
            _ if !self.is_playing() => 1.0,
            Some([from, to]) => (from + (to - from) * frame).clamp(0.0, 1.0),
            None => frame,
        }
    }

    /// Tells whether this tick is played. If not, its presses are kept for the next that is.
    pub(super) fn keep_pace(&mut self) -> bool {
        let (state, step) = (&mut self.state, Pace::advance);
        let (is_played, span) = state.play.pace.as_mut().map(step).unzip();
        state.play.pace.take_if(|pace| pace.frozen_ticks == 0 && pace.slow_ticks == 0);
        state.view.span = span.map(|span| span.map(|part| part as f32 / WHOLE as f32));
        let is_played = is_played.unwrap_or(true);
        for controls in state.seats.iter_mut().map(|seat| &mut seat.controls) {
            if is_played { controls.catch_up() } else { controls.put_off() }
        }
        is_played
    }
}
