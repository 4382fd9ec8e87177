//! The HUD as a file describes it.

use serde::Deserialize;

use crate::{
    base::{Color, Name, keyword},
    text::{Align, Anchor, FontId},
    vars::Value,
};

keyword! {
    /// An edge of the view.
    pub enum Side {
        /// The bottom edge.
        Bottom = "bottom",
        /// The top edge.
        Top = "top",
        /// The left edge.
        Left = "left",
        /// The right edge.
        Right = "right",
    }
}

/// A strip of the view that the world is not drawn in. Each is cut from what the earlier ones left.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PanelSpec {
    /// What widgets call it.
    pub name: Name,
    /// The edge that it lies along.
    pub side: Side,
    /// Its thickness in pixels.
    pub size: u32,
    /// Its background.
    pub color: Option<Color>,
    /// The colour of a line between it and the world.
    pub border: Option<Color>,
}

/// A text on the screen or in the world. It has `text`, `template`, or `format` and `var`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TextSpec {
    /// Its name in the report; by default `#N`, its index in `texts`.
    pub name: Option<Name>,
    /// Where its anchor is, from the left.
    pub x: f32,
    /// Where its anchor is, from the top.
    pub y: f32,
    /// The panel whose top left `x, y` count from.
    pub panel: Option<Name>,
    /// Whether `x, y` is a point of the world, so that it moves with the camera.
    pub world: bool,
    /// Words that are shown as they are.
    pub text: Option<String>,
    /// A C printf format with one conversion, for `var`.
    pub format: Option<String>,
    /// The var that it follows.
    pub var: Option<Name>,
    /// Words in which `{hp}` or `{score:%05d}` stands for a var.
    pub template: Option<String>,
    /// Its font's id.
    pub font: Option<FontId>,
    /// How many times its font's size it is drawn.
    pub scale: Option<f32>,
    /// The ink's colour; by default white.
    pub color: Option<Color>,
    /// The colour of a border of one pixel around the ink.
    pub outline: Option<Color>,
    /// Which point of its block is at `x, y`.
    pub anchor: Anchor,
    /// How its lines line up.
    pub align: Align,
    /// The width in pixels at which words wrap.
    pub wrap: Option<f32>,
    /// Higher is drawn later.
    pub priority: i32,
}

/// A bar that fills with a var.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BarSpec {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// The panel whose top left `x, y` count from.
    pub panel: Option<Name>,
    /// Its width when full.
    pub width: f32,
    /// Its height.
    pub height: f32,
    /// The var that fills it.
    pub var: Name,
    /// The value at which it is full: a number, or the name of a var.
    pub max: Value,
    /// The colour of the filled part.
    pub color: Option<Color>,
    /// The colour of the rest.
    pub background: Option<Color>,
    /// Higher is drawn later.
    #[serde(default)]
    pub priority: i32,
}

/// A row with as many copies of a sprite as a var counts.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct IconsSpec {
    /// The first icon's left edge.
    pub x: f32,
    /// The icons' top edge.
    pub y: f32,
    /// The panel whose top left `x, y` count from.
    pub panel: Option<Name>,
    /// The sprite's name.
    pub sprite: Name,
    /// The var that counts them; without one there is a single icon.
    pub var: Option<Name>,
    /// How many places there are, the empty ones drawn dim: a number, or the name of a var.
    pub max: Option<Value>,
    /// From one icon to the next; by default the sprite's width.
    pub spacing: Option<f32>,
    /// Higher is drawn later.
    #[serde(default)]
    pub priority: i32,
}

/// A picture of the whole map.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MinimapSpec {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// The panel whose top left `x, y` count from.
    pub panel: Option<Name>,
    /// The width that the map is fitted into.
    pub width: f32,
    /// The height that the map is fitted into.
    pub height: f32,
    /// What is laid over the part outside the view.
    pub tint: Option<Color>,
    /// Higher is drawn later.
    #[serde(default)]
    pub priority: i32,
}

/// How the log is shown.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LogSpec {
    /// The panel that it stays in. Without one, fresh lines show briefly over the game.
    pub panel: Option<Name>,
    /// The margin to its left and right.
    pub x: Option<f32>,
    /// The margin above it in its panel, or below it over the game.
    pub y: Option<f32>,
    /// The most rows that it shows; by default all that fit its panel, or 4.
    pub lines: Option<u32>,
    /// Its font's id.
    pub font: Option<FontId>,
    /// The newest line's colour.
    pub color: Option<Color>,
}

/// How the popup is shown.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PopupSpec {
    /// The ink's colour; by default yellow.
    pub color: Option<Color>,
    /// The colour of a border around the ink; by default none.
    pub outline: Option<Color>,
    /// The colour of a box behind it; by default none.
    pub background: Option<Color>,
    /// Whether the key for `interact` stands before the words, as in `[E] Open`.
    pub show_key: bool,
}
