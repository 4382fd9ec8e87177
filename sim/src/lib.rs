//! The pure core of Cuelight: the game as plain data, and the functions that step and picture it.
//!
//! It has no files, clock, threads or globals. A [`Sim`] takes one [`base::Input`] a tick and gives
//! a [`base::Snapshot`], a report, a hash or a save; the same inputs give the same bits anywhere.
//! Games depend on the `cuelight` crate, which loads levels and re-exports what they need.

pub mod action;
pub mod actor;
mod art;
pub mod assets;
pub mod base;
pub mod camera;
pub mod control;
pub mod draw;
pub mod game;
mod hash;
pub mod hud;
pub mod interact;
pub mod level;
pub mod map;
pub mod physics;
pub mod report;
pub mod save;
#[cfg(feature = "schema")]
mod schema;
mod sim;
pub mod sound;
pub mod text;
pub mod trace;
mod tree;
pub mod vars;
pub mod world;

pub use sim::Sim;
