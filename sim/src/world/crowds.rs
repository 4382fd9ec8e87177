//! Many actors at once: reading them, steering them, and finding those in a circle.

use super::{World, motion::surroundings};
use crate::{
    actor::{ActorId, Member},
    base::{Rect, Vec2, limits},
    flow::Way,
};

impl World {
    /// The active actors with a tag, oldest first. It allocates nothing.
    #[inline]
    pub fn crowd(&self, tag: &str) -> impl Iterator<Item = Member> + use<'_> {
        let actors = &self.state.actors;
        actors.tagged(tag).filter_map(|id| actors.member(id))
    }

    /// Gives each of a [`crowd`](Self::crowd) the velocity that `choose` gives it.
    pub fn steer(&mut self, tag: &str, mut choose: impl FnMut(Member) -> Vec2) {
        let steered = self.state.actors.steer(tag, |_, member| choose(member));
        self.accept_steering(steered);
    }

    /// Like [`steer`](Self::steer), with each one's way round the walls to the nearest of some
    /// goals. They share one search. With no goals it does nothing.
    pub fn steer_towards(
        &mut self,
        tag: &str,
        goals: &[Vec2],
        choose: impl FnMut(Member, Way) -> Vec2,
    ) {
        if self.accepts_goals(goals) {
            let surroundings = surroundings(&self.level, &self.map);
            let steered = self.state.actors.steer_towards(tag, goals, &surroundings, choose);
            self.accept_steering(steered);
        }
    }

    /// One actor's way round the walls to the nearest of some goals, if there are any.
    pub fn way(&mut self, actor: ActorId, goals: &[Vec2]) -> Option<Way> {
        let slot = self.state.actors.live(actor).filter(|_| self.accepts_goals(goals))?;
        Some(self.state.actors.way(slot, goals, &surroundings(&self.level, &self.map)))
    }

    /// The active actors whose boxes are nearer to a point than `radius`, oldest first.
    pub fn actors_within(&self, centre: Vec2, radius: f32) -> Vec<ActorId> {
        let is_sound = self.is_sound(|check| {
            check.position(centre.x, centre.y);
            check.range("radius", radius, limits::RADIUS);
        });
        if !is_sound {
            return Vec::new();
        }
        // The margin is for rounding, far from the origin.
        let mut found = self.actors_in(Rect::centred(centre, Vec2::splat(2.0 * radius + 1.0)));
        found.retain(|actor| self.state.actors.bodies.rect(actor.slot()).distance(centre) < radius);
        found
    }

    fn accepts_goals(&self, goals: &[Vec2]) -> bool {
        !goals.is_empty()
            && self.is_sound(|check| goals.iter().for_each(|at| _ = check.position(at.x, at.y)))
    }

    fn accept_steering(&self, steered: Result<(), Vec2>) {
        self.accept(steered.map_err(|velocity| format!("{velocity} is not a velocity")));
    }
}
