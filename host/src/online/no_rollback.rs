//! What stands in for `ggrs` in a build without it. As it has no values, the linker drops its users.

use std::{convert::Infallible, time::Duration};

use super::{packed::Packed, prediction::Prediction, wire::Wire};

pub const IS_BUILT: bool = false;

/// The field is private, or the compiler would warn of the code that follows the making of one.
pub struct Rollback(Infallible);

impl Rollback {
    pub fn new(_: Wire, _: usize, _: usize) -> Self {
        unreachable!("no lobby opens in this build")
    }

    pub fn poll(&mut self) -> Option<usize> {
        match self.0 {}
    }

    pub fn silence(&self) -> Duration {
        match self.0 {}
    }

    pub fn ticks(&self) -> Option<usize> {
        match self.0 {}
    }

    pub fn ticks_ahead(&self) -> i32 {
        match self.0 {}
    }

    pub fn advance(&mut self, _: Packed, _: &mut Prediction) -> usize {
        match self.0 {}
    }
}
