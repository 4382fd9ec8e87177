//! What physics and interaction see, drawn over the world.

use super::{Canvas, figure, scene};
use crate::{
    actor::{ActorId, Component},
    base::{Color, Rect, Vec2},
    physics::Physics,
    world::{Contact, Touched},
};

/// The length of the line that shows a contact's normal, on the ground plane.
const NORMAL_LENGTH: f32 = 5.0;
/// The cone's length where nothing in view offers anything.
const USUAL_REACH: f32 = 64.0;

pub(super) fn draw(canvas: &mut Canvas) {
    let (world, actors) = (canvas.world, scene::actors_near_view(canvas));
    for &actor in &actors {
        outline(canvas, actor);
    }
    for contact in actors.iter().flat_map(|&actor| world.contacts_of(actor)) {
        mark(canvas, &contact);
    }
    for (player, eye) in
        world.players().filter_map(|it| world.settings_of(it).zip(world.position(it)))
    {
        let offers = actors.iter().filter_map(|&actor| world.traits(actor));
        let radii = offers.flat_map(|traits| traits.interactables()).map(|(_, offer)| offer.radius);
        let reach = radii.reduce(f32::max).unwrap_or(USUAL_REACH);
        figure::draw_cone(canvas, eye, player, reach, Color::YELLOW.faded(0.25));
    }
}

/// An actor's box, where it is drawn.
fn rect_of(canvas: &Canvas, actor: ActorId) -> Option<Rect> {
    let size = canvas.world.body(actor)?.size;
    let centre = canvas.world.state.actors.bodies.drawn_position(actor.slot(), canvas.blend);
    Some(Rect::centred(centre, size))
}

fn outline(canvas: &mut Canvas, actor: ActorId) {
    let world = canvas.world;
    let Some((body, traits)) = world.body(actor).zip(world.traits(actor)) else { return };
    let is_trigger = traits.components.iter().any(|part| matches!(part, Component::Trigger(_)));
    let color = Color::rgb(match body.physics {
        Physics::None if is_trigger => 0xf2b84b,
        Physics::None => 0x8792a8,
        Physics::Static => 0x6fd3f2,
        Physics::Dynamic if world.is_asleep(actor) => 0x9a7bd8,
        Physics::Dynamic => 0x6cc551,
    });
    let corners =
        rect_of(canvas, actor).unwrap_or_default().corners().map(|corner| canvas.to_view(corner));
    (0..4).for_each(|side| canvas.line(corners[side], corners[(side + 1) % 4], color));
}

/// Draws a contact's normal from the middle of the part of the face that touches.
fn mark(canvas: &mut Canvas, contact: &Contact) {
    let Some(own) = rect_of(canvas, contact.actor) else { return };
    let other = match contact.other {
        Touched::Actor(actor) => rect_of(canvas, actor),
        Touched::Tile(_) | Touched::Edge => None,
    };
    let other = other.unwrap_or(own);
    let shared = (own.min.max(other.min) + own.max.min(other.max)) / 2.0;
    let face = Vec2::select(contact.normal.cmpgt(Vec2::ZERO), own.min, own.max);
    let point = Vec2::select(contact.normal.cmpeq(Vec2::ZERO), shared, face);
    let [from, to] = [point, point + contact.normal * NORMAL_LENGTH].map(|end| canvas.to_view(end));
    canvas.line(from, to, Color::rgb(if contact.began { 0xffffff } else { 0xff4d5e }));
}
