//! A game behind a pointer. The engine is compiled once, not again for each game's type.

use std::any::Any;

use super::Game;
use crate::{
    base::StateError,
    draw::Canvas,
    tree::{self, Rename, Tree},
    world::World,
};

/// A [`Game`] type, as a value.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    actions: Option<&'static [&'static str]>,
    pub(crate) fresh: fn() -> Box<dyn AnyGame>,
}

impl Rules {
    /// The rules of a game; `()` for a plain level.
    pub fn of<G: Game>() -> Self {
        let has_code = std::any::TypeId::of::<G>() != std::any::TypeId::of::<()>();
        Self { actions: has_code.then_some(G::ACTIONS), fresh: || Box::new(G::default()) }
    }

    /// Whether there is any Rust code, which may do what no level file shows.
    pub fn has_code(&self) -> bool {
        self.actions.is_some()
    }

    /// The actions that its code handles; `None` for a plain level.
    pub fn actions(&self) -> Option<&'static [&'static str]> {
        self.actions
    }
}

pub(crate) trait AnyGame: Any + Send + Sync {
    fn start(&mut self, world: &mut World);
    fn update(&mut self, world: &mut World);
    fn draw(&self, world: &World, canvas: &mut Canvas);
    fn draw_hud(&self, world: &World, canvas: &mut Canvas);
    fn duplicate(&self) -> Box<dyn AnyGame>;
    fn tree(&self, rename: Rename) -> Result<Tree, StateError>;
    fn play_tree(&self, rename: Rename) -> Result<Tree, StateError>;
    /// Another game of this type, read from MessagePack.
    fn read(&self, bytes: &[u8]) -> Result<Box<dyn AnyGame>, tree::Mismatch>;
    #[cfg(feature = "inspect")]
    fn inspected(&self) -> &dyn crate::inspect::Inspected;
}

impl<G: Game> AnyGame for G {
    fn start(&mut self, world: &mut World) {
        Game::start(self, world);
    }

    fn update(&mut self, world: &mut World) {
        Game::update(self, world);
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        Game::draw(self, world, canvas);
    }

    fn draw_hud(&self, world: &World, canvas: &mut Canvas) {
        Game::draw_hud(self, world, canvas);
    }

    #[cfg(feature = "inspect")]
    fn inspected(&self) -> &dyn crate::inspect::Inspected {
        self
    }

    fn duplicate(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn tree(&self, rename: Rename) -> Result<Tree, StateError> {
        Tree::renaming(self, rename)
    }

    fn play_tree(&self, rename: Rename) -> Result<Tree, StateError> {
        Tree::of_play(self, rename)
    }

    fn read(&self, bytes: &[u8]) -> Result<Box<dyn AnyGame>, tree::Mismatch> {
        Ok(Box::new(tree::read::<G>(bytes)?))
    }
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}
