use cuelight::{
    internal::tools::explore::{Discovery, Search},
    prelude::*,
};

use crate::support::{Folder, assert_has};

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
    let start = App::new::<Fragile>("fragile").open_text("").unwrap().engine;
    let mut search = Search::new(start, Vec::new(), Vec::new(), 0);
    let mut next = || (0..2000).find_map(|_| search.advance()).unwrap();
    assert!(matches!(next().discovery, Discovery::Unsound(fault) if fault.contains("NaN")));
    let crash = next();
    assert!(
        matches!(crash.discovery, Discovery::Crash(message) if message.contains("too far east"))
    );
    assert!(crash.recording.end() < 200, "it is shrunk to about the 140 ticks that the walk takes");
}
