//! The built-in sprites.

use std::sync::Arc;

use crate::base::{Color, Frame, Name, Picture, PixelRect, Sprite};

/// Each sprite is its name on a line, then 16 lines of 16 letters of the palette.
const DRAWINGS: &str = include_str!("sprites.txt");
const SIDE: u32 = 16;

/// The sprites of the player's figure, facing right, down, left and up.
pub(crate) const FIGURE: [&str; 4] = ["figure_right", "figure_down", "figure_left", "figure_up"];

fn palette(letter: u8) -> Color {
    Color::rgb(match letter {
        b'k' => 0x1a1423,
        b'w' => 0xf6f4ef,
        b'l' => 0xc3cbd9,
        b'm' => 0x8792a8,
        b'd' => 0x515a73,
        b'y' => 0xffe066,
        b'o' => 0xf29e38,
        b'r' => 0xd9434e,
        b'R' => 0x8f2638,
        b't' => 0xd09a5b,
        b'b' => 0x9c6437,
        b'B' => 0x633b26,
        b's' => 0xf5c7a0,
        b'g' => 0x6cc551,
        b'G' => 0x2f7d45,
        b'c' => 0x6fd3f2,
        b'u' => 0x3d7dd8,
        b'U' => 0x274a94,
        _ => return Color::CLEAR,
    })
}

/// Every built-in sprite under its name, all cut from one picture.
pub(crate) fn sprites() -> impl Iterator<Item = (Name, Arc<Sprite>)> {
    let lines: Vec<_> = DRAWINGS.split_whitespace().collect();
    let drawings: Vec<_> = lines.chunks(SIDE as usize + 1).collect();
    let picture = Arc::new(Picture::from_fn(drawings.len() as u32 * SIDE, SIDE, |x, y| {
        palette(drawings[(x / SIDE) as usize][y as usize + 1].as_bytes()[(x % SIDE) as usize])
    }));
    let names: Vec<Name> = drawings.iter().map(|drawing| drawing[0].into()).collect();
    names.into_iter().zip(0..).map(move |(name, index)| {
        let source = PixelRect { x: index * SIDE, y: 0, width: SIDE, height: SIDE };
        (name, Arc::new(Frame { picture: picture.clone(), source }.into()))
    })
}
