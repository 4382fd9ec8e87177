//! Games that go a move at a time.

use cuelight::internal::tools::explore::{Sureness, Verdict};

use super::*;

const EASY: &str = "####### #.....# #.$.$o# #@...o# #######";
/// The crate against the top wall can never come down to a goal.
const HOPELESS: &str = "###### #.$..# #@...# #...o# ######";

/// A Sokoban that keeps its board where the var `board` says, and its past as `past` says.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Crates {
    keeper: Cell,
    crates: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<String>,
    boards: Vec<(Cell, Vec<Cell>)>,
    letters: String,
    /// How many of `boards` have not been undone.
    cursor: usize,
    pushes: u32,
    seconds: f32,
    blink: u8,
    /// Until this tick the keeper slides, and takes no input.
    busy: u64,
}

impl Game for Crates {
    fn start(&mut self, world: &mut World) {
        let map = world.map().unwrap().clone();
        let all = |name| {
            Vec::from_iter(
                map.layout().cells().cells().filter(|it| map.tile_on(0, *it).unwrap().name == name),
            )
        };
        all("crate").iter().for_each(|cell| _ = world.spawn("crate", map.centre_of(*cell)));
        self.put(world, (all("keeper")[0], all("crate")));
    }

    fn update(&mut self, world: &mut World) {
        (self.seconds, self.blink) = (self.seconds + TICK, (self.blink + 1) % 30);
        let past = world.vars().get("past").to_string();
        let ways = [("left", -1, 0), ("right", 1, 0), ("up", 0, -1), ("down", 0, 1)];
        let way = ways.into_iter().find(|way| world.pressed(way.0) && world.tick() >= self.busy);
        let (keeper, mut crates) = self.board(world);
        if let Some((name, columns, rows)) = way {
            let (to, beyond) = (keeper.offset(columns, rows), keeper.offset(2 * columns, 2 * rows));
            let (map, pushed) = (world.map().unwrap(), crates.iter().position(|it| *it == to));
            if map.is_blocked(to)
                || (pushed.is_some() && (map.is_blocked(beyond) || crates.contains(&beyond)))
            {
                return;
            }
            if past != "none" {
                self.boards.truncate(self.cursor);
                self.boards.push((keeper, crates.clone()));
                self.cursor += 1;
            }
            if past == "lavish" {
                self.letters.push_str(&name[..1]);
                (self.facing, self.busy) = (Some(name.into()), world.tick() + 6);
                self.pushes += u32::from(pushed.is_some());
                world.set("status", format!("{} moves", self.letters.len()));
            }
            pushed.into_iter().for_each(|index| crates[index] = beyond);
            if crates
                .iter()
                .all(|cell| world.map().unwrap().tile_on(0, *cell).unwrap().name == "goal")
            {
                world.end(Outcome::Won);
            }
            self.put(world, (to, crates));
        } else if world.pressed("undo") && self.cursor > 0 {
            self.cursor -= 1;
            self.put(world, self.boards[self.cursor].clone());
        }
    }
}

impl Crates {
    fn board(&self, world: &World) -> (Cell, Vec<Cell>) {
        let map = world.map().unwrap();
        let crates = match &*world.vars().get("board").to_string() {
            "actors" => {
                world.tagged("crate").into_iter().filter_map(|it| world.cell_of(it)).collect()
            }
            "tiles" => map
                .layout()
                .cells()
                .cells()
                .filter(|it| map.tile_on(1, *it).is_some_and(|it| it.name == "crate"))
                .collect(),
            _ => self.crates.clone(),
        };
        (self.keeper, crates)
    }

    fn put(&mut self, world: &mut World, (keeper, crates): (Cell, Vec<Cell>)) {
        self.keeper = keeper;
        match &*world.vars().get("board").to_string() {
            "actors" => world
                .tagged("crate")
                .into_iter()
                .zip(crates)
                .for_each(|(it, cell)| world.set_cell(it, cell)),
            "tiles" => {
                self.board(world).1.iter().for_each(|cell| world.set_tile_on(1, *cell, "."));
                crates.iter().for_each(|cell| world.set_tile_on(1, *cell, "crate"));
            }
            _ => self.crates = crates,
        }
    }
}

fn crates(rows: &str, board: &str, past: &str) -> Engine {
    let rows = Vec::from_iter(rows.split(' '));
    let floor = vec![".".repeat(rows[0].len()); rows.len()];
    open::<Crates>(&format!(
        "player: null
view: {{ width: 160, height: 128 }}
buttons: {{ undo: [z] }}
vars: {{ board: {board}, past: {past} }}
prefabs: {{ crate: {{ tags: [crate] }} }}
map:
  legend: {{ '#': {{ solid: true }}, .: , '@': {{ name: keeper }}, $: {{ name: crate }}, o: {{ name: goal }} }}
  rows: {rows:?}
  layers: [{{ rows: {floor:?} }}]"
    ))
}

#[test]
fn it_counts_the_same_states_however_a_puzzle_keeps_its_board_and_its_past() {
    let quest = until("outcome=won");
    let plain = proven(search(crates(HOPELESS, "state", "none"), &quest, 60_000));
    assert_eq!(plain.states, 4 * 11, "the crate has four cells, and the keeper all others");
    for (board, past) in [("actors", "undo"), ("tiles", "undo"), ("state", "lavish")] {
        won(search(crates(EASY, board, past), &quest, 100_000));
        let proof = proven(search(crates(HOPELESS, board, past), &quest, 150_000));
        assert_eq!(proof.states, plain.states, "{board} {past}: {proof:?}");
        assert!(proof.overlooked.contains(&"game.boards".into()), "{proof:?}");
    }
}

#[test]
fn a_crate_in_a_corner_is_a_proven_dead_end_unless_it_can_be_undone() {
    let verdict = |past| {
        let (quest, budget) =
            (Quest { dead_ends: true, ..until("outcome=won") }, Budget::new(Some(2_000_000), 64));
        let mut search = Search::new(
            crates("###### #o...# #.$@.# #....# ######", "state", past),
            &quest,
            &budget,
        );
        won(search.run());
        search.dead_ends()
    };
    let Verdict::Stuck(recording, Sureness::Proven(_)) = verdict("none") else {
        panic!("no dead end")
    };
    assert_eq!(recording.end(), 6, "up, left and down push it to the bottom wall");
    assert!(matches!(verdict("undo"), Verdict::Free(_)));
}

/// A door that opens once the player has paced up and down for long enough.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Treadmill {
    place: u8,
    paces: u32,
}

impl Game for Treadmill {
    fn update(&mut self, world: &mut World) {
        let end = if self.paces >= 150 { 4 } else { 3 };
        let to = (self.place + u8::from(world.pressed("right")))
            .saturating_sub(world.pressed("left").into())
            .min(end);
        self.paces += u32::from(std::mem::replace(&mut self.place, to) != to);
        if to == 4 {
            world.end(Outcome::Won);
        }
    }
}

#[test]
fn a_counter_that_decides_something_after_all_makes_no_false_proof() {
    won(search(open::<Treadmill>("player: null"), &until("outcome=won"), 500_000));
    let told = Quest { ignore: vec!["game.paces".into()], ..until("game.place=5") };
    assert_eq!(
        proven(search(open::<Treadmill>("player: null"), &told, 500_000)).overlooked,
        ["game.paces"]
    );
}

/// Three things to click in order. Only the first two are drawn, and the last may be declared.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Study<const IS_DECLARED: bool> {
    solved: usize,
    clicks: u32,
}

impl<const IS_DECLARED: bool> Study<IS_DECLARED> {
    fn spots() -> [Rect; 3] {
        let last = if IS_DECLARED { 1.0 } else { 20.0 };
        [(101.0, 51.0, 4.0), (403.0, 307.0, 4.0), (555.5, 99.5, last)]
            .map(|(x, y, side)| Rect::centred(vec2(x, y), Vec2::splat(side)))
    }
}

impl<const IS_DECLARED: bool> Game for Study<IS_DECLARED> {
    fn update(&mut self, world: &mut World) {
        let Some(pointer) = world.pointer().filter(|_| world.pressed(button::CLICK)) else {
            return;
        };
        self.clicks += 1;
        self.solved += usize::from(Self::spots()[self.solved].contains(pointer.0));
        if self.solved == 3 {
            world.end(Outcome::Won);
        }
    }

    fn draw(&self, _: &World, canvas: &mut Canvas) {
        Self::spots()[..2].iter().for_each(|spot| canvas.fill(*spot, Color::WHITE));
    }

    fn clickable(&self, _: &World) -> Vec<Rect> {
        Self::spots().into_iter().filter(|_| IS_DECLARED).collect()
    }
}

#[test]
fn it_clicks_on_cells_on_what_is_drawn_on_what_is_declared_and_all_over() {
    let quest = until("outcome=won");
    won(search(open::<Study<true>>("player: null"), &quest, 100_000));
    won(search(open::<Study<false>>("player: null"), &quest, 500_000));
    let island = "player: null
map: { rows: ['.....', '...x.'], legend: { .: , x: { on_click: dig } } }
actions: { dig: [{ end: won }] }";
    assert_eq!(won(search(open::<()>(island), &quest, 100_000)).tick(), 1);
}

#[test]
fn it_works_a_menu_with_a_password_a_slider_and_a_switch_and_takes_quitting_for_an_end() {
    let safe = "player: null
screens:
  title:
    choices:
      - { text: Quit, action: quit }
      - { text: Word, field: { var: word } }
      - { text: Dial, slider: { var: dial, max: 20 } }
      - { text: Catch, toggle: catch }
      - { text: Open, action: open, stay: true, enabled: { var: catch, equals: 1 } }
actions:
  quit: [{ quit: true }]
  open: [{ if: { var: word, equals: sesame }, then: [{ if: { var: dial, equals: 13 }, then: [{ end: won }] }] }]";
    let opened = won(search(open::<()>(safe), &until("outcome=won"), 200_000));
    assert!(opened.tick() <= 10, "{}", opened.tick());
    assert_eq!(
        proven(search(open::<()>(safe), &until("outcome=lost"), 500_000)).states,
        3 * 21 * 2
    );
}
