//! Finding the way on foot to something worth going to, for a player who is seen from above.

use std::collections::VecDeque;

use cuelight_sim::internal::{
    actor::{ActorId, Component},
    base::{Random, Rect, Vec2, vec2},
    control::Control,
    physics::Physics,
    world::World,
};

/// How many points of the lattice are looked at on each side of the player.
const SIGHT: f32 = 64.0;
/// Where there are more actors about than this, no way is sought.
const MOST_ACTORS: usize = 1000;
const WAYS: [[i32; 2]; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

pub(super) struct Errand {
    /// The corners of the way. Each lies straight across or down from the one before.
    pub corners: Vec<Vec2>,
    /// What is just past the last.
    pub target: Option<ActorId>,
}

/// The places around a player at which it might stand.
struct Lattice {
    origin: Vec2,
    step: Vec2,
    size: [i32; 2],
    points: Vec<Point>,
}

#[derive(Clone, Copy, Default)]
struct Point {
    is_barred: bool,
    /// The target that is at hand here, counted from 1.
    beside: u16,
    /// The way by which it was reached, counted from 1.
    entry: u8,
}

impl Errand {
    /// To a trigger or an interactable that a player can walk to, or else to any place. One who
    /// `is_curious` also goes to actors with a name or a tag, to which game code may give a meaning.
    pub fn plan(
        world: &World,
        player: ActorId,
        is_curious: bool,
        random: &mut Random,
    ) -> Option<Self> {
        let (body, control) = (world.body(player)?, world.settings_of(player)?.steering.control);
        let mut lattice = Lattice::around(world, body.position, control == Control::Grid)?;
        let (half, is_wary) = (body.size / 2.0 - 0.01, random.chance(0.75));
        let mut targets = world.actors_in(
            Rect::new(lattice.origin, lattice.place(lattice.size) - lattice.origin)
                .grown(lattice.step),
        );
        targets.retain(|actor| *actor != player);
        if targets.len() > MOST_ACTORS {
            return None;
        }
        // Where two are at hand, the later one counts.
        random.shuffle(&mut targets);
        for (index, actor) in targets.iter().enumerate() {
            let (own, traits) = (world.body(*actor)?, world.traits(*actor)?);
            let place = Rect::centred(own.position, own.size).grown(half);
            let is_trigger = traits.components.iter().any(|it| matches!(it, Component::Trigger(_)));
            let reach = traits.components.iter().find_map(|component| match component {
                Component::Interactable(offer) => {
                    Some(Rect::centred(own.position, Vec2::splat(offer.radius)))
                }
                _ => None,
            });
            let is_known = || {
                !traits.tags.is_empty()
                    || world.name(*actor).is_some_and(|name| !name.starts_with('#'))
            };
            if is_trigger || reach.is_some() || (is_curious && is_known()) {
                let near = place.grown(lattice.step + 0.02);
                lattice.mark(reach.map_or(near, |reach| reach.union(&near)), |it| {
                    it.beside = index as u16 + 1
                });
            }
            if own.physics == Physics::Static || (is_trigger && is_wary) {
                lattice.mark(place, |point| point.is_barred = true);
            }
        }

        let is_wall = |place: Vec2| {
            let corners = Rect::centred(place, 2.0 * half).corners();
            world.map().is_some_and(|map| {
                corners.iter().any(|it| map.cell_at(*it).is_some_and(|cell| map.is_blocked(cell)))
            })
        };
        let reached = lattice.flood(lattice.nearest(body.position), is_wall);
        let mut is_met = vec![false; targets.len() + 1];
        let is_first = |at: &&[i32; 2]| {
            !std::mem::replace(&mut is_met[usize::from(lattice.point(**at).beside)], true)
        };
        let firsts = Vec::from_iter(
            reached.iter().filter(|at| lattice.point(**at).beside > 0).filter(is_first),
        );
        let chosen = random.pick(&firsts).copied().filter(|_| random.chance(0.85));
        let target = chosen.map(|at| targets[usize::from(lattice.point(*at).beside) - 1]);
        Some(Self {
            corners: lattice.corners_to(*chosen.or_else(|| random.pick(&reached))?),
            target,
        })
    }
}

impl Lattice {
    /// With a point in the middle of each tile, and in a small level also between those.
    fn around(world: &World, centre: Vec2, is_on_grid: bool) -> Option<Self> {
        let (tile, area) = (
            world.map().map_or(Vec2::splat(16.0), |map| map.layout().cell_size()),
            world.level().area(),
        );
        let step =
            if is_on_grid || (area / tile).element_product() > 1500.0 { tile } else { tile / 2.0 };
        let phase = if is_on_grid { centre } else { tile / 2.0 };
        let origin =
            ((((centre - SIGHT * step).max(Vec2::ONE)) - phase) / step).ceil() * step + phase;
        let size =
            (((centre + SIGHT * step).min(area) - origin) / step).ceil().as_ivec2().to_array();
        let count = size.iter().all(|side| *side > 0).then(|| (size[0] * size[1]) as usize)?;
        Some(Self { origin, step, size, points: vec![Point::default(); count] })
    }

    fn place(&self, [column, row]: [i32; 2]) -> Vec2 {
        self.origin + vec2(column as f32, row as f32) * self.step
    }

    fn nearest(&self, place: Vec2) -> [i32; 2] {
        let at = ((place - self.origin) / self.step).round().as_ivec2().to_array();
        [0, 1].map(|axis| at[axis].clamp(0, self.size[axis] - 1))
    }

    fn index(&self, [column, row]: [i32; 2]) -> Option<usize> {
        let is_inside = (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row);
        is_inside.then(|| (row * self.size[0] + column) as usize)
    }

    fn point(&self, at: [i32; 2]) -> Point {
        self.index(at).map_or(Point::default(), |index| self.points[index])
    }

    fn mark(&mut self, area: Rect, mark: impl Fn(&mut Point)) {
        let [first, last] = [area.min, area.max].map(|corner| self.nearest(corner));
        for at in (first[1]..=last[1])
            .flat_map(|row| (first[0]..=last[0]).map(move |column| [column, row]))
        {
            if let Some(index) = self.index(at).filter(|_| area.contains(self.place(at))) {
                mark(&mut self.points[index]);
            }
        }
    }

    /// The points that can be walked to, the nearest first.
    fn flood(&mut self, from: [i32; 2], is_wall: impl Fn(Vec2) -> bool) -> Vec<[i32; 2]> {
        let (mut open, mut reached) = (VecDeque::from([from]), Vec::new());
        self.index(from).inspect(|index| self.points[*index].is_barred = true);
        while let Some(at) = open.pop_front() {
            reached.push(at);
            for (entry, [across, down]) in (1..).zip(WAYS) {
                let next = [at[0] + across, at[1] + down];
                let Some(index) = self.index(next).filter(|it| !self.points[*it].is_barred) else {
                    continue;
                };
                self.points[index].is_barred = true;
                if !is_wall(self.place(next)) {
                    self.points[index].entry = entry;
                    open.push_back(next);
                }
            }
        }
        reached
    }

    fn corners_to(&self, mut at: [i32; 2]) -> Vec<Vec2> {
        let (mut corners, mut heading) = (Vec::new(), u8::MAX);
        loop {
            let entry = self.point(at).entry;
            corners
                .extend((std::mem::replace(&mut heading, entry) != entry).then(|| self.place(at)));
            let Some(way) = usize::from(entry).checked_sub(1) else { break };
            at = [0, 1].map(|axis| at[axis] - WAYS[way][axis]);
        }
        corners.reverse();
        corners
    }
}
