//! Opening, steering and closing screens.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::World;
use crate::{
    actor::ActorId,
    base::{Name, button, unknown},
    game::ForShow,
    hud::Screen,
    level::Level,
};

const PAUSE: &str = "pause";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OpenScreen {
    /// Its name in the level, unless game code made it.
    pub name: Option<Name>,
    pub screen: ForShow<Arc<Screen>>,
    pub selected: usize,
}

impl OpenScreen {
    pub fn new(name: Option<Name>, screen: Arc<Screen>, selected: usize) -> Self {
        Self { name, screen: ForShow(screen), selected }
    }

    /// Takes the level's screen of its name as that now is, and tells whether it can stay open.
    pub fn reopen(&mut self, level: &Level) -> bool {
        if let Some(screen) = self.name.as_ref().and_then(|name| level.screens.get(name)) {
            *self.screen = screen.clone();
        }
        true
    }
}

impl World {
    /// Opens a screen, in place of any that is open.
    pub fn show(&mut self, screen: Screen) {
        if self.accept(self.level.fonts.check(screen.font.as_ref())).is_some() {
            self.open(None, Arc::new(screen));
        }
    }

    /// Opens one of the level's `screens`.
    pub fn show_named(&mut self, name: &str) {
        if !self.show_if_defined(name) {
            self.note_mistake(unknown("screen", name, self.level.screens.keys()));
        }
    }

    /// The screen that is open, and the index of its selected choice.
    pub fn screen(&self) -> Option<(&Screen, usize)> {
        self.state.play.screen.as_ref().map(|open| (&**open.screen, open.selected))
    }

    pub(crate) fn show_if_defined(&mut self, name: &str) -> bool {
        let screen = self.level.screens.get(name).cloned();
        screen.map(|screen| self.open(Some(name), screen)).is_some()
    }

    fn open(&mut self, name: Option<&str>, screen: Arc<Screen>) {
        self.state.play.screen = Some(OpenScreen::new(name.map(Into::into), screen, 0));
    }

    pub(super) fn operate_screen(&mut self) {
        let controls = &self.state.seat.controls;
        let Some(open) = &mut self.state.play.screen else {
            if controls.pressed(button::PAUSE) && self.is_playing() && !self.show_if_defined(PAUSE)
            {
                self.open(Some(PAUSE), Arc::new(Screen::new("Paused", "")));
            }
            return;
        };
        let count = open.screen.choices.len().max(1);
        let steps = usize::from(controls.pressed(button::DOWN))
            + usize::from(controls.pressed(button::UP)) * (count - 1);
        open.selected = (open.selected % count + steps) % count;
        let clicked = controls.pressed(button::CLICK);
        let pointed = (controls.now.pointer)
            .filter(|_| clicked || controls.now.pointer != controls.before.pointer)
            .and_then(|pointer| {
                open.screen.choice_at(pointer, open.selected, self.level.view, &self.level.fonts)
            });
        open.selected = pointed.unwrap_or(open.selected);

        let confirmed = controls.pressed(button::INTERACT)
            || controls.pressed(button::JUMP)
            || (clicked && (pointed.is_some() || open.screen.choices.is_empty()));
        let resumed = controls.pressed(button::PAUSE) && open.name.as_deref() == Some(PAUSE);
        if confirmed || resumed {
            let choice = open.screen.choices.get(open.selected).filter(|_| confirmed);
            let action = choice.and_then(|choice| choice.action.clone());
            self.state.play.screen = None;
            // The press that closed the screen is spent, and must not also jump or interact.
            self.state.seat.controls.before = self.state.seat.controls.now.clone();
            action.inspect(|action| self.run(action, ActorId::NONE));
        }
    }
}
