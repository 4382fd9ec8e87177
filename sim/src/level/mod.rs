//! A level: its description, and what never changes while it is played.

mod backdrop;
mod build;
mod casting;
mod landings;
mod legends;
mod parts;
mod scripts;
mod site;
mod spec;
mod vocabulary;
mod words;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

pub use landings::{Destinations, Landing};
pub use parts::{Imported, Part};
pub use site::Site;
pub use spec::{BackgroundSpec, LevelSpec, ViewSpec, WorldSpec};
pub use vocabulary::Vocabulary;
pub(crate) use words::PICKED_UP;

use crate::{
    action::{Actions, Effect, PICKUP, RESTART, Target},
    actor::{Cast, Traits},
    assets::Sprites,
    base::{Checker, Color, Name, PicturePoint, Rect, Sprite, Vec2, button, order, unknown},
    camera::CameraSpec,
    dialogue::Dialogue,
    hud::Hud,
    language::Language,
    looks::{ParticleKinds, Particles},
    map::{Backdrop, HoverSpec, Minimap, Projection, TileMap},
    menu::Screen,
    sound::Sound,
    text::Fonts,
    vars::Vars,
    world::Cursor,
};

/// What never changes while a level is played. All copies of a world share one.
pub struct Level {
    pub(crate) title: Option<String>,
    pub(crate) view: Vec2,
    pub(crate) area: Vec2,
    pub(crate) gravity: f32,
    pub(crate) seed: u64,
    pub(crate) sleeping: bool,
    pub(crate) is_persistent: bool,
    /// In milliseconds.
    pub(crate) fade: f32,
    pub(crate) autosave: Option<Name>,
    /// Those of its vars that are the profile's.
    pub(crate) profile: Vec<Name>,
    pub(crate) dialogue: Dialogue,
    pub(crate) background: Color,
    pub(crate) backdrops: Vec<Backdrop>,
    pub(crate) ambient: Color,
    pub(crate) particles: ParticleKinds,
    pub(crate) camera: CameraSpec,
    /// The map before any edit.
    pub(crate) map: Option<TileMap>,
    pub(crate) has_ladder_tiles: bool,
    pub(crate) cursor: Option<Cursor>,
    pub(crate) minimap: Option<Minimap>,
    pub(crate) hover: HoverSpec,
    /// The action that a click on the map runs.
    pub(crate) on_click: Option<Name>,
    pub(crate) fonts: Fonts,
    pub(crate) sprites: Sprites,
    pub(crate) has_posed_sprites: bool,
    pub(crate) site: Option<Site>,
    /// The size of the largest sprite, which bounds how far a picture can be from its actor's box.
    pub(crate) sprite_reach: Vec2,
    pub(crate) sounds: BTreeMap<Name, Sound>,
    pub(crate) cast: Arc<Cast>,
    pub(crate) vars: Vars,
    pub(crate) actions: Actions,
    pub(crate) start: Vec<Effect>,
    pub(crate) screens: BTreeMap<Name, Arc<Screen>>,
    pub(crate) hud: Hud,
    pub(crate) buttons: BTreeMap<Name, Vec<Name>>,
    /// The actions that game code handles.
    pub(crate) code_actions: &'static [&'static str],
    /// The names that `spawn` effects give.
    pub(crate) spawned_names: BTreeSet<Name>,
    /// The levels that `goto` effects and its edges lead to.
    pub(crate) exits: BTreeSet<Name>,
    landings: Vec<Landing>,
    languages: Vec<Language>,
    weight: OnceLock<usize>,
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
    #[doc(hidden)]
    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    /// The sprite of a name.
    #[doc(hidden)]
    pub fn sprite(&self, name: &str) -> Result<&Arc<Sprite>, String> {
        let known = || order::sorted(self.sprites.keys());
        self.sprites.get(name).ok_or_else(|| unknown("sprite", name, known()))
    }

    /// How many seats it has: up to that of its last player, and one at least.
    pub fn seats(&self) -> usize {
        self.cast.players.len().max(1)
    }

    /// The kind of particles of a name, with that name.
    pub(crate) fn particles(&self, name: &str) -> Result<(&Name, &Particles), String> {
        let kinds = &self.particles;
        kinds.get_key_value(name).ok_or_else(|| unknown("particles", name, kinds.keys()))
    }

    pub(crate) fn sound(&self, name: &str) -> Result<&Sound, String> {
        self.sounds.get(name).ok_or_else(|| unknown("sound", name, self.sounds.keys()))
    }

    /// The buttons that the level declares or rebinds, each with the names of its keys.
    #[doc(hidden)]
    pub fn buttons(&self) -> &BTreeMap<Name, Vec<Name>> {
        &self.buttons
    }

    /// The name of every button: the built-in ones, then the level's.
    #[doc(hidden)]
    pub fn button_names(&self) -> impl Iterator<Item = &str> {
        button::BUILT_IN.into_iter().chain(self.buttons.keys().map(|name| button::split(name).1))
    }

    /// The button of a name in any letter case, as the level spells it.
    #[doc(hidden)]
    pub fn button(&self, name: &str) -> Result<&str, String> {
        self.button_names()
            .find(|known| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown("button", name, self.button_names()))
    }

    /// Which level of a world it is.
    #[doc(hidden)]
    pub fn site_name(&self) -> Option<&Name> {
        self.site.as_ref().map(|site| &site.name)
    }

    /// The levels that its effects and its edges lead to.
    #[doc(hidden)]
    pub fn exits(&self) -> impl Iterator<Item = &Name> {
        self.exits.iter()
    }

    /// About how many bytes its actors, tiles, pictures, sounds and languages take.
    pub fn weight(&self) -> usize {
        *self.weight.get_or_init(|| {
            let tiles = self
                .map
                .iter()
                .flat_map(TileMap::tiles)
                .filter_map(|tile| tile.look.sprite.as_ref());
            let backdrops = self.backdrops.iter().map(|backdrop| &backdrop.sprite);
            let sprites = self.sprites.values().chain(tiles).chain(backdrops);
            let pictures = sprites.flat_map(|sprite| sprite.pictures());
            let mut seen = rustc_hash::FxHashSet::default();
            let pictures = pictures.filter(|picture| seen.insert(picture.key()));
            let cells = |map: &TileMap| {
                (map.layout().columns * map.layout().rows) as usize * map.layers().len()
            };
            let sound = self.sounds.values().map(Sound::length).sum::<u64>() as usize;
            pictures.map(|picture| picture.pixels().len()).sum::<usize>()
                + 4 * (self.map.as_ref().map_or(0, cells) + sound)
                + 64 * self.cast.len() as usize
                + self.languages.iter().map(|language| language.weight).sum::<usize>()
        })
    }

    /// The name of every action: its own, those of game code, and the built-in ones.
    pub(crate) fn action_names(&self) -> impl Iterator<Item = &str> {
        let own = self.actions.0.keys().map(Name::as_str);
        own.chain(self.code_actions.iter().copied()).chain([PICKUP, RESTART])
    }

    pub(crate) fn has_action(&self, action: &str) -> bool {
        self.actions.0.contains_key(action) || self.action_names().any(|known| known == action)
    }

    /// Notes each number of some traits that is out of range, and each name in them that it lacks.
    pub(crate) fn check_traits(&self, traits: &Traits, check: &mut Checker) {
        traits.check(check);
        traits.sprites().for_each(|name| _ = check.ok("sprite", self.sprite(name)));
        traits.emit.iter().for_each(|name| _ = check.ok("emit", self.particles(name)));
        traits.sound.iter().for_each(|name| _ = check.ok("sound", self.sound(name)));
    }

    /// The music that it starts with.
    pub(crate) fn first_music(&self) -> Option<Name> {
        self.start.iter().rev().find_map(|effect| match effect {
            Effect::Music(sound, _) => sound.clone(),
            _ => None,
        })
    }

    /// Whether any effect can move an actor of this name and these traits.
    pub(crate) fn can_move(&self, name: Option<&Name>, traits: &Traits) -> bool {
        let is_move = |effect: &Effect| match effect {
            Effect::Move(Target::Own, _) => !traits.components.is_empty(),
            Effect::Move(Target::Named(target), _) => Some(target) == name,
            _ => false,
        };
        self.actions.0.values().chain([&self.start]).flatten().any(|effect| effect.any(&is_move))
    }
}
