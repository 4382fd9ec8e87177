//! Titles, menus and dialogue. A screen is part of the state, so it is saved and replayed too.

use serde::{Deserialize, Serialize};

use crate::{
    assets::{Kind, Scope},
    base::{
        Checker, Color, Name, Rect, Snapshot, Vec2, ViewPoint, keyword, list, or_default, vec2,
    },
    text::{Align, Anchor, FontId, Fonts, Layout, TextStyle},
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
    /// The heading, drawn large.
    #[serde(deserialize_with = "or_default")]
    pub title: Name,
    /// The words under it.
    #[serde(deserialize_with = "or_default")]
    pub text: Name,
    /// What the player can pick, with `up` and `down` or the pointer.
    #[serde(deserialize_with = "list")]
    pub choices: Vec<Choice>,
    /// Its font's id.
    pub font: Option<FontId>,
    /// Where it goes.
    pub placement: Placement,
    /// The colour of its box.
    pub background: Option<Color>,
    /// The colour of its title, its border and the selected choice.
    pub color: Option<Color>,
}

/// One line of a screen's menu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// What it says.
    pub text: Name,
    /// The action that picking it runs; without one it only closes the screen.
    pub action: Option<Name>,
}

/// A screen's parts in their places.
struct Arrangement {
    frame: Rect,
    /// The title, the text, then each choice, with the box that each takes.
    rows: Vec<(Name, TextStyle, Rect)>,
}

impl Screen {
    /// A screen with a title and some text, either of which may be empty.
    pub fn new(title: impl Into<Name>, text: impl Into<Name>) -> Self {
        Self { title: title.into(), text: text.into(), ..Self::default() }
    }

    /// The same with one more choice, which runs `action`.
    pub fn choice(mut self, text: impl Into<Name>, action: impl Into<Name>) -> Self {
        self.choices.push(Choice { text: text.into(), action: Some(action.into()) });
        self
    }

    pub(crate) fn check(&self, check: &mut Checker, scope: &Scope) {
        check.text("title", &self.title);
        check.text("text", &self.text);
        scope.refer_to_font(check, "font", self.font.as_ref());
        check.each("choices", &self.choices, |check, choice| {
            check.text("text", &choice.text);
            scope.refer(check, "action", Kind::Action, choice.action.as_ref());
        });
    }

    pub(crate) fn choice_at(
        &self,
        pointer: ViewPoint,
        selected: usize,
        view: Vec2,
        fonts: &Fonts,
    ) -> Option<usize> {
        let rows = self.arrange(selected, view, fonts).rows;
        rows[2..].iter().position(|(_, _, place)| place.contains(pointer.0))
    }

    pub(crate) fn draw(&self, selected: usize, fonts: &Fonts, out: &mut Snapshot) {
        let Arrangement { frame, rows } = self.arrange(selected, out.view().size(), fonts);
        if self.placement == Placement::Center {
            out.fill(out.view(), Color::BLACK.faded(0.5));
        }
        out.fill(frame, self.background.unwrap_or(Color::rgb(0x12141f)));
        out.border(frame, self.accent().faded(0.6));
        if let Some((_, _, place)) = rows.get(2 + selected) {
            out.fill(*place, self.accent().faded(0.18));
        }
        for (text, style, place) in &rows {
            let x = if style.align == Align::Center { place.centre().x } else { place.min.x + 2.0 };
            Layout::new(fonts, text, style).draw(vec2(x, place.centre().y), out);
        }
    }

    fn accent(&self) -> Color {
        self.color.unwrap_or(Color::rgb(0xffe066))
    }

    fn arrange(&self, selected: usize, view: Vec2, fonts: &Fonts) -> Arrangement {
        let centred = self.placement == Placement::Center;
        let (anchor, align) =
            if centred { (Anchor::Center, Align::Center) } else { (Anchor::Left, Align::Left) };
        let mut plain =
            TextStyle { font: self.font.clone(), anchor, align, ..TextStyle::default() };
        let unit = Layout::new(fonts, "", &plain).line_height();
        let room =
            (if centred { (view.x * 0.8).floor() } else { view.x - unit } - 2.0 * unit).max(unit);
        plain.wrap = Some(room - 4.0);

        let heading = TextStyle {
            scale: if centred { 2.0 } else { 1.0 },
            color: self.accent(),
            ..plain.clone()
        };
        let choices = self.choices.iter().enumerate().map(|(index, choice)| {
            let color = if index == selected { self.accent() } else { Color::rgb(0x9aa3b8) };
            (choice.text.clone(), plain.clone().color(color), (unit / 2.0).ceil())
        });
        let parts = [(self.title.clone(), heading, unit), (self.text.clone(), plain.clone(), unit)];
        let (mut rows, mut size) = (Vec::new(), vec2(if centred { 0.0 } else { room }, 0.0));
        for (text, style, spacing) in parts.into_iter().chain(choices) {
            let ink = Layout::new(fonts, &text, &style).size();
            let height = if ink.y > 0.0 { ink.y + spacing } else { 0.0 };
            rows.push((text, style, Rect::new(vec2(0.0, size.y), vec2(0.0, height))));
            size = vec2(size.x.max(ink.x + 4.0), size.y + height);
        }

        let padding = vec2(unit, (unit / 2.0).floor());
        let mut inner = match self.placement {
            Placement::Center => Anchor::Center.place(view * 0.5, size),
            Placement::Bottom => Anchor::Bottom.place(vec2(view.x * 0.5, view.y - unit), size),
        };
        // A menu taller than the view slides to keep the selected choice in sight.
        if let Some((_, _, row)) = rows.get(2 + selected).filter(|_| size.y > view.y) {
            let top = (view.y * 0.5 - row.centre().y).floor().max(view.y - size.y).min(0.0);
            inner = Rect::new(vec2(inner.min.x, top), size);
        }
        for (_, _, place) in &mut rows {
            *place = Rect::new(inner.min + place.min, vec2(size.x, place.size().y));
        }
        Arrangement { frame: inner.grown(padding), rows }
    }
}
