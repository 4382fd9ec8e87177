//! Giving pieces that close in on each other, and do not bounce, their common speed.
//!
//! Pairs alone would take for ever to pass momentum through a light piece between heavy ones.
//! Pooling adjacent violators, as in isotonic regression, is exact for a row.

use super::{Groups, Solver, impulse::Lane, links::Link, sum::Sum};
use crate::physics::bounds::{Side, greater};

/// How many pieces a pool can grow by in a tick, each way. The rest join it in the next.
const ROUNDS: usize = 6;

/// In a lane, that its piece is in no pool.
pub const NO_POOL: u32 = u32::MAX;

/// Pieces that move as one, kept at their leader.
#[derive(Clone, Copy, Debug, Default)]
struct Pool {
    mass: Sum,
    momentum: Sum,
    /// The greatest speed at which it closes in on a neighbour, ahead of it and behind it.
    closing: [f32; 2],
    /// The piece that it began as.
    piece: u32,
    is_shared: bool,
}

/// Working memory for pooling.
#[derive(Debug, Default)]
pub struct Pools {
    /// One for each piece that has closed in on another.
    pools: Vec<Pool>,
    /// The leaders behind and ahead of each link that closes, and how fast it does.
    closing: Vec<([u32; 2], f32)>,
}

impl Solver {
    pub(super) fn pool(&mut self) {
        self.pools.pools.clear();
        self.groups.reset(0);
        for _ in 0..ROUNDS {
            if !self.pools.find_closing(&self.links.list, &mut self.lanes, &mut self.groups) {
                break;
            }
            self.pools.merge(&mut self.lanes, &mut self.groups);
        }
    }
}

impl Pools {
    /// Returns whether any link closes.
    fn find_closing(&mut self, links: &[Link], lanes: &mut [Lane], groups: &mut Groups) -> bool {
        self.closing.clear();
        for link in links {
            let [back, ahead] = [link.back, link.ahead].map(|piece| &lanes[piece as usize]);
            // Where the one that is run into is backed by a wall, the wall will stop both.
            if back.speed > ahead.speed
                && !(ahead.held[Side::Ahead as usize] && ahead.speed >= 0.0)
                && !(back.held[Side::Back as usize] && back.speed <= 0.0)
            {
                self.closing.push(([link.back, link.ahead], back.speed - ahead.speed));
            }
        }
        for (ends, speed) in &mut self.closing {
            for (way, end) in ends.iter_mut().enumerate() {
                let lane = &mut lanes[*end as usize];
                if lane.pool == NO_POOL {
                    lane.pool = groups.add();
                    let (mass, momentum) = (Sum::of(lane.mass), Sum::of(lane.mass * lane.speed));
                    self.pools.push(Pool { mass, momentum, piece: *end, ..Pool::default() });
                }
                *end = groups.leader(lane.pool);
                let most = &mut self.pools[*end as usize].closing[way];
                *most = greater(*most, *speed);
            }
        }
        !self.closing.is_empty()
    }

    /// Pooling is for good, so a pool joins only the neighbour that it closes in on fastest: it may
    /// then be too slow to catch the others.
    fn merge(&mut self, lanes: &mut [Lane], groups: &mut Groups) {
        let pools = &mut self.pools[..];
        for &([back, ahead], speed) in &self.closing {
            if speed < greater(pools[back as usize].closing[0], pools[ahead as usize].closing[1]) {
                continue;
            }
            let (kept, gone) = (groups.leader(back), groups.leader(ahead));
            if kept != gone {
                let (Pool { mass, momentum, .. }, pool) =
                    (pools[gone as usize], &mut pools[kept as usize]);
                pool.mass += mass;
                pool.momentum += momentum;
                pool.is_shared = true;
                groups.join(kept, gone);
            }
        }
        for index in 0..pools.len() {
            pools[index].closing = [0.0; 2];
            let (piece, pool) = (pools[index].piece, &pools[groups.leader(index as u32) as usize]);
            if pool.is_shared {
                lanes[piece as usize].speed = pool.momentum.over(pool.mass);
            }
        }
    }
}
