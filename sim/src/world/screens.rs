//! The stack of open screens: opening, steering and closing them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, World};
use crate::{
    actor::ActorId,
    base::{Checker, Name, button, is_default, limits, unknown},
    dialogue::Place,
    game::ForShow,
    menu::{Act, Choice, Cursor, Field, Screen},
    vars::Value,
};

const PAUSE: &str = "pause";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OpenScreen {
    pub name: Option<Name>,
    pub source: Source,
    #[serde(flatten)]
    pub cursor: Cursor,
    pub screen: ForShow<Arc<Screen>>,
    /// For how many ticks its text has been appearing.
    pub age: ForShow<u32>,
}

/// Where a screen is from, and so where to find it again in an edited game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    Level,
    Code,
    /// A place in the conversation of its name.
    Talk {
        place: Place,
        /// Whether the steps from there on are yet to run.
        #[serde(default, skip_serializing_if = "is_default")]
        is_due: bool,
    },
}

impl OpenScreen {
    pub fn new(name: Option<Name>, source: Source, screen: Arc<Screen>) -> Self {
        Self { name, source, cursor: Cursor::default(), screen: ForShow(screen), age: ForShow(0) }
    }

    fn is_talk(&self) -> bool {
        matches!(self.source, Source::Talk { .. })
    }
}

impl World {
    /// Opens a screen, in place of the one on top. If that has the same name, the selection stays,
    /// so a game can build a `live` screen anew from its state on each tick.
    pub fn show(&mut self, screen: Screen) {
        let Some(new) = self.own_screen(screen) else { return };
        match self.state.play.screens.last_mut() {
            Some(top) if top.name.is_some() && top.name == new.name && !top.is_talk() => {
                (top.source, top.screen) = (new.source, new.screen)
            }
            _ => self.replace_screen(new),
        }
    }

    /// Opens a screen over any that is open. That one is there again, as it was, when this closes.
    pub fn open(&mut self, screen: Screen) {
        self.own_screen(screen).into_iter().for_each(|new| self.push_screen(new));
    }

    /// Opens one of the level's `screens`, in place of the one on top.
    pub fn show_named(&mut self, name: &str) {
        self.accept(self.level_screen(name)).into_iter().for_each(|new| self.replace_screen(new));
    }

    /// Opens one of the level's `screens` over any that is open.
    pub fn open_named(&mut self, name: &str) {
        self.accept(self.level_screen(name)).into_iter().for_each(|new| self.push_screen(new));
    }

    /// Closes the screen on top.
    pub fn close_screen(&mut self) {
        self.state.play.screens.pop();
    }

    /// The screen on top, and the index of its selected choice.
    pub fn screen(&self) -> Option<(&Screen, usize)> {
        self.state.play.screens.last().map(|open| (&**open.screen, open.cursor.selected))
    }

    /// The name of the screen on top, or of the conversation.
    pub fn screen_name(&self) -> Option<&str> {
        self.state.play.screens.last()?.name.as_deref()
    }

    /// Asks a window to open its options: volume, full screen, language and keys. Those belong to
    /// the person and not to the game, which stands still meanwhile. Headless, nothing happens.
    pub fn show_options(&mut self) {
        self.wants_options = true;
    }

    /// Opens the level's screen of a name in place of all others, if it has one.
    pub(crate) fn show_if_defined(&mut self, name: &str) -> bool {
        let is_defined = self.level.screens.contains_key(name);
        if is_defined {
            self.state.play.screens.clear();
            self.open_named(name);
        }
        is_defined
    }

    /// Brings the screens of a save in line with the level as it now is.
    pub(super) fn reopen_screens(&mut self) {
        let mut screens = std::mem::take(&mut self.state.play.screens);
        screens.retain_mut(|open| {
            let name = open.name.as_deref().unwrap_or_default();
            let renewed = match &mut open.source {
                Source::Level => self.level.screens.get(name).cloned(),
                Source::Code => None,
                Source::Talk { place, is_due } => {
                    let line = self.line_at(name, place);
                    *is_due |= line.is_none();
                    line.map(Arc::new)
                }
            };
            renewed.into_iter().for_each(|screen| *open.screen = screen);
            Checker::first_fault(|check| open.screen.check_alone(check)).is_ok()
        });
        self.state.play.screens = screens;
        self.go_on_talking();
    }

    fn own_screen(&self, screen: Screen) -> Option<OpenScreen> {
        let is_sound = self.is_sound(|check| {
            screen.check_alone(check);
            check.ok("font", self.level.fonts.check(screen.font.as_ref()));
            screen.sprites().for_each(|name| _ = check.ok("sprite", self.level.sprite(name)));
        });
        is_sound.then(|| OpenScreen::new(screen.name.clone(), Source::Code, screen.into()))
    }

    fn level_screen(&self, name: &str) -> Result<OpenScreen, String> {
        let screen = self.level.screens.get(name).cloned();
        let screen = screen.ok_or_else(|| unknown("screen", name, self.level.screens.keys()))?;
        Ok(OpenScreen::new(Some(name.into()), Source::Level, screen))
    }

    fn replace_screen(&mut self, new: OpenScreen) {
        self.close_screen();
        self.push_screen(new);
    }

    pub(super) fn push_screen(&mut self, mut new: OpenScreen) {
        if self.state.play.screens.len() >= limits::NESTING {
            return self.note_mistake(format!("more than {} screens are open", limits::NESTING));
        }
        new.cursor = self.first_cursor(&new.screen);
        self.state.play.screens.push(new);
    }

    /// On the first choice that can be picked.
    pub(super) fn first_cursor(&self, screen: &Screen) -> Cursor {
        let is_open = |choice: &Choice| self.allows(&choice.shown_if) && self.is_enabled(choice);
        Cursor::on(screen.choices.iter().position(is_open).unwrap_or(0))
    }

    /// Gives this tick's input to the screen on top, and tells whether `update` is to run under it.
    pub(super) fn operate_screen(&mut self) -> bool {
        let Some(top) = self.state.play.screens.last() else {
            let pauses = self.state.seats.iter().any(|seat| seat.controls.pressed(button::PAUSE));
            if pauses && self.is_playing() && !self.show_if_defined(PAUSE) {
                let screen = Arc::new(Screen::new("Paused", ""));
                self.push_screen(OpenScreen::new(Some(PAUSE.into()), Source::Level, screen));
            }
            return false;
        };
        let (seat, first) = (self.seat_at_screen(), &self.controls().now);
        let controls = &self.state.seats[seat].controls;
        let (screen, mut cursor, typed) = (top.screen.0.clone(), top.cursor, first.text.clone());
        let act = self.page(top).steer(&mut cursor, controls, self.level.view);
        let age = if first.skip { u32::MAX } else { top.age.saturating_add(1) };
        let can_go_back =
            top.name.as_deref() == Some(PAUSE) || screen.back || self.state.play.screens.len() > 1;
        let is_talk = top.is_talk();
        self.who = act.map_or(self.who, |_| self.player_in(seat));
        self.edit_top(|top| (top.cursor, *top.age) = (cursor, age));
        if let Some(choice) = screen
            .choices
            .get(cursor.selected)
            .filter(|it| !typed.is_empty() && self.is_enabled(it))
        {
            self.edit_field(choice, |field, text| field.type_into(text, &typed));
        }
        match act {
            Some(Act::Back) if is_talk || !can_go_back => return false,
            Some(Act::GoOn) if is_talk => self.answer(None),
            Some(Act::Choose(index)) if is_talk => self.answer(Some(index)),
            Some(Act::Back | Act::GoOn) => self.close_screen(),
            Some(
                act @ (Act::Choose(index)
                | Act::Nudge(index, _)
                | Act::Slide(index, _)
                | Act::Turn(index, _)),
            ) => self.act_on(&screen.choices[index], act),
            None => return false,
        }
        // The press is spent, and must not also jump or interact.
        self.state.seats.iter_mut().for_each(|seat| seat.controls.spend());
        let stays = |index: usize| screen.choices[index].stay || !screen.choices[index].is_button();
        matches!(act, Some(Act::Choose(index) | Act::Nudge(index, _) | Act::Slide(index, _)) if stays(index))
    }

    /// The seat that steers a screen in this tick: the first that presses, else that holds anything.
    fn seat_at_screen(&self) -> usize {
        let seats = || self.state.seats.iter().map(|seat| &seat.controls);
        let presses = seats().position(|controls| controls.presses().next().is_some());
        presses.or_else(|| seats().position(|controls| !controls.now.held.is_empty())).unwrap_or(0)
    }

    fn act_on(&mut self, choice: &Choice, act: Act) {
        let is_done = match (act, choice) {
            (_, Choice { toggle: Some(var), .. }) => {
                self.set(var, self.number(var) == 0.0);
                true
            }
            (_, Choice { slider: Some(slider), .. }) => {
                let old = self.number(&slider.var);
                let new = match act {
                    Act::Slide(_, along) => slider.at(along),
                    Act::Nudge(_, steps) => slider.nudged(old, steps),
                    _ => old,
                };
                self.set(&slider.var, new);
                new != old
            }
            (Act::Nudge(_, steps), _) => {
                self.edit_field(choice, |field, text| {
                    field.type_into(text, if steps > 0 { "A" } else { "\u{8}" })
                });
                false
            }
            (Act::Turn(_, steps), _) => {
                self.edit_field(choice, |_, text| Field::turn_last(text, steps));
                false
            }
            (_, Choice { field: Some(_), .. }) => {
                self.edit_top(|top| top.cursor.is_typing ^= true);
                !self.is_in_field()
            }
            _ => {
                self.leave_screen_by(choice);
                true
            }
        };
        if let Some(action) = choice.action.as_ref().filter(|_| is_done) {
            let chose = |value: Value| Event::Chose { action: action.clone(), value };
            self.state.events.extend(choice.value.clone().map(chose));
            self.run(action, ActorId::NONE);
        }
    }

    fn leave_screen_by(&mut self, choice: &Choice) {
        let screens = &mut self.state.play.screens;
        match choice {
            Choice { open: Some(name), .. } => self.open_named(name),
            Choice { stay: true, .. } => {}
            // A conversation that opened them goes on.
            Choice { action: Some(_), .. } => screens
                .truncate(screens.iter().rposition(OpenScreen::is_talk).map_or(0, |it| it + 1)),
            _ => self.close_screen(),
        }
    }

    /// Whether a text field is being typed into.
    pub(super) fn is_in_field(&self) -> bool {
        self.state.play.screens.last().is_some_and(|top| top.cursor.is_typing)
    }

    fn edit_field(&mut self, choice: &Choice, edit: impl FnOnce(&Field, &mut String)) {
        if let Some(field) = &choice.field {
            let mut text = self.field_text(field).to_owned();
            edit(field, &mut text);
            self.set(&field.var, text);
        }
    }

    fn edit_top(&mut self, edit: impl FnOnce(&mut OpenScreen)) {
        if let Some(top) = self.state.play.screens.last_mut() {
            edit(top);
        }
    }
}
