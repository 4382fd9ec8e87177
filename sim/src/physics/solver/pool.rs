//! Giving pieces that close in on each other, and do not bounce, their common speed.
//!
//! Pairs alone would take for ever to pass momentum through a light piece between heavy ones.
//! Pooling adjacent violators, as in isotonic regression, is exact for a row.

use super::{Groups, Solver, impulse::Lane, links::Link, sum::Sum};
use crate::physics::{
    bounds::greater,
    lists::{sift, weed},
};

/// How many pieces a pool can grow by in a tick, each way. The rest join it in the next.
const ROUNDS: usize = 6;

/// Pieces that move as one, kept at their leader, whose lane has their speed.
#[derive(Clone, Copy, Debug)]
struct Pool {
    mass: Sum,
    momentum: Sum,
}

/// A link between two pools.
#[derive(Clone, Copy, Debug)]
struct Seam {
    /// The leaders behind it and ahead of it.
    ends: [u32; 2],
    /// How fast they close in; 0 if they do not.
    closing: f32,
    /// Where the one that is run into is backed by a wall, the wall will stop both. So they are
    /// pooled only while the one behind is faster than the first, and the other slower than the second.
    free_speeds: [f32; 2],
}

impl Seam {
    #[inline]
    fn of(link: &Link, lanes: &[Lane]) -> Self {
        let bound = |is_held: bool| [f32::INFINITY, 0.0][usize::from(is_held)];
        let (back, ahead) = (&lanes[link.back as usize], &lanes[link.ahead as usize]);
        let free_speeds = [-bound(back.held[0]), bound(ahead.held[1])];
        Self { ends: [link.back, link.ahead], closing: 0.0, free_speeds }
    }

    #[inline]
    fn measure(&self, lanes: &[Lane]) -> f32 {
        let (back, ahead) =
            (lanes[self.ends[0] as usize].speed, lanes[self.ends[1] as usize].speed);
        let [least, most] = self.free_speeds;
        let closing = greater(back - ahead, 0.0);
        let closing = if back > least { closing } else { 0.0 };
        if ahead < most { closing } else { 0.0 }
    }
}

/// Working memory for pooling.
#[derive(Debug, Default)]
pub struct Pools {
    /// By piece.
    pools: Vec<Pool>,
    /// The greatest speed at which each closes in on a neighbour, ahead of it and behind it.
    closing: Vec<[f32; 2]>,
    seams: Vec<Seam>,
    /// The ends of the seams that this round closes.
    closed: Vec<[u32; 2]>,
    /// Each leader that has taken in another, and that other, in order.
    merged: Vec<[u32; 2]>,
}

impl Solver {
    pub(super) fn pool(&mut self) {
        let Self { pools, groups, links, lanes, .. } = self;
        let lanes = &mut lanes[..];
        let seams = links.list.iter().map(|link| Seam::of(link, lanes));
        if !seams.clone().any(|seam| seam.measure(lanes) > 0.0) {
            return;
        }
        pools.seams.clear();
        pools.seams.extend(seams);
        pools.pools.clear();
        pools.pools.extend(lanes.iter().map(|lane| Pool {
            mass: Sum::of(lane.mass),
            momentum: Sum::of(lane.mass * lane.speed),
        }));
        pools.merged.clear();
        groups.reset(lanes.len());
        for _ in 0..ROUNDS {
            if !pools.find_closed(lanes, groups) {
                break;
            }
            pools.merge(lanes, groups);
        }
        for &[kept, gone] in pools.merged.iter().rev() {
            lanes[gone as usize].speed = lanes[kept as usize].speed;
        }
    }
}

impl Pools {
    /// Pooling is for good, so a pool joins only the neighbour that it closes in on fastest: it may
    /// then be too slow to catch the others. Returns whether any does.
    fn find_closed(&mut self, lanes: &[Lane], groups: &Groups) -> bool {
        self.closing.clear();
        self.closing.resize(lanes.len(), [0.0; 2]);
        let fastest = &mut self.closing[..lanes.len()];
        weed(&mut self.seams, |seam| {
            seam.ends = seam.ends.map(|end| groups.parent(end));
            seam.closing = seam.measure(lanes);
            for (way, end) in seam.ends.into_iter().enumerate() {
                let most = &mut fastest[end as usize][way];
                *most = greater(*most, seam.closing);
            }
            seam.ends[0] != seam.ends[1]
        });
        let is_fastest = |&Seam { ends, closing, .. }: &Seam| {
            let most = greater(fastest[ends[0] as usize][0], fastest[ends[1] as usize][1]);
            (ends, (closing > 0.0) & (closing >= most))
        };
        sift(&mut self.closed, self.seams.iter().map(is_fastest));
        !self.closed.is_empty()
    }

    /// Leaves each of the last round's leaders directly under its new one.
    fn merge(&mut self, lanes: &mut [Lane], groups: &mut Groups) {
        let (pools, first) = (&mut self.pools[..], self.merged.len());
        for ends in &self.closed {
            let (kept, gone) = (groups.leader(ends[0]), groups.leader(ends[1]));
            if kept != gone {
                let (Pool { mass, momentum }, pool) =
                    (pools[gone as usize], &mut pools[kept as usize]);
                pool.mass += mass;
                pool.momentum += momentum;
                lanes[kept as usize].speed = pool.momentum.over(pool.mass);
                groups.put_under(kept, gone);
                self.merged.push([kept, gone]);
            }
        }
        for &[kept, gone] in self.merged[first..].iter().rev() {
            groups.put_under(groups.parent(kept), gone);
        }
    }
}
