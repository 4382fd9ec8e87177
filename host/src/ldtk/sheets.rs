//! Dealing tiles that are stacked, or lie off the grid, onto sheets of one tile a cell.

use cuelight_sim::internal::{
    base::{Rect, Vec2},
    map::{Layout, TileId},
};

/// Sheets are drawn one after another, each row by row, and that keeps the order of the tiles.
pub(super) struct Sheets {
    layout: Layout,
    pub sheets: Vec<Vec<TileId>>,
    /// How many layers the map has besides.
    others: usize,
    /// For each cell, the sheet and the index of the last tile that is drawn over it.
    tops: Vec<Option<(u16, u32)>>,
}

impl Sheets {
    pub fn new(layout: Layout, others: usize) -> Self {
        let tops = vec![None; layout.columns as usize * layout.rows as usize];
        Self { layout, sheets: Vec::new(), others, tops }
    }

    /// Puts a tile over all before it. `kind` gives its id, from where it is in its cell.
    #[inline]
    pub fn put(
        &mut self,
        place: Rect,
        kind: impl FnOnce(Rect) -> Result<TileId, String>,
    ) -> Result<(), String> {
        let Layout { columns, rows, tile, .. } = self.layout;
        let cell = |point: Vec2| (point / tile).as_uvec2().min([columns - 1, rows - 1].into());
        let (first, last) = (cell(place.min), cell((place.max - 0.5).max(place.min)));
        let own = first.y * columns + first.x;
        let lines = (first.y..=last.y)
            .map(|row| (row * columns + first.x) as usize..=(row * columns + last.x) as usize);
        let under = lines.clone().flat_map(|line| &self.tops[line]).max().copied().flatten();
        let sheet = under.map_or(0, |(sheet, index)| sheet + u16::from(index >= own));
        if usize::from(sheet) == self.sheets.len() {
            self.layout.ensure_within_limits(self.others + self.sheets.len() + 1)?;
            self.sheets.push(vec![0; self.tops.len()]);
        }
        lines.for_each(|line| self.tops[line].fill(Some((sheet, own))));
        let within = Rect::new(place.min - first.as_vec2() * tile, place.size());
        self.sheets[usize::from(sheet)][own as usize] = kind(within)?;
        Ok(())
    }
}
