//! The pairs that can meet along one axis, in order along it.

use std::hint::select_unpredictable;

use glam::DVec2;

use super::piece::Piece;
use crate::physics::{
    bounds::{SKIN, Side, X, Y, greater, lesser, positive},
    lists::{Buckets, refit, sift},
};

/// Pieces that overlap by more than this are eased apart.
pub const OVERLAP: f64 = 2.0 * SKIN;

/// Two pieces in line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    pub back: u32,
    pub ahead: u32,
    /// The room between them; negative if they overlap.
    pub gap: f64,
}

/// Links, sorted so that all of a piece's links behind it come before all of those ahead of it.
#[derive(Debug, Default)]
pub struct Links {
    pub list: Vec<Link>,
    /// Whether any pair overlaps, along either axis.
    pub any_overlap: bool,
    /// The pairs that overlap along the other axis.
    in_line: Vec<[u32; 2]>,
    /// The links before sorting, each with the sum of its two centres.
    found: Vec<(f64, Link)>,
    /// The pairs that overlap.
    overlaps: Vec<[u32; 2]>,
    /// How many of the pieces that each overlaps have a lower slot.
    ranks: Vec<u32>,
    buckets: Buckets,
}

impl Links {
    /// Links the pairs that are side by side along an axis. Those that overlap are linked along
    /// the axis on which they are soonest parted.
    pub fn find<const AXIS: usize>(&mut self, pieces: &[Piece], pairs: &[[u32; 2]]) {
        self.find_with::<AXIS>(pieces, pairs, &[]);
    }

    /// Like [`find`](Self::find), and links the overlapping pairs in `turned` whatever their axis.
    pub fn find_with<const AXIS: usize>(
        &mut self,
        pieces: &[Piece],
        pairs: &[[u32; 2]],
        turned: &[[u32; 2]],
    ) {
        self.found.clear();
        self.overlaps.clear();
        self.any_overlap = false;
        let mut keys = Keys { first: f64::MAX, last: f64::MIN, shortest: f32::MAX };
        let both = |pair: [u32; 2]| (&pieces[pair[0] as usize], &pieces[pair[1] as usize]);
        let is_in_line = |(a, b)| depth(a, b, 1 - AXIS) > SKIN;
        sift(&mut self.in_line, pairs.iter().map(|&pair| (pair, is_in_line(both(pair)))));
        for &[first, second] in &self.in_line {
            let (a, b) = both([first, second]);
            let depth = depth(a, b, AXIS);
            if depth > SKIN {
                self.overlaps.push([first, second]);
                continue;
            }
            // Two that rest on each other to within a level's rounding stay just where they are.
            let rest = AXIS != X && a.is_level & b.is_level & (depth >= -SKIN);
            let gap = positive(-depth) * f64::from(u8::from(!rest));
            let is_reversed = b.centre[AXIS] < a.centre[AXIS];
            let (back, ahead) = select_unpredictable(is_reversed, (second, first), (first, second));
            self.found.push((keys.of::<AXIS>(a, b), Link { back, ahead, gap }));
        }
        if !self.overlaps.is_empty() {
            self.link_overlaps::<AXIS>(pieces, turned, &mut keys);
        }
        self.sort(keys, pieces);
    }

    #[cold]
    fn link_overlaps<const AXIS: usize>(
        &mut self,
        pieces: &[Piece],
        turned: &[[u32; 2]],
        keys: &mut Keys,
    ) {
        let Self { overlaps, ranks, found, any_overlap, .. } = self;
        let both = |pair: &[u32; 2]| pair.map(|piece| &pieces[piece as usize]);
        ranks.clear();
        refit(ranks, pieces.len(), 0);
        for pair in &*overlaps {
            let [a, b] = both(pair);
            ranks[pair[usize::from(b.slot > a.slot)] as usize] += 1;
        }
        overlaps.retain(|pair| {
            let [a, b] = both(pair);
            let depths = depths(a, b);
            *any_overlap |= depths.min_element() > OVERLAP;
            // Ties go both ways, so that a heap on one spot spreads out in two dimensions.
            let [first, second] = pair.map(|piece| ranks[piece as usize]);
            let wins_tie = ((first ^ second).count_ones() % 2 == 1) == (AXIS == X);
            depths[AXIS] < depths[1 - AXIS] || depths.x == depths.y && wins_tie
        });
        let start = found.len();
        found.extend(overlaps.iter().chain(turned).map(|pair| {
            let [a, b] = both(pair);
            let is_reversed = (b.centre[AXIS], b.slot) < (a.centre[AXIS], a.slot);
            let (back, ahead) = (pair[usize::from(is_reversed)], pair[usize::from(!is_reversed)]);
            let depth = depths(a, b)[AXIS];
            let gap = if depth > OVERLAP { -depth } else { 0.0 };
            (keys.of::<AXIS>(a, b), Link { back, ahead, gap })
        }));
        // These may be any distance apart, so that buckets alone would not put a chain in order.
        found[start..].sort_unstable_by_key(|found| keys.order(found, pieces));
    }

    /// Unless both overlap, the keys of two links in a chain differ by more than the shortest
    /// piece's length, so they need only be sorted to within that.
    fn sort(&mut self, keys: Keys, pieces: &[Piece]) {
        refit(&mut self.list, self.found.len(), Link::default());
        let buckets_a_pixel = (f64::from(keys.shortest) - SKIN).recip();
        let bucket = |key: f64| ((key - keys.first) * buckets_a_pixel) as u32 as usize;
        if self.found.len() < 8 || bucket(keys.last) > 16 * self.found.len() {
            self.found.sort_unstable_by_key(|found| keys.order(found, pieces));
            self.list.iter_mut().zip(&self.found).for_each(|(place, found)| *place = found.1);
            return;
        }
        self.buckets.reset(bucket(keys.last) + 1);
        self.found.iter().for_each(|(key, _)| self.buckets.count(bucket(*key)));
        self.buckets.lay_out();
        for (key, link) in &self.found {
            self.list[self.buckets.place(bucket(*key))] = *link;
        }
    }

    /// The links in order towards one side, as `(piece, next piece that way, gap)`.
    #[inline(always)]
    pub fn in_order(&self, side: Side) -> impl Iterator<Item = (usize, usize, f64)> {
        let mut links = self.list.iter();
        std::iter::from_fn(move || match side {
            Side::Ahead => links.next().map(|it| (it.back as usize, it.ahead as usize, it.gap)),
            Side::Back => links.next_back().map(|it| (it.ahead as usize, it.back as usize, it.gap)),
        })
    }

    /// Visits the same, each after its index.
    #[inline(always)]
    pub fn towards(&self, side: Side, mut visit: impl FnMut(usize, usize, usize, f64)) {
        for (count, (piece, next, gap)) in self.in_order(side).enumerate() {
            let index = if side == Side::Ahead { count } else { self.list.len() - 1 - count };
            visit(index, piece, next, gap);
        }
    }

    /// Like [`towards`](Self::towards), but starting at that side, so that news of a wall there spreads.
    #[inline(always)]
    pub fn from(&self, side: Side, mut visit: impl FnMut(usize, usize, usize, f64)) {
        self.towards(side.opposite(), |index, next, piece, gap| visit(index, piece, next, gap));
    }
}

/// The range of the keys that links are sorted by, and the length of their shortest piece.
#[derive(Clone, Copy)]
struct Keys {
    first: f64,
    last: f64,
    shortest: f32,
}

impl Keys {
    /// Takes in the key of a pair.
    #[inline]
    fn of<const AXIS: usize>(&mut self, a: &Piece, b: &Piece) -> f64 {
        let key = a.centre[AXIS] + b.centre[AXIS];
        (self.first, self.last) = (lesser(self.first, key), greater(self.last, key));
        self.shortest = lesser(self.shortest, lesser(a.size[AXIS], b.size[AXIS]));
        key
    }

    /// An exact order, also for a chain of pieces on one spot.
    #[inline]
    fn order(&self, (key, link): &(f64, Link), pieces: &[Piece]) -> (u64, u32) {
        ((key - self.first).to_bits(), pieces[link.back as usize].slot)
    }
}

/// How far two pieces must move along an axis to part; negative if they are apart.
#[inline]
fn depth(a: &Piece, b: &Piece, axis: usize) -> f64 {
    (f64::from(a.size[axis]) + f64::from(b.size[axis])) * 0.5
        - (b.centre[axis] - a.centre[axis]).abs()
}

#[inline]
fn depths(a: &Piece, b: &Piece) -> DVec2 {
    DVec2::new(depth(a, b, X), depth(a, b, Y))
}
