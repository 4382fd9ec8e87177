//! One sound that is playing.

use super::{Cue, FRAMES_PER_TICK, playback::PITCH};

/// How many of a sound's frames to each side count for a place between two.
const REACH: f32 = 4.0;

#[derive(Clone, Debug)]
pub(super) struct Voice {
    pub cue: Cue,
    is_looping: bool,
    /// The sound's frames since it began, also through the turns of a loop.
    position: f64,
    /// The left and right gains at the end of the last tick. A change is spread over a tick, or it
    /// would click.
    gains: [f32; 2],
}

impl Voice {
    /// A voice that starts at `level` of its cue's volume.
    pub fn new(cue: &Cue, is_looping: bool, level: f32) -> Self {
        Self { cue: cue.clone(), is_looping, position: 0.0, gains: gains(cue, level) }
    }

    /// Adds a tick of itself to the mix, ending at `level` of its volume. Says whether any is left.
    pub fn add_to(&mut self, mix: &mut [[f32; 2]; FRAMES_PER_TICK], level: f32) -> bool {
        let pitch = f64::from(self.cue.pitch.max(*PITCH.start()).min(*PITCH.end()));
        let (from, to) = (self.gains, gains(&self.cue, level));
        let frames = self.frames(pitch);
        for (index, (sum, frame)) in mix.iter_mut().zip(frames).enumerate() {
            let gain = |side: usize| {
                from[side] + (to[side] - from[side]) / FRAMES_PER_TICK as f32 * index as f32
            };
            let frame = [frame[0] * gain(0), frame[1] * gain(1)];
            // Game code can ask for any number, and one NaN would silence everything else.
            if frame.iter().all(|sample| sample.is_finite()) {
                *sum = [sum[0] + frame[0], sum[1] + frame[1]];
            }
        }
        (self.position, self.gains) = (self.position + pitch * FRAMES_PER_TICK as f64, to);
        self.is_looping || self.position < self.cue.sound.length() as f64
    }

    /// The coming tick's frames. Between the sound's own they are found with a kernel, which
    /// widens with the pitch, so that what becomes too high is damped and does not fold back.
    fn frames(&self, pitch: f64) -> [[f32; 2]; FRAMES_PER_TICK] {
        let mut frames = [[0.0; 2]; FRAMES_PER_TICK];
        if pitch == 1.0 && self.position.fract() == 0.0 {
            self.read(self.position as i64, &mut frames);
            return frames;
        }
        let width = pitch.max(1.0) as f32;
        let (reach, span) = ((REACH * width).ceil() as usize, pitch * FRAMES_PER_TICK as f64);
        let mut source = vec![[0.0; 2]; span as usize + 2 * reach + 2];
        self.read(self.position as i64 + 1 - reach as i64, &mut source);
        let narrowing = width.recip();
        let start = self.position.fract();
        for (index, frame) in frames.iter_mut().enumerate() {
            let place = start + index as f64 * pitch;
            let first = place as usize;
            let centre = (place - first as f64) as f32 + (reach - 1) as f32;
            let ([mut left, mut right], mut total) = ([0.0; 2], 0.0);
            for (tap, sample) in source[first..][..2 * reach].iter().enumerate() {
                let weight = kernel((tap as i32 as f32 - centre) * narrowing);
                (left, right) = (left + sample[0] * weight, right + sample[1] * weight);
                total += weight;
            }
            *frame = [left / total, right / total];
        }
        frames
    }

    /// The sound's frames from one on. Those before its start or past its end are left silent.
    fn read(&self, from: i64, out: &mut [[f32; 2]]) {
        let (out, from) = (&mut out[(-from).max(0) as usize..], from.max(0) as u64);
        let left = self.cue.sound.length().saturating_sub(from);
        let heard = if self.is_looping { out.len() } else { left.min(out.len() as u64) as usize };
        self.cue.sound.read(from, self.is_looping, &mut out[..heard]);
    }
}

/// Panning only turns the far side down, so a sound in the middle is as it was made.
fn gains(cue: &Cue, level: f32) -> [f32; 2] {
    [1.0 - cue.pan, 1.0 + cue.pan].map(|side| side.clamp(0.0, 1.0) * cue.volume * level)
}

/// A windowed sinc as one polynomial: the sinc's first zeros, and a window that ends at [`REACH`].
/// Its side lobes are 52 dB down.
#[inline]
fn kernel(distance: f32) -> f32 {
    let square = distance * distance;
    let window = (1.0 - square / (REACH * REACH)).max(0.0);
    let cube = window * window * window;
    (1.0 - square) * (1.0 - square / 4.0) * (1.0 - square * (1.0 / 9.0)) * (cube * cube * window)
}
