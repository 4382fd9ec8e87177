//! A screen as a level or a game describes it.

use serde::{Deserialize, Serialize};

use super::Choice;
use crate::{
    assets::{Kind, Scope},
    base::{Checker, Color, Name, Sprite, is_default, keyword, list, or_default},
    text::FontId,
    vars::Template,
};

keyword! {
    /// Where in the view a screen goes.
    ///
    /// ```
    /// # use cuelight::prelude::*;
    /// # let mut game = Harness::from_text(&App::plain(), "title: Example");
    /// # let world = game.world_mut();
    /// world.show(Screen { placement: Placement::Bottom, ..Screen::new("Guard", "Halt!") });
    /// ```
    pub enum Placement {
        /// In the middle, with the game dimmed behind it.
        Center = "center",
        /// Along the bottom, as dialogue does.
        Bottom = "bottom",
    }
}

/// Words and choices, shown while the game stands still. `interact` picks a choice and closes it.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// world.show(Screen::new("The end", "You fell.").choice("Again", "restart"));
/// assert!(world.screen().is_some());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Screen {
    /// What game code knows it by. Showing a screen of the name that is open keeps the selection.
    #[serde(skip)]
    pub name: Option<Name>,
    /// The heading, drawn large.
    #[serde(deserialize_with = "or_default")]
    pub title: Name,
    /// The words under it.
    #[serde(deserialize_with = "or_default")]
    pub text: Name,
    /// In place of `text`: words in which `{hp}` or `{score:%05d}` stands for a var.
    #[serde(skip_serializing_if = "is_default")]
    pub template: Option<Name>,
    /// A sprite that stands over the title, or at the bottom beside the words.
    #[serde(skip_serializing_if = "is_default")]
    pub picture: Option<Name>,
    /// What the player can pick, with the direction buttons or the pointer.
    #[serde(deserialize_with = "list")]
    pub choices: Vec<Choice>,
    /// How many choices stand side by side; by default 1.
    #[serde(skip_serializing_if = "is_default")]
    pub columns: Option<u32>,
    /// How many rows of choices show at once. The rest scroll.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Option<u32>,
    /// Whether `pause` closes it, as it does any screen that is over another.
    #[serde(skip_serializing_if = "is_default")]
    pub back: bool,
    /// Whether a Rust game's `update` runs while it is open. Actors still stand still.
    #[serde(skip_serializing_if = "is_default")]
    pub live: bool,
    /// How many letters of its text appear in a second; by default all at once, and 40 in dialogue.
    #[serde(skip_serializing_if = "is_default")]
    pub typing: Option<f32>,
    /// Its font's id.
    pub font: Option<FontId>,
    /// Where it goes.
    pub placement: Placement,
    /// The colour of its box.
    pub background: Option<Color>,
    /// The colour that is laid over the game behind it; by default half black, or none at the bottom.
    #[serde(skip_serializing_if = "is_default")]
    pub dim: Option<Color>,
    /// A picture for its box, in place of the colour and the border.
    #[serde(skip_serializing_if = "is_default")]
    pub frame: Option<NineSlice>,
    /// The colour of its title, its border and the selected choice.
    pub color: Option<Color>,
    /// The colour of its text, which the other choices have more faintly.
    #[serde(skip_serializing_if = "is_default")]
    pub text_color: Option<Color>,
}

/// A picture that fits any box: its corners keep their size, and its sides and middle stretch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NineSlice {
    /// The sprite's name.
    pub sprite: Name,
    /// The width of its corners, in pixels; by default as its Aseprite slice has them.
    #[serde(default)]
    pub border: u32,
}

impl NineSlice {
    pub(crate) fn borders(&self, sprite: &Sprite) -> [u32; 4] {
        let most = (sprite.size().min_element() as u32).saturating_sub(1) / 2;
        sprite.borders().filter(|_| self.border == 0).unwrap_or([self.border.min(most); 4])
    }
}

impl Screen {
    /// A screen with a title and some text, either of which may be empty.
    pub fn new(title: impl Into<Name>, text: impl Into<Name>) -> Self {
        Self { title: title.into(), text: text.into(), ..Self::default() }
    }

    /// The same, under a name.
    pub fn named(self, name: impl Into<Name>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same with one more choice, which runs `action`.
    pub fn choice(self, text: impl Into<Name>, action: impl Into<Name>) -> Self {
        self.with(Choice::new(text, action))
    }

    /// The same with one more choice.
    pub fn with(mut self, choice: Choice) -> Self {
        self.choices.push(choice);
        self
    }

    /// The same, looking as another does.
    pub fn styled_as(self, other: &Self) -> Self {
        let Self { placement, background, dim, color, text_color, .. } = *other;
        let (font, frame) = (other.font.clone(), other.frame.clone());
        Self { font, frame, placement, background, dim, color, text_color, ..self }
    }

    /// The names of the sprites that it shows.
    pub(crate) fn sprites(&self) -> impl Iterator<Item = &Name> {
        let icons = self.choices.iter().filter_map(|choice| choice.sprite.as_ref());
        self.picture.iter().chain(self.frame.iter().map(|frame| &frame.sprite)).chain(icons)
    }

    /// Notes what is wrong with it, whatever level it is in.
    pub(crate) fn check_alone(&self, check: &mut Checker) {
        check.text("title", &self.title);
        check_words(&self.text, self.template.as_ref(), check);
        check.range("columns", self.columns.unwrap_or(1), 1..=1000);
        check.range("rows", self.rows.unwrap_or(1), 1..=1000);
        check.range("typing", self.typing.unwrap_or(0.0), 0.0..=1e6);
        check.each("choices", &self.choices, |check, choice| choice.check(check));
    }

    pub(crate) fn check(&self, check: &mut Checker, scope: &mut Scope) {
        self.check_alone(check);
        scope.refer_to_font(check, "font", self.font.as_ref());
        self.picture.iter().for_each(|name| _ = check.ok("picture", scope.sprite(name)));
        if let Some(NineSlice { sprite, border }) = &self.frame {
            check.under("frame", |check| {
                let side = check.ok("sprite", scope.sprite(sprite))?.size().min_element() as u32;
                Some(check.range("border", *border, 0..=(side - 1) / 2))
            });
        }
        check.each("choices", &self.choices, |check, choice| {
            scope.refer(check, "action", Kind::Action, choice.action.as_ref());
            scope.refer(check, "open", Kind::Screen, choice.open.as_ref());
            choice.sprite.iter().for_each(|name| _ = check.ok("sprite", scope.sprite(name)));
        });
    }
}

pub(super) fn check_words(text: &str, template: Option<&Name>, check: &mut Checker) {
    check.text("text", text);
    if let Some(template) = template.filter(|template| check.text("template", template)) {
        check.ok("template", Template::braces(template));
        if !text.is_empty() {
            check.fault("template", "give `text` or `template`, not both");
        }
    }
}
