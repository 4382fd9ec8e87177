//! One entry of a screen's menu.

use serde::{Deserialize, Serialize};

use super::screen::check_words;
use crate::{
    action::Condition,
    base::{Checker, Name, is_default, or_default},
    vars::Value,
};

/// One entry of a screen's menu: a button, or with `toggle`, `slider` or `field`, a var to change.
///
/// ```
/// # use cuelight::prelude::*;
/// let coins = 3;
/// let oil = Choice::new("Lamp oil", "buy").note("5").value("oil").enabled(coins >= 5).stay();
/// let shop = Screen::new("Shop", "").with(oil);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    /// What it says.
    #[serde(deserialize_with = "or_default")]
    pub text: Name,
    /// In place of `text`: words in which `{hp}` stands for a var.
    #[serde(skip_serializing_if = "is_default")]
    pub template: Option<Name>,
    /// A sprite before its words.
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<Name>,
    /// A template at its right, such as a price or a count.
    #[serde(skip_serializing_if = "is_default")]
    pub note: Option<Name>,
    /// A template that shows under the menu while it is selected.
    #[serde(skip_serializing_if = "is_default")]
    pub detail: Option<Name>,
    /// The save slot whose caption and time played are its note.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Option<Name>,
    /// It is hidden unless this holds.
    #[serde(rename = "if", skip_serializing_if = "is_default")]
    pub shown_if: Option<Condition>,
    /// It is faint and cannot be picked unless this holds.
    #[serde(rename = "enabled", skip_serializing_if = "is_default")]
    pub enabled_if: Option<Condition>,
    /// Whether it is faint and cannot be picked at all.
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: bool,
    /// The action that picking or changing it runs. Picking closes the screens; with no action,
    /// only its own.
    pub action: Option<Name>,
    /// What a Rust game is told that it stands for, in `Event::Chose`.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<Value>,
    /// The screen that picking it opens over its own.
    #[serde(skip_serializing_if = "is_default")]
    pub open: Option<Name>,
    /// Whether its screen stays open when it is picked.
    #[serde(skip_serializing_if = "is_default")]
    pub stay: bool,
    /// The var that it switches between 0 and 1.
    #[serde(skip_serializing_if = "is_default")]
    pub toggle: Option<Name>,
    /// The number that it slides.
    #[serde(skip_serializing_if = "is_default")]
    pub slider: Option<Slider>,
    /// The string that is typed into it.
    #[serde(skip_serializing_if = "is_default")]
    pub field: Option<Field>,
}

/// A var that `left`, `right` and the pointer move along a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Slider {
    /// The var's name.
    pub var: Name,
    /// Its left end; by default 0.
    #[serde(default)]
    pub min: f64,
    /// Its right end.
    pub max: f64,
    /// How far a press moves it; by default 1.
    pub step: Option<f64>,
}

/// A var that the player types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// The var's name.
    pub var: Name,
    /// The most characters that it takes; by default 12.
    pub length: Option<u32>,
}

impl Choice {
    /// A choice that runs an action.
    pub fn new(text: impl Into<Name>, action: impl Into<Name>) -> Self {
        Self { text: text.into(), action: Some(action.into()), ..Self::default() }
    }

    /// The same, with a sprite before its words.
    pub fn sprite(self, sprite: impl Into<Name>) -> Self {
        Self { sprite: Some(sprite.into()), ..self }
    }

    /// The same, with these very words at its right.
    pub fn note(self, words: impl AsRef<str>) -> Self {
        Self { note: Some(literal(words.as_ref())), ..self }
    }

    /// The same, with these very words under the menu while it is selected.
    pub fn detail(self, words: impl AsRef<str>) -> Self {
        Self { detail: Some(literal(words.as_ref())), ..self }
    }

    /// The same, standing for a value that [`Event::Chose`](crate::world::Event::Chose) gives back.
    pub fn value(self, value: impl Into<Value>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    /// The same, which can be picked only if `enabled`.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { disabled: !enabled, ..self }
    }

    /// The same, leaving its screen open.
    pub fn stay(self) -> Self {
        Self { stay: true, ..self }
    }

    /// Whether it is picked, and is not a var to change.
    pub(crate) fn is_button(&self) -> bool {
        self.toggle.is_none() && self.slider.is_none() && self.field.is_none()
    }

    pub(super) fn check(&self, check: &mut Checker) {
        check_words(&self.text, self.template.as_ref(), check);
        for (key, template) in [("note", &self.note), ("detail", &self.detail)] {
            if let Some(template) = template.as_ref().filter(|it| check.text(key, it)) {
                check.ok(key, crate::vars::Template::braces(template));
            }
        }
        for (key, condition) in [("if", &self.shown_if), ("enabled", &self.enabled_if)] {
            condition.iter().for_each(|it| check.under(key, |check| it.check(check)));
        }
        let kinds = [
            self.open.is_some(),
            self.toggle.is_some(),
            self.slider.is_some(),
            self.field.is_some(),
        ];
        if kinds.iter().filter(|given| **given).count() > 1 {
            check.fault_here("a choice takes only one of `open`, `toggle`, `slider` and `field`");
        }
        if let Some(Slider { min, max, step, .. }) = self.slider {
            check.under("slider", |check| {
                check.range("min", min, -1e15..=1e15)
                    && check.range("max", max, min + 1e-6..=1e15)
                    && check.range("step", step.unwrap_or(1.0), 1e-6..=1e15)
            });
        }
        let length = self.field.as_ref().and_then(|field| field.length);
        check.under("field", |check| check.range("length", length.unwrap_or(1), 1..=1000));
    }
}

/// The template that shows just these words.
fn literal(words: &str) -> Name {
    words.replace('{', "{{").replace('}', "}}").into()
}

impl Slider {
    /// How far along a value is, from 0 to 1.
    pub fn along(&self, value: f64) -> f32 {
        ((value - self.min) / (self.max - self.min)).clamp(0.0, 1.0) as f32
    }

    /// The value at the step that is nearest to a part of the way along.
    pub fn at(&self, along: f32) -> f64 {
        self.nudged(self.min + (self.max - self.min) * f64::from(along), 0)
    }

    /// The value so many steps on from one.
    pub fn nudged(&self, value: f64, steps: i32) -> f64 {
        // Rounding to a decimal keeps any number of steps of 0.1 from drifting.
        const DECIMALS: f64 = 1e9;
        let step = self.step.unwrap_or(1.0);
        let value = self.min + (((value - self.min) / step).round() + f64::from(steps)) * step;
        ((value * DECIMALS).round() / DECIMALS).max(self.min).min(self.max)
    }
}

impl Field {
    /// What a pad's `up` and `down` turn the last character through.
    const WHEEL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 ";

    pub(crate) fn length(&self) -> usize {
        self.length.unwrap_or(12) as usize
    }

    /// Types into a string. A backspace (U+0008) takes a character off.
    pub(crate) fn type_into(&self, text: &mut String, typed: &str) {
        for character in typed.chars() {
            if character == '\u{8}' {
                text.pop();
            } else if !character.is_control() && text.chars().count() < self.length() {
                text.push(character);
            }
        }
    }

    /// Turns the last character of a string by some steps.
    pub(crate) fn turn_last(text: &mut String, steps: i32) {
        let place = text.pop().and_then(|last| Self::WHEEL.find(last));
        let place = place.map_or(0, |it| (it as i32 + steps).rem_euclid(Self::WHEEL.len() as i32));
        text.push_str(&Self::WHEEL[place as usize..][..1]);
    }
}
