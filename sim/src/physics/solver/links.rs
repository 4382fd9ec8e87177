//! The pairs that can meet along one axis, in order along it.

use super::piece::Piece;
use crate::physics::{
    bounds::{SKIN, Side, X, greater, lesser},
    lists::{Buckets, refit},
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
    /// The links before sorting, each with the sum of its two centres.
    found: Vec<(f64, Link)>,
    buckets: Buckets,
}

impl Links {
    /// Links the pairs that are side by side along an axis. Those that overlap are linked along
    /// the axis on which they are soonest parted.
    pub fn find<const AXIS: usize>(&mut self, pieces: &[Piece], pairs: &[[u32; 2]]) {
        self.found.clear();
        self.any_overlap = false;
        let (mut first_key, mut last_key, mut shortest) = (f64::MAX, f64::MIN, f32::MAX);
        for &[first, second] in pairs {
            let (a, b) = (&pieces[first as usize], &pieces[second as usize]);
            let offset = b.centre - a.centre;
            let depths = (a.size.as_dvec2() + b.size.as_dvec2()) * 0.5 - offset.abs();
            let (depth, across) = (depths[AXIS], depths[1 - AXIS]);
            if across <= SKIN {
                continue;
            }
            let mut gap = greater(-depth, 0.0);
            if depth > SKIN {
                self.any_overlap |= lesser(depth, across) > OVERLAP;
                // Ties go both ways, so that a heap on one spot spreads out in two dimensions.
                let wins_tie = ((first ^ second).count_ones() % 2 == 1) == (AXIS == X);
                if depth > across || depth == across && !wins_tie {
                    continue;
                }
                gap = if depth > OVERLAP { -depth } else { 0.0 };
            }
            let (back, ahead) = if offset[AXIS] < 0.0 { (second, first) } else { (first, second) };
            let key = a.centre[AXIS] + b.centre[AXIS];
            (first_key, last_key) = (lesser(first_key, key), greater(last_key, key));
            shortest = lesser(shortest, lesser(a.size[AXIS], b.size[AXIS]));
            self.found.push((key, Link { back, ahead, gap }));
        }
        self.sort(first_key, last_key, shortest.into());
    }

    /// The keys of two links in a chain differ by at least twice the shortest piece's length,
    /// so they need only be sorted to within that.
    fn sort(&mut self, first_key: f64, last_key: f64, shortest: f64) {
        refit(&mut self.list, self.found.len(), Link::default());
        let buckets_a_pixel = shortest.recip();
        let bucket = |key: f64| ((key - first_key) * buckets_a_pixel) as u32 as usize;
        if self.found.len() < 8 || bucket(last_key) > 16 * self.found.len() {
            let order =
                |(key, link): &(f64, Link)| ((key - first_key).to_bits(), link.back, link.ahead);
            self.found.sort_unstable_by_key(order);
            self.list.iter_mut().zip(&self.found).for_each(|(place, found)| *place = found.1);
            return;
        }
        self.buckets.reset(bucket(last_key) + 1);
        self.found.iter().for_each(|(key, _)| self.buckets.count(bucket(*key)));
        self.buckets.lay_out();
        for (key, link) in &self.found {
            self.list[self.buckets.place(bucket(*key))] = *link;
        }
    }

    /// Visits the links in order towards one side, as `(link's index, piece, next piece that way, gap)`.
    #[inline(always)]
    pub fn towards(&self, side: Side, mut visit: impl FnMut(usize, usize, usize, f64)) {
        let links = self.list.iter().enumerate();
        match side {
            Side::Ahead => {
                links.for_each(|(index, link)| {
                    visit(index, link.back as usize, link.ahead as usize, link.gap)
                });
            }
            Side::Back => {
                links.rev().for_each(|(index, link)| {
                    visit(index, link.ahead as usize, link.back as usize, link.gap)
                });
            }
        }
    }

    /// Like [`towards`](Self::towards), but starting at that side, so that news of a wall there spreads.
    #[inline(always)]
    pub fn from(&self, side: Side, mut visit: impl FnMut(usize, usize, usize, f64)) {
        self.towards(side.opposite(), |index, next, piece, gap| visit(index, piece, next, gap));
    }
}
