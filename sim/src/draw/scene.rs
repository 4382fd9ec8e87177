//! The world itself: backdrops, tiles and actors, back to front.

use super::{Canvas, figure};
use crate::{
    actor::{ActorId, Traits},
    base::{PicturePoint, Rect, Snapshot, Vec2},
    map::{Backdrop, Figure, LayerStyle},
    physics::MOST_NUDGE,
};

/// No actor is drawn further than this from its box by blending with the tick before.
const BLEND_REACH: f32 = MOST_NUDGE;

enum Item<'a> {
    Backdrop(&'a Backdrop),
    Actor(ActorId, &'a Traits),
}

pub(super) fn draw(canvas: &mut Canvas) {
    let Canvas { world, lens, blend, followed, .. } = *canvas;
    let (behind, among): (Vec<_>, Vec<_>) =
        world.level.backdrops.iter().partition(|backdrop| backdrop.priority == LayerStyle::GROUND);
    behind.iter().for_each(|backdrop| backdrop.draw(canvas.out, &lens, None, world.clock()));
    let backdrops = among.into_iter().map(|backdrop| Figure {
        priority: backdrop.priority,
        depth: f32::MIN,
        item: Item::Backdrop(backdrop),
    });
    let mut figures: Vec<_> = backdrops.collect();
    figures.extend(actors_near_view(canvas).into_iter().filter_map(|actor| {
        let traits = world.traits(actor).filter(|traits| traits.visible)?;
        let ground = || world.state.actors.bodies.rect(actor.slot());
        let depth = match world.map() {
            Some(map) if map.sorts_in_depth() => map.depth_of(ground()),
            // Seen from the side, a jump takes nobody behind a tree.
            Some(map) if world.level.gravity == 0.0 && map.has_upright_objects(traits.priority) => {
                ground().max.y
            }
            _ => 0.0,
        };
        Some(Figure { priority: traits.priority, depth, item: Item::Actor(actor, traits) })
    }));
    figures.sort_by(Figure::order);

    let draw_item = |out: &mut Snapshot, item: &Item| match item {
        Item::Backdrop(backdrop) => backdrop.draw(out, &lens, None, world.clock()),
        Item::Actor(actor, traits) => {
            figure::draw(&mut Canvas { world, out, lens, blend, followed }, *actor, traits)
        }
    };
    match world.map() {
        Some(map) => map.draw(canvas.out, &lens, world.clock(), &figures, draw_item),
        None => figures.iter().for_each(|figure| draw_item(canvas.out, &figure.item)),
    }
    if let Some((color, cell)) = world.level.hover.color.zip(world.hover()) {
        canvas.fill_cell(cell, color);
    }
}

/// The active actors that may be seen, oldest first.
pub(super) fn actors_near_view(canvas: &Canvas) -> Vec<ActorId> {
    let (world, actors) = (canvas.world, &canvas.world.state.actors);
    let margin = world.level.sprite_reach + if canvas.blend < 1.0 { BLEND_REACH } else { 0.0 };
    let corners = canvas.lens.visible().grown(margin).corners();
    let on_ground =
        corners.map(|corner| world.map().map_or(corner, |map| map.unproject(PicturePoint(corner))));
    let area = Rect {
        min: on_ground.into_iter().fold(Vec2::MAX, Vec2::min),
        max: on_ground.into_iter().fold(Vec2::MIN, Vec2::max),
    };
    let area = area.grown(Vec2::splat(actors.picture_reach()));
    let mut near: Vec<_> =
        actors.unboxed().filter(|actor| actors.bodies.is_active(actor.slot())).collect();
    actors
        .bodies
        .overlapping(area, |slot| near.extend(actors.in_slot(slot).map(|(actor, _)| actor)));
    near.sort_unstable();
    near.dedup();
    near
}
