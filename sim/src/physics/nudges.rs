//! The short moves that game code makes by setting positions. Only drawing knows of them.

use glam::Vec2;
use rustc_hash::FxHashMap;

/// A body that is put further away than this along an axis, in one tick, has teleported.
pub const MOST_NUDGE: f32 = 64.0;

/// How far each body has been put from where it was.
#[derive(Debug, Default)]
pub struct Nudges {
    /// Before the last tick's move.
    last: FxHashMap<u32, Vec2>,
    /// Since then.
    next: FxHashMap<u32, Vec2>,
}

impl Nudges {
    pub fn add(&mut self, slot: u32, by: Vec2) {
        if by != Vec2::ZERO {
            self.last.remove(&slot);
            *self.next.entry(slot).or_default() += by;
        }
    }

    pub fn forget(&mut self, slot: u32) {
        self.last.remove(&slot);
        self.next.remove(&slot);
    }

    pub fn start_tick(&mut self) {
        std::mem::swap(&mut self.last, &mut self.next);
        self.next.clear();
    }

    /// What frames up to the last tick blend over, besides the body's own move.
    #[inline]
    pub fn of(&self, slot: u32) -> Vec2 {
        if self.last.is_empty() { Vec2::ZERO } else { self.find(slot) }
    }

    #[inline(never)]
    fn find(&self, slot: u32) -> Vec2 {
        let short = self.last.get(&slot).filter(|by| by.abs().max_element() <= MOST_NUDGE);
        short.copied().unwrap_or_default()
    }
}
