//! Drawing the visible tiles, with the actors sorted in among them.

use std::{cmp::Ordering, iter::Peekable, slice};

use glam::Vec2;

use super::{Backdrop, Look, Projection, TileMap};
use crate::{
    base::{Cell, Color, PicturePoint, Rect, Snapshot},
    camera::Lens,
};

/// A frame stops taking tiles at this many quads, which only tiles of a pixel or two can reach.
const MOST_QUADS: usize = 1 << 22;

/// Something of the caller's to be drawn among the tiles, such as an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure<T> {
    /// Higher is drawn later.
    pub priority: i32,
    /// Within a priority, higher is drawn later: see [`TileMap::depth_of`].
    pub depth: f32,
    /// What the caller knows it by.
    pub item: T,
}

impl<T> Figure<T> {
    /// The order of drawing.
    pub fn order<U>(&self, other: &Figure<U>) -> Ordering {
        self.priority.cmp(&other.priority).then(self.depth.total_cmp(&other.depth))
    }
}

enum Plane<'a> {
    Tiles(usize),
    Picture(&'a Backdrop),
}

/// Draws tiles as one layer's style and lens have them.
struct Brush {
    lens: Lens,
    offset: Vec2,
    tint: Color,
}

/// One frame of a map being drawn.
struct Painter<'a, T> {
    map: &'a TileMap,
    tick: u64,
    outline: Vec<[Vec2; 4]>,
    brushes: Vec<Brush>,
    /// Upright tiles that wait for their turn among the figures, with their layers.
    standing: Vec<Figure<(usize, Cell, &'a Look)>>,
    figures: Peekable<slice::Iter<'a, Figure<T>>>,
}

impl TileMap {
    /// How near the viewer a box of the ground plane is; the same for all on an unsorted map.
    pub fn depth_of(&self, ground: Rect) -> f32 {
        match self.layout().projection {
            _ if !self.sorts_in_depth() => 0.0,
            Projection::Isometric => self.project(ground.centre()).0.y,
            _ => ground.max.y,
        }
    }

    /// Draws the visible tiles, and calls `draw` for each figure at its turn among them.
    ///
    /// `figures` must be sorted by [`Figure::order`].
    pub fn draw<T>(
        &self,
        snapshot: &mut Snapshot,
        lens: &Lens,
        tick: u64,
        figures: &[Figure<T>],
        mut draw: impl FnMut(&mut Snapshot, &T),
    ) {
        let origin = self.parallax_origin();
        let brushes = self.layers().iter().map(|style| Brush {
            lens: lens.parallax(style.parallax, origin),
            offset: style.offset,
            tint: style.tint,
        });
        let mut painter = Painter {
            map: self,
            tick,
            outline: self.layout().outline(),
            brushes: brushes.collect(),
            standing: Vec::new(),
            figures: figures.iter().peekable(),
        };
        for (priority, plane) in self.planes() {
            painter.catch_up(snapshot, Some(priority), &mut draw);
            match plane {
                Plane::Tiles(layer) => painter.layer(snapshot, layer),
                Plane::Picture(backdrop) => backdrop.draw(snapshot, lens, origin, tick),
            }
        }
        painter.catch_up(snapshot, None, &mut draw);
    }

    /// Fills a cell with a colour.
    pub fn fill_cell(&self, snapshot: &mut Snapshot, lens: &Lens, cell: Cell, color: Color) {
        fill(snapshot, lens, &self.layout().outline(), self.layout().corner_of(cell), color);
    }

    fn planes(&self) -> Vec<(i32, Plane<'_>)> {
        let pictures = self.0.fixed.parts.backdrops.iter();
        let pictures =
            pictures.map(|(under, picture)| (picture.priority, *under, Plane::Picture(picture)));
        let layers = self.layers().iter().enumerate().filter(|(_, style)| style.tint.alpha() > 0);
        let layers = layers.map(|(layer, style)| (style.priority, layer, Plane::Tiles(layer)));
        let mut planes: Vec<_> = pictures.chain(layers).collect();
        planes.sort_by_key(|&(priority, under, _)| (priority, under));
        planes.into_iter().map(|(priority, _, plane)| (priority, plane)).collect()
    }

    fn depth_of_cell(&self, cell: Cell) -> f32 {
        let layout = self.layout();
        // An actor that stands on a cell's bottom edge, as on a floor, is in front of its tile.
        let flat = layout.projection == Projection::Orthogonal;
        layout.corner_of(cell).y + if flat { layout.tile.y - 0.5 } else { layout.tile.y * 0.5 }
    }
}

impl<T> Painter<'_, T> {
    /// Draws the figures and upright tiles below a priority, or all that are left.
    fn catch_up(
        &mut self,
        snapshot: &mut Snapshot,
        below: Option<i32>,
        draw: &mut impl FnMut(&mut Snapshot, &T),
    ) {
        let due = |priority: i32| below.is_none_or(|below| priority < below);
        let mut tiles: Vec<_> = self.standing.extract_if(.., |tile| due(tile.priority)).collect();
        tiles.sort_by(Figure::order);
        for tile in tiles {
            while let Some(figure) = self.figures.next_if(|figure| figure.order(&tile).is_lt()) {
                draw(snapshot, &figure.item);
            }
            let (layer, cell, look) = tile.item;
            self.tile(snapshot, layer, cell, look);
        }
        while let Some(figure) = self.figures.next_if(|figure| due(figure.priority)) {
            draw(snapshot, &figure.item);
        }
    }

    fn layer(&mut self, snapshot: &mut Snapshot, layer: usize) {
        let (map, style) = (self.map, &self.map.layers()[layer]);
        let (fixed, grids, extent) = (&*map.0.fixed, &map.0.grids, map.0.extents[layer]);
        let seen = self.brushes[layer].lens.visible().grown(Vec2::splat(0.5));
        let corners = Rect {
            min: seen.min - style.offset - extent.max,
            max: seen.max - style.offset - extent.min,
        };
        let has_company = !self.standing.is_empty()
            || self.figures.peek().is_some_and(|next| next.priority <= style.upright_priority);
        let sorted = map.sorts_in_depth() && (has_company || !fixed.parts.keeps_order);
        let carriers: Vec<_> = (0..layer)
            .filter(|&below| self.standing.iter().any(|tile| tile.item.0 == below))
            .collect();
        let boxes = map.layout().projection == Projection::Orthogonal;
        let mut run = FillRun::default();
        map.layout().for_each_cell(corners, |cell| {
            if snapshot.draws.len() + self.standing.len() >= MOST_QUADS {
                return;
            }
            let id = grids[layer].get(cell);
            let Some(look) = fixed.tile(id).map(|tile| &tile.look) else { return };
            // What is painted on an upright tile, such as a window on a wall, goes with it.
            let carried = |&below: &usize| {
                let id = grids[below].get(cell);
                id != 0 && fixed.is_upright(below, id)
            };
            if sorted && (fixed.is_upright(layer, id) || carriers.iter().any(carried)) {
                let (priority, depth) = (style.upright_priority, map.depth_of_cell(cell));
                self.standing.push(Figure { priority, depth, item: (layer, cell, look) });
            } else if boxes && look.sprite.is_none() && look.ramp.is_none() {
                let place = Rect::new(map.layout().corner_of(cell), map.layout().tile);
                run.add(snapshot, &self.brushes[layer], place, look.color);
            } else {
                run.finish(snapshot, &self.brushes[layer]);
                self.tile(snapshot, layer, cell, look);
            }
        });
        run.finish(snapshot, &self.brushes[layer]);
    }

    #[inline]
    fn tile(&self, snapshot: &mut Snapshot, layer: usize, cell: Cell, look: &Look) {
        let Brush { lens, offset, tint } = &self.brushes[layer];
        let corner = self.map.layout().corner_of(cell) + *offset;
        let color = if *tint == Color::WHITE { look.color } else { look.color.tinted(*tint) };
        let Some(sprite) = &look.sprite else {
            let Some((left, right)) = look.ramp else {
                return fill(snapshot, lens, &self.outline, corner, color);
            };
            let [a, b, c, d] = self.outline[0];
            return fill(
                snapshot,
                lens,
                &[[d.lerp(a, left), c.lerp(b, right), c, d]],
                corner,
                color,
            );
        };
        let place =
            lens.scenery(Rect { min: corner + look.place.min, max: corner + look.place.max });
        let mut corners = look.flip.corners(place);
        if look.rotation != 0.0 {
            let turn = Vec2::from_angle(look.rotation.to_radians());
            corners = corners.map(|corner| place.centre() + turn.rotate(corner - place.centre()));
        }
        snapshot.quad(corners, Some(sprite.frame(self.tick)), color);
    }
}

fn fill(snapshot: &mut Snapshot, lens: &Lens, outline: &[[Vec2; 4]], corner: Vec2, color: Color) {
    for quad in outline {
        snapshot.quad(quad.map(|point| lens.to_view(PicturePoint(corner + point)).0), None, color);
    }
}

/// Cells of one colour side by side, which are drawn as one box.
#[derive(Default)]
struct FillRun(Option<(Rect, Color)>);

impl FillRun {
    fn add(&mut self, snapshot: &mut Snapshot, brush: &Brush, place: Rect, color: Color) {
        match &mut self.0 {
            Some((run, same)) if *same == color && (run.max.x, run.min.y) == place.min.into() => {
                run.max = place.max;
            }
            _ => {
                self.finish(snapshot, brush);
                self.0 = Some((place, color));
            }
        }
    }

    fn finish(&mut self, snapshot: &mut Snapshot, brush: &Brush) {
        if let Some((run, color)) = self.0.take() {
            let place = Rect { min: run.min + brush.offset, max: run.max + brush.offset };
            snapshot.fill(brush.lens.snapped(place), color.tinted(brush.tint));
        }
    }
}
