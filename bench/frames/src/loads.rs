//! What is drawn: each load as a baseline's list, and as levels and games that show the same.

use std::path::Path;

use cuelight::{
    App, Engine,
    internal::media::write_png,
    sim::base::{Color, Input, Picture, Random, vec2},
};
use serde_json::{Map, Value as Json, json};

use crate::{
    games::{Fireworks, Sketcher, Spawner, scattered, spark_origin},
    idiomatic::{Drawing, FONT_SIZE},
    sparks::{self, LIFE_TICKS},
};

pub const VIEW: [u32; 2] = [1280, 720];
const TILE: [i32; 2] = [32, 16];
const BIOMES: [&str; 7] = ["sea", "shallows", "sand", "grass", "forest", "rock", "snow"];
const MINIMAP: [u32; 2] = [240, 120];
/// Together these keep 50,400 particles alive.
pub const BURSTS_A_TICK: u32 = 28;
const SPARKS_A_BURST: u32 = 30;

pub struct Load {
    pub baseline: Drawing,
    /// Each way for Cuelight to show the same picture, with its name.
    pub games: Vec<(&'static str, Engine)>,
}

/// A name, a game and its level.
type Way = (&'static str, App, Json);

impl Load {
    pub const NAMES: [&str; 6] =
        ["strings", "sprites", "one_picture", "one_picture_100k", "particles", "map"];

    pub fn named(name: &str) -> Self {
        let random = &mut Random::new(2);
        let (baseline, ways) = match name {
            "strings" => strings(random),
            "sprites" => sprites(10_000, 50, random),
            "one_picture" => sprites(10_000, 1, random),
            "one_picture_100k" => sprites(100_000, 1, random),
            "particles" => particles(random),
            _ => map(),
        };
        let folder = tempfile::tempdir().unwrap();
        for (index, picture) in baseline.pictures.iter().enumerate() {
            write_png(&folder.path().join(format!("assets/sprites/s{index}.png")), picture)
                .unwrap();
        }
        let games = ways.into_iter().map(|way| open(way, folder.path())).collect();
        Self { baseline, games }
    }
}

fn open((name, app, mut level): Way, folder: &Path) -> (&'static str, Engine) {
    level["view"] = json!({ "width": VIEW[0], "height": VIEW[1] });
    (level["player"], level["background"]) = (Json::Null, json!("#000000"));
    let path = folder.join("level.json");
    std::fs::write(&path, level.to_string()).unwrap();
    let mut engine = app.open(Some(&path)).unwrap().engine;
    (0..LIFE_TICKS).for_each(|_| engine.step(&Input::default()).unwrap());
    (name, engine)
}

fn plain(level: Json) -> Way {
    ("level", App::plain(), level)
}

fn strings(random: &mut Random) -> (Drawing, Vec<Way>) {
    let strings = Vec::from_iter((0..200).map(|index| {
        let text = format!("Score {:05} of player {index}", random.range(0..99_999));
        (text, [index % 5 * 250, index / 5 * 18])
    }));
    let texts = Vec::from_iter(strings.iter().map(|(text, [x, y])| {
        json!({ "x": x, "y": y, "text": text, "font": "text", "outline": "#0000ff" })
    }));
    let fonts = json!([{ "id": "text", "built_in": "sans", "size": FONT_SIZE }]);
    (
        Drawing { strings, ..Drawing::default() },
        vec![plain(json!({ "fonts": fonts, "texts": texts }))],
    )
}

fn sprites(count: usize, pictures: u8, random: &mut Random) -> (Drawing, Vec<Way>) {
    let disc = |index: u8| {
        Picture::from_fn(16, 16, |x, y| match vec2(x as f32 - 7.5, y as f32 - 7.5).length() < 8.0 {
            true => Color([index * 5, x as u8 * 15, y as u8 * 15, 255]),
            false => Color::CLEAR,
        })
    };
    let sprites =
        Vec::from_iter(scattered(count).map(|centre| {
            (random.range(0..pictures.into()), (centre - 8.0).as_ivec2().to_array())
        }));
    let actors =
        Vec::from_iter(sprites.iter().map(
            |(index, [x, y])| json!({ "x": x + 8, "y": y + 8, "sprite": format!("s{index}") }),
        ));
    let mut ways = vec![plain(json!({ "actors": actors }))];
    if pictures == 1 {
        let level =
            json!({ "vars": { "count": count }, "prefabs": { "disc": { "sprite": "s0" } } });
        ways.push(("Rust, actors", App::new::<Spawner>("spawner"), level.clone()));
        ways.push(("Rust, `Canvas`", App::new::<Sketcher>("sketcher"), level));
    }
    let pictures = (0..pictures).map(disc).collect();
    (Drawing { pictures, sprites, ..Drawing::default() }, ways)
}

fn particles(random: &mut Random) -> (Drawing, Vec<Way>) {
    const EMITTERS: u32 = 420;
    let count = BURSTS_A_TICK * SPARKS_A_BURST * LIFE_TICKS;
    let kinds = json!({ "sparks": {
        "count": SPARKS_A_BURST, "rate": count / EMITTERS, "ms": 1000,
        "speed": sparks::SPEED, "size": sparks::SIZE, "color": ["#ffa020", "#ffa02040"],
    } });
    let emitters = (0..EMITTERS).map(|_| spark_origin(random));
    let actors =
        Vec::from_iter(emitters.map(|at| json!({ "x": at.x, "y": at.y, "emit": "sparks" })));
    let ways = vec![
        plain(json!({ "particles": kinds, "actors": actors })),
        ("Rust, bursts", App::new::<Fireworks>("fireworks"), json!({ "particles": kinds })),
    ];
    (Drawing { sparks: count, ..Drawing::default() }, ways)
}

fn map() -> (Drawing, Vec<Way>) {
    let [width, height] = TILE;
    let diamond = |index: u8| {
        Picture::from_fn(width as u32, height as u32, |x, y| {
            let is_inside = (x as f32 - 15.5).abs() + (y as f32 - 7.5).abs() * 2.0 < 16.0;
            if is_inside { Color([index * 30, 120 + y as u8, 60, 255]) } else { Color::CLEAR }
        })
    };
    let mut pictures = Vec::from_iter((0..BIOMES.len() as u8).map(diamond));
    pictures.push(Picture::from_fn(MINIMAP[0], MINIMAP[1], |_, _| Color::YELLOW));
    // The baseline has one kind of tile, so that its library can batch them all.
    let mut sprites = Vec::new();
    for (row, column) in (0..500).flat_map(|row| (0..500).map(move |column| (row, column))) {
        let place = [(column - row) * width / 2, (column + row - 500) * height / 2];
        sprites.push((0, [place[0] + VIEW[0] as i32 / 2, place[1] + VIEW[1] as i32 / 2]));
    }
    sprites.push((BIOMES.len(), [8, 8]));

    let legend = Map::from_iter(BIOMES.iter().enumerate().map(|(index, name)| {
        (index.to_string(), json!({ "name": name, "sprite": format!("s{index}") }))
    }));
    let level = |side: u32| {
        let island = json!({ "columns": side, "rows": side, "feature_size": 48 });
        json!({
            "map": { "projection": "isometric", "tile_width": width, "tile_height": height, "island": island, "legend": legend },
            "minimap": { "x": 8, "y": 8, "width": MINIMAP[0], "height": MINIMAP[1] },
        })
    };
    (
        Drawing { pictures, sprites, ..Drawing::default() },
        vec![plain(level(500)), ("4096×4096", App::plain(), level(4096))],
    )
}
