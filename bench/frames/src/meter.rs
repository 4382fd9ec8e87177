//! Takes turns between the ways of drawing one load, and keeps the CPU time of each frame.

use cpu_time::{ProcessTime, ThreadTime};

const ROUNDS: usize = 7;
/// Of these, the first few are not counted: they fill caches, and finish the turn before.
const FRAMES_A_TURN: usize = 10;
const WARM_UP: usize = 3;

/// CPU time in milliseconds.
#[derive(Clone, Copy)]
pub struct Cost {
    pub process: f64,
    pub main_thread: f64,
}

pub struct Meter {
    frame: usize,
    started: Option<(ProcessTime, ThreadTime)>,
    turns: Vec<Vec<Cost>>,
}

impl Meter {
    pub fn new(ways: usize) -> Self {
        Self { frame: 0, started: None, turns: vec![Vec::new(); ways] }
    }

    /// Call as each frame begins. Gives the way to draw it, or `None` once there are enough.
    pub fn next_frame(&mut self) -> Option<usize> {
        let (turn, frame) = (self.frame / FRAMES_A_TURN, self.frame % FRAMES_A_TURN);
        let ways = self.turns.len();
        if let Some((process, thread)) = self.started.take_if(|_| frame == 0) {
            let [process, main_thread] = [process.elapsed(), thread.elapsed()]
                .map(|time| time.as_secs_f64() * 1000.0 / (FRAMES_A_TURN - WARM_UP) as f64);
            self.turns[(turn - 1) % ways].push(Cost { process, main_thread });
        }
        if frame == WARM_UP {
            self.started = Some((ProcessTime::now(), ThreadTime::now()));
        }
        self.frame += 1;
        (turn < ROUNDS * ways).then_some(turn % ways)
    }

    /// The cost of a frame drawn one way, in the median turn.
    pub fn cost(&self, way: usize) -> Cost {
        let of = |part: fn(&Cost) -> f64| median(self.turns[way].iter().map(part).collect());
        Cost { process: of(|cost| cost.process), main_thread: of(|cost| cost.main_thread) }
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
