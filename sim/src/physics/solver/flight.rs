//! Fast moves on a slant. Going along x and then along y would take a body round things that it
//! should hit and into things that it should miss, so it first flies straight until it meets one.

use glam::{DVec2, Vec2};

use super::{
    Scene, Solver,
    piece::{Piece, Stop},
};
use crate::{
    base::Terrain,
    physics::{
        body::{Contact, Obstacle},
        bounds::{Meeting, SKIN, Side, X, Y},
        store::flag,
    },
};

/// A move of more pixels a tick than this is fast.
const FAST: f64 = 4.0;
/// One that stops short changes what the others meet. Those that still meet after this many
/// rounds stay where they are...
const ROUNDS: usize = 6;
/// ...and after this many, so do all that are linked to them.
const MOST_ROUNDS: usize = 16;

/// A piece's straight course through the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Course {
    /// The whole move, without the parts that are too slow to matter; zero if it does not fly.
    by: DVec2,
    /// The fraction of it that is made.
    until: f64,
    end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Clear,
    /// At a wall, along an axis.
    Wall(usize, Obstacle),
    /// At another piece's side.
    Beside,
    /// At another piece's top or bottom, along which it can slide for this much of the tick.
    Over(f64),
}

impl Course {
    /// That of a piece which makes its whole move afterwards, an axis at a time.
    const NONE: Self = Self { by: DVec2::ZERO, until: 1.0, end: End::Clear };

    fn flies(&self) -> bool {
        self.by != DVec2::ZERO
    }

    /// Of two ends to one course, the lesser wins.
    fn order(&self) -> (bool, f64, f64) {
        let slide = if let End::Over(time) = self.end { time } else { f64::MIN };
        (self.flies(), self.until, slide)
    }
}

/// Working memory for flights.
#[derive(Debug, Default)]
pub struct Flight {
    courses: Vec<Course>,
    /// The pairs in which a piece flies.
    pairs: Vec<[usize; 2]>,
    /// The earlier ends that a round has found for pieces.
    shorter: Vec<(usize, Course)>,
    /// The walls that flights have ended at, for each axis.
    pub landings: [Vec<Stop>; 2],
}

impl Solver {
    pub(super) fn fly<T: Terrain>(&mut self, scene: &Scene<T>, impacts: &mut Vec<Contact>) {
        if self.is_upright(scene) || !self.pieces.iter().any(|piece| piece.want.x.abs() > FAST) {
            return;
        }
        self.plot_courses(scene);
        self.end_courses();
        let Flight { courses, landings, .. } = &mut self.flight;
        for (index, (piece, course)) in self.pieces.iter_mut().zip(&*courses).enumerate() {
            follow(piece, course);
            if let End::Wall(axis, obstacle) = course.end {
                let side = Side::of(course.by[axis]);
                landings[axis].push(Stop { piece: index as u32, side, room: 0.0, obstacle });
                let impact = Contact {
                    body: piece.slot,
                    other: obstacle,
                    normal: side.normal(axis),
                    began: true,
                };
                impacts.extend((course.until > 0.0).then_some(impact));
            }
        }
    }

    /// Ends each course where it first meets another. All the pairs of a round see the same courses.
    fn end_courses(&mut self) {
        let Flight { courses, pairs, shorter, .. } = &mut self.flight;
        for round in 0..=MOST_ROUNDS {
            shorter.clear();
            for &pair in &*pairs {
                shorten(&self.pieces, courses, pair, round >= ROUNDS, shorter);
            }
            if shorter.is_empty() {
                return;
            }
            for &(piece, course) in &*shorter {
                if course.order() < courses[piece].order() {
                    courses[piece] = course;
                }
            }
        }
        let (groups, unsettled) = (&mut self.groups, courses.len() as u32);
        groups.reset(courses.len() + 1);
        pairs.iter().for_each(|pair| groups.join(pair[0] as u32, pair[1] as u32));
        shorter.iter().for_each(|&(piece, _)| groups.join(unsettled, piece as u32));
        for &piece in pairs.as_flattened() {
            if groups.leader(piece as u32) == groups.leader(unsettled) {
                courses[piece] = Course::NONE;
            }
        }
    }

    /// A piece flies if it is fast along both axes, or along one and near a piece fast along the other.
    fn plot_courses<T: Terrain>(&mut self, scene: &Scene<T>) {
        let (Flight { courses, pairs, .. }, pieces) = (&mut self.flight, &self.pieces);
        let is_slanted = |by: DVec2| by.abs().min_element() > FAST;
        courses.clear();
        courses.extend(pieces.iter().map(|piece| {
            if is_slanted(piece.want) { course_past_walls(piece, scene) } else { Course::NONE }
        }));
        let all_pairs = self.pairs.iter().map(|pair| pair.map(|piece| piece as usize));
        for pair in all_pairs.clone() {
            if is_slanted(pieces[pair[0]].want.abs().max(pieces[pair[1]].want.abs())) {
                for piece in pair.into_iter().filter(|&piece| !is_slanted(pieces[piece].want)) {
                    courses[piece] = course_past_walls(&pieces[piece], scene);
                }
            }
        }
        pairs.clear();
        pairs.extend(all_pairs.filter(|pair| pair.iter().any(|&piece| courses[piece].flies())));
    }
}

fn course_past_walls<T: Terrain>(piece: &Piece, scene: &Scene<T>) -> Course {
    let by = DVec2::select(piece.want.abs().cmpgt(DVec2::splat(FAST)), piece.want, DVec2::ZERO);
    let (walls, clear) = (&scene.walls, Course { by, ..Course::NONE });
    if !piece.near_wall || !clear.flies() {
        return clear;
    }
    // Moving walls go an axis at a time, and so must all that has to do with them.
    let is_moving = |slot| walls.store.motion(slot).moved != Vec2::ZERO;
    if piece.is(flag::RIDING)
        || walls.space.moving_walls.any(&piece.bounds().swept(by).rounded(), is_moving)
    {
        return Course::NONE;
    }
    walls.cast(&piece.mover(walls), by).map_or(clear, |(Meeting { time, axis }, obstacle)| Course {
        by,
        until: time,
        end: obstacle.map_or(End::Clear, |obstacle| End::Wall(axis, obstacle)),
    })
}

/// Lists the courses of two pieces as they end where they meet, if that is sooner.
fn shorten(
    pieces: &[Piece],
    courses: &[Course],
    mut pair: [usize; 2],
    give_up: bool,
    found: &mut Vec<(usize, Course)>,
) {
    // First both move, and then only the one whose course is the longer.
    let length = |piece: usize| (courses[piece].until, pieces[piece].slot);
    if length(pair[0]) < length(pair[1]) {
        pair.swap(0, 1);
    }
    let [longer, shorter] = pair.map(|piece| courses[piece]);
    let [first, second] = pair.map(|piece| pieces[piece].bounds());
    let stages =
        [(0.0, shorter.until, longer.by - shorter.by), (shorter.until, longer.until, longer.by)];
    let mut moved = first;
    let Some((Meeting { time, axis }, speed)) =
        stages.into_iter().find_map(|(start, end, speed)| {
            let by = speed * (end - start);
            let meeting = (by != DVec2::ZERO).then(|| moved.meeting(by, &second)).flatten();
            moved = moved.shifted(by * meeting.map_or(1.0, |meeting| meeting.time));
            meeting.map(|Meeting { time, axis }| {
                (Meeting { time: start + time * (end - start), axis }, speed)
            })
        })
    else {
        return;
    };
    let is_at_corner = moved.depth(&second)[1 - axis] <= 2.0 * SKIN;
    let is_pressed = !is_at_corner
        && first.depth(&second).min_element() >= -SKIN
        && time * speed[axis].abs() <= SKIN;
    let end = if axis == Y || is_at_corner {
        End::Over(-moved.gap(&second, X, Side::of(speed.x).opposite()) / 2.0 / speed.x.abs())
    } else {
        End::Beside
    };
    for piece in
        pair.into_iter().filter(|&piece| courses[piece].flies() && time < courses[piece].until)
    {
        let ended = Course { until: time, end, ..courses[piece] };
        found.push((piece, if is_pressed || give_up { Course::NONE } else { ended }));
    }
}

/// Flies a piece along its course, leaving it the rest of its move.
fn follow(piece: &mut Piece, course: &Course) {
    let slow = piece.want - course.by;
    let mut rest = course.by * (1.0 - course.until);
    // It goes on towards another piece only far enough to catch one that is slowly moving off.
    let catch_up = |distance: f64| distance.clamp(-2.0 * FAST, 2.0 * FAST);
    match course.end {
        End::Clear => {}
        End::Wall(axis, _) => rest[axis] = 0.0,
        End::Beside => rest.x = catch_up(rest.x),
        End::Over(time) => {
            rest = DVec2::new(course.by.x * time.min(1.0 - course.until), catch_up(rest.y))
        }
    }
    piece.centre += course.by * course.until;
    piece.want = slow + rest;
}
