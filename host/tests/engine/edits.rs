//! Recordings and saves meet the author's edits.

use std::collections::BTreeMap;

use cuelight::{
    Engine,
    internal::{scenario::Recording, tools::trial::Trial},
    prelude::*,
};
use serde_json::json;

use crate::support::{Folder, assert_has};

const LEVEL: &str = r##"title: Lane
world: { gravity: 600, seed: 1 }
camera: { zoom: 1 }
vars: { lives: 3 }
player: { x: 20, y: 472, control: platformer, jump_height: 30, color: "#00ff00" }
prefabs:
  spark: { sprite: gem, physics: dynamic, vy: -90, mass: 2 }
actors:
  - { x: 60, y: 472, sprite: coin, tags: [loot], components: [{ type: trigger, action: take }] }
  - { x: 90, y: 472, sprite: coin, tags: [loot], components: [{ type: trigger, action: take }] }
  - { x: 500, y: 472, sprite: coin, tags: [loot], components: [{ type: trigger, action: take }] }
  - { x: 130, y: 472, sprite: crate, physics: dynamic, friction: 0.9, properties: { label: Box } }
  - { name: wall, x: 400, y: 472, physics: static, color: "#808080" }
  - { name: bat, x: 300, y: 100, components: [{ type: patrol, speed: 30, points: [{ x: 200, y: 100 }] }] }
  - { name: door, x: 330, y: 472, components: [{ type: interactable_radius, radius: 200, action: open, display_text: Open }] }
actions:
  take: [{ remove: self }, { add: { coins: 1 } }, { say: Clink. }, { spawn: { prefab: spark, dy: -99 } }]
  open: [{ show: note }, { play: zap }]
screens:
  note: { text: It is shut., choices: [{ text: Knock, action: knock }] }
"##;

/// Keeps the ids of actors that the level placed, living and removed, and of those that it made.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Keeper {
    taken: Vec<ActorId>,
    ages: BTreeMap<ActorId, u32>,
    pet: ActorId,
    motto: ForShow<String>,
}

impl Game for Keeper {
    const ACTIONS: &[&str] = &["knock"];

    fn start(&mut self, world: &mut World) {
        self.ages = world.tagged("loot").into_iter().take(2).map(|coin| (coin, 0)).collect();
        self.pet = world.spawn("spark", vec2(600.0, 100.0));
    }

    fn update(&mut self, world: &mut World) {
        for event in world.events() {
            if let Event::Removed(actor) = event {
                self.taken.push(actor);
            }
        }
        self.ages.iter_mut().for_each(|(coin, age)| *age += u32::from(world.exists(*coin)));
        self.motto.0 = world.log().collect();
        let Some(crate_) = world.actors_in(Rect::new(vec2(120.0, 470.0), Vec2::ONE * 9.0)).pop()
        else {
            return;
        };
        if world.body(crate_).is_some_and(|body| body.friction > 0.0) {
            world.edit_traits(crate_, |traits| {
                _ = traits.properties.insert("seen".into(), json!(true))
            });
        }
    }
}

struct Lane {
    folder: Folder,
    app: App,
}

impl Lane {
    /// Takes two coins, pushes the crate, and stops with the door's screen open.
    fn played() -> (Self, Engine) {
        let lane = Self {
            folder: Folder::with(&[("level.yaml", LEVEL)]),
            app: App::new::<Keeper>("keeper"),
        };
        let mut recording = Recording::new(lane.start());
        for (button, ticks) in [("right", 90), ("log_up", 330), ("interact", 5)] {
            (0..ticks).for_each(|_| recording.push(&Input::holding([button])));
        }
        let end = recording.write(&lane.folder.path("play.yaml"), &[]).unwrap().unwrap();
        end.save(&lane.folder.path("end.save")).unwrap();
        (lane, end)
    }

    fn start(&self) -> Engine {
        self.app.open(Some(&self.folder.path("level.yaml"))).unwrap().engine
    }

    fn edit(&self, edits: &[(&str, &str)]) {
        self.folder.write("level.yaml", LEVEL);
        edits.iter().for_each(|(old, new)| self.folder.edit("level.yaml", old, new));
    }

    fn verdict(&self) -> Result<(), String> {
        let opened = self.app.open(Some(&self.folder.path("play.yaml"))).unwrap();
        let trial = Trial { scenario: opened.scenario.as_ref().unwrap(), start: &opened.engine };
        trial.run().unwrap().map_err(|failure| failure.to_string())
    }

    fn loaded(&self) -> Engine {
        self.start().load(&self.folder.path("end.save")).unwrap()
    }
}

const DRESSING: &[(&str, &str)] = &[
    (
        "actors:\n",
        "actors:\n  - { x: 40, y: 472, sprite: tree }\n  - { x: 60, y: 472, color: \"#00000080\" }\n",
    ),
    (
        "  - { name: wall",
        "  - { x: 560, y: 472, physics: dynamic }\n  - { name: pole, x: 9, y: 9, physics: static }\n  - { name: wall",
    ),
    ("#00ff00", "#ff00ff"),
    ("sprite: coin", "sprite: gem"),
    ("spark: { sprite: gem", "spark: { sprite: heart"),
    ("Clink.", "Ding!"),
    ("label: Box", "label: Chest"),
    ("display_text: Open", "display_text: Try the door"),
    ("It is shut.", "Locked."),
    ("play: zap", "play: hit }, { shake: {} }, { beep: { hz: 99, ms: 9 }"),
    ("zoom: 1", "zoom: 2, smoothing: 0.5"),
    ("x: 500, y", "x: 520, y"),
    ("x: 400, y", "x: 440, y"),
    ("jump_height: 30", "jump_height: 60, coyote_ms: 0"),
    ("seed: 1", "seed: 2"),
    ("lives: 3", "lives: 5, coins: 0, new: word"),
    ("take", "grab"),
    ("action: open", "action: unlock"),
];

fn dressing(edit: (&'static str, &'static str)) -> Vec<(&'static str, &'static str)> {
    [edit]
        .into_iter()
        .chain((edit.1 == "action: unlock").then_some(("  open:", "  unlock:")))
        .collect()
}

#[test]
fn a_recording_and_a_save_outlive_each_edit_that_only_shows_or_that_play_never_met() {
    let (lane, end) = Lane::played();
    assert_eq!(end.sim().game::<Keeper>().unwrap().taken.len(), 2);
    let all = Vec::from_iter(DRESSING.iter().copied().flat_map(dressing));
    for edits in DRESSING.iter().copied().map(dressing).chain([all]) {
        lane.edit(&edits);
        assert_eq!(lane.verdict(), Ok(()), "{edits:?}");
        assert_eq!(lane.loaded().hash(), end.hash(), "{edits:?}");
    }
}

#[test]
fn a_recording_fails_with_tick_and_field_after_an_edit_that_changes_play() {
    let (lane, _) = Lane::played();
    for (edit, difference) in [
        (("speed: 30", "speed: 31"), "tick 1:\n    actors.bat.x was 299.5, is now 299.48334"),
        (("coins: 1", "coins: 2"), "tick 13:\n    vars.coins was 1.0, is now 2.0"),
        (("vy: -90", "vy: -80"), "tick 0:\n    actors.#8.vy was -90, is now -80"),
        (("x: 130", "x: 131"), "tick 1:"),
        (("{ remove: self }, ", ""), "actors.#0 was \"removed\""),
        (("show: note", "say: note"), "screens"),
        (("tags: [loot], c", "c"), "game.ages.#0 was 0, is now absent"),
    ] {
        lane.edit(&[edit]);
        assert_has(&lane.verdict().unwrap_err(), &[difference]);
    }
}

#[test]
fn an_old_save_keeps_what_play_did_and_takes_the_rest_from_the_level() {
    let (lane, end) = Lane::played();
    lane.edit(&Vec::from_iter(DRESSING.iter().copied().flat_map(dressing)));
    let mut loaded = lane.loaded();
    let get = |path: &str| loaded.sim().probe(path).unwrap();
    assert_eq!(
        [get("actors.#0.x"), get("actors.#2"), get("actors.#3")],
        [json!(40.0), json!(null), json!(null)]
    );
    assert_eq!([get("actors.#4.x"), get("actors.wall.x"), get("camera.zoom")], [520.0, 440.0, 2.0]);
    assert_eq!(get("actors.#5"), end.sim().probe("actors.#3").unwrap());
    assert_eq!(
        [get("vars.lives"), get("vars.coins"), get("screen.text")],
        [json!(5), json!(2), json!("Locked.")]
    );

    let (world, game) = (loaded.world(), loaded.sim().game::<Keeper>().unwrap());
    let pushed = world.find("#5").unwrap();
    assert_eq!(
        json!(world.traits(pushed).unwrap().properties),
        json!({ "label": "Chest", "seen": true })
    );
    assert_eq!(world.traits(game.pet).unwrap().sprite.as_deref(), Some("heart"));
    assert!(game.taken.iter().all(|coin| !world.exists(*coin) && game.ages.contains_key(coin)));

    for button in ["jump", "left", "right", "interact"] {
        loaded.step(&Input::holding([button])).unwrap();
    }
    assert_eq!(loaded.sim().probe("screen.name"), Ok(json!("note")), "the renamed action runs");
}

#[test]
fn what_was_made_in_play_outlives_its_prefab_and_an_id_outlives_its_actor() {
    let (lane, end) = Lane::played();
    let bat = end.world().find("bat").unwrap();
    let mut end = end.clone();
    end.sim_mut().game_mut::<Keeper>().unwrap().taken.push(bat);
    end.save(&lane.folder.path("end.save")).unwrap();
    lane.folder.edit("level.yaml", "  - { name: bat", "  - { name: owl");
    lane.folder.edit("level.yaml", "  spark:", "  spark: {}\n  ember:");
    let loaded = lane.loaded();
    assert!(!loaded.world().exists(*loaded.sim().game::<Keeper>().unwrap().taken.last().unwrap()));
    assert_eq!(loaded.world().actor_count(), end.world().actor_count());

    let folder = Folder::with(&[(
        "a.yaml",
        "title: A\nprefabs: { egg: { sprite: gem, mass: 3 } }\nstart: [{ spawn: { prefab: egg, name: it } }]",
    )]);
    folder.run("run a.yaml --save a.save", 0);
    folder.write("a.yaml", "title: A");
    let loaded = folder.open("a.yaml").engine().load(&folder.path("a.save")).unwrap();
    let (world, egg) = (loaded.world(), loaded.world().find("it").unwrap());
    assert_eq!(
        (world.body(egg).unwrap().mass, world.traits(egg).unwrap().sprite.as_deref()),
        (3.0, Some("gem"))
    );
}

#[test]
fn a_save_finds_the_room_that_it_was_made_in_under_another_name() {
    let folder = Folder::with(&[
        ("a.yaml", "title: A\nstart: [{ goto: b.yaml }]"),
        ("b.yaml", "player: { x: 7, y: 70 }"),
    ]);
    folder.run("run a.yaml --ticks 3 --save a.save", 0);
    std::fs::rename(folder.path("b.yaml"), folder.path("c.yaml")).unwrap();
    folder.edit("a.yaml", "b.yaml", "c.yaml");
    assert_eq!(folder.run("run a.yaml --load a.save --json", 0).reports()[0]["level"], "c.yaml");
}

#[test]
fn a_save_costs_only_what_has_changed_and_keeps_no_name_of_a_removed_actor() {
    let crates = (0..3000).map(|n| json!({ "x": n * 20 + 9, "y": 472, "physics": "dynamic" }));
    let level = json!({ "world": { "width": 70_000, "gravity": 600 }, "prefabs": { "shot": {} }, "actors": Vec::from_iter(crates) });
    let mut game = Harness::from_text(&App::plain(), &level.to_string());
    let shot = game.world_mut().spawn_named("shot", "a_lost_shot", Vec2::ONE);
    game.wait(1).world_mut().remove(shot);
    let save = game.wait(60).engine().to_save().unwrap();
    assert!(save.len() < 2000, "{} bytes", save.len());
    assert!(!save.windows(11).any(|bytes| bytes == b"a_lost_shot"));
    game.reload().expect("actors.a_lost_shot", ());
    assert_has(&game.engine().sim().probe("actors.a_lots_shot").unwrap_err(), &["unknown actor"]);
}

mod grown {
    use super::*;

    #[derive(Clone, Default, Serialize, Deserialize)]
    pub struct Army<T> {
        pub chief: T,
        pub ranks: Vec<T>,
    }

    #[derive(Clone, Default, Serialize, Deserialize)]
    pub struct Old {
        pub hp: u32,
    }

    #[derive(Clone, Serialize, Deserialize)]
    pub struct New {
        pub hp: u32,
        pub speed: u32,
    }

    impl Default for New {
        fn default() -> Self {
            Self { hp: 0, speed: 7 }
        }
    }

    impl<T: Clone + Default + Serialize + for<'a> Deserialize<'a> + Send + Sync + 'static> Game
        for Army<T>
    {
        fn update(&mut self, _: &mut World) {}
    }
}

#[test]
fn a_new_field_gets_its_default_or_the_save_is_refused_with_its_path_and_the_remedy() {
    use grown::*;
    let reopened = |ranks| {
        let mut old = Harness::from_text(&App::new::<Army<Old>>("army"), "{}");
        *old.game_mut() = Army { chief: Old { hp: 4 }, ranks };
        let new = App::new::<Army<New>>("army").open_text("{}").unwrap().engine;
        new.resumed(&old.engine().to_save().unwrap(), "a.save".as_ref())
    };
    assert_eq!(
        reopened(vec![]).unwrap().sim().probe("game.chief"),
        Ok(json!({ "hp": 4, "speed": 7 }))
    );
    let refusal = reopened(vec![Old { hp: 1 }]).err().unwrap().to_string();
    assert_has(&refusal, &["a.save", "`game.ranks.0.speed`", "#[serde(default)]"]);
}

#[derive(Clone, Default, Deserialize)]
struct Unstorable;

impl Serialize for Unstorable {
    fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom("it is a socket"))
    }
}

#[test]
fn state_that_cannot_be_serialised_is_an_error_wherever_it_is_needed() {
    let app = App::new::<grown::Army<Unstorable>>("army");
    let opened = app.open_text("level: {}\nsteps: [{ expect: { hash: '0' } }]").unwrap();
    let trial = Trial { scenario: opened.scenario.as_ref().unwrap(), start: &opened.engine };
    let errors = [opened.engine.hash().err(), opened.engine.to_save().err(), trial.run().err()];
    errors
        .into_iter()
        .for_each(|error| assert_has(&error.unwrap().to_string(), &["it is a socket"]));
    assert!(opened.engine.sim().report().is_err());
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Listener(Vec<Name>);

impl Game for Listener {
    fn update(&mut self, world: &mut World) {
        for event in world.events() {
            if let Event::Action { name, .. } = event {
                self.0.push(name);
            }
        }
    }
}

#[test]
fn the_events_of_the_tick_of_a_goto_reach_the_game() {
    let level = "actors: [{ name: gate, x: 320, y: 240, components: [{ type: trigger, action: leave }] }]\nactions: { leave: [{ goto: b.yaml }] }";
    let folder = Folder::with(&[("a.yaml", level), ("b.yaml", "{}")]);
    let mut game = Harness::from_file(&App::new::<Listener>("listener"), folder.path("a.yaml"));
    game.wait(2).expect("game", json!(["leave"])).expect("actors.gate", ());
}
