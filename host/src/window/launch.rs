//! The process around a window: its arguments, real time, signals and exit status.

use std::{
    cell::RefCell,
    process::ExitCode,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

use clap::{CommandFactory, FromArgMatches};

use super::{
    DeviceError,
    flags::Flags,
    frontend::{Frontend, WindowSpec},
    session::Session,
    system,
};
use crate::{
    app::App,
    engine::catch_panic,
    error::{Error, Result},
    status::{Status, note},
};

/// Frames come no faster than this where nothing waits for the display.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// The exit status of a Rust program that panicked.
const PANICKED: u8 = 101;

/// Plays and draws a frame, and says whether there is to be another.
pub type EachFrame = Box<dyn FnMut(&mut dyn Frontend) -> bool>;

/// The whole `main` of a binary that has a window and the headless commands.
///
/// `open` opens the window and calls [`EachFrame`] until that is done, or says why it cannot.
pub fn main(
    app: App,
    open: impl FnOnce(&WindowSpec, EachFrame) -> Result<(), DeviceError>,
) -> ExitCode {
    let matches = Flags::command().name(app.name().unwrap_or("cuelight").to_owned()).get_matches();
    let flags = Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    #[cfg(feature = "test")]
    if let Some(command) = flags.command {
        return command.execute(&app);
    }
    #[cfg(feature = "watch")]
    if let Some(rehearsed) = crate::tools::watch::rehearse(&app, flags.file.as_deref()) {
        return Status::exit(rehearsed.map(|()| Status::Success));
    }
    system::catch_signals();
    match play(&app, flags, open) {
        Ok(Ending::Panicked) => PANICKED.into(),
        played => Status::exit(played.map(|_| Status::Success)),
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Ending {
    Ended,
    Panicked,
}

pub(super) fn play(
    app: &App,
    flags: Flags,
    open: impl FnOnce(&WindowSpec, EachFrame) -> Result<(), DeviceError>,
) -> Result<Ending> {
    let (screenshot, fullscreen) = (flags.screenshot.clone(), flags.fullscreen);
    let session = Session::new(app, flags)?;
    let spec = session.spec().clone();
    let shared = Rc::new(RefCell::new((session, Ok(Ending::Ended))));

    let (in_window, mut pacer) =
        (shared.clone(), Pacer { fullscreen, frames: 0, last: Instant::now() });
    let each_frame = move |frontend: &mut dyn Frontend| {
        let (session, ending) = &mut *in_window.borrow_mut();
        let frame = catch_panic(|| match &screenshot {
            Some(path) => run_to_stop(session)
                .and_then(|()| session.screenshot(frontend, path))
                .map(|()| false),
            None => pacer.frame(session, frontend),
        });
        let goes_on = frame == Ok(Ok(true)) && !system::is_interrupted();
        *ending = frame.map_or(Ok(Ending::Panicked), |frame| frame.map(|_| Ending::Ended));
        goes_on
    };
    if let Err(cause) = open(&spec, Box::new(each_frame)) {
        return Err(Error::new(format_args!(
            "cannot open a window: {cause}. `run` and `test` need none"
        )));
    }
    let (session, ending) = &mut *shared.borrow_mut();
    Error::all(ending.as_ref().err().cloned().into_iter().chain(session.finish().err()))?;
    std::mem::replace(ending, Ok(Ending::Ended))
}

fn run_to_stop(session: &mut Session) -> Result<()> {
    while session.hurry()? {
        if system::is_interrupted() {
            return Err(Error::new("interrupted before the screenshot"));
        }
    }
    Ok(())
}

/// Gives a session real time, from when its first picture is up.
struct Pacer {
    fullscreen: bool,
    frames: u64,
    last: Instant,
}

impl Pacer {
    fn frame(&mut self, session: &mut Session, frontend: &mut dyn Frontend) -> Result<bool> {
        match self.frames {
            0 if self.fullscreen => frontend.set_full_screen(true),
            0 => {}
            // A device can take a while to open, and the first picture does not wait for it.
            1 => open_audio(session, frontend),
            _ => thread::sleep(SHORTEST_FRAME.saturating_sub(self.last.elapsed())),
        }
        let now = Instant::now();
        let elapsed = if self.frames > 1 { now - self.last } else { Duration::ZERO };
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
