//! Passing on only those moves of a stick that a player means, which keeps recordings short.

use cuelight_sim::internal::base::{Stick, Vec2};

/// A tilt is rounded to so many steps from the middle to the end.
const STEPS: f32 = 100.0;
/// A smaller move than this is the tremble of a hand or of the device.
const TREMBLE: f32 = 0.025;
/// A move as large as this is passed on at once, and a smaller one when the next is due.
const FLICK: f32 = 0.25;
/// Small moves of all sticks are due together, every so many ticks.
const EVERY: u64 = 4;

/// What to give in a tick for a stick that stands at `now`, and was last given as `last`.
pub fn steadied(last: Stick, now: Vec2, tick: u64) -> Stick {
    let moved = last.get().distance(now);
    let starts_or_stops = last.is_zero() != (now == Vec2::ZERO);
    let is_meant =
        starts_or_stops || moved >= FLICK || (moved > TREMBLE && tick.is_multiple_of(EVERY));
    if is_meant { ((now * STEPS).round() / STEPS).into() } else { last }
}
