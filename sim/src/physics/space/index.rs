//! A hashed grid for boxes that seldom move, edited one box at a time.
//!
//! A box is filed once, under the cell of its top left corner, in a grid whose cells suit its
//! width and its height. So a long floor costs no more than a coin, and an empty mile nothing.

use glam::{IVec2, Vec2, vec2};

use crate::{base::Rect, physics::lists::make_room};

/// Up to this many boxes, looking at them all beats any table.
const FEW: usize = 16;
const NONE: u32 = u32::MAX;
/// Makes up for the rounding of a box and of a query, anywhere in the world.
const PADDING: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
struct Entry {
    rect: Rect,
    slot: u32,
    /// Its neighbours in its bucket; a free entry's `next` is the next free one.
    next: u32,
    previous: u32,
}

/// The grid for boxes of about one size.
#[derive(Clone, Copy, Debug)]
struct Scale {
    cells_a_pixel: Vec2,
    /// The size of its largest box.
    largest: Vec2,
    /// A box around all its boxes.
    extent: Rect,
}

/// Finds the slots whose boxes may touch a region.
#[derive(Clone, Debug, Default)]
pub struct Index {
    entries: Vec<Entry>,
    /// The first entry of each bucket; empty while there are few.
    buckets: Vec<u32>,
    scales: Vec<Scale>,
    /// A box around those of all the scales.
    extent: Rect,
    free: Option<u32>,
    len: usize,
}

impl Index {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it holds memory for a great many boxes.
    pub fn is_roomy(&self) -> bool {
        self.entries.capacity() > 16 * FEW
    }

    /// Files a box, and returns the handle that removes it.
    pub fn insert(&mut self, slot: u32, rect: Rect) -> u32 {
        let rect = rect.grown(Vec2::splat(PADDING));
        let entry = Entry { rect, slot, next: NONE, previous: NONE };
        let handle = match self.free {
            Some(handle) => {
                let next = std::mem::replace(&mut self.entries[handle as usize], entry).next;
                self.free = (next != NONE).then_some(next);
                handle
            }
            None => {
                let length = self.entries.len();
                make_room(&mut self.entries, length + 1);
                self.entries.push(entry);
                length as u32
            }
        };
        self.len += 1;
        if self.entries.len() > FEW.max(self.buckets.len() / 2) {
            self.rehash();
        } else if !self.buckets.is_empty() {
            self.link(handle);
        }
        handle
    }

    /// Returns about where the box was.
    pub fn remove(&mut self, handle: u32) -> Rect {
        let Entry { rect, next, previous, .. } = self.entries[handle as usize];
        if previous != NONE {
            self.entries[previous as usize].next = next;
        } else if !self.buckets.is_empty() {
            let bucket = self.bucket_of(&rect);
            self.buckets[bucket] = next;
        }
        if next != NONE {
            self.entries[next as usize].previous = previous;
        }
        let nowhere = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        let next = self.free.replace(handle).unwrap_or(NONE);
        self.entries[handle as usize] = Entry { rect: nowhere, slot: NONE, next, previous: NONE };
        self.len -= 1;
        if self.len == 0 {
            self.free = None;
            self.entries.clear();
            self.buckets.clear();
            self.scales.clear();
        }
        rect
    }

    /// Visits each slot whose box is at or very near a region once, in no fixed order.
    #[inline]
    pub fn each(&self, region: &Rect, mut visit: impl FnMut(u32)) {
        self.any(region, |slot| {
            visit(slot);
            false
        });
    }

    /// Like [`each`](Self::each), until a slot passes the test.
    #[inline]
    pub fn any(&self, region: &Rect, mut test: impl FnMut(u32) -> bool) -> bool {
        if self.buckets.is_empty() || self.is_mostly_in(region) {
            return self.entries.iter().any(|entry| meet(&entry.rect, region) && test(entry.slot));
        }
        let mut scales = self.scales.iter().filter(|scale| meet(&scale.extent, region));
        scales.any(|scale| self.any_of_scale(scale, region, &mut test))
    }

    /// Whether a region covers so much that reading every entry in order beats following chains.
    #[inline]
    fn is_mostly_in(&self, region: &Rect) -> bool {
        let shared = region.max.min(self.extent.max) - region.min.max(self.extent.min);
        shared.max(Vec2::ZERO).element_product() * 6.0 > self.extent.size().element_product()
    }

    fn any_of_scale(
        &self,
        scale: &Scale,
        region: &Rect,
        test: &mut impl FnMut(u32) -> bool,
    ) -> bool {
        let grid = scale.cells_a_pixel;
        let first = cell_of((region.min - scale.largest).max(scale.extent.min), grid);
        let last = cell_of(region.max.min(scale.extent.max), grid);
        let belongs = |entry: &Entry| meet(&entry.rect, region) && grid_for(&entry.rect) == grid;
        if (last - first + 1).as_dvec2().element_product() > self.entries.len() as f64 {
            return self.entries.iter().any(|entry| belongs(entry) && test(entry.slot));
        }
        for row in first.y..last.y + 1 {
            for column in first.x..last.x + 1 {
                let cell = IVec2::new(column, row);
                let mut handle = self.buckets[self.bucket(cell, grid)];
                while let Some(entry) = self.entries.get(handle as usize) {
                    if belongs(entry) && cell_of(entry.rect.min, grid) == cell && test(entry.slot) {
                        return true;
                    }
                    handle = entry.next;
                }
            }
        }
        false
    }

    /// Cells of a row get neighbouring buckets, so that a query reads few cache lines.
    #[inline]
    fn bucket(&self, cell: IVec2, grid: Vec2) -> usize {
        let scale = (grid.x.to_bits() ^ (grid.y.to_bits() >> 8)).reverse_bits() << 14;
        let row = u64::from(cell.y as u32 ^ scale).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let start = row >> (64 - self.buckets.len().trailing_zeros());
        (start as usize).wrapping_add(cell.x as usize) & (self.buckets.len() - 1)
    }

    fn bucket_of(&self, rect: &Rect) -> usize {
        let grid = grid_for(rect);
        self.bucket(cell_of(rect.min, grid), grid)
    }

    fn link(&mut self, handle: u32) {
        let rect = self.entries[handle as usize].rect;
        self.extent = if self.scales.is_empty() { rect } else { self.extent.union(&rect) };
        let cells_a_pixel = grid_for(&rect);
        let largest = rect.size() + PADDING;
        match self.scales.iter_mut().find(|scale| scale.cells_a_pixel == cells_a_pixel) {
            Some(scale) => {
                scale.largest = scale.largest.max(largest);
                scale.extent = scale.extent.union(&rect);
            }
            None => self.scales.push(Scale { cells_a_pixel, largest, extent: rect }),
        }
        let bucket = self.bucket_of(&rect);
        let next = std::mem::replace(&mut self.buckets[bucket], handle);
        if next != NONE {
            self.entries[next as usize].previous = handle;
        }
        let entry = &mut self.entries[handle as usize];
        (entry.next, entry.previous) = (next, NONE);
    }

    /// Only a full list grows, so there is no free entry to skip.
    fn rehash(&mut self) {
        self.buckets.clear();
        self.buckets.resize((self.entries.len() * 2).next_power_of_two(), NONE);
        (0..self.entries.len() as u32).for_each(|handle| self.link(handle));
    }
}

/// Whether two boxes overlap or touch, without a branch for each side.
#[inline]
pub fn meet(a: &Rect, b: &Rect) -> bool {
    (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y)
}

/// Cells are 8, 32, 128, … pixels along each axis: the least that is 1.5 times the box.
#[inline]
fn grid_for(rect: &Rect) -> Vec2 {
    let cells_a_pixel = |length: f32| {
        let exponent = ((length * 1.5).to_bits() >> 23).saturating_sub(126).max(3) | 1;
        f32::from_bits((127 - exponent) << 23)
    };
    vec2(cells_a_pixel(rect.size().x), cells_a_pixel(rect.size().y))
}

/// Rounds towards zero, which makes the cells along the axes double: harmless, and quicker.
#[inline]
fn cell_of(point: Vec2, cells_a_pixel: Vec2) -> IVec2 {
    (point * cells_a_pixel).as_ivec2()
}
