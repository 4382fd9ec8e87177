//! The first look at a tick: what each awake body can reach, and whether a wall is there.

use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

use super::{
    bodies::Bodies,
    body::{Obstacle, Surroundings},
    bounds::{Bounds, SKIN, Side, X, Y, along},
    lists::{make_room, refit},
    scratch::Reaches,
    solver::{MARGIN, MOST_SHOVE, Stance},
    store::{Build, Motion, flag},
    walls::Walls,
};
use crate::base::{Rect, TICK, Terrain, limits};

/// The way out of each side of a box: its left, top, right and bottom.
const OUTWARDS: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 1.0);

impl Bodies {
    /// Finds what each awake body can reach, waking the sleepers there, and theirs in turn.
    pub(super) fn find_reaches<T: Terrain>(
        &mut self,
        surroundings: &Surroundings<T>,
        reaches: &mut Reaches,
    ) {
        reaches.boxes.clear();
        reaches.stances.clear();
        reaches.near_walls.clear();
        let mut shared_layers = u32::MAX;
        while reaches.boxes.len() < self.awake.len() {
            let first = reaches.boxes.len();
            shared_layers &= self.measure(surroundings.gravity, &mut reaches.boxes);
            self.look_around(surroundings, first, reaches);
            self.wake_now(&mut reaches.disturbed);
        }
        reaches.all_collide = shared_layers != 0;
        for (slot, way) in reaches.escapes.drain(..) {
            self.store.motion_mut(slot).position += way;
        }
        self.tick.walls_changed = false;
    }

    /// Adds the boxes that are missing, and returns the layers that all those bodies are on and mask.
    fn measure(&self, gravity: f32, boxes: &mut Vec<Rect>) -> u32 {
        let (motions, builds) = (&self.store.motions[..], &self.store.builds[..]);
        let mut shared_layers = u32::MAX;
        make_room(boxes, self.awake.len());
        boxes.extend(self.awake[boxes.len()..].iter().map(|&slot| {
            let build = &builds[slot as usize];
            shared_layers &= build.layers & build.mask;
            reach_of(&motions[slot as usize], build, gravity)
        }));
        shared_layers
    }

    /// Looks for walls and sleepers in the boxes from one place on.
    fn look_around<T: Terrain>(
        &self,
        surroundings: &Surroundings<T>,
        first: usize,
        reaches: &mut Reaches,
    ) {
        let walls = self.walls(surroundings);
        let (is_bare, area) = (walls.is_bare(), surroundings.area);
        refit(&mut reaches.stances, self.awake.len(), Stance::Clear);
        let edges = Vec4::new(0.0, 0.0, area.x, area.y) * OUTWARDS;
        let is_at_edge = |Rect { min, max }: &Rect| {
            (Vec4::new(min.x, min.y, max.x, max.y) * OUTWARDS).cmpge(edges).any()
        };
        let mut rest = reaches.boxes.iter_mut().enumerate().skip(first);
        // With no walls most are passed over, in a loop that holds nothing else.
        while let Some((place, reach)) = rest.find(|(_, reach)| !is_bare || is_at_edge(reach)) {
            let slot = self.awake[place];
            let (motion, build) = (self.store.motion(slot), self.store.build(slot));
            let is_suspect = self.tick.walls_changed || motion.is(flag::PLACED);
            if !is_suspect
                && let Some(stance) = coasting(motion, build, reach, surroundings.gravity, &walls)
            {
                reaches.stances[place] = stance;
            } else if is_at_edge(reach) || walls.any(reach) {
                reaches.stances[place] = Stance::NearWall;
                reaches.near_walls.push(place as u32);
                if is_suspect && !motion.is(flag::CRUSHED) {
                    let way = walls.escape(&self.mover(slot));
                    reaches.escapes.extend((way != DVec2::ZERO).then_some((slot, way)));
                    *reach = reach_of(
                        &Motion { position: motion.position + way, ..*motion },
                        build,
                        surroundings.gravity,
                    );
                }
            }
        }
        if !self.space.sleepers.is_empty() {
            for (reach, &slot) in reaches.boxes.iter().zip(&*self.awake).skip(first) {
                self.space.sleepers.each(reach, |other| {
                    if self.store.build(slot).collides_with(self.store.build(other)) {
                        reaches.disturbed.push(other);
                    }
                });
            }
        }
    }
}

/// A box around all that a body may touch in the coming tick, unless something drives it further.
#[inline(always)]
fn reach_of(motion: &Motion, build: &Build, gravity: f32) -> Rect {
    let twice = |vector: Vec2| Vec4::new(vector.x, vector.y, vector.x, vector.y);
    let fall = Vec4::new(0.0, -TICK / 2.0, 0.0, TICK / 2.0) * (gravity * build.gravity_scale);
    let course = ((twice(motion.velocity) * OUTWARDS + fall) * TICK)
        .clamp(Vec4::ZERO, Vec4::splat(2.0 * TICK * limits::SPEED));
    let mut extent = twice(build.size) * 0.5 + course + MARGIN;
    if motion.is(flag::RIDING | flag::TANGLED) {
        // Both ways, for a platform may turn round.
        extent += twice(motion.moved.abs())
            + if motion.is(flag::TANGLED) { MOST_SHOVE as f32 } else { 0.0 };
    }
    let sides = twice(motion.position.as_vec2()) + extent * OUTWARDS;
    Rect { min: sides.xy(), max: sides.zw() }
}

/// The stance of a body on a level floor that will not end, slow it or bring it to a wall in this tick.
#[inline(always)]
fn coasting<T: Terrain>(
    motion: &Motion,
    build: &Build,
    reach: &Rect,
    gravity: f32,
    walls: &Walls<T>,
) -> Option<Stance> {
    let is_settled =
        motion.flags & (flag::ON_GROUND | flag::CRUSHED | flag::DROPPING) == flag::ON_GROUND;
    if !is_settled || motion.velocity.y != 0.0 || gravity * build.gravity_scale <= 0.0 {
        return None;
    }
    let feels_friction = motion.velocity.x != 0.0 && !motion.is(flag::DRIVEN);
    let region = Bounds { min: reach.min.as_dvec2(), max: reach.max.as_dvec2() };
    let is_inside = region.min.cmpgt(DVec2::ZERO).all() && region.max.x < walls.area().max.x;
    if !is_inside || feels_friction && build.friction > 0.0 {
        return None;
    }
    // Looking tiles up is most of the cost, and they are the same until a side crosses a column's.
    if motion.is(flag::ON_TILES)
        && walls.keeps_to_its_columns(reach, build.size.x)
        && !walls.any_body(reach)
    {
        return Some(Stance::CoastingOnTiles);
    }
    let end = Bounds::centred(motion.position + along(X, motion.flight(0.0).1.x), build.size);
    let mut is_held = walls.room_to_edge(&end, Y, Side::Ahead).abs() <= SKIN;
    let (mut is_plain, mut is_tiled) = (true, !is_held);
    walls.each(&region, build, |wall| {
        let is_rough =
            matches!(wall.obstacle, Obstacle::Body(slot) if walls.store.build(slot).friction > 0.0);
        let is_flush = end.gap(&wall.bounds, Y, Side::Ahead).abs() <= SKIN;
        is_plain &= is_flush
            & !wall.is_slope()
            & (wall.moved == DVec2::ZERO)
            & !(is_rough & feels_friction);
        is_held |= end.depth(&wall.bounds).x > SKIN;
        is_tiled &= walls.fills_its_column(wall);
    });
    (is_plain && is_held).then_some(if is_tiled {
        Stance::CoastingOnTiles
    } else {
        Stance::Coasting
    })
}
