use std::collections::BTreeSet;

use super::Part;
use crate::{
    action::{PICKUP, RESTART},
    art,
    assets::sprite_files,
    base::Name,
};

/// The names that a level defines, which decide what the objects of its map mean.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// Its actors, whose names objects must leave alone.
    pub actors: BTreeSet<Name>,
    /// Its prefabs. An object whose class is one of them is made from it.
    pub prefabs: BTreeSet<Name>,
    /// Its actions, the built-in ones and those of game code.
    pub actions: BTreeSet<Name>,
    /// Its sprites and the built-in ones.
    pub sprites: BTreeSet<Name>,
    /// Its kinds of particles.
    pub particles: BTreeSet<Name>,
    /// The prefabs that have a sprite, and `player` if that has one.
    pub dressed: BTreeSet<Name>,
    /// Whether it says `player: null`.
    pub playerless: bool,
}

impl Vocabulary {
    /// The names in a level's files, the one whose word counts most first.
    pub fn of(parts: &[Part], code_actions: &[&str]) -> Self {
        let specs = || parts.iter().map(|part| part.spec);
        let built_in_actions =
            code_actions.iter().copied().chain([PICKUP, RESTART]).map(Name::from);
        let sprite_files = parts.iter().flat_map(|part| sprite_files(part.assets));
        let unlisted_sprites = sprite_files.chain(art::sprites().map(|(name, _)| name));
        let prefabs =
            specs().flat_map(|spec| &spec.prefabs.0).map(|(name, it)| (name.as_str(), it));
        let players = specs().filter_map(|spec| Some(("player", spec.player_in(0)??)));
        let dressed = prefabs.chain(players).filter(|(_, spec)| spec.sprite.is_some());
        Self {
            dressed: dressed.map(|(name, _)| name.into()).collect(),
            actors: specs().flat_map(|spec| spec.actors.names().cloned()).collect(),
            prefabs: specs().flat_map(|spec| spec.prefabs.0.keys().cloned()).collect(),
            actions: specs()
                .flat_map(|spec| spec.actions.0.keys().cloned())
                .chain(built_in_actions)
                .collect(),
            sprites: specs()
                .flat_map(|spec| spec.sprites.0.keys().cloned())
                .chain(unlisted_sprites)
                .collect(),
            particles: specs().flat_map(|spec| spec.particles.0.keys().cloned()).collect(),
            playerless: specs().find_map(|spec| spec.player.as_ref()).is_some_and(Option::is_none),
        }
    }
}
