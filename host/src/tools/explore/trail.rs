//! What each thread is playing, for when game code never comes back: it exits, or it hangs.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use cuelight_sim::internal::base::Input;

use super::play::{Move, Play};
use crate::{engine::Engine, scenario::Recording};

const MOST_THREADS: usize = 256;

static SLOTS: [Slot; MOST_THREADS] = [const { Slot::new() }; MOST_THREADS];

/// Each has cache lines of its own, so that no thread waits for another.
#[repr(align(128))]
struct Slot {
    playing: Mutex<Option<(Play, Arc<Input>)>>,
    /// For how many ticks that input has been held.
    ticks: AtomicU32,
    /// Counts the calls of game code and their returns, so it is odd inside one.
    calls: AtomicU64,
}

impl Slot {
    const fn new() -> Self {
        Self { playing: Mutex::new(None), ticks: AtomicU32::new(0), calls: AtomicU64::new(0) }
    }

    fn own() -> &'static Self {
        &SLOTS[rayon_core::current_thread_index().map_or(0, |index| index + 1) % MOST_THREADS]
    }

    fn count_call(&self) {
        self.calls.store(self.calls.load(Relaxed) + 1, Relaxed);
    }

    fn recording(&self, start: &Engine) -> Option<Recording> {
        let (play, input) = self.playing.lock().ok()?.clone()?;
        Some(play.then(Move { input, ticks: self.ticks.load(Relaxed) }).recording(start))
    }
}

/// This thread's slot, for a game that has code.
#[derive(Clone, Copy)]
pub(super) struct Trail(Option<&'static Slot>);

impl Trail {
    pub fn of(engine: &Engine) -> Self {
        Self(engine.has_code().then(Slot::own))
    }

    pub fn begin(self, play: &Play, input: &Arc<Input>) {
        if let Some(Slot { playing, ticks, .. }) = self.0 {
            playing.lock().into_iter().for_each(|mut it| *it = Some((play.clone(), input.clone())));
            ticks.store(0, Relaxed);
        }
    }

    pub fn tick<T>(self, play: impl FnOnce() -> T) -> T {
        self.0.inspect(|slot| slot.ticks.store(slot.ticks.load(Relaxed) + 1, Relaxed));
        self.inside(play)
    }

    pub fn inside<T>(self, call: impl FnOnce() -> T) -> T {
        self.0.inspect(|slot| slot.count_call());
        let result = call();
        self.0.inspect(|slot| slot.count_call());
        result
    }
}

/// The inputs that have brought this thread's search to where it is.
pub fn own_trail(start: &Engine) -> Option<Recording> {
    Slot::own().recording(start)
}

/// Notices a call of game code that does not return.
#[derive(Default)]
pub struct Pulse(Vec<u64>);

impl Pulse {
    /// The inputs of a thread that is in the very call that it was in when this was last asked.
    pub fn stopped(&mut self, start: &Engine) -> Option<Recording> {
        let before =
            std::mem::replace(&mut self.0, SLOTS.iter().map(|it| it.calls.load(Relaxed)).collect());
        let stuck = before.iter().zip(&self.0).position(|(then, now)| then == now && now % 2 == 1);
        SLOTS[stuck?].recording(start)
    }
}
