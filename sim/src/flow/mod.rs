//! Flow fields: the way to the nearest of some goals, round the walls, for any number of bodies.
//!
//! One search spreads out from the goals, only as far as it has been asked about, and every body of
//! a size reads it. An answer follows from the walls and the goals alone, and never from what was
//! asked before, so nothing here is state.

mod chart;
mod chase;
mod search;
mod way;

use glam::Vec2;

use self::chart::{Chart, Gauge};
pub use self::{chase::Chase, way::Way};
use crate::{
    base::Terrain,
    physics::{Bodies, Surroundings},
};

/// With more kinds of body than this, what is known is forgotten.
const MOST_CHARTS: usize = 16;

/// All that there is to go round.
pub struct Ground<'a, T> {
    pub surroundings: &'a Surroundings<'a, T>,
    pub bodies: &'a Bodies,
    /// Whether the static body in a slot stays where it is until it is edited.
    pub stands: &'a dyn Fn(u32) -> bool,
}

/// What has been worked out so far. A clone starts afresh, so a checkpoint pays nothing for it.
#[derive(Default)]
pub struct Flows {
    charts: Vec<Chart>,
    /// The count of edits to the walls that the charts show.
    wall_edits: u64,
}

impl Clone for Flows {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Flows {
    /// Leads to these goals, for as long as no wall changes. There must be at least one.
    pub fn towards<'a>(&'a mut self, goals: &'a [Vec2], bodies: &Bodies) -> Guide<'a> {
        if self.wall_edits != bodies.wall_edits() || self.charts.len() > MOST_CHARTS {
            *self = Self { charts: Vec::new(), wall_edits: bodies.wall_edits() };
        }
        self.charts.iter_mut().for_each(|chart| chart.is_aimed = false);
        Guide { charts: &mut self.charts, goals }
    }
}

/// Shows bodies the way to some goals.
pub struct Guide<'a> {
    charts: &'a mut Vec<Chart>,
    goals: &'a [Vec2],
}

impl Guide<'_> {
    /// The way of the body in a slot. Where there is none round the walls, it is the straight one.
    #[inline]
    pub fn way<T: Terrain>(&mut self, slot: u32, ground: &Ground<T>) -> Way {
        let (bodies, goals) = (ground.bodies, self.goals);
        let from = bodies.exact_position(slot);
        if ground.surroundings.terrain.is_none() && !bodies.has_walls() {
            return Way::straight(from, goals);
        }
        let body = bodies.get(slot);
        let gauge = Gauge::of(&body, ground.surroundings);
        let index =
            self.charts.iter().position(|chart| chart.gauge == gauge).unwrap_or_else(|| {
                self.charts.push(Chart::new(gauge));
                self.charts.len() - 1
            });
        let chart = &mut self.charts[index];
        if !chart.is_aimed {
            chart.aim(goals, ground);
        }
        chart.way(from, body.size, goals, ground).unwrap_or_else(|| Way::straight(from, goals))
    }
}
