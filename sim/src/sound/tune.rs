//! Synthesis. A sample depends on its place alone, so a voice needs no state but a position.

use std::f64::consts::TAU;

use xxhash_rust::xxh3::xxh3_64;

use super::SAMPLE_RATE;
use crate::base::keyword;

/// Each note fades in and out over 5 ms, or it would click.
const FADE_FRAMES: f32 = SAMPLE_RATE as f32 * 0.005;

keyword! {
    /// The shape of a synthesised note.
    pub enum Wave {
        /// A pure tone.
        Sine = "sine",
        /// Soft, like a flute.
        Triangle = "triangle",
        /// Hollow, like an old console.
        Square = "square",
        /// Bright and buzzing.
        Saw = "saw",
        /// A hiss that gets brighter with pitch.
        Noise = "noise",
    }
}

impl Wave {
    /// Its height after so many cycles, when a frame lasts `step` cycles.
    fn height(self, cycles: f64, step: f64) -> f64 {
        let phase = |offset: f64| (cycles + offset).fract();
        match self {
            Self::Sine => libm::sin(phase(0.0) * TAU),
            Self::Triangle => 4.0 * (phase(0.75) - 0.5).abs() - 1.0,
            Self::Square => saw(phase(0.5), step) - saw(phase(0.0), step),
            Self::Saw => saw(phase(0.5), step),
            Self::Noise => {
                let bits = xxh3_64(&((cycles * 4.0) as u64).to_le_bytes());
                f64::from(bits as i16) / 32768.0
            }
        }
    }
}

/// A ramp whose jump is rounded over two frames (polyBLEP), so that high notes do not alias.
fn saw(phase: f64, step: f64) -> f64 {
    let nearness = |distance: f64| (1.0 - distance / step).max(0.0);
    let (after, before) = (nearness(phase), nearness(1.0 - phase));
    2.0 * phase - 1.0 + after * after - before * before
}

/// One note: a pitch that slides evenly from `hz` to `to_hz`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub hz: f32,
    pub to_hz: f32,
    pub ms: f32,
    pub volume: f32,
}

/// Notes played one after another.
#[derive(Debug, PartialEq)]
pub(super) struct Tune {
    wave: Wave,
    /// Whether each note dies away instead of holding its loudness.
    decay: bool,
    /// Each note, with the frame at which it ends.
    notes: Vec<(Note, u64)>,
}

impl Tune {
    pub fn new(wave: Wave, decay: bool, notes: impl IntoIterator<Item = Note>) -> Self {
        let mut milliseconds = 0.0;
        let timed = notes.into_iter().map(|note| {
            milliseconds += f64::from(note.ms).max(0.0);
            (note, (milliseconds * f64::from(SAMPLE_RATE) / 1000.0).round() as u64)
        });
        Self { wave, decay, notes: timed.collect() }
    }

    /// How many frames it lasts.
    pub fn length(&self) -> u64 {
        self.notes.last().map_or(0, |(_, end)| *end)
    }

    /// The sample at a frame, which must be within [`Self::length`].
    pub fn sample(&self, at: u64) -> f32 {
        let index = self.notes.partition_point(|(_, end)| *end <= at);
        let start = index.checked_sub(1).map_or(0, |before| self.notes[before].1);
        let (note, end) = self.notes[index];
        let (elapsed, left) = ((at - start) as f64, (end - at) as f64);
        let progress = elapsed / (elapsed + left);

        let step = |part| {
            (f64::from(note.hz) + f64::from(note.to_hz - note.hz) * part) / f64::from(SAMPLE_RATE)
        };
        // The mean pitch so far is the pitch halfway here.
        let height = self.wave.height(step(progress / 2.0) * elapsed, step(progress));
        let fade = (elapsed.min(left) as f32 / FADE_FRAMES).min(1.0);
        let decay = if self.decay { 1.0 - progress } else { 1.0 };
        (height * decay) as f32 * fade * note.volume
    }
}
