use std::collections::VecDeque;

use super::{Cue, FRAMES_PER_TICK, limiter::Limiter};

/// One tick of sound: left and right samples at [`SAMPLE_RATE`](super::SAMPLE_RATE).
pub type Block = [[i16; 2]; FRAMES_PER_TICK];

/// Overlaps the sounds of a run, one tick at a time, without clipping.
#[derive(Clone, Debug, Default)]
pub struct Mixer {
    voices: VecDeque<Voice>,
    music: Option<Voice>,
    limiter: Limiter,
}

/// A sound that is playing.
#[derive(Clone, Debug)]
struct Voice {
    cue: Cue,
    position: u64,
    /// The volume at the end of the last tick. A change is spread over a tick, or it would click.
    volume: f32,
}

impl Voice {
    fn new(cue: &Cue) -> Self {
        Self { cue: cue.clone(), position: 0, volume: cue.volume }
    }

    /// Adds a tick of itself to the mix, and says whether any is left.
    fn add_to(&mut self, mix: &mut [[f32; 2]], looping: bool) -> bool {
        let length = self.cue.sound.length();
        let slope = (self.cue.volume - self.volume) / mix.len() as f32;
        for (index, sum) in mix.iter_mut().enumerate() {
            if looping && self.position == length {
                self.position = 0;
            }
            if self.position == length {
                break;
            }
            let volume = self.volume + slope * index as f32;
            let frame = self.cue.sound.frame(self.position).map(|sample| sample * volume);
            // Game code can ask for any number, and one NaN would silence everything else.
            if frame.iter().all(|sample| sample.is_finite()) {
                *sum = [sum[0] + frame[0], sum[1] + frame[1]];
            }
            self.position += 1;
        }
        self.volume = self.cue.volume;
        self.position < length
    }
}

impl Mixer {
    /// Sounds that play at once. Past this, a new one takes the place of the oldest.
    pub const MOST_VOICES: usize = 64;

    /// Starts a tick's `cues` and gives that tick's samples. `music` loops for as long as it is
    /// passed, and starts from its beginning when it is another sound than the tick before.
    pub fn tick(&mut self, cues: &[Cue], music: Option<&Cue>) -> Block {
        let newest = &cues[cues.len().saturating_sub(Self::MOST_VOICES)..];
        self.voices.extend(newest.iter().map(Voice::new));
        self.voices.drain(..self.voices.len().saturating_sub(Self::MOST_VOICES));
        if self.voices.is_empty() && self.music.is_none() && music.is_none() {
            self.limiter = Limiter::default();
            return [[0; 2]; FRAMES_PER_TICK];
        }

        let mut mix = [[0.0; 2]; FRAMES_PER_TICK];
        self.voices.retain_mut(|voice| voice.add_to(&mut mix, false));
        self.add_music(music, &mut mix);
        self.limiter.apply(&mut mix);
        mix.map(|frame| frame.map(|sample| (sample * 32768.0).round() as i16))
    }

    fn add_music(&mut self, wanted: Option<&Cue>, mix: &mut [[f32; 2]]) {
        let is_over = |voice: &mut Voice| wanted.is_none_or(|cue| cue.sound != voice.cue.sound);
        if let Some(mut old) = self.music.take_if(is_over) {
            old.cue.volume = 0.0;
            old.add_to(mix, true);
        }
        if let Some(cue) = wanted {
            let voice = self.music.get_or_insert_with(|| Voice::new(cue));
            // A reloaded level has an equal sound at a new address, which is quicker to compare.
            voice.cue.clone_from(cue);
            voice.add_to(mix, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::sound::{BeepSpec, Clip, Sound};

    fn beep(hz: f32, ms: f32, volume: f32) -> Cue {
        Sound::beep(&BeepSpec { hz, ms, volume }).into()
    }

    /// The left channel of so many ticks, with the cues on the first.
    fn play(cues: &[Cue], music: Option<&Cue>, ticks: usize) -> Vec<i16> {
        let mut mixer = Mixer::default();
        let blocks = (0..ticks).map(|tick| mixer.tick(if tick == 0 { cues } else { &[] }, music));
        blocks.flatten().map(|[left, _]| left).collect()
    }

    fn peak(samples: &[i16]) -> u16 {
        samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
    }

    fn cycles(samples: &[i16]) -> usize {
        samples.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count()
    }

    #[test]
    fn a_beep_has_its_pitch_length_volume_and_fades() {
        let samples = play(&[beep(1000.0, 500.0, 0.5)], None, 60);
        assert_eq!(cycles(&samples), 500);
        assert_eq!(peak(&samples), 16384);
        assert_eq!(peak(&samples[22050..]), 0);
        for millisecond in [&samples[..44], &samples[22006..22050]] {
            assert!((1..16384 / 5).contains(&peak(millisecond)));
        }
        assert!(peak(&samples[221..265]) > 16300);
    }

    #[test]
    fn sounds_overlap() {
        let cues = [beep(440.0, 100.0, 0.3), beep(700.0, 200.0, 0.3)];
        let (first, second) = (play(&cues[..1], None, 15), play(&cues[1..], None, 15));
        for (index, both) in play(&cues, None, 15).into_iter().enumerate() {
            assert!(both.abs_diff(first[index] + second[index]) <= 1);
        }
    }

    #[test]
    fn a_loud_mix_is_turned_down_and_keeps_its_shape() {
        let samples = play(&vec![beep(441.0, 500.0, 1.0); 1000], None, 30);
        assert!((30000..32767).contains(&peak(&samples)));
        let steady = &samples[2000..20000];
        let power: f64 = steady.iter().map(|&sample| f64::from(sample).powi(2)).sum();
        let crest = f64::from(peak(steady)) / (power / steady.len() as f64).sqrt();
        approx::assert_relative_eq!(crest, 2.0_f64.sqrt(), max_relative = 0.01);
    }

    #[test]
    fn music_loops_at_its_own_rate_and_stops() {
        let clip = Clip::new(22050, 1, vec![0, 1000, 2000, 3000]).unwrap();
        let music = Cue::from(Sound::of_clip(Arc::new(clip), 1.0));
        let turn = [0, 500, 1000, 1500, 2000, 2500, 3000, 3000];
        assert!(play(&[], Some(&music), 8).chunks(8).all(|chunk| chunk == turn));

        let mut mixer = Mixer::default();
        mixer.tick(&[], Some(&music));
        mixer.tick(&[], None);
        assert_eq!(peak(mixer.tick(&[], None).as_flattened()), 0);
    }

    #[test]
    fn empty_and_senseless_sounds_are_silent() {
        let empty = Cue::from(Sound::of_clip(Arc::new(Clip::new(8000, 2, vec![]).unwrap()), 1.0));
        let sane = beep(440.0, 50.0, 0.5);
        let cues = [beep(f32::NAN, 50.0, 1.0), beep(440.0, -1.0, 1.0), empty.clone(), sane.clone()];
        assert_eq!(play(&cues, Some(&empty), 4), play(&[sane], None, 4));
    }

    #[test]
    fn built_in_sounds_are_as_described() {
        let [hit, pickup, descend, zap, die] = Sound::BUILT_IN.map(|name| {
            let sound = Sound::built_in(name).unwrap();
            let length = sound.length() as usize;
            play(&[sound.into()], None, 60)[..length].to_vec()
        });
        let hz = |samples: &[i16]| cycles(samples) * 44100 / samples.len();
        assert!(hz(&hit) < 200 && hz(&die) < 200 && hz(&pickup) > 900 && hz(&zap) > 1500);
        assert!(hz(&descend[..5000]) > hz(&descend[10000..]) + 100);
        assert!(die.len() > 5 * hit.len());
    }
}
