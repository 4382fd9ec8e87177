//! What stands in for `ggrs` in a build without it. As it has no values, the linker drops its users.

use std::time::Duration;

use super::{packed::Packed, prediction::Prediction, wire::Wire};

pub const IS_BUILT: bool = false;

pub enum Rollback {}

impl Rollback {
    pub fn new(_: Wire, _: usize, _: usize) -> Self {
        unreachable!("no lobby opens in this build")
    }

    pub fn poll(&mut self) -> Option<usize> {
        match *self {}
    }

    pub fn silence(&self) -> Duration {
        match *self {}
    }

    pub fn ticks(&self) -> Option<usize> {
        match *self {}
    }

    pub fn ticks_ahead(&self) -> i32 {
        match *self {}
    }

    pub fn advance(&mut self, _: Packed, _: &mut Prediction) -> usize {
        match *self {}
    }
}
