//! One tick, in order.

use super::World;
use crate::base::{Input, button};

impl World {
    pub(crate) fn step(&mut self, input: &Input, update: impl FnOnce(&mut Self)) {
        self.state.tick += 1;
        self.state.controls.advance(input);
        self.cues.clear();
        self.delivered.clear();
        self.scroll_log();
        self.operate_screen();
        if self.state.screen.is_some() {
            return self.hold_camera();
        }

        if self.is_playing() {
            self.state.clock += 1;
            self.interact();
            self.click();
        }
        if self.state.outcome.is_none() || !self.state.events.is_empty() {
            std::mem::swap(&mut self.delivered, &mut self.state.events);
            update(self);
        }
        self.state.actors.reindex_if_worn();
        if self.is_playing() {
            self.move_actors();
            self.find_overlaps();
        }
        self.move_camera();
    }

    /// Whether actors move: no screen is open and the game has not ended.
    pub fn is_playing(&self) -> bool {
        self.state.screen.is_none() && self.state.outcome.is_none()
    }

    fn scroll_log(&mut self) {
        let pressed = |button| isize::from(self.state.controls.pressed(button));
        let rows = pressed(button::LOG_UP) - pressed(button::LOG_DOWN);
        if rows != 0 && self.level.hud.log.in_panel {
            self.state.log.scroll(rows, &self.level.hud.log, &self.level.fonts);
        }
    }
}
