//! Sums that do not depend on the order of their terms.

use std::ops::AddAssign;

/// Terms of single precision, added in double. Unless they are half a billion times apart nothing
/// is rounded, so neither the order of the bodies nor a mirror shows in the total.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum(f64);

impl Sum {
    #[inline]
    pub fn of(term: f32) -> Self {
        Self(term.into())
    }

    #[inline]
    pub fn total(self) -> f32 {
        self.0 as f32
    }

    /// The total divided by another, rounded only once.
    #[inline]
    pub fn over(self, divisor: Self) -> f32 {
        (self.0 / divisor.0) as f32
    }
}

impl AddAssign<f32> for Sum {
    #[inline]
    fn add_assign(&mut self, term: f32) {
        self.0 += f64::from(term);
    }
}

impl AddAssign for Sum {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}
