//! Leaving the player a replay of what went wrong, which the author can run.

use std::time::Duration;

use cuelight_sim::internal::base::{Rect, Snapshot, Vec2};

use super::{
    Event, Frontend,
    controller::Controller,
    overlay::{self, Pen},
    paint::Painter,
    system::{self, Instant},
};
use crate::{engine::Engine, error::Error};

/// How long the last words stay up.
const READING_TIME: Duration = Duration::from_secs(12);
const FRAME_TIME: Duration = Duration::from_millis(30);

/// Leaves the play so far, at the player's wish, and says where.
pub fn report(game: &Controller) -> String {
    leave_replay(game, "report.yaml", Some(game.engine()))
}

/// Leaves the play that has just failed, and says where. A scenario needs no replay.
pub fn replay(game: &Controller) -> Option<String> {
    game.timeline.script_end().is_none().then(|| leave_replay(game, "crash.yaml", None))
}

fn leave_replay(game: &Controller, name: &str, end: Option<&Engine>) -> String {
    let text = game.timeline.recording().text(end);
    match text.and_then(|text| system::hand_over(&*game.belongings.store, name, &text)) {
        Ok(place) => format!("To show the game's author what happened, send {place}"),
        Err(error) => format!("No replay could be left: {error}"),
    }
}

/// What a window shows in place of a game that has failed, since a player has no terminal.
pub struct LastWords {
    words: Error,
    since: Instant,
    pen: Pen,
    painter: Painter,
}

impl LastWords {
    pub fn new(cause: &str, replay: &str) -> Self {
        let words = Error::new(format_args!("The game has stopped: {cause}\n\n{replay}"));
        Self { words, since: Instant::now(), pen: Pen::default(), painter: Painter::default() }
    }

    /// Draws them, and says whether they are to stay.
    pub fn frame(&mut self, frontend: &mut dyn Frontend) -> bool {
        let dismisses = |event: &Event| match event {
            Event::Key(key, true) => key.name() == "escape",
            event => *event == Event::Close,
        };
        let (is_dismissed, window) = (frontend.events().iter().any(dismisses), frontend.size());
        self.pen.reset(window);
        overlay::draw_problem(&self.words, &mut self.pen);
        let place = Rect::new(Vec2::ZERO, self.pen.out.view().size());
        let shown = self.painter.show(frontend, &self.pen.out, place, window);
        let is_drawn = shown.and(self.painter.finish(frontend, &Snapshot::default())).is_ok();
        frontend.present();
        system::sleep(FRAME_TIME);
        is_drawn && !is_dismissed && self.since.elapsed() < READING_TIME
    }
}
