//! Finding the discs that hold a point, in a time that does not grow with their number.

use std::collections::BTreeMap;

use wide::f32x4;

use super::Cone;
use crate::base::{Vec2, vec2};

/// How many centres are tested at once. Most runs are shorter, so the loop's branch is predictable.
const BATCH: usize = 8;

/// The disc inside which something is offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach<T> {
    /// Its middle.
    pub centre: Vec2,
    /// Its radius. The rim is outside.
    pub radius: f32,
    /// What is offered. Of two that are equally near, the lesser wins.
    pub item: T,
}

impl<T: Copy + Ord> Reach<T> {
    /// Puts itself in `best`, with its squared distance, if it is offered to a viewer at `eye`,
    /// beats what is there, and is let through by `accept`.
    #[inline]
    pub fn compete(
        &self,
        eye: Vec2,
        cone: &Cone,
        accept: impl Fn(T) -> bool,
        best: &mut Option<(f32, T)>,
    ) {
        let offset = self.centre - eye;
        let squared = offset.length_squared();
        if squared < self.radius * self.radius
            && best.is_none_or(|best| (squared, self.item) < best)
            && cone.contains(offset)
            && accept(self.item)
        {
            *best = Some((squared, self.item));
        }
    }
}

/// Discs in grids, one grid for each order of size so that a few huge discs slow nothing.
#[derive(Debug)]
pub struct ReachIndex<T> {
    grids: Vec<Grid<T>>,
}

/// Discs sorted by the cell of their centre. Cells are numbered row by row and folded into a table
/// sized by the number of discs, so a vast sparse world costs no more than a small one.
#[derive(Debug)]
struct Grid<T> {
    cells: Cells,
    /// The largest radius, and a little for rounding.
    reach: f32,
    starts: Vec<u32>,
    /// Apart from the rest, so that many fit the cache, and padded with a batch that is nowhere.
    centres: Vec<Vec2>,
    rest: Vec<(f32, T)>,
}

#[derive(Debug)]
struct Cells {
    origin: Vec2,
    per_pixel: Vec2,
    last: Vec2,
    stride: usize,
    mask: usize,
}

impl<T> Default for ReachIndex<T> {
    fn default() -> Self {
        Self { grids: Vec::new() }
    }
}

impl<T: Copy + Ord> ReachIndex<T> {
    /// Indexes these discs.
    pub fn new(discs: impl IntoIterator<Item = Reach<T>>) -> Self {
        let mut by_size = BTreeMap::<i32, Vec<_>>::new();
        for disc in discs.into_iter().filter(|disc| disc.radius > 0.0) {
            by_size.entry((libm::ilogbf(disc.radius.max(8.0)) - 1) / 3).or_default().push(disc);
        }
        Self { grids: by_size.into_values().map(Grid::new).collect() }
    }

    /// The nearest item that is seen from `eye` and that `accept` lets through, with its squared distance.
    #[inline]
    pub fn nearest(&self, eye: Vec2, cone: &Cone, accept: impl Fn(T) -> bool) -> Option<(f32, T)> {
        let mut best = None;
        for grid in &self.grids {
            grid.for_each_near(eye, cone, |disc| disc.compete(eye, cone, &accept, &mut best));
        }
        best
    }
}

impl Cells {
    #[inline]
    fn at(&self, point: Vec2) -> (usize, usize) {
        let cell = ((point - self.origin) * self.per_pixel).max(Vec2::ZERO).min(self.last);
        (cell.x as u32 as usize, cell.y as u32 as usize)
    }

    #[inline]
    fn bucket(&self, (column, row): (usize, usize)) -> usize {
        row.wrapping_mul(self.stride).wrapping_add(column) & self.mask
    }
}

impl<T: Copy> Grid<T> {
    fn new(mut discs: Vec<Reach<T>>) -> Self {
        let centres = || discs.iter().map(|disc| disc.centre);
        let origin = centres().fold(Vec2::MAX, Vec2::min);
        let span = centres().fold(Vec2::MIN, Vec2::max) - origin;
        let reach = discs.iter().fold(1.0, |most, disc| disc.radius.max(most)) * 1.001 + 0.25;
        // Rows as tall as a query keep it to two runs, and columns of half that keep each run short.
        let per_pixel = vec2(1.0, 0.5) / reach;
        let last = (span * per_pixel).floor();
        let mask = discs.len().next_power_of_two().max(8) - 1;
        let cells = Cells { origin, per_pixel, last, stride: (last.x as usize + 1) | 1, mask };

        let bucket = |disc: &Reach<T>| cells.bucket(cells.at(disc.centre));
        discs.sort_by_cached_key(bucket);
        let mut starts = vec![0_u32; mask + 2];
        discs.iter().for_each(|disc| starts[bucket(disc) + 1] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let centres = discs.iter().map(|disc| disc.centre).chain([Vec2::NAN; BATCH]).collect();
        let rest = discs.iter().map(|disc| (disc.radius, disc.item)).collect();
        Self { cells, reach, starts, centres, rest }
    }

    /// Visits every disc that is seen from `eye`, and hardly any others.
    #[inline]
    fn for_each_near(&self, eye: Vec2, cone: &Cone, mut visit: impl FnMut(Reach<T>)) {
        let [axis_x, axis_y] = cone.axis.map(|part| f32x4::splat(part as f32));
        let (reach, loose_threshold) = (f32x4::splat(self.reach), cone.threshold as f32 - 1e-4);
        let test = |centres: &[Vec2; 4]| {
            let x = f32x4::from(centres.map(|centre| centre.x)) - eye.x;
            let y = f32x4::from(centres.map(|centre| centre.y)) - eye.y;
            let (along, squared) = (x * axis_x + y * axis_y, x * x + y * y);
            let is_ahead = (along * along.abs()).simd_ge(squared * loose_threshold);
            (squared.simd_lt(reach * reach) & is_ahead).to_bitmask()
        };
        // Reading past a run's end does no harm: those are real discs too, or the padding.
        let mut scan = |mut next: usize, end: usize| loop {
            let (halves, _) = self.centres[next..next + BATCH].as_chunks();
            let mut lanes = test(&halves[0]) | test(&halves[1]) << 4;
            while lanes != 0 {
                let index = next + lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let (radius, item) = self.rest[index];
                visit(Reach { centre: self.centres[index], radius, item });
            }
            next += BATCH;
            if next >= end {
                break;
            }
        };

        const COLUMNS: usize = 3;
        let ((left, top), buckets) = (self.cells.at(eye - self.reach), self.cells.mask + 1);
        let runs = [top, top + 1].map(|row| {
            let first = self.cells.bucket((left, row));
            (
                self.starts[first] as usize,
                self.starts[(first + COLUMNS).min(buckets)] as usize,
                first,
            )
        });
        for (start, end, first) in runs {
            scan(start, end);
            if let Some(wrapped @ 1..) = (first + COLUMNS).checked_sub(buckets) {
                scan(0, self.starts[wrapped] as usize);
            }
        }
    }
}
