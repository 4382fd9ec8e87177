//! The glyphs of the built-in 8×8 font.

use std::collections::BTreeMap;

use font8x8::{BASIC_UNICODE, BLOCK_UNICODE, BOX_UNICODE, GREEK_UNICODE, LATIN_UNICODE};

use crate::base::order;

/// Our own glyphs, in blocks: a line of characters, then their eight rows side by side.
const DRAWN: &str = include_str!("pixel.txt");
/// Pairs of a character and another that looks just like it.
const LOOKALIKES: &str = "АA ВB ЕE КK МM НH ОO РP СC ТT ХX ЁË ЅS ІI ЇÏ ЈJ \
    аa еe оo рp сc уy хx ёë ѕs іi їï јj ‘' ’' ʼ' ‚, “\" ”\" ‐- ‑- –- −-";

/// Each character's rows from the top, with the leftmost pixel in the lowest bit.
pub(super) fn glyphs() -> BTreeMap<char, [u8; 8]> {
    let sets = [&BASIC_UNICODE[..], &LATIN_UNICODE, &GREEK_UNICODE, &BOX_UNICODE, &BLOCK_UNICODE];
    // Of a character that two sets have, the first counts.
    let mut glyphs: BTreeMap<_, _> =
        order::gather(sets.concat().into_iter().rev().map(|it| it.into_inner()));
    let words = Vec::from_iter(DRAWN.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    for block in words.split(Vec::is_empty) {
        for (place, character) in block[0].iter().flat_map(|word| word.chars()).enumerate() {
            let bits =
                |row: &str| row.bytes().rfold(0, |bits, it| bits << 1 | u8::from(it == b'#'));
            glyphs.insert(character, std::array::from_fn(|row| bits(block[row + 1][place])));
        }
    }
    for pair in LOOKALIKES.split(' ').map(|pair| Vec::from_iter(pair.chars())) {
        glyphs.insert(pair[0], glyphs[&pair[1]]);
    }
    glyphs
}
