//! Keeping a search's time, from a thread of its own.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use crate::{
    engine::Engine,
    scenario::Recording,
    status::note,
    tools::explore::{Budget, Progress, Pulse},
};

/// The time between two notes of progress doubles up to this.
const MOST_SILENCE: Duration = Duration::from_secs(16);
/// A call of game code that takes twice this long is taken to hang, and one that takes this long may be.
const PULSE: Duration = Duration::from_secs(5);
/// Shortening a find may run over by a tenth of the time, and by this at least.
const LEAST_OVERTIME: Duration = Duration::from_millis(250);
const GLANCE: Duration = Duration::from_millis(20);

pub(super) struct Clock<'a> {
    budget: &'a Budget,
    began: Instant,
    time: Option<Duration>,
}

impl<'a> Clock<'a> {
    pub fn start(budget: &'a Budget, time: Option<Duration>) -> Self {
        Self { budget, began: Instant::now(), time }
    }

    pub fn effort(&self) -> String {
        let Progress { steps, states } = self.budget.progress();
        format!("{steps} ticks, {states} states, {:.1} s", self.began.elapsed().as_secs_f32())
    }

    /// Does a search's work, and meanwhile calls time, notes progress and looks out for a hang.
    pub fn keep<T>(
        &self,
        start: &Engine,
        on_hang: impl Fn(Recording) + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let (working, done) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let (mut pulse, mut next_pulse, mut next_note) =
                    (Pulse::default(), Duration::ZERO, Duration::from_secs(1));
                while done.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                    let elapsed = self.began.elapsed();
                    self.ring(elapsed);
                    if elapsed > next_note && self.time.is_none_or(|time| elapsed < time) {
                        note(format_args!("searching: {}", self.effort()));
                        next_note += next_note.min(MOST_SILENCE);
                    }
                    if elapsed > next_pulse {
                        pulse.stopped(start).into_iter().for_each(&on_hang);
                        next_pulse = elapsed + PULSE;
                    }
                }
            });
            let _working = working;
            work()
        })
    }

    fn ring(&self, elapsed: Duration) {
        let Some((time, over)) =
            self.time.and_then(|time| Some((time, elapsed.checked_sub(time)?)))
        else {
            return;
        };
        self.budget.call_time();
        if over > LEAST_OVERTIME.max(time / 10) {
            self.budget.call_overtime();
        }
    }
}
