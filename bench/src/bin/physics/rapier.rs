//! rapier2d with its default settings, and rotation locked.

use cuelight::prelude::{Vec2, vec2};
use rapier2d::prelude::*;

use crate::{
    contestant::{Contestant, PIXELS_A_METRE},
    lure::Lure,
    scene::Scene,
};

pub struct Rapier {
    world: PhysicsWorld,
    handles: Vec<RigidBodyHandle>,
    lure: Option<Lure>,
}

fn metres(pixels: Vec2) -> Vector {
    Vector::new(pixels.x, pixels.y) / PIXELS_A_METRE
}

fn pixels(metres: Vector) -> Vec2 {
    vec2(metres.x, metres.y) * PIXELS_A_METRE
}

/// A box whose pairs take the larger elasticity and friction, as Cuelight's do.
fn cuboid(size: Vec2) -> ColliderBuilder {
    let half = metres(size / 2.0);
    ColliderBuilder::cuboid(half.x, half.y)
        .friction(0.0)
        .friction_combine_rule(CoefficientCombineRule::Max)
        .restitution_combine_rule(CoefficientCombineRule::Max)
}

impl Rapier {
    pub fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = metres(vec2(0.0, scene.gravity));
        for wall in scene.walls() {
            world.insert_collider(cuboid(wall.size()).translation(metres(wall.centre())), None);
        }
        let handles = scene.bodies.iter().map(|body| {
            let rigid = RigidBodyBuilder::dynamic().lock_rotations().can_sleep(scene.sleeping);
            let rigid = rigid.translation(metres(body.position)).linvel(metres(body.velocity));
            let shape = cuboid(body.size).mass(body.mass).restitution(body.elasticity);
            world.insert(rigid, shape.friction(body.friction)).0
        });
        Self { handles: handles.collect(), world, lure: scene.lure }
    }
}

impl Contestant for Rapier {
    fn step(&mut self) {
        if let Some(velocity_at) = self.lure.as_mut().map(Lure::advance) {
            for &handle in &self.handles {
                let body = &mut self.world.bodies[handle];
                body.set_linvel(metres(velocity_at(pixels(body.translation()))), true);
            }
        }
        self.world.step();
    }

    fn motions(&self) -> Vec<(Vec2, Vec2)> {
        let bodies = self.handles.iter().map(|&handle| &self.world.bodies[handle]);
        bodies.map(|body| (pixels(body.translation()), pixels(body.linvel()))).collect()
    }

    fn checkpoint(&mut self) {
        let PhysicsWorld { bodies, colliders, islands, broad_phase, narrow_phase, .. } =
            &mut self.world;
        let copy = (
            bodies.clone(),
            colliders.clone(),
            islands.clone(),
            broad_phase.clone(),
            narrow_phase.clone(),
        );
        (*bodies, *colliders, *islands, *broad_phase, *narrow_phase) = copy.clone();
    }
}
