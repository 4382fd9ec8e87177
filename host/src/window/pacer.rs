use std::time::Duration;

use super::{
    frontend::Frontend,
    session::Session,
    system::{self, Instant},
};
use crate::{error::Result, status::note};

/// Frames come no faster than this where nothing waits for the display.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

/// Gives a session real time, from when its first picture is up.
pub struct Pacer {
    fullscreen: bool,
    frames: u64,
    last: Instant,
}

impl Pacer {
    pub fn new(fullscreen: bool) -> Self {
        Self { fullscreen, frames: 0, last: Instant::now() }
    }

    pub fn frame(&mut self, session: &mut Session, frontend: &mut dyn Frontend) -> Result<bool> {
        match self.frames {
            0 if self.fullscreen => frontend.set_full_screen(true),
            0 => {}
            // A device can take a while to open, and the first picture does not wait for it.
            1 => open_audio(session, frontend),
            _ => system::sleep(SHORTEST_FRAME.saturating_sub(self.last.elapsed())),
        }
        let now = Instant::now();
        let elapsed = if self.frames > 1 { now.duration_since(self.last) } else { Duration::ZERO };
        (self.frames, self.last) = (self.frames + 1, now);
        session.frame(frontend, elapsed)
    }
}

fn open_audio(session: &Session, frontend: &mut dyn Frontend) {
    // Sound libraries print a page of their own for each device that they try.
    if let Err(cause) = system::quietly(|| frontend.open_audio(session.speaker().feed())) {
        note(format_args!("note: there is no audio device, so the game is silent ({cause})"));
    }
}
