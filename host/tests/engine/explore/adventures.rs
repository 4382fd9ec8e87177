//! Games of rooms, things and players that walk.

use super::*;

const HALL: &str = "world: { width: 160, height: 96, persistent: true }
player: { x: 40, y: 48 }
dialogue: [hall.talk]
actors:
  - { name: purse, x: 20, y: 20, components: [{ type: trigger, action: take }] }
  - { name: pedlar, x: 80, y: 12, physics: static, components: [{ type: interactable_radius, radius: 30, action: trade }] }
  - { name: stairs, x: 152, y: 48, components: [{ type: trigger, action: descend }] }
  - { name: landing, x: 120, y: 48 }
screens:
  pause: { choices: [{ text: Again, action: restart }] }
  secret: { title: '<script>alert(1)</script>' }
actions:
  take: [{ remove: self }, { add: { coins: 5 } }]
  trade: [{ talk: pedlar }]
  descend: [{ goto: cellar.yaml }]";

const PEDLAR: &str = "== pedlar
if coins >= 99
    <b>Rich</b> & famous!
What will it be?
* [coins >= 3] A key.
    ~ add coins -3
    ~ set key 1
* [coins >= 2] A hat.
    if hat < 1
        ~ add coins -2
        ~ set hat 1
* Nothing.
";

const CELLAR: &str = "world: { width: 160, height: 96 }
player: { x: 40, y: 48 }
actors:
  - { name: ladder, x: 8, y: 48, components: [{ type: trigger, action: ascend }] }
  - { name: chest, x: 140, y: 48, physics: static, components: [{ type: interactable_radius, radius: 30, action: unlock }] }
  - { name: purse, x: 300, y: 20, components: [{ type: trigger, action: hide }] }
  - { name: well, x: 80, y: 88, components: [{ type: trigger, action: drown }] }
actions:
  ascend: [{ goto: { level: hall.yaml, at: landing } }]
  unlock: [{ if: { var: key, equals: 1 }, then: [{ end: won }] }]
  drown: [{ end: lost }]
  hide: [{ goto: attic.yaml }]";

fn house() -> Folder {
    Folder::with(&[
        ("hall.yaml", HALL),
        ("hall.talk", PEDLAR),
        ("cellar.yaml", CELLAR),
        ("attic.yaml", "{}"),
    ])
}

#[test]
fn it_finds_the_purchase_after_which_the_goal_is_out_of_reach_and_no_dead_end_without_it() {
    let (folder, seek) =
        (house(), "explore hall.yaml --until outcome=won --dead-ends --out found.yaml --steps");
    assert_has(
        &folder.run(&format!("{seek} 300000"), 0).out,
        &["no dead end turned up", "may still be one"],
    );
    folder.open("found.yaml").expect("outcome", "won");

    folder.edit("hall.talk", "coins -2", "coins -3");
    assert_has(
        &folder.run(&format!("{seek} 800000"), 1).out,
        &["found a dead end", "likely, and not certain"],
    );
    folder.open("found.yaml").expect("vars.hat", 1).expect("vars.key", 0).expect("outcome", ());
}

#[test]
fn coverage_tells_each_level_s_own_and_shows_an_author_s_words_as_text() {
    let folder = house();
    let said = folder
        .run("explore hall.yaml --until vars.coins=7 --steps 60000 --coverage went.html", 1)
        .out;
    let missed = Vec::from_iter(said.lines().filter_map(|line| line.strip_prefix("  ")));
    assert_eq!(
        missed,
        [
            "screen `secret` in hall.yaml",
            "line 3 of the conversation `pedlar` in hall.yaml",
            "trigger `purse` at 300, 20 in cellar.yaml",
            "the level attic.yaml"
        ]
    );
    let page = folder.read("went.html");
    assert_has(
        &page,
        &[
            "2 of 3 levels, 4 of 5 triggers",
            "&lt;script&gt;",
            "&lt;b&gt;Rich&lt;/b&gt; &amp; famous",
        ],
    );
    assert_eq!((page.matches("<img").count(), page.contains("<script")), (3, false));

    folder.write("down.yaml", "level: hall.yaml\nsteps: [{ ticks: 55, hold: [right] }]");
    folder.write("up.yaml", "level: cellar.yaml\nsteps: [{ ticks: 10, hold: [left] }]");
    let said = folder.run("test down.yaml up.yaml --coverage went.html", 0).out;
    assert_has(
        &said,
        &[
            "covered 2 of 3 levels, 2 of 5 triggers, 0 of 2 interactables, 0 of 2 screens, 0 of 2 lines",
        ],
    );
    assert_has(
        &folder.run("test up.yaml --coverage hall.talk", 2).err,
        &["is not a page of coverage"],
    );
}

/// A gate that opens while one player stands on the plate, and a target that the other has to aim at.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Duet;

impl Game for Duet {
    fn update(&mut self, world: &mut World) {
        let [plate, gate, post] = ["plate", "gate", "post"].map(|name| world.find(name).unwrap());
        let is_on = |player, actor| {
            world.position(player).unwrap().distance(world.position(actor).unwrap()) < 16.0
        };
        let (first, second) = (world.player(), world.player_in(1));
        let is_aimed =
            world.controls_of(second).is_some_and(|it| it.aim().y < -0.5 && it.held("fire"));
        let (is_open, is_won) = (is_on(first, plate), is_on(second, post) && is_aimed);
        world.edit_body(gate, |body| body.active = !is_open);
        if is_won {
            world.end(Outcome::Won);
        }
    }
}

#[test]
fn it_has_a_second_player_join_pass_a_gate_that_the_first_holds_open_and_aim() {
    let level = "world: { width: 240, height: 96 }
player: { x: 40, y: 30 }
player2: { x: 40, y: 70, drop_in: true }
buttons: { fire: [f], player2.fire: [g] }
actors:
  - { name: plate, x: 16, y: 80 }
  - { name: gate, x: 120, y: 48, height: 96, physics: static }
  - { name: post, x: 216, y: 24 }";
    won(search(open::<Duet>(level), &until("outcome=won"), 1_000_000));
}

/// The short way to the door is through the fire, and the door takes all one's health.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Embers;

impl Game for Embers {
    fn update(&mut self, world: &mut World) {
        let place = world.position(world.player()).unwrap();
        if (60.0..260.0).contains(&place.x) && place.y < 130.0 {
            world.add("health", -1);
        } else if place.x > 300.0 && place.y < 30.0 && world.number("health") == 1000.0 {
            world.end(Outcome::Won);
        }
    }
}

#[test]
fn of_two_ways_to_a_place_it_keeps_the_one_with_more_health() {
    let level =
        "{ world: { width: 320, height: 160 }, player: { x: 20, y: 20 }, vars: { health: 1000 } }";
    won(search(open::<Embers>(level), &until("outcome=won"), 400_000));
}

/// Won by a long run of steps to either side, which one up or down breaks.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Streak {
    length: f32,
}

impl Game for Streak {
    const MAXIMIZE: &[&str] = &["game.length"];

    fn update(&mut self, world: &mut World) {
        let (is_level, steps) = (
            world.controls().direction().y == 0.0,
            world.pressed("left") || world.pressed("right"),
        );
        self.length = if is_level { self.length + f32::from(steps) } else { 0.0 };
        if self.length >= 30.0 {
            world.end(Outcome::Won);
        }
    }
}

#[test]
fn a_hint_to_maximize_leads_it_where_novelty_does_not() {
    won(search(open::<Streak>(""), &until("outcome=won"), 400_000));
}
