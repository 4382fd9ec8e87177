//! A game's icon, and the wrappings in which each system wants it.

use cuelight::{
    error::Result,
    internal::{
        files::Files,
        media::{read_picture, write_png},
        sim::base::Picture,
    },
    prelude::{Color, vec2},
};

use super::{archive::read, game::Game};

const SIDE: u32 = 256;

/// The game's `icon.png`, else a lit lamp, as a PNG of the one size that every system takes.
pub fn png(game: &Game) -> Result<Vec<u8>> {
    let own = game.home.join("icon.png");
    let icon = if own.is_file() { fitted(&read_picture(&Files::disk(), &own)?) } else { lamp() };
    let file = game.scratch.join(format!("{}.png", game.name));
    write_png(&file, &icon).and_then(|()| read(&file))
}

/// A `.res` file with the icon, and the group of one by which Windows finds it.
pub fn for_windows(png: &[u8]) -> Vec<u8> {
    const ICON: u16 = 3;
    const GROUP: u16 = 14;
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let length = |bytes: &[u8]| (bytes.len() as u32).to_le_bytes();
    let resource = |kind, id, data: &[u8]| {
        let header = words(&[32, 0, 0xffff, kind, 0xffff, id, 0, 0, 0, 0, 0, 0, 0, 0]);
        [&length(data), &header[..], data, &[0; 3][..data.len().wrapping_neg() % 4]].concat()
    };
    // One picture, of 256 by 256 (written as 0) in one plane of 32 bits, whose id is 1.
    let group = [&words(&[0, 1, 1, 0, 0, 1, 32])[..], &length(png), &words(&[1])].concat();
    [resource(0, 0, &[]), resource(ICON, 1, png), resource(GROUP, 1, &group)].concat()
}

/// An `.icns` file.
pub fn for_macos(png: &[u8]) -> Vec<u8> {
    let chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32 + 8).to_be_bytes(), data].concat();
    chunk(b"icns", &chunk(b"ic08", png))
}

/// Centred in the square, and not smoothed, so that pixel art stays sharp.
fn fitted(picture: &Picture) -> Picture {
    let (width, height) = (picture.width(), picture.height());
    let side = width.max(height);
    Picture::from_fn(SIDE, SIDE, |x, y| {
        let [x, y] = [(x, width), (y, height)]
            .map(|(at, length)| (at * side / SIDE).wrapping_sub((side - length) / 2));
        if x < width && y < height { picture.pixel(x, y) } else { Color::CLEAR }
    })
}

fn lamp() -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| {
        let at = vec2((x / 16) as f32, (y / 16) as f32) - 7.5;
        match at.length() {
            _ if at.distance(vec2(-2.0, -2.0)) < 1.6 => Color::rgb(0xfff6dc),
            ..5.6 => Color::rgb(0xffc84a),
            ..8.0 => Color::rgb(0x2a2d3e),
            _ => Color::CLEAR,
        }
    })
}
