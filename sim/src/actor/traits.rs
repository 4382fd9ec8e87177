//! All of an actor but its name and its body.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::component::{Component, Interactable};
use crate::base::{Checker, Color, Name, keyword, limits};

/// Free data for game code.
pub type Properties = BTreeMap<Name, serde_json::Value>;

keyword! {
    /// How a sprite is put on a box of another size.
    pub enum Fit {
        /// At its own size, on the box's middle.
        Center = "center",
        /// At its own size, standing on the box's bottom.
        Feet = "feet",
        /// Scaled to fill the box.
        Stretch = "stretch",
        /// Repeated to fill the box.
        Repeat = "repeat",
    }
}

/// Sprites that stand in for an actor's own as it moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Poses {
    /// While it moves.
    pub walk: Option<Name>,
    /// While it is off the ground in a world with gravity.
    pub air: Option<Name>,
    /// While it faces up; the first frame when it stands still.
    pub up: Option<Name>,
    /// While it faces down; the first frame when it stands still.
    pub down: Option<Name>,
    /// Whether its sprites, which face right, are mirrored while it faces left.
    pub mirror: bool,
}

/// How an actor looks and behaves. Actors that are alike share one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Traits {
    /// The name of its sprite.
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<Name>,
    /// Tints the sprite; without one, fills the box.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Higher is drawn later.
    #[serde(skip_serializing_if = "is_default")]
    pub priority: i32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Mirrors the sprite left for right.
    #[serde(skip_serializing_if = "is_default")]
    pub flip_x: bool,
    /// Mirrors the sprite top for bottom.
    #[serde(skip_serializing_if = "is_default")]
    pub flip_y: bool,
    /// Turns the picture about its middle, in degrees clockwise. The box does not turn.
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: f32,
    /// How the sprite is put on the box.
    #[serde(skip_serializing_if = "is_default")]
    pub fit: Fit,
    /// How fast the picture follows the camera along each axis, where 1 is with the world.
    #[serde(skip_serializing_if = "is_default")]
    pub parallax: Option<[f32; 2]>,
    /// Sprites that stand in for its own as it moves.
    #[serde(skip_serializing_if = "is_default")]
    pub poses: Option<Box<Poses>>,
    /// Its behaviours.
    #[serde(skip_serializing_if = "is_default")]
    pub components: Vec<Component>,
    /// Words to find it by.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    /// Free data for game code.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for Traits {
    fn default() -> Self {
        Self {
            sprite: None,
            color: None,
            priority: 0,
            visible: true,
            flip_x: false,
            flip_y: false,
            rotation: 0.0,
            fit: Fit::Center,
            parallax: None,
            poses: None,
            components: Vec::new(),
            tags: Vec::new(),
            properties: Properties::new(),
        }
    }
}

impl Traits {
    /// Whether it has a tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// The names of all the sprites that it may show.
    pub fn sprites(&self) -> impl Iterator<Item = &Name> {
        let poses =
            self.poses.iter().flat_map(|poses| [&poses.walk, &poses.air, &poses.up, &poses.down]);
        std::iter::once(&self.sprite).chain(poses).flatten()
    }

    /// What it offers, each with its place among the components.
    pub(crate) fn interactables(&self) -> impl Iterator<Item = (u32, &Interactable)> {
        (0..).zip(&self.components).filter_map(|(place, component)| match component {
            Component::Interactable(offer) => Some((place, offer)),
            _ => None,
        })
    }

    /// Whether its picture may be further from its box than the size of a sprite.
    pub(crate) fn is_unboxed(&self) -> bool {
        self.parallax.is_some() || self.rotation != 0.0
    }

    pub(crate) fn patrol(&self) -> Option<&Component> {
        self.components.iter().find(|component| matches!(component, Component::Patrol { .. }))
    }

    /// Notes each of its own numbers that is out of range.
    pub(crate) fn check_looks(&self, check: &mut Checker) {
        check.range("components", self.components.len(), 0..=limits::COMPONENTS);
        check.range("rotation", self.rotation, -1e9..=1e9);
        for factor in self.parallax.into_iter().flatten() {
            check.range("parallax", factor, limits::PARALLAX);
        }
    }

    /// Notes each number that is out of range, in its components too.
    pub(crate) fn check(&self, check: &mut Checker) {
        self.check_looks(check);
        check.each("components", &self.components, |check, component| _ = component.check(check));
    }
}
