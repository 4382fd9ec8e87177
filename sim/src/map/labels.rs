//! A legend for a map whose editor has given its tiles names.

use super::{Layer, MapParts, Tile, TileMap, TileSpec, legend::Sprites};
use crate::base::{Checker, Name, Table, unknown};

impl TileMap {
    /// The map with each tile that an entry names made as that entry says; `None` without entries.
    ///
    /// `labels` are all the names that the editor knows. An entry that `is_own` must be one of them.
    pub(crate) fn with_legend(
        &self,
        legend: &Table<Option<TileSpec>>,
        is_own: impl Fn(&Name) -> bool,
        labels: &[Name],
        check: &mut Checker,
        sprites: Sprites,
    ) -> Option<Self> {
        let (mut entries, layout) = (Vec::new(), self.layout());
        check.entries("legend", legend, |check, key, entry| {
            let entry = entry.clone().unwrap_or_default();
            if !labels.iter().any(|label| label.eq_ignore_ascii_case(key)) {
                if is_own(key) {
                    check.fault_here(unknown("IntGrid value or tag", key, labels));
                }
            } else if entry.actor.is_some() {
                check.fault("actor", "`actor` is for typed maps; place an entity in the editor");
            } else {
                entries.push((entry.build(key, layout, check, sprites), entry));
            }
        });
        if entries.is_empty() {
            return None;
        }
        let mut parts = MapParts::clone(&self.0.fixed.parts);
        for tile in &mut parts.tiles {
            let entry =
                |label: &str| entries.iter().find(|it| it.0.key.eq_ignore_ascii_case(label));
            let found = tile.labels().find_map(entry);
            found.into_iter().for_each(|(made, entry)| tile.remake(made, entry, layout.tile));
        }
        let layers = self.layers().iter().zip(&self.0.grids);
        parts.layers = layers
            .map(|(style, grid)| Layer { style: style.clone(), cells: grid.originals().into() })
            .collect();
        Self::new(parts).map_err(|cause| check.fault("legend", cause)).ok()
    }
}

impl Tile {
    /// Its name, and then those in its property `tags`.
    fn labels(&self) -> impl Iterator<Item = &str> {
        let tags = self.properties.get("tags").and_then(|tags| tags.as_array());
        [self.name.as_str()]
            .into_iter()
            .chain(tags.into_iter().flatten().filter_map(|it| it.as_str()))
    }

    fn remake(&mut self, made: &Self, entry: &TileSpec, cell: glam::Vec2) {
        self.wall = made.wall.clone().over(self.look.extent(cell), cell);
        (self.opaque, self.ladder, self.on_click) =
            (made.opaque, made.ladder, made.on_click.clone());
        self.name = entry.name.clone().unwrap_or(self.name.clone());
        std::sync::Arc::make_mut(&mut self.properties).extend(entry.properties.clone());
        match (&entry.sprite, &self.look.sprite) {
            (Some(_), _) => self.look = made.look.clone(),
            (None, None) => self.look.ramp = made.look.ramp,
            (None, Some(_)) => {}
        }
        self.look.color = entry.color.unwrap_or(self.look.color);
        self.look.minimap = entry.minimap;
    }
}
