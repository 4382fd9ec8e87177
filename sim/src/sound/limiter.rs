use super::SAMPLE_RATE;

/// The highest peak that is let through, just under full scale.
const CEILING: f32 = 0.98;
/// How much gain comes back in a frame: all of it in half a second.
const RECOVERY: f32 = 2.0 / SAMPLE_RATE as f32;

/// Turns a mix down just enough that it never clips, and leaves a quiet one untouched.
#[derive(Clone, Debug)]
pub(super) struct Limiter {
    gain: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { gain: 1.0 }
    }
}

impl Limiter {
    /// Applies the highest straight ramp of gain that keeps every frame under the ceiling. Looking
    /// over the whole block turns a peak down before it comes, instead of flattening its top.
    pub fn apply(&mut self, frames: &mut [[f32; 2]]) {
        let start = self.gain;
        let (mut slope, mut lowest) = (RECOVERY, start);
        for (count, [left, right]) in (1..).zip(&*frames) {
            let allowed = CEILING / left.abs().max(right.abs());
            slope = slope.min((allowed - start) / count as f32);
            lowest = lowest.min(allowed);
        }
        for (count, frame) in (1..).zip(frames) {
            self.gain = (start + slope * count as f32).clamp(lowest, 1.0);
            *frame = frame.map(|sample| sample * self.gain);
        }
    }
}
