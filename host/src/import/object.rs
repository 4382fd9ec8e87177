//! A thing placed in an editor, in terms that no editor owns.

use std::sync::Arc;

use cuelight_sim::internal::{
    actor::PictureBox,
    base::{Flip, Name, Rect, Sprite, Vec2},
    map::Properties,
    physics::Part,
};

/// An object takes a few kilobytes while it is being read.
pub(crate) const MOST_OBJECTS: usize = 250_000;

pub(crate) struct Object {
    /// What references know it by; 0 if nothing can refer to it.
    pub id: u64,
    /// What saves know it by.
    pub editor_id: Option<Name>,
    pub line: usize,
    /// Of two that want one name, the lower keeps it.
    pub seniority: (usize, u64),
    /// Its index among the map's layers.
    pub layer: usize,
    pub name: Option<Name>,
    pub class: Option<Name>,
    pub hidden: bool,
    pub portrayal: Option<Portrayal>,
    pub opacity: f32,
    pub properties: Properties,
    pub footing: Footing,
    /// Whether its prefab's components stay beside those that its properties give.
    pub keeps_components: bool,
}

/// The picture that an object shows.
pub(crate) struct Portrayal {
    /// The name that its sprite gets.
    pub key: Name,
    pub sprite: Arc<Sprite>,
    /// As an actor's `fit` is written.
    pub fit: &'static str,
    /// The box that it is drawn on, if not the object's.
    pub place: Option<PictureBox>,
    pub flip: Flip,
    pub rotation: f32,
}

/// Where an object is on the ground plane.
#[derive(Default)]
pub(crate) struct Footing {
    pub area: Rect,
    /// The corners of a polygon or polyline.
    pub points: Vec<Vec2>,
    /// Its tile's collision shapes, from the centre of `area`.
    pub parts: Vec<Part>,
}

/// Whether an object is named or classed as the player.
pub(crate) fn is_player(name: &Option<Name>, class: &Option<Name>) -> bool {
    [name, class].into_iter().flatten().any(|word| word.eq_ignore_ascii_case("player"))
}
