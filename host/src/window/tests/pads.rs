use std::time::Duration;

use serde_json::json;

use super::{
    fake::{Folder, Player, key},
    recording::finish,
};
use crate::{
    prelude::*,
    window::{Axis, Event, Key, PadEvent},
};

const PAIR: &str = "
player: { x: 100, y: 100 }
player2: { x: 100, y: 200 }
actors: [{ x: 140, y: 200, components: [{ type: trigger, action: hit }] }]
actions: { hit: [{ rumble: { player: who, strength: 1, ms: 50 } }] }";

fn tilt(player: &mut Player, pad: u32, [x, y]: [Axis; 2], to: Vec2) {
    player
        .send(Event::Pad(pad, PadEvent::Axis(x, to.x)))
        .send(Event::Pad(pad, PadEvent::Axis(y, to.y)));
}

const STICK: [Axis; 2] = [Axis::StickX, Axis::StickY];
const AIM: [Axis; 2] = [Axis::AimX, Axis::AimY];

#[test]
fn two_share_a_keyboard_and_one_alone_has_all_of_it() {
    let folder = Folder::with(PAIR);
    let mut player = folder.play(&App::plain(), "level.yaml --record run.yaml");
    player.send(key("w", true)).hold("left", 10);
    assert_eq!([player.get("actors.player.y"), player.get("actors.player2.x")], [80.0; 2]);
    assert!(finish(&folder, &mut player).contains("hold: [up], player2: { hold: [left] }"));
    folder.write("level.yaml", "player: { x: 100 }\nbuttons: { player2.jump: [left] }");
    assert_eq!(folder.play(&App::plain(), "level.yaml").hold("left", 10).place().1, 80.0);
}

#[test]
fn each_pad_drives_its_own_player_feels_its_rumble_and_keeps_it_when_another_goes() {
    let folder = Folder::with(PAIR);
    let mut player = folder.play(&App::plain(), "level.yaml --record run.yaml");
    tilt(&mut player, 5, STICK, Vec2::NEG_Y);
    tilt(&mut player, 3, STICK, vec2(0.575, 0.0));
    tilt(&mut player, 3, AIM, Vec2::Y);
    player.wait(10).send(Event::Pad(5, PadEvent::Unplugged)).wait(20);
    let seen = ["player.y", "player2.x", "player2.facing"]
        .map(|path| player.get(&format!("actors.{path}")));
    assert_eq!(seen, [80.0, 130.0, 90.0]);
    assert_eq!(player.window.rumbles, [(3, 1.0, Duration::from_millis(50))]);
    player.send(Event::Pad(3, PadEvent::Button(Key("pad_start"), true))).wait(1);
    assert_eq!(player.get("screen.name"), "pause");
    finish(&folder, &mut player);
}

#[test]
fn a_recording_leaves_out_the_tremble_of_a_stick_and_most_of_its_turning() {
    let (folder, mut random) = (Folder::with("{}"), Random::new(1));
    let mut player = folder.play(&App::plain(), "level.yaml --record run.yaml");
    for tick in 0..1200 {
        let way = Vec2::from_angle(tick.max(600) as f32 * 0.05) * 0.7;
        for stick in [STICK, AIM] {
            tilt(
                &mut player,
                0,
                stick,
                way + vec2(random.range(-0.005..0.005), random.range(-0.005..0.005)),
            );
        }
        player.wait(1);
    }
    let lines = finish(&folder, &mut player).lines().count();
    assert!((100..220).contains(&lines), "{lines}");
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Typist(String);

impl Game for Typist {
    fn update(&mut self, world: &mut World) {
        self.0 += world.typed();
        world.take_text(self.0.len() < 2);
    }
}

#[test]
fn game_code_takes_text_and_then_gives_the_keys_back() {
    let folder = Folder::with("player: { x: 100 }");
    let mut player = folder.play(&App::new::<Typist>("typist"), "level.yaml");
    for _ in 0..3 {
        player.wait(1).send(Event::Text('d')).hold("d", 1);
    }
    assert_eq!((player.get("game"), player.place().1), (json!("dd"), 102.0));
}

#[test]
fn a_hidden_cursor_is_back_for_menus_and_a_sprite_follows_the_pointer() {
    let folder = Folder::with("cursor: none");
    let mut player = folder.play(&App::plain(), "level.yaml");
    let hidden = ["x", "p", "p", "f1"].map(|name| player.tap(name).wait(1).window.hides_cursor);
    assert_eq!(hidden, [true, false, true, false]);

    let mut game = Harness::from_text(&App::plain(), "cursor: { sprite: crate, x: 8, y: 8 }");
    let picture = game.point_at(30.0, 40.0).wait(1).picture();
    let is_inked = |x, y| picture.pixel(x, y) != picture.pixel(0, 0);
    assert_eq!(
        [is_inked(29, 48), is_inked(32, 48), is_inked(43, 48), is_inked(46, 48)],
        [false, true, true, false]
    );
}
