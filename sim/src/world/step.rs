//! One tick, in order.

use super::World;
use crate::base::{Input, button};

impl World {
    pub(crate) fn step(&mut self, input: &Input, update: impl FnOnce(&mut Self)) {
        self.state.tick += 1;
        self.state.seat.controls.advance(input);
        self.cues.clear();
        self.delivered.clear();
        self.scroll_log();
        self.operate_screen();
        if self.state.play.screen.is_some() {
            return self.hold_camera();
        }

        if self.is_playing() {
            self.state.clock += 1;
            self.state.actors.age = self.state.actors.age.wrapping_add(1);
            self.interact();
            self.click();
        }
        if self.state.play.outcome.is_none() || !self.state.events.is_empty() {
            std::mem::swap(&mut self.delivered, &mut self.state.events);
            update(self);
        }
        self.state.actors.reindex_if_worn();
        if self.is_playing() {
            self.move_actors();
            self.state.actors.note_sleepers();
            self.find_overlaps();
        }
        self.move_camera();
    }

    /// Whether actors move: no screen is open and the game has not ended.
    pub fn is_playing(&self) -> bool {
        self.state.play.screen.is_none() && self.state.play.outcome.is_none()
    }

    fn scroll_log(&mut self) {
        let pressed = |button| isize::from(self.state.seat.controls.pressed(button));
        let rows = pressed(button::LOG_UP) - pressed(button::LOG_DOWN);
        if rows != 0 && self.level.hud.log.in_panel {
            let (log, level) = (&self.state.view.log, &self.level);
            self.state.view.log =
                log.scrolled(rows, &level.hud.log, &level.fonts, self.translator());
        }
    }
}
