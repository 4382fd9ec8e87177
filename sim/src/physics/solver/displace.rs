//! Moving the pieces along one axis so that none enters a wall or another piece.

use glam::Vec2;

use super::{
    PLAY, Scene, Solver,
    links::Links,
    piece::{Piece, Stop},
};
use crate::{
    base::Terrain,
    physics::{
        bounds::{Bounds, SKIN, Side, X, greater, lesser, pick, positive},
        lists::make_room,
        space::meet,
        store::flag,
        walls::Barrier,
    },
};

/// Less than this is rounding, not a move.
const TINY: f64 = 1e-7;
/// A body this many times heavier than another can sweep it along beyond its reach...
const HEAVY: f32 = 2.0;
/// ...by up to this many pixels a tick.
const MOST_SWEEP: f64 = 64.0;

/// A piece's move along the axis being solved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Track {
    pub shift: f64,
    /// How far it can go each way before it, or a row of pieces that it pushes, meets a wall.
    pub room: [f64; 2],
    /// How much further each way its neighbours push it.
    pub pushed: [f64; 2],
    /// The shift that it began with.
    want: f64,
    mass: f32,
}

impl Track {
    /// Brings the shift within the room. When moving walls leave none, those that stand still win.
    #[inline]
    pub fn confine(&mut self) {
        let [back, ahead] = self.room;
        let pushed = greater(lesser(self.shift, ahead), -back);
        self.shift = greater(lesser(pushed, greater(ahead, 0.0)), -greater(back, 0.0));
    }

    #[inline]
    fn give_way(&mut self, side: Side, Push { ideal, limit }: Push) {
        let (to, way) = (self.shift * side.sign(), side as usize);
        let limit = greater(lesser(limit, self.room[way]), to);
        self.pushed[way] = greater(self.pushed[way], lesser(ideal, limit) - to);
    }
}

/// What a neighbour asks of a piece, as distances towards one side.
#[derive(Clone, Copy)]
struct Push {
    /// Where their masses would have it go.
    ideal: f64,
    /// How far it is known to be clear of bodies that it is not paired with.
    limit: f64,
}

/// Passes on pushes, up to one that would sweep a piece beyond its reach, which it returns.
#[inline(always)]
fn push_within_reach(
    tracks: &mut [Track],
    links: impl Iterator<Item = (usize, usize, f64)>,
    side: Side,
) -> Option<(usize, Push)> {
    let (sign, way) = (side.sign(), side as usize);
    for (pusher, pushed, gap) in links {
        let (from, mass) =
            (tracks[pusher].shift * sign + tracks[pusher].pushed[way], tracks[pusher].mass);
        let track = &mut tracks[pushed];
        let to = track.shift * sign;
        // Where they would not overlap this comes to nothing, more quickly than a branch would.
        let ideal = to + (from - to - gap) * f64::from(mass / (mass + track.mass));
        let push = Push { ideal, limit: positive(track.want * sign) + PLAY };
        if mass >= HEAVY * track.mass && lesser(ideal, track.room[way]) > greater(push.limit, to) {
            return Some((pushed, push));
        }
        track.give_way(side, push);
    }
    None
}

impl Solver {
    /// Makes each piece's move along an axis, as far as it can. The links must be fresh.
    pub(super) fn displace<const AXIS: usize, T: Terrain>(&mut self, scene: &Scene<T>) {
        if self.links.any_overlap {
            // An overlap may not deepen, but only a climb lifts what is on top all at once.
            let has_climbed = |piece: u32| self.pieces[piece as usize].climbed;
            let overlaps = self.links.list.iter_mut().filter(|link| link.gap < 0.0);
            overlaps.filter(|link| !has_climbed(link.ahead)).for_each(|link| link.gap = 0.0);
        }
        self.start_tracks(|piece| piece.want[AXIS]);
        self.stops.append(&mut self.flight.landings[AXIS]);
        self.measure_room::<AXIS, T>(scene, PLAY);
        for index in 0..if self.stops.is_empty() { 0 } else { self.tracks.len() } {
            let track = &mut self.tracks[index];
            track.confine();
            let want = track.want;
            // Driven from its course by a moving wall, it may meet walls that it has not looked for.
            if track.shift > positive(want) + PLAY || -track.shift > positive(-want) + PLAY {
                let shift = track.shift;
                self.probe::<AXIS, T>(scene, index as u32, Side::of(shift), shift.abs());
                self.tracks[index].confine();
                self.watch_walls(index as u32);
            }
        }
        let shift = |piece: u32| self.tracks[piece as usize].shift;
        if self.links.list.iter().any(|link| shift(link.back) - shift(link.ahead) > link.gap) {
            self.push::<AXIS, T>(scene, Side::Ahead);
            self.push::<AXIS, T>(scene, Side::Back);
            for Track { shift, pushed: [back, ahead], .. } in &mut self.tracks {
                *shift += *ahead - *back;
            }
            self.hold_back();
        }
        self.apply::<AXIS, T>(scene);
    }

    pub(super) fn start_tracks(&mut self, shift: impl Fn(&Piece) -> f64) {
        self.stops.clear();
        self.tracks.clear();
        make_room(&mut self.tracks, self.pieces.len());
        self.tracks.extend(self.pieces.iter().map(|piece| Track {
            shift: shift(piece),
            room: [f64::INFINITY; 2],
            pushed: [0.0; 2],
            want: shift(piece),
            mass: piece.mass,
        }));
    }

    /// Finds the walls within `play` of each piece's course, and passes their bounds along the links.
    pub(super) fn measure_room<const AXIS: usize, T: Terrain>(
        &mut self,
        scene: &Scene<T>,
        play: f64,
    ) {
        for stop in &self.stops {
            self.tracks[stop.piece as usize].room[stop.side as usize] = stop.room;
        }
        let moving_walls = &scene.walls.space.moving_walls;
        for index in 0..self.near_walls.len() {
            let index = self.near_walls[index];
            let (piece, track) = (&self.pieces[index as usize], self.tracks[index as usize]);
            let may_be_pushed = piece.near_body
                || !moving_walls.is_empty()
                    && moving_walls.any(&scene.reaches[piece.place as usize], |slot| {
                        scene.walls.store.motion(slot).moved != Vec2::ZERO
                    });
            for side in Side::BOTH {
                let distance = track.shift * side.sign();
                let is_floor = AXIS != X && side == Side::Ahead && distance == 0.0;
                if track.room[side as usize].is_infinite()
                    && (may_be_pushed || distance > 0.0 || is_floor)
                {
                    self.probe::<AXIS, T>(scene, index, side, greater(distance, 0.0) + play);
                }
            }
        }
        let tracks = &mut self.tracks[..];
        for side in Side::BOTH {
            if self.stops.iter().any(|stop| stop.side == side) {
                self.links.from(side, |_, piece, next, gap| {
                    let through_next = tracks[next].room[side as usize] + gap;
                    let room = &mut tracks[piece].room[side as usize];
                    *room = lesser(*room, through_next);
                });
            }
        }
    }

    /// Looks for a wall on one side of a piece.
    #[inline]
    fn probe<const AXIS: usize, T: Terrain>(
        &mut self,
        scene: &Scene<T>,
        index: u32,
        side: Side,
        distance: f64,
    ) {
        let piece = &self.pieces[index as usize];
        let mover = if AXIS == X { piece.walker(&scene.walls) } else { piece.mover(&scene.walls) };
        let may_rest = AXIS != X && piece.is_level && !piece.is(flag::RIDING);
        let mut barrier = scene.walls.barrier::<AXIS>(&mover, side, distance);
        if AXIS == X && barrier.is_some_and(|barrier| barrier.gradient > 0.0) {
            self.pieces[index as usize].climbed = true;
            barrier = self.walk(scene, index as usize, side, distance).barrier;
        }
        let Some(Barrier { mut room, obstacle, .. }) = barrier else { return };
        // A body that rests on a wall to within a level's rounding stays just where it is.
        if may_rest && room <= SKIN {
            room = lesser(room, 0.0);
        }
        let known = &mut self.tracks[index as usize].room[side as usize];
        if room < *known {
            *known = room;
            self.stops.push(Stop { piece: index, side, room, obstacle });
        }
    }

    /// Where two pieces would overlap, finds how far the one on a side gives way, as their masses
    /// say, and passes that on.
    #[inline(always)]
    fn push<const AXIS: usize, T: Terrain>(&mut self, scene: &Scene<T>, side: Side) {
        let links = std::mem::take(&mut self.links);
        let mut rest = links.in_order(side);
        // The loop is kept apart from the rare sweep, so that it holds nothing but the tracks.
        while let Some((index, push)) = push_within_reach(&mut self.tracks, &mut rest, side) {
            let swept = self.sweep::<AXIS, T>(scene, index, side, push.ideal.min(MOST_SWEEP));
            self.tracks[index].give_way(side, Push { limit: greater(push.limit, swept), ..push });
        }
        drop(rest);
        self.links = links;
    }

    /// How far a piece can go beyond its reach before it might meet a body that it is not paired with.
    #[cold]
    fn sweep<const AXIS: usize, T: Terrain>(
        &mut self,
        scene: &Scene<T>,
        index: usize,
        side: Side,
        mut distance: f64,
    ) -> f64 {
        let (piece, walls) = (&self.pieces[index], &scene.walls);
        let (bounds, own_reach) = (piece.bounds(), scene.reaches[piece.place as usize]);
        let mut strip = bounds.beyond(AXIS, side, distance).rounded();
        (strip.min[1 - AXIS], strip.max[1 - AXIS]) =
            (own_reach.min[1 - AXIS], own_reach.max[1 - AXIS]);
        let mut stop_short_of = |other: &Bounds| {
            if bounds.gap(other, AXIS, side.opposite()) < 0.0 {
                distance = lesser(distance, bounds.gap(other, AXIS, side));
            }
        };
        walls.space.sleepers.each(&strip, |slot| stop_short_of(&walls.store.bounds(slot)));
        walls.space.each_awake(&strip, |place| {
            let reach = &scene.reaches[place as usize];
            let is_paired = meet(reach, &own_reach);
            if !is_paired && meet(reach, &strip) {
                stop_short_of(&Bounds { min: reach.min.as_dvec2(), max: reach.max.as_dvec2() });
            }
        });
        if distance > 0.0 {
            self.probe::<AXIS, T>(scene, index as u32, side, distance);
            self.watch_walls(index as u32);
        }
        distance
    }

    /// Shortens moves until no two pieces overlap. Standing still is always allowed, so one pass
    /// each way is enough, and a shorter move cannot end in a wall.
    pub(super) fn hold_back(&mut self) {
        let tracks = &mut self.tracks[..];
        // Two that meet head on share the room between them, or the first pass would favour one.
        for link in &self.links.list {
            let [back, ahead] = [link.back, link.ahead].map(|piece| tracks[piece as usize].shift);
            if (back > 0.0) & (ahead < 0.0) & (back - ahead - link.gap > 0.0) {
                let share = greater(link.gap, 0.0) / (back - ahead);
                self.pending.extend([(link.back, back * share), (link.ahead, ahead * share)]);
            }
        }
        for (piece, most) in self.pending.drain(..) {
            let shift = &mut tracks[piece as usize].shift;
            *shift = lesser(shift.abs(), most.abs()).copysign(most);
        }
        hold_behind(tracks, &self.links, Side::Back);
        hold_behind(tracks, &self.links, Side::Ahead);
    }

    fn apply<const AXIS: usize, T: Terrain>(&mut self, scene: &Scene<T>) {
        if AXIS == X {
            self.climb_slopes(scene);
        }
        for (piece, track) in self.pieces.iter_mut().zip(&self.tracks) {
            let is_made = (track.shift.abs() <= TINY) | (AXIS == X && piece.climbed);
            piece.centre[AXIS] += pick(is_made, 0.0, track.shift);
        }
    }
}

/// Stops each piece short of the next one towards a side.
#[inline(always)]
fn hold_behind(tracks: &mut [Track], links: &Links, side: Side) {
    for (next, piece, gap) in links.in_order(side.opposite()) {
        let (own, next) = (tracks[piece].shift * side.sign(), tracks[next].shift * side.sign());
        let held = lesser(own, positive(next + gap));
        tracks[piece].shift = pick(own - next - gap > 0.0, held, own) * side.sign();
    }
}
