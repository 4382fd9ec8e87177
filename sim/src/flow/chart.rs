//! Where bodies of one size fit, and following a search over that.
//!
//! A *spot* is a block of as many cells as the body needs, known by its top left cell.

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    Ground,
    search::{Mark, STEPS, STRAIGHT, Search},
    way::Way,
};
use crate::{
    base::{Rect, Terrain},
    physics::{Body, Surroundings},
};

/// Spots are surveyed, and searched, in squares of this side.
pub const PATCH: i32 = 16;
pub const PATCH_SPOTS: usize = (PATCH * PATCH) as usize;
/// The side of a cell where there is no map.
const PLAIN_CELL: f32 = 16.0;
/// A body that is wider than this many cells is led as if it were not, so that a row fits in a word.
const MOST_SPAN: i32 = 32;
/// Less than this many pixels inside a cell is not in it. Physics lets as much slide by.
const GRAZE: f64 = 1.0 / 1024.0;
/// How many searches, and how many patches, are kept for later.
const MOST_SEARCHES: usize = 8;
const MOST_PATCHES: usize = 1 << 14;

/// All about a body that its way depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Gauge {
    cell: Vec2,
    /// The cells of a spot.
    span: IVec2,
    layers: u32,
    mask: u32,
}

impl Gauge {
    #[inline]
    pub fn of<T: Terrain>(body: &Body, surroundings: &Surroundings<T>) -> Self {
        let cell = surroundings.terrain.map_or(Vec2::splat(PLAIN_CELL), T::cell_size);
        let span = ((body.size - GRAZE as f32) / cell).as_ivec2() + 1;
        Self { cell, span: span.min(IVec2::splat(MOST_SPAN)), layers: body.layers, mask: body.mask }
    }

    #[inline]
    fn centre_of(&self, spot: IVec2) -> DVec2 {
        (spot.as_dvec2() + self.span.as_dvec2() * 0.5) * self.cell.as_dvec2()
    }

    /// The spot whose centre is nearest, of those up to a last one.
    #[inline]
    fn spot_at(&self, point: DVec2, last: IVec2) -> IVec2 {
        let spot = point / self.cell.as_dvec2() - (self.span - 1).as_dvec2() * 0.5;
        spot.as_ivec2().clamp(IVec2::ZERO, last)
    }

    /// The bottom right spot of an area.
    #[inline]
    fn last_spot(&self, area: Vec2) -> IVec2 {
        (((area - GRAZE as f32) / self.cell).as_ivec2() + 1 - self.span).max(IVec2::ZERO)
    }

    /// Looks at the walls in and around the patch with this top left spot.
    fn survey<T: Terrain>(&self, corner: IVec2, ground: &Ground<T>) -> [Footing; PATCH_SPOTS] {
        let (first, last) = (corner - 1, corner + PATCH);
        let (min, max) = (first.as_vec2() * self.cell, (last + self.span).as_vec2() * self.cell);
        let mut blocked = [0_u64; PATCH as usize + 2];
        let Ground { surroundings, bodies, stands } = *ground;
        let stops = |slot| {
            let wall = bodies.get(slot);
            wall.layers & self.mask != 0 && wall.mask & self.layers != 0 && stands(slot)
        };
        bodies.each_wall(Rect { min, max }, surroundings, stops, |min, max| {
            let cell_at = |point: DVec2| (point / self.cell.as_dvec2()).floor().as_ivec2();
            let from = (cell_at(min + GRAZE) + 1 - self.span).max(first) - first;
            let to = cell_at(max - GRAZE).min(last) - first;
            if from.cmple(to).all() {
                let rows = &mut blocked[from.y as usize..=to.y as usize];
                rows.iter_mut().for_each(|row| *row |= (2 << to.x) - (1 << from.x));
            }
        });
        std::array::from_fn(|index| {
            let spot = IVec2::new(index as i32 % PATCH, index as i32 / PATCH) + 1;
            let is_blocked = |spot: IVec2| (blocked[spot.y as usize] >> spot.x & 1) as u8;
            let walls = STEPS.iter().rfold(0, |bits, step| bits << 1 | is_blocked(spot + step));
            Footing { is_blocked: is_blocked(spot) == 1, walls }
        })
    }
}

/// What is at and around a spot.
#[derive(Clone, Copy)]
pub struct Footing {
    is_blocked: bool,
    /// A bit for each of the [`STEPS`] that leads to a blocked spot.
    pub walls: u8,
}

/// The top left spot of a spot's patch, and its index there.
#[inline]
pub fn locate(spot: IVec2) -> (IVec2, usize) {
    let within = spot & (PATCH - 1);
    (spot - within, (within.y * PATCH + within.x) as usize)
}

pub struct Chart {
    pub gauge: Gauge,
    /// Whether the first search is for the goals that are being asked about.
    pub is_aimed: bool,
    last_spot: IVec2,
    patches: FxHashMap<IVec2, [Footing; PATCH_SPOTS]>,
    /// The one that was used last comes first.
    searches: Vec<Search>,
    /// The spot of each goal.
    starts: Vec<IVec2>,
}

impl Chart {
    pub fn new(gauge: Gauge) -> Self {
        let (is_aimed, last_spot, patches, searches, starts) = Default::default();
        Self { gauge, is_aimed, last_spot, patches, searches, starts }
    }

    /// Brings the search for some goals to the front. One goes on while they keep to their spots.
    pub fn aim<T: Terrain>(&mut self, goals: &[Vec2], ground: &Ground<T>) {
        if self.patches.len() > MOST_PATCHES {
            self.patches.clear();
        }
        (self.is_aimed, self.last_spot) = (true, self.gauge.last_spot(ground.surroundings.area));
        self.starts.clear();
        for goal in goals.iter().map(|goal| goal.as_dvec2()) {
            let spot = self.gauge.spot_at(goal, self.last_spot);
            let start = self.open_spot_near(goal, spot, ground).unwrap_or(spot);
            self.starts.push(start);
        }
        let known = self.searches.iter().position(|search| search.starts() == self.starts);
        if known.is_none() && self.searches.len() < MOST_SEARCHES {
            self.searches.push(Search::default());
        }
        let index = known.unwrap_or(self.searches.len() - 1);
        self.searches[..=index].rotate_right(1);
        if known.is_none() {
            let Self { gauge, patches, searches, starts, last_spot, .. } = self;
            searches[0].restart(starts, *last_spot, &mut |corner| {
                *patches.entry(corner).or_insert_with(|| gauge.survey(corner, ground))
            });
        }
    }

    /// The way of a box from a point, if there is one.
    #[inline]
    pub fn way<T: Terrain>(
        &mut self,
        from: DVec2,
        size: Vec2,
        goals: &[Vec2],
        ground: &Ground<T>,
    ) -> Option<Way> {
        let own = self.gauge.spot_at(from, self.last_spot);
        let spot = match self.searches[0].known(own) {
            Some(_) => own,
            None => self.open_spot_near(from, own, ground)?,
        };
        let Self { gauge, patches, searches, .. } = self;
        let mark = searches[0].reach(spot, &mut |corner| {
            *patches.entry(corner).or_insert_with(|| gauge.survey(corner, ground))
        })?;
        let Mark { goal, bend, bend_length, length, walls } = mark;
        let (goal, centre) = (goal as usize, gauge.centre_of(spot));
        let target = if bend_length == 0 { goals[goal].as_dvec2() } else { gauge.centre_of(bend) };
        let beyond = bend_length as f32 * (gauge.cell.element_sum() / (2 * STRAIGHT) as f32);
        let leg = if length == 0 || walls == 0 {
            target - from
        } else if spot != own {
            centre - from
        } else {
            let play = (gauge.span.as_vec2() * gauge.cell - size).max(Vec2::ZERO) * 0.5;
            keep_to_lane(from - centre, target - centre, bend - spot, walls, play)
        };
        let distance = (target - from).as_vec2().length() + beyond;
        Some(Way { goal, distance, leg: leg.as_vec2() })
    }

    /// A spot itself if it is open, or else the open one beside it that is nearest to a point.
    fn open_spot_near<T: Terrain>(
        &mut self,
        point: DVec2,
        spot: IVec2,
        ground: &Ground<T>,
    ) -> Option<IVec2> {
        let (gauge, (corner, index)) = (self.gauge, locate(spot));
        let patch = self.patches.entry(corner).or_insert_with(|| gauge.survey(corner, ground));
        let Footing { is_blocked, walls } = patch[index];
        if !is_blocked {
            return Some(spot);
        }
        let open = (0..).zip(STEPS).filter(|(bit, _)| walls >> bit & 1 == 0);
        let distance = |spot: &IVec2| gauge.centre_of(*spot).distance_squared(point);
        open.map(|(_, step)| spot + step)
            .filter(|spot| *spot == spot.clamp(IVec2::ZERO, self.last_spot))
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}

/// The move between two points, both taken from a spot's centre, on a step to the next spot. A box
/// that is further than `play` off its lane, where a corner would catch it, first goes sideways.
#[inline]
fn keep_to_lane(from: DVec2, mut to: DVec2, step: IVec2, walls: u8, play: Vec2) -> DVec2 {
    if step.x != 0 && step.y != 0 {
        return to - from;
    }
    for side in [step.perp(), -step.perp()] {
        if (0..).zip(STEPS).any(|(bit, corner)| corner == step + side && walls >> bit & 1 == 1) {
            let (side, play) = (side.as_dvec2(), f64::from(play.dot(side.abs().as_vec2())));
            if from.dot(side) > play + GRAZE {
                return side * -from.dot(side);
            }
            to -= side * (to.dot(side) - play).max(0.0);
        }
    }
    to - from
}
