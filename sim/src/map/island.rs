//! An island: fractal noise, sunk towards the map's edges and cut into bands by height.

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{Vec2, vec2};
use serde::Deserialize;

use crate::base::{Cell, Checker, Color, Random, limits};

/// What a cell of an island is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Biome {
    /// The open sea, which always surrounds the island.
    Sea,
    /// The water along a shore.
    Shallows,
    /// A beach.
    Sand,
    /// Open land.
    Grass,
    /// Wooded land.
    Forest,
    /// High ground.
    Rock,
    /// A peak.
    Snow,
}

impl Biome {
    /// All of them, from the lowest to the highest.
    pub const ALL: [Self; 7] =
        [Self::Sea, Self::Shallows, Self::Sand, Self::Grass, Self::Forest, Self::Rock, Self::Snow];

    /// The name of the legend entry that draws it.
    pub fn name(self) -> &'static str {
        ["sea", "shallows", "sand", "grass", "forest", "rock", "snow"][self as usize]
    }

    /// Whether it is under water.
    pub fn is_water(self) -> bool {
        matches!(self, Self::Sea | Self::Shallows)
    }

    pub(super) fn color(self) -> Color {
        Color::rgb(
            [0x1f4e8c, 0x3b83bd, 0xe3d39a, 0x6aab4a, 0x2f7040, 0x857f7a, 0xf0f3f7][self as usize],
        )
    }
}

/// An island to generate.
///
/// ```
/// # use cuelight::prelude::*;
/// let island = IslandSpec::default().generate(7);
/// assert!(!island.biome(island.start).is_water());
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct IslandSpec {
    /// The map's columns.
    pub columns: u32,
    /// The map's rows.
    pub rows: u32,
    /// Fixes the island, whatever the world's seed.
    pub seed: Option<u64>,
    /// About how many cells across a bay or a hill is. By default a quarter of the map, up to 96.
    pub feature_size: Option<f32>,
    /// Raises the sea, or lowers it, from -1 to 1.
    pub sea_level: f32,
}

impl Default for IslandSpec {
    fn default() -> Self {
        Self { columns: 64, rows: 64, seed: None, feature_size: None, sea_level: 0.0 }
    }
}

/// A generated island.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Island {
    /// Its columns.
    pub columns: u32,
    /// Its rows.
    pub rows: u32,
    /// Its cells, row by row.
    pub biomes: Vec<Biome>,
    /// The grass nearest to the middle. There always is some.
    pub start: Cell,
}

impl IslandSpec {
    const SIDE: std::ops::RangeInclusive<u32> = 3..=limits::MAP_SIDE;

    /// Whether every number is in range, noting those that are not.
    #[doc(hidden)]
    pub fn check(&self, check: &mut Checker) -> bool {
        check.range("columns", self.columns, Self::SIDE)
            & check.range("rows", self.rows, Self::SIDE)
            & check.range("feature_size", self.feature_size.unwrap_or(2.0), 2.0..=1e4)
            & check.range("sea_level", self.sea_level, -1.0..=1.0)
    }

    /// The island of a seed, unless the spec has its own. Sizes out of range are clamped.
    pub fn generate(&self, seed: u64) -> Island {
        let [columns, rows] = [self.columns, self.rows].map(|side| side.clamp(3, limits::MAP_SIDE));
        let feature =
            self.feature_size.unwrap_or((columns.min(rows) as f32 / 4.0).clamp(4.0, 96.0));
        let mut random = Random::new(self.seed.unwrap_or(seed));
        let mut noise = |size: f32, octaves| {
            let mut noise = FastNoiseLite::with_seed(random.range(0..i32::MAX));
            noise.set_frequency(Some(0.7 / size));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves));
            noise
        };
        let (relief, rain) = (noise(feature, 4), noise(feature * 0.4, 2));
        let middle = vec2(columns as f32 - 1.0, rows as f32 - 1.0) * 0.5;
        let height_and_rain = |column: u32, row: u32| {
            let point = vec2(column as f32, row as f32);
            let out = ((point - middle) / middle).length_squared();
            let height = relief.get_noise_2d(point.x, point.y) * 0.6 + 0.3 - out * (0.3 + out);
            vec2(height - self.sea_level, rain.get_noise_2d(point.x, point.y))
        };

        // The noise is smooth over a few cells, so it is sampled that far apart and blended.
        let step = ((feature / 16.0) as u32).max(1);
        let line = |row| -> Vec<Vec2> {
            (0..=columns.div_ceil(step)).map(|index| height_and_rain(index * step, row)).collect()
        };
        let shares: Vec<_> = (0..step).map(|part| part as f32 / step as f32).collect();
        let mut biomes = Vec::with_capacity((columns * rows + step) as usize);
        let mut below = line(0);
        for top in (0..rows).step_by(step as usize) {
            let above = std::mem::replace(&mut below, line(top + step));
            for (row, &down) in (top..rows).zip(&shares) {
                for (above, below) in above.windows(2).zip(below.windows(2)) {
                    let [left, right] = [0, 1].map(|side| above[side].lerp(below[side], down));
                    biomes.extend(shares.iter().map(|&across| biome(left.lerp(right, across))));
                }
                biomes.truncate(((row + 1) * columns) as usize);
            }
        }
        let mut island = Island { columns, rows, biomes, start: Cell::default() };
        island.flood_edges();
        island.choose_start();
        island
    }
}

fn biome(Vec2 { x: height, y: rain }: Vec2) -> Biome {
    match height {
        ..-0.1 => Biome::Sea,
        ..0.0 => Biome::Shallows,
        ..0.05 => Biome::Sand,
        ..0.5 if rain > 0.2 && height > 0.1 => Biome::Forest,
        ..0.5 => Biome::Grass,
        ..0.63 => Biome::Rock,
        _ => Biome::Snow,
    }
}

impl Island {
    /// What a cell is; the sea, off the map.
    pub fn biome(&self, cell: Cell) -> Biome {
        let (column, row) = (cell.column as u32, cell.row as u32);
        let inside = column < self.columns && row < self.rows;
        if inside { self.biomes[(row * self.columns + column) as usize] } else { Biome::Sea }
    }

    fn flood_edges(&mut self) {
        let last_row = self.rows as usize - 1;
        for (index, row) in self.biomes.chunks_mut(self.columns as usize).enumerate() {
            if index == 0 || index == last_row {
                row.fill(Biome::Sea);
            }
            (row[0], row[row.len() - 1]) = (Biome::Sea, Biome::Sea);
        }
    }

    fn choose_start(&mut self) {
        let middle = Cell::new(self.columns as i32 / 2, self.rows as i32 / 2);
        let ring = |out: i32| {
            (-out..=out)
                .flat_map(move |along| [(along, -out), (along, out), (-out, along), (out, along)])
        };
        let outward = (0..middle.column.max(middle.row)).flat_map(ring);
        let mut cells = outward.map(|(across, down)| middle.offset(across, down));
        self.start = cells.find(|&cell| self.biome(cell) == Biome::Grass).unwrap_or(middle);
        self.biomes[self.start.row as usize * self.columns as usize + self.start.column as usize] =
            Biome::Grass;
    }
}
