//! A level: its description, and what never changes while it is played.

mod backdrop;
mod build;
mod cast;
mod parts;
mod spec;
mod vocabulary;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub use parts::{Imported, Part};
pub use spec::{BackgroundSpec, LevelSpec, ViewSpec, WorldSpec};
pub use vocabulary::Vocabulary;

use crate::{
    action::{Actions, Effect},
    actor::{Actors, Blueprint, Names, Player},
    assets::Sprites,
    base::{Color, Name, PicturePoint, Rect, Sprite, Vec2, button, unknown},
    camera::CameraSpec,
    hud::{Hud, Screen},
    map::{Backdrop, HoverSpec, Minimap, Projection, TileMap},
    sound::Sound,
    text::Fonts,
    vars::Vars,
};

/// What never changes while a level is played. All copies of a world share one.
pub struct Level {
    pub(crate) title: Option<String>,
    pub(crate) view: Vec2,
    pub(crate) area: Vec2,
    pub(crate) gravity: f32,
    pub(crate) seed: u64,
    pub(crate) sleeping: bool,
    pub(crate) background: Color,
    pub(crate) backdrops: Vec<Backdrop>,
    pub(crate) camera: CameraSpec,
    /// The map before any edit.
    pub(crate) map: Option<TileMap>,
    pub(crate) minimap: Option<Minimap>,
    pub(crate) hover: HoverSpec,
    /// The action that a click on the map runs.
    pub(crate) on_click: Option<Name>,
    pub(crate) fonts: Fonts,
    pub(crate) sprites: Sprites,
    /// The size of the largest sprite, which bounds how far a picture can be from its actor's box.
    pub(crate) sprite_reach: Vec2,
    pub(crate) sounds: BTreeMap<Name, Sound>,
    pub(crate) prefabs: BTreeMap<Name, Blueprint>,
    pub(crate) vars: Vars,
    pub(crate) actions: Actions,
    pub(crate) start: Vec<Effect>,
    pub(crate) screens: BTreeMap<Name, Arc<Screen>>,
    pub(crate) hud: Hud,
    pub(crate) buttons: BTreeMap<Name, Vec<Name>>,
    /// The actions that game code handles.
    pub(crate) code_actions: &'static [&'static str],
    /// The names of the actors that it starts with.
    pub(crate) actor_names: Names,
    /// The names that `spawn` effects give.
    pub(crate) spawned_names: BTreeSet<Name>,
    /// The levels that `goto` effects lead to.
    pub(crate) exits: BTreeSet<Name>,
}

/// A level with the actors that it starts with.
pub struct Stage {
    pub(crate) level: Arc<Level>,
    pub(crate) actors: Actors,
    pub(crate) player: Option<Player>,
}

impl Stage {
    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// A hash of how it begins, by which a level is still known once it is renamed.
    pub fn fingerprint(&self) -> u64 {
        const ACTORS_SAMPLED: usize = 256;
        let (level, actors) = (&self.level, &self.actors);
        let sample = actors.iter().take(ACTORS_SAMPLED);
        let sample: Vec<_> = sample
            .map(|(id, traits)| (actors.name(id), actors.bodies.rect(id.slot()), traits))
            .collect();
        let facts =
            (level.view, level.area, level.gravity, level.seed, &level.vars, actors.len(), sample);
        xxhash_rust::xxh3::xxh3_64(&rmp_serde::to_vec(&facts).unwrap_or_default())
    }
}

impl Level {
    /// The title, if the level gives one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The size of the logical screen.
    pub fn view(&self) -> Vec2 {
        self.view
    }

    /// The part of the view that the panels leave for the world.
    pub fn viewport(&self) -> Rect {
        self.hud.viewport
    }

    /// Where the panel of a name is in the view.
    pub fn panel(&self, name: &str) -> Option<Rect> {
        self.hud.panel(name)
    }

    /// The size of the play area.
    pub fn area(&self) -> Vec2 {
        self.area
    }

    /// The downward acceleration, in pixels a second squared.
    pub fn gravity(&self) -> f32 {
        self.gravity
    }

    /// Where a point of the ground plane is in the picture.
    #[inline]
    pub fn project(&self, ground: Vec2) -> PicturePoint {
        self.map.as_ref().map_or(PicturePoint(ground), |map| map.project(ground))
    }

    /// Whether the ground plane is drawn as diamonds, rather than as it is.
    #[inline]
    pub(crate) fn is_isometric(&self) -> bool {
        self.map.as_ref().is_some_and(|map| map.layout().projection == Projection::Isometric)
    }

    /// From the centre of an actor of this size to the point of it that is drawn on a whole pixel.
    #[inline]
    pub(crate) fn grip(&self, size: Vec2) -> Vec2 {
        if self.is_isometric() { Vec2::ZERO } else { size * -0.5 }
    }

    /// The fonts.
    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    /// The sprite of a name.
    pub fn sprite(&self, name: &str) -> Result<&Arc<Sprite>, String> {
        let known = || self.sprites.keys().collect::<BTreeSet<_>>();
        self.sprites.get(name).ok_or_else(|| unknown("sprite", name, known()))
    }

    /// The buttons that the level declares or rebinds, each with the names of its keys.
    pub fn buttons(&self) -> &BTreeMap<Name, Vec<Name>> {
        &self.buttons
    }

    /// The name of every button: the built-in ones, then the level's.
    pub fn button_names(&self) -> impl Iterator<Item = &str> {
        button::BUILT_IN.into_iter().chain(self.buttons.keys().map(Name::as_str))
    }

    /// The button of a name in any letter case, as the level spells it.
    pub fn button(&self, name: &str) -> Result<&str, String> {
        self.button_names()
            .find(|known| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown("button", name, self.button_names()))
    }

    /// The levels that its effects can go to.
    pub fn exits(&self) -> impl Iterator<Item = &Name> {
        self.exits.iter()
    }
}
