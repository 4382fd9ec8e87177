//! Picture files, with the `image` crate for a second opinion, and the folders that sprites are in.

use std::io::Cursor;

use cuelight::{
    internal::{files::Files, media::read_picture},
    prelude::*,
    sim::base::Picture,
};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::support::{Folder, assert_has, level};

const SIZE: [u32; 2] = [13, 6];

fn noise(bytes: usize) -> Vec<u8> {
    let mut random = Random::new(bytes as u64);
    (0..bytes).map(|_| random.range(0..256) as u8).collect()
}

fn read(file: &[u8]) -> Result<Picture, String> {
    let folder = Folder::with(&[]);
    folder.write("picture", file);
    read_picture(&Files::disk(), &folder.path("picture")).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_read_alike(file: &[u8], what: impl std::fmt::Debug) {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().unwrap();
    let mut decoder = reader.into_decoder().unwrap();
    let orientation = decoder.orientation().unwrap();
    let mut wanted = DynamicImage::from_decoder(decoder).unwrap();
    wanted.apply_orientation(orientation);
    let found = read(file).unwrap();
    assert_eq!([found.width(), found.height()], [wanted.width(), wanted.height()], "{what:?}");
    assert_eq!(found.pixels(), wanted.into_rgba8().into_raw(), "{what:?}");
}

fn encoded(convert: fn(&DynamicImage) -> DynamicImage, format: ImageFormat) -> Vec<u8> {
    let samples = noise(SIZE[0] as usize * SIZE[1] as usize * 8);
    let samples = samples.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
    let image = image::ImageBuffer::from_raw(SIZE[0], SIZE[1], samples).unwrap();
    let mut file = Cursor::new(Vec::new());
    convert(&DynamicImage::ImageRgba16(image)).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn bmp(header: u32, bits: u32, packing: u32, masks: [u32; 4], height: i32, data: &[u8]) -> Vec<u8> {
    let fields = [header, SIZE[0], height as u32, 1 | bits << 16, packing, 0, 0, 0, 0, 0];
    let mut head: Vec<_> = fields.iter().chain(&masks).flat_map(|it| it.to_le_bytes()).collect();
    head.resize(header.max(if packing == 3 { 52 } else { 0 }) as usize, 0);
    head.extend(noise(if bits <= 8 { 4 << bits } else { 0 }));
    [b"BM\0\0\0\0\0\0\0\0", &(14 + head.len() as u32).to_le_bytes()[..], &head, data].concat()
}

fn every_bmp() -> Vec<Vec<u8>> {
    let (data, mut files) = (noise(13 * 6 * 4), Vec::new());
    for (header, height) in [(40, 6), (52, -6), (56, 6), (108, -6), (124, 6)] {
        files.extend(
            [1, 2, 4, 8, 16, 24, 32].map(|bits| bmp(header, bits, 0, [0; 4], height, &data)),
        );
        for (bits, masks) in [
            (16, [0xf800, 0x7e0, 0x1f, 0]),
            (16, [0xf00, 0xf0, 0xf, 0xf000]),
            (32, [0xff, 0xff00, 0xff_0000, 0xff00_0000]),
            (32, [0x3ff0_0000, 0xf_fc00, 0x3ff, 0xc000_0000]),
        ] {
            files.push(bmp(header, bits, 3, masks, height, &data));
        }
    }
    let runs = [16, 7, 0, 0, 0, 3, 1, 2, 3, 0, 0, 2, 2, 1, 4, 9, 0, 1];
    files.push(bmp(40, 8, 1, [0; 4], 6, &runs));
    let runs = [5, 0x12, 0, 5, 0x34, 0x56, 0x70, 0, 0, 0, 13, 0x9a, 0, 1];
    files.push(bmp(40, 4, 2, [0; 4], 6, &runs));
    files
}

fn gif() -> Vec<u8> {
    let (red, green) = ([255, 0, 0, 255], [0, 255, 0, 255]);
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 2, &[]).unwrap();
    let first = gif::Frame::from_rgba(2, 1, &mut [red, [0; 4]].concat());
    encoder.write_frame(&gif::Frame { left: 1, top: 1, ..first }).unwrap();
    encoder.write_frame(&gif::Frame::from_rgba(3, 2, &mut green.repeat(6))).unwrap();
    encoder.into_inner().unwrap()
}

#[test]
fn every_kind_of_png_is_read() {
    let kinds: [fn(&DynamicImage) -> DynamicImage; _] = [
        |it| it.to_luma8().into(),
        |it| it.to_luma_alpha8().into(),
        |it| it.to_rgb8().into(),
        |it| it.to_rgba8().into(),
        |it| it.to_luma16().into(),
        |it| it.to_rgba16().into(),
    ];
    for (kind, convert) in kinds.into_iter().enumerate() {
        assert_read_alike(&encoded(convert, ImageFormat::Png), kind);
    }
}

#[test]
fn every_kind_of_bmp_is_read() {
    every_bmp().iter().for_each(|file| assert_read_alike(file, &file[14..34]));
}

#[test]
fn a_jpeg_is_turned_as_its_exif_data_says() {
    assert_read_alike(&encoded(|it| it.to_luma8().into(), ImageFormat::Jpeg), "grey");
    let plain = encoded(|it| it.to_rgb8().into(), ImageFormat::Jpeg);
    for code in 0..=9 {
        let big = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[code, 0, 0][..]];
        let little = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[code, 0, 0, 0][..]];
        for tiff in [big, little].map(|parts| parts.concat()) {
            let marker = [0xff, 0xe1, 0, tiff.len() as u8 + 8];
            let file = [&plain[..2], &marker, b"Exif\0\0", &tiff, &plain[2..]].concat();
            assert_read_alike(&file, code);
            assert_eq!(read(&file).unwrap().width(), SIZE[usize::from((5..=8).contains(&code))]);
        }
    }
}

#[test]
fn a_gif_is_its_first_frame_in_its_place() {
    let picture = read(&gif()).unwrap();
    let shown: Vec<_> = picture.pixels().chunks(4).map(|pixel| pixel[3] > 0).collect();
    assert_eq!(shown, [false, false, false, false, true, false]);
    assert_eq!(picture.pixel(1, 1), Color([255, 0, 0, 255]));
}

#[test]
fn a_damaged_or_huge_picture_is_refused_without_a_panic() {
    assert_has(
        &read(b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02").unwrap_err(),
        &["limit of 8192"],
    );
    assert_has(&read(b"RIFF....WEBP").unwrap_err(), &["no PNG, JPEG, GIF or BMP"]);
    let others = [ImageFormat::Png, ImageFormat::Jpeg]
        .map(|format| encoded(|it| it.to_rgb8().into(), format));
    let mut random = Random::new(1);
    for file in every_bmp().into_iter().chain(others).chain([gif()]) {
        assert!(read(&file[..20]).is_err());
        for _ in 0..20 {
            let mut file = file.clone();
            let at = random.range(2..file.len().min(200));
            file[at] ^= 1 << random.range(0..8);
            read(&file).ok();
        }
    }
}

#[test]
fn a_picture_in_either_sprite_folder_is_found_by_levels_and_by_code() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Dresser;

    impl Game for Dresser {
        fn update(&mut self, world: &mut World) {
            world.set_sprite(world.player(), "hat");
        }
    }

    let level = "player: { x: 50, y: 50 }\nactors: [{ x: 9, y: 9, sprite: coin }, { x: 30, y: 9, sprite: key }]";
    let folder = Folder::with(&[("level.yaml", level)]);
    let [red, green, blue] =
        [0, 1, 2].map(|n| Color([0, 1, 2, n].map(|channel| 255 * u8::from(channel == n))));
    for (name, color) in [
        ("sprites/coin.png", red),
        ("sprites/key.png", red),
        ("assets/sprites/key.png", green),
        ("sprites/hat.png", blue),
    ] {
        folder.picture(name, 16, 16, |_, _| color);
    }
    let app = App::new::<Dresser>("dresser").on_disk(folder.path("level.yaml"));
    let view = Harness::new(&app).wait(1).picture();
    assert_eq!([(9, 9), (30, 9), (50, 50)].map(|(x, y)| view.pixel(x, y)), [red, green, blue]);
}

#[test]
fn a_plain_sprite_is_drawn_where_any_other_would_be() {
    let drawn = |zoom: f32, keys: &str| {
        let random = &mut Random::new(1);
        let actors = Vec::from_iter((0..300).map(|index| {
            let [x, y] = [(); 2].map(|()| random.range(0..2000) as f32 / 4.0);
            let physics = ["none", "static", "dynamic"][index % 3];
            let looks =
                format!("sprite: key, flip_x: {}, color: '#ff{:04x}'", index % 2 == 0, index * 200);
            format!(
                "{{ x: {x}, y: {y}, width: {}, physics: {physics}, {looks}, {keys} }}",
                9 + index % 5
            )
        }));
        level(&format!("camera: {{ zoom: {zoom} }}\nactors: [{}]", actors.join(",")))
            .snapshot()
            .draws
    };
    // Poses that name no sprite change nothing, but for the way that is taken to draw them.
    for zoom in [1.0, 1.4] {
        let corners = |keys| {
            let quad = |draw| {
                if let cuelight::sim::base::Draw::Quad(quad) = draw {
                    Some((quad.corners, quad.color))
                } else {
                    None
                }
            };
            Vec::from_iter(drawn(zoom, keys).into_iter().filter_map(quad))
        };
        assert!(corners("").len() > 100 && corners("") == corners("poses: {}"));
    }
}
