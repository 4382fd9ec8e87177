//! Finding bodies by place. Each is kept where it is cheapest to keep: what stands still in
//! indexes that clones share, and what moves in a grid that each tick fills anew.

mod index;

mod strips;

use std::sync::Arc;

use glam::Vec2;

use self::strips::Strips;
pub use self::{
    index::{Index, meet},
    strips::Sorting,
};
use super::{
    lists::refit,
    store::{Home, Store},
};
use crate::base::Rect;

/// Up to this many awake bodies need no grid.
const FEW_AWAKE: usize = 24;

/// The awake bodies as the last tick listed them.
#[derive(Debug, Default)]
struct Grid {
    strips: Strips,
    slots: Vec<u32>,
}

/// Where every active body is.
#[derive(Clone, Debug, Default)]
pub struct Space {
    ghosts: Arc<Index>,
    pub walls: Arc<Index>,
    /// Walls that stop nothing, since an elder twin in `walls` always does. Queries find them.
    twins: Arc<Index>,
    pub sleepers: Arc<Index>,
    /// Static bodies on the move, each over the whole of its last move.
    pub moving_walls: Index,
    loose: Index,
    /// The awake bodies, when they are few...
    listed: Vec<u32>,
    /// ...and when they are many.
    grid: Option<Arc<Grid>>,
    /// The furthest that a body has been pushed out of its box in the grid.
    pub slack: f32,
}

impl Space {
    /// Takes a body out of its home and files it in another.
    pub fn rehome(&mut self, store: &mut Store, slot: u32, mut home: Home) {
        let motion = *store.motion(slot);
        let left = self.index_mut(motion.home).map(|index| index.remove(motion.handle));
        if home == Home::Walls && self.has_elder_twin(store, slot) {
            home = Home::Twins;
        }
        let handle = self.index_mut(home).map_or(0, |index| {
            index.insert(slot, store.bounds(slot).swept(-motion.moved.as_dvec2()).rounded())
        });
        let motion = store.motion_mut(slot);
        motion.handle = handle;
        if std::mem::replace(&mut motion.home, home) == Home::Walls && !self.twins.is_empty() {
            left.inspect(|left| self.refile_twins(store, left));
        }
    }

    /// To miss one costs only time, so a crowd of walls that differ is not searched to its end.
    fn has_elder_twin(&self, store: &Store, slot: u32) -> bool {
        const MOST_LOOKS: u32 = 8;
        let (mut looks, mut found) = (0, false);
        self.walls.any(&Rect::new(store.rect(slot).centre(), Vec2::ZERO), |other| {
            (looks, found) = (looks + 1, other < slot && store.are_twins([slot, other]));
            found || looks == MOST_LOOKS
        });
        found
    }

    /// Has others stand for the twins of a wall that has left its place.
    #[cold]
    fn refile_twins(&mut self, store: &mut Store, place: &Rect) {
        let mut twins = Vec::new();
        self.twins.each(&Rect::new(place.centre(), Vec2::ZERO), |slot| twins.push(slot));
        twins.sort_unstable();
        twins.into_iter().for_each(|slot| self.rehome(store, slot, Home::Walls));
    }

    fn index_mut(&mut self, home: Home) -> Option<&mut Index> {
        match home {
            Home::Nowhere | Home::Awake => None,
            Home::Ghosts => Some(Arc::make_mut(&mut self.ghosts)),
            Home::Walls => Some(Arc::make_mut(&mut self.walls)),
            Home::Twins => Some(Arc::make_mut(&mut self.twins)),
            Home::Sleepers => Some(Arc::make_mut(&mut self.sleepers)),
            Home::MovingWalls => Some(&mut self.moving_walls),
            Home::Loose => Some(&mut self.loose),
        }
    }

    /// Gives back the memory that loading a level left behind.
    pub fn trim(&mut self) {
        if self.loose.is_empty() && self.loose.is_roomy() {
            self.loose = Index::default();
        }
    }

    /// Files the awake bodies, each under a box that it will stay in until the next tick.
    pub fn file_awake(&mut self, slots: &[u32], boxes: &[Rect], sorting: &mut Sorting) {
        self.slack = 0.0;
        self.listed.clear();
        if slots.len() <= FEW_AWAKE {
            self.grid = None;
            self.listed.extend_from_slice(slots);
            return;
        }
        let mut shared =
            self.grid.take().filter(|grid| Arc::strong_count(grid) == 1).unwrap_or_default();
        if let Some(grid) = Arc::get_mut(&mut shared) {
            grid.strips.fill(boxes, sorting);
            refit(&mut grid.slots, slots.len(), 0);
            grid.slots.copy_from_slice(slots);
        }
        self.grid = Some(shared);
    }

    /// Lists the pairs among the boxes just filed that overlap or touch, by their places in the
    /// list. Some of those that do not `collide` are left out.
    pub fn awake_pairs(
        &self,
        boxes: &[Rect],
        pairs: &mut Vec<[u32; 2]>,
        collide: impl Fn(u32, u32) -> bool,
    ) {
        pairs.clear();
        if let Some(grid) = &self.grid {
            return grid.strips.pairs(pairs, collide);
        }
        for (second, rect) in (0..).zip(boxes) {
            let firsts = (0..second).zip(boxes).filter(|(_, other)| meet(rect, other));
            pairs.extend(firsts.map(|(first, _)| [first, second]));
        }
    }

    /// Visits the places in the list just filed of at least the boxes that meet a region.
    pub fn each_awake(&self, region: &Rect, visit: impl FnMut(u32)) {
        match &self.grid {
            Some(grid) => grid.strips.each(&region.grown(Vec2::splat(self.slack)), visit),
            None => (0..self.listed.len() as u32).for_each(visit),
        }
    }

    /// Visits once each active body that may touch a region, and some that do not.
    pub fn each(&self, store: &Store, region: &Rect, mut visit: impl FnMut(u32)) {
        self.ghosts.each(region, &mut visit);
        self.each_solid(store, region, visit);
    }

    /// Like [`each`](Self::each), for the static bodies alone.
    pub fn each_wall(&self, region: &Rect, mut visit: impl FnMut(u32)) {
        for index in [&*self.walls, &self.twins, &self.moving_walls] {
            index.each(region, &mut visit);
        }
    }

    /// Like [`each`](Self::each), but it may leave out bodies that touch nothing.
    pub fn each_solid(&self, store: &Store, region: &Rect, mut visit: impl FnMut(u32)) {
        self.each_wall(region, &mut visit);
        self.sleepers.each(region, &mut visit);
        self.loose.each(region, &mut visit);
        let slots = self.grid.as_ref().map_or(&self.listed, |grid| &grid.slots);
        self.each_awake(region, |place| {
            let slot = slots[place as usize];
            if store.motion(slot).home == Home::Awake {
                visit(slot);
            }
        });
    }
}
