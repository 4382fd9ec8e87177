use std::sync::{Mutex, MutexGuard, PoisonError};

/// The first thing that a level or its game did wrong. Methods that only read can make one too.
#[derive(Default)]
pub(crate) struct Mistake(Mutex<Option<String>>);

impl Mistake {
    pub fn note(&self, cause: String) {
        self.lock().get_or_insert(cause);
    }

    #[inline]
    pub fn get(&mut self) -> &mut Option<String> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `look`, and gives the mistake that it made, which is not kept: looking changes no result.
    pub fn apart(&self, look: impl FnOnce()) -> Option<String> {
        /// Puts the earlier one back, even if `look` panics.
        struct Earlier<'a>(&'a Mistake, Option<String>);

        impl Drop for Earlier<'_> {
            fn drop(&mut self) {
                *self.0.lock() = self.1.take();
            }
        }

        let _earlier = Earlier(self, self.lock().take());
        look();
        self.lock().take()
    }

    fn lock(&self) -> MutexGuard<'_, Option<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Mistake {
    fn clone(&self) -> Self {
        Self(self.lock().clone().into())
    }
}
