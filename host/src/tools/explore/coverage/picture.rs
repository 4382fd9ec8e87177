//! A level from above, with where the players went.

use std::{collections::BTreeSet, sync::Arc};

use cuelight_sim::internal::{
    base::{Color, Picture, Rect, Snapshot, Vec2},
    inspect::LandmarkKind,
};

use super::atlas::{Reach, Sheet};
use crate::window::paint::Rasteriser;

/// How many footprints fit along a level's longer side, at most.
const PRINTS_ACROSS: f32 = 256.0;
const WALL: Color = Color::rgb(0x5a6178);
const FLOOR: Color = Color::rgb(0x14161f);

/// The squares of a level that a player has stood in.
#[derive(Default)]
pub(super) struct Footprints(BTreeSet<[i32; 2]>);

impl Footprints {
    fn side(area: Vec2) -> f32 {
        (area.max_element() / PRINTS_ACROSS).max(4.0)
    }

    pub fn add(&mut self, place: Vec2, area: Vec2) {
        self.0.insert((place.clamp(Vec2::ZERO, area) / Self::side(area)).as_ivec2().to_array());
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }
}

impl Sheet {
    /// Walls in grey, the players' steps in blue, and the interactables and triggers in green if they
    /// were reached, in yellow if only offered, and else in red. It is no larger than `side`.
    pub fn picture(&self, side: f32) -> Picture {
        let scale = (side / self.area.max_element()).min(2.0);
        let size = (self.area * scale).ceil().max(Vec2::ONE);
        let walls = Picture::from_fn(size.x as u32, size.y as u32, |x, y| {
            let place = (Vec2::new(x as f32, y as f32) + 0.5) / scale;
            let is_wall = self
                .map
                .as_ref()
                .is_some_and(|map| map.cell_at(place).is_some_and(|cell| map.is_blocked(cell)));
            if is_wall { WALL } else { FLOOR }
        });
        let mut out = Snapshot::default();
        out.reset(walls.width(), walls.height(), FLOOR);
        out.quad(out.view().corners(), Some(&Arc::new(walls).into()), Color::WHITE);
        let mut fill = |place: Rect, color| {
            out.fill(
                Rect::centred(place.centre() * scale, (place.size() * scale).max(Vec2::splat(3.0))),
                color,
            );
        };

        self.blocks.iter().for_each(|place| fill(*place, WALL));
        let side = Footprints::side(self.area);
        for [x, y] in &self.footprints.0 {
            fill(
                Rect::new(Vec2::new(*x as f32, *y as f32) * side, Vec2::splat(side)),
                Color::rgb(0x3d7dd8).faded(0.7),
            );
        }
        for (landmark, reach) in &self.landmarks {
            if let LandmarkKind::Trigger(place) | LandmarkKind::Interactable(place) = landmark.kind
            {
                fill(place, Color::rgb(reach.color()));
            }
        }
        Rasteriser::default().draw(&out)
    }
}

impl Reach {
    pub fn color(self) -> u32 {
        match self {
            Self::Never => 0xff4040,
            Self::Offered => 0xf0c040,
            Self::Reached => 0x6cc551,
        }
    }
}
