//! Letting a sound or a rumble out once, however often its tick is played.

/// What has been let out lately.
pub struct Echoes<T>(Vec<Echo<T>>);

struct Echo<T> {
    what: T,
    tick: u64,
    /// Whether its tick was taken back, and nothing like it has happened since.
    is_owed: bool,
}

impl<T: PartialEq> Echoes<T> {
    /// Whether something that happens in a tick is new. One that a rollback has moved is not.
    pub fn is_new(&mut self, what: T, tick: u64) -> bool {
        let echo = Echo { what, tick, is_owed: false };
        match self.0.iter_mut().find(|it| it.is_owed && it.what == echo.what) {
            Some(earlier) => *earlier = echo,
            None => {
                self.0.push(echo);
                return true;
            }
        }
        false
    }

    /// Takes back the ticks after this one.
    pub fn go_back_to(&mut self, tick: u64) {
        self.0.iter_mut().for_each(|echo| echo.is_owed |= echo.tick > tick);
    }

    pub fn forget_before(&mut self, tick: u64) {
        self.0.retain(|echo| echo.tick >= tick);
    }
}

impl<T> Default for Echoes<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
