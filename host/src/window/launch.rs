//! The process around a window: its arguments, signals and exit status.

use std::{cell::RefCell, process::ExitCode, rc::Rc};

use clap::{CommandFactory, FromArgMatches};

use super::{
    DeviceError,
    crash::{self, LastWords},
    flags::Flags,
    frontend::{EachFrame, Frontend, WindowSpec},
    pacer::Pacer,
    session::Session,
    system,
};
use crate::{
    app::App,
    engine::catch_panic,
    error::{Error, Result},
    status::{Status, note},
};

/// The exit status of a Rust program that panicked.
const PANICKED: u8 = 101;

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

    let (in_window, mut pacer) = (shared.clone(), Pacer::new(fullscreen));
    let mut last_words = None::<LastWords>;
    let each_frame = move |frontend: &mut dyn Frontend| {
        if let Some(words) = &mut last_words {
            return words.frame(frontend) && !system::is_interrupted();
        }
        let (session, ending) = &mut *in_window.borrow_mut();
        let frame = catch_panic(|| match &screenshot {
            Some(path) => run_to_stop(session)
                .and_then(|()| session.screenshot(frontend, path))
                .map(|()| false),
            None => pacer.frame(session, frontend),
        });
        let failure = frame.clone().and_then(|frame| frame.map_err(|it| it.to_string())).err();
        if let Some(cause) = failure.filter(|_| screenshot.is_none())
            && let Some(replay) = session.game().and_then(crash::replay)
        {
            note(&replay);
            last_words = cfg!(not(feature = "test")).then(|| LastWords::new(&cause, &replay));
        }
        let goes_on = (frame == Ok(Ok(true)) || last_words.is_some()) && !system::is_interrupted();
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
