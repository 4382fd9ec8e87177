//! Boxes in double precision, so that touching means the same in every corner of the world.

use glam::{DVec2, Vec2};

use crate::base::{Rect, TICKS_PER_SECOND};

/// The index of the horizontal axis.
pub const X: usize = 0;
/// The index of the vertical axis.
pub const Y: usize = 1;

/// Boxes this near touch, and boxes that overlap by no more slide past each other. It absorbs
/// the rounding in a level's numbers, and is well under half of the smallest body.
pub const SKIN: f64 = 1.0 / 512.0;

/// The length of a tick in seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// One of the two directions along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Left or up.
    Back,
    /// Right or down.
    Ahead,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Back, Self::Ahead];

    /// The direction of a signed distance.
    #[inline]
    pub fn of(distance: f64) -> Self {
        if distance < 0.0 { Self::Back } else { Self::Ahead }
    }

    #[inline]
    pub fn sign(self) -> f64 {
        match self {
            Self::Back => -1.0,
            Self::Ahead => 1.0,
        }
    }

    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::Back => Self::Ahead,
            Self::Ahead => Self::Back,
        }
    }

    /// The normal of a surface that lies on this side of a body.
    pub fn normal(self, axis: usize) -> Vec2 {
        along(axis, -self.sign()).as_vec2()
    }
}

/// The vector of a signed length along an axis.
#[inline]
pub fn along(axis: usize, length: f64) -> DVec2 {
    if axis == X { DVec2::new(length, 0.0) } else { DVec2::new(0.0, length) }
}

/// The lesser of two numbers, in one instruction where `f64::min` spends four on NaN.
#[inline]
pub fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The greater of two numbers; see [`lesser`].
#[inline]
pub fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The greater of a number and zero, where its sign cannot be predicted. A browser branches to
/// choose between floats, so there the sign bit masks the rest.
#[inline(always)]
pub fn positive(number: f64) -> f64 {
    let bits = number.to_bits();
    match cfg!(target_family = "wasm") {
        true => f64::from_bits(bits & (bits >> 63).wrapping_sub(1)),
        false => greater(number, 0.0),
    }
}

/// The first number if a condition holds and else the second, without the branch that `if` makes.
#[inline]
pub fn pick(condition: bool, first: f64, second: f64) -> f64 {
    let mask = u64::from(condition).wrapping_neg();
    f64::from_bits(first.to_bits() & mask | second.to_bits() & !mask)
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

/// When and how a moving box first touches another.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// The fraction of the move that is made by then.
    pub time: f64,
    pub axis: usize,
}

impl Bounds {
    #[inline]
    pub fn centred(centre: DVec2, size: Vec2) -> Self {
        let half = size.as_dvec2() * 0.5;
        Self { min: centre - half, max: centre + half }
    }

    #[inline]
    pub fn shifted(&self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box that holds this one all along a move.
    #[inline]
    pub fn swept(&self, by: DVec2) -> Self {
        Self { min: self.min - (-by).map(positive), max: self.max + by.map(positive) }
    }

    /// The strip that one face passes over in moving outwards.
    #[inline]
    pub fn beyond(&self, axis: usize, side: Side, distance: f64) -> Self {
        let mut strip = self.grown(-SKIN / 2.0);
        (strip.min[axis], strip.max[axis]) = match side {
            Side::Back => (self.min[axis] - distance - SKIN, self.min[axis] + SKIN),
            Side::Ahead => (self.max[axis] - SKIN, self.max[axis] + distance + SKIN),
        };
        strip
    }

    /// The distance from one of its faces to the facing side of another box.
    #[inline]
    pub fn gap(&self, other: &Self, axis: usize, side: Side) -> f64 {
        match side {
            Side::Back => self.min[axis] - other.max[axis],
            Side::Ahead => other.min[axis] - self.max[axis],
        }
    }

    /// How far either must move along each axis to part them; negative where they are apart.
    #[inline]
    pub fn depth(&self, other: &Self) -> DVec2 {
        (self.max - other.min).min(other.max - self.min)
    }

    /// The nearest box in single precision.
    #[inline]
    pub fn rounded(&self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }

    /// Where a straight move first runs into another box. Grazing it is no meeting.
    pub fn meeting(&self, by: DVec2, other: &Self) -> Option<Meeting> {
        let core = self.grown(-SKIN / 2.0);
        let (mut enter, mut leave, mut axis) = (f64::NEG_INFINITY, f64::INFINITY, X);
        for candidate in [X, Y] {
            let (side, speed) = (Side::of(by[candidate]), by[candidate].abs());
            let near = core.gap(other, candidate, side);
            let far = -core.gap(other, candidate, side.opposite());
            if far <= 0.0 || near >= speed {
                return None;
            }
            if speed > 0.0 {
                leave = leave.min(far / speed);
                if near / speed >= enter {
                    (enter, axis) = (near / speed, candidate);
                }
            }
        }
        let time = self.gap(other, axis, Side::of(by[axis])) / by[axis].abs();
        (enter < leave).then_some(Meeting { time: time.max(0.0), axis })
    }
}
