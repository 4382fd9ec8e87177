//! Cuelight, a 2D game engine whose every play can be recorded, replayed, saved and searched.
//!
//! A game is a level in YAML, and a type of your own with an update for each tick.
//! `cuelight new DIR` starts one.
//!
//! ```
//! use cuelight::prelude::*;
//!
//! /// All that the game remembers. It is saved, rewound and replayed with the world.
//! #[derive(Clone, Default, Serialize, Deserialize)]
//! struct Rush {
//!     ticks: u32,
//! }
//!
//! impl Game for Rush {
//!     fn update(&mut self, world: &mut World) {
//!         self.ticks += 1;
//!         if world.tagged("coin").is_empty() {
//!             world.end(if self.ticks < 60 { Outcome::Won } else { Outcome::Lost });
//!         }
//!     }
//! }
//!
//! let level = "
//! player: { x: 100, y: 100 }
//! actors: [{ x: 160, y: 100, sprite: coin, tags: [coin], components: [{ type: trigger, action: pickup }] }]";
//!
//! // A test holds buttons and reads the report, with no window.
//! let mut game = Harness::from_text(&App::new::<Rush>("rush"), level);
//! game.hold(["right"], 30).expect("vars.coin", 1).expect("outcome", "won");
//! ```
//!
//! To play `assets/level.yaml` in a window, `main` is `frontend::run(cuelight::app!(Rush))`, where
//! `frontend` is the crate `cuelight-macroquad` or `cuelight-sdl`.
//!
//! [`Game`] is what you implement, [`World`](prelude::World) all that it can see and do, and
//! [`Canvas`](prelude::Canvas) what it draws on. The [`prelude`] has the rest.
//!
//! # Features
//!
//! All are on by default. A player's build has none.
//!
//! | Feature | Gives |
//! |---|---|
//! | `test` | `Harness`, `cli::main`, and the commands `run`, `test`, `check` and `strings` |
//! | `explore` | The command `explore`, and `test --coverage` |
//! | `watch` | `--watch` in a window |
//! | `rewind` | The keys that rewind, freeze, step and change speed, and the debug view |
//! | `tools` | Those four |
//! | `online` | `--host`, `--join` and the effect `online`, on a desktop. A game that needs it asks for it |
//! | `schema` | The command `schema` |
//! | `shaping` | Text in Arabic, Hebrew, Devanagari and their like. A game that needs it asks for it |
//! | `ship` | The `cuelight` program |

// A page has no command line and no disk, and the linker drops the code for them.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod app;
mod aseprite;
mod engine;
pub mod error;
mod files;
mod import;
mod keys;
mod ldtk;
mod load;
mod media;
mod mistakes;
mod online;
mod outputs;
#[cfg(target_family = "wasm")]
mod page;
mod scenario;
mod status;
mod storage;
mod tiled;
mod tools;
pub mod window;

pub use app::{App, Opened};
#[doc(inline)]
pub use cuelight_sim::api::{self as sim, game::Game};
pub use engine::Engine;
pub use include_dir;
pub use scenario::Scenario;
pub use serde;
#[cfg(feature = "test")]
pub use tools::harness::Harness;

/// A game's binary with no window.
#[cfg(feature = "test")]
pub mod cli {
    pub use crate::tools::cli::main;
}

/// All that a game usually needs, for `use cuelight::prelude::*`.
pub mod prelude {
    #[doc(inline)]
    pub use cuelight_sim::api::{
        action::Outcome,
        actor::{ActorId, Component, Interactable, Member, Traits},
        base::{
            Blend, Cell, Color, Input, Name, Pad, Random, Rect, Stick, TICK, Vec2, button, vec2,
        },
        draw::{Canvas, Depth, SpriteStyle},
        flow::{Chase, Way},
        game::{Ease, ForShow, Game, Timer, Tween},
        hud::{Choice, Placement, Screen},
        language::{Words, words},
        looks::{FloatStyle, Light, Spray},
        map::{DungeonSpec, IslandSpec, Moves, TileMap},
        physics::{Body, Physics},
        sound::Playback,
        text::{Align, Anchor, TextStyle},
        world::{Event, Slot, Touched, World},
    };
    pub use serde::{Deserialize, Serialize};

    pub use crate::App;
    #[cfg(feature = "test")]
    pub use crate::Harness;
}

/// The one door for the `cuelight` program, the tests and the benchmarks. Any release may change
/// what is behind it.
#[doc(hidden)]
pub mod internal {
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }

    open!(files, keys, media, outputs, scenario);
    #[cfg(feature = "test")]
    open!(tools);
    pub use cuelight_sim::internal as sim;

    #[cfg(feature = "ship")]
    pub use crate::load::ParsedLevels;
    pub use crate::{
        engine::catch_panic,
        window::paint::{Painter, Rasteriser, Renderer},
    };
}
