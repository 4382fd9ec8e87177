//! The minimap widget.

use super::Canvas;
use crate::{
    base::{Color, Frame, Rect, Vec2},
    map::Minimap,
};

/// Draws the whole map, with `tint` over the part that is out of view.
pub(super) fn draw(canvas: &mut Canvas, room: Rect, tint: Color) {
    let world = canvas.world;
    let Some(map) = world.map() else { return };
    let minimap = Minimap::fitted(map, room);
    let (place, size) = (minimap.place, minimap.place.size().as_uvec2());
    canvas.out.quad(place.corners(), Some(&Frame::from(map.minimap(size.x, size.y))), Color::WHITE);
    let seen = minimap.window(world.camera().visible());
    minimap.around(seen).into_iter().for_each(|outside| canvas.fill(outside, tint));
    canvas.border(seen, Color::WHITE);

    for player in world.players().filter_map(|player| world.position(player)) {
        let dot = minimap.window(Rect::new(world.project(player).0, Vec2::ZERO));
        canvas.fill(dot, Color::YELLOW);
    }
}
