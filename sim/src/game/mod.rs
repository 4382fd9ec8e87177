//! Games written in Rust, and what they are given to work with.

mod erased;
mod for_show;
mod timing;

use serde::{Serialize, de::DeserializeOwned};

pub(crate) use erased::AnyGame;
pub use erased::Rules;
pub use for_show::ForShow;
pub use timing::{Ease, Timer, Tween};

use crate::{base::Rect, draw::Canvas, world::World};

/// A game's own state and rules.
///
/// The state is saved, hashed, reported, rewound and replayed with the world, so it must hold all
/// that `update` depends on: no clock, no globals, no walk over a `HashMap`, no skipped field.
/// Wrap what only shows in [`ForShow`].
///
/// ```
/// # use cuelight::prelude::*;
/// #[derive(Clone, Default, Serialize, Deserialize)]
/// struct Hopper {
///     hops: u32,
/// }
///
/// impl Game for Hopper {
///     fn update(&mut self, world: &mut World) {
///         self.hops += u32::from(world.pressed(button::JUMP));
///         world.set("hops", self.hops);
///     }
/// }
/// ```
pub trait Game: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The actions that levels may name and that `update` handles, as [`Event::Action`](crate::world::Event::Action).
    const ACTIONS: &'static [&'static str] = &[];

    /// For the playtester: paths of the report that tell no states apart, such as `game.history`.
    /// It finds most of those by itself.
    const IGNORE: &'static [&'static str] = &[];

    /// For the playtester: paths of numbers that are better the higher they are, such as `vars.gold`.
    const MAXIMIZE: &'static [&'static str] = &[];

    /// Runs as each level begins, and not when a save is loaded.
    fn start(&mut self, world: &mut World) {
        let _ = world;
    }

    /// Runs each tick before anything moves. It does not run while a screen is open, and once the
    /// game has ended it runs only to deliver events.
    fn update(&mut self, world: &mut World);

    /// Draws over the world and under the panels.
    fn draw(&self, world: &World, canvas: &mut Canvas) {
        let _ = (world, canvas);
    }

    /// Draws over the HUD.
    fn draw_hud(&self, world: &World, canvas: &mut Canvas) {
        let _ = (world, canvas);
    }

    /// For the playtester: the places in the view that can be clicked now. While there are none, it
    /// tries actors, cells, what the game draws, and points all over the view.
    fn clickable(&self, world: &World) -> Vec<Rect> {
        let _ = world;
        Vec::new()
    }
}

/// A plain level: no rules but its own.
impl Game for () {
    fn update(&mut self, _: &mut World) {}
}
