//! Starting a game in a page, which then calls for each frame long after `main` has returned.

use std::{cell::RefCell, panic, path::PathBuf, process::ExitCode};

use crate::{
    app::App,
    error::{Error, Result},
    page,
    window::{
        DeviceError, EachFrame, Frontend, WindowSpec, flags::Flags, pacer::Pacer, session::Session,
    },
};

thread_local! {
    pub(super) static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// The whole `main` of a game in a browser.
///
/// `open` opens the canvas, and sees to it that [`EachFrame`] is called until that is done.
pub fn main(
    app: App,
    open: impl FnOnce(&WindowSpec, EachFrame) -> Result<(), DeviceError>,
) -> ExitCode {
    report_panics();
    if let Err(error) = play(&app, open) {
        fail(error);
    }
    // The frontend's library may have set a hook of its own.
    report_panics();
    ExitCode::SUCCESS
}

fn play(
    app: &App,
    open: impl FnOnce(&WindowSpec, EachFrame) -> Result<(), DeviceError>,
) -> Result<()> {
    let asked_for = page::ask("demo", []).unwrap_or_default();
    let demo = app.demos().iter().filter_map(App::name).find(|name| asked_for == *name);
    let session = Session::new(app, Flags { file: demo.map(PathBuf::from), ..Flags::default() })?;
    let (spec, mut pacer) = (session.spec().clone(), Pacer::new(false));
    SESSION.set(Some(session));
    let each_frame = move |frontend: &mut dyn Frontend| {
        let frame =
            SESSION.with_borrow_mut(|session| Some(pacer.frame(session.as_mut()?, frontend)));
        match frame {
            Some(Ok(true)) => return true,
            Some(Err(error)) => fail(error),
            _ => page::tell("end", []),
        }
        false
    };
    open(&spec, Box::new(each_frame)).map_err(Error::new)
}

fn report_panics() {
    panic::set_hook(Box::new(|panic| fail(panic)));
}

fn fail(cause: impl std::fmt::Display) {
    page::tell("fail", [cause.to_string().into()]);
}
