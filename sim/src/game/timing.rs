//! Timers and tweens. They are plain data: keep them in the game's state and tick them in `update`.

use std::ops::{Add, Mul};

use serde::{Deserialize, Serialize};

use crate::base::ticks_in;

/// Counts ticks down, once or over and over. The default one is stopped.
///
/// ```
/// # use cuelight::prelude::*;
/// let mut spawner = Timer::every(0.5);
/// assert_eq!((0..60).filter(|_| spawner.tick()).count(), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    remaining: u32,
    period: u32,
}

impl Timer {
    /// Goes off once, after this many seconds.
    pub fn after(seconds: f32) -> Self {
        Self { remaining: ticks(seconds), period: 0 }
    }

    /// Goes off each time this many seconds have passed.
    pub fn every(seconds: f32) -> Self {
        Self { remaining: ticks(seconds), period: ticks(seconds) }
    }

    /// Counts one tick, and tells whether it went off.
    pub fn tick(&mut self) -> bool {
        let goes_off = self.remaining == 1;
        self.remaining = if goes_off { self.period } else { self.remaining.saturating_sub(1) };
        goes_off
    }

    /// Whether it has yet to go off.
    pub fn is_running(&self) -> bool {
        self.remaining > 0
    }

    /// The ticks until it goes off.
    pub fn remaining(&self) -> u32 {
        self.remaining
    }
}

/// How a tween's speed changes on its way.
///
/// ```
/// # use cuelight::prelude::*;
/// let mut slide = Tween::new(0.0, 100.0, 1.0, Ease::Out);
/// assert!(slide.tick() > 100.0 * TICK);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ease {
    /// Not at all.
    #[default]
    Linear,
    /// It starts slowly.
    In,
    /// It ends slowly.
    Out,
    /// It starts and ends slowly.
    InOut,
}

/// A number or a point on its way from one value to another.
///
/// ```
/// # use cuelight::prelude::*;
/// let mut fade = Tween::new(0.0, 10.0, 1.0, Ease::Linear);
/// assert_eq!((0..30).map(|_| fade.tick()).last(), Some(5.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tween<T> {
    from: T,
    to: T,
    ease: Ease,
    ticks: u32,
    remaining: u32,
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Tween<T> {
    /// A tween that takes this many seconds.
    pub fn new(from: T, to: T, seconds: f32, ease: Ease) -> Self {
        Self { from, to, ease, ticks: ticks(seconds), remaining: ticks(seconds) }
    }

    /// Moves on by one tick, and gives the new value.
    pub fn tick(&mut self) -> T {
        self.remaining = self.remaining.saturating_sub(1);
        self.value()
    }

    /// Where it has got to; exactly `to` once it is finished.
    pub fn value(&self) -> T {
        let time = 1.0 - self.remaining as f32 / self.ticks.max(1) as f32;
        let way = match self.ease {
            Ease::Linear => time,
            Ease::In => time * time,
            Ease::Out => time * (2.0 - time),
            Ease::InOut => time * time * (3.0 - 2.0 * time),
        };
        self.from * (1.0 - way) + self.to * way
    }

    /// Whether it has arrived.
    pub fn is_finished(&self) -> bool {
        self.remaining == 0
    }
}

fn ticks(seconds: f32) -> u32 {
    ticks_in(seconds * 1000.0).max(1)
}
