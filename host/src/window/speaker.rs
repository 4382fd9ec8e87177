//! Sound in a window. The device's own thread runs the mixer, so a slow frame makes no gap.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cuelight_sim::internal::sound::{Backing, Block, Cue, FRAMES_PER_TICK, Mixer};

#[derive(Default)]
struct Requests {
    cues: Vec<Cue>,
    backing: Backing,
    volume: f32,
}

/// The game's end: takes what each tick plays.
#[derive(Clone, Default)]
pub struct Speaker(Arc<Mutex<Requests>>);

impl Speaker {
    /// Starts cues as soon as the device asks for more, at a volume from 0 to 1.
    pub fn play(&self, cues: &[Cue], volume: f32) {
        let waiting = &mut self.requests().cues;
        // With no device, nothing ever takes them.
        let room = Mixer::MOST_VOICES - waiting.len();
        waiting.extend(
            cues.iter().take(room).map(|cue| Cue { volume: cue.volume * volume, ..cue.clone() }),
        );
    }

    /// Sets what loops, and the volumes from 0 to 1: of the music, of other loops and of everything.
    pub fn set(&self, mut backing: Backing, [music, loops, all]: [f32; 3]) {
        backing.music.iter_mut().for_each(|cue| cue.volume *= music);
        backing.loops.iter_mut().for_each(|(_, cue)| cue.volume *= loops);
        let mut requests = self.requests();
        (requests.backing, requests.volume) = (backing, all);
    }

    /// The device's end.
    pub fn feed(&self) -> AudioFeed {
        let (mixer, block) = (Mixer::default(), [[0; 2]; FRAMES_PER_TICK]);
        let (used, volume) = (block.as_flattened().len(), 0.0);
        AudioFeed { speaker: self.clone(), mixer, block, used, volume }
    }

    fn requests(&self) -> MutexGuard<'_, Requests> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An endless stream for an audio device: left and right 16-bit samples in turn, at
/// [`SAMPLE_RATE`](cuelight_sim::internal::sound::SAMPLE_RATE).
pub struct AudioFeed {
    speaker: Speaker,
    mixer: Mixer,
    block: Block,
    used: usize,
    volume: f32,
}

impl AudioFeed {
    /// A good length for the device's buffer, in stereo frames: about 23 ms.
    pub const BUFFER_FRAMES: u16 = 1024;

    /// The next sample.
    #[inline]
    pub fn sample(&mut self) -> i16 {
        if self.used == self.block.as_flattened().len() {
            self.mix();
        }
        self.used += 1;
        (f32::from(self.block.as_flattened()[self.used - 1]) * self.volume) as i16
    }

    fn mix(&mut self) {
        let mut requests = self.speaker.requests();
        let (cues, backing) = (std::mem::take(&mut requests.cues), requests.backing.clone());
        self.volume = requests.volume;
        drop(requests);
        self.block = self.mixer.tick(&cues, &backing);
        self.used = 0;
    }
}

#[cfg(test)]
mod tests {
    use cuelight_sim::internal::sound::Sound;

    use super::*;

    #[test]
    fn the_device_gets_the_mixer_at_the_volume() {
        let cues = [Cue::from(Sound::built_in("hit").unwrap())];
        let mixed = Mixer::default().tick(&cues, &Backing::default());
        for (volume, divisor) in [(1.0, 1), (0.5, 2), (0.0, i16::MAX)] {
            let speaker = Speaker::default();
            let mut feed = speaker.feed();
            speaker.set(Backing::default(), [1.0, 1.0, volume]);
            speaker.play(&cues, 1.0);
            assert!(mixed.as_flattened().iter().all(|sample| feed.sample() == sample / divisor));
        }
    }
}
