use super::World;
use crate::{
    action::{Display, Target},
    actor::ActorId,
    base::Vec2,
    sound::{Place, Playback},
};

impl World {
    /// Applies an effect that only shows or sounds, to the actor that it is aimed at, if any.
    /// `own` is where the one that ran the action stood.
    pub(super) fn display(&mut self, display: &Display, aimed: Option<ActorId>, own: Vec2) {
        let is_own = matches!(display.target(), Some(Target::Own));
        let actor = aimed.filter(|actor| !is_own || *actor != ActorId::NONE).unwrap_or(self.who());
        // An action may remove its actor first, and sparks should still fly where that was.
        let point = self.position(actor).or(is_own.then_some(own));
        match (display, point) {
            (Display::Burst(name, spray, _), Some(point)) => self.burst_with(name, point, *spray),
            (Display::Flash(_, color, milliseconds), _) => self.flash(actor, *color, *milliseconds),
            (Display::Squash(_, scale, milliseconds), _) => {
                self.squash(actor, *scale, *milliseconds)
            }
            (Display::Float(template, style, _), Some(point)) => {
                let above = self.body(actor).map_or(0.0, |body| body.size.y / 2.0);
                self.float_with(self.words_of(template), point - Vec2::Y * above, style)
            }
            (Display::Ambient(color, milliseconds), _) => self.set_ambient(*color, *milliseconds),
            (&Display::Fade { from, to, milliseconds }, _) => self.fade(from, to, milliseconds),
            (Display::Play(sound, how, None), _) => self.play_with(sound, *how),
            (Display::Play(sound, how, _), Some(point)) => {
                self.play_with(sound, Playback { place: Place::Point(point), ..*how })
            }
            (Display::Loop(sound, how, at), _) => {
                let place = if at.is_some() { Place::Actor(actor) } else { Place::Nowhere };
                self.start_loop(sound, Playback { place, ..*how })
            }
            (Display::Stop(sound), _) => self.stop_loop(sound),
            (Display::Burst(..) | Display::Float(..) | Display::Play(..), None) => {}
        }
    }
}
