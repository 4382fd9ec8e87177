//! Where a search has been, and what it never reached.

use std::collections::BTreeSet;

use cuelight_sim::internal::{
    actor::{ActorId, Component},
    base::{Color, Picture, Rect, Snapshot, Vec2},
    physics::Physics,
};

use crate::{engine::Engine, window::paint::Rasteriser};

/// The picture's longer side, at most.
const SIDE: f32 = 1024.0;
/// The side of a footprint in the picture, in pixels.
const PRINT: f32 = 4.0;

/// What a search has covered of the level that it started in.
pub struct Coverage {
    start: Engine,
    scale: f32,
    footprints: BTreeSet<[i32; 2]>,
    reached: BTreeSet<ActorId>,
}

impl Coverage {
    pub(super) fn new(start: Engine) -> Self {
        let scale = (SIDE / start.world().level().area().max_element()).min(2.0);
        Self { start, scale, footprints: BTreeSet::new(), reached: BTreeSet::new() }
    }

    pub(super) fn absorb(&mut self, footprints: &[Vec2], reached: &[ActorId]) {
        self.footprints.extend(
            footprints.iter().map(|place| (*place * self.scale / PRINT).as_ivec2().to_array()),
        );
        self.reached.extend(reached);
    }

    /// A line for each interactable that was never offered and each trigger that never ran.
    pub fn unreached(&self) -> Vec<String> {
        let world = self.start.world();
        let missed = self.targets().filter(|(actor, _)| !self.reached.contains(actor));
        let describe = |(actor, kind)| {
            let place = world.position(actor)?;
            Some(format!("{kind} `{}` at {}, {}", world.name(actor)?, place.x, place.y))
        };
        missed.filter_map(describe).collect()
    }

    /// The level from above: walls in grey, the player's steps in blue, its start in white, and the
    /// interactables and triggers in green if they were reached and in red if not.
    pub fn picture(&self) -> Picture {
        let world = self.start.world();
        let size = (world.level().area() * self.scale).ceil().max(Vec2::ONE);
        let (wall, floor) = (Color::rgb(0x5a6178), Color::rgb(0x14161f));
        let walls = Picture::from_fn(size.x as u32, size.y as u32, |x, y| {
            let place = (Vec2::new(x as f32, y as f32) + 0.5) / self.scale;
            let is_wall = world
                .map()
                .is_some_and(|map| map.cell_at(place).is_some_and(|cell| map.is_blocked(cell)));
            if is_wall { wall } else { floor }
        });
        let mut out = Snapshot::default();
        out.reset(walls.width(), walls.height(), floor);
        out.quad(out.view().corners(), Some(&std::sync::Arc::new(walls).into()), Color::WHITE);
        let place_of = |actor| {
            world.body(actor).map(|body| {
                Rect::centred(
                    body.position * self.scale,
                    (body.size * self.scale).max(Vec2::splat(3.0)),
                )
            })
        };

        let blocks = world
            .actors()
            .filter(|actor| world.body(*actor).is_some_and(|body| body.physics == Physics::Static));
        blocks.filter_map(place_of).for_each(|place| out.fill(place, wall));
        for [x, y] in &self.footprints {
            out.fill(
                Rect::new(Vec2::new(*x as f32, *y as f32) * PRINT, Vec2::splat(PRINT)),
                Color::rgb(0x3d7dd8).faded(0.7),
            );
        }
        let marks = self.targets().map(|(actor, _)| {
            (actor, if self.reached.contains(&actor) { 0x6cc551 } else { 0xff4040 })
        });
        for (actor, color) in marks.chain([(world.player(), 0xffffff)]) {
            place_of(actor).inspect(|place| out.fill(*place, Color::rgb(color)));
        }
        Rasteriser::default().draw(&out)
    }

    fn targets(&self) -> impl Iterator<Item = (ActorId, &'static str)> {
        let world = self.start.world();
        world.actors().filter_map(|actor| {
            world.traits(actor)?.components.iter().find_map(|component| match component {
                Component::Interactable(_) => Some((actor, "interactable")),
                Component::Trigger(_) => Some((actor, "trigger")),
                _ => None,
            })
        })
    }
}
