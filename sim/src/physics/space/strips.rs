//! The grid for awake bodies, filled anew each tick by two counting sorts.
//!
//! It is cut into rows a few bodies high, each sorted from left to right. Sweeping along a row
//! takes any mix of widths, a tall box is entered in each row that it crosses, and the tables
//! follow the number of boxes, not the size of the world.

use glam::Vec2;
use wide::{CmpGe, CmpLe, f32x4};

use crate::{
    base::Rect,
    physics::{
        bounds::greater,
        lists::{Buckets, refit},
    },
};

const LANES: usize = 4;
/// How many entries are screened at a time.
const BATCH: usize = 256;
/// Marks an entry whose box begins in an earlier row.
const CONTINUED: u32 = 1 << 31;
/// How many typical boxes high a row is.
const ROW_HEIGHT: f32 = 4.0;
/// A column this many typical boxes wide is too coarse to sweep by.
const COARSE_COLUMN: f32 = 8.0;
/// However crowded, this many pairs are shared out among the boxes...
const PAIRS_IN_ALL: usize = 1 << 18;
/// ...and each may have this many for every typical box that would fit in it.
const PAIRS_EACH: usize = 24;
/// When there are very many boxes that shrinks, to keep the pairs near this number.
const MOST_PAIRS: usize = 1 << 23;

/// Cuts one axis into equal parts.
#[derive(Clone, Copy, Debug, Default)]
struct Ruler {
    start: f32,
    parts_a_pixel: f32,
    last: f32,
}

impl Ruler {
    #[inline]
    fn new(start: f32, end: f32, part: f32, most_parts: usize) -> Self {
        let parts_a_pixel = part.max((end - start) / most_parts as f32).recip();
        Self { start, parts_a_pixel, last: ((end - start) * parts_a_pixel) as u32 as f32 }
    }

    fn parts(&self) -> usize {
        self.last as usize + 1
    }

    #[inline]
    fn part_at(&self, coordinate: f32) -> usize {
        ((coordinate - self.start) * self.parts_a_pixel).clamp(0.0, self.last) as u32 as usize
    }
}

/// Working memory for [`Strips::fill`].
#[derive(Debug, Default)]
pub struct Sorting {
    columns: Buckets,
    /// How many boxes end in each row.
    ends: Buckets,
    /// Each box's place in the list, with its first and last row.
    by_column: Vec<(u32, u16, u16)>,
}

/// Boxes in rows, a field to an array.
#[derive(Debug, Default)]
pub struct Strips {
    ruler: Ruler,
    rows: Buckets,
    /// The width of each row's widest box.
    widest: Vec<f32>,
    /// A row is sorted only to within this distance.
    disorder: f32,
    typical_area: f32,
    left: Vec<f32>,
    right: Vec<f32>,
    top: Vec<f32>,
    bottom: Vec<f32>,
    /// Each entry's place in the list of boxes.
    items: Vec<u32>,
}

impl Strips {
    /// Replaces the contents with a list of boxes, which must not be empty.
    pub fn fill(&mut self, boxes: &[Rect], sorting: &mut Sorting) {
        let survey = Survey::of(boxes);
        let (Rect { min, max }, typical) = (survey.extent, survey.typical);
        let most = usize::from(u16::MAX - 1);
        let columns = Ruler::new(min.x, max.x, typical.x / 4.0, most.min(boxes.len() * 4));
        // The second term keeps the entries to a few for each box, however tall some are.
        let height = (typical.y * ROW_HEIGHT).max(survey.mean_height);
        self.ruler = Ruler::new(min.y, max.y, height, most.min(boxes.len()));
        self.disorder = columns.parts_a_pixel.recip() * 1.05 + 0.25;
        self.typical_area = typical.element_product();

        let start = f32x4::new([columns.start, self.ruler.start, 0.0, self.ruler.start]);
        let (across, down) = (columns.parts_a_pixel, self.ruler.parts_a_pixel);
        let scale = f32x4::new([across, down, 0.0, down]);
        // No box is outside the extent, so these are in range without clamping.
        let cells = boxes.iter().map(|rect| {
            let [column, first, _, last] =
                ((lanes_of(rect) - start) * scale).fast_trunc_int().to_array();
            [column, first, last].map(|part| part as u32 as usize)
        });
        sorting.columns.reset(columns.parts());
        self.rows.reset(self.ruler.parts());
        sorting.ends.reset(self.ruler.parts());
        let (in_column, starts, ends) =
            (sorting.columns.tallies(), self.rows.tallies(), sorting.ends.tallies());
        for [column, first, last] in cells.clone() {
            in_column[column] += 1;
            starts[first] += 1;
            ends[last] += 1;
        }
        let mut open = 0;
        for (count, ended) in starts.iter_mut().zip(ends) {
            *count += open;
            open = *count - *ended;
        }
        refit(&mut sorting.by_column, sorting.columns.lay_out(), (0, 0, 0));
        let by_column = &mut sorting.by_column[..];
        for (item, [column, first, last]) in cells.enumerate() {
            by_column[sorting.columns.place(column)] = (item as u32, first as u16, last as u16);
        }
        refit(&mut self.items, self.rows.lay_out(), 0);
        let (items, next) = (&mut self.items[..], self.rows.tallies());
        // Whether a box reaches a second row cannot be predicted, so it is not branched on: in one
        // row, the second pair of writes replaces the first.
        for &(item, first, last) in &*by_column {
            let (first, last) = (usize::from(first), usize::from(last));
            let (in_first, in_last) = (next[first], next[last]);
            (items[in_last as usize], next[last]) = (item | CONTINUED, in_last + 1);
            (items[in_first as usize], next[first]) = (item, in_first + 1);
            for row in first + 1..last {
                items[next[row] as usize] = item | CONTINUED;
                next[row] += 1;
            }
        }
        if self.disorder > COARSE_COLUMN * typical.x {
            self.sort_rows(boxes);
        }
        self.gather(boxes);
    }

    /// Sorts each row in full, where the boxes are so far apart that whole crowds share a column.
    fn sort_rows(&mut self, boxes: &[Rect]) {
        let left = |item: &u32| boxes[(item & !CONTINUED) as usize].min.x;
        for row in 0..self.ruler.parts() {
            self.items[self.rows.range(row)]
                .sort_unstable_by(|a, b| left(a).total_cmp(&left(b)).then(a.cmp(b)));
        }
        self.disorder = 0.25;
    }

    fn gather(&mut self, boxes: &[Rect]) {
        for field in [&mut self.left, &mut self.right, &mut self.top, &mut self.bottom] {
            refit(field, self.items.len() + 2 * LANES, 0.0);
        }
        refit(&mut self.widest, self.ruler.parts(), 0.0);
        for (row, widest) in self.widest.iter_mut().enumerate() {
            let range = self.rows.range(row);
            let across = self.left[range.clone()].iter_mut().zip(&mut self.right[range.clone()]);
            let down = self.top[range.clone()].iter_mut().zip(&mut self.bottom[range.clone()]);
            let mut width = 0.0;
            for ((item, (left, right)), (top, bottom)) in
                self.items[range].iter().zip(across).zip(down)
            {
                let Rect { min, max } = boxes[(item & !CONTINUED) as usize];
                (*left, *right, *top, *bottom) = (min.x, max.x, min.y, max.y);
                width = greater(width, max.x - min.x);
            }
            *widest = width;
        }
    }

    /// Offers each pair of boxes that overlap or touch once, in an order that only the boxes decide.
    /// So that a heap on one spot cannot take for ever, a box stops after `accept` has taken its
    /// share of pairs, or refused many times that.
    pub fn pairs(&self, mut accept: impl FnMut(u32, u32) -> bool) {
        const ACCEPTED: usize = 16;
        let least_share = (PAIRS_IN_ALL / self.items.len()).max(self.pairs_each()) * ACCEPTED;
        let (mut row, mut suspects) = (0, [0; BATCH + LANES]);
        for start in (0..self.items.len()).step_by(BATCH) {
            let count = self.screen(start, &mut suspects);
            for entry in suspects[..count].iter().map(|&offset| start + usize::from(offset)) {
                let Some(&item) = self.items.get(entry) else { break };
                while self.rows.end(row) <= entry {
                    row += 1;
                }
                let (rect, mut spent) = (self.rect(entry), 0);
                self.scan(&rect, entry + 1..self.rows.end(row), |other| {
                    let taken = item & other & CONTINUED == 0
                        && accept(item & !CONTINUED, other & !CONTINUED);
                    spent += if taken { ACCEPTED } else { 1 };
                    spent < least_share || spent < self.share_of(&rect) * ACCEPTED
                });
            }
        }
    }

    /// Lists the entries of a batch that may meet a later one, and counts them. Most meet none,
    /// and this finds that out four at a time and without a branch.
    #[inline(never)]
    fn screen(&self, start: usize, suspects: &mut [u8; BATCH + LANES]) -> usize {
        let mut count = 0;
        for offset in (0..BATCH.min(self.items.len() - start)).step_by(LANES) {
            let window = |field| window(field, start + offset);
            let (left, right) = (window(&self.left), window(&self.right));
            let (top, bottom) = (window(&self.top), window(&self.bottom));
            let mut may_meet = left(LANES).simd_le(right(0) + f32x4::splat(self.disorder));
            for ahead in 1..LANES {
                may_meet |= left(ahead).simd_le(right(0))
                    & top(ahead).simd_le(bottom(0))
                    & bottom(ahead).simd_ge(top(0));
            }
            let bits = may_meet.to_bitmask();
            for lane in 0..LANES {
                suspects[count] = (offset + lane) as u8;
                count += (bits >> lane & 1) as usize;
            }
        }
        count
    }

    fn pairs_each(&self) -> usize {
        PAIRS_EACH.min(MOST_PAIRS / self.items.len())
    }

    fn share_of(&self, rect: &Rect) -> usize {
        let length = rect.size().max(Vec2::splat(self.typical_area.sqrt()));
        (self.pairs_each() as f32 * length.element_product() / self.typical_area) as usize
    }

    /// Visits each box that overlaps or touches a region once.
    pub fn each(&self, region: &Rect, mut visit: impl FnMut(u32)) {
        let first = self.ruler.part_at(region.min.y);
        for row in first..self.ruler.part_at(region.max.y) + 1 {
            let range = self.rows.range(row);
            let leftmost = region.min.x - self.widest[row] - 2.0 * self.disorder;
            let skipped = self.left[range.clone()].partition_point(|&left| left < leftmost);
            self.scan(region, range.start + skipped..range.end, |item| {
                if row == first || item & CONTINUED == 0 {
                    visit(item & !CONTINUED);
                }
                true
            });
        }
    }

    #[inline]
    fn rect(&self, entry: usize) -> Rect {
        let min = Vec2::new(self.left[entry], self.top[entry]);
        Rect { min, max: Vec2::new(self.right[entry], self.bottom[entry]) }
    }

    /// Visits the entries in part of a row that meet a box, for as long as `visit` returns true.
    #[inline(always)]
    fn scan(
        &self,
        rect: &Rect,
        entries: std::ops::Range<usize>,
        mut visit: impl FnMut(u32) -> bool,
    ) {
        let mut next = entries.start;
        while next < entries.end {
            let lanes = |field: &[f32]| f32x4::new(*field[next..].first_chunk().unwrap());
            let hits = lanes(&self.left).simd_le(f32x4::splat(rect.max.x))
                & lanes(&self.right).simd_ge(f32x4::splat(rect.min.x))
                & lanes(&self.top).simd_le(f32x4::splat(rect.max.y))
                & lanes(&self.bottom).simd_ge(f32x4::splat(rect.min.y));
            let mut hits = hits.to_bitmask() & ((1 << LANES.min(entries.end - next)) - 1);
            while hits != 0 {
                if !visit(self.items[next + hits.trailing_zeros() as usize]) {
                    return;
                }
                hits &= hits - 1;
            }
            next += LANES;
            if self.left[next - 1] > rect.max.x + self.disorder {
                return;
            }
        }
    }
}

/// What the grid needs to know of the boxes to fit itself to them.
struct Survey {
    extent: Rect,
    /// About the geometric mean of their sizes, which a few giants do not sway.
    typical: Vec2,
    mean_height: f32,
}

impl Survey {
    fn of(boxes: &[Rect]) -> Self {
        const SAMPLES: usize = 64;
        let (mut least, mut most, mut sums) =
            (lanes_of(&boxes[0]), lanes_of(&boxes[0]), f32x4::splat(0.0));
        for rect in boxes {
            let (sides, Rect { min, max }) = (lanes_of(rect), rect);
            (least, most) = (least.fast_min(sides), most.fast_max(sides));
            sums += f32x4::new([max.x, max.y, min.x, min.y]) - sides;
        }
        let heights = sums.to_array()[1];
        let ([left, top, ..], [.., right, bottom]) = (least.to_array(), most.to_array());
        // The bits of a float are close to its logarithm.
        let sizes = boxes.iter().step_by((boxes.len() / SAMPLES) | 1).map(Rect::size);
        let typical = [0, 1].map(|axis| {
            let bits: u64 = sizes.clone().map(|size| u64::from(size[axis].to_bits())).sum();
            f32::from_bits((bits / sizes.len() as u64) as u32)
        });
        let extent = Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) };
        Self { extent, typical: typical.into(), mean_height: heights / boxes.len() as f32 }
    }
}

/// Reads lanes of a field from one place, or from up to as many places further on.
#[inline(always)]
fn window(field: &[f32], start: usize) -> impl Fn(usize) -> f32x4 {
    let window: &[f32; 2 * LANES] = field[start..].first_chunk().unwrap();
    move |ahead| f32x4::new(std::array::from_fn(|lane| window[ahead + lane]))
}

#[inline]
fn lanes_of(rect: &Rect) -> f32x4 {
    f32x4::new([rect.min.x, rect.min.y, rect.max.x, rect.max.y])
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::physics::space::meet;

    /// Mostly small boxes in a cluster, with some giants and some far away.
    fn any_box() -> impl Strategy<Value = Rect> {
        let place = || prop_oneof![20 => 0.0_f32..300.0, 5 => Just(64.0), 1 => -1e6_f32..1e6];
        let length = || prop_oneof![20 => 0.75_f32..20.0, 5 => Just(8.0), 1 => 20.0_f32..1e5];
        (place(), place(), length(), length())
            .prop_map(|(x, y, width, height)| Rect::new(Vec2::new(x, y), Vec2::new(width, height)))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_grid_finds_exactly_the_pairs_that_brute_force_finds(mut boxes in vec(any_box(), 1..200), near: bool) {
            boxes.retain(|rect| !near || rect.max.abs().max_element() < 1000.0);
            prop_assume!(!boxes.is_empty());
            let (mut strips, mut found) = (Strips::default(), Vec::new());
            strips.fill(&boxes, &mut Sorting::default());
            strips.pairs(|a, b| {
                found.push((a.max(b) as usize, a.min(b) as usize));
                true
            });
            found.sort_unstable();
            let all = (0..boxes.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            prop_assert_eq!(found, Vec::from_iter(all.filter(|&(a, b)| meet(&boxes[a], &boxes[b]))));
        }
    }
}
