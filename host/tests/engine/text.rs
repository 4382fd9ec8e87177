use cuelight::{
    prelude::*,
    sim::base::{Draw, Picture},
};

use crate::support::{Folder, assert_has, bounds_of, level, rect, refusal};

const RED: Color = Color::rgb(0xff0000);
const BLUE: Color = Color::rgb(0x0000ff);
const BARE: &str = "player: null\nbackground: \"#000000\"\nview: { width: 200, height: 100 }\n";

fn is_ink(color: Color) -> bool {
    color != Color::BLACK
}

/// Draws texts in a font of 10 columns from code 30, where `A` is a full block and `B` one dot.
fn in_sheet_font(font_keys: &str, text: &str) -> Picture {
    let font = format!(
        "{{ id: 1, sheet: font.png, glyph_width: 8, glyph_height: 8, columns: 10, first: 30{font_keys} }}"
    );
    let folder = Folder::with(&[(
        "level.yaml",
        &format!("{BARE}fonts: [{font}]\ntexts: [{{ font: 1, {text} }}]"),
    )]);
    folder.picture("font.png", 80, 80, |x, y| match char::from((30 + y / 8 * 10 + x / 8) as u8) {
        'A' => Color::WHITE,
        'B' if (x % 8, y % 8) == (3, 4) => Color::WHITE,
        '?' if y % 8 == 0 => Color::WHITE,
        _ => Color::CLEAR,
    });
    folder.open("level.yaml").picture()
}

#[test]
fn bitmap_glyphs_land_on_their_cells() {
    assert_eq!(
        bounds_of(&in_sheet_font("", "x: 10, y: 4, text: A A"), is_ink),
        rect(10.0, 4.0, 24.0, 8.0)
    );
    assert_eq!(
        bounds_of(&in_sheet_font(", scale: 3", "x: 10, y: 4, text: B"), is_ink),
        rect(19.0, 16.0, 3.0, 3.0)
    );
    assert_eq!(
        in_sheet_font("", "text: A, color: \"#ff000080\"").pixel(0, 0),
        Color::rgb(0x800000)
    );
    assert_eq!(
        bounds_of(&in_sheet_font("", "text: 語"), is_ink),
        rect(0.0, 0.0, 8.0, 1.0),
        "the fallback glyph"
    );
}

#[test]
fn an_outline_is_one_pixel_all_round_at_any_scale() {
    for (scale, dot) in [(1.0, vec2(13.0, 14.0)), (3.0, vec2(19.0, 22.0))] {
        let picture = in_sheet_font(
            "",
            &format!(
                "x: 10, y: 10, text: B, scale: {scale}, color: \"#ff0000\", outline: \"#0000ff\""
            ),
        );
        assert_eq!(bounds_of(&picture, |color| color == RED), rect(dot.x, dot.y, scale, scale));
        assert_eq!(
            bounds_of(&picture, |color| color == BLUE),
            rect(dot.x - 1.0, dot.y - 1.0, scale + 2.0, scale + 2.0)
        );
        assert_eq!(picture.pixel(dot.x as u32 - 1, dot.y as u32 - 1), BLUE, "the diagonal");
    }
}

#[test]
fn anchor_alignment_and_wrap_place_the_lines() {
    let ink = |keys| bounds_of(&in_sheet_font("", keys), is_ink);
    assert_eq!(ink("x: 100, y: 50, anchor: center, text: AAAA"), rect(84.0, 46.0, 32.0, 8.0));
    assert_eq!(
        ink("x: 100, y: 50, anchor: bottom_right, text: \"A\\r\\nAA\""),
        rect(84.0, 34.0, 16.0, 16.0)
    );
    assert_eq!(ink("align: right, text: \"A\\n    \""), rect(24.0, 0.0, 8.0, 8.0));
    assert_eq!(ink("wrap: 45, text: AA AA AA"), rect(0.0, 0.0, 40.0, 16.0));
    assert_eq!(ink("wrap: 24, text: AAAAAAA"), rect(0.0, 0.0, 24.0, 24.0), "a long word is split");
}

#[test]
fn the_measure_is_what_is_drawn() {
    for font in ["sans", "sans_bold", "pixel", "pixel_bold"] {
        let (words, style) = (
            "Hé AVATAR, Ωμέγα:\nwords that wrap round",
            TextStyle { wrap: Some(150.0), ..TextStyle::font(font) },
        );
        let game = level(&format!(
            "{BARE}texts: [{{ x: 20, y: 10, font: {font}, wrap: 150, text: {words:?} }}]"
        ));
        let block = Rect::new(vec2(20.0, 10.0), game.world().measure(words, &style));
        let ink = bounds_of(&game.picture(), is_ink).unwrap();
        assert!(block.size().x <= 150.0);
        assert_eq!(
            block.grown(Vec2::ONE).union(&ink),
            block.grown(Vec2::ONE),
            "{font}: ink outside the measure"
        );
        assert!(
            (block.size() - ink.size()).max_element() < 8.0,
            "{font}: {ink:?} is much less than {block:?}"
        );
    }
}

#[test]
fn a_missing_glyph_is_one_fallback_and_control_characters_are_nothing() {
    let glyphs = |text: &str| -> String {
        let draws = level(&format!("{BARE}texts: [{{ text: \"{text}\" }}]")).snapshot().draws;
        draws
            .into_iter()
            .filter_map(
                |draw| if let Draw::Glyph(glyph) = draw { Some(glyph.character) } else { None },
            )
            .collect()
    };
    assert_eq!(glyphs("aЖ語b"), "aЖ\u{fffd}b");
    assert_eq!(glyphs("\\0a\\x07\\t\\u200bb\\e"), "ab");
    assert_eq!(glyphs(""), "");
}

#[test]
fn formats_are_those_of_c() {
    for (format, value, expected) in [
        ("%05d", "42", "00042"),
        ("%05d", "-42", "-0042"),
        ("%d", "2.9", "2"),
        ("%+i", "7", "+7"),
        ("%-4d|", "7", "7   |"),
        ("%ld", "5000000000", "5000000000"),
        ("%x", "255", "ff"),
        ("%#06X", "255", "0X00FF"),
        ("%x", "-1", "ffffffff"),
        ("%.2f", "3.14159", "3.14"),
        ("%8.3f", "-1.5", "  -1.500"),
        ("%.0f", "2.5", "2"),
        ("%e", "1500", "1.500000e+03"),
        ("%g", "0.0001", "0.0001"),
        ("100%% %s", "3", "100% 3"),
        ("%.2s", "éàü", "éà"),
        ("%5s|", "né", "   né|"),
        ("%s", "'%d {x}'", "%d {x}"),
    ] {
        let game = level(&format!(
            "vars: {{ v: {value} }}\ntexts: [{{ name: t, format: '{format}', var: v }}]"
        ));
        assert_eq!(game.get("texts.t"), expected, "{format} of {value}");
    }
}

#[test]
fn bad_formats_and_templates_are_refused_at_load() {
    for format in
        ["%", "%q", "%n", "%d %d", "none", "%*d", "%99999999999999999999d", "%.5000f", "%1$d"]
    {
        assert_has(
            &refusal(&format!("\ntexts: [{{ format: '{format}', var: v }}]")),
            &[":2:", format],
        );
    }
    for template in ["{hp", "hp}", "{}", "{hp:%z}"] {
        assert_has(&refusal(&format!("texts: [{{ template: '{template}' }}]")), &[template]);
    }
    assert_has(
        &refusal("vars: { v: word }\ntexts: [{ format: '%d', var: v }]"),
        &[":2:", "string"],
    );
}

#[test]
fn a_template_follows_several_vars() {
    let mut game = level(
        "vars: { hp: 30, max: 36 }\ntexts: [{ name: t, template: 'HP {hp}/{max}  {{Depth {depth:%02d}}}' }]",
    );
    game.expect("texts.t", "HP 30/36  {Depth 00}");
    game.world_mut().add("depth", 2);
    game.expect("texts.t", "HP 30/36  {Depth 02}");
}

#[test]
fn world_text_moves_with_the_camera() {
    let text = "texts: [{ x: 520, y: 500, world: true, font: pixel, text: █ }]";
    let mut game = level(&format!("{BARE}world: {{ width: 1000, height: 1000 }}\n{text}"));
    assert_eq!(bounds_of(&game.picture(), is_ink), rect(120.0, 50.0, 8.0, 8.0));
    assert_eq!(bounds_of(&game.hold(["right"], 1).picture(), is_ink), rect(112.0, 50.0, 8.0, 8.0));
}

#[test]
fn a_line_gap_parts_the_lines() {
    let ink = |font| bounds_of(&in_sheet_font(font, r#"text: "A\nA""#), is_ink).unwrap();
    let (close, apart) = (ink(""), ink(", line_gap: 3"));
    assert_eq!(
        [apart.min - close.min, apart.size() - close.size()],
        [vec2(0.0, 1.0), vec2(0.0, 3.0)]
    );
}
