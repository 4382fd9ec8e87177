//! Filling in a screen from the state, in the language in use.

use std::borrow::Cow;

use super::{World, screens::OpenScreen};
use crate::{
    action::Condition,
    base::{Frame, Name, TICKS_PER_SECOND},
    menu::{Choice, Control, Cursor, Field, Item, Page, Screen},
    vars::{Template, Value},
};

impl World {
    /// The screen on top as it is shown, and where the player is on it.
    pub(crate) fn top_page(&self) -> Option<(Page<'_>, &Cursor)> {
        self.state.play.screens.last().map(|top| (self.page(top), &top.cursor))
    }

    pub(super) fn page<'a>(&'a self, open: &'a OpenScreen) -> Page<'a> {
        let mut page = self.page_of(&open.screen);
        if let Some(speed) = open.screen.typing.filter(|speed| *speed > 0.0) {
            let typed =
                (f64::from(speed) * f64::from(*open.age) / f64::from(TICKS_PER_SECOND)) as usize;
            let letters = page.text.chars().filter(|letter| !letter.is_whitespace());
            page.typed = (typed < letters.count()).then_some(typed);
        }
        page
    }

    pub(crate) fn page_of<'a>(&'a self, screen: &'a Screen) -> Page<'a> {
        let shown =
            screen.choices.iter().enumerate().filter(|(_, choice)| self.allows(&choice.shown_if));
        Page {
            title: self.tr(&screen.title).into(),
            text: self.words(&screen.text, &screen.template),
            picture: self.picture(screen.picture.as_ref()),
            frame: screen.frame.as_ref().and_then(|frame| {
                let sprite = self.level.sprites.get(&frame.sprite)?;
                Some((sprite.frame(self.tick()), frame.borders(sprite)))
            }),
            items: shown.map(|(index, choice)| self.item(index, choice)).collect(),
            ..Page::new(screen, &self.level.fonts)
        }
    }

    /// Whether there is no condition, or it holds.
    pub(crate) fn allows(&self, condition: &Option<Condition>) -> bool {
        condition.iter().all(|condition| self.holds(condition))
    }

    pub(crate) fn is_enabled(&self, choice: &Choice) -> bool {
        !choice.disabled && self.allows(&choice.enabled_if)
    }

    /// What a field holds; nothing until its var is a string.
    pub(super) fn field_text(&self, field: &Field) -> &str {
        match self.vars().get(&field.var) {
            Value::Text(text) => text,
            Value::Number(_) => "",
        }
    }

    fn item<'a>(&'a self, index: usize, choice: &'a Choice) -> Item<'a> {
        let note = || self.words("", &choice.note);
        let (control, note) = match choice {
            Choice { toggle: Some(var), .. } => {
                (Control::Toggle(self.number(var) != 0.0), "".into())
            }
            Choice { slider: Some(slider), .. } => {
                (Control::Slider(slider.along(self.number(&slider.var))), note())
            }
            Choice { field: Some(field), .. } => {
                (Control::Field(field.length()), self.field_text(field).into())
            }
            _ => {
                let slot = choice.slot.as_ref().and_then(|name| self.slot(name));
                let label = slot.map(|slot| {
                    format!(
                        "{}  {}",
                        self.translator().translate(slot.caption()),
                        slot.time_played()
                    )
                });
                (Control::Button, label.map_or_else(note, |label| label.trim().to_owned().into()))
            }
        };
        Item {
            index,
            text: self.words(&choice.text, &choice.template),
            icon: self.picture(choice.sprite.as_ref()),
            note,
            detail: self.words("", &choice.detail),
            disabled: !self.is_enabled(choice),
            control,
        }
    }

    fn words<'a>(&'a self, text: &'a str, template: &Option<Name>) -> Cow<'a, str> {
        let template = template.as_ref().and_then(|source| Template::braces(source).ok());
        template.map_or_else(|| self.tr(text).into(), |template| self.fill(&template).into())
    }

    fn picture(&self, sprite: Option<&Name>) -> Option<&Frame> {
        Some(self.level.sprites.get(sprite?)?.frame(self.tick()))
    }
}
