//! One tick, in order.

use super::World;
use crate::{
    actor::ActorId,
    base::{Input, button},
};

impl World {
    pub(crate) fn step(&mut self, input: &Input, update: impl FnOnce(&mut Self)) {
        self.state.tick += 1;
        for (number, seat) in self.state.seats.iter_mut().enumerate() {
            seat.controls.advance(input, number);
        }
        self.state.view.devices.rumbles.clear();
        (self.who, self.state.view.online.wish) = (ActorId::NONE, None);
        self.cues.clear();
        self.delivered.clear();
        self.wants_options = false;
        if self.has_quit() {
            return self.hold_camera();
        }
        input.online.into_iter().for_each(|is_on| self.note_connection(is_on));
        input.unsaved.iter().for_each(|slot| self.note_unsaved(slot.clone()));
        self.age_looks();
        self.scroll_log();
        if self.screen().is_none_or(|(screen, _)| screen.live) {
            self.welcome_players();
        }
        let has_chosen = self.operate_screen();
        self.go_on_talking();
        if let Some((screen, _)) = self.screen() {
            if screen.live || has_chosen {
                self.deliver_events(update);
                self.go_on_talking();
            }
            self.follow_ties();
            return self.hold_camera();
        }

        if self.is_playing() {
            if !self.keep_pace() {
                return self.state.view.camera.wait();
            }
            self.state.clock += 1;
            self.state.actors.age = self.state.actors.age.wrapping_add(1);
            self.interact();
            self.click();
        }
        if self.state.play.outcome.is_none() || !self.state.events.is_empty() {
            self.deliver_events(update);
        }
        self.state.actors.reindex_if_worn();
        if self.is_playing() {
            let mut strides = self.begin_strides();
            self.steer_players();
            strides.iter_mut().for_each(|strides| self.note_speeds(strides));
            self.move_actors();
            self.state.actors.note_sleepers();
            self.note_poses();
            self.find_overlaps();
            self.end_lives();
            strides.iter().for_each(|strides| self.leave_by_edge(strides));
        }
        self.go_on_talking();
        self.follow_ties();
        self.move_camera();
    }

    fn deliver_events(&mut self, update: impl FnOnce(&mut Self)) {
        std::mem::swap(&mut self.delivered, &mut self.state.events);
        update(self);
    }

    /// Whether actors move: no screen is open and the game has not ended.
    pub fn is_playing(&self) -> bool {
        let play = &self.state.play;
        play.screens.is_empty() && play.outcome.is_none() && !play.quit
    }

    fn scroll_log(&mut self) {
        let pressed = |button| isize::from(self.controls().pressed(button));
        let rows = pressed(button::LOG_UP) - pressed(button::LOG_DOWN);
        if rows != 0 && self.level.hud.log.in_panel {
            let (log, level) = (&self.state.view.log, &self.level);
            self.state.view.log =
                log.scrolled(rows, &level.hud.log, &level.fonts, self.translator());
        }
    }
}
