//! Drawing particles and floating words.

use super::Canvas;
use crate::{
    base::{Draw, Quad, Rect, Vec2, whole},
    looks::{Flight, Flock, Particles},
};

#[inline(never)]
pub(super) fn draw(canvas: &mut Canvas, kind: &Particles, flock: &Flock) {
    let (time, zoom, view) = (canvas.time, canvas.lens.zoom(), canvas.view());
    for burst in flock.bursts() {
        let Some(flight) = Flight::of(burst, kind, time) else { continue };
        let origin = canvas.lens.to_view(burst.origin).0;
        if !view.grown(Vec2::splat(flight.reach() * zoom + 1.0)).contains(origin) {
            continue;
        }
        let frame = kind.sprite.as_ref().map(|sprite| sprite.frame(flight.age as u64));
        let shape = frame.map_or(Vec2::ONE, |it| it.source.size() / it.source.size().x) * zoom;
        let texture = frame.map(|frame| canvas.out.texture(frame));
        for index in 0..burst.count.min(canvas.out.room() as u32) {
            let Some(particle) = flight.particle(index) else { continue };
            let size = whole(shape * particle.width).max(Vec2::ONE);
            let place = Rect::new(whole(origin + particle.offset * zoom - size * 0.5), size);
            if place.overlaps(&view) && particle.color.alpha() > 0 && particle.width > 0.0 {
                let corners = particle.turn.map_or(place.corners(), |turn| {
                    place.corners().map(|it| place.centre() + turn.rotate(it - place.centre()))
                });
                let quad = Quad { corners, texture, color: particle.color, blend: kind.blend };
                canvas.out.draws.push(Draw::Quad(quad));
            }
        }
    }
}

pub(super) fn draw_floats(canvas: &mut Canvas) {
    let (world, time) = (canvas.world, canvas.time);
    let near = canvas.view().grown(canvas.view().size() / 2.0);
    for float in world.state.view.looks.floats.iter() {
        let Some((place, mut style)) = float.pose(time) else { continue };
        let place = canvas.lens.to_view(place).0;
        // A save may name a font that its level has since lost.
        style.font.take_if(|font| world.level.fonts.check(Some(font)).is_err());
        if near.contains(place) {
            canvas.text(&world.translator().translate(&float.words), place, &style);
        }
    }
}
