//! What each frontend really sends to its device: here, an ALSA device that is a pipe.

use std::{fs::File, io::Read, sync::mpsc, thread, time::Duration};

use cuelight_tests::desktop::{Desktop, wait_for};

in_both!(the_device_gets_what_the_wav_has, with_no_device_there_is_one_note);

const LEVEL: &str = r##"
player: { color: "#ff00ff" }
sounds:
  tune: { wave: square, notes: [{ note: C5, ms: 60 }, { ms: 20 }, { hz: 300, to_hz: 900, ms: 80 }] }
actions:
  ring: [{ beep: { hz: 440, ms: 200, volume: 0.9 } }, { play: tune }, { play: hit }]
actors:
  - { x: 340, y: 240, components: [{ type: interactable_radius, radius: 64, action: ring }] }
"##;

fn the_device_gets_what_the_wav_has(frontend: &str) {
    let desktop = Desktop::start();
    desktop.write("level.yaml", LEVEL);
    desktop.write("ring.yaml", "level: level.yaml\nsteps: [{ ticks: 20, hold: [interact] }]");
    desktop.succeed(frontend, "run ring.yaml --wav ring.wav");
    let wav = hound::WavReader::open(desktop.path("ring.wav")).unwrap().into_samples::<i16>();
    let halved = wav.map(|sample| sample.unwrap() / 2);
    let expected: Vec<_> = halved.skip_while(|&sample| sample == 0).collect();
    assert!(expected.len() > 20_000);

    desktop.succeed("mkfifo", "speaker");
    desktop.write(
        "alsa.conf",
        "pcm.default { type file; slave.pcm { type null } file speaker; format raw }",
    );
    let (pipe, count, (heard, hearing)) =
        (desktop.path("speaker"), expected.len(), mpsc::channel());
    thread::spawn(move || heard.send(listen(File::open(pipe).unwrap(), count)));
    let _game = desktop.open(desktop.command(frontend, "level.yaml --volume 50"), 0xff00ff);
    desktop.act("key e");

    let heard = wait_for("the sound", || hearing.try_recv().ok());
    let worst =
        heard.iter().zip(&expected).map(|(heard, expected)| heard.abs_diff(*expected)).max();
    assert!(worst <= Some(1), "a sample is off by {worst:?}");
}

/// So many samples, from the first that is not silent.
fn listen(mut pipe: File, count: usize) -> Vec<i16> {
    let blocks = std::iter::repeat_with(|| {
        let mut block = [[0; 2]; 2048];
        // The pipe paces the frontend, which would otherwise fill a core with silence.
        thread::sleep(Duration::from_millis(5));
        pipe.read_exact(block.as_flattened_mut()).unwrap();
        block.map(i16::from_le_bytes)
    });
    blocks.flatten().skip_while(|&sample| sample == 0).take(count).collect()
}

fn with_no_device_there_is_one_note(frontend: &str) {
    let desktop = Desktop::start();
    desktop.write("level.yaml", LEVEL);
    desktop.write("ring.yaml", "level: level.yaml\nsteps: [{ ticks: 20, hold: [interact] }]");
    let output = desktop.command(frontend, "ring.yaml --record played.yaml").output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && errors.contains("no audio device"), "{errors}");
    assert_eq!(errors.lines().count(), 1, "{errors}");
    let [played, headless] =
        ["run played.yaml", "run ring.yaml"].map(|run| desktop.succeed(frontend, run));
    assert_eq!(played, headless);
}
