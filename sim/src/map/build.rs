//! Building a map from its description in a level.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{
    Biome, Layer, LayerSpec, LayerStyle, Layout, MapParts, MapSpec, Placement, ScatterSpec,
    Stagger, TileId, TileMap, Wall,
    backdrop::check_parallax,
    legend::{Legend, check_offset},
};
use crate::base::{Cell, Checker, Color, Name, Optional, Random, Sprite, limits};

/// The most cells that all of a map's scatter rules together may try.
const MOST_SCATTER_TRIES: u64 = 1 << 29;

impl TileMap {
    /// The map of a description with no `file`. `None` if it has no cells, or after noting faults.
    #[doc(hidden)]
    pub fn build(
        spec: &MapSpec,
        seed: u64,
        check: &mut Checker,
        sprite: &mut dyn FnMut(&str) -> Result<Arc<Sprite>, String>,
    ) -> Option<Self> {
        spec.refuse_level(check);
        let layout = spec.layout(check)?;
        let mut legend = check.under("legend", |check| Legend::new(spec, &layout, check, sprite));
        if layout.columns == 0 || layout.rows == 0 {
            return None;
        }
        let mut parts = MapParts { layout, depth_sort: spec.depth_sort, ..MapParts::default() };
        if spec.sources().next().is_some() || spec.layers.is_empty() {
            let cells = spec.ground(seed, &mut legend, &mut parts, check);
            let style = LayerStyle { name: "ground".into(), ..LayerStyle::default() };
            parts.layers.push(Layer { style, cells });
        }
        let mut random = Random::new(!seed);
        for (index, layer) in spec.layers.iter().enumerate() {
            let build = |check: &mut Checker| layer.build(&legend, &parts, &mut random, check);
            let layer = check.under("layers", |check| check.under(index, build));
            parts.layers.push(layer);
        }
        check.under("legend", |check| place_actors(spec, &legend, &mut parts, check));
        parts.tiles = legend.tiles;
        Self::new(parts).map_err(|cause| check.fault_here(cause)).ok()
    }
}

impl MapSpec {
    /// Notes the keys that mean nothing beside `file`.
    pub(crate) fn check_beside_file(
        &self,
        takes_legend: bool,
        is_world: bool,
        check: &mut Checker,
    ) {
        if !is_world {
            self.refuse_level(check);
        }
        let others = [
            ("legend", !takes_legend && !self.legend.0.is_empty()),
            ("layers", !self.layers.is_empty()),
            ("size", self.size != Default::default()),
            ("tile_width", self.tile_width.is_some()),
            ("tile_height", self.tile_height.is_some()),
            ("depth_sort", self.depth_sort.is_some()),
            ("projection", self.projection.is_some()),
        ];
        for key in self.sources().chain(given(others)) {
            check.fault(
                key,
                format_args!("`{key}` cannot be used with `file`, which holds the whole map"),
            );
        }
    }

    fn refuse_level(&self, check: &mut Checker) {
        if self.level.is_some() {
            check.fault("level", "`level` needs a `file` that is an LDtk project or a Tiled world");
        }
    }

    /// Whether it makes any cells, and is not just a legend for other maps.
    pub(crate) fn has_cells(&self) -> bool {
        let is_sized = self.size != Default::default();
        self.file.is_some()
            || self.sources().next().is_some()
            || !self.layers.is_empty()
            || is_sized
    }

    /// The keys given that each make a bottom layer.
    fn sources(&self) -> impl Iterator<Item = &'static str> {
        given([
            ("rows", !self.rows.is_empty()),
            ("island", self.island.is_some()),
            ("dungeon", self.dungeon.is_some()),
        ])
    }

    fn layout(&self, check: &mut Checker) -> Option<Layout> {
        let tile = vec2(self.tile_width.unwrap_or(16.0), self.tile_height.unwrap_or(16.0));
        let side = 1.0..=limits::PICTURE_SIDE as f32;
        let sound = check.range("tile_width", tile.x, side.clone())
            & check.range("tile_height", tile.y, side)
            & self.island.iter().all(|island| check.under("island", |check| island.check(check)))
            & self
                .dungeon
                .iter()
                .all(|dungeon| check.under("dungeon", |check| dungeon.check(check)));
        if let [first, second, ..] = self.sources().collect::<Vec<_>>()[..] {
            check.fault(
                second,
                format_args!("`{second}` and `{first}` both make the bottom layer; keep one"),
            );
            return None;
        }
        let typed = self.layers.iter().map(|layer| &layer.rows).chain([&self.rows]).map(|rows| {
            (
                rows.iter().map(|row| row.chars().count()).max().unwrap_or(0) as u32,
                rows.len() as u32,
            )
        });
        let sizes = typed
            .chain(self.island.iter().map(|island| (island.columns, island.rows)))
            .chain(self.dungeon.iter().map(|dungeon| (dungeon.columns, dungeon.rows)));
        let (columns, rows) =
            sizes.fold((self.size.columns, self.size.rows), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let stagger = Stagger { side: (tile.y * 0.5) as u32, ..Stagger::default() };
        let projection = self.projection.unwrap_or_default();
        let layout = Layout { projection, columns, rows, tile, stagger, ..Layout::default() };
        if !sound {
            return None;
        }
        let rules: u64 = self.layers.iter().map(|layer| layer.scatter.len() as u64).sum();
        let layers = (self.layers.len() + self.sources().count()).max(1);
        layout.ensure_within_limits(layers).map_err(|cause| check.fault_here(cause)).ok()?;
        if rules * u64::from(columns * rows) > MOST_SCATTER_TRIES {
            check.fault(
                "layers",
                format_args!(
                    "{rules} `scatter` rules would try over the limit of {MOST_SCATTER_TRIES} cells"
                ),
            );
            return None;
        }
        Some(layout)
    }

    fn ground(
        &self,
        seed: u64,
        legend: &mut Legend,
        parts: &mut MapParts,
        check: &mut Checker,
    ) -> Vec<TileId> {
        let layout = parts.layout;
        if Optional::Generators.is_kept()
            && let Some(spec) = &self.island
        {
            let ids = Biome::ALL.map(|biome| {
                let wall = if biome.is_water() { Wall::Solid } else { Wall::None };
                legend.id_or_plain(biome.name(), biome.color(), wall, false)
            });
            let island = spec.generate(seed);
            parts.start = Some(island.start);
            spread(&island.biomes, island.columns, &layout, |biome| ids[biome as usize])
        } else if Optional::Generators.is_kept()
            && let Some(spec) = &self.dungeon
        {
            let wall = legend.id_or_plain("wall", Color::rgb(0x2e2a3a), Wall::Solid, true);
            let floor = legend.id_or_plain("floor", Color::rgb(0x8a7f6d), Wall::None, false);
            let dungeon = spec.generate(seed);
            parts.start = Some(dungeon.start);
            let mut cells =
                spread(
                    &dungeon.floor,
                    dungeon.columns,
                    &layout,
                    |open| if open { floor } else { wall },
                );
            cells[index_of(dungeon.exit, &layout)] = legend.id("exit").unwrap_or(floor);
            cells
        } else {
            check.under("rows", |check| legend.read(&self.rows, &layout, check))
        }
    }
}

fn given<const N: usize>(keys: [(&'static str, bool); N]) -> impl Iterator<Item = &'static str> {
    keys.into_iter().filter_map(|(key, given)| given.then_some(key))
}

fn index_of(cell: Cell, layout: &Layout) -> usize {
    cell.row as usize * layout.columns as usize + cell.column as usize
}

/// A generator's cells as tiles, in the top left of a map that may be larger.
fn spread<T: Copy>(
    values: &[T],
    columns: u32,
    layout: &Layout,
    id: impl Fn(T) -> TileId,
) -> Vec<TileId> {
    let mut cells = vec![0; layout.columns as usize * layout.rows as usize];
    for (line, values) in
        cells.chunks_mut(layout.columns as usize).zip(values.chunks(columns as usize))
    {
        line.iter_mut().zip(values).for_each(|(cell, &value)| *cell = id(value));
    }
    cells
}

impl LayerSpec {
    fn build(
        &self,
        legend: &Legend,
        parts: &MapParts,
        random: &mut Random,
        check: &mut Checker,
    ) -> Layer {
        check_offset(check, self.offset.into());
        self.parallax.inspect(|&parallax| check_parallax(check, parallax));
        let name = self.name.clone().unwrap_or_else(|| format!("#{}", parts.layers.len()).into());
        if parts.layers.iter().any(|layer| layer.style.name == name) {
            check.fault("name", format_args!("there is already a layer named `{name}`"));
        }
        let mut cells = check.under("rows", |check| legend.read(&self.rows, &parts.layout, check));
        for (index, rule) in self.scatter.iter().enumerate() {
            let strew = |check: &mut Checker| rule.strew(&mut cells, legend, parts, random, check);
            check.under("scatter", |check| check.under(index, strew));
        }
        let style = LayerStyle {
            name,
            priority: self.priority.unwrap_or(LayerStyle::GROUND),
            upright_priority: self.priority.unwrap_or(0),
            offset: self.offset.into(),
            parallax: self.parallax.map_or(Vec2::ONE, Vec2::from),
            tint: self.color.unwrap_or(Color::WHITE),
            solid: self.solid,
            ..LayerStyle::default()
        };
        Layer { style, cells }
    }
}

impl ScatterSpec {
    fn strew(
        &self,
        cells: &mut [TileId],
        legend: &Legend,
        parts: &MapParts,
        random: &mut Random,
        check: &mut Checker,
    ) {
        let mut allowed = vec![self.on.is_empty(); legend.tiles.len() + 1];
        for id in self.on.iter().filter_map(|word| check.ok("on", legend.id(word))) {
            allowed[usize::from(id)] = true;
        }
        let in_range = check.range("chance", self.chance, 0.0..=1.0);
        let Some(tile) = check.ok("tile", legend.id(&self.tile)).filter(|_| in_range) else {
            return;
        };
        let start = parts.start.map(|start| index_of(start, &parts.layout));
        // Leaping from one chosen cell to the next draws a number for each tile, not for each cell.
        let miss = libm::log1p(-f64::from(self.chance));
        let mut gap = || (libm::log(1.0 - random.range(0.0..1.0)) / miss) as usize;
        let mut index = if self.chance > 0.0 { gap() } else { usize::MAX };
        while let Some(cell) = cells.get_mut(index) {
            let mut under = parts.layers.iter().rev().map(|layer| layer.cells[index]);
            let under = under.find(|&id| id != 0).unwrap_or(0);
            if *cell == 0 && allowed[usize::from(under)] && Some(index) != start {
                *cell = tile;
            }
            index = gap().saturating_add(index + 1);
        }
    }
}

/// Lists the actors that the legend asks for, and swaps in the tiles that they stand on.
fn place_actors(spec: &MapSpec, legend: &Legend, parts: &mut MapParts, check: &mut Checker) {
    let entries =
        spec.legend.0.iter().zip(1..=legend.tiles.len() as TileId).map(|((key, entry), id)| {
            let entry = entry.as_ref()?;
            let on = entry
                .on
                .as_ref()
                .and_then(|on| check.under(key, |check| check.ok("on", legend.id(on))));
            Some((key, entry.actor.as_ref()?, on.unwrap_or(id)))
        });
    let actors: Vec<Option<(&Name, &Name, TileId)>> = [None].into_iter().chain(entries).collect();
    if actors.iter().all(Option::is_none) {
        return;
    }
    let (columns, mut player_placed) = (parts.layout.columns as usize, false);
    for (index, id) in parts.layers.iter_mut().flat_map(|layer| layer.cells.iter_mut().enumerate())
    {
        let Some(&Some((key, actor, on))) = actors.get(usize::from(*id)) else { continue };
        let cell = Cell::new((index % columns) as i32, (index / columns) as i32);
        if actor == "player" {
            if std::mem::replace(&mut player_placed, true) {
                return check.fault(key, format_args!("`{key}` places the player more than once"));
            }
            parts.start = Some(cell);
        } else if parts.placements.len() == limits::ACTORS {
            return check.fault(
                key,
                format_args!("`{key}` places over the limit of {} actors", limits::ACTORS),
            );
        } else {
            parts.placements.push(Placement { actor: actor.clone(), key: key.clone(), cell });
        }
        *id = on;
    }
}
