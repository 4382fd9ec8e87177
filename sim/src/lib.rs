//! The pure core of Cuelight: the game as plain data, and the functions that step and picture it.
//!
//! It has no files, clock, threads or globals. A `Sim` takes one `Input` a tick and gives
//! a `Snapshot`, a report, a hash or a save; the same inputs give the same bits anywhere.
//! Games depend on the `cuelight` crate, which loads levels and has [`api`] as `cuelight::sim`.

mod action;
mod actor;
pub mod api;
mod art;
mod assets;
mod base;
mod camera;
mod control;
mod dialogue;
mod draw;
mod flow;
mod game;
mod hash;
mod hud;
#[cfg(feature = "inspect")]
mod inspect;
mod interact;
mod language;
mod level;
mod looks;
mod map;
mod menu;
mod physics;
mod raster;
mod report;
mod requests;
mod save;
#[cfg(feature = "schema")]
mod schema;
mod sim;
mod sound;
mod text;
mod trace;
mod tree;
mod vars;
mod world;

/// The one door for `cuelight`, the tests and the benchmarks. Any release may change what is behind it.
#[doc(hidden)]
pub mod internal {
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }

    open!(
        action, actor, assets, base, camera, control, draw, game, hud, interact, language, level,
        map, menu, physics, raster, report, save, sound, text, trace, vars, world
    );
    #[cfg(feature = "inspect")]
    open!(inspect);
    pub use crate::{requests::Need, sim::Sim};
}
