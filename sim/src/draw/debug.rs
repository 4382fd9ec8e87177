//! What physics and interaction see, drawn over the world.

use super::{Canvas, figure, scene};
use crate::{base::Color, physics::Physics};

pub(super) fn draw(canvas: &mut Canvas) {
    let world = canvas.world;
    for body in scene::actors_near_view(canvas).into_iter().filter_map(|actor| world.body(actor)) {
        let color = Color::rgb(match body.physics {
            Physics::None => 0x8792a8,
            Physics::Static => 0x6fd3f2,
            Physics::Dynamic => 0x6cc551,
        });
        let corners = crate::base::Rect::centred(body.position, body.size)
            .corners()
            .map(|corner| canvas.to_view(corner));
        (0..4).for_each(|side| canvas.line(corners[side], corners[(side + 1) % 4], color));
    }
    if let Some((player, eye)) = world.player_settings().zip(world.position(world.player())) {
        figure::draw_cone(canvas, eye, player, 64.0, Color::YELLOW.faded(0.25));
    }
}
