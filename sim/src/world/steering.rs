//! The players' pilots at work in a tick.

use super::{World, motion::surroundings};
use crate::{
    actor::{ActorId, Component},
    base::{Cell, Rect, TICK, Terrain, vec2},
    control::Ride,
};

impl World {
    pub(super) fn steer_players(&mut self) {
        for seat in 0..self.state.seats.len() {
            let id = self.player_in(seat);
            let Some(slot) = self.state.actors.live(id) else { continue };
            let (ladder_top, state) = (self.ladder_top(id), &mut self.state);
            let (surroundings, seat) =
                (&surroundings(&self.level, &self.map), &mut state.seats[seat]);
            if let Some(player) = &mut seat.player {
                let (steering, controls, bodies) =
                    (&player.steering, &seat.controls, &mut state.actors.bodies);
                player.pilot.steer(Ride {
                    steering,
                    slot,
                    controls,
                    bodies,
                    surroundings,
                    ladder_top,
                });
            }
        }
    }

    pub(super) fn settle_players(&mut self) {
        let actors = &mut self.state.actors;
        for player in self.state.seats.iter_mut().filter_map(|seat| seat.player.as_mut()) {
            if let Some(slot) = actors.live(player.id).filter(|slot| actors.bodies.is_active(*slot))
            {
                player.pilot.settle(slot, &mut actors.bodies);
            }
        }
    }

    /// The highest top of the ladders that an actor's middle is in front of, or about to fall onto.
    fn ladder_top(&self, actor: ActorId) -> Option<f32> {
        /// A fall that is faster than this many pixels a tick may miss the top of a ladder.
        const DEEPEST: f32 = 256.0;
        let actors = &self.state.actors;
        if !self.level.has_ladder_tiles && !actors.has_ladders() {
            return None;
        }
        let (body, rect) = (self.body(actor)?, actors.bodies.rect(actor.slot()));
        let fall = (body.velocity.y + self.level.gravity * body.gravity_scale * TICK) * TICK;
        let reach = Rect {
            min: vec2(body.position.x - body.size.x / 4.0, rect.min.y),
            max: vec2(
                body.position.x + body.size.x / 4.0,
                rect.max.y + fall.clamp(0.0, DEEPEST) + 1.0,
            ),
        };
        let mut top = self.top_ladder_tile(reach);
        actors.bodies.overlapping(reach, |slot| {
            if actors
                .in_slot(slot)
                .is_some_and(|(_, it)| it.components.contains(&Component::Ladder))
            {
                let own = actors.bodies.rect(slot).min.y;
                top = Some(top.map_or(own, |top| top.min(own)));
            }
        });
        top
    }

    fn top_ladder_tile(&self, region: Rect) -> Option<f32> {
        let map = self.map.as_ref().filter(|_| self.level.has_ladder_tiles)?;
        let (size, (columns, rows)) = (map.cell_size(), map.dimensions());
        let first = (region.min / size).floor().as_uvec2();
        let end = (region.max / size).ceil().as_uvec2().min([columns, rows].into());
        let is_ladder = |column: u32, row: u32| {
            let cell = Cell::new(column as i32, row as i32);
            (0..map.layers().len())
                .any(|layer| map.tile_on(layer, cell).is_some_and(|it| it.ladder))
        };
        let row =
            (first.y..end.y).find(|row| (first.x..end.x).any(|column| is_ladder(column, *row)));
        row.map(|row| row as f32 * size.y)
    }
}
