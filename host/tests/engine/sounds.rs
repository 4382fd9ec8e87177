//! What a level's sounds come to, as the mixer plays them.

use cuelight::{internal::sim::sound::Mixer, prelude::*};

use crate::support::{Folder, level};

const TONES: &str = "sounds:
  low: { notes: [{ hz: 300, ms: 1000 }] }
  high: { notes: [{ hz: 3000, ms: 1000 }] }\n";

struct Listener {
    game: Harness,
    mixer: Mixer,
}

/// What one side played.
#[derive(Debug, PartialEq)]
struct Heard {
    cycles: usize,
    /// In hundredths of full scale.
    peak: u16,
}

impl Listener {
    fn to(rest: &str) -> Self {
        Self { game: level(&format!("{TONES}{rest}")), mixer: Mixer::default() }
    }

    fn samples(&mut self, ticks: usize) -> Vec<[i16; 2]> {
        let blocks = (0..ticks).flat_map(|_| {
            let block = self.mixer.tick(self.game.world().cues(), &self.game.world().backing());
            self.game.wait(1);
            block
        });
        blocks.collect()
    }

    fn hear(&mut self, ticks: usize) -> [Heard; 2] {
        let samples = self.samples(ticks);
        [0, 1].map(|side| Heard {
            cycles: samples.windows(2).filter(|it| it[0][side] <= 0 && it[1][side] > 0).count(),
            peak: (samples.iter().map(|it| it[side].unsigned_abs()).max().unwrap() + 163) / 328,
        })
    }

    fn peaks(&mut self, ticks: usize) -> [u16; 2] {
        self.hear(ticks).map(|side| side.peak)
    }
}

#[test]
fn a_play_has_its_pitch_volume_and_pan() {
    let mut it = Listener::to("start: [{ play: { sound: low, pitch: 2, volume: 0.5, pan: -1 } }]");
    assert_eq!(it.hear(30), [Heard { cycles: 300, peak: 25 }, Heard { cycles: 0, peak: 0 }]);
    assert_eq!(it.peaks(5), [0, 0]);
    let mut it = Listener::to("start: [{ play: { sound: low, pitch: 0.7, pan: 0.5 } }]");
    assert_eq!(it.hear(60), [25, 50].map(|peak| Heard { cycles: 210, peak }));
}

#[test]
fn a_pitched_tone_stays_pure_and_what_is_raised_past_hearing_is_damped() {
    let samples = Listener::to("start: [{ play: { sound: high, pitch: 1.37 } }]").samples(20);
    let ratio = 2.0 * (std::f64::consts::TAU * 3000.0 * 1.37 / 44100.0).cos();
    for three in samples[500..].windows(3) {
        let [before, now, after] = [0, 1, 2].map(|at| f64::from(three[at][0]));
        assert!((before + after - ratio * now).abs() < 80.0);
    }
    assert!(Listener::to("start: [{ play: { sound: high, pitch: 14 } }]").peaks(4)[0] < 3);
}

#[test]
fn pitch_varies_within_its_bounds_and_alike_in_every_run() {
    let pitches = || {
        let mut game = level("sounds: { ping: { vary: 0.1, notes: [{ hz: 500 }] } }");
        (0..100).for_each(|_| game.world_mut().play("ping"));
        Vec::from_iter(game.world().cues().iter().map(|cue| cue.pitch))
    };
    let [low, high] = [f32::min, f32::max].map(|pick| pitches().into_iter().fold(1.0, pick));
    assert!((0.9..0.92).contains(&low) && (1.08..=1.1).contains(&high) && pitches() == pitches());
}

#[test]
fn a_placed_sound_is_panned_and_fades_with_distance() {
    let from = |x| {
        let play = "start: [{ play: { sound: low, at: bell } }]";
        Listener::to(&format!("actors: [{{ name: bell, x: {x}, y: 240 }}]\n{play}")).peaks(5)
    };
    assert_eq!([320, 0, 640, 960].map(from), [[50, 50], [37, 11], [11, 37], [0, 0]]);
}

#[test]
fn a_loop_plays_on_through_a_change_and_a_load_until_it_is_stopped() {
    let mut it = Listener::to("start: [{ loop: low }]\nactions: { hush: [{ stop: low }] }");
    it.hear(75);
    it.game.reload().world_mut().start_loop("low", Playback { pitch: 2.0, ..Playback::default() });
    let [left, _] = it.hear(12);
    assert!(left.cycles.abs_diff(120) <= 1 && left.peak == 50, "{left:?}");
    it.game.tap("pause");
    assert_eq!([1, 5].map(|ticks| it.peaks(ticks)[0] > 0), [true, false]);
    it.game.tap("pause");
    assert_eq!(it.peaks(5), [50, 50]);
    it.game.world_mut().run("hush", ActorId::NONE);
    assert_eq!([1, 5].map(|ticks| it.peaks(ticks)[0] > 0), [true, false]);
}

#[test]
fn an_actors_loop_ends_with_it_and_only_the_nearest_of_many_play() {
    let fires = (0..100).map(|index| format!("{{ x: {}, y: 240, sound: low }}", 320 + 99 - index));
    let mut game = level(&format!("{TONES}actors: [{}]", Vec::from_iter(fires).join(", ")));
    let loops = game.world().backing().loops;
    assert!(loops.len() == 16 && loops.iter().all(|(_, cue)| cue.pan < 0.7 * 16.0 / 320.0));
    Vec::from_iter(game.world().actors()).into_iter().for_each(|it| game.world_mut().remove(it));
    assert!(game.world().backing().loops.is_empty());
}

#[test]
fn music_crossfades_at_an_even_loudness_and_fades_to_silence() {
    let mut it = Listener::to("start: [{ music: low }]");
    it.hear(5);
    it.game.world_mut().fade_music(Some("high"), 500.0);
    for _ in 0..10 {
        let samples = it.samples(3);
        let power: f64 = samples.iter().map(|[left, _]| f64::from(*left).powi(2)).sum();
        assert!((power / samples.len() as f64 / (16384.0 * 16384.0 / 2.0) - 1.0).abs() < 0.05);
    }
    assert_eq!(it.hear(6)[0].cycles, 300);
    it.game.world_mut().fade_music(None, 200.0);
    assert_eq!([6, 6, 6].map(|ticks| it.peaks(ticks)[0] / 5), [10, 7, 0]);
}

#[test]
fn a_wav_has_the_loops_and_the_pan() {
    let text = format!("{TONES}start: [{{ loop: {{ sound: low, pan: 1 }} }}]");
    let folder = Folder::with(&[("level.yaml", &text)]);
    folder.run("run level.yaml --ticks 90 --wav out.wav", 0);
    let mut wav = hound::WavReader::open(folder.path("out.wav")).unwrap();
    let samples = Vec::from_iter(wav.samples::<i16>().skip(2 * 50_000).map(Result::unwrap));
    let peak = |side| samples.iter().skip(side).step_by(2).max().copied();
    assert_eq!([0, 1].map(peak), [Some(0), Some(16383)]);
}
