//! How right an engine's result is, measured the same way for all.

use cuelight::prelude::{Rect, Vec2};

use crate::scene::{Kind, Scene, TILE};

/// The worst that was seen in a run, and how it ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quality {
    /// At the end, as a fraction of the start's.
    energy: f64,
    top_speed: f32,
    /// Overlaps of more than 3 pixels, to 100 bodies.
    deep_overlaps: f32,
    deepest_overlap: f32,
    mean_overlap: f32,
    deepest_in_tile: f32,
}

impl Quality {
    /// Takes in a look at the bodies.
    pub fn observe(&mut self, scene: &Scene, motions: &[(Vec2, Vec2)]) {
        let (mut start, mut now) = (0.0, 0.0);
        let mut rects = Vec::new();
        for (body, (position, velocity)) in scene.bodies.iter().zip(motions) {
            start += f64::from(body.mass * body.velocity.length_squared());
            now += f64::from(body.mass * velocity.length_squared());
            rects.push(Rect::centred(*position, body.size));
        }
        self.energy = now / start;
        self.top_speed = motions.iter().map(|(_, velocity)| velocity.length()).fold(0.0, f32::max);
        let depths = overlaps(&mut rects);
        let deep = depths.iter().filter(|depth| **depth > 3.0).count();
        self.deep_overlaps = self.deep_overlaps.max(100.0 * deep as f32 / rects.len() as f32);
        self.deepest_overlap = depths.iter().copied().fold(self.deepest_overlap, f32::max);
        self.mean_overlap =
            depths.iter().fold(0.0, |sum, depth| sum + depth) / depths.len().max(1) as f32;
        self.deepest_in_tile = rects
            .iter()
            .map(|rect| depth_in_tiles(scene, rect))
            .fold(self.deepest_in_tile, f32::max);
    }

    /// The measures that matter in a kind of scene.
    pub fn describe(&self, kind: Kind) -> String {
        let Self { deep_overlaps: deep, deepest_overlap: deepest, mean_overlap: mean, .. } = self;
        match kind {
            Kind::Level => format!("{:.2} px in tiles, {deep:.2} deep", self.deepest_in_tile),
            Kind::Horde => format!("{deepest:.2} px, {deep:.2} deep"),
            Kind::AwakePile | Kind::Pile | Kind::Rubble => {
                format!("{deepest:.2} px, mean {mean:.2}, {:.1} px/s", self.top_speed)
            }
            _ => format!("energy {:.1}%, {deep:.2} deep", 100.0 * self.energy),
        }
    }
}

fn depth(a: &Rect, b: &Rect) -> f32 {
    (a.max - b.min).min(b.max - a.min).min_element()
}

/// The depth of each overlap.
fn overlaps(rects: &mut [Rect]) -> Vec<f32> {
    rects.sort_unstable_by(|a, b| a.min.x.total_cmp(&b.min.x));
    let with_later = |(index, a): (usize, &Rect)| {
        let a = *a;
        rects[index + 1..].iter().take_while(move |b| b.min.x < a.max.x).map(move |b| depth(&a, b))
    };
    rects.iter().enumerate().flat_map(with_later).filter(|depth| *depth > 0.0).collect()
}

fn depth_in_tiles(scene: &Scene, rect: &Rect) -> f32 {
    let (first, last) = ((rect.min / TILE).as_uvec2(), (rect.max / TILE).as_uvec2());
    let cells =
        (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| (column, row)));
    let solid = cells.filter(|&(column, row)| {
        scene.tiles.get(row as usize).and_then(|tiles| tiles.get(column as usize)) == Some(&true)
    });
    let tile =
        |(column, row)| Rect::new(Vec2::new(column as f32, row as f32) * TILE, Vec2::splat(TILE));
    solid.map(|cell| depth(rect, &tile(cell))).fold(0.0, f32::max)
}
