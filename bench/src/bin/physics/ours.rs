//! Cuelight, through its whole public step.

use std::sync::Arc;

use cuelight::{Engine, prelude::*};
use serde_json::{Value, json};

use crate::{contestant::Contestant, lure::Lure, scene::Scene};

/// The game of a steered scene.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Horde(Lure);

impl Game for Horde {
    fn update(&mut self, world: &mut World) {
        let velocity_at = self.0.advance();
        world.steer("horde", |member| velocity_at(member.position));
    }
}

pub struct Cuelight {
    pub engine: Engine,
    copy: Option<Engine>,
}

impl Cuelight {
    pub fn new(scene: &Scene) -> Self {
        let level = level(&Scene { bodies: Vec::new(), tiles: scene.tiles.clone(), ..*scene });
        let app = if scene.lure.is_some() { App::new::<Horde>("horde") } else { App::plain() };
        let mut engine = app.open_text(&level.to_string()).expect("a sound level").engine;
        let mut traits = Traits::default();
        if let Some(lure) = scene.lure {
            *engine.sim_mut().game_mut().expect("the game is a horde") = Horde(lure);
            traits.tags.push("horde".into());
        }
        let traits = Arc::new(traits);
        for body in &scene.bodies {
            engine.sim_mut().world_mut().spawn_with(*body, traits.clone());
        }
        Self { engine, copy: None }
    }
}

/// A scene as a level file.
pub fn level(scene: &Scene) -> Value {
    let actors = scene.bodies.iter().map(|body| {
        json!({
            "x": body.position.x, "y": body.position.y, "width": body.size.x, "height": body.size.y,
            "vx": body.velocity.x, "vy": body.velocity.y, "physics": "dynamic",
            "mass": body.mass, "elasticity": body.elasticity, "friction": body.friction,
        })
    });
    let mut level = json!({
        "player": null,
        "world": { "width": scene.area.x, "height": scene.area.y, "gravity": scene.gravity, "sleeping": scene.sleeping },
        "actors": Vec::from_iter(actors),
    });
    if !scene.tiles.is_empty() {
        let text = |row: &Vec<bool>| {
            String::from_iter(row.iter().map(|&solid| if solid { '#' } else { ' ' }))
        };
        let rows = Vec::from_iter(scene.tiles.iter().map(text));
        level["map"] =
            json!({ "rows": rows, "legend": { "#": { "color": "#808080", "solid": true } } });
    }
    level
}

impl Contestant for Cuelight {
    fn step(&mut self) {
        self.engine.step(&Input::default()).expect("a level with no effects cannot fail");
    }

    fn motions(&self) -> Vec<(Vec2, Vec2)> {
        let world = self.engine.world();
        world
            .actors()
            .filter_map(|actor| world.position(actor).zip(world.velocity(actor)))
            .collect()
    }

    fn fingerprint(&self) -> String {
        format!("hash {:016x}", self.engine.hash().expect("the state serialises"))
    }

    fn checkpoint(&mut self) {
        self.engine = self.copy.insert(self.engine.clone()).clone();
    }
}
