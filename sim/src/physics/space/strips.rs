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
/// For each mask of lanes, the numbers of those that are set, a byte each from the lowest.
const SET_LANES: [u32; 1 << LANES] = [
    0, 0, 1, 0x100, 2, 0x200, 0x201, 0x20100, 3, 0x300, 0x301, 0x30100, 0x302, 0x30200, 0x30201,
    0x3020100,
];
/// How many those are. Not every processor can count bits.
const SET_COUNTS: [u8; 1 << LANES] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
/// How many of the entries after one are looked at the quick way.
const NEAR: usize = 4 * LANES;
/// How many entries are screened at a time.
const BATCH: usize = 256;
/// Marks an entry whose box begins in an earlier row.
const CONTINUED: u32 = 1 << 31;
/// How many typical boxes high a row is.
const ROW_HEIGHT: f32 = 3.0;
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
    /// How many there are. The arrays are longer, so that lanes can be read past the last.
    entries: usize,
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
            [column as u32 as usize, first as u32 as usize, last as u32 as usize]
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
        self.entries = self.rows.lay_out();
        refit(&mut self.items, self.entries + NEAR, 0);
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
            refit(field, self.entries + NEAR, 0.0);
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

    /// Lists each pair of boxes that overlap or touch once, in an order that only the boxes decide.
    /// Some of those that do not `collide` are left out.
    pub fn pairs(&self, pairs: &mut Vec<[u32; 2]>, collide: impl Fn(u32, u32) -> bool) {
        let (mut row, mut suspects) = (0, [0; BATCH + LANES]);
        let (mut found, mut count) = ([[0; 2]; BATCH + NEAR], 0);
        for start in (0..self.entries).step_by(BATCH) {
            let suspected = self.screen(start, &mut suspects);
            for entry in suspects[..suspected].iter().map(|&offset| start + usize::from(offset)) {
                if entry >= self.entries {
                    break;
                }
                while self.rows.end(row) <= entry {
                    row += 1;
                }
                let (end, room) = (self.rows.end(row), found[count..].first_chunk_mut().unwrap());
                let (near, goes_on) = self.scan_near(entry, end, room);
                count += near;
                if goes_on || count > BATCH {
                    pairs.extend_from_slice(&found[..std::mem::take(&mut count)]);
                }
                if goes_on {
                    self.scan_far(entry, end, near, pairs, &collide);
                }
            }
        }
        pairs.extend_from_slice(&found[..count]);
    }

    /// Lists the pairs that an entry makes with the next few of its row, with no branch for each.
    /// Returns how many there are, and whether it may meet entries beyond those.
    #[inline(always)]
    fn scan_near(&self, entry: usize, end: usize, pairs: &mut [[u32; 2]; NEAR]) -> (usize, bool) {
        #[inline(always)]
        fn from<T>(field: &[T], entry: usize) -> &[T; NEAR + 1] {
            field[entry..].first_chunk().unwrap()
        }
        let [left, right] = [from(&self.left, entry), from(&self.right, entry)];
        let [top, bottom] = [from(&self.top, entry), from(&self.bottom, entry)];
        let (items, mut count) = (from(&self.items, entry), 0);
        let in_row = (1 << NEAR.min(end - entry - 1)) - 1;
        for ahead in (1..NEAR).step_by(LANES) {
            let lanes = |field: &[f32]| lanes(field, ahead);
            let others: &[u32; LANES] = items[ahead..].first_chunk().unwrap();
            let meets = lanes(left).simd_le(splat(right[0]))
                & lanes(right).simd_ge(splat(left[0]))
                & lanes(top).simd_le(splat(bottom[0]))
                & lanes(bottom).simd_ge(splat(top[0]));
            // The mark is in the place of a float's sign.
            let continued = bytemuck::cast::<_, f32x4>(*others) & splat(f32::from_bits(items[0]));
            let hits = meets.to_bitmask() & !continued.to_bitmask() & in_row >> (ahead - 1);
            let mut note = |lane: usize| {
                pairs[count % NEAR] = [items[0] & !CONTINUED, others[lane] & !CONTINUED];
                count += (hits >> lane & 1) as usize;
            };
            _ = (note(0), note(1), note(2), note(3));
            if left[ahead + LANES - 1] > right[0] + self.disorder || entry + ahead + LANES >= end {
                return (count, false);
            }
        }
        (count, true)
    }

    /// Goes on from [`scan_near`](Self::scan_near), which has found so many. So that a heap on one
    /// spot cannot take for ever, a box stops once it has its share of pairs and they cover it many
    /// times over. One that does not collide counts for a little.
    fn scan_far(
        &self,
        entry: usize,
        end: usize,
        found: usize,
        pairs: &mut Vec<[u32; 2]>,
        collide: impl Fn(u32, u32) -> bool,
    ) {
        const REFUSED: f32 = 1.0 / 16.0;
        let (item, rect) = (self.items[entry], self.rect(entry));
        let each = PAIRS_EACH.min(MOST_PAIRS / self.entries);
        let length = rect.size().max(Vec2::splat(self.typical_area.sqrt()));
        let mut pairs_left = (PAIRS_IN_ALL / self.entries).max(each) as f32 - found as f32;
        let mut area_left =
            each as f32 * length.element_product() - found as f32 * self.typical_area;
        self.scan(&rect, entry + 1 + NEAR..end, |later| {
            let (other, its) = (self.items[later], self.rect(later));
            let pair = [item & !CONTINUED, other & !CONTINUED];
            let is_taken = item & other & CONTINUED == 0 && collide(pair[0], pair[1]);
            pairs.extend(is_taken.then_some(pair));
            let shared = (rect.max.min(its.max) - rect.min.max(its.min)).element_product();
            let weight = if is_taken { 1.0 } else { REFUSED };
            pairs_left -= weight;
            area_left -= weight * shared.max(self.typical_area);
            pairs_left > 0.0 || area_left > 0.0
        });
    }

    /// Lists the entries of a batch that may meet a later one, and counts them. Most meet none,
    /// and this finds that out four at a time and without a branch.
    #[inline(never)]
    fn screen(&self, start: usize, suspects: &mut [u8; BATCH + LANES]) -> usize {
        let mut count = 0;
        for offset in (0..BATCH.min(self.entries - start)).step_by(LANES) {
            let window = |field| window(field, start + offset);
            let (left, right) = (window(&self.left), window(&self.right));
            let (top, bottom) = (window(&self.top), window(&self.bottom));
            let meets = |ahead| {
                lanes(left, ahead).simd_le(lanes(right, 0))
                    & lanes(top, ahead).simd_le(lanes(bottom, 0))
                    & lanes(bottom, ahead).simd_ge(lanes(top, 0))
            };
            let is_near = lanes(left, LANES).simd_le(lanes(right, 0) + splat(self.disorder));
            // There is no loop over lanes, since a build for the web unrolls none.
            let bits = (is_near | meets(1) | meets(2) | meets(3)).to_bitmask();
            let listed = SET_LANES[bits as usize % SET_LANES.len()] + offset as u32 * 0x0101_0101;
            suspects[count..][..LANES].copy_from_slice(&listed.to_le_bytes());
            count += usize::from(SET_COUNTS[bits as usize % SET_COUNTS.len()]);
        }
        count
    }

    /// Visits each box that overlaps or touches a region once.
    pub fn each(&self, region: &Rect, mut visit: impl FnMut(u32)) {
        let first = self.ruler.part_at(region.min.y);
        for row in first..self.ruler.part_at(region.max.y) + 1 {
            let range = self.rows.range(row);
            let leftmost = region.min.x - self.widest[row] - 2.0 * self.disorder;
            let skipped = self.left[range.clone()].partition_point(|&left| left < leftmost);
            self.scan(region, range.start + skipped..range.end, |entry| {
                let item = self.items[entry];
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
        mut visit: impl FnMut(usize) -> bool,
    ) {
        let mut next = entries.start;
        while next < entries.end {
            let lanes = |field: &[f32]| lanes(field, next);
            let hits = lanes(&self.left).simd_le(splat(rect.max.x))
                & lanes(&self.right).simd_ge(splat(rect.min.x))
                & lanes(&self.top).simd_le(splat(rect.max.y))
                & lanes(&self.bottom).simd_ge(splat(rect.min.y));
            let mut hits = hits.to_bitmask() & ((1 << LANES.min(entries.end - next)) - 1);
            while hits != 0 {
                if !visit(next + hits.trailing_zeros() as usize) {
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
        let (mut least, mut most, mut heights) = (lanes_of(&boxes[0]), lanes_of(&boxes[0]), 0.0);
        for rect in boxes {
            let sides = lanes_of(rect);
            (least, most) = (least.fast_min(sides), most.fast_max(sides));
            let [_, top, _, bottom] = sides.to_array();
            heights += bottom - top;
        }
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

/// Lanes of a field from one place, and as many more.
#[inline(always)]
fn window(field: &[f32], start: usize) -> &[f32; 2 * LANES] {
    field[start..].first_chunk().unwrap()
}

#[inline(always)]
fn lanes(field: &[f32], start: usize) -> f32x4 {
    f32x4::new(*field[start..].first_chunk().unwrap())
}

/// `wide`'s own is a loop, which a build for the web would leave as one.
#[inline(always)]
fn splat(value: f32) -> f32x4 {
    f32x4::new([value, value, value, value])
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

    fn count_pairs(boxes: &[Rect]) -> usize {
        let (mut strips, mut found) = (Strips::default(), Vec::new());
        strips.fill(boxes, &mut Sorting::default());
        strips.pairs(&mut found, |_, _| true);
        found.len()
    }

    #[test]
    fn a_heap_of_two_sizes_has_few_pairs_and_a_giant_has_all_of_its_own() {
        let square = |centre, side| Rect::centred(centre, Vec2::splat(side));
        let heap = [1.0, 200.0].map(|side| vec![square(Vec2::ZERO, side); 5000]).concat();
        assert!(count_pairs(&heap) < 2 * PAIRS_IN_ALL + 24 * 5000 * 2);
        let spread = (0..10_000).map(|it| Vec2::new((it % 100) as f32, (it / 100) as f32) * 3.0);
        let mut boxes = Vec::from_iter(spread.map(|centre| square(centre, 2.0)));
        boxes.push(square(Vec2::splat(150.0), 400.0));
        assert_eq!(count_pairs(&boxes), 10_000);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_grid_finds_exactly_the_pairs_that_brute_force_finds(mut boxes in vec(any_box(), 1..200), near: bool) {
            boxes.retain(|rect| !near || rect.max.abs().max_element() < 1000.0);
            prop_assume!(!boxes.is_empty());
            let (mut strips, mut found) = (Strips::default(), Vec::new());
            strips.fill(&boxes, &mut Sorting::default());
            strips.pairs(&mut found, |_, _| true);
            let mut found = Vec::from_iter(found.into_iter().map(|[a, b]| (a.max(b) as usize, a.min(b) as usize)));
            found.sort_unstable();
            let all = (0..boxes.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            prop_assert_eq!(found, Vec::from_iter(all.filter(|&(a, b)| meet(&boxes[a], &boxes[b]))));
        }
    }
}
