use std::{
    io::{self, Seek, SeekFrom, Write},
    path::Path,
};

use cuelight_sim::internal::{
    base::TICKS_PER_SECOND,
    sound::{Backing, Block, Cue, Mixer, SAMPLE_RATE},
};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::output::write_whole_from;
use crate::{
    error::{Error, Result},
    files::unwritable,
    outputs::WAV_END,
};

/// A WAV file being written, a tick at a time.
pub struct Soundtrack<'a> {
    path: &'a Path,
    mixer: Mixer,
    ticks: u64,
    write: &'a mut dyn FnMut(&Block) -> hound::Result<()>,
}

impl Soundtrack<'_> {
    /// Six hours, which is about all that a WAV file's 32-bit length can state.
    pub const MOST_TICKS: u64 = 6 * 3600 * TICKS_PER_SECOND as u64;

    /// Mixes one tick and appends it.
    pub fn tick(&mut self, cues: &[Cue], backing: &Backing) -> Result<()> {
        self.ticks += 1;
        if self.ticks > Self::MOST_TICKS {
            let cause = format!("a WAV file holds at most {} ticks", Self::MOST_TICKS);
            return Err(Error::in_file(self.path, cause));
        }
        (self.write)(&self.mixer.tick(cues, backing)).map_err(|cause| unwritable(self.path, cause))
    }
}

/// Writes the ticks that `play` gives as 16-bit stereo PCM. If `play` fails, nothing is written.
pub fn write_wav<T>(path: &Path, play: impl FnOnce(&mut Soundtrack) -> Result<T>) -> Result<T> {
    write_whole_from(path, |out| {
        let (sample_rate, sample_format) = (SAMPLE_RATE, SampleFormat::Int);
        let spec = WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format };
        let mut wav = WavWriter::new(&mut *out, spec).map_err(|cause| unwritable(path, cause))?;
        let write = &mut |block: &Block| {
            let mut samples = wav.get_i16_writer(block.as_flattened().len() as u32);
            block.as_flattened().iter().for_each(|&sample| samples.write_sample(sample));
            samples.flush()
        };
        let played = play(&mut Soundtrack { path, mixer: Mixer::default(), ticks: 0, write })?;
        wav.finalize().map_err(|cause| unwritable(path, cause))?;
        mark(out).map_err(|cause| unwritable(path, cause))?;
        Ok(played)
    })
}

/// Appends the mark of an output, and counts it in the file's length.
fn mark(wav: &mut (impl Write + Seek)) -> io::Result<()> {
    let length = wav.seek(SeekFrom::End(0))? + WAV_END.len() as u64;
    wav.write_all(WAV_END)?;
    wav.seek(SeekFrom::Start(4))?;
    wav.write_all(&(length as u32 - 8).to_le_bytes())
}

#[cfg(test)]
mod tests {
    use cuelight_sim::internal::sound::Sound;

    use super::*;
    use crate::{files::Files, media::read_clip};

    #[test]
    fn sixty_ticks_are_one_second_of_the_mixer() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.wav");
        let music = Backing::from(Cue::from(Sound::built_in("zap").unwrap()));
        write_wav(&path, |wav| (0..60).try_for_each(|_| wav.tick(&[], &music))).unwrap();

        let clip = read_clip(&Files::disk(), &path).unwrap();
        let mut mixer = Mixer::default();
        let mixed: Vec<_> = (0..60).flat_map(|_| mixer.tick(&[], &music)).collect();
        assert_eq!((clip.rate(), clip.channels(), mixed.len()), (44100, 2, 44100));
        assert_eq!(clip.samples(), mixed.as_flattened());
    }

    #[test]
    #[cfg(unix)]
    fn during_a_run_there_is_no_file_for_a_kill_to_leave() {
        let folder = tempfile::tempdir().unwrap();
        let count = || folder.path().read_dir().unwrap().count();
        let during = write_wav(&folder.path().join("run.wav"), |wav| {
            (0..60).try_for_each(|_| wav.tick(&[], &Backing::default())).map(|()| count())
        });
        assert_eq!((during, count()), (Ok(0), 1));
    }

    #[test]
    fn a_failed_run_leaves_its_own_error_and_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let failed = write_wav(&folder.path().join("run.wav"), |_| Err::<(), _>(Error::new("no")));
        assert_eq!(failed, Err(Error::new("no")));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
