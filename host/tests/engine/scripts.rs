//! Writing systems: fallback fonts, shaping and direction.

use cuelight::{
    prelude::*,
    sim::base::{Draw, Glyph},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::{Folder, assert_has, bounds_of, level, refusal};

const FONTS: &str = "
fonts:
  - { id: mixed, built_in: pixel, fallback: [sans, hindi] }
  - { id: hindi, path: devanagari.ttf, size: 20 }
";

fn showing(text: &str, keys: &str) -> Harness {
    let texts = format!("texts: [{{ x: 20, y: 20, text: {}, {keys} }}]", serde_json::json!(text));
    let level = format!("player: null\nbackground: '#000000'{FONTS}{texts}");
    let folder = Folder::with(&[("level.yaml", &level)]);
    folder.write("devanagari.ttf", include_bytes!("../data/devanagari.ttf"));
    folder.open("level.yaml")
}

/// The outline glyphs of each line, from left to right.
fn lines(text: &str, keys: &str) -> Vec<Vec<Glyph>> {
    let glyph = |draw| if let Draw::Glyph(glyph) = draw { Some(glyph) } else { None };
    let mut glyphs =
        Vec::from_iter(showing(text, keys).snapshot().draws.into_iter().filter_map(glyph));
    glyphs.sort_by_key(|glyph| (glyph.pen[1], glyph.pen[0]));
    glyphs.chunk_by(|one, other| one.pen[1] == other.pen[1]).map(Vec::from).collect()
}

fn seen(text: &str, keys: &str) -> Vec<String> {
    let characters = |line: &Vec<Glyph>| line.iter().map(|glyph| glyph.character).collect();
    lines(text, keys).iter().map(characters).collect()
}

fn indexes(text: &str, keys: &str) -> Vec<u16> {
    lines(text, keys).concat().iter().map(|glyph| glyph.index.unwrap().get()).collect()
}

#[test]
fn a_font_falls_back_along_its_list_on_one_baseline() {
    assert_eq!(seen("a♥b語", "font: mixed"), ["♥"]);
    let bottom = |text| {
        let picture = showing(text, "font: mixed").picture();
        bounds_of(&picture, |color| color.0[0] > 128).unwrap().max.y
    };
    assert_eq!(bottom("L"), bottom("Ł"));
    let unknown = refusal("fonts: [{ id: 1, built_in: pixel, fallback: [snas] }]");
    assert_has(&unknown, &["font `snas`"]);
}

#[test]
fn the_pixel_font_tells_all_cyrillic_letters_apart() {
    let letters = "?АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЂЃЄЅІЇЈЉЊЋЌЎЏҐ";
    let letters = Vec::from_iter(letters.chars().chain(letters[1..].to_lowercase().chars()));
    let text = String::from_iter(&letters);
    let view = "player: null\nview: { width: 800, height: 8 }";
    let picture = level(&format!("{view}\ntexts: [{{ font: pixel, text: '{text}' }}]")).picture();
    let cell =
        |place| Vec::from_iter((0..64).map(|at| picture.pixel(place * 8 + at % 8, at / 8).0));
    let cells = std::collections::BTreeSet::from_iter((0..letters.len() as u32).map(cell));
    assert_eq!(cells.len(), letters.len());
}

/// The indexes are those that HarfBuzz gives for the same fonts.
#[test]
fn arabic_joins_and_devanagari_reorders_and_combines() {
    assert_eq!(indexes("ببب", ""), [5258, 5260, 5259]);
    assert_eq!(indexes("سلام", "font: mixed"), [1390, 5366, 5293]);
    assert_eq!(indexes("किताब", "font: hindi"), [12, 2, 3, 11, 6]);
    assert_eq!(indexes("क्षत्रिय", "font: mixed"), [20, 12, 40, 7]);
    assert!(lines("aЖé", "")[0].iter().all(|glyph| glyph.index.is_none()));
}

#[test]
fn right_to_left_text_is_ordered_line_by_line() {
    assert_eq!(seen("אב 12 גד!", ""), ["!דג12בא"]);
    assert_eq!(seen("to אב גד, ok", ""), ["toדגבא,ok"]);
    assert_eq!(seen("אבג דהו ז", "wrap: 52"), ["והדגבא", "ז"]);
    let [first, second] = &lines("אבג דהו ז", "wrap: 52")[..] else {
        panic!("not two lines")
    };
    assert!(second[0].pen[0] > first[4].pen[0], "a short line keeps to the right");
}

#[test]
fn shaped_text_is_drawn_in_the_box_that_it_measures() {
    for (text, font) in [("مرحبا بالعالم", "sans"), ("हिन्दी किताब", "hindi")]
    {
        let game = showing(text, &format!("font: {font}"));
        let block = Rect::new(vec2(20.0, 20.0), game.world().measure(text, &TextStyle::font(font)));
        let ink = bounds_of(&game.picture(), |color| color != Color::BLACK).unwrap();
        assert!((ink.min.x - block.min.x).abs() < 3.0, "{ink:?} in {block:?}");
        assert!((ink.max.x - block.max.x).abs() < 3.0, "{ink:?} in {block:?}");
    }
}

#[test]
fn any_mix_of_scripts_is_laid_out() {
    let game = showing("", "");
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
    let text =
        "[aאבلامकि्ष1(語 \t\n\u{1c}\u{ad}\u{64e}\u{200d}\u{200f}\u{202e}\u{2067}\u{2069}]{0,16}";
    proptest!(config, |(text in text, wrap in 1.0..80.0f32, font in "mixed|sans|pixel")| {
        let style = TextStyle { wrap: Some(wrap), ..TextStyle::font(&font) };
        prop_assert!(game.world().measure(&text, &style).is_finite());
    });
}
