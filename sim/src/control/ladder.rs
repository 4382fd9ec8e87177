//! Climbing ladders, and standing on their tops.

use super::pilot::Ride;
use crate::base::{TICK, Terrain, button};

/// Feet this near the top of a ladder are on it.
const NEAR: f32 = 0.01;

impl<T: Terrain> Ride<'_, T> {
    /// The speed downward of a body that a ladder holds in the coming tick, if one does.
    pub(super) fn climb(&mut self, was_climbing: bool) -> Option<f32> {
        let (slot, pace) = (self.slot, self.steering.climb_speed);
        let top = self.ladder_top.filter(|_| pace > 0.0)?;
        let (falling, rungs_above) =
            (self.bodies.velocity(slot).y, self.bodies.rect(slot).max.y - top);
        let way = self.controls.direction().y;
        let is_on_top =
            (-NEAR - (falling * TICK + self.fall() * TICK / 2.0)..=NEAR).contains(&rungs_above);
        let is_on_floor = self.bodies.has_footing(slot, self.surroundings);
        let drops =
            is_on_floor && way > 0.0 && self.bodies.stands_on_one_way(slot, self.surroundings);
        // The step from a floor onto a ladder's top has already begun to fall.
        let has_slipped = (NEAR..=self.fall() * TICK).contains(&rungs_above)
            && (0.0..=self.fall() * 1.5).contains(&falling);
        if has_slipped && !was_climbing && !is_on_floor && way <= 0.0 {
            return Some(-rungs_above / TICK);
        }
        // A jump is not cut short by the rungs that it passes.
        let is_leaping = !was_climbing && falling < 0.0 && self.controls.held(button::JUMP);
        let is_held = match is_on_floor {
            true => drops || (way < 0.0 && rungs_above > NEAR),
            false if rungs_above > NEAR => was_climbing || (way != 0.0 && !is_leaping),
            false => is_on_top && (was_climbing || falling >= 0.0),
        };
        if is_held && way > 0.0 {
            self.bodies.drop_through(slot);
        }
        let to_top = if rungs_above.abs() <= NEAR { 0.0 } else { -rungs_above / TICK };
        is_held.then_some((way * pace).max(to_top))
    }
}
