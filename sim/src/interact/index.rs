//! Finding the discs that hold a point, in a time that does not grow with their number.

use std::collections::BTreeMap;

use wide::{CmpGe, CmpLt, f32x4};

use super::Cone;
use crate::base::{Vec2, vec2};

/// How many centres are tested at once. Most runs are shorter, so the loop's branch is predictable.
const BATCH: usize = 8;
/// The cells of one row that a query can reach.
const COLUMNS: usize = 2;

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
    /// Just one if all are the same.
    radii: Vec<f32>,
    items: Vec<T>,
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
        let (probe, mut best) = (Probe::new(eye, cone), None);
        for grid in &self.grids {
            grid.for_each_near(&probe, |disc| disc.compete(eye, cone, &accept, &mut best));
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
    fn new(discs: Vec<Reach<T>>) -> Self {
        let centres = || discs.iter().map(|disc| disc.centre);
        let origin = centres().fold(Vec2::MAX, Vec2::min);
        let span = centres().fold(Vec2::MIN, Vec2::max) - origin;
        let reach = discs.iter().fold(1.0, |most, disc| disc.radius.max(most)) * 1.001 + 0.25;
        // Cells as large as a query keep it to two runs of two cells.
        let per_pixel = Vec2::splat(0.5 / reach);
        let last = (span * per_pixel).floor();
        let mask = (discs.len() / 2).next_power_of_two().max(8) - 1;
        let cells = Cells { origin, per_pixel, last, stride: (last.x as usize + 1) | 1, mask };

        // The first few buckets stand again after the last, so that no run has to wrap around.
        let filed = discs.iter().flat_map(|disc| {
            let bucket = cells.bucket(cells.at(disc.centre));
            [Some((bucket, disc)), (bucket < COLUMNS).then_some((bucket + mask + 1, disc))]
        });
        let mut filed: Vec<_> = filed.flatten().collect();
        filed.sort_by_key(|(bucket, _)| *bucket);
        let mut starts = vec![0_u32; mask + 2 + COLUMNS];
        filed.iter().for_each(|(bucket, _)| starts[bucket + 1] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let centres = filed.iter().map(|(_, disc)| disc.centre).chain([Vec2::NAN; BATCH]).collect();
        let mut radii: Vec<_> = filed.iter().map(|(_, disc)| disc.radius).collect();
        if radii.iter().all(|radius| *radius == radii[0]) {
            radii = vec![radii[0]];
        }
        let items = filed.iter().map(|(_, disc)| disc.item).collect();
        Self { cells, reach, starts, centres, radii, items }
    }

    /// Visits every disc that is seen from the probe's eye, and hardly any others.
    #[inline]
    fn for_each_near(&self, probe: &Probe, mut visit: impl FnMut(Reach<T>)) {
        let (left, top) = self.cells.at(probe.eye - self.reach);
        let run = |row| {
            let first = self.cells.bucket((left, row));
            (self.starts[first] as usize, self.starts[first + COLUMNS] as usize)
        };
        let ((mut upper, upper_end), (mut lower, lower_end)) = (run(top), run(top + 1));
        loop {
            // Reading past a run's end does no harm: those are real discs too, or the padding.
            let mut lanes = probe.test(&self.centres[upper..], self.reach)
                | probe.test(&self.centres[lower..], self.reach) << BATCH;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                let index = if lane < BATCH { upper } else { lower } + lane % BATCH;
                let (radius, item) =
                    (self.radii[index.min(self.radii.len() - 1)], self.items[index]);
                visit(Reach { centre: self.centres[index], radius, item });
                lanes &= lanes - 1;
            }
            (upper, lower) = (upper_end.min(upper + BATCH), lower_end.min(lower + BATCH));
            if (upper, lower) == (upper_end, lower_end) {
                return;
            }
        }
    }
}

/// A viewer, in the form that tests four centres at once. It errs only on the side of seeing.
struct Probe {
    eye: Vec2,
    axis: Vec2,
    threshold: f32,
}

impl Probe {
    #[inline]
    fn new(eye: Vec2, cone: &Cone) -> Self {
        let axis = vec2(cone.axis[0] as f32, cone.axis[1] as f32);
        Self { eye, axis, threshold: cone.threshold as f32 - 1e-4 }
    }

    /// A bit for each centre of the first batch that is within `reach` and in view.
    #[inline(always)]
    fn test(&self, centres: &[Vec2], reach: f32) -> u32 {
        let mut lanes = 0;
        for (half, [a, b, c, d]) in centres[..BATCH].as_chunks().0.iter().enumerate() {
            let x = f32x4::new([a.x, b.x, c.x, d.x]) - self.eye.x;
            let y = f32x4::new([a.y, b.y, c.y, d.y]) - self.eye.y;
            let (along, squared) = (x * self.axis.x + y * self.axis.y, x * x + y * y);
            let is_ahead = (along * along.abs()).simd_ge(squared * self.threshold);
            lanes |= (squared.simd_lt(f32x4::splat(reach * reach)) & is_ahead).to_bitmask()
                << (4 * half);
        }
        lanes
    }
}
