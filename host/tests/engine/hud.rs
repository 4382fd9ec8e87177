use cuelight::{prelude::*, sim::base::Draw};
use serde_json::json;

use crate::support::{Folder, bounds_of, level, rect};

const RED: Color = Color::rgb(0xff0000);
const BARE: &str = "player: null\nbackground: \"#000000\"\nview: { width: 200, height: 100 }\n";

/// Each row of TTF text that is drawn, from the top, with its opacity.
fn rows(game: &Harness) -> Vec<(String, u8)> {
    let mut rows = std::collections::BTreeMap::<i32, (String, u8)>::new();
    for draw in game.snapshot().draws {
        if let Draw::Glyph(glyph) = draw
            && !glyph.spread
        {
            rows.entry(glyph.pen[1])
                .or_insert((String::new(), glyph.color.alpha()))
                .0
                .push(glyph.character);
        }
    }
    rows.into_values().collect()
}

fn words(game: &Harness) -> Vec<String> {
    rows(game).into_iter().map(|(text, _)| text).collect()
}

#[test]
fn a_level_that_asks_for_nothing_draws_nothing() {
    assert!(level("player: null\nactors: [{ x: 9, y: 9 }]").snapshot().draws.is_empty());
}

#[test]
fn panels_take_their_strips_from_the_camera_and_the_pointer() {
    let panels = "panels: [{ name: a, side: bottom, size: 20, color: \"#ff0000\" }, { name: b, side: left, size: 40 }]";
    let mut game = level(&format!(
        "{BARE}{panels}\nmap: {{ legend: {{ .: {{ color: \"#00ff00\" }} }}, rows: [{}] }}",
        "...................., ".repeat(20)
    ));
    game.expect("camera.width", 160).expect("camera.height", 80);
    assert_eq!(bounds_of(&game.picture(), |color| color == RED), rect(0.0, 80.0, 200.0, 20.0));
    assert_eq!(
        bounds_of(&game.picture(), |color| color == Color::rgb(0x00ff00)),
        rect(40.0, 0.0, 160.0, 80.0)
    );
    game.point_at(39.0, 10.0).wait(1).expect("hover", ());
    game.point_at(40.0, 10.0).wait(1).expect("hover", json!({ "column": 5, "row": 8 }));
}

#[test]
fn bars_and_icons_follow_their_vars() {
    let widgets = "bars: [{ x: 10, y: 5, width: 100, height: 4, var: hp, max: most, color: \"#ff0000\" }]\nicons: [{ x: 0, y: 50, sprite: crate, var: hp, spacing: 20 }]";
    let mut game = level(&format!("{BARE}vars: {{ most: 8 }}\n{widgets}"));
    for (hp, width, icons) in [(2, 25.0, 2), (9, 100.0, 9), (-1, 0.0, 0)] {
        game.world_mut().set("hp", hp);
        assert_eq!(
            bounds_of(&game.picture(), |color| color == RED),
            rect(10.0, 5.0, width, 4.0).filter(|_| width > 0.0)
        );
        assert_eq!(
            game.snapshot()
                .draws
                .iter()
                .filter(|draw| matches!(draw, Draw::Quad(quad) if quad.texture.is_some()))
                .count(),
            icons
        );
    }
}

#[test]
fn the_log_keeps_200_lines_and_its_panel_fades_wraps_and_scrolls() {
    let mut game = level(&format!(
        "{BARE}panels: [{{ name: p, side: bottom, size: 90 }}]\nlog: {{ panel: p, lines: 3 }}"
    ));
    (1..=250).for_each(|line| game.world_mut().say(line.to_string()));
    game.expect("log.0", "51").expect("log.199", "250").expect("log.200", ());
    let shown = rows(&game);
    assert_eq!(words(&game), ["248", "249", "250"]);
    assert!(shown[0].1 < shown[1].1 && shown[1].1 < shown[2].1 && shown[2].1 == 255, "{shown:?}");

    assert_eq!(words(game.tap("log_up").tap("log_up")), ["246", "247", "248"]);
    assert_eq!(words(game.tap("log_down")), ["247", "248", "249"]);
    game.world_mut().say("wwwwwwwwwwww mmmmmmmmmmmm");
    assert_eq!(words(&game), ["250", "wwwwwwwwwwww", "mmmmmmmmmmmm"]);
}

#[test]
fn without_a_panel_a_line_shows_briefly() {
    let mut game = level(&format!("{BARE}start: [{{ say: Hello }}]"));
    assert_eq!(words(game.wait(60)), ["Hello"]);
    assert!(words(game.wait(240)).is_empty());
}

#[test]
fn a_notice_is_shown_but_is_no_part_of_the_game() {
    let mut engine = level(BARE).engine().clone();
    let hash = engine.sim().hash();
    engine.sim_mut().notify("Saved");
    let mut snapshot = Default::default();
    engine.sim().snapshot(&Default::default(), &mut snapshot);
    assert!(!snapshot.draws.is_empty());
    assert_eq!((engine.sim().hash(), engine.world().log().count()), (hash, 0));
}

#[test]
fn screens_stop_the_game_and_take_buttons_or_the_pointer() {
    let screens = "screens: { title: { title: Hi, choices: [{ text: One }, { text: Two, action: two }] } }\nactions: { two: [{ set: { two: 1 } }] }";
    let mut game = level(&format!("player: {{ x: 100, y: 100 }}\n{screens}"));
    game.hold(["right"], 10).expect("actors.player.x", 100).expect("screen.name", "title");
    let mut by_pointer = game.clone();
    game.tap("up")
        .expect("screen.selected", 1)
        .reload()
        .tap("interact")
        .expect("screen", ())
        .expect("vars.two", 1);
    by_pointer.point_at(320.0, 280.0).tap("click").expect("vars.two", 1);

    game.hold(["right"], 5)
        .tap("pause")
        .hold(["right"], 5)
        .expect("actors.player.x", 110)
        .expect("screen.name", "pause");
    game.tap("pause").hold(["right"], 5).expect("actors.player.x", 120);
}

#[test]
fn sprites_come_from_the_table_then_the_folder_then_the_built_in_set() {
    let sprites = "sprites: { barrel: { path: sheet.png, width: 4, height: 6, cell: 1, frames: 2, fps: 10 } }";
    let actors = "actors: [{ x: 10, y: 10, sprite: barrel }, { x: 50, y: 10, sprite: light }, { x: 90, y: 10, sprite: armor }]";
    let folder = Folder::with(&[("level.yaml", &format!("{BARE}{sprites}\n{actors}"))]);
    folder.picture("sheet.png", 8, 12, |x, y| {
        [Color::WHITE, RED, Color::YELLOW, Color::WHITE][(y / 6 * 2 + x / 4) as usize]
    });
    ["barrel", "light"].iter().for_each(|name| {
        folder.picture(&format!("assets/sprites/{name}.png"), 10, 2, |_, _| Color::rgb(0xff))
    });
    let mut game = folder.open("level.yaml");
    let sizes: Vec<_> =
        game.world().actors().map(|actor| game.world().body(actor).unwrap().size).collect();
    assert_eq!(sizes, [vec2(4.0, 6.0), vec2(10.0, 2.0), vec2(16.0, 16.0)]);
    assert_eq!(bounds_of(&game.picture(), |color| color == RED), rect(8.0, 7.0, 4.0, 6.0));
    assert_eq!(
        bounds_of(&game.wait(6).picture(), |color| color == Color::YELLOW),
        rect(8.0, 7.0, 4.0, 6.0)
    );
}

#[test]
fn a_sprite_repeats_over_its_box_but_not_without_bound() {
    let draws = |side, zoom| {
        let actor = format!(
            "{{ x: 100, y: 50, width: {side}, height: {side}, sprite: crate, fit: repeat }}"
        );
        let view =
            "player: null\nview: { width: 4096, height: 4096 }\nworld: { width: 200, height: 100 }";
        level(&format!("{view}\ncamera: {{ zoom: {zoom} }}\nactors: [{actor}]"))
            .snapshot()
            .draws
            .len()
    };
    assert_eq!((draws(40, 1.0), draws(1_000_000, 0.05)), (9, 1));
}

#[test]
fn the_draw_list_is_culled_and_in_order_of_priority() {
    let actors = "[{ x: 9, y: 9, color: \"#ff0000\", priority: 1 }, { x: 9, y: 9, color: \"#00ff00\" }, { x: 900, y: 9, color: \"#0000ff\" }]";
    let game = level(&format!("{BARE}actors: {actors}"));
    assert_eq!((game.snapshot().draws.len(), game.picture().pixel(9, 9)), (2, RED));
}
