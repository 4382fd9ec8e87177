//! What the cross-crate tests share.

#[cfg(target_os = "linux")]
pub mod desktop;
pub mod random_play;
pub mod relay;

/// The pages of the manual that have Rust in them, so that it runs as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/explore.md")]
#[doc = include_str!("../../docs/games.md")]
#[doc = include_str!("../../docs/languages.md")]
#[doc = include_str!("../../docs/looks.md")]
#[doc = include_str!("../../docs/maps.md")]
#[doc = include_str!("../../docs/menus.md")]
#[doc = include_str!("../../docs/physics.md")]
#[doc = include_str!("../../docs/crowds.md")]
#[doc = include_str!("../../docs/players.md")]
pub struct Manual;
