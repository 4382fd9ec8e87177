use cuelight::prelude::*;
use serde_json::json;

use crate::support::{Folder, assert_has};

const HALL: &str = r##"title: Hall
world: { persistent: true }
player: { x: 100, y: 100 }
map: { legend: { "#": { solid: true }, ".": {} }, rows: [".", "."], tile_width: 640, tile_height: 240 }
start: [{ add: { starts: 1 } }]
actors:
  - { name: pet, x: 300, y: 300, tags: [pet] }
  - { name: bat, x: 10, y: 10, components: [{ type: patrol, speed: 60, points: [{ x: 600, y: 10 }] }] }
  - { name: door, x: 200, y: 100 }
"##;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Owner {
    pet: ActorId,
    starts: u32,
    returns: u32,
}

impl Game for Owner {
    fn start(&mut self, world: &mut World) {
        self.starts += 1;
        self.pet = world.tagged("pet").pop().unwrap_or(self.pet);
    }

    fn update(&mut self, world: &mut World) {
        self.returns +=
            world.events().iter().filter(|event| **event == Event::Returned).count() as u32;
    }
}

fn house() -> (Folder, Harness) {
    let folder =
        Folder::with(&[("hall.yaml", HALL), ("below/cellar.yaml", "world: { fade: 500 }")]);
    let game = Harness::from_file(&App::new::<Owner>("owner"), folder.path("hall.yaml"));
    (folder, game)
}

fn go(game: &mut Harness, level: &str) {
    game.world_mut().goto(level);
    game.wait(1);
}

#[test]
fn a_persistent_level_stands_still_and_its_ids_work_again_however_its_path_is_spelt() {
    let (_folder, mut game) = house();
    let pet = game.game::<Owner>().pet;
    game.world_mut().set_position(pet, vec2(50.0, 60.0));
    game.world_mut().set_tile(Cell::new(0, 1), "#");
    go(game.hold(["right"], 9), "below/cellar.yaml");
    assert!(!game.wait(100).reload().world().exists(pet));
    go(&mut game, "below/.././hall.yaml");
    game.expect("actors.bat.x", 20).expect("actors.player.x", 100).expect("vars.starts", 1);
    assert_eq!(game.world().position(pet), Some(vec2(50.0, 60.0)));
    assert!(game.world().map().unwrap().is_blocked(Cell::new(0, 1)));
    game.wait(1).expect("game.starts", 2).expect("game.returns", 1);

    game.world_mut().restart();
    game.wait(1).expect("actors.pet.x", 300);
}

#[test]
fn a_room_that_was_left_meets_the_authors_edits_in_a_save_and_in_the_hash() {
    let (folder, mut game) = house();
    let pet = game.game::<Owner>().pet;
    game.world_mut().set_position(pet, vec2(50.0, 60.0));
    go(&mut game, "below/cellar.yaml");
    game.engine().save(&folder.path("a.save")).unwrap();
    folder.edit("hall.yaml", "actors:\n", "actors:\n  - { name: rug, x: 1, y: 1 }\n");

    let edited = Harness::from_file(&App::new::<Owner>("owner"), folder.path("hall.yaml"));
    let mut loaded = edited.engine().load(&folder.path("a.save")).unwrap();
    assert_eq!(loaded.hash(), game.engine().hash());
    loaded.sim_mut().world_mut().goto_at("hall.yaml", "rug");
    loaded.step(&Input::default()).unwrap();
    let (world, pet) = (loaded.world(), loaded.sim().game::<Owner>().unwrap().pet);
    assert_eq!(
        (world.name(pet).unwrap().as_ref(), world.position(pet)),
        ("pet", Some(vec2(50.0, 60.0)))
    );
    assert_eq!(world.position(world.player()), Some(Vec2::ONE));
}

#[test]
fn a_hundred_rooms_cost_a_save_only_what_changed_in_them() {
    let folder = Folder::with(&[]);
    let trees = Vec::from_iter((0..300).map(|x| json!({ "x": x, "y": 9, "sprite": "tree" })));
    let room = json!({ "world": { "persistent": true }, "actors": trees }).to_string();
    (0..=100).for_each(|number| folder.write(&format!("{number}.json"), &room));
    let mut game = folder.open("0.json");
    (1..=100).for_each(|number| go(&mut game, &format!("{number}.json")));
    assert!(game.engine().to_save().unwrap().len() < 100 * 300);
}

#[test]
fn a_level_fades_in_only_if_it_asks_to_and_an_unknown_arrival_is_named() {
    let (_folder, mut game) = house();
    let corner = |game: &Harness| game.picture().pixel(0, 0);
    let usual = corner(&game);
    go(&mut game, "below/cellar.yaml");
    assert_eq!([corner(&game), corner(game.wait(30))], [Color::BLACK, usual]);

    let mut engine = game.engine().clone();
    engine.sim_mut().world_mut().goto_at("hall.yaml", "dor");
    assert_has(
        &engine.step(&Input::default()).unwrap_err().to_string(),
        &["hall.yaml", "did you mean `door`"],
    );
}
