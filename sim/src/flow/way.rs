//! The answer that a flow field gives.

use glam::{DVec2, Vec2};

use crate::base::TICKS_PER_SECOND;

/// Where an actor should head, to get round the walls to the nearest of some goals.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "player: { x: 100, y: 50 }");
/// # let world = game.world_mut();
/// let way = world.way(world.player(), &[vec2(400.0, 50.0), vec2(100.0, 90.0)]).unwrap();
/// assert_eq!((way.goal, way.distance, way.velocity(60.0)), (1, 40.0, vec2(0.0, 60.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    /// The index of the goal that it leads to.
    pub goal: usize,
    /// About how long it is, in pixels.
    pub distance: f32,
    /// The move to its next bend.
    pub(super) leg: Vec2,
}

impl Way {
    /// The way to the nearest goal, were there no walls.
    #[inline]
    pub(crate) fn straight(from: DVec2, goals: &[Vec2]) -> Self {
        let ways = goals.iter().enumerate().map(|(goal, place)| {
            let leg = (place.as_dvec2() - from).as_vec2();
            Self { goal, distance: leg.length(), leg }
        });
        let nearest =
            ways.reduce(|best, way| if way.distance < best.distance { way } else { best });
        nearest.expect("there is a goal")
    }

    /// The unit vector along it; zero at the goal.
    #[inline]
    pub fn direction(&self) -> Vec2 {
        self.leg.normalize_or_zero()
    }

    /// The velocity that follows it at a speed, or more slowly where that would overshoot.
    #[inline]
    pub fn velocity(&self, speed: f32) -> Vec2 {
        self.leg * (speed / self.leg.length().max(f32::EPSILON)).min(TICKS_PER_SECOND as f32)
    }
}
