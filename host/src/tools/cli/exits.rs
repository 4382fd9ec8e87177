//! Game code that ends the process has not passed, whatever status it gives.
//!
//! Only C's `atexit` is told of that, and only `_exit` can then change the status. On Windows
//! nothing is told.
#![allow(unsafe_code, reason = "two calls of the C library that have no precondition")]

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, Ordering::SeqCst},
};

use crate::status::{Status, note};

type Rites = Box<dyn FnOnce() + Send>;

static IS_FORBIDDEN: AtomicBool = AtomicBool::new(false);
static RITES: Mutex<Option<Rites>> = Mutex::new(None);

unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> i32;
    safe fn _exit(status: i32) -> !;
}

/// Does some work, during which an exit is a failure.
pub(super) fn forbidden_during<T>(work: impl FnOnce() -> T) -> T {
    /// A panic that ends the work is no exit of the game's.
    struct Lift;

    impl Drop for Lift {
        fn drop(&mut self) {
            IS_FORBIDDEN.store(false, SeqCst);
        }
    }

    atexit(on_exit);
    IS_FORBIDDEN.store(true, SeqCst);
    let _lift = Lift;
    work()
}

/// Says what else is to be done then, on the thread that exits.
#[cfg(feature = "explore")]
pub(super) fn before_failing(rites: impl FnOnce() + Send + 'static) {
    *RITES.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(rites));
}

/// Ends the process at once, whatever its other threads are doing.
pub(super) fn fail() -> ! {
    _exit(Status::Failure as i32)
}

extern "C" fn on_exit() {
    if IS_FORBIDDEN.swap(false, SeqCst) {
        note("error: game code ended the process; to leave a game, call `World::quit`");
        RITES
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .into_iter()
            .for_each(|rites| rites());
        fail();
    }
}
