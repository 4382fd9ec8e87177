//! Flashes and squashes: a change to one actor's look that wears off.

use std::{collections::BTreeMap, f32::consts::PI, ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize};

use super::progress;
use crate::{
    actor::ActorId,
    base::{Color, Vec2},
};

/// How many times its size an actor may be drawn.
pub(crate) const SCALE: RangeInclusive<f32> = 0.0..=1024.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Jolt<T> {
    pub began: f64,
    pub milliseconds: f32,
    pub first: T,
}

impl Jolt<Color> {
    /// What covers the actor at a time. It holds for half of its length, then fades.
    pub fn color(&self, time: f64) -> Option<Color> {
        let progress = progress(self.began, self.milliseconds, time)?;
        Some(self.first.faded((2.0 - 2.0 * progress).min(1.0)))
    }
}

impl Jolt<Vec2> {
    /// The actor's scale at a time. It springs back, a little past its rest.
    pub fn scale(&self, time: f64) -> Option<Vec2> {
        let progress = progress(self.began, self.milliseconds, time)?;
        let left = libm::cosf(1.5 * PI * progress) * (1.0 - progress) * (1.0 - progress);
        Some(Vec2::ONE.lerp(self.first, left).max(Vec2::ZERO))
    }
}

pub(super) fn forget_ended<T: Copy>(jolts: &mut Arc<BTreeMap<ActorId, Jolt<T>>>, time: f64) {
    let has_ended = |jolt: &Jolt<T>| progress(jolt.began, jolt.milliseconds, time).is_none();
    if jolts.values().any(has_ended) {
        Arc::make_mut(jolts).retain(|_, jolt| !has_ended(jolt));
    }
}
