//! What a playtester may know of a game: what tells its states apart, and what there is to reach.
//! No player's build has this.

mod digest;
mod landmarks;
mod measure;
mod reading;
mod roles;

pub use digest::{Key, blend};
pub use landmarks::{Landmark, LandmarkKind, Stay};
pub use measure::{Measure, Shape};
pub use reading::{Fact, Motion};
pub use roles::{Role, Roles};

use self::digest::Digester;
use crate::{
    action::Effect,
    base::{Name, Rect, Snapshot},
    dialogue::Does,
    draw::Canvas,
    game::Game,
    level::Level,
    map::TileMap,
    menu::Choice,
    physics::Physics,
    sim::Sim,
    tree::Tree,
    vars::Value,
    world::World,
};

/// What a game's code tells the playtester.
#[derive(Clone, Copy, Debug)]
pub struct Hints {
    /// [`Game::IGNORE`].
    pub ignore: &'static [&'static str],
    /// [`Game::MAXIMIZE`].
    pub maximize: &'static [&'static str],
}

/// A game of any type, as the playtester sees it.
pub(crate) trait Inspected {
    fn hints(&self) -> Hints;
    fn clickable(&self, world: &World) -> Vec<Rect>;
    fn digest(&self, digester: Digester) -> Key;
}

impl<G: Game> Inspected for G {
    fn hints(&self) -> Hints {
        Hints { ignore: G::IGNORE, maximize: G::MAXIMIZE }
    }

    fn clickable(&self, world: &World) -> Vec<Rect> {
        Game::clickable(self, world)
    }

    /// State that does not serialise is for the audit to report.
    fn digest(&self, digester: Digester) -> Key {
        self.serialize(digester).unwrap_or_default().0
    }
}

impl Sim {
    /// What its code tells the playtester.
    pub fn hints(&self) -> Hints {
        self.game.inspected().hints()
    }

    /// Pictures only what game code draws, and gives the first mistake that it made in that.
    pub fn sketch(&self, out: &mut Snapshot) -> Option<String> {
        let (world, level) = (&self.world, &self.world.level);
        out.reset(level.view.x as u32, level.view.y as u32, level.background);
        world.mistake.apart(|| {
            let canvas = &mut Canvas::new(world, out, 1.0);
            self.game.draw(world, canvas);
            self.game.draw_hud(world, canvas);
        })
    }

    /// The places in the view that game code says can be clicked.
    pub fn clickable(&self) -> Vec<Rect> {
        self.game.inspected().clickable(&self.world)
    }

    /// About how many bytes a clone comes to hold that it shares with no other.
    pub fn weight(&self) -> usize {
        let world = &self.world;
        let values = self.game.tree(&Tree::Whole).map_or(0, |tree| tree.size());
        let slots = world.slots().map(|(_, slot)| slot.bytes().len()).sum::<usize>();
        let tiles = world.map().map_or(0, |map| 1024 * map.edited_blocks().count().min(8));
        let words = 96 * (world.log().count() + world.vars().changed().count());
        4096 + 160 * world.actor_count() + 12 * values + slots + tiles + words
    }
}

impl World {
    /// Whether the open screens began with the pause menu.
    #[doc(hidden)]
    pub fn is_in_pause_menu(&self) -> bool {
        self.state
            .play
            .screens
            .first()
            .is_some_and(|screen| screen.name.as_deref() == Some("pause"))
    }

    /// The choices of the open screen that can be picked, each with its index.
    #[doc(hidden)]
    pub fn open_choices(&self) -> impl Iterator<Item = (usize, &Choice)> {
        let all =
            self.screen().into_iter().flat_map(|(screen, _)| screen.choices.iter().enumerate());
        all.filter(|(_, choice)| self.allows(&choice.shown_if) && self.is_enabled(choice))
    }
}

impl Level {
    /// Its map before any edit.
    #[doc(hidden)]
    pub fn first_map(&self) -> Option<&TileMap> {
        self.map.as_ref()
    }

    /// The boxes of the static actors that it places.
    #[doc(hidden)]
    pub fn blocks(&self) -> impl Iterator<Item = Rect> {
        let bodies = (0..self.cast.len()).map(|slot| self.cast.actor(slot).0);
        bodies
            .filter(|it| it.physics == Physics::Static)
            .map(|it| Rect::centred(it.position, it.size))
    }

    /// Whether a click on its map can run an action.
    #[doc(hidden)]
    pub fn takes_clicks(&self) -> bool {
        let has_action = |map: &TileMap| map.tiles().iter().any(|it| it.on_click.is_some());
        self.map.as_ref().is_some_and(|map| self.on_click.is_some() || has_action(map))
    }

    /// The strings that its conditions compare vars with, such as a password.
    #[doc(hidden)]
    pub fn awaited_words(&self) -> Vec<Name> {
        let (mut conditions, mut effects) =
            (Vec::new(), Vec::from_iter(self.actions.0.values().flatten()));
        while let Some(effect) = effects.pop() {
            if let Effect::If { condition, then, otherwise } = effect {
                conditions.push(condition);
                effects.extend(then.iter().chain(otherwise));
            }
        }
        let choices = self.screens.values().flat_map(|screen| &screen.choices);
        conditions.extend(choices.flat_map(|it| it.shown_if.iter().chain(&it.enabled_if)));
        self.dialogue.each_step(|step| {
            if let Does::Offer(branches) | Does::Decide(branches) = &step.does {
                conditions.extend(branches.iter().flat_map(|branch| &branch.condition));
            }
        });
        let words = conditions.into_iter().filter_map(|condition| match &condition.equals {
            Some(Value::Text(word)) => Some(word.clone()),
            _ => None,
        });
        words.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}
