//! Cuelight, a 2D game engine whose every play can be recorded, replayed, saved and searched.

mod app;
mod engine;
pub mod error;
pub mod files;
pub mod keys;
mod load;
pub mod media;
pub mod outputs;
pub mod scenario;
mod status;
mod tiled;
pub mod tools;
pub mod window;

pub use app::{App, Opened};
pub use cuelight_sim as sim;
pub use cuelight_sim::game::Game;
pub use engine::{Engine, catch_panic};
pub use include_dir;
pub use serde;
#[cfg(feature = "test")]
pub use tools::{cli, harness::Harness};

/// All that a game usually needs, for `use cuelight::prelude::*`.
pub mod prelude {
    pub use cuelight_sim::{
        action::Outcome,
        actor::{ActorId, Component, Interactable, Traits},
        base::{Cell, Color, Input, Name, Random, Rect, TICK, Vec2, button, vec2},
        draw::Canvas,
        game::{Ease, Game, Timer, Tween},
        hud::{Placement, Screen},
        map::{DungeonSpec, IslandSpec, Moves, TileMap},
        physics::{Body, Physics},
        text::{Align, Anchor, TextStyle},
        world::{Event, Touched, World},
    };
    pub use serde::{Deserialize, Serialize};

    pub use crate::App;
    #[cfg(feature = "test")]
    pub use crate::Harness;
}
