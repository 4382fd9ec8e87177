mod adventures;
mod limits;
mod puzzles;

use cuelight::{
    Engine,
    internal::tools::explore::{Budget, Discovery, Ending, Finding, Proof, Quest, Search},
    prelude::*,
};

use crate::support::{Folder, assert_has};

fn open<G: Game>(level: &str) -> Engine {
    App::new::<G>("game").open_text(level).unwrap().engine
}

fn until(goal: &str) -> Quest {
    Quest { until: vec![goal.parse().unwrap()], ..Quest::default() }
}

fn search(game: Engine, quest: &Quest, steps: u64) -> Ending {
    Search::new(game, quest, &Budget::new(Some(steps), Budget::MEBIBYTES)).run()
}

#[track_caller]
fn found(ending: Ending) -> Finding {
    match ending {
        Ending::Found(finding) => *finding,
        Ending::Exhausted(proof) => panic!("there is said to be nothing to find: {proof:?}"),
        Ending::Spent => panic!("nothing was found"),
    }
}

#[track_caller]
fn proven(ending: Ending) -> Proof {
    let Ending::Exhausted(proof) = ending else { panic!("there is no proof") };
    proof
}

/// The game at the end of a play that a search says is won, and is.
#[track_caller]
fn won(ending: Ending) -> Engine {
    let Finding { discovery, recording } = found(ending);
    let mut game = recording.start().clone();
    while let Some(input) = recording.input_after(game.tick()) {
        game.step(input).unwrap();
    }
    assert_eq!((discovery, game.world().outcome()), (Discovery::Goal, Some(Outcome::Won)));
    game
}

/// Keys `a` and `b` open the doors `A` and `B`, and `G` is the goal.
fn maze(rows: &str) -> String {
    let rows: Vec<_> = rows.split_whitespace().collect();
    let offer = |action| {
        format!("components: [{{ type: interactable_radius, radius: 24, action: {action} }}]")
    };
    let open =
        |key| format!("[{{ if: {{ var: {key}, at_least: 1 }}, then: [{{ remove: self }}] }}]");
    format!(
        "player: {{ width: 12, height: 12 }}
map:
  legend: {{ '#': {{ solid: true }}, .: , '@': {{ actor: player }}, a: {{ actor: a }}, b: {{ actor: b }}, A: {{ actor: A }}, B: {{ actor: B }}, G: {{ actor: G }} }}
  rows: {rows:?}
prefabs:
  a: {{ sprite: key, {} }}
  b: {{ sprite: gem, {} }}
  A: {{ physics: static, {} }}
  B: {{ physics: static, {} }}
  G: {{ components: [{{ type: trigger, action: win }}] }}
actions: {{ open_a: {}, open_b: {}, win: [{{ end: won }}] }}",
        offer("pickup"), offer("pickup"), offer("open_a"), offer("open_b"), open("key"), open("gem"),
    )
}

const TWO_DOORS: &str = "
    #################
    #@..#.....#....a#
    ###.#.###.#.#####
    #...#...#...#..b#
    #.#####.#####.###
    #.......A.......#
    #B###############
    #..............G#
    #################";

#[test]
fn it_wins_a_maze_with_a_short_scenario_and_the_same_one_on_any_number_of_cores() {
    let folder = Folder::with(&[(
        "maze.yaml",
        &maze(&TWO_DOORS.replace("#.......A.......#", "#........A......#")),
    )]);
    let written = ["1", "5"].map(|threads| {
        let mut command = folder.command(
            "explore maze.yaml --until outcome=won --out win.yaml --steps 20000000 --seed 7",
        );
        assert!(command.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        folder.read("win.yaml")
    });
    assert_eq!(written[0], written[1]);
    assert!(written[0].matches("ticks:").count() < 70, "{}", written[0]);
    folder.open("win.yaml").expect("outcome", "won");
}

#[test]
fn it_says_what_it_never_reached_when_a_key_lies_behind_its_own_door() {
    let folder =
        Folder::with(&[("maze.yaml", &maze("########## #@..A...a# ######G### ##########"))]);
    let said = folder.run("explore maze.yaml --until outcome=won --out win.yaml --steps 200000 --picture went.png", 1).out;
    assert_has(&said, &["found nothing", "may still be one", "interactable `#1`", "trigger `#2`"]);
    assert!(
        !said.contains("`#0`")
            && !folder.path("win.yaml").exists()
            && folder.path("went.png").exists()
    );
}

#[test]
fn never_fails_on_a_state_that_can_happen_and_a_misspelt_goal_is_refused() {
    let folder = Folder::with(&[("maze.yaml", &maze("####### #@..a.# #######"))]);
    assert_has(
        &folder
            .run("explore maze.yaml --never vars.key={min:\t1} --out bad.yaml --steps 900000", 1)
            .out,
        &["must never happen"],
    );
    folder.open("bad.yaml").expect("vars.key", 1);
    folder.run("explore maze.yaml --never vars.key=2 --steps 50000", 0);
    assert_has(
        &folder.run("explore maze.yaml --until outcom=won", 2).err,
        &["did you mean `outcome`"],
    );
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Fragile {
    ratio: f32,
}

impl Game for Fragile {
    fn update(&mut self, world: &mut World) {
        let place = world.position(world.player()).unwrap_or_default();
        assert!(place.x < 600.0, "too far east");
        self.ratio = (place.y - 200.0).sqrt();
    }
}

#[test]
fn it_reports_a_nan_and_then_a_panic_unasked() {
    let (quest, budget) = (Quest::default(), Budget::new(Some(1_000_000), Budget::MEBIBYTES));
    let mut search = Search::new(open::<Fragile>("player: { x: 320, y: 202 }"), &quest, &budget);
    assert!(
        matches!(found(search.run()).discovery, Discovery::Unsound(fault) if fault.contains("NaN"))
    );
    let crash = found(search.run());
    assert!(
        matches!(crash.discovery, Discovery::Crash(message) if message.contains("too far east"))
    );
    assert!(crash.recording.end() < 200, "it is shrunk to about the 140 ticks that the walk takes");
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Smudged;

impl Game for Smudged {
    fn update(&mut self, _: &mut World) {}

    fn draw_hud(&self, world: &World, _: &mut Canvas) {
        assert!(
            world.position(world.player()).is_some_and(|place| place.y > 100.0),
            "off the chart"
        );
    }
}

#[test]
fn it_finds_a_panic_in_drawing() {
    let Finding { discovery, recording } =
        found(search(open::<Smudged>(""), &Quest::default(), 200_000));
    assert!(
        matches!(discovery, Discovery::Undrawable(message) if message.contains("off the chart"))
    );
    assert!((70..100).contains(&recording.end()), "the walk takes 70 ticks");
}

#[test]
fn it_heals_a_scenario_and_keeps_the_part_that_still_works() {
    let level = |lever: u32| {
        format!(
            "player: {{ x: 20, y: 20 }}
actors:
  - {{ x: 120, y: {lever}, components: [{{ type: interactable_radius, radius: 12, action: pull }}] }}
  - {{ x: 400, y: {lever}, components: [{{ type: trigger, action: leave }}] }}
actions:
  pull: [{{ set: {{ pulled: 1 }} }}]
  leave: [{{ if: {{ var: pulled, equals: 1 }}, then: [{{ end: won }}] }}]"
        )
    };
    let steps = "level: level.yaml
steps:
  - { ticks: 33 }
  - { ticks: 50, hold: [right] }
  - { ticks: 45, hold: [down] }
  - { ticks: 1, hold: [interact] }
  - { ticks: 140, hold: [right] }
  - expect: { outcome: won, vars.pulled: 1 }";
    let folder = Folder::with(&[("level.yaml", &level(120)), ("win.yaml", steps)]);
    let heal = "explore win.yaml --heal --out healed.yaml --steps 500000";
    assert_has(&folder.run(heal, 0).out, &["reached outcome=\"won\" at tick 262"]);

    folder.write("level.yaml", level(150));
    folder.run("test win.yaml", 1);
    folder.run(heal, 0);
    folder.open("healed.yaml").expect("outcome", "won");
    assert_has(&folder.run("explore level.yaml --heal", 2).err, &["is not a scenario"]);
}

#[test]
fn hints_that_name_nothing_and_dead_ends_with_no_goal_are_refused() {
    let folder = Folder::with(&[("level.yaml", "{}")]);
    for (flags, cause) in [
        ("--ignore camera.x", "write `vars.NAME`"),
        ("--ignore actors.playr", "did you mean `player`"),
        ("--maximize var.gold", "did you mean `vars`"),
        ("--dead-ends", "--until"),
        ("--memory 1", "32"),
    ] {
        assert_has(&folder.run(&format!("explore level.yaml {flags}"), 2).err, &[cause]);
    }
}
