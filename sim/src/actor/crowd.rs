//! Reading and steering many actors in one pass.

use super::{slots::ActorId, store::Actors};
use crate::{
    base::{Terrain, Vec2},
    flow::{Flows, Ground, Way},
    physics::Surroundings,
};

/// One of the active actors with a tag.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "actors: [{ x: 40, y: 40, tags: [bat] }]");
/// # let world = game.world_mut();
/// let lowest = world.crowd("bat").map(|bat: Member| bat.position.y).reduce(f32::max);
/// assert_eq!(lowest, Some(40.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Which actor it is.
    pub id: ActorId,
    /// The centre of its box.
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
}

impl Actors {
    /// A living actor, if it is active.
    #[inline]
    pub fn member(&self, id: ActorId) -> Option<Member> {
        let (bodies, slot) = (&self.bodies, id.slot());
        let (position, velocity) = (bodies.position(slot), bodies.velocity(slot));
        bodies.is_active(slot).then_some(Member { id, position, velocity })
    }

    /// Gives each active actor with a tag the velocity that `choose` gives it, up to the first
    /// that is no velocity, which is the error.
    #[inline]
    pub fn steer(
        &mut self,
        tag: &str,
        mut choose: impl FnMut(&Self, Member) -> Vec2,
    ) -> Result<(), Vec2> {
        for &id in self.rosters.tags.get(tag).cloned().iter().flat_map(|roster| roster.iter()) {
            if let Some(member) = self.member(id) {
                let velocity = choose(self, member);
                if !velocity.is_finite() {
                    return Err(velocity);
                }
                self.set_velocity(id.slot(), velocity);
            }
        }
        Ok(())
    }

    /// Like [`steer`](Self::steer), with each one's way to some goals. There must be at least one.
    #[inline]
    pub fn steer_towards<T: Terrain>(
        &mut self,
        tag: &str,
        goals: &[Vec2],
        surroundings: &Surroundings<T>,
        mut choose: impl FnMut(Member, Way) -> Vec2,
    ) -> Result<(), Vec2> {
        self.with_flows(|actors, flows| {
            let mut guide = flows.towards(goals, &actors.bodies);
            actors.steer(tag, |actors, member| {
                let slot = member.id.slot();
                choose(member, actors.on_ground(surroundings, |ground| guide.way(slot, ground)))
            })
        })
    }

    /// The way of the body in a slot to some goals. There must be at least one.
    pub fn way<T: Terrain>(
        &mut self,
        slot: u32,
        goals: &[Vec2],
        surroundings: &Surroundings<T>,
    ) -> Way {
        self.with_flows(|actors, flows| {
            let mut guide = flows.towards(goals, &actors.bodies);
            actors.on_ground(surroundings, |ground| guide.way(slot, ground))
        })
    }

    /// Steers each actor with a `chase` for the coming tick.
    pub fn advance_chasers<T: Terrain>(
        &mut self,
        players: impl Iterator<Item = ActorId> + Clone,
        surroundings: &Surroundings<T>,
    ) {
        if self.rosters.chasers.is_empty() {
            return;
        }
        self.with_flows(|actors, flows| {
            let mut goals = std::mem::take(&mut actors.goals);
            for (name, pack) in actors.rosters.chasers.clone().iter() {
                let named = name.as_ref().and_then(|name| actors.find(name));
                let quarry = players.clone().filter(|_| name.is_none()).chain(named);
                let living = quarry.filter(|id| actors.live(*id).is_some());
                goals.extend(living.filter_map(|id| Some(actors.member(id)?.position)));
                let mut guide = flows.towards(&goals, &actors.bodies);
                for slot in pack.iter().map(|id| id.slot()) {
                    if let Some(Some(found)) = actors.slots.get(slot as usize)
                        && let Some(chase) = found.traits.chase()
                        && actors.bodies.is_active(slot)
                    {
                        let wish = actors
                            .on_ground(surroundings, |ground| chase.wish(slot, &mut guide, ground));
                        chase.pursue(slot, wish, &mut actors.bodies, surroundings);
                    }
                }
                goals.clear();
            }
            actors.goals = goals;
        });
    }

    #[inline]
    fn with_flows<R>(&mut self, work: impl FnOnce(&mut Self, &mut Flows) -> R) -> R {
        let mut flows = std::mem::take(&mut self.flows);
        let result = work(self, &mut flows);
        self.flows = flows;
        result
    }

    #[inline]
    fn on_ground<T, R>(
        &self,
        surroundings: &Surroundings<T>,
        look: impl FnOnce(&Ground<T>) -> R,
    ) -> R {
        let stands = |slot| self.in_slot(slot).is_some_and(|(_, traits)| !traits.is_roaming());
        look(&Ground { surroundings, bodies: &self.bodies, stands: &stands })
    }
}
