//! All of an actor but its name and its body.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::component::{Component, Interactable};
use crate::{
    base::{Blend, Checker, Color, Name, Rect, Vec2, is_default, keyword, limits, vec2},
    flow::Chase,
    looks::{Light, SCALE},
    physics::{Bodies, Part},
};

/// The most `parts` of one actor.
const MOST_PARTS: usize = 512;
/// The highest `step_height`.
const MOST_STEP: f32 = 1024.0;

/// Free data for game code.
pub type Properties = BTreeMap<Name, serde_json::Value>;

keyword! {
    /// How a sprite is put on a box of another size.
    #[non_exhaustive]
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

/// A box that an actor is drawn on in place of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PictureBox {
    /// How far its centre is to the right of the actor's.
    #[serde(default)]
    pub x: f32,
    /// How far its centre is below the actor's.
    #[serde(default)]
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

impl PictureBox {
    /// Where it is, from the actor's centre.
    pub(crate) fn rect(&self) -> Rect {
        Rect::centred(vec2(self.x, self.y), vec2(self.width, self.height))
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
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// world.edit_traits(world.player(), |traits: &mut Traits| traits.flip_x = true);
/// ```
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
    /// How many times its size the picture is drawn, along each axis. The box stays as it is.
    #[serde(skip_serializing_if = "is_unscaled")]
    pub scale: Vec2,
    /// How the picture is mixed with what is under it.
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Blend,
    /// Whether darkness dims it. One that it does not is drawn over all that it does.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub lit: bool,
    /// The light that it carries.
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    /// The name of the particles that it emits.
    #[serde(skip_serializing_if = "is_default")]
    pub emit: Option<Name>,
    /// The name of the sound that loops where it is.
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Option<Name>,
    /// How the sprite is put on the box.
    #[serde(skip_serializing_if = "is_default")]
    pub fit: Fit,
    /// The box that it is drawn on, if not its own.
    #[serde(skip_serializing_if = "is_default")]
    pub picture: Option<PictureBox>,
    /// The pieces of its box that block, if it is static and not all of it does.
    #[serde(skip_serializing_if = "is_default")]
    pub parts: Vec<Part>,
    /// How high a step it walks up and down, if it is dynamic and on the ground.
    #[serde(skip_serializing_if = "is_default")]
    pub step_height: f32,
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
            scale: Vec2::ONE,
            blend: Blend::Normal,
            lit: true,
            light: None,
            emit: None,
            sound: None,
            fit: Fit::Center,
            picture: None,
            parts: Vec::new(),
            step_height: 0.0,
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
    #[doc(hidden)]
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
        self.parallax.is_some() || self.rotation != 0.0 || self.scale.max_element() > 1.0
    }

    /// Whether particles or a sound come from it.
    pub(crate) fn is_emitter(&self) -> bool {
        self.emit.is_some() || self.sound.is_some()
    }

    /// How far from its centre the box that it is drawn on reaches, if that is not its own.
    pub(crate) fn picture_reach(&self) -> f32 {
        let reach = |Rect { min, max }| max.max(-min).max_element();
        self.picture.map_or(0.0, |picture| reach(picture.rect()))
    }

    /// Tells physics what it needs to know of them.
    pub(crate) fn apply(&self, bodies: &mut Bodies, slot: u32) {
        bodies.set_parts(slot, &self.parts);
        bodies.set_step_height(slot, self.step_height);
        bodies.note_change(slot);
    }

    pub(crate) fn patrol(&self) -> Option<&Component> {
        self.components.iter().find(|component| matches!(component, Component::Patrol { .. }))
    }

    #[inline]
    pub(crate) fn chase(&self) -> Option<&Chase> {
        self.components.iter().find_map(|component| match component {
            Component::Chase(chase) => Some(chase),
            _ => None,
        })
    }

    /// Whether a component moves it.
    pub(crate) fn is_roaming(&self) -> bool {
        self.components.iter().any(Component::moves)
    }

    pub(crate) fn is_sensor(&self) -> bool {
        self.components.contains(&Component::Sensor) || self.sensor_radius().is_some()
    }

    /// The radius of its largest round sensor.
    pub(crate) fn sensor_radius(&self) -> Option<f32> {
        let radii = self.components.iter().filter_map(|component| match component {
            Component::RoundSensor { radius } => Some(*radius),
            _ => None,
        });
        radii.reduce(f32::max)
    }

    /// The name of the actor that it is attached to.
    pub(crate) fn holder(&self) -> Option<&Name> {
        self.components.iter().find_map(|component| match component {
            Component::Attach(holder) => Some(holder),
            _ => None,
        })
    }

    /// For how many milliseconds it lives, and the action that it then runs.
    pub(crate) fn lifetime(&self) -> Option<(f32, Option<&Name>)> {
        self.components.iter().find_map(|component| match component {
            Component::Lifetime { ms, action } => Some((*ms, action.as_ref())),
            _ => None,
        })
    }

    /// Notes each of its own numbers that is out of range.
    pub(crate) fn check_looks(&self, check: &mut Checker) {
        check.range("components", self.components.len(), 0..=limits::COMPONENTS);
        if self.chase().is_some() && self.components.iter().filter(|it| it.moves()).count() > 1 {
            check
                .fault("components", "an actor with a `chase` can have nothing else that moves it");
        }
        check.range("rotation", self.rotation, -1e9..=1e9);
        self.scale.to_array().into_iter().for_each(|times| _ = check.range("scale", times, SCALE));
        self.light.inspect(|light| check.under("light", |check| light.check(check)));
        if let Some(PictureBox { x, y, width, height }) = self.picture {
            check.under("picture", |check| check_box(check, x, y, width, height));
        }
        check.range("step_height", self.step_height, 0.0..=MOST_STEP);
        check.range("parts", self.parts.len(), 0..=MOST_PARTS);
        check.each("parts", &self.parts, |check, &Part { x, y, width, height, .. }| {
            check_box(check, x, y, width, height)
        });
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

fn is_unscaled(scale: &Vec2) -> bool {
    *scale == Vec2::ONE
}

fn check_box(check: &mut Checker, x: f32, y: f32, width: f32, height: f32) {
    check.position(x, y);
    check.range("width", width, limits::EXTENT);
    check.range("height", height, limits::EXTENT);
}
