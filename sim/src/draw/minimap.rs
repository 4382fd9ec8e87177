//! The minimap widget.

use super::Canvas;
use crate::base::{Color, Frame, Rect};

pub(super) fn draw(canvas: &mut Canvas, place: Rect, tint: Color) {
    let Some(map) = canvas.world.map() else { return };
    let frame = Frame::from(map.minimap(place.size().x as u32, place.size().y as u32));
    canvas.out.quad(
        Rect::new(place.min, frame.source.size()).corners(),
        Some(&frame),
        tint.mixed(Color::WHITE, 1.0),
    );
}
