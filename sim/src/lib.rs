//! The pure core of Cuelight: the game as plain data, and the functions that step and picture it.

pub mod base;
pub mod camera;
pub mod control;
pub mod map;
pub mod physics;
pub mod sound;
