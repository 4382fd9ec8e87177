//! Box2D 3 with its default settings, rotation locked and no inertia left in the solver.

use boxdd_sys::ffi::*;
use cuelight::prelude::{Body, Vec2, vec2};

use crate::{
    contestant::{Contestant, PIXELS_A_METRE},
    lure::Lure,
    scene::Scene,
};

/// What Box2D's manual recommends.
const SUB_STEPS: i32 = 4;

pub struct Box2d {
    world: b2WorldId,
    ids: Vec<b2BodyId>,
    image: Vec<u8>,
    lure: Option<Lure>,
}

fn metres(pixels: Vec2) -> b2Vec2 {
    b2Vec2 { x: pixels.x / PIXELS_A_METRE, y: pixels.y / PIXELS_A_METRE }
}

fn pixels(metres: b2Vec2) -> Vec2 {
    vec2(metres.x, metres.y) * PIXELS_A_METRE
}

// SAFETY, throughout: definitions come from Box2D's own defaults, and every id belongs to
// `world`, which lives until this is dropped.
impl Box2d {
    pub fn new(scene: &Scene) -> Self {
        let mut definition = unsafe { b2DefaultWorldDef() };
        definition.gravity = metres(vec2(0.0, scene.gravity));
        definition.enableSleep = scene.sleeping;
        let world = unsafe { b2CreateWorld(&definition) };
        let mut this = Self { world, ids: Vec::new(), image: Vec::new(), lure: scene.lure };
        for wall in scene.walls() {
            // Box2D takes the geometric mean of two frictions.
            let wall = Body {
                position: wall.centre(),
                size: wall.size(),
                elasticity: 0.0,
                ..scene.bodies[0]
            };
            this.add(&Body { velocity: Vec2::ZERO, ..wall }, b2BodyType_b2_staticBody);
        }
        for body in &scene.bodies {
            let id = this.add(body, b2BodyType_b2_dynamicBody);
            let mass =
                b2MassData { mass: body.mass, center: metres(Vec2::ZERO), rotationalInertia: 0.0 };
            unsafe { b2Body_SetMassData(id, mass) };
            this.ids.push(id);
        }
        this
    }

    fn add(&mut self, body: &Body, kind: b2BodyType) -> b2BodyId {
        let (mut definition, mut shape) = unsafe { (b2DefaultBodyDef(), b2DefaultShapeDef()) };
        definition.type_ = kind;
        definition.position = metres(body.position);
        definition.linearVelocity = metres(body.velocity);
        definition.motionLocks.angularZ = true;
        (shape.material.friction, shape.material.restitution) = (body.friction, body.elasticity);
        let half = metres(body.size / 2.0);
        unsafe {
            let id = b2CreateBody(self.world, &definition);
            b2CreatePolygonShape(id, &shape, &b2MakeBox(half.x, half.y));
            id
        }
    }
}

impl Contestant for Box2d {
    fn step(&mut self) {
        if let Some(velocity_at) = self.lure.as_mut().map(Lure::advance) {
            for &id in &self.ids {
                let velocity = velocity_at(pixels(unsafe { b2Body_GetPosition(id) }));
                unsafe { b2Body_SetLinearVelocity(id, metres(velocity)) };
            }
        }
        unsafe { b2World_Step(self.world, 1.0 / 60.0, SUB_STEPS) };
    }

    fn motions(&self) -> Vec<(Vec2, Vec2)> {
        let motion =
            |id| unsafe { (pixels(b2Body_GetPosition(id)), pixels(b2Body_GetLinearVelocity(id))) };
        self.ids.iter().copied().map(motion).collect()
    }

    fn checkpoint(&mut self) {
        loop {
            let room = self.image.len() as i32;
            let buffer = if room == 0 { std::ptr::null_mut() } else { self.image.as_mut_ptr() };
            let size = unsafe { b2World_Snapshot(self.world, buffer, room) };
            if size <= room {
                return assert!(unsafe { b2World_Restore(self.world, self.image.as_ptr(), size) });
            }
            self.image.resize(size as usize * 2, 0);
        }
    }

    fn foreign_bytes(&self) -> usize {
        unsafe { b2GetByteCount() as usize }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) };
    }
}
