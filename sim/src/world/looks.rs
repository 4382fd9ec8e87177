//! Setting off what only shows. None of it changes the hash, or takes a random number from the game.

use std::sync::Arc;

use super::World;
use crate::{
    actor::ActorId,
    base::{Checker, Color, Vec2, limits, mix},
    language::Words,
    looks::{Burst, Fade, Float, FloatStyle, Jolt, SCALE, Spray},
};

impl World {
    /// Lets a burst of one of the level's `particles` fly from a point.
    pub fn burst(&mut self, particles: &str, position: Vec2) {
        self.burst_with(particles, position, Spray::default());
    }

    /// The same, with another count, direction or tint than its kind has.
    pub fn burst_with(&mut self, particles: &str, position: Vec2, spray: Spray) {
        let found = self.accept(self.level.particles(particles));
        let check = |check: &mut Checker| {
            check.position(position.x, position.y);
            spray.check(check);
        };
        if let Some((name, kind)) = found.filter(|_| self.is_sound(check)) {
            let looks = &mut self.state.view.looks;
            let burst = Burst {
                born: looks.now,
                origin: self.level.project(position),
                trail: Vec2::ZERO,
                count: spray.count.unwrap_or(kind.count),
                seed: looks.seed(),
                direction: spray.direction.unwrap_or(kind.direction) % 360.0,
                tint: spray.tint.unwrap_or(Color::WHITE),
            };
            looks.add_burst(name, burst);
        }
    }

    /// How many particles are in the bursts that still show. Play must not depend on it.
    pub fn particle_count(&self) -> u32 {
        self.state.view.looks.particle_count()
    }

    /// Covers an actor's picture with a colour, which wears off.
    pub fn flash(&mut self, actor: ActorId, color: Color, milliseconds: f32) {
        if self.is_time(milliseconds) && self.exists(actor) {
            let looks = &mut self.state.view.looks;
            let flash = Jolt { began: looks.now, milliseconds, first: color };
            Arc::make_mut(&mut looks.flashes).insert(actor, flash);
        }
    }

    /// Scales an actor's picture along each axis, and lets it spring back. Its box stays as it is.
    pub fn squash(&mut self, actor: ActorId, scale: Vec2, milliseconds: f32) {
        let check = |check: &mut Checker| {
            check.range("x", scale.x, SCALE);
            check.range("y", scale.y, SCALE);
        };
        if self.is_sound(check) && self.is_time(milliseconds) && self.exists(actor) {
            let looks = &mut self.state.view.looks;
            let squash = Jolt { began: looks.now, milliseconds, first: scale };
            Arc::make_mut(&mut looks.squashes).insert(actor, squash);
        }
    }

    /// Lets a string, or [`Words`], rise from a point and fade.
    pub fn float(&mut self, words: impl Into<Words>, position: Vec2, color: Color) {
        self.add_float(words.into(), position, FloatStyle { color, ..FloatStyle::default() });
    }

    /// The same, in a style.
    pub fn float_with(&mut self, words: impl Into<Words>, position: Vec2, style: &FloatStyle) {
        self.add_float(words.into(), position, style.clone());
    }

    /// Changes the light that is everywhere, over some time, until the level is left.
    pub fn set_ambient(&mut self, color: Color, milliseconds: f32) {
        if self.is_time(milliseconds) {
            self.state.view.looks.ambient = Some(Fade::new(self.ambient(), color, milliseconds));
        }
    }

    /// Covers all but the open screen with a colour, over some time. It stays until
    /// [`Self::fade_in`], or until another level is entered.
    pub fn fade_out(&mut self, color: Color, milliseconds: f32) {
        self.fade(None, color, milliseconds);
    }

    /// Takes away what [`Self::fade_out`] has put over the view, over some time.
    pub fn fade_in(&mut self, milliseconds: f32) {
        self.fade(None, Color::CLEAR, milliseconds);
    }

    /// Covers the view with a colour at once, and takes it away over some time.
    pub fn flash_view(&mut self, color: Color, milliseconds: f32) {
        self.fade(Some(color), Color::CLEAR, milliseconds);
    }

    pub(super) fn fade(&mut self, from: Option<Color>, to: Color, milliseconds: f32) {
        if self.is_time(milliseconds) {
            let veil = &mut self.state.view.looks.veil;
            *veil = Fade::new(from.unwrap_or(veil.color()), to, milliseconds);
        }
    }

    /// Fades in from what covered the world before, or else from black if the level asks for that.
    pub(super) fn fade_from(&mut self, old: &Self) {
        let (before, veil) = (old.state.view.looks.veil, &mut self.state.view.looks.veil);
        let was_out = before.to.alpha() > 0;
        if self.level.fade > 0.0 {
            *veil =
                Fade::new(if was_out { before.to } else { Color::BLACK }, veil.to, self.level.fade);
        } else if was_out {
            *veil = Fade::new(before.color(), veil.to, before.milliseconds);
        }
    }

    /// The light that is everywhere.
    pub(crate) fn ambient(&self) -> Color {
        self.state.view.looks.ambient.map_or(self.level.ambient, |ambient| ambient.color())
    }

    /// Whether a screen holds all that shows and sounds still. That of the game's end does not.
    pub(super) fn is_paused(&self) -> bool {
        !self.state.play.screens.is_empty() && self.state.play.outcome.is_none()
    }

    pub(super) fn age_looks(&mut self) {
        let stride = if self.is_paused() { 0.0 } else { self.tempo() };
        self.emit(stride);
        self.state.view.looks.advance(stride, &self.level.particles);
    }

    /// Lets go what the actors emit in the coming ticks, where it could come into view.
    fn emit(&mut self, stride: f64) {
        let (actors, view) = (&self.state.actors, &mut self.state.view);
        for (actor, traits) in actors.emitters() {
            let (bodies, slot, looks) = (&actors.bodies, actor.slot(), &mut view.looks);
            let kind =
                traits.emit.as_ref().and_then(|name| self.level.particles.get_key_value(name));
            let Some((name, kind)) = kind.filter(|_| bodies.is_active(slot)) else { continue };
            let (origin, seen) = (self.level.project(bodies.position(slot)), view.camera.visible());
            if !seen.grown(seen.size() / 2.0 + kind.reach()).contains(origin.0) {
                continue;
            }
            // Each has a phase of its own, so that slow emitters do not puff in step.
            let phase = f64::from(mix([slot.into()]) as u16) / 65536.0;
            let emitted_by = |time: f64| (time * kind.rate + phase) as u64;
            let count = emitted_by(looks.now + stride).saturating_sub(emitted_by(looks.now)) as u32;
            if count > 0 {
                let before = self.level.project(bodies.position(slot) - bodies.moved(slot));
                let burst = Burst {
                    born: looks.now,
                    origin,
                    trail: origin.0 - before.0,
                    count,
                    seed: looks.seed(),
                    direction: (kind.direction + traits.rotation) % 360.0,
                    tint: Color::WHITE,
                };
                looks.add_burst(name, burst);
            }
        }
    }

    fn add_float(&mut self, words: Words, position: Vec2, style: FloatStyle) {
        let check = |check: &mut Checker| {
            check.ok("text", words.check());
            check.ok("font", self.level.fonts.check(style.font.as_ref()));
            check.position(position.x, position.y);
            style.check(check);
        };
        if self.is_sound(check) {
            let (looks, origin) = (&mut self.state.view.looks, self.level.project(position));
            looks.add_float(Float { began: looks.now, origin, words, style });
        }
    }

    pub(super) fn is_time(&self, milliseconds: f32) -> bool {
        self.is_sound(|check| _ = check.range("ms", milliseconds, limits::MILLISECONDS))
    }
}
