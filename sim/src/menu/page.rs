//! A screen as it is to be shown now.

use std::borrow::Cow;

use super::Screen;
use crate::{base::Frame, text::Fonts};

/// A screen with its words and pictures filled in, and its hidden choices left out.
pub struct Page<'a> {
    /// Its looks and its shape.
    pub screen: &'a Screen,
    /// The fonts that it may name.
    pub fonts: &'a Fonts,
    /// How many times its font's size its words are.
    pub scale: f32,
    /// The heading.
    pub title: Cow<'a, str>,
    /// The words under it.
    pub text: Cow<'a, str>,
    /// How many letters of the text have appeared, while not all have.
    pub typed: Option<usize>,
    /// What stands over the title, or beside the words.
    pub picture: Option<&'a Frame>,
    /// The picture of its box, and the width of each side of it that is not stretched.
    pub frame: Option<(&'a Frame, [u32; 4])>,
    /// Its choices.
    pub items: Vec<Item<'a>>,
}

/// One choice of a page.
#[derive(Clone, Debug, Default)]
pub struct Item<'a> {
    /// Its place among all the screen's choices, hidden ones included.
    pub index: usize,
    /// What it says.
    pub text: Cow<'a, str>,
    /// What stands before that.
    pub icon: Option<&'a Frame>,
    /// What stands at its right.
    pub note: Cow<'a, str>,
    /// What stands under the menu while it is selected.
    pub detail: Cow<'a, str>,
    /// Whether it cannot be picked.
    pub disabled: bool,
    /// What picking it does.
    pub control: Control,
}

/// The kind of an item, and what it shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Control {
    /// It is picked.
    #[default]
    Button,
    /// It is on or off.
    Toggle(bool),
    /// It is so far along, from 0 to 1.
    Slider(f32),
    /// It is one of several, which its note names, and `left` and `right` go through them.
    Wheel,
    /// Its note is typed, and has up to so many characters.
    Field(usize),
}

impl<'a> Page<'a> {
    /// A screen's title and text as they stand, with no pictures and no choices yet.
    pub fn new(screen: &'a Screen, fonts: &'a Fonts) -> Self {
        let (title, text) = (screen.title.as_str().into(), screen.text.as_str().into());
        let (typed, picture, frame, items) = Default::default();
        Self { screen, fonts, scale: 1.0, title, text, typed, picture, frame, items }
    }

    /// Where among the items the choice of an index is, or else the nearest that is not hidden.
    pub fn position(&self, index: usize) -> usize {
        self.items
            .partition_point(|item| item.index < index)
            .min(self.items.len().saturating_sub(1))
    }

    pub(super) fn columns(&self) -> usize {
        self.screen.columns.unwrap_or(1).max(1) as usize
    }

    /// How many rows there are, and how many of them show.
    pub(super) fn rows(&self) -> (usize, usize) {
        let all = self.items.len().div_ceil(self.columns());
        (all, self.screen.rows.map_or(all, |shown| all.min(shown.max(1) as usize)))
    }

    /// The first row that shows, as near to `wanted` as keeps the choice of an index in sight.
    pub(super) fn first_row(&self, wanted: usize, selected: usize) -> usize {
        let (row, (all, shown)) = (self.position(selected) / self.columns(), self.rows());
        wanted.max((row + 1).saturating_sub(shown)).min(row).min(all - shown)
    }
}
