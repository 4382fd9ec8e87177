//! What a side online pays for a wrong guess: going back 8 ticks and playing them again.

use std::hint::black_box;

use cuelight::{Engine, prelude::*};
use cuelight_bench::{figure, median, print_table, seconds};
use serde_json::{Value as Json, json};

const TICKS: usize = 8;

fn main() {
    let scenes = [
        ("bouncing", json!({ "elasticity": 1 })),
        ("chasing the players", json!({ "components": [{ "type": "chase", "speed": 60 }] })),
    ];
    let rows = scenes.iter().flat_map(|(name, prefab)| {
        [2_000, 20_000].map(|bodies| {
            let time = rollback_seconds(game(prefab.clone(), bodies));
            vec![format!("{bodies} {name}"), figure(time * 1e3), figure(time / f64::from(TICK))]
        })
    });
    print_table(&["Bodies", "ms", "Share of a frame"], rows);
}

/// Boxes of 8 px that cover a tenth of the area, and two players.
fn game(mut prefab: Json, bodies: usize) -> Engine {
    let (mut random, side) = (Random::new(4), (bodies as f32).sqrt().ceil() as usize);
    (prefab["physics"], prefab["width"], prefab["height"]) = ("dynamic".into(), 8.into(), 8.into());
    let actor = |index: usize| {
        let [x, y] = [index % side, index / side].map(|cell| cell * 25 + 12);
        json!({ "prefab": "box", "x": x, "y": y, "vx": random.range(-120..=120), "vy": random.range(-120..=120) })
    };
    let level = json!({
        "world": { "width": side * 25, "height": side * 25 },
        "player": { "physics": "none" },
        "player2": { "physics": "none", "x": 100 },
        "prefabs": { "box": prefab },
        "actors": Vec::from_iter((0..bodies).map(actor)),
    });
    App::plain().open_text(&level.to_string()).unwrap().engine
}

/// The median over ten seconds of play. As online, each tick leaves a checkpoint and one is hashed.
fn rollback_seconds(mut checkpoint: Engine) -> f64 {
    let mut roll_back = |round: usize| {
        let (mut engine, mut later) = (checkpoint.clone(), Vec::new());
        let input = Input::holding([["right", "down", "left", "up"][round / 8 % 4]]);
        for _ in 0..TICKS {
            engine.step(&input).unwrap();
            later.push(engine.clone());
        }
        black_box(engine.hash().unwrap());
        checkpoint = later.pop().unwrap();
    };
    median((0..600 / TICKS).map(|round| seconds(|| roll_back(round))))
}
