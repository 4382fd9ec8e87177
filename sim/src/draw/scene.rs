//! The world itself: backdrops, tiles, actors and particles, back to front, and the light on them.

use super::{Canvas, Depth, costume::Costumes, figure, lights, particles};
use crate::{
    actor::{ActorId, Traits},
    base::{Color, Draw, Rect, Vec2},
    looks::{Flock, Particles},
    map::{Backdrop, Figure, LayerStyle},
    physics::MOST_NUDGE,
    world::World,
};

/// No actor is drawn further than this from its box by blending with the tick before.
const BLEND_REACH: f32 = MOST_NUDGE;

enum Item<'a> {
    Backdrop(&'a Backdrop),
    Actor(ActorId, &'a Traits),
    Particles(&'a Particles, &'a Flock),
    /// What game code drew.
    Drawn(&'a (Depth, &'a [Draw])),
}

/// Draws the world, with the game's own drawing in it and over it.
pub(super) fn draw(canvas: &mut Canvas, game: impl FnOnce(&mut Canvas)) {
    // The game goes first, since what it draws may belong under anything else.
    canvas.inserts.is_open = true;
    game(canvas);
    let (drawn, inserts) = (canvas.out.take_draws(), std::mem::take(&mut canvas.inserts));
    let Canvas { world, lens, blend, time, followed, .. } = *canvas;

    let mut figures = Figures { is_dark: world.ambient() != Color::WHITE, ..Figures::default() };
    for backdrop in &world.level.backdrops {
        match backdrop.priority {
            LayerStyle::GROUND => backdrop.draw(canvas.out, &lens, None, world.clock()),
            priority => figures.add(priority, f32::MIN, true, Item::Backdrop(backdrop)),
        }
    }
    let near = actors_near_view(canvas);
    figures.lit.reserve(near.len());
    for actor in near {
        if let Some(traits) = world.state.actors.traits(actor).filter(|traits| traits.visible) {
            figures.add_at_actor(world, actor, traits, Item::Actor(actor, traits));
        }
    }
    let inserts = Vec::from_iter(inserts.iter());
    inserts.iter().for_each(|insert| figures.add_drawn(world, insert));
    for (name, flock) in &world.state.view.looks.flocks {
        if let Some(kind) = world.level.particles.get(name) {
            figures.add(kind.priority, f32::MAX, kind.is_lit, Item::Particles(kind, flock));
        }
    }
    let [lit, unlit] = figures.sorted();
    let costumes = &mut Costumes::new(world);

    match world.map() {
        Some(map) => map.draw(canvas.out, &lens, world.clock(), &lit, |out, item| {
            let inserts = Default::default();
            item.draw(&mut Canvas { world, out, lens, blend, time, followed, inserts }, costumes)
        }),
        None => draw_all(&lit, canvas, costumes),
    }
    if let Some((color, cell)) = world.level.hover.color.zip(world.hover()) {
        canvas.fill_cell(cell, color);
    }
    canvas.out.put_back(drawn);
    lights::draw(canvas);
    draw_all(&unlit, canvas, costumes);
    particles::draw_floats(canvas);
}

fn draw_all(figures: &[Figure<Item>], canvas: &mut Canvas, costumes: &mut Costumes) {
    figures.iter().for_each(|figure| figure.item.draw(canvas, costumes));
}

impl Item<'_> {
    #[inline(always)]
    fn draw(&self, canvas: &mut Canvas, costumes: &mut Costumes) {
        match *self {
            Self::Backdrop(it) => it.draw(canvas.out, &canvas.lens, None, canvas.world.clock()),
            Self::Actor(actor, traits) => figure::draw(canvas, costumes, actor, traits),
            Self::Particles(kind, flock) => particles::draw(canvas, kind, flock),
            Self::Drawn((_, draws)) => canvas.out.extend(draws),
        }
    }

    /// Its order within one priority and depth: by actor, and under it, itself or over it.
    #[inline]
    fn turn(&self) -> (ActorId, i8) {
        match *self {
            Self::Drawn(&(Depth::Under(actor), _)) => (actor, -1),
            Self::Actor(actor, _) => (actor, 0),
            Self::Drawn(&(Depth::Over(actor), _)) => (actor, 1),
            _ => (ActorId::NONE, 0),
        }
    }
}

/// What is drawn under the light, and what over it.
#[derive(Default)]
struct Figures<'a> {
    is_dark: bool,
    lit: Vec<Figure<Item<'a>>>,
    unlit: Vec<Figure<Item<'a>>>,
}

impl<'a> Figures<'a> {
    #[inline]
    fn add(&mut self, priority: i32, depth: f32, is_lit: bool, item: Item<'a>) {
        let list = if is_lit || !self.is_dark { &mut self.lit } else { &mut self.unlit };
        list.push(Figure { priority, depth, item });
    }

    #[inline]
    fn add_at_actor(&mut self, world: &World, actor: ActorId, traits: &Traits, item: Item<'a>) {
        let ground = || world.state.actors.bodies.rect(actor.slot());
        self.add(traits.priority, depth_of(world, traits.priority, ground), traits.lit, item);
    }

    fn add_drawn(&mut self, world: &World, insert: &'a (Depth, &'a [Draw])) {
        let item = Item::Drawn(insert);
        match insert.0 {
            Depth::Priority(priority) => self.add(priority, f32::MAX, true, item),
            Depth::Standing(priority, feet) => {
                let depth = depth_of(world, priority, || Rect::new(feet, Vec2::ZERO));
                self.add(priority, depth, true, item);
            }
            Depth::Under(actor) | Depth::Over(actor) => {
                if let Some(traits) = world.traits(actor) {
                    self.add_at_actor(world, actor, traits, item);
                }
            }
            Depth::Unlit => {
                self.unlit.push(Figure { priority: i32::MAX, depth: f32::INFINITY, item })
            }
        }
    }

    fn sorted(self) -> [Vec<Figure<Item<'a>>>; 2] {
        [self.lit, self.unlit].map(|mut figures| {
            figures.sort_by(|a, b| a.order(b).then_with(|| a.item.turn().cmp(&b.item.turn())));
            figures
        })
    }
}

/// How near the viewer a box of the ground plane is, among the things of its priority.
#[inline]
fn depth_of(world: &World, priority: i32, ground: impl FnOnce() -> Rect) -> f32 {
    match world.map() {
        Some(map) if map.sorts_in_depth() => map.depth_of(ground()),
        // Seen from the side, a jump takes nobody behind a tree.
        Some(map) if world.level.gravity == 0.0 && map.has_upright_objects(priority) => {
            ground().max.y
        }
        _ => 0.0,
    }
}

/// The active actors that may be seen, oldest first.
pub(super) fn actors_near_view(canvas: &Canvas) -> Vec<ActorId> {
    let (world, actors) = (canvas.world, &canvas.world.state.actors);
    let margin = world.level.sprite_reach + if canvas.blend < 1.0 { BLEND_REACH } else { 0.0 };
    let area = canvas.ground_in_view(margin).grown(Vec2::splat(actors.picture_reach()));
    let squashed = world.state.view.looks.squashes.keys().copied().filter(|id| world.exists(*id));
    let mut near: Vec<_> =
        actors.unboxed().chain(squashed).filter(|id| actors.bodies.is_active(id.slot())).collect();
    actors.bodies.passing(area, |slot| near.extend(actors.in_slot(slot).map(|(actor, _)| actor)));
    near.sort_unstable();
    near.dedup();
    near
}
