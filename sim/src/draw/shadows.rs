//! What a light reaches past the walls around it.
//!
//! A wall casts its shadow from the sides that face away from the light, so it is lit itself.

use super::{Canvas, rows};
use crate::{
    base::{Cell, Rect, Terrain, Vec2, limits, vec2},
    map::TileMap,
    physics::Physics,
    world::World,
};

/// A side of a wall, on the ground plane.
type Side = [Vec2; 2];

/// All that lies behind one side of a wall, in view pixels from the light.
struct Shadow {
    /// A point is inside if for each of these its dot product with the first reaches the second.
    bounds: [(Vec2, f32); 3],
    /// The least and the greatest height that it reaches.
    heights: [f32; 2],
}

/// Adds the boxes of `seen`, a part of the view, that a light at a point of the ground reaches.
/// `own` is the slot of the actor that carries it.
pub(super) fn add_lit(
    canvas: &Canvas,
    (ground, radius): (Vec2, f32),
    own: Option<u32>,
    seen: Rect,
    lit: &mut Vec<Rect>,
) {
    let (world, centre) = (canvas.world, canvas.to_view(ground));
    // Only a wall between the light and the view can shadow what is seen.
    let between = canvas.ground_in_view(Vec2::ZERO).union(&Rect::new(ground, Vec2::ZERO));
    let near = Rect::centred(ground, Vec2::splat(2.0 * radius)).intersection(&between);
    let mut sides = Vec::new();
    if let Some(near) = near {
        let map = world.map().filter(|map| map.layout().collides());
        map.inspect(|map| add_sides_of_tiles(map, ground, near, &mut sides));
        add_sides_of_actors(world, ground, near, own, &mut sides);
    }
    let shadows = sides.iter().map(|side| side.map(|end| canvas.to_view(end) - centre));
    let shadows = Vec::from_iter(shadows.filter_map(Shadow::behind));

    let mut dark = Vec::new();
    let cross = &mut |y: f32, row: &mut Vec<rows::Stretch>| {
        dark.clear();
        dark.extend(shadows.iter().filter_map(|shadow| shadow.cross(y - centre.y)));
        dark.sort_unstable_by(|one, other| one[0].total_cmp(&other[0]));
        let mut from = f32::NEG_INFINITY;
        for &[left, right] in dark.iter().chain(&[[f32::INFINITY; 2]]) {
            // Shadows that meet at a corner leave no sliver between them.
            if left > from + 0.01 {
                row.push([centre.x + from, centre.x + left]);
            }
            from = from.max(right);
        }
    };
    rows::each_box(seen, cross, &mut |place| lit.push(place));
}

impl Shadow {
    fn behind([mut a, mut b]: [Vec2; 2]) -> Option<Self> {
        if a.perp_dot(b) < 0.0 {
            (a, b) = (b, a);
        }
        let (top, bottom, away) = (a.y.min(b.y), a.y.max(b.y), (a - b).perp());
        (a.perp_dot(b) > 0.0).then(|| Self {
            bounds: [(a.perp(), 0.0), (-b.perp(), 0.0), (away, away.dot(a))],
            heights: [
                if top < 0.0 { f32::MIN } else { top },
                if bottom > 0.0 { f32::MAX } else { bottom },
            ],
        })
    }

    /// Its stretch at a height.
    #[inline]
    fn cross(&self, y: f32) -> Option<rows::Stretch> {
        if y < self.heights[0] || y > self.heights[1] {
            return None;
        }
        let [mut left, mut right] = [f32::NEG_INFINITY, f32::INFINITY];
        for (normal, least) in self.bounds {
            let lacking = least - normal.y * y;
            if normal.x > 0.0 {
                left = left.max(lacking / normal.x);
            } else if normal.x < 0.0 {
                right = right.min(lacking / normal.x);
            } else if lacking > 0.0 {
                return None;
            }
        }
        (left < right).then_some([left, right])
    }
}

/// The far sides of the opaque cells, where they border on open ones, joined into straight runs.
/// The light's own cell counts as open, so that a torch can stand in a wall.
fn add_sides_of_tiles(map: &TileMap, light: Vec2, near: Rect, sides: &mut Vec<Side>) {
    let cell_of = |point: Vec2| (point / map.cell_size()).floor().as_ivec2();
    let own = cell_of(light);
    let first = cell_of(near.min).max(own - limits::SHADOW_CELLS) - 1;
    let last = cell_of(near.max).min(own + limits::SHADOW_CELLS) + 1;
    let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| glam::ivec2(x, y)));
    let walls = Vec::from_iter(cells.map(|at| at != own && map.is_opaque(Cell::new(at.x, at.y))));
    let is_wall = |at: glam::IVec2| {
        walls[((at.y - first.y) * (last.x - first.x + 1) + at.x - first.x) as usize]
    };
    for (across, along) in [(0, 1), (1, 0)] {
        let at = |line, step| {
            if across == 0 { glam::ivec2(line, step) } else { glam::ivec2(step, line) }
        };
        for line in first[across] + 1..=last[across] {
            let (nearer, further) =
                if line > own[across] { (line - 1, line) } else { (line, line - 1) };
            let mut start = None;
            for step in first[along]..=last[along] + 1 {
                let is_side =
                    step <= last[along] && is_wall(at(nearer, step)) && !is_wall(at(further, step));
                if is_side {
                    start.get_or_insert(step);
                } else if let Some(start) = start.take() {
                    sides.push([start, step].map(|end| at(line, end).as_vec2() * map.cell_size()));
                }
            }
        }
    }
}

/// The far sides of the static actors, but for any that the light is in.
fn add_sides_of_actors(
    world: &World,
    light: Vec2,
    near: Rect,
    own: Option<u32>,
    sides: &mut Vec<Side>,
) {
    let bodies = &world.state.actors.bodies;
    bodies.overlapping(near, |slot| {
        let (body, place @ Rect { min, max }) = (bodies.get(slot), bodies.rect(slot));
        let is_wall = body.physics == Physics::Static && !body.one_way;
        if is_wall && own != Some(slot) && !place.contains(light) {
            let (top_right, bottom_left) = (vec2(max.x, min.y), vec2(min.x, max.y));
            let all = [
                (light.y > min.y, [min, top_right]),
                (light.x < max.x, [top_right, max]),
                (light.y < max.y, [max, bottom_left]),
                (light.x > min.x, [bottom_left, min]),
            ];
            sides.extend(all.into_iter().filter_map(|(is_far, side)| is_far.then_some(side)));
        }
    });
}
