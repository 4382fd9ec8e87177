use crate::base::{Vec2, vec2};

/// Angles this near the cone's edge count as on it, and so outside, whatever the rounding.
const EDGE: f64 = 1e-12;

/// The directions that lie less than some angle from a facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    pub(super) axis: [f64; 2],
    /// The half angle's cosine times its own magnitude: a square that keeps the sign, so that one
    /// comparison serves cones on either side of 180 degrees and needs no root.
    pub(super) threshold: f64,
}

impl Cone {
    /// The cone that reaches `half_angle` degrees to each side of `facing`. From 180 on it has no
    /// blind spot.
    pub fn new(facing: f32, half_angle: f64) -> Self {
        let cosine = libm::cos(half_angle.to_radians());
        let threshold = if half_angle >= 180.0 { -2.0 } else { cosine * cosine.abs() + EDGE };
        Self { axis: axis_of(facing), threshold }
    }

    /// Whether an offset from the cone's tip lies inside it. No offset at all always does.
    #[inline]
    pub fn contains(&self, offset: Vec2) -> bool {
        let (x, y) = (f64::from(offset.x), f64::from(offset.y));
        let (along, squared) = (x * self.axis[0] + y * self.axis[1], x * x + y * y);
        along * along.abs() > self.threshold * squared || squared == 0.0
    }
}

/// The unit vector of a facing in degrees.
pub fn direction_of(facing: f32) -> Vec2 {
    let [x, y] = axis_of(facing);
    vec2(x as f32, y as f32)
}

fn axis_of(facing: f32) -> [f64; 2] {
    let (sine, cosine) = libm::sincos((f64::from(facing) % 360.0).to_radians());
    [cosine, sine]
}

/// The facing of a direction, in degrees from 0 up to 360. It is exact along axes and diagonals.
pub fn facing_of(direction: Vec2) -> f32 {
    let degrees = libm::atan2(direction.y.into(), direction.x.into()).to_degrees();
    (degrees.rem_euclid(360.0) as f32 + 0.0) % 360.0
}
