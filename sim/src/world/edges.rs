//! Walking over a level's edge into its neighbour.

use super::{Entry, Request, World};
use crate::{
    base::{Cell, Name, PLAYERS, Rect, TICK, Terrain, TileShape, Vec2},
    control::{Control, Pilot, WAYS},
    physics::Physics,
};

/// A box that is this near to an edge or this far into a wall only touches it.
const TOUCH: f32 = 0.25;
/// The least speed that counts as heading somewhere.
const CRAWL: f32 = 0.5;

/// A player as it comes over the edge of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Crossing {
    seat: usize,
    /// Where it was on the edge, in the new level.
    place: Vec2,
    /// The unit vector across the edge.
    way: Vec2,
    velocity: Vec2,
    pilot: Pilot,
}

/// A player's move in this tick, as it would be without walls.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    from: Vec2,
    velocity: Vec2,
}

/// By seat.
pub(super) type Strides = [Stride; PLAYERS.len()];

impl World {
    /// Where the players are before they are steered, if this level has neighbours.
    pub(super) fn begin_strides(&self) -> Option<Strides> {
        self.level.site.as_ref().filter(|site| !site.neighbours.is_empty())?;
        let from = |seat| self.position(self.player_in(seat)).unwrap_or_default();
        Some(std::array::from_fn(|seat| Stride { from: from(seat), ..Stride::default() }))
    }

    /// Notes the speeds that steering gave, which the edge is about to take away.
    pub(super) fn note_speeds(&self, strides: &mut Strides) {
        for (seat, stride) in strides.iter_mut().enumerate() {
            stride.velocity = self.velocity(self.player_in(seat)).unwrap_or_default();
        }
    }

    /// Asks for the neighbour that a player is pressing into.
    pub(super) fn leave_by_edge(&mut self, strides: &Strides) {
        if self.is_playing()
            && !self.requests.iter().any(Request::is_travel)
            && let Some((level, crossing)) =
                (0..self.state.seats.len()).find_map(|seat| self.crossing(seat, strides[seat]))
        {
            self.travel(Request::Goto { level, at: Some(Entry::Across(crossing)) });
        }
    }

    fn crossing(&self, seat: usize, stride: Stride) -> Option<(Name, Crossing)> {
        let id = self.player_in(seat);
        let (body, player) = (self.body(id).filter(|body| body.active)?, self.settings_of(id)?);
        let gravity = self.level.gravity * body.gravity_scale;
        let fall = Vec2::Y * gravity * TICK * f32::from(body.physics == Physics::Dynamic);
        let cell = self.map.as_ref()?.cell_size();
        WAYS.into_iter().find_map(|(button, way)| {
            let (is_heading, reach) = if player.steering.control == Control::Grid {
                let is_stopped = body.position == stride.from;
                (is_stopped && self.state.seats[seat].controls.pressed(button), cell)
            } else {
                ((stride.velocity + fall / 2.0).dot(way) > CRAWL, body.size / 2.0 + TOUCH)
            };
            let beyond = body.position + way * reach;
            if !is_heading || Rect::new(Vec2::ZERO, self.level.area).contains(beyond) {
                return None;
            }
            let neighbours = &self.level.site.as_ref()?.neighbours;
            let (level, area) = neighbours.iter().find(|(_, area)| area.contains(beyond))?;
            let velocity =
                Vec2::select(way.cmpne(Vec2::ZERO), stride.velocity + fall, body.velocity);
            let (place, pilot) = (beyond - area.min, player.pilot);
            Some((level.clone(), Crossing { seat, place, way, velocity, pilot }))
        })
    }

    /// Puts the players just inside the edge, and tells whether the map lets them in there.
    pub(crate) fn come_across(&mut self, crossing: &Crossing) -> bool {
        let Some(body) = self.body(self.player_in(crossing.seat)) else { return true };
        let half = body.size / 2.0;
        let place = crossing.place.min(self.level.area - half).max(half);
        if self.is_walled_off(Rect::centred(place, body.size), crossing.way) {
            return false;
        }
        for player in self.seated() {
            self.put_at_rest(player, place);
            if self.seat_of(player) == Some(crossing.seat) {
                self.set_velocity(player, crossing.velocity);
                self.player_mut(player).into_iter().for_each(|it| it.pilot = crossing.pilot);
            }
        }
        true
    }

    fn is_walled_off(&self, area: Rect, way: Vec2) -> bool {
        let Some(map) = &self.map else { return false };
        let Rect { min, max } = area.grown(Vec2::splat(-TOUCH));
        let [first, last] = [min, max].map(|corner| (corner / map.cell_size()).floor().as_ivec2());
        let blocks = |column, row| match map.shape(Cell::new(column, row)) {
            TileShape::Solid => true,
            TileShape::OneWay => way.y > 0.0 && row == 0,
            _ => false,
        };
        (first.y..=last.y).any(|row| (first.x..=last.x).any(|column| blocks(column, row)))
    }
}
