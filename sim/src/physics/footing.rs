//! What a body stands on between ticks.

use super::{
    bodies::Bodies,
    body::Surroundings,
    bounds::{SKIN, Side, TICK, Y},
    store::flag,
    walls::{Wall, Walls},
};
use crate::base::Terrain;

impl Bodies {
    /// Tells each body that has been placed since the last tick whether it is on the ground, as a
    /// tick would.
    pub fn find_footing<T: Terrain>(&mut self, surroundings: &Surroundings<T>) {
        let is_new = |slot: &u32| {
            let motion = self.store.motion(*slot);
            motion.is_awake() && motion.is(flag::PLACED)
        };
        let mut placed =
            Vec::from_iter(self.awake.iter().chain(&self.woken).copied().filter(is_new));
        // From the bottom of a stack up.
        let feet = |slot: u32| self.store.bounds(slot).max.y;
        placed.sort_unstable_by(|&a, &b| feet(b).total_cmp(&feet(a)));
        for slot in placed {
            let is_held = self.is_supported(slot, surroundings);
            self.store.motion_mut(slot).mark(flag::ON_GROUND, is_held);
        }
    }

    /// Whether a body could jump: it is on the ground, or has just been put there.
    pub(crate) fn has_footing<T: Terrain>(
        &self,
        slot: u32,
        surroundings: &Surroundings<T>,
    ) -> bool {
        self.on_ground(slot)
            || self.store.motion(slot).is(flag::PLACED) && self.is_supported(slot, surroundings)
    }

    /// Whether one-way platforms are all that holds a body up.
    pub(crate) fn stands_on_one_way<T: Terrain>(
        &self,
        slot: u32,
        surroundings: &Surroundings<T>,
    ) -> bool {
        self.floors(slot, &self.walls(surroundings)) == Floors { solid: false, one_way: true }
    }

    /// How fast the platform that a body rides is going up.
    pub(crate) fn lift_speed(&self, slot: u32) -> f32 {
        let motion = self.store.motion(slot);
        if motion.is(flag::RIDING) { (-motion.moved.y / TICK as f32).max(0.0) } else { 0.0 }
    }

    fn is_supported<T: Terrain>(&self, slot: u32, surroundings: &Surroundings<T>) -> bool {
        let (walls, mover) = (self.walls(surroundings), self.mover(slot));
        let gravity = |slot| surroundings.gravity * self.store.build(slot).gravity_scale;
        if self.velocity(slot).y < 0.0 || gravity(slot) < 0.0 {
            return false;
        }
        let mut is_held = self.floors(slot, &walls) != Floors::default();
        let feet = mover.bounds.beyond(Y, Side::Ahead, SKIN).rounded();
        // Without gravity a crowd is common and a stack is not, so the search is spared.
        if !is_held && surroundings.gravity != 0.0 {
            self.space.each_solid(&self.store, &feet, |base| {
                let supports = self.on_ground(base) || gravity(base) < gravity(slot);
                if supports
                    && self.store.motion(base).is(flag::DYNAMIC)
                    && mover.build.collides_with(self.store.build(base))
                {
                    walls.each_of_body(base, &mut |top| is_held |= top.bears(&mover));
                }
            });
        }
        is_held
    }

    fn floors<T: Terrain>(&self, slot: u32, walls: &Walls<T>) -> Floors {
        let mover = self.mover(slot);
        let solid = walls.room_to_edge(&mover.bounds, Y, Side::Ahead).abs() <= SKIN;
        let mut floors = Floors { solid, one_way: false };
        walls.each(&mover.bounds.beyond(Y, Side::Ahead, SKIN), mover.build, |wall| {
            // A platform may have made its next move already.
            let before = Wall { bounds: wall.bounds.shifted(-wall.moved), ..*wall };
            let kind = if wall.one_way { &mut floors.one_way } else { &mut floors.solid };
            *kind |= wall.bears(&mover) || before.bears(&mover);
        });
        floors
    }
}

/// The kinds of wall that a body's feet are flush with.
#[derive(Default, PartialEq)]
struct Floors {
    solid: bool,
    one_way: bool,
}
