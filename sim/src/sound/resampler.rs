use std::ops::Range;

use rubato::{
    WindowFunction, calculate_cutoff,
    sinc_interpolator::{ScalarInterpolator, SincInterpolator},
};

use super::SAMPLE_RATE;

/// The filter's length, in frames of the lower of the two rates.
const TAPS: u32 = 64;
const WINDOW: WindowFunction = WindowFunction::Blackman;
/// Between two frames of a common rate, the mixer's fall on fewer places than this. For an odd
/// rate they are rounded to so many.
const MOST_PHASES: u32 = 1024;

/// Reads a wave of another rate at the mixer's, from any place, through a windowed sinc.
pub(super) struct Resampler {
    rate: u32,
    /// Scalar, so that every processor adds in one order; and in `f64`, so that the last bit of a
    /// system's sines stays far below that of a sample.
    sinc: ScalarInterpolator<f64>,
}

impl Resampler {
    pub fn new(rate: u32) -> Self {
        let is_exact = |phases: &u32| (phases * rate).is_multiple_of(SAMPLE_RATE);
        let phases = (1..MOST_PHASES).find(is_exact).unwrap_or(MOST_PHASES);
        let higher = rate.max(SAMPLE_RATE);
        let taps = (TAPS * higher).div_ceil(SAMPLE_RATE).next_multiple_of(8);
        let cutoff =
            calculate_cutoff::<f32>(TAPS as usize, WINDOW) * SAMPLE_RATE as f32 / higher as f32;
        Self { rate, sinc: ScalarInterpolator::new(taps as usize, phases as usize, cutoff, WINDOW) }
    }

    /// These of the mixer's frames. `wave` gives any frame of the source, also one before 0.
    pub fn read(&self, frames: Range<u64>, wave: impl Fn(i64) -> f32) -> impl Iterator<Item = f32> {
        let taps = self.sinc.nbr_points() as i64;
        let (first, last) = (self.place(frames.start).0, self.place(frames.end).0);
        let around = first + 1 - taps / 2..=last + 1 + taps / 2;
        let source: Vec<_> = around.map(|at| f64::from(wave(at))).collect();
        frames.map(move |at| {
            let (frame, phase) = self.place(at);
            self.sinc.get_sinc_interpolated(&source, (frame - first) as usize, phase) as f32
        })
    }

    /// The source's frame before one of the mixer's, and which phase past it that is.
    fn place(&self, at: u64) -> (i64, usize) {
        let (phases, mixer) = (self.sinc.nbr_sincs() as i64, i64::from(SAMPLE_RATE));
        let exact = at as i64 * i64::from(self.rate);
        // The filter's phase 0 is already one step past its frame.
        let phase = (exact % mixer * phases + mixer / 2) / mixer - 1;
        (exact / mixer + phase.div_euclid(phases), phase.rem_euclid(phases) as usize)
    }
}
