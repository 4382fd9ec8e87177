//! Sounds as a level describes them.

use std::{ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Clip, Sound, Wave,
    tune::{Note, Tune},
};
use crate::base::{Checker, Name, list};

const HERTZ: RangeInclusive<f32> = 1.0..=20_000.0;
const MILLISECONDS: RangeInclusive<f32> = 0.0..=600_000.0;
pub(super) const VOLUME: RangeInclusive<f32> = 0.0..=1.0;

/// A sine with a 5 ms fade at each end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BeepSpec {
    /// Its pitch.
    pub hz: f32,
    /// Its length in milliseconds.
    pub ms: f32,
    /// Its peak, from 0 to 1.
    pub volume: f32,
}

impl Default for BeepSpec {
    fn default() -> Self {
        Self { hz: 440.0, ms: 100.0, volume: 0.5 }
    }
}

impl BeepSpec {
    /// Notes each number that is out of range.
    pub fn check(&self, check: &mut Checker) {
        check.range("hz", self.hz, HERTZ);
        check.range("ms", self.ms, MILLISECONDS);
        check.range("volume", self.volume, VOLUME);
    }
}

impl Sound {
    /// A sine with a 5 ms fade at each end.
    pub fn beep(&BeepSpec { hz, ms, volume }: &BeepSpec) -> Self {
        let note = Note { hz, to_hz: hz, ms, volume: 1.0 };
        Self::of_tune(Tune::new(Wave::Sine, false, [note]), volume)
    }
}

/// One note of a sound. With neither `hz` nor `note`, it is a rest.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct NoteSpec {
    /// Its pitch in hertz.
    pub hz: Option<f32>,
    /// Its pitch by name, such as `A4`, `C#5` or `Eb3`.
    pub note: Option<Name>,
    /// A pitch in hertz that it slides to.
    pub to_hz: Option<f32>,
    /// Its length in milliseconds.
    pub ms: f32,
    /// Multiplies the sound's volume.
    pub volume: f32,
}

impl Default for NoteSpec {
    fn default() -> Self {
        Self { hz: None, note: None, to_hz: None, ms: 100.0, volume: 1.0 }
    }
}

impl NoteSpec {
    fn build(&self, check: &mut Checker) -> Note {
        for (key, hz) in [("hz", self.hz), ("to_hz", self.to_hz)] {
            hz.map(|hz| check.range(key, hz, HERTZ));
        }
        check.range("ms", self.ms, MILLISECONDS);
        check.range("volume", self.volume, VOLUME);
        match (self.hz, &self.note, self.to_hz) {
            (Some(_), Some(_), _) => check.fault("note", "give `hz` or `note`, not both"),
            (None, None, Some(_)) => check.fault("to_hz", "`to_hz` needs `hz` or `note` beside it"),
            _ => {}
        }
        let named = self.note.as_ref().and_then(|name| {
            let advice = || format!("`{name}` is not a note: write one such as A4, C#5 or Eb3");
            check.ok("note", pitch_of(name).ok_or_else(advice))
        });
        let (hz, volume) = self.hz.or(named).map_or((1.0, 0.0), |hz| (hz, self.volume));
        Note { hz, to_hz: self.to_hz.unwrap_or(hz), ms: self.ms, volume }
    }
}

/// The pitch of a name in scientific notation, in equal temperament with A4 at 440 Hz.
fn pitch_of(name: &str) -> Option<f32> {
    let name = name.trim().to_ascii_lowercase();
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let from_a = [0, 2, -9, -7, -5, -4, -2].get(usize::from(letter.checked_sub(b'a')?))?;
    let octave = char::from(octave).to_digit(10)? as i32;
    let semitones = from_a + accidental + 12 * (octave - 4);
    Some(440.0 * libm::exp2f(semitones as f32 / 12.0))
}

/// An entry of a level's `sounds`: a file, or notes.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SoundSpec {
    /// A WAV or Ogg Vorbis file.
    pub file: Option<String>,
    /// Notes to play one after another.
    #[serde(deserialize_with = "list")]
    pub notes: Vec<NoteSpec>,
    /// The notes' shape.
    pub wave: Wave,
    /// Whether each note dies away instead of holding its loudness.
    pub decay: bool,
    /// From 0 to 1. By default, 1 for a file and 0.5 for notes.
    pub volume: Option<f32>,
    /// By what part of itself the pitch strays at random each time that it is played.
    pub vary: f32,
}

impl SoundSpec {
    /// The sound, or `None` after noting why there is none. `read` gives the clip at a path.
    pub fn build(
        &self,
        check: &mut Checker,
        read: &mut dyn FnMut(&str) -> Result<Arc<Clip>, String>,
    ) -> Option<Sound> {
        self.volume.map(|volume| check.range("volume", volume, VOLUME));
        check.range("vary", self.vary, 0.0..=1.0);
        match (&self.file, self.notes.is_empty()) {
            (Some(file), true) => {
                let clip = check.ok("file", read(file))?;
                return Some(Sound::of_clip(clip, self.volume.unwrap_or(1.0)).varied(self.vary));
            }
            (None, false) => {
                let tune = check.under("notes", |check| {
                    let notes = self.notes.iter().enumerate();
                    let notes = notes.map(|(at, note)| check.under(at, |check| note.build(check)));
                    Tune::new(self.wave, self.decay, notes)
                });
                return Some(Sound::of_tune(tune, self.volume.unwrap_or(0.5)).varied(self.vary));
            }
            (Some(_), false) => check.fault("notes", "give `file` or `notes`, not both"),
            (None, true) => check.fault_here("a sound needs `file` or `notes`"),
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn faults(spec: serde_json::Value) -> Vec<String> {
        let mut check = Checker::default();
        let spec: SoundSpec = serde_json::from_value(spec).unwrap();
        spec.build(&mut check, &mut |path| Err(format!("no {path}")));
        let faults = check.into_faults().into_iter();
        faults.map(|fault| format!("{}: {}", fault.path, fault.message)).collect()
    }

    #[test]
    fn notes_have_their_usual_pitches() {
        for (name, hz) in [("A4", 440.0), ("c4", 261.626), ("F#5", 739.989), ("Bb2", 116.541)] {
            approx::assert_relative_eq!(pitch_of(name).unwrap(), hz, max_relative = 1e-5);
        }
        for name in ["", "H4", "A", "A44", "é4", "44", "A#"] {
            assert_eq!(pitch_of(name), None, "{name}");
        }
    }

    #[test]
    fn faults_name_their_key() {
        assert_eq!(faults(json!({ "notes": [{ "note": "C5" }, { "ms": 50 }] })), [""; 0]);
        assert_eq!(faults(json!({ "file": "a.wav" })), ["file: no a.wav"]);
        assert_eq!(faults(json!({ "notes": null })), [": a sound needs `file` or `notes`"]);
        assert_eq!(
            faults(json!({ "notes": [{}, { "hz": 0 }] })),
            ["notes[1].hz: `hz` is 0, but must be from 1 to 20000"]
        );
    }
}
