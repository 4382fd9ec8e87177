//! Aseprite's frames, layers, tags and slices.

use std::io::Write;

use cuelight::prelude::*;
use flate2::{Compression, write::ZlibEncoder};

use crate::Folder;

const RED: [u8; 4] = [200, 0, 0, 255];
const GREY: [u8; 4] = [100, 100, 100, 255];

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn longs(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A chunk or a frame.
fn sized(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[parts.concat().len() as u32 + 6]), words(&[kind]), parts.concat()].concat()
}

/// A square file of so many bits a pixel, with each frame's milliseconds and chunks.
fn file(side: u16, bits: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, side, side, bits, 3]);
    bytes.resize(128, 0);
    for (milliseconds, chunks) in frames {
        bytes.extend(sized(
            0xf1fa,
            &[words(&[chunks.len() as u16, *milliseconds, 0, 0, 0]), chunks.concat()],
        ));
    }
    bytes
}

fn layer(flags: u16, kind: u16, depth: u16, blend: u16, opacity: u16) -> Vec<u8> {
    sized(0x2004, &[words(&[flags, kind, depth, 0, 0, blend, opacity, 0]), text("a"), longs(&[0])])
}

fn cel_of(layer: u16, corner: i16, lift: i16, kind: u16, content: &[Vec<u8>]) -> Vec<u8> {
    let place = words(&[layer, corner as u16, corner as u16]);
    sized(0x2005, &[place, vec![255], words(&[kind, lift as u16]), vec![0; 5], content.concat()])
}

/// A square of one colour.
fn cel(layer: u16, corner: i16, side: u16, pixel: &[u8]) -> Vec<u8> {
    cel_of(
        layer,
        corner,
        0,
        2,
        &[words(&[side, side]), packed(&pixel.repeat((side * side).into()))],
    )
}

/// Each tag's name, first and last frame, direction and repeats.
fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let each = tags.iter().flat_map(|&(name, first, last, direction, repeats)| {
        [words(&[first, last]), vec![direction], words(&[repeats, 0, 0, 0, 0, 0]), text(name)]
            .concat()
    });
    sized(0x2018, &[words(&[tags.len() as u16, 0, 0, 0, 0]), each.collect()])
}

/// `numbers` are its box, then its centre if `flags` has 1, then its pivot if that has 2.
fn slice(name: &str, flags: u32, numbers: &[u32]) -> Vec<u8> {
    sized(0x2022, &[longs(&[1, flags, 0]), text(name), longs(&[0]), longs(numbers)])
}

/// Four frames of 4×4, each as red as its number, with more chunks.
fn counting(more: Vec<u8>) -> Vec<u8> {
    let frame = |number: u8| {
        let first = (number == 0).then(|| [layer(1, 0, 0, 0, 255), more.clone()]);
        let chunks = first.into_iter().flatten().chain([cel(0, 0, 4, &[number, 0, 255, 255])]);
        (if number == 3 { 100 } else { 50 }, chunks.collect())
    };
    file(4, 32, &[0, 1, 2, 3].map(frame))
}

fn open(bytes: &[u8], rest: &str) -> Result<Harness, String> {
    let folder = Folder::new();
    std::fs::write(folder.write("assets/sprites/art.aseprite", ""), bytes).unwrap();
    let level = folder.write(
        "level.yaml",
        &format!("view: {{ width: 16, height: 16 }}\nbackground: '#000000'\n{rest}"),
    );
    App::plain().open(Some(&level)).map_err(|error| error.to_string())?;
    Ok(Harness::from_file(&App::plain(), level))
}

fn showing(bytes: &[u8], sprite: &str, rest: &str) -> Harness {
    open(bytes, &format!("player: null\nactors: [{{ x: 2, y: 2, sprite: '{sprite}' }}]\n{rest}"))
        .unwrap()
}

/// The frame that is shown every 50 ms.
fn frames_of(mut game: Harness) -> [u8; 8] {
    [(); 8].map(|()| (game.picture().pixel(0, 0).0[0], game.wait(3)).0)
}

#[test]
fn frames_have_their_own_times_and_tags_their_directions_and_repeats() {
    let bytes = counting(tags(&[
        ("back", 0, 2, 1, 0),
        ("to and fro", 0, 2, 2, 0),
        ("fro and to", 0, 2, 3, 0),
        ("twice", 1, 2, 0, 2),
        ("thrice", 0, 2, 2, 3),
    ]));
    for (sprite, frames) in [
        ("art", [0, 1, 2, 3, 3, 0, 1, 2]),
        ("art/back", [2, 1, 0, 2, 1, 0, 2, 1]),
        ("art/to and fro", [0, 1, 2, 1, 0, 1, 2, 1]),
        ("art/fro and to", [2, 1, 0, 1, 2, 1, 0, 1]),
        ("art/twice", [1, 2, 1, 2, 2, 2, 2, 2]),
        ("art/thrice", [0, 1, 2, 1, 0, 1, 2, 2]),
        ("hero/back", [2, 1, 0, 2, 1, 0, 2, 1]),
        ("still", [2; 8]),
    ] {
        let path = "assets/sprites/art.aseprite";
        let named =
            format!("sprites: {{ hero: {path}, still: {{ path: {path}, cell: 2, frames: 1 }} }}");
        assert_eq!(frames_of(showing(&bytes, sprite, &named)), frames, "{sprite}");
    }
}

#[test]
fn layers_are_flattened_as_the_editor_shows_them() {
    const MULTIPLY: u16 = 1;
    let (plain, red) = (layer(1, 0, 0, 0, 255), cel(1, -1, 2, &RED));
    let lowered = cel_of(1, 0, -1, 0, &[words(&[1, 1]), RED.into()]);
    let in_group = |flags, opacity| {
        vec![layer(flags, 1, 0, 0, opacity), layer(1, 0, 1, 0, 255), cel(2, 0, 1, &RED)]
    };
    for (chunks, shown) in [
        (vec![plain.clone(), red.clone()], RED),
        (vec![layer(0, 0, 0, 0, 255), red.clone()], GREY),
        (vec![layer(1 | 64, 0, 0, 0, 255), red.clone()], GREY),
        (vec![layer(1, 0, 0, 0, 51), red.clone()], [120, 80, 80, 255]),
        (vec![layer(1, 0, 0, MULTIPLY, 255), red], [78, 0, 0, 255]),
        (vec![plain.clone(), lowered], GREY),
        (in_group(0, 255), GREY),
        (in_group(1, 51), [120, 80, 80, 255]),
    ] {
        let bytes =
            file(4, 32, &[(100, [vec![plain.clone(), cel(0, 0, 4, &GREY)], chunks].concat())]);
        let picture = showing(&bytes, "art", "").picture();
        assert_eq!([picture.pixel(0, 0).0, picture.pixel(1, 1).0], [shown, GREY]);
    }
}

#[test]
fn every_blend_mode_gives_the_standards_colour() {
    let expected: [[u8; 3]; 19] = [
        [51, 153, 128],
        [41, 61, 26],
        [214, 194, 153],
        [173, 122, 51],
        [51, 102, 51],
        [204, 153, 128],
        [255, 255, 102],
        [0, 0, 0],
        [82, 133, 51],
        [180, 114, 51],
        [153, 51, 76],
        [173, 133, 127],
        [24, 177, 139],
        [178, 110, 76],
        [58, 160, 135],
        [197, 95, 44],
        [255, 255, 178],
        [153, 0, 0],
        [255, 170, 102],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let layers = [layer(1, 0, 0, 0, 255), layer(1, 0, 0, mode, 255)];
        let cels = [cel(0, 0, 4, &[204, 102, 51, 255]), cel(1, 0, 4, &[51, 153, 128, 255])];
        let found = showing(&file(4, 32, &[(100, [layers, cels].concat())]), "art", "")
            .picture()
            .pixel(0, 0)
            .0;
        assert!((0..3).all(|at| found[at].abs_diff(expected[at]) <= 1), "mode {mode}: {found:?}");
    }
}

#[test]
fn an_indexed_tilemap_is_flipped_and_its_clear_index_is_opaque_on_a_background() {
    let palette = sized(0x0004, &[words(&[1]), vec![0, 2, 0, 0, 90, 200, 0, 0]]);
    let tiles = packed(&[0, 0, 0, 0, 1, 0, 0, 0]);
    let tileset = sized(
        0x2023,
        &[
            longs(&[0, 2, 2]),
            words(&[2, 2, 1]),
            vec![0; 14],
            text(""),
            longs(&[tiles.len() as u32]),
            tiles,
        ],
    );
    let masks = longs(&[u32::MAX >> 3, 1 << 31, 1 << 30, 1 << 29]);
    let map = cel_of(
        0,
        0,
        0,
        3,
        &[words(&[2, 1, 32]), masks, vec![0; 10], packed(&longs(&[1 | 1 << 30, 1 | 1 << 31]))],
    );
    for (flags, rest) in [(1, [0, 0, 0, 255]), (1 | 8, [0, 0, 90, 255])] {
        let chunks =
            vec![palette.clone(), tileset.clone(), layer(flags, 2, 0, 0, 255), map.clone()];
        let picture = showing(&file(4, 8, &[(100, chunks)]), "art", "").picture();
        assert_eq!(
            [(0, 1), (3, 0), (0, 0), (2, 0)].map(|(x, y)| picture.pixel(x, y).0),
            [RED, RED, rest, rest]
        );
    }
}

#[test]
fn tags_are_poses() {
    let bytes = counting(tags(&[("Idle", 1, 1, 0, 0), ("run", 2, 2, 0, 0), ("jump", 3, 3, 0, 0)]));
    let mut game = open(&bytes, "world: { gravity: 900 }\nplayer: { sprite: art, width: 4, height: 4, control: platformer, y: 14, speed: 6, jump_height: 8 }").unwrap();
    let shown = [vec![], vec!["right"], vec!["jump"]].map(|held| {
        let world = game.hold(held, 3).world();
        let place = world.position(world.player()).unwrap();
        game.picture().pixel(place.x as u32, place.y as u32).0[0]
    });
    assert_eq!(shown, [1, 2, 3]);
}

#[test]
fn slices_give_a_box_a_pivot_and_the_borders_of_a_frame() {
    let corner = |slice: Vec<u8>, keys: &str| {
        let level =
            format!("player: null\nactors: [{{ name: a, x: 8, y: 8, sprite: art, {keys} }}]");
        let game = open(&counting(slice), &level).unwrap();
        let (picture, world) = (game.picture(), game.world());
        let first = (0..256).find(|at| picture.pixel(at % 16, at / 16) != Color::BLACK).unwrap();
        (first % 16, first / 16, world.body(world.find("a").unwrap()).unwrap().size.x)
    };
    assert_eq!(corner(slice("Hitbox", 0, &[0, 2, 2, 2]), ""), (7, 5, 2.0));
    assert_eq!(corner(slice("Hitbox", 0, &[0, 2, 2, 2]), "flip_x: true"), (5, 5, 2.0));
    let game =
        open(&counting(slice("body", 0, &[0, 2, 2, 2])), "player: { sprite: art, height: 3 }")
            .unwrap();
    assert_eq!(game.world().body(game.world().player()).unwrap().size, vec2(2.0, 3.0));
    assert_eq!(corner(slice("feet", 2, &[1, 1, 3, 3, 1, 3]), ""), (6, 4, 4.0));

    let chunks = vec![
        layer(1, 0, 0, 0, 255),
        layer(1, 0, 0, 0, 255),
        cel(0, 0, 4, &GREY),
        cel(1, 1, 1, &RED),
        slice("box", 1, &[0, 0, 3, 3, 1, 1, 1, 1]),
    ];
    let level = "player: null\nactors: [{ x: 8, y: 8, width: 16, height: 16, fit: stretch, sprite: art/box }]";
    let picture = open(&file(4, 32, &[(100, chunks)]), level).unwrap().picture();
    assert_eq!([0, 1, 14, 15].map(|at| picture.pixel(at, at).0), [GREY, RED, RED, GREY]);
}

#[test]
fn a_damaged_or_oversized_file_is_refused_with_the_cause() {
    let (sound, plain) = (counting(tags(&[])), layer(1, 0, 0, 0, 255));
    let bomb = cel_of(0, 0, 0, 2, &[words(&[9000, 9000]), packed(&[0; 64])]);
    for (bytes, cause) in [
        (sound[..100].to_vec(), "its header is damaged"),
        (sound[..sound.len() - 1].to_vec(), "frame 4 is damaged or cut short"),
        (file(9000, 32, &[(1, vec![])]), "over the limit of 8192×8192"),
        (file(8000, 32, &vec![(1, vec![]); 100]), "over the limit of 268435456 pixels"),
        (
            file(4, 32, &[(1, vec![plain, bomb])]),
            "in frame 1 of the layer `a`, the pixels are damaged",
        ),
    ] {
        let error = open(&bytes, "player: { sprite: art }").err().unwrap();
        assert!(error.contains("level.yaml:3") && error.contains(cause), "{error}");
    }
}
