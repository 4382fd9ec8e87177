//! Which of its sprites an actor shows as it moves, and since when.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::World;
use crate::{
    actor::{ActorId, Poses, Traits},
    base::{Name, Vec2},
    interact::direction_of,
    physics::Physics,
};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pose {
    Own,
    Walk,
    Air,
    Up,
    Down,
    /// Facing up or down without moving, which shows a first frame.
    Halted,
}

/// Each actor's pose, and the age of the actors when it began.
pub(crate) type PoseTimes = Arc<BTreeMap<ActorId, (Pose, u32)>>;

/// What an actor shows now.
pub(crate) struct Stance<'a> {
    pub sprite: &'a Name,
    pub is_mirrored: bool,
    pub pose: Pose,
}

impl World {
    /// A step on the ground plane as a step in the picture.
    pub(crate) fn seen_as(&self, step: Vec2) -> Vec2 {
        self.map().map_or(step, |map| map.layout().project_step(step))
    }

    pub(crate) fn stance<'a>(&'a self, actor: ActorId, traits: &'a Traits) -> Option<Stance<'a>> {
        let own = traits.sprite.as_ref()?;
        let tagged = self.level.has_posed_sprites.then(|| self.level.sprites.get(own)?.poses());
        let (given, tagged) = (traits.poses.as_deref(), tagged.flatten());
        if given.is_none() && tagged.is_none() {
            return Some(Stance { sprite: own, is_mirrored: false, pose: Pose::Own });
        }
        let [idle, walk, air, up, down] =
            tagged.map_or([None; 5], |names| names.each_ref().map(Option::as_ref));
        let or_tagged = |pick: fn(&Poses) -> Option<&Name>, tagged| given.and_then(pick).or(tagged);
        let (bodies, slot) = (&self.state.actors.bodies, actor.slot());
        let player = self.settings_of(actor);
        let has_gravity = self.level.gravity != 0.0
            && bodies.get(slot).physics == Physics::Dynamic
            && !player.is_some_and(|player| player.pilot.is_climbing());
        // A rider's own velocity is none, and a patrol has only the way that it came.
        let way = if traits.is_roaming() { bodies.moved(slot) } else { bodies.velocity(slot) };
        let facing = self.seen_as(player.map_or(way, |player| direction_of(player.pilot.facing)));
        let is_moving = self.is_playing() && way != Vec2::ZERO;
        let is_upright = facing.y.abs() > facing.x.abs() * 1.01;
        let upright = |pose| if is_moving { pose } else { Pose::Halted };
        let (sprite, pose) = [
            (
                has_gravity && !bodies.on_ground(slot),
                or_tagged(|it| it.air.as_ref(), air),
                Pose::Air,
            ),
            (is_upright && facing.y < 0.0, or_tagged(|it| it.up.as_ref(), up), upright(Pose::Up)),
            (
                is_upright && facing.y > 0.0,
                or_tagged(|it| it.down.as_ref(), down),
                upright(Pose::Down),
            ),
            (is_moving, or_tagged(|it| it.walk.as_ref(), walk), Pose::Walk),
        ]
        .into_iter()
        .find_map(|(fits, sprite, pose)| sprite.filter(|_| fits).zip(Some(pose)))
        .unwrap_or((idle.unwrap_or(own), Pose::Own));
        let is_mirrored = given.is_none_or(|poses| poses.mirror) && facing.x < -0.001;
        Some(Stance { sprite, is_mirrored, pose })
    }

    /// For how many ticks an actor has shown the sprite of a pose.
    pub(crate) fn age_of_pose(&self, actor: ActorId, pose: Pose) -> u64 {
        let actors = &self.state.actors;
        match self.state.view.poses.get(&actor) {
            _ if pose == Pose::Halted => 0,
            None => actors.animation_age(actor),
            Some(&(noted, _)) if noted != pose => 0,
            Some(&(_, since)) => {
                actors.animation_age(actor).min(actors.age.wrapping_sub(since).into())
            }
        }
    }

    pub(super) fn note_poses(&mut self) {
        let actors = &self.state.actors;
        for actor in actors.posed() {
            let Some(stance) = self.traits(actor).and_then(|traits| self.stance(actor, traits))
            else {
                continue;
            };
            let pose = stance.pose;
            if pose != self.state.view.poses.get(&actor).map_or(Pose::Own, |(noted, _)| *noted) {
                Arc::make_mut(&mut self.state.view.poses).insert(actor, (pose, actors.age));
            }
        }
        let is_gone = |actor: &ActorId| !actors.is_posed(*actor);
        if self.state.view.poses.keys().any(is_gone) {
            Arc::make_mut(&mut self.state.view.poses).retain(|actor, _| !is_gone(actor));
        }
    }
}
