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
        bounds::{Meeting, SKIN, Side, X, Y, along},
    },
};

/// A move of more pixels a tick than this is fast.
const FAST: f64 = 4.0;
/// A body that stops short changes what the others meet, so pairs are gone over this many times.
const ROUNDS: usize = 4;

/// A piece's straight course through the tick.
#[derive(Clone, Copy, Debug)]
struct Course {
    /// The whole move, without the parts that are too slow to matter.
    by: DVec2,
    /// The fraction of it that is made.
    until: f64,
    end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Clear,
    /// At a wall, along an axis; a slope has no obstacle.
    Wall(usize, Option<Obstacle>),
    /// At another piece, along an axis.
    Body(usize),
    /// It cannot fly: it is pressed against another piece, or among moving walls.
    Grounded,
}

impl Course {
    fn is_slanted(&self) -> bool {
        self.by.x != 0.0 && self.by.y != 0.0
    }

    fn is_fast(&self) -> bool {
        self.by != DVec2::ZERO && self.end != End::Grounded
    }
}

/// Working memory for flights.
#[derive(Debug, Default)]
pub struct Flight {
    courses: Vec<Course>,
    /// The walls that flights have ended at, for each axis.
    pub landings: [Vec<Stop>; 2],
}

impl Solver {
    pub(super) fn fly<T: Terrain>(&mut self, scene: &Scene<T>, impacts: &mut Vec<Contact>) {
        if !self.pieces.iter().any(|piece| piece.want.x.abs() > FAST) {
            return;
        }
        let courses = &mut self.flight.courses;
        courses.clear();
        courses.extend(self.pieces.iter().map(|piece| course_past_walls(piece, scene)));
        for _ in 0..ROUNDS {
            let mut changed = false;
            for pair in &self.pairs {
                changed |= shorten(&self.pieces, courses, pair.map(|piece| piece as usize));
            }
            if !changed {
                break;
            }
        }
        // These miss each other, as they might not on their way along x and then along y.
        self.pairs.retain(|pair| {
            let [a, b] = pair.map(|piece| &courses[piece as usize]);
            !(a.is_fast()
                && b.is_fast()
                && a.end == End::Clear
                && b.end == End::Clear
                && cross(a, b))
        });
        for (index, (piece, course)) in self.pieces.iter_mut().zip(&*courses).enumerate() {
            if let Some((axis, side, obstacle)) = follow(piece, course) {
                self.flight.landings[axis].push(Stop {
                    piece: index as u32,
                    side,
                    room: 0.0,
                    obstacle,
                });
                if course.until > 0.0 {
                    impacts.push(Contact {
                        body: piece.slot,
                        other: obstacle,
                        normal: side.normal(axis),
                        began: true,
                    });
                }
            }
        }
    }
}

fn course_past_walls<T: Terrain>(piece: &Piece, scene: &Scene<T>) -> Course {
    let by = DVec2::select(piece.want.abs().cmpgt(DVec2::splat(FAST)), piece.want, DVec2::ZERO);
    let (walls, course) = (&scene.walls, Course { by, until: 1.0, end: End::Clear });
    if !piece.near_wall || !course.is_slanted() {
        return course;
    }
    let path = piece.bounds().swept(by).rounded();
    if walls.space.moving_walls.any(&path, |slot| walls.store.motion(slot).moved != Vec2::ZERO) {
        return Course { end: End::Grounded, ..course };
    }
    match walls.cast(&piece.mover(walls), by) {
        Some((Meeting { time, axis }, obstacle)) => {
            Course { by, until: time, end: End::Wall(axis, obstacle) }
        }
        None => course,
    }
}

/// Whether moving along one axis at a time would give the wrong answer for two courses.
fn cross(a: &Course, b: &Course) -> bool {
    a.by.abs().max(b.by.abs()).min_element() > 0.0
}

/// Ends two pieces' courses where they meet, and returns whether that changed anything.
fn shorten(pieces: &[Piece], courses: &mut [Course], mut pair: [usize; 2]) -> bool {
    // First both move, and then only the one whose course is the longer.
    if courses[pair[0]].until < courses[pair[1]].until {
        pair.swap(0, 1);
    }
    let [longer, shorter] = pair.map(|piece| {
        let course = courses[piece];
        if course.end == End::Grounded { Course { by: DVec2::ZERO, ..course } } else { course }
    });
    if !cross(&longer, &shorter) {
        return false;
    }
    let [first, second] = pair.map(|piece| pieces[piece].bounds());
    let together = (longer.by - shorter.by) * shorter.until;
    let alone = longer.by * (longer.until - shorter.until);
    let (time, axis) = if let Some(meeting) = first.meeting(together, &second) {
        (meeting.time * shorter.until, meeting.axis)
    } else if let Some(meeting) = first.shifted(together).meeting(alone, &second) {
        (shorter.until + meeting.time * (longer.until - shorter.until), meeting.axis)
    } else {
        return false;
    };
    let is_pressed = first.depth(&second).min_element() >= -SKIN
        && time * longer.by.abs().max(shorter.by.abs())[axis] <= SKIN;
    let mut changed = false;
    for course in courses.get_disjoint_mut(pair).into_iter().flatten() {
        if course.is_fast() && time < course.until {
            let (until, end) =
                if is_pressed { (1.0, End::Grounded) } else { (time, End::Body(axis)) };
            *course = Course { until, end, ..*course };
            changed = true;
        }
    }
    changed
}

/// Flies a piece along its course, leaving it the rest of its move. Returns the wall that it meets.
fn follow(piece: &mut Piece, course: &Course) -> Option<(usize, Side, Obstacle)> {
    if !course.is_fast() {
        return None;
    }
    let mut made = course.by * course.until;
    let mut rest = piece.want - made;
    let mut landing = None;
    match course.end {
        End::Wall(axis, Some(obstacle)) => {
            landing = Some((axis, Side::of(course.by[axis]), obstacle));
            rest[axis] = 0.0;
        }
        // It goes on far enough to catch up with one that is slowly moving off.
        End::Body(axis) => {
            let slow = piece.want - course.by;
            rest = along(axis, (rest - slow)[axis].clamp(-2.0 * FAST, 2.0 * FAST)) + slow;
            if axis == X && course.is_slanted() {
                rest[Y] = course.by.y * (1.0 - course.until);
            }
        }
        _ => {}
    }
    if !course.is_slanted() {
        // Walls have not been looked for on this course, and the move along its axis will.
        rest += std::mem::take(&mut made);
    }
    piece.centre += made;
    piece.want = rest;
    landing
}
