use cuelight::prelude::*;
use serde_json::json;

use crate::support::{Folder, assert_has, bounds_of, level, refusal};

const MENUS: &str = "vars: { coins: 3 }
screens:
  title:
    template: You have {coins}
    choices:
      - { text: Continue, action: go, enabled: { slot: a } }
      - { text: Secret, action: go, if: { var: coins, at_least: 9 } }
      - { text: New, action: go }
      - { text: More, open: more }
  more:
    choices:
      - { text: Hard, toggle: hard }
      - { text: Speed, slider: { var: speed, max: 1, step: 0.1 }, action: count }
      - { text: Name, field: { var: name, length: 3 } }
      - { text: Earn, action: earn, stay: true }
      - { text: Back }
actions: { go: [{ set: { went: 1 } }], count: [{ add: { moves: 1 } }], earn: [{ add: { coins: 9 } }] }";

#[test]
fn screens_stack_and_keep_their_selection_and_choices_follow_their_conditions() {
    let mut game = level(MENUS);
    game.expect("screen.text", "You have 3")
        .expect("screen.choices", json!(["Continue", "New", "More"]));
    game.expect("screen.selected", 1).tap("up").tap("interact").expect("screen.name", "title");
    game.tap("up")
        .tap("interact")
        .expect("screen.name", "more")
        .tap("up")
        .tap("up")
        .tap("interact");
    game.expect("screen.name", "more").reload().tap("pause").expect("screen.selected", 3);
    game.expect("screen.choices.1", "Secret").tap("pause").expect("screen.name", "title");
    game.tap("up").tap("jump").expect("screen", ()).expect("vars.went", 1);
}

#[test]
fn toggles_sliders_and_fields_change_their_vars_by_buttons_alone() {
    let mut game = level(MENUS);
    game.tap("down").tap("interact").tap("interact").expect("vars.hard", 1).tap("down");
    game.tap("right").tap("right").tap("right").tap("left").expect("vars.speed", 0.2);
    game.hold(["right"], 200).expect("vars.speed", 1).expect("vars.moves", 12).wait(1);
    game.tap("down").type_text("Жоз!\u{8}").expect("vars.name", "Жо");
    game.tap("interact")
        .tap("right")
        .tap("down")
        .expect("vars.name", "ЖоB")
        .tap("left")
        .tap("interact");
    game.expect("screen.notes.2", "Жо").tap("down").expect("screen.selected", 3);
}

#[test]
fn the_pointer_picks_by_what_is_drawn_unless_the_step_says_what_it_was_over() {
    let mut game = level(MENUS);
    game.tap("down").tap("interact").tap("down");
    let slider = bounds_of(&game.picture(), |color| color == Color::rgb(0xffe066)).unwrap();
    game.tap("up").point_at(slider.max.x + 40.0, slider.centre().y).tap("click");
    game.expect("screen.selected", 1).expect("vars.speed", json!({ "min": 0.2, "max": 0.8 }));

    let step = |over| {
        format!("  - {{ ticks: 1, hold: [click], pointer: [1, 1], {over} }}\n  - {{ ticks: 1 }}\n")
    };
    let steps = [step("over: 3"), step("over: 1, along: 0.72"), step("over: null")].concat();
    let folder = Folder::with(&[
        ("level.yaml", MENUS),
        ("play.yaml", &format!("level: level.yaml\nsteps:\n{steps}")),
    ]);
    folder.open("play.yaml").expect("vars.speed", 0.7).expect("screen.name", "more");
}

#[test]
fn a_grid_is_steered_both_ways_and_scrolls_in_a_box_of_one_size() {
    let choices = Vec::from_iter(
        (0..20).map(|n| json!({ "text": n.to_string(), "sprite": "gem", "detail": "Shiny" })),
    );
    let mut game = level(&json!({ "screens": { "title": { "columns": 3, "rows": 2, "background": "#0000ff", "choices": choices } } }).to_string());
    let frame = |game: &Harness| bounds_of(&game.picture(), |color| color == Color::rgb(0x0000ff));
    let first = frame(&game);
    game.tap("right").tap("down").tap("down").expect("screen.selected", 7);
    game.tap("right")
        .tap("zoom_out")
        .tap("down")
        .tap("down")
        .tap("down")
        .expect("screen.selected", 19);
    assert_eq!(frame(&game), first);
    assert!(first.unwrap().size().y < 120.0);
}

#[test]
fn a_nine_slice_frame_keeps_its_corners() {
    let text = "sprites: { box: box.png }\nscreens: { title: { text: Hello there, frame: { sprite: box, border: 2 } } }";
    let folder = Folder::with(&[("level.yaml", text)]);
    let (red, green) = (Color::rgb(0xff0000), Color::rgb(0x00ff00));
    folder.picture("box.png", 6, 6, |x, y| if x < 2 && y < 2 { red } else { green });
    let picture = folder.open("level.yaml").picture();
    let [corner, rest] =
        [red, green].map(|wanted| bounds_of(&picture, |color| color == wanted).unwrap());
    assert_eq!((corner.min, corner.size()), (rest.min, Vec2::splat(2.0)));
    assert!(rest.size().x > 60.0);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Shop {
    bought: Vec<String>,
    ticks: u32,
}

impl Game for Shop {
    const ACTIONS: &[&str] = &["buy"];

    fn update(&mut self, world: &mut World) {
        self.ticks += 1;
        for event in world.events() {
            if let Event::Chose { value, .. } = event {
                self.bought.push(value.to_string());
            }
        }
        if self.ticks == 1 || world.screen_name() == Some("shop") {
            let ware = |name: &str| {
                Choice::new(name, "buy")
                    .value(name)
                    .note("{5}")
                    .enabled(self.bought.len() < 2)
                    .stay()
            };
            let screen = Screen {
                live: true,
                back: true,
                ..Screen::new("Shop", format!("{}", self.bought.len()))
            };
            world.show(screen.named("shop").with(ware("oil")).with(ware("rope")));
        }
    }
}

#[test]
fn a_game_builds_a_screen_from_its_state_on_each_tick() {
    let mut game = Harness::from_text(&App::new::<Shop>("shop"), "{}");
    game.wait(1).tap("down").tap("interact").reload().tap("interact").tap("interact");
    game.expect("game", json!({ "bought": ["rope", "rope"], "ticks": 9 }))
        .expect("screen.text", "2");
    game.expect("screen.notes.0", "{5}")
        .expect("screen.enabled.0", false)
        .expect("actors.player.y", 240);
    game.tap("pause").expect("screen", ());
}

#[test]
fn a_faulty_screen_is_refused_at_its_line() {
    for (choice, cause) in [
        ("open: tilte", "did you mean `title`"),
        ("toggle: a, open: title", "only one of"),
        ("slider: { var: a, min: 2, max: 1 }", "`max` is 1"),
        ("note: '{'", "no partner"),
        ("if: { at_least: 1 }", "missing key `var`"),
        ("sprite: gme", "did you mean `gem`"),
    ] {
        assert_has(
            &refusal(&format!("screens:\n  title:\n    choices:\n      - {{ {choice} }}")),
            &[":4:", cause],
        );
    }
}

#[test]
fn a_screen_chooses_how_it_dims_the_game() {
    let shows_red = |keys: &str| {
        let game =
            level(&format!("background: '#ff0000'\nscreens: {{ title: {{ text: Hi, {keys} }} }}"));
        bounds_of(&game.picture(), |color| color == Color::rgb(0xff0000)).is_some()
    };
    assert!(!shows_red("placement: center") && shows_red("dim: '#00000000'"));
    assert!(shows_red("placement: bottom") && !shows_red("placement: bottom, dim: '#00000080'"));
}
