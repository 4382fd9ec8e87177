//! Bounces along one axis. They go in rounds, and those of a round that share a piece are one event.

use super::{
    Groups, Scene, Solver,
    impulse::{Lane, SAME_SPEED, Surface},
    piece::Piece,
    sum::Sum,
};
use crate::{
    base::TICK,
    physics::{
        bounds::{Side, Y, greater},
        lists::{make_room, refit},
    },
};

/// Two that still close in after bouncing this often in a tick stay together.
const MOST_BOUNCES: u8 = 12;
/// In place of a piece, a wall; in place of a spring, the end of a list.
const NONE: u32 = u32::MAX;

/// A contact that has some elasticity.
#[derive(Clone, Copy, Debug)]
struct Spring {
    /// The piece behind and the piece ahead.
    ends: [u32; 2],
    /// The next spring of each.
    next: [u32; 2],
    elasticity: f32,
    /// The speed of the wall, if one end is a wall.
    wall_speed: f32,
    /// A rebound that is no faster than this is rest.
    least: f32,
    bounces: u8,
    is_listed: bool,
}

/// A spring whose ends close in, as it would bounce by itself.
#[derive(Clone, Copy, Debug)]
struct Blow {
    /// The ends that give way; the first always does.
    ends: [u32; 2],
    /// How much the first end's speed changes against the other's. In single precision, two that
    /// bounce for ever would gain the same rounding each time.
    change: f64,
}

/// A piece's part in the bounces.
#[derive(Clone, Copy, Debug)]
struct Tally {
    first_spring: u32,
    /// Its place among those that are struck in this round, if it is.
    place: u32,
}

/// The sums over a piece's blows, and at the leader of an event over all of that.
#[derive(Clone, Copy, Debug, Default)]
struct Shares {
    impulse: Sum,
    asked: Sum,
    given: Sum,
}

/// Working memory for bounces.
#[derive(Debug, Default)]
pub struct Bounces {
    springs: Vec<Spring>,
    tallies: Vec<Tally>,
    /// The springs at which a speed has changed.
    listed: Vec<u32>,
    blows: Vec<Blow>,
    /// The pieces that take a blow in this round, and whether they take several.
    struck: Vec<(u32, bool)>,
    shares: Vec<Shares>,
}

impl Solver {
    pub(super) fn bounce<const AXIS: usize, T>(&mut self, scene: &Scene<T>) {
        self.find_springs::<AXIS, T>(scene);
        let (bounces, lanes) = (&mut self.bounces, &mut self.lanes[..]);
        bounces.settle_lone_springs(lanes);
        while bounces.find_blows(lanes) {
            if bounces.strike_alone(lanes) {
                bounces.strike_together(lanes, &mut self.groups);
            }
            bounces.list_springs_of_struck();
        }
    }

    fn find_springs<const AXIS: usize, T>(&mut self, scene: &Scene<T>) {
        let (Bounces { springs, tallies, .. }, pieces) = (&mut self.bounces, &self.pieces);
        // A rebound that gravity would undo within the tick is rest.
        let least = |piece: &Piece| {
            SAME_SPEED + if AXIS == Y { piece.gravity.abs() * TICK * 1.05 } else { 0.0 }
        };
        let spring = |ends, elasticity, wall_speed, least| Spring {
            ends,
            next: [NONE; 2],
            elasticity,
            wall_speed,
            least,
            bounces: 0,
            is_listed: true,
        };
        springs.clear();
        make_room(
            springs,
            self.stops.len() + if self.any.elastic { self.links.list.len() } else { 0 },
        );
        for stop in &self.stops {
            let piece = &pieces[stop.piece as usize];
            let Surface { elasticity, speed, .. } = Surface::of::<AXIS, T>(stop, piece, scene);
            if elasticity > 0.0 {
                let mut ends = [stop.piece; 2];
                ends[stop.side as usize] = NONE;
                let spring = spring(ends, elasticity, speed, least(piece));
                if piece.near_body {
                    springs.push(spring);
                } else if let Some(blow) = spring.blow(&self.lanes) {
                    blow.deal(&mut self.lanes);
                }
            }
        }
        for link in self.links.list.iter().filter(|_| self.any.elastic) {
            let [a, b] = [link.back, link.ahead].map(|piece| &pieces[piece as usize]);
            let elasticity = greater(a.elasticity, b.elasticity);
            if elasticity > 0.0 {
                let least = greater(least(a), least(b));
                springs.push(spring([link.back, link.ahead], elasticity, 0.0, least));
            }
        }
        if springs.is_empty() {
            return;
        }
        tallies.clear();
        refit(tallies, pieces.len(), Tally { first_spring: NONE, place: NONE });
        for (index, spring) in (0..).zip(springs.iter_mut()) {
            for (end, next) in spring.ends.into_iter().zip(&mut spring.next) {
                if let Some(tally) = tallies.get_mut(end as usize) {
                    *next = std::mem::replace(&mut tally.first_spring, index);
                }
            }
        }
    }
}

impl Spring {
    #[inline(always)]
    fn blow(&self, lanes: &[Lane]) -> Option<Blow> {
        // One that rests against a wall is part of the wall, and has no speed to give.
        let [back, ahead] = Side::BOTH.map(|side| {
            let lane = lanes.get(self.ends[side as usize] as usize)?;
            (!lane.held[side as usize] || lane.speed.abs() > SAME_SPEED).then_some(lane.speed)
        });
        let speed = |end: Option<f32>| f64::from(end.unwrap_or(self.wall_speed));
        let (closing, elasticity) = (speed(back) - speed(ahead), f64::from(self.elasticity));
        if closing * elasticity <= self.least.into() || self.bounces == MOST_BOUNCES {
            return None;
        }
        let change = (1.0 + elasticity) * closing;
        Some(match (back, ahead) {
            (Some(_), Some(_)) => Blow { ends: self.ends, change: -change },
            (Some(_), None) => Blow { ends: [self.ends[0], NONE], change: -change },
            (None, _) => Blow { ends: [ahead.map(|_| self.ends[1])?, NONE], change },
        })
    }
}

impl Blow {
    #[inline(always)]
    fn deal(&self, lanes: &mut [Lane]) {
        let [first, second] = self.ends.map(|end| end as usize);
        let own = f64::from(lanes[first].mass);
        let kick = |lane: &mut Lane, by: f64| lane.speed = (f64::from(lane.speed) + by) as f32;
        let share = lanes.get_mut(second).map_or(1.0, |other| {
            let mass = own + f64::from(other.mass);
            kick(other, -self.change * (own / mass));
            f64::from(other.mass) / mass
        });
        kick(&mut lanes[first], self.change * share);
    }

    /// The momentum that the first end gains, and the second loses.
    #[inline]
    fn impulse(&self, lanes: &[Lane]) -> f32 {
        let own = lanes[self.ends[0] as usize].mass;
        let other = lanes.get(self.ends[1] as usize);
        self.change as f32 * other.map_or(own, |other| own * other.mass / (own + other.mass))
    }
}

impl Bounces {
    /// Most springs share no piece with another, and bounce once at most. The rest are listed.
    fn settle_lone_springs(&mut self, lanes: &mut [Lane]) {
        for (index, spring) in (0..).zip(&self.springs) {
            let is_first = |end: u32| {
                self.tallies.get(end as usize).is_none_or(|tally| tally.first_spring == index)
            };
            if spring.next != [NONE; 2] || !is_first(spring.ends[0]) || !is_first(spring.ends[1]) {
                self.listed.push(index);
            } else if let Some(blow) = spring.blow(lanes) {
                blow.deal(lanes);
            }
        }
    }

    /// Returns whether any listed spring bounces.
    fn find_blows(&mut self, lanes: &[Lane]) -> bool {
        for index in self.listed.drain(..) {
            let spring = &mut self.springs[index as usize];
            spring.is_listed = false;
            let Some(blow) = spring.blow(lanes) else { continue };
            spring.bounces += 1;
            for piece in blow.ends {
                if let Some(tally) = self.tallies.get_mut(piece as usize) {
                    match self.struck.get_mut(tally.place as usize) {
                        Some((_, takes_several)) => *takes_several = true,
                        None => {
                            tally.place = self.struck.len() as u32;
                            self.struck.push((piece, false));
                        }
                    }
                }
            }
            self.blows.push(blow);
        }
        !self.blows.is_empty()
    }

    /// Deals the blows that share no piece with another, and returns whether any are left.
    fn strike_alone(&mut self, lanes: &mut [Lane]) -> bool {
        self.blows.retain(|blow| {
            let mut tallies = blow.ends.iter().filter_map(|&end| self.tallies.get(end as usize));
            let is_shared = tallies.any(|tally| self.struck[tally.place as usize].1);
            if !is_shared {
                blow.deal(lanes);
            }
            is_shared
        });
        !self.blows.is_empty()
    }

    /// Deals the blows of each event at once, all scaled by the one factor at which the event keeps
    /// as much of its energy as its elasticity says. For a lone blow that factor would be 1.
    fn strike_together(&mut self, lanes: &mut [Lane], events: &mut Groups) {
        let Self { blows, struck, shares, tallies, .. } = self;
        shares.clear();
        shares.resize(struck.len(), Shares::default());
        events.reset(struck.len());
        let place = |piece: u32| tallies[piece as usize].place;
        for blow in &*blows {
            let ([first, second], impulse) = (blow.ends, blow.impulse(lanes));
            shares[place(first) as usize].impulse += impulse;
            if second != NONE {
                shares[place(second) as usize].impulse += -impulse;
                events.join(place(first), place(second));
            }
        }
        for blow in blows.drain(..) {
            let asked = blow.impulse(lanes) * blow.change as f32;
            shares[events.leader(place(blow.ends[0])) as usize].asked += asked;
        }
        for (place, &(piece, _)) in (0..).zip(&*struck) {
            let impulse = shares[place as usize].impulse.total();
            let given = impulse * (impulse / lanes[piece as usize].mass);
            shares[events.leader(place) as usize].given += given;
        }
        for (place, &(piece, _)) in (0..).zip(&*struck) {
            let Shares { asked, given, .. } = shares[events.leader(place) as usize];
            let lane = &mut lanes[piece as usize];
            if given.total() > 0.0 {
                lane.speed +=
                    shares[place as usize].impulse.total() / lane.mass * asked.over(given);
            }
        }
    }

    fn list_springs_of_struck(&mut self) {
        for (piece, _) in self.struck.drain(..) {
            self.tallies[piece as usize].place = NONE;
            let mut index = self.tallies[piece as usize].first_spring;
            while let Some(spring) = self.springs.get_mut(index as usize) {
                if !std::mem::replace(&mut spring.is_listed, true) {
                    self.listed.push(index);
                }
                index = spring.next[usize::from(spring.ends[1] == piece)];
            }
        }
    }
}
