//! The names that are in reach while a level is being built.

use std::{collections::BTreeSet, sync::Arc};

use super::{Assets, Sprites};
use crate::{
    art,
    base::{Checker, Frame, Name, Optional, Sprite, order, unknown},
    text::{FontId, Fonts},
    vars::Vars,
};

/// Beside a level, the folders whose files are sprites. The first that has a name counts.
pub const SPRITE_FOLDERS: [&str; 2] = ["assets/sprites", "sprites"];
/// The endings of those files. The first that a name has counts.
pub const SPRITE_ENDINGS: [&str; 3] = ["png", "aseprite", "ase"];

/// A kind of thing that one part of a level names and another refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Action,
    Conversation,
    Panel,
    Particles,
    Prefab,
    Screen,
    Sound,
}

pub(crate) struct Scope<'a> {
    pub fonts: Fonts,
    pub vars: Vars,
    pub sprites: Sprites,
    built_in_sprites: Sprites,
    /// The surroundings of each file of the level, the level's own first.
    folders: Vec<&'a dyn Assets>,
    declared: BTreeSet<(Kind, Name)>,
}

impl<'a> Scope<'a> {
    pub fn new(folders: Vec<&'a dyn Assets>) -> Self {
        let (fonts, vars, sprites, declared) = Default::default();
        Self { fonts, vars, sprites, built_in_sprites: art::sprites().collect(), folders, declared }
    }

    pub fn declare(&mut self, kind: Kind, names: impl IntoIterator<Item = impl Into<Name>>) {
        self.declared.extend(names.into_iter().map(|name| (kind, name.into())));
    }

    /// Notes a fault under `key` unless the name, if there is one, was declared.
    pub fn refer(&self, check: &mut Checker, key: &str, kind: Kind, name: Option<&Name>) {
        if let Some(name) = name.filter(|name| !self.declared.contains(&(kind, (*name).clone()))) {
            let known = self.declared.iter().filter(|(other, _)| *other == kind);
            let kind = format!("{kind:?}").to_lowercase();
            check.fault(key, unknown(&kind, name, known.map(|(_, name)| name)));
        }
    }

    pub fn refer_to_font(&self, check: &mut Checker, key: &str, font: Option<&FontId>) {
        check.ok(key, self.fonts.check(font));
    }

    /// The sprite of a name: the level's own, else a file in a sprite folder, else a built-in one.
    pub fn sprite(&mut self, name: &str) -> Result<Arc<Sprite>, String> {
        if let Some(sprite) = self.sprites.get(name) {
            return Ok(sprite.clone());
        }
        // The name may be that of a file, or of a tag or slice of one.
        let stems = name.match_indices('/').map(|(at, _)| &name[..at]);
        for stem in [name].into_iter().chain(stems.rev()) {
            if let Some((near, path)) = self.sprite_file(stem, usize::from(stem != name)) {
                let sprites = match near.artwork(&path)?.filter(|_| Optional::Aseprite.is_kept()) {
                    Some(artwork) => artwork.sprites(stem, Default::default()),
                    None => vec![(stem.into(), Frame::from(near.picture(&path)?).into())],
                };
                self.add_sprites(sprites);
                break;
            }
        }
        let sprite = self.sprites.get(name).or(self.built_in_sprites.get(name)).cloned();
        let sprite = sprite.ok_or_else(|| {
            let mut known = self.sprite_files();
            known.extend(self.sprites.keys().chain(self.built_in_sprites.keys()).cloned());
            unknown("sprite", name, known)
        })?;
        self.sprites.insert(name.into(), Arc::clone(&sprite));
        Ok(sprite)
    }

    /// Takes those whose names are still free.
    pub fn add_sprites(&mut self, sprites: Vec<(Name, Sprite)>) {
        for (name, sprite) in sprites {
            self.sprites.entry(name).or_insert_with(|| sprite.into());
        }
    }

    /// The file of a name in a sprite folder, with any ending from that at an index on.
    fn sprite_file(&self, name: &str, first_ending: usize) -> Option<(&'a dyn Assets, String)> {
        let endings = &SPRITE_ENDINGS[first_ending..];
        let in_folder =
            |folder| endings.iter().map(move |ending| format!("{folder}/{name}.{ending}"));
        let paths = || SPRITE_FOLDERS.into_iter().flat_map(in_folder);
        let mut places =
            self.folders.iter().flat_map(|near| paths().map(move |path| (*near, path)));
        let stays_inside = !name.split(['/', '\\']).any(|part| part == "..");
        places.find(|(near, path)| stays_inside && near.exists(path))
    }

    /// The names of the files in the sprite folders.
    pub fn sprite_files(&self) -> BTreeSet<Name> {
        order::gather(self.folders.iter().flat_map(|near| sprite_files(*near)))
    }

    /// The fonts, vars and sprites, with every built-in sprite whose name is still free.
    pub fn finish(mut self) -> (Fonts, Vars, Sprites) {
        self.built_in_sprites.extend(self.sprites);
        (self.fonts, self.vars, self.built_in_sprites)
    }
}

/// The names of the sprites in the folders beside one file.
pub(crate) fn sprite_files(near: &dyn Assets) -> impl Iterator<Item = Name> {
    SPRITE_FOLDERS.into_iter().flat_map(|folder| near.pictures_in(folder))
}
