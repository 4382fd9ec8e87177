//! Letting game code draw among the actors.

use super::Canvas;
use crate::{
    actor::ActorId,
    base::{Blend, Draw, Vec2},
};

/// Where among the things of the world some drawing goes.
///
/// ```
/// # use cuelight::prelude::*;
/// fn draw_shadow(canvas: &mut Canvas, actor: ActorId) {
///     let Some(centre) = canvas.actor_in_view(actor) else { return };
///     canvas.at_depth(Depth::Under(actor), |canvas| {
///         canvas.circle(centre + vec2(0.0, 6.0), 7.0, Color::BLACK.faded(0.4));
///     });
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Depth {
    /// Over the actors of this priority, and under those of a higher one.
    Priority(i32),
    /// As an actor of a priority whose feet are at a point of the ground plane.
    Standing(i32, Vec2),
    /// Just under an actor.
    Under(ActorId),
    /// Just over an actor.
    Over(ActorId),
    /// Over the world and its light, so that darkness does not dim it.
    Unlit,
}

/// What game code has drawn at a depth, kept until its turn.
#[derive(Default)]
pub(super) struct Inserts {
    draws: Vec<Draw>,
    /// The depth of each stretch of them, and where it ends.
    stretches: Vec<(Depth, usize)>,
    /// Whether the world is yet to be drawn.
    pub is_open: bool,
}

impl Inserts {
    pub fn iter(&self) -> impl Iterator<Item = (Depth, &[Draw])> {
        self.stretches.iter().scan(0, |start, &(depth, end)| {
            Some((depth, &self.draws[std::mem::replace(start, end)..end]))
        })
    }
}

impl Canvas<'_> {
    /// Puts all that `draw` draws at a depth, and not over the whole world. In `Game::draw_hud` the
    /// depth has no effect.
    pub fn at_depth(&mut self, depth: Depth, draw: impl FnOnce(&mut Self)) {
        let first = self.out.draws.len();
        draw(self);
        self.set_aside(depth, first);
    }

    /// Mixes all that `draw` draws with what is under it in another way.
    pub fn blended(&mut self, blend: Blend, draw: impl FnOnce(&mut Self)) {
        let (first, first_insert) = (self.out.draws.len(), self.inserts.draws.len());
        draw(self);
        self.out.blend_since(first, blend);
        self.inserts.draws[first_insert..].iter_mut().for_each(|draw| draw.set_blend(blend));
    }

    fn set_aside(&mut self, depth: Depth, first: usize) {
        let Inserts { draws, stretches, is_open } = &mut self.inserts;
        if *is_open && first < self.out.draws.len() {
            let room = crate::base::limits::DRAWS.saturating_sub(draws.len());
            draws.extend(self.out.draws.drain(first..).take(room));
            stretches.push((depth, draws.len()));
        }
    }
}
