//! The scenes, as plain data that each engine builds its own world from.

use cuelight::prelude::{Body, Physics, Random, Rect, Vec2, vec2};

use crate::lure::Lure;

pub const TILE: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Bouncing boxes over a tenth of the area, without gravity.
    Swarm,
    /// Bouncing boxes that fall among the platforms of a 500×500 map.
    Level,
    /// Boxes of two sizes that game code steers towards one moving point.
    Horde,
    /// Boxes dropped 20 deep into a bin, with sleeping off.
    AwakePile,
    /// The same, with sleeping on.
    Pile,
    /// A swarm of sizes from 2 to 32 pixels, with masses to match.
    Mixed,
    /// A swarm among a few huge, heavy boxes.
    Giants,
    /// A swarm in small flocks across a world of a million pixels.
    Sparse,
    /// An awake pile of mixed sizes and masses, thrown in askew.
    Rubble,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub area: Vec2,
    pub gravity: f32,
    pub sleeping: bool,
    /// All dynamic.
    pub bodies: Vec<Body>,
    /// Which tiles are solid, by row.
    pub tiles: Vec<Vec<bool>>,
    /// What the bodies are steered towards, if they are.
    pub lure: Option<Lure>,
}

impl Scene {
    pub fn new(kind: Kind, count: usize, seed: u64) -> Self {
        let random = &mut Random::new(seed);
        match kind {
            Kind::Swarm => swarm(count, 0.1, random, |_| Vec2::splat(8.0)),
            Kind::Mixed => swarm(count, 0.1, random, |random| {
                vec2(random.range(1.0_f32..5.0), random.range(1.0_f32..5.0)).exp2()
            }),
            Kind::Horde => horde(count, random),
            Kind::Giants => giants(count, random),
            Kind::Sparse => sparse(count, random),
            Kind::Level => level(count, random),
            Kind::AwakePile => Self { sleeping: false, ..pile(count, random) },
            Kind::Pile => pile(count, random),
            Kind::Rubble => rubble(count, random),
        }
    }

    /// The walls as the peers want them: each run of tiles as one box, and four around the area.
    pub fn walls(&self) -> Vec<Rect> {
        let Vec2 { x: width, y: height } = self.area;
        let mut walls = vec![
            Rect::new(vec2(-64.0, -64.0), vec2(width + 128.0, 64.0)),
            Rect::new(vec2(-64.0, height), vec2(width + 128.0, 64.0)),
            Rect::new(vec2(-64.0, 0.0), vec2(64.0, height)),
            Rect::new(vec2(width, 0.0), vec2(64.0, height)),
        ];
        for (row, tiles) in self.tiles.iter().enumerate() {
            let mut column = 0;
            for run in tiles.chunk_by(|a, b| a == b) {
                let corner = vec2(column as f32, row as f32) * TILE;
                walls.extend(run[0].then(|| Rect::new(corner, vec2(run.len() as f32, 1.0) * TILE)));
                column += run.len();
            }
        }
        walls
    }
}

fn dynamic(position: Vec2, size: Vec2) -> Body {
    Body { position, size, physics: Physics::Dynamic, ..Body::default() }
}

fn within(random: &mut Random, most: Vec2) -> Vec2 {
    most.map(|most| random.range(-most..=most))
}

/// Boxes over a share of the area, each at random in its own cell so that they start apart.
fn swarm(
    count: usize,
    cover: f32,
    random: &mut Random,
    size: impl Fn(&mut Random) -> Vec2,
) -> Scene {
    let sizes = Vec::from_iter((0..count).map(|_| size(random)));
    let side = (sizes.iter().map(|size| size.element_product()).sum::<f32>() / cover).sqrt();
    let columns = (count as f32).sqrt().ceil() as usize;
    let pitch = side / columns as f32;
    let mut cells = Vec::from_iter(0..columns * columns);
    random.shuffle(&mut cells);
    let bodies = sizes.into_iter().zip(cells).map(|(size, cell)| {
        let middle = (vec2((cell % columns) as f32, (cell / columns) as f32) + 0.5) * pitch;
        let position = middle + within(random, (pitch - size).max(Vec2::ZERO) / 2.0);
        let (velocity, mass) = (within(random, Vec2::splat(120.0)), size.element_product() / 64.0);
        Body { velocity, mass, elasticity: 1.0, ..dynamic(position, size) }
    });
    Scene { area: Vec2::splat(side), sleeping: true, bodies: bodies.collect(), ..Scene::default() }
}

/// They start over a quarter of the area, so that they are one press for most of the run.
fn horde(count: usize, random: &mut Random) -> Scene {
    let size = |random: &mut Random| Vec2::splat(if random.chance(0.5) { 8.0 } else { 10.0 });
    let mut scene = swarm(count, 0.25, random, size);
    for body in &mut scene.bodies {
        (body.velocity, body.elasticity) = (Vec2::ZERO, 0.0);
    }
    Scene { lure: Some(Lure::within(scene.area)), ..scene }
}

fn giants(count: usize, random: &mut Random) -> Scene {
    let mut scene = Scene::new(Kind::Swarm, count, random.range(0..u64::MAX));
    for place in 1..6 {
        let rect = Rect::centred(scene.area * place as f32 / 6.0, scene.area / 8.0);
        scene.bodies.retain(|body| !Rect::centred(body.position, body.size).overlaps(&rect));
        let velocity = within(random, Vec2::splat(20.0));
        scene.bodies.push(Body {
            velocity,
            mass: 500.0,
            elasticity: 1.0,
            ..dynamic(rect.centre(), rect.size())
        });
    }
    scene
}

fn sparse(count: usize, random: &mut Random) -> Scene {
    let mut scene = Scene { area: Vec2::splat(1e6), sleeping: true, ..Scene::default() };
    for _ in 0..count.div_ceil(100) {
        let corner = scene.area / 2.0 + within(random, scene.area * 0.49);
        let flock = Scene::new(Kind::Swarm, 100, random.range(0..u64::MAX)).bodies;
        scene.bodies.extend(
            flock.into_iter().map(|body| Body { position: body.position + corner, ..body }),
        );
    }
    scene
}

fn level(count: usize, random: &mut Random) -> Scene {
    const SIDE: usize = 500;
    let (mut tiles, mut solid) = (vec![vec![false; SIDE]; SIDE], 0);
    while solid < SIDE * SIDE * 15 / 100 {
        let (row, start) = (random.range(0..SIDE), random.range(0..SIDE));
        for tile in tiles[row].iter_mut().skip(start).take(random.range(3..12)) {
            solid += usize::from(!std::mem::replace(tile, true));
        }
    }
    let mut open = Vec::from_iter((0..SIDE * SIDE).filter(|cell| !tiles[cell / SIDE][cell % SIDE]));
    random.shuffle(&mut open);
    let bodies = open.into_iter().take(count).map(|cell| {
        let position = (vec2((cell % SIDE) as f32, (cell / SIDE) as f32) + 0.5) * TILE;
        Body {
            velocity: within(random, Vec2::splat(120.0)),
            elasticity: 0.8,
            ..dynamic(position, vec2(8.0, 16.0))
        }
    });
    Scene {
        area: Vec2::splat(SIDE as f32 * TILE),
        gravity: 980.0,
        sleeping: true,
        bodies: bodies.collect(),
        tiles,
        lure: None,
    }
}

/// Twenty rows, each box a little off its column so that it lands on one or two others.
fn pile(count: usize, random: &mut Random) -> Scene {
    let (columns, pitch) = (count.div_ceil(20), vec2(9.0, 12.0));
    let bodies = (0..count).map(|index| {
        let (column, row) = (index % columns, index / columns);
        let middle = vec2(column as f32 + 0.5 + (row % 2) as f32 / 2.0, row as f32 + 0.5) * pitch;
        Body {
            friction: 0.5,
            ..dynamic(middle + within(random, vec2(0.45, 1.5)), Vec2::splat(8.0))
        }
    });
    let area = vec2(columns as f32 + 0.5, 24.0) * pitch;
    Scene { area, gravity: 980.0, sleeping: true, bodies: bodies.collect(), ..Scene::default() }
}

fn rubble(count: usize, random: &mut Random) -> Scene {
    let mut scene = Scene { sleeping: false, ..pile(count, random) };
    scene.area *= 1.5;
    for body in &mut scene.bodies {
        body.position *= 1.5;
        body.size = Vec2::splat(9.0) + within(random, Vec2::splat(3.0));
        (body.mass, body.velocity) = (random.range(0.5..10.0), within(random, Vec2::splat(60.0)));
    }
    scene
}
