//! The whole map as one small picture.

use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};

use super::{CellRange, TileMap, grid::Grid};
use crate::base::{Cell, Color, Picture, PicturePoint, Rect, ViewPoint};

/// Where a map is shown whole in the view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Minimap {
    pub place: Rect,
    /// Picture pixels to a minimap pixel.
    scale: Vec2,
}

impl Minimap {
    /// As large as fits in the middle of `room`, in the map's own proportions.
    pub fn fitted(map: &TileMap, room: Rect) -> Self {
        let whole = map.picture_bounds().size();
        let size = (whole * (room.size() / whole).min_element()).round().max(Vec2::ONE);
        Self { place: Rect::new((room.centre() - size * 0.5).floor(), size), scale: whole / size }
    }

    /// The point of the picture that a pixel of the view shows, if that is on the minimap.
    pub fn to_picture(self, pixel: ViewPoint) -> Option<PicturePoint> {
        self.place
            .contains(pixel.0)
            .then(|| PicturePoint((pixel.0 - self.place.min + 0.5) * self.scale))
    }

    /// The pixels that show a part of the picture: never so few that they cannot be seen.
    pub fn window(&self, part: Rect) -> Rect {
        let size = (part.size() / self.scale).round().max(Vec2::splat(3.0));
        let corner = (self.place.min + part.centre() / self.scale - size * 0.5).round();
        let [min, max] =
            [corner, corner + size].map(|edge| edge.clamp(self.place.min, self.place.max));
        Rect { min, max }
    }

    /// The rest of it: above, below, left of and right of a window.
    pub fn around(&self, window: Rect) -> [Rect; 4] {
        let Rect { min, max } = self.place;
        [
            (min, max.with_y(window.min.y)),
            (min.with_y(window.max.y), max),
            (window.min.with_x(min.x), window.max.with_x(window.min.x)),
            (window.min.with_x(window.max.x), window.max.with_x(max.x)),
        ]
        .map(|(min, max)| Rect { min, max })
    }
}

/// Finds the colour of the map under each pixel of a minimap.
struct Sampler<'a> {
    map: &'a TileMap,
    /// Picture pixels to a minimap pixel.
    scale: Vec2,
    /// Each tile's colour, once it has been met.
    colors: Vec<Option<Color>>,
}

impl<'a> Sampler<'a> {
    fn new(map: &'a TileMap, size: UVec2) -> Self {
        let scale = map.picture_bounds().size() / size.as_vec2();
        Self { map, scale, colors: vec![None; map.tiles().len() + 1] }
    }

    fn color(&mut self, pixel: UVec2, read: fn(&Grid, Cell) -> u16) -> Color {
        let Some(cell) = self.map.pick(PicturePoint((pixel.as_vec2() + 0.5) * self.scale)) else {
            return Color::CLEAR;
        };
        self.map.0.grids.iter().zip(self.map.layers()).fold(Color::CLEAR, |under, (grid, style)| {
            let id = read(grid, cell);
            let Some(tile) = self.map.0.fixed.tile(id) else { return under };
            let color = self.colors[usize::from(id)].get_or_insert_with(|| tile.look.mean_color());
            laid_over(color.tinted(style.tint), under)
        })
    }

    /// The first pixel that a block of cells can colour, and the pixel past the last.
    fn pixels_of(&self, block: &CellRange) -> (UVec2, UVec2) {
        let (layout, CellRange { columns, rows }) = (self.map.layout(), block.grown(1));
        let place = |column, row| Rect::new(layout.corner_of(Cell::new(column, row)), layout.tile);
        let side = |column| place(column, rows.start).union(&place(column, rows.end));
        let area = side(columns.start).union(&side(columns.end));
        ((area.min / self.scale).as_uvec2(), (area.max / self.scale).ceil().as_uvec2())
    }
}

impl TileMap {
    /// The map's bounding box as a picture of this size.
    ///
    /// The level's map is painted once. After an edit, only the chunks written to are painted again.
    #[doc(hidden)]
    pub fn minimap(&self, width: u32, height: u32) -> Arc<Picture> {
        let size = uvec2(width, height).max(UVec2::ONE);
        self.0.minimaps.get(size, || {
            let mut sampler = Sampler::new(self, size);
            let original = self.0.fixed.minimaps.get(size, || {
                Picture::from_fn(size.x, size.y, |x, y| sampler.color(uvec2(x, y), Grid::original))
            });
            let mut bytes = original.pixels().to_vec();
            let (pixels, _) = bytes.as_chunks_mut();
            for block in self.edited_blocks() {
                let (first, end) = sampler.pixels_of(&block);
                for y in first.y..end.y.min(size.y) {
                    for x in first.x..end.x.min(size.x) {
                        pixels[(y * size.x + x) as usize] = sampler.color(uvec2(x, y), Grid::get).0;
                    }
                }
            }
            Picture::new(size.x, size.y, bytes)
        })
    }
}

fn laid_over(top: Color, under: Color) -> Color {
    let [above, below] = [top, under].map(|color| f32::from(color.alpha()) / 255.0);
    let cover = above + below * (1.0 - above);
    let [red, green, blue, _] = under.mixed(top, above / cover.max(f32::EPSILON)).0;
    Color([red, green, blue, u8::MAX]).faded(cover)
}
