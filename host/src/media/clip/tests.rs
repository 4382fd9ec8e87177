use super::*;

const TONE: &[u8] = include_bytes!("tone.ogg");
const PCM: u16 = 1;
const FLOAT: u16 = 3;
const MU_LAW: u16 = 7;

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &vec![0; body.len() % 2]].concat()
}

/// The start of a format chunk at 8,000 Hz.
fn format(tag: u16, channels: u16, bits: u16) -> Vec<u8> {
    let frame = channels * bits / 8;
    [tag, channels, 8000, 0, 0, 0, frame, bits].map(u16::to_le_bytes).concat()
}

/// A mono format chunk of the later kind, for all speakers.
fn extensible(tag: u8, bits: u16, valid: u8) -> Vec<u8> {
    let kind = [tag, 0, 0, 0, 0, 0, 16, 0, 128, 0, 0, 170, 0, 56, 155, 113];
    [&format(0xfffe, 1, bits)[..], &[22, 0, valid, 0, 0, 0, 0, 128], &kind].concat()
}

fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", format), chunk(b"data", data)].concat())
}

fn samples(bytes: &[u8]) -> Vec<i16> {
    clip_of(bytes).unwrap().samples().to_vec()
}

#[test]
fn every_kind_of_wav_reads_alike() {
    let whole = |bytes: usize| [0x40, 0xc0].map(|top| [vec![0; bytes - 1], vec![top]].concat());
    let float = [0.5_f32, -0.5].map(f32::to_le_bytes).concat();
    for (format, data) in [
        (format(PCM, 1, 8), vec![0xc0, 0x40]),
        (format(PCM, 1, 16), whole(2).concat()),
        (format(PCM, 1, 24), whole(3).concat()),
        (format(PCM, 1, 32), whole(4).concat()),
        (format(PCM, 4, 16), whole(2).map(|sample| sample.repeat(4)).concat()),
        (format(FLOAT, 1, 32), float.clone()),
        (format(FLOAT, 1, 64), [0.5_f64, -0.5].map(f64::to_le_bytes).concat()),
        (extensible(1, 16, 12), whole(2).concat()),
        (extensible(1, 24, 20), whole(3).concat()),
        (extensible(1, 32, 24), whole(4).concat()),
        (extensible(3, 32, 32), float),
    ] {
        let clip = clip_of(&wav(&format, &data)).unwrap();
        assert_eq!((clip.rate(), clip.channels()), (8000, 1));
        assert_eq!(clip.samples(), [16384, -16384], "{format:?}");
    }
    let mu_law = [format(MU_LAW, 1, 8), vec![0, 0]].concat();
    assert_eq!(samples(&wav(&mu_law, &[0xff, 0x80, 0])), [0, 32124, -32124]);
}

#[test]
fn a_wav_with_a_wrong_length_gives_what_it_has() {
    let whole = wav(&format(PCM, 1, 16), &[1, 0, 2, 0, 3, 0, 4, 0, 5, 0]);
    assert_eq!(samples(&whole[..whole.len() - 3]), [1, 2, 3]);
    for length in [0, 0x7f, 0xff] {
        let mut streamed = whole.clone();
        streamed[4..8].fill(length);
        streamed[40..44].fill(length);
        assert_eq!(samples(&streamed), [1, 2, 3, 4, 5]);
    }
    let empty = [wav(&format(PCM, 1, 16), &[]), chunk(b"LIST", b"INFO")].concat();
    assert_eq!(samples(&empty), [0; 0]);
}

#[test]
fn tags_are_skipped() {
    let plain = wav(&format(PCM, 1, 16), &[1, 0, 2, 0]);
    assert_eq!(samples(&[&plain[..36], &chunk(b"LIST", b"abc"), &plain[36..]].concat()), [1, 2]);
    let id3v2 = [b"ID3\x04\0\0\0\0\x01\x04".to_vec(), b"OggS".repeat(33)].concat();
    let id3v1 = [b"TAG".to_vec(), vec![b' '; 125]].concat();
    for file in [&plain, TONE] {
        assert_eq!(samples(&[&id3v2, file, &id3v1].concat()), samples(file));
    }
}

#[test]
fn an_ogg_has_its_length_and_pitch() {
    let clip = clip_of(TONE).unwrap();
    let cycles = clip.samples().windows(2).filter(|it| it[0] < 4000 && it[1] >= 4000).count();
    assert_eq!((clip.rate(), clip.channels(), cycles), (8000, 1, 100));
    assert_eq!(clip.samples().len(), 2000);
}

#[test]
fn a_chained_ogg_has_all_its_streams() {
    assert_eq!(samples(&TONE.repeat(3)), samples(TONE).repeat(3));
}

#[test]
fn an_ogg_may_end_with_an_empty_packet_or_with_no_mark() {
    let last = TONE.windows(4).rposition(|it| it == b"OggS").unwrap();
    let sealed = |mut page: Vec<u8>| {
        page[22..26].fill(0);
        let bit = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
        let crc = page.iter().fold(0, |crc, &it| (0..8).fold(crc ^ (u32::from(it) << 24), bit));
        page[22..26].copy_from_slice(&crc.to_le_bytes());
        page
    };
    let mut open = TONE[last..].to_vec();
    open[5] = 0;
    let mut closing = [&TONE[last..last + 26], &[1, 0]].concat();
    closing[18] += 1;
    let open = [&TONE[..last], &sealed(open)].concat();
    let closed = [open.clone(), sealed(closing)].concat();
    assert!(samples(&open).len() >= 2000);
    assert_eq!(samples(&closed), samples(&open));
}

#[test]
fn a_damaged_file_never_panics() {
    let wavs = [format(PCM, 2, 16), extensible(1, 32, 24)].map(|format| wav(&format, &[7; 16]));
    for whole in [&wavs[0], &wavs[1], TONE] {
        for index in 0..whole.len().min(100) {
            for value in [0, 255] {
                let mut bytes = whole.to_vec();
                bytes[index] = value;
                assert!(clip_of(&bytes).is_err() || index > 3);
            }
            assert!(clip_of(&whole[..index]).is_err() || index >= 44);
        }
    }
}
