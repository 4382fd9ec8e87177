use std::collections::{BTreeMap, HashMap};

use cuelight::prelude::*;
use serde_json::json;

use crate::support::assert_has;

const ARENA: &str = "player: { x: 100, y: 100 }
buttons: { dash: [x] }
prefabs: { bat: { sprite: slime, tags: [enemy], properties: { hp: 3 } } }
actors: [{ name: shrine, x: 130, y: 100, components: [{ type: interactable_radius, radius: 40, action: summon }] }]";

#[derive(Clone, Default, Serialize, Deserialize)]
struct Arena {
    health: BTreeMap<ActorId, u32>,
    marks: HashMap<(i32, i32), f32>,
    seen: Vec<String>,
}

impl Game for Arena {
    const ACTIONS: &[&str] = &["summon"];

    fn update(&mut self, world: &mut World) {
        for event in world.events() {
            match event {
                Event::Action { name, actor } if name == "summon" => {
                    let bat = world.spawn("bat", world.position(actor).unwrap());
                    self.health.insert(bat, world.property(bat, "hp").unwrap());
                    self.marks.extend((0..20).map(|n| ((n, -n), 0.1)));
                }
                Event::OverlapBegan { other, .. } => {
                    self.seen.push(format!("met {}", world.name(other).unwrap()))
                }
                Event::OverlapEnded { .. } => self.seen.push("parted".into()),
                Event::Removed(actor) => _ = self.health.remove(&actor),
                _ => {}
            }
        }
        if world.pressed("dash") {
            world.tagged("enemy").into_iter().for_each(|bat| world.remove(bat));
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for (bat, hp) in &self.health {
            let place =
                canvas.actor_in_view(*bat).filter(|_| world.exists(*bat)).unwrap_or_default();
            canvas.fill(Rect::new(place, vec2(*hp as f32, 1.0)), Color::YELLOW);
        }
    }
}

fn play<G: Game>(text: &str) -> Harness {
    Harness::from_text(&App::new::<G>("arena"), text)
}

#[test]
fn a_game_handles_its_own_actions_buttons_and_data_for_each_actor() {
    let mut game = play::<Arena>(ARENA);
    game.tap("interact");
    let bat = game.world().tagged("enemy")[0];
    assert_eq!(game.reload().game::<Arena>().health, [(bat, 3)].into());
    assert_eq!([131, 133].map(|x| game.picture().pixel(x, 100) == Color::YELLOW), [true, false]);
    game.expect("game.marks.[1,-1]", 0.1).tap("dash").expect("game.health", json!({}));
    game.hold(["right"], 30).expect("game.seen", json!(["met shrine", "parted"]));
}

#[test]
fn a_stale_id_is_harmless_even_once_its_slot_is_reused() {
    let mut game = play::<Arena>(ARENA);
    let world = game.world_mut();
    let old = world.spawn_named("bat", "boss", Vec2::ONE);
    world.remove(old);
    let new = world.spawn("bat", Vec2::ONE);
    world.remove(old);
    world.set_position(old, Vec2::ZERO);
    world.set_sprite(old, "coin");
    assert_eq!((world.position(old), world.find("boss")), (None, None));
    assert_eq!((world.position(new), world.tagged("enemy")), (Some(Vec2::ONE), vec![new]));
    game.wait(1).expect("actors.boss", ());
}

#[test]
fn the_hash_covers_the_games_state_but_not_a_hash_maps_order() {
    let hash = |game: &mut Harness| game.tap("interact").get("hash");
    let mut other = play::<Arena>(ARENA);
    assert_eq!(hash(&mut play::<Arena>(ARENA)), hash(&mut other.clone()));
    other.game_mut::<Arena>().seen.push("more".into());
    assert_ne!(hash(&mut play::<Arena>(ARENA)), hash(&mut other));
}

#[test]
fn a_mistake_ends_the_tick_in_an_error_that_names_it() {
    type Mistake = fn(&mut World);
    let mistakes: [(Mistake, _); 6] = [
        (|world| _ = world.spawn("batt", Vec2::ZERO), "did you mean `bat`"),
        (|world| world.play("zapp"), "did you mean `zap`"),
        (|world| _ = world.pressed("dsh"), "did you mean `dash`"),
        (|world| world.set_position(world.player(), Vec2::NAN), "NaN"),
        (|world| world.edit_body(world.player(), |body| body.mass = 0.0), "`mass` is 0"),
        (|world| world.set("x", f64::INFINITY), "`x`"),
    ];
    for (mistake, cause) in mistakes {
        let mut engine = play::<Arena>(ARENA).engine().clone();
        mistake(engine.sim_mut().world_mut());
        assert_has(&engine.step(&Input::default()).unwrap_err().to_string(), &["tick 1", cause]);
    }
}

/// Declares a game with these fields, which does nothing.
macro_rules! idle_game {
    ($name:ident { $($fields:tt)* }) => {
        #[derive(Clone, Default, Serialize, Deserialize)]
        struct $name { $($fields)* }

        impl Game for $name {
            fn update(&mut self, _: &mut World) {}
        }
    };
}

#[test]
fn a_save_opens_after_fields_are_added_and_dropped_at_any_depth() {
    idle_game!(OldMonster { hp: u32, dropped: bool });
    idle_game!(Old { monsters: Vec<OldMonster>, by_id: BTreeMap<ActorId, OldMonster> });
    idle_game!(Monster { hp: u32, #[serde(default)] name: String, home: Option<Vec2> });
    idle_game!(New { monsters: Vec<Monster>, by_id: BTreeMap<ActorId, Monster>, random: Random, #[serde(default = "three")] lives: u32 });
    fn three() -> u32 {
        3
    }

    let mut old = play::<Old>("");
    let monster = OldMonster { hp: 7, dropped: true };
    *old.game_mut() =
        Old { monsters: vec![monster.clone(); 500], by_id: [(ActorId::NONE, monster)].into() };
    let resumed = play::<New>("")
        .engine()
        .resumed(&old.engine().to_save().unwrap(), "a.save".as_ref())
        .unwrap();
    let new: &New = resumed.sim().game().unwrap();
    assert_eq!(
        (new.monsters[499].hp, new.by_id[&ActorId::NONE].hp, new.lives, &new.random),
        (7, 7, 3, &Random::default())
    );

    idle_game!(Retyped { monsters: String });
    let refused =
        play::<Retyped>("").engine().resumed(&old.engine().to_save().unwrap(), "a.save".as_ref());
    assert_has(&refused.err().unwrap().to_string(), &["a.save", "`game.monsters`"]);
}

#[test]
fn state_that_cannot_be_stored_is_refused_and_play_goes_on() {
    fn refuse<S: serde::Serializer>(_: &u8, _: S) -> Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom("a socket is open"))
    }
    idle_game!(Online {
        #[serde(serialize_with = "refuse")]
        socket: u8
    });
    let mut game = play::<Online>("");
    assert_has(
        &game.engine().to_save().unwrap_err().to_string(),
        &["cannot be stored", "a socket is open"],
    );
    game.wait(3).expect("tick", 3);
}
