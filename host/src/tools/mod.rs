//! What an author's build has and a player's has not. Each part is a Cargo feature.

#[cfg(feature = "test")]
pub mod capture;
#[cfg(feature = "test")]
pub mod cli;
#[cfg(feature = "explore")]
pub mod explore;
#[cfg(feature = "test")]
pub(crate) mod harness;
#[cfg(feature = "test")]
pub mod pack;
#[cfg(feature = "test")]
mod parallel;
#[cfg(feature = "test")]
pub mod trial;
#[cfg(feature = "watch")]
pub(crate) mod watch;
#[cfg(feature = "test")]
mod words;
