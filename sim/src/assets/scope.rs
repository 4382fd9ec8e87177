//! The names that are in reach while a level is being built.

use std::{collections::BTreeSet, sync::Arc};

use super::{Assets, Sprites};
use crate::{
    art,
    base::{Checker, Frame, Name, Sprite, unknown},
    text::{FontId, Fonts},
    vars::Vars,
};

/// Beside a level, the folders whose PNG files are sprites. The first that has a name counts.
pub const SPRITE_FOLDERS: [&str; 2] = ["assets/sprites", "sprites"];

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
        let paths = SPRITE_FOLDERS.map(|folder| format!("{folder}/{name}.png"));
        let mut places =
            self.folders.iter().flat_map(|near| paths.iter().map(move |path| (near, path)));
        let stays_inside = !name.split(['/', '\\']).any(|part| part == "..");
        let sprite = match places.find(|(near, path)| stays_inside && near.exists(path)) {
            Some((near, path)) => Arc::new(Frame::from(near.picture(path)?).into()),
            None => self.built_in_sprites.get(name).cloned().ok_or_else(|| {
                let mut known = self.sprite_files();
                known.extend(self.sprites.keys().chain(self.built_in_sprites.keys()).cloned());
                unknown("sprite", name, known)
            })?,
        };
        self.sprites.insert(name.into(), Arc::clone(&sprite));
        Ok(sprite)
    }

    /// The names of the files in the sprite folders.
    pub fn sprite_files(&self) -> BTreeSet<Name> {
        self.folders.iter().flat_map(|near| sprite_files(*near)).collect()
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
