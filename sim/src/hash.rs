//! The hash of what play has changed.

use serde::Serialize;

use crate::{
    actor::{ActorId, identity_by_stamp},
    base::{Name, PLAYERS, StateError, mix},
    map::TileMap,
    sim::Sim,
    tree::{Patch, Tree},
    world::{Play, World, placed_players},
};

impl Sim {
    /// A hash of what play has changed, the same on every machine. What only shows or sounds is no
    /// part of it, and neither is anything that is still as its level has it.
    pub fn hash(&self) -> Result<u64, StateError> {
        let (play, game) = (self.world.play_tree(), self.game_tree()?);
        Ok(mix([play.digest(), game.digest(), self.world.state.actors.digest()]))
    }

    /// Whether the player is there, and has another place or speed than the level gave it.
    pub fn player_has_moved(&self) -> bool {
        let (actors, player) = (&self.world.state.actors, self.world.player());
        actors.live(player).is_some_and(|slot| actors.has_moved(slot))
    }

    /// The part of a Rust game's state that is play.
    pub(crate) fn game_tree(&self) -> Result<Tree, StateError> {
        self.game.play_tree(&|id| token(self.world.identity(ActorId(id))))
    }
}

impl World {
    /// All of play but the actors and a Rust game's state.
    pub(crate) fn play_tree(&self) -> Tree {
        #[derive(Serialize)]
        struct Parts<'a> {
            #[serde(flatten)]
            play: &'a Play,
            player: Tree,
            tiles: Option<u64>,
            profile: Option<Tree>,
        }
        let parts = Parts {
            play: &self.state.play,
            player: self.player_changes(),
            tiles: self.map.as_ref().and_then(TileMap::digest),
            profile: self.kept.data.as_ref().and_then(|bytes| Tree::from_bytes(bytes).ok()),
        };
        let mut tree = Tree::of_play(&parts, &Tree::Whole).expect("the engine's state serialises");
        tree.drop_empty_parts();
        tree
    }

    /// What play has changed of the players' settings, and where they face. Those of the further
    /// players are under their names.
    pub(crate) fn player_changes(&self) -> Tree {
        let seats = placed_players(&self.level, &self.state.actors).zip(&self.state.seats);
        let mut changes = seats.map(|(placed, seat)| Patch::of_play(&placed, &seat.player));
        let mut table = changes.next().unwrap_or_default().to_table();
        if let Tree::Table(entries) = &mut table {
            let others = PLAYERS[1..].iter().zip(changes).filter(|(_, patch)| !patch.is_empty());
            entries.extend(others.map(|(name, patch)| ((*name).into(), patch.to_table())));
        }
        table
    }

    /// What an actor is known by, whatever else its level's file holds.
    pub(crate) fn identity(&self, id: ActorId) -> u64 {
        let remembered = || (!self.exists(id)).then(|| self.remembered_identity(id)).flatten();
        self.state.actors.identity(id).or_else(remembered).unwrap_or_else(|| identity_by_stamp(id))
    }
}

/// How an identity stands in a tree, and so in a trace.
pub(crate) fn token(identity: u64) -> Tree {
    Tree::Text(token_text(identity))
}

pub(crate) fn token_text(identity: u64) -> Name {
    smol_str::format_smolstr!("@{identity:016x}")
}
