use std::collections::VecDeque;

use super::{Backing, Cue, FRAMES_PER_TICK, limiter::Limiter, voice::Voice};

/// One tick of sound: left and right samples at [`SAMPLE_RATE`](super::SAMPLE_RATE).
pub type Block = [[i16; 2]; FRAMES_PER_TICK];

/// Overlaps the sounds of a run, one tick at a time, without clipping.
#[derive(Clone, Debug, Default)]
pub struct Mixer {
    voices: VecDeque<Voice>,
    /// Each with its number in the [`Backing`].
    loops: Vec<(u64, Voice)>,
    /// The music, and any that is still fading out, each with how far it has faded in.
    music: Vec<(Voice, f32)>,
    limiter: Limiter,
}

type Mix = [[f32; 2]; FRAMES_PER_TICK];

impl Mixer {
    /// Sounds that play at once. Past this, a new one takes the place of the oldest.
    pub const MOST_VOICES: usize = 64;
    /// Loops that play at once, besides the music.
    pub const MOST_LOOPS: usize = 16;
    /// Pieces of music that overlap.
    const MOST_MUSIC: usize = 4;

    /// Starts a tick's `cues` and gives that tick's samples. What is in the `backing` loops for as
    /// long as it is passed, and starts from its beginning if it was not playing.
    pub fn tick(&mut self, cues: &[Cue], backing: &Backing) -> Block {
        let newest = &cues[cues.len().saturating_sub(Self::MOST_VOICES)..];
        self.voices.extend(newest.iter().map(|cue| Voice::new(cue, false, 1.0)));
        self.voices.drain(..self.voices.len().saturating_sub(Self::MOST_VOICES));
        let is_silent = self.voices.is_empty() && self.loops.is_empty() && self.music.is_empty();
        if is_silent && backing.music.is_none() && backing.loops.is_empty() {
            self.limiter = Limiter::default();
            return [[0; 2]; FRAMES_PER_TICK];
        }

        let mut mix = [[0.0; 2]; FRAMES_PER_TICK];
        self.voices.retain_mut(|voice| voice.add_to(&mut mix, 1.0));
        self.add_loops(&backing.loops, &mut mix);
        self.add_music(backing, &mut mix);
        self.limiter.apply(&mut mix);
        mix.map(|frame| frame.map(|sample| (sample * 32768.0).round() as i16))
    }

    fn add_loops(&mut self, wanted: &[(u64, Cue)], mix: &mut Mix) {
        let mut ending = std::mem::take(&mut self.loops);
        for (number, cue) in wanted.iter().take(Self::MOST_LOOPS) {
            let known =
                ending.iter().position(|(it, voice)| it == number && voice.cue.sound == cue.sound);
            let mut voice =
                known.map_or_else(|| Voice::new(cue, true, 0.0), |at| ending.remove(at).1);
            voice.cue.clone_from(cue);
            voice.add_to(mix, 1.0);
            self.loops.push((*number, voice));
        }
        ending.iter_mut().for_each(|(_, voice)| _ = voice.add_to(mix, 0.0));
    }

    fn add_music(&mut self, Backing { music, crossfade, .. }: &Backing, mix: &mut Mix) {
        if let Some(cue) = music
            && self.music.iter().all(|(voice, _)| voice.cue.sound != cue.sound)
        {
            let progress = if *crossfade == 0 { 1.0 } else { 0.0 };
            self.music.push((Voice::new(cue, true, progress), progress));
            self.music.drain(..self.music.len().saturating_sub(Self::MOST_MUSIC));
        }
        let step = 1.0 / (*crossfade).max(1) as f32;
        self.music.retain_mut(|(voice, progress)| {
            let wanted = music.as_ref().filter(|cue| cue.sound == voice.cue.sound);
            // A reloaded level has an equal sound at a new address, which is quicker to compare.
            wanted.inspect(|cue| voice.cue.clone_from(cue));
            *progress += if wanted.is_some() { step } else { -step };
            *progress = if *progress < step / 2.0 { 0.0 } else { progress.min(1.0) };
            // The powers of two pieces add up, so roots keep the loudness even.
            voice.add_to(mix, progress.sqrt());
            *progress > 0.0
        });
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
        let (mut mixer, music) =
            (Mixer::default(), &music.cloned().map(Backing::from).unwrap_or_default());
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

    fn sine(hz: f64, rate: u32, frame: usize) -> f64 {
        8000.0 * libm::sin(std::f64::consts::TAU * hz * frame as f64 / f64::from(rate))
    }

    fn recording(rate: u32, frames: usize, tones: &[f64]) -> Cue {
        let sample = |at| tones.iter().map(|&hz| sine(hz, rate, at)).sum::<f64>().round() as i16;
        let clip = Clip::new(rate, 1, (0..frames).map(sample).collect()).unwrap();
        Sound::of_clip(Arc::new(clip), 1.0).into()
    }

    /// How far the samples stray from a pure tone, once the first ones are past.
    fn noise(samples: &[i16], hz: f64) -> f64 {
        let stray = |(at, &sample)| (f64::from(sample) - sine(hz, 44100, at)).abs();
        samples.iter().enumerate().skip(500).map(stray).fold(0.0, f64::max)
    }

    #[test]
    fn a_recording_keeps_its_tone_at_any_rate_and_loses_what_is_too_high() {
        for rate in [8000, 11025, 22050, 22254, 32000, 44100, 48000, 88200, 96000, 384_000] {
            let tones: &[_] = if rate > 80_000 { &[3000.0, 38000.0] } else { &[3000.0] };
            let samples = play(&[recording(rate, rate as usize / 10, tones)], None, 7);
            assert!(noise(&samples[..4000], 3000.0) < 8.0, "{rate}");
            assert_eq!(peak(&samples[4410..]), 0, "{rate}");
        }
    }

    #[test]
    fn music_loops_without_a_click_or_drift_and_stops() {
        // A turn is no whole number of the mixer's frames.
        let music = recording(8000, 50, &[160.0]);
        assert!(noise(&play(&[], Some(&music), 30), 160.0) < 2.0);

        let mut mixer = Mixer::default();
        mixer.tick(&[], &music.into());
        mixer.tick(&[], &Backing::default());
        assert_eq!(peak(mixer.tick(&[], &Backing::default()).as_flattened()), 0);
    }

    #[test]
    fn clips_of_different_rates_are_joined_at_their_own_pitches() {
        let half_second = |rate: u32, channels, hz| {
            let frames = (0..rate as usize / 2).map(|at| vec![sine(hz, rate, at) as i16; channels]);
            Clip::new(rate, channels, frames.flatten().collect()).unwrap()
        };
        let clip = Clip::joined(&[half_second(8000, 1, 300.0), half_second(48000, 2, 700.0)]);
        let samples = play(&[Sound::of_clip(Arc::new(clip.unwrap()), 1.0).into()], None, 60);
        assert!(noise(&samples[..21000], 300.0) < 4.0);
        assert!(noise(&samples[22050..43000], 700.0) < 4.0);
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
