//! A world of bare bodies on tiles drawn as text.

use cuelight_sim::internal::{
    base::{Cell, Controls, Input, Point, Rect, Terrain, TileShape, Vec2, vec2},
    control::{Control, Patrol, Pilot, Ride, Steering},
    physics::{Bodies, Body, Passing, Physics, Surroundings},
};

pub const GRAVITY: f32 = 900.0;

/// 16-pixel tiles: `#` solid, `-` one-way, `/` and `\` slopes, `a` and `b` the halves of a gentle
/// rise, and `o` a post in the middle of its cell.
#[derive(Clone, Debug, Default)]
pub struct Tiles(pub Vec<Vec<u8>>);

impl Terrain for Tiles {
    fn cell_size(&self) -> Vec2 {
        Vec2::splat(16.0)
    }

    fn shape(&self, cell: Cell) -> TileShape<'_> {
        const POST: [Rect; 1] = [Rect { min: vec2(6.0, 4.0), max: vec2(10.0, 16.0) }];
        match self.0.get(cell.row as usize).and_then(|row| row.get(cell.column as usize)) {
            Some(b'#') => TileShape::Solid,
            Some(b'-') => TileShape::OneWay,
            Some(b'/') => TileShape::Slope { left: 0.0, right: 1.0 },
            Some(b'\\') => TileShape::Slope { left: 1.0, right: 0.0 },
            Some(b'a') => TileShape::Slope { left: 0.0, right: 0.5 },
            Some(b'b') => TileShape::Slope { left: 0.5, right: 1.0 },
            Some(b'o') => TileShape::Boxes(&POST),
            _ => TileShape::Empty,
        }
    }

    fn dimensions(&self) -> (u32, u32) {
        (self.0.iter().map(Vec::len).max().unwrap_or(0) as u32, self.0.len() as u32)
    }
}

#[derive(Clone, Debug)]
pub struct Rig {
    pub bodies: Bodies,
    pub slots: u32,
    pub area: Vec2,
    pub gravity: f32,
    pub sleeping: bool,
    pub tiles: Option<Tiles>,
    pub patrols: Vec<(u32, Patrol)>,
    pub player: Option<u32>,
    pub steering: Steering,
    pub pilot: Pilot,
    pub controls: Controls,
}

/// Borrows the fields that make up a rig's surroundings, and no others.
macro_rules! surroundings {
    ($rig:expr) => {
        Surroundings {
            area: $rig.area,
            gravity: $rig.gravity,
            sleeping: $rig.sleeping,
            terrain: $rig.tiles.as_ref(),
        }
    };
}

impl Rig {
    /// An empty area of 640 by 480.
    pub fn new(gravity: f32) -> Self {
        Self {
            bodies: Bodies::default(),
            slots: 0,
            area: vec2(640.0, 480.0),
            gravity,
            sleeping: true,
            tiles: None,
            patrols: Vec::new(),
            player: None,
            steering: Steering::default(),
            pilot: Pilot::new(0.0),
            controls: Controls::default(),
        }
    }

    pub fn with_tiles(gravity: f32, rows: &[&str]) -> Self {
        let tiles = Tiles(rows.iter().map(|row| row.as_bytes().to_vec()).collect());
        Self { tiles: Some(tiles), ..Self::new(gravity) }
    }

    pub fn surroundings(&self) -> Surroundings<'_, Tiles> {
        surroundings!(self)
    }

    pub fn add(&mut self, body: Body) -> u32 {
        self.bodies.insert(self.slots, body);
        self.slots += 1;
        self.slots - 1
    }

    pub fn add_player(&mut self, control: Control, body: Body) -> u32 {
        self.steering.control = control;
        let slot = self.add(body);
        *self.player.insert(slot)
    }

    /// Adds a body that goes to a point and back.
    pub fn add_patrol(&mut self, body: Body, to: Vec2, speed: f32) -> u32 {
        let slot = self.add(body);
        self.patrols.push((slot, Patrol::new(body.position, &[Point { x: to.x, y: to.y }], speed)));
        slot
    }

    /// One tick with some buttons held. Every tick of every test must pass the audit.
    pub fn tick(&mut self, held: &[&str]) {
        self.tick_unchecked(held);
        let fault = self.bodies.audit(&self.surroundings());
        assert_eq!(fault, None, "{:?}", fault.map(|(slot, _)| self.bodies.get(slot)));
    }

    pub fn tick_unchecked(&mut self, held: &[&str]) {
        let surroundings = surroundings!(self);
        self.controls.advance(&Input::holding(held.iter().copied()), 0);
        if let Some(player) = self.player {
            self.pilot.steer(Ride {
                steering: &self.steering,
                slot: player,
                controls: &self.controls,
                bodies: &mut self.bodies,
                surroundings: &surroundings,
                ladder_top: None,
            });
        }
        for (slot, patrol) in &mut self.patrols {
            patrol.advance(*slot, &mut self.bodies, &surroundings);
        }
        self.bodies.step(&surroundings);
        self.player.inspect(|player| self.pilot.settle(*player, &mut self.bodies));
    }

    pub fn hold(&mut self, ticks: u32, held: &[&str]) {
        (0..ticks).for_each(|_| self.tick(held));
    }

    pub fn run(&mut self, ticks: u32) {
        self.hold(ticks, &[]);
    }

    pub fn at(&self, slot: u32) -> Vec2 {
        self.bodies.position(slot)
    }

    pub fn velocity(&self, slot: u32) -> Vec2 {
        self.bodies.velocity(slot)
    }

    pub fn dynamic_slots(&self) -> impl Iterator<Item = u32> {
        (0..self.slots).filter(|&slot| {
            self.bodies.contains(slot) && self.bodies.get(slot).physics == Physics::Dynamic
        })
    }

    /// Kinetic and potential, from the bottom of the area.
    pub fn energy(&self) -> f64 {
        let of = |body: Body| {
            let height = f64::from(self.area.y - body.position.y);
            f64::from(body.mass)
                * (body.velocity.as_dvec2().length_squared() / 2.0
                    + f64::from(self.gravity * body.gravity_scale) * height)
        };
        self.dynamic_slots().map(|slot| of(self.bodies.get(slot))).sum()
    }

    /// The deepest overlap of two dynamic bodies.
    pub fn deepest_overlap(&self) -> f32 {
        let rects = Vec::from_iter(self.dynamic_slots().map(|slot| self.bodies.rect(slot)));
        let pairs = rects
            .iter()
            .enumerate()
            .flat_map(|(index, a)| rects[..index].iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| (a.max - b.min).min(b.max - a.min).min_element()).fold(0.0, f32::max)
    }

    /// All that a save keeps of the bodies, with every digit.
    pub fn saved(&self) -> String {
        format!("{:?}", (Vec::from_iter(self.kept()), self.bodies.last_tick()))
    }

    fn kept(&self) -> impl Iterator<Item = (u32, Body, [f64; 2], Passing)> {
        let bodies = &self.bodies;
        (0..self.slots).filter(|slot| bodies.contains(*slot)).map(|slot| {
            (slot, bodies.get(slot), bodies.exact_position(slot).into(), bodies.left_in(slot))
        })
    }

    /// A copy whose bodies have been through a save.
    pub fn reloaded(&self) -> Self {
        let mut copy = Self { bodies: Bodies::default(), ..self.clone() };
        for (slot, body, position, passing) in self.kept() {
            copy.bodies.resume(slot, body, position.into(), passing);
        }
        copy.bodies.resume_after(self.bodies.last_tick());
        copy.bodies.settle(&surroundings!(copy));
        copy
    }
}

/// A dynamic box of 16 by 16.
pub fn dynamic(x: f32, y: f32) -> Body {
    Body { position: vec2(x, y), physics: Physics::Dynamic, ..Body::default() }
}

pub fn moving(x: f32, y: f32, vx: f32, vy: f32) -> Body {
    Body { velocity: vec2(vx, vy), ..dynamic(x, y) }
}

pub fn block(x: f32, y: f32, width: f32, height: f32) -> Body {
    Body { size: vec2(width, height), physics: Physics::Static, ..dynamic(x, y) }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
