//! Going round a route for ever.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{
    base::{Point, TICK, TICKS_PER_SECOND, Terrain, limits},
    physics::{Bodies, Contact, Obstacle, Physics, Surroundings},
};

/// A point this near is reached.
const NEAR: f64 = 1e-3;
/// A body that makes less than this share of its step is held up...
const STALLED: f32 = 0.1;
/// ...and after this many such ticks it gives up a point that another dynamic body keeps it from.
const PATIENCE: u8 = 15;

/// An actor's way from its start through some points and back, and how far along it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patrol {
    /// The points, and last the start.
    route: Arc<[Vec2]>,
    /// In pixels a second.
    pub speed: f32,
    /// The point that it is heading for.
    next: usize,
    /// For about how many ticks it has been held up.
    #[serde(default)]
    stalled: u8,
}

impl Patrol {
    /// A patrol at its start.
    pub fn new(start: Vec2, points: &[Point], speed: f32) -> Self {
        let route = points.iter().map(|&point| point.into()).chain([start]).collect();
        Self { route, speed, next: 0, stalled: 0 }
    }

    /// Where it began.
    pub(crate) fn start(&self) -> Option<Vec2> {
        self.route.last().copied()
    }

    /// A patrol that is as far along another route as this one is along its own.
    pub(crate) fn rerouted(&self, start: Vec2, points: &[Point], speed: f32) -> Self {
        let Self { route, speed, .. } = Self::new(start, points, speed);
        Self { route, speed, ..self.clone() }
    }

    /// Sets the movement of the body in a slot for the coming tick.
    ///
    /// A dynamic body is steered, so walls can hold it up; if it falls, it is steered only across.
    pub fn advance<T: Terrain>(
        &mut self,
        slot: u32,
        bodies: &mut Bodies,
        surroundings: &Surroundings<T>,
    ) {
        if !bodies.contains(slot) || !bodies.is_active(slot) {
            return;
        }
        let body = bodies.get(slot);
        let is_dynamic = body.physics == Physics::Dynamic;
        let falls = is_dynamic && surroundings.gravity * body.gravity_scale != 0.0;
        let axes = DVec2::new(1.0, if falls { 0.0 } else { 1.0 });
        let from = bodies.exact_position(slot) * axes;
        if is_dynamic {
            self.give_way(slot, from, axes, bodies, surroundings);
        }
        let by = self.walk(from, axes, !is_dynamic) - from;
        if is_dynamic {
            let velocity = (by * f64::from(TICKS_PER_SECOND)).as_vec2();
            bodies.drive(slot, if falls { body.velocity.with_x(velocity.x) } else { velocity });
        } else {
            bodies.glide(slot, by);
        }
    }

    /// Goes on to the next point when a body has long stood in the way, as another patrol may for ever.
    fn give_way<T: Terrain>(
        &mut self,
        slot: u32,
        from: DVec2,
        axes: DVec2,
        bodies: &Bodies,
        surroundings: &Surroundings<T>,
    ) {
        let Some(point) = self.route.get(self.next) else { return };
        let way = (point.as_dvec2() * axes - from).as_vec2().normalize_or_zero();
        let is_stalled =
            way != Vec2::ZERO && bodies.moved(slot).dot(way) < STALLED * self.speed * TICK;
        self.stalled = self.stalled.saturating_add_signed(if is_stalled { 1 } else { -1 });
        if self.stalled < PATIENCE {
            return;
        }
        self.stalled = 0;
        let bars_the_way = |contact: &Contact| {
            let is_dynamic = |other| bodies.get(other).physics == Physics::Dynamic;
            contact.normal.dot(way) < 0.0
                && matches!(contact.other, Obstacle::Body(other) if is_dynamic(other))
        };
        if bodies.contacts_of(slot, surroundings).iter().any(bars_the_way) {
            self.next = (self.next + 1) % self.route.len();
        }
    }

    /// Where a tick's walk ends. Only a body that cannot be held up may go on past a point at once.
    fn walk(&mut self, mut at: DVec2, axes: DVec2, goes_on: bool) -> DVec2 {
        // A save may hold any numbers at all.
        let mut left = f64::from(self.speed.min(limits::SPEED)) / f64::from(TICKS_PER_SECOND);
        let (mut lap, mut legs) = (0.0, 0);
        while left > 0.0 && !self.route.is_empty() && legs <= 2 * self.route.len() + 1 {
            self.next %= self.route.len();
            let point = self.route[self.next].as_dvec2() * axes;
            let distance = at.distance(point);
            if !distance.is_finite() {
                break;
            }
            if distance > left + NEAR / 1e3 {
                return at + (point - at) / distance * left;
            }
            if !goes_on && distance > NEAR {
                return point;
            }
            (at, left, self.next) = (point, left - distance, (self.next + 1) % self.route.len());
            lap += if legs > 0 { distance } else { 0.0 };
            if legs == self.route.len() && lap > 0.0 {
                left %= lap;
            }
            legs += 1;
        }
        at
    }
}
