use std::{
    cell::RefCell,
    fs,
    path::{Path, PathBuf},
    rc::Rc,
};

use crate::{
    engine::Engine,
    error::{Error, Result},
    files::beside,
    scenario::Recording,
    status::complain,
};

thread_local! {
    /// Xlib calls `exit` when a window is destroyed under it. No caller is returned to then,
    /// but a thread's values are still dropped.
    static PENDING: RefCell<Option<Recorder>> = const { RefCell::new(None) };
}

/// A promise to write a recording, kept however this thread ends.
pub struct Recorder {
    path: PathBuf,
    recording: Option<Rc<RefCell<Recording>>>,
}

impl Recorder {
    /// Makes the promise, unless `path` cannot be written: nobody should learn that after playing.
    pub fn begin(path: &Path, recording: Rc<RefCell<Recording>>) -> Result<()> {
        let folder = beside(path, ".");
        let probe = match path.exists() {
            true => fs::File::options().append(true).open(path),
            false => fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)),
        };
        probe.map_err(|cause| Error::in_file(path, format_args!("cannot be written: {cause}")))?;
        PENDING.set(Some(Self { path: path.into(), recording: Some(recording) }));
        Ok(())
    }

    /// Withdraws the promise, for a game that never came to be played.
    pub fn cancel() {
        PENDING.take().and_then(|mut recorder| recorder.recording.take());
    }

    /// Keeps the promise now, if one was made. It gives the game as the recording leaves it.
    pub fn finish() -> Result<Option<Engine>> {
        PENDING.take().map_or(Ok(None), |mut recorder| recorder.write())
    }

    fn write(&mut self) -> Result<Option<Engine>> {
        self.recording
            .take()
            .map_or(Ok(None), |recording| recording.borrow().write(&self.path, &[]))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if let Err(error) = self.write() {
            complain(&error);
        }
    }
}
